//! One row of a blit, a word at a time.

use core::slice::{from_raw_parts, from_raw_parts_mut};

use blit_pixels::packing::{BitFields, Packing};

use super::per_pixel::read;
use super::runs::covered_row;
use crate::arch::STRICT_ALIGNMENT;
use crate::hints::opaque_pointer;
use crate::op::forms::{PixelOp, WordForm};
use crate::op::word::{self, WORD_BYTES, Word};
use crate::rows::layout::Line;

/// Whether `swar` has a loop for this op. If not, it runs the per-pixel one.
pub(crate) const fn has_own_loop<O: PixelOp>() -> bool {
    !O::POSITIONAL && (O::HAS_COVER || has_word_form::<O>() || STRICT_ALIGNMENT)
}

pub(crate) const fn has_word_form<O: PixelOp>() -> bool {
    let has_like_source = O::Src::BYTES == 0 || O::Src::BYTES == O::Dst::BYTES;
    let is_narrowing = O::Src::BYTES == 4 && O::Dst::BYTES == 2;
    let has_pixel_size = matches!(O::Dst::BYTES, 2..=4);
    !matches!(O::WORD_FORM, WordForm::Missing) && has_pixel_size && (has_like_source || is_narrowing)
}

/// The fewest pixels that fill whole words.
const fn group_pixels<P: Packing>() -> usize {
    if P::BYTES == 3 { WORD_BYTES } else { WORD_BYTES / P::BYTES }
}

#[inline(always)]
fn in_value_order<P: Packing>(word: Word) -> Word {
    if P::BIG_ENDIAN { word::swap_bytes_of_halves(word) } else { word }
}

/// # Safety
/// A word must be readable there, and be aligned if alignment is strict.
#[inline(always)]
unsafe fn read_word<P: Packing>(at: *const u8) -> Word {
    let at = at.cast::<Word>();
    // SAFETY: the caller's promise.
    in_value_order::<P>(Word::from_le(unsafe {
        if STRICT_ALIGNMENT { at.read() } else { at.read_unaligned() }
    }))
}

/// A word of the 16-bit values that start `step` bytes apart.
///
/// # Safety
/// Each must be readable, and be aligned if alignment is strict.
#[inline(always)]
unsafe fn read_halves<P: Packing>(at: *const u8, step: usize) -> Word {
    let mut word = 0;
    for index in 0..WORD_BYTES / 2 {
        // SAFETY: the caller's promise.
        let half = unsafe { read::<BitFields<2, 5, 6>, STRICT_ALIGNMENT>(at.add(index * step)) };
        word |= word::from_pixel(half) << (16 * index);
    }
    in_value_order::<P>(word)
}

/// A word of the low halves of 32-bit pixels, and a word of their high halves.
///
/// # Safety
/// Two words must be readable there, and be aligned if alignment is strict.
#[inline(always)]
unsafe fn read_split<P: Packing>(at: *const u8) -> [Word; 2] {
    // SAFETY: the caller's promise.
    unsafe {
        if cfg!(arm_dsp) {
            // Each of these is one `pkhbt` or `pkhtb`.
            let first = word::opaque(read_word::<P>(at));
            let second = word::opaque(read_word::<P>(at.add(WORD_BYTES)));
            [word::opaque(first & 0xFFFF | second << 16), word::opaque(first >> 16 | second & 0xFFFF_0000)]
        } else {
            [read_halves::<P>(at, 4), read_halves::<P>(at.add(2), 4)]
        }
    }
}

/// A function of its own, so that its loops get every register.
///
/// # Safety
/// The row must be valid for `O`, with aligned pixels.
#[inline(never)]
pub(crate) unsafe fn words_in_place<O: PixelOp>(op: &O, src: *const u8, out: *mut u8, pixels: usize) {
    // SAFETY: the caller's promise.
    unsafe { Line::without_phase(src, out, pixels).by_words(op) };
}

impl Line {
    /// The `swar` loop where alignment is not strict.
    ///
    /// # Safety
    /// The row must be valid for `O`, which must have a loop of its own.
    #[inline(always)]
    pub(crate) unsafe fn swar<O: PixelOp>(self, op: &O) {
        // SAFETY: the caller's promise.
        unsafe {
            if const { O::HAS_COVER } {
                covered_row(op, self.in_place::<O>());
            } else {
                self.by_words(op);
            }
        }
    }

    /// # Safety
    /// The row must be valid for `O`, in place, and be as [`PixelOp::row`] needs it.
    #[inline(always)]
    pub(crate) unsafe fn by_row_form<O: PixelOp>(self, op: &O) {
        // SAFETY: the caller's promise.
        let done = unsafe {
            let src = from_raw_parts(self.src, self.pixels * O::Src::BYTES);
            let alphas = if O::HAS_ALPHAS { from_raw_parts(self.alphas, self.pixels) } else { &[] };
            op.row(src, alphas, from_raw_parts_mut(self.out, self.pixels * O::Dst::BYTES))
        };
        debug_assert!(done == self.pixels, "a row form must take every pixel");
    }

    /// # Safety
    /// The row must be valid for `O`. If alignment is strict, it must be in place with aligned pixels.
    #[inline(always)]
    unsafe fn by_words<O: PixelOp>(self, op: &O) {
        let group = group_pixels::<O::Dst>();
        // 3 is its own inverse modulo 4 and 8, so multiplying by it divides by it.
        let pixels_to_a_word = match O::Dst::BYTES {
            _ if !STRICT_ALIGNMENT => 0,
            3 => self.out.addr().wrapping_neg().wrapping_mul(3) % WORD_BYTES,
            bytes => self.out.addr().wrapping_neg() % WORD_BYTES / bytes,
        };
        let head = pixels_to_a_word.min(self.pixels);
        let tail = (self.pixels - head) % group;
        let middle = self.part::<O>(head, self.pixels - head - tail);
        let source_fits = !STRICT_ALIGNMENT || O::Src::BYTES != O::Dst::BYTES;
        // SAFETY: the three parts make up the row, and the middle's output starts on a word.
        unsafe {
            if head > 0 {
                self.part::<O>(0, head).few_pixels(op);
            }
            if const { O::HAS_ROW } {
                middle.by_row_form(op);
            } else if source_fits || middle.src.addr().is_multiple_of(WORD_BYTES) {
                middle.each_word::<O, false>(op);
            } else if O::Src::BYTES.is_multiple_of(2) {
                middle.each_word::<O, true>(op);
            } else {
                middle.few_pixels(op);
            }
            if tail > 0 {
                self.part::<O>(self.pixels - tail, tail).few_pixels(op);
            }
        }
    }

    /// With `BY_HALVES`, the source starts in the middle of a word.
    ///
    /// # Safety
    /// The row must be valid for `O` and be whole words. If alignment is strict, it must be in place,
    /// and its output must start on a word.
    #[inline(always)]
    unsafe fn each_word<O: PixelOp, const BY_HALVES: bool>(self, op: &O) {
        let op = *op;
        // A large core predicts the loop away. A small one pays for every instruction of it.
        let unroll = match O::WORD_FORM {
            WordForm::Short if !BY_HALVES && word::HAS_FEW_REGISTERS => 8,
            WordForm::Short if !BY_HALVES => 4,
            _ if BY_HALVES || !STRICT_ALIGNMENT || O::IS_LONG => 1,
            _ => 2,
        };
        let length = self.pixels * O::Dst::BYTES;
        let mut at = self;
        // SAFETY: the caller's promise, and `at` stops at the row's end.
        unsafe {
            let end = self.out.add(length);
            let end_of_turns = end.sub(length % (unroll * WORD_BYTES));
            while unroll > 1 && at.out != end_of_turns {
                at.take_two_words::<O, BY_HALVES>(&op);
                if unroll >= 4 {
                    at.take_two_words::<O, BY_HALVES>(&op);
                }
                if unroll == 8 {
                    at.take_two_words::<O, BY_HALVES>(&op);
                    at.take_two_words::<O, BY_HALVES>(&op);
                }
                at.hide_pointers::<O>();
            }
            while at.out != end {
                at.take_word::<O, BY_HALVES>(&op);
            }
        }
    }

    #[inline(always)]
    fn hide_pointers<O: PixelOp>(&mut self) {
        self.out = opaque_pointer(self.out);
        if O::Src::BYTES > 0 {
            self.src = opaque_pointer(self.src.cast_mut());
        }
    }

    /// # Safety
    /// As for [`take_word`](Self::take_word), with two words left.
    #[inline(always)]
    unsafe fn take_two_words<O: PixelOp, const BY_HALVES: bool>(&mut self, op: &O) {
        // SAFETY: the caller's promise.
        unsafe {
            self.take_word::<O, BY_HALVES>(op);
            self.take_word::<O, BY_HALVES>(op);
        }
    }

    /// Blends one word, and moves the pointers past it.
    ///
    /// # Safety
    /// As for [`each_word`](Self::each_word), with a word left.
    #[inline(always)]
    unsafe fn take_word<O: PixelOp, const BY_HALVES: bool>(&mut self, op: &O) {
        // SAFETY: the caller's promise.
        unsafe {
            let s = match O::Src::BYTES {
                0 => [0, 0],
                4 if O::Dst::BYTES == 2 => read_split::<O::Src>(self.src),
                _ if BY_HALVES => [read_halves::<O::Src>(self.src, 2), 0],
                _ => [read_word::<O::Src>(self.src), 0],
            };
            let old = if STRICT_ALIGNMENT { self.out } else { self.dst };
            let d = if O::READS_DST { read_word::<O::Dst>(old) } else { 0 };
            let result = word::opaque(in_value_order::<O::Dst>(op.word(s, d))).to_le();
            let out = self.out.cast::<Word>();
            if STRICT_ALIGNMENT {
                out.write(result)
            } else {
                out.write_unaligned(result)
            }
            self.src = self.src.add(WORD_BYTES * O::Src::BYTES / O::Dst::BYTES);
            self.dst = self.dst.add(WORD_BYTES);
            self.out = self.out.add(WORD_BYTES);
        }
    }
}
