//! Sources with clear and solid pixels, in ordinary registers. Real ones are mostly long runs of those.
//!
//! ```text
//! blend single pixels up to a multiple of four, or up to a word of coverage if the core must align that
//! for each four pixels:
//!     if all are clear, skip them and each clear four after them
//!     if all are solid, store them and each solid four after them
//!     otherwise blend each
//! ```

use blit_pixels::packing::Packing;

use super::per_pixel::{kept_scalar, needs_no_alignment, read, write};
use crate::arch::{LOADS_ODD_PIXELS, STRICT_ALIGNMENT};
use crate::hints::{keep_rolled, opaque_pointer};
use crate::op::forms::PixelOp;
use crate::op::rectangle::Rectangle;
use crate::rows::layout::Line;

/// A narrower row is a letter, whose runs are too short to repay the aligning.
const FEWEST_TO_ALIGN: usize = 24;

/// A place in a row that is blended in place.
///
/// # Safety
/// For each method, the row must be valid for `O`, with aligned pixels if alignment is strict. It must have the pixels
/// that the method names, from this place on.
#[derive(Clone, Copy)]
struct Cursor<'a, O> {
    op: &'a O,
    src: *const u8,
    alphas: *const u8,
    out: *mut u8,
}

impl<O: PixelOp> Cursor<'_, O> {
    /// Whether [`coverage`](Self::coverage) has a byte for each pixel, of which 0 is clear.
    const HAS_COVERAGE: bool = O::HAS_ALPHAS || O::COVER_IS_ALPHA && O::Src::BYTES == 1;
    /// What a coverage of 255 is in a source pixel.
    const FULL: u32 = if O::HAS_ALPHAS { 255 << 16 } else { 255 };
    /// Whether four copies of the op would waste flash. On a microcontroller, a loop that writes 32-bit pixels and skips
    /// none is nearly always a rare stage of a draw.
    const IS_LONG: bool = O::IS_LONG || !O::HAS_COVER && O::Dst::BYTES == 4;

    #[inline(always)]
    fn line(self, pixels: usize) -> Line {
        Line { alphas: self.alphas, ..Line::without_phase(self.src, self.out, pixels) }
    }

    #[inline(always)]
    fn coverage(self) -> *const u8 {
        if O::HAS_ALPHAS { self.alphas } else { self.src }
    }

    #[inline(always)]
    fn moved(self, pixels: usize) -> Self {
        let moved = |at: *const u8, bytes: usize| opaque_pointer(at.wrapping_add(pixels * bytes).cast_mut());
        let src = moved(self.src, O::Src::BYTES);
        let alphas = if O::HAS_ALPHAS { moved(self.alphas, 1) } else { self.alphas };
        Self { src, alphas, out: moved(self.out, O::Dst::BYTES), ..self }
    }

    #[inline(always)]
    unsafe fn blend(self, x: usize) {
        // SAFETY: the caller's promise.
        unsafe {
            if const { needs_no_alignment::<O>() } {
                self.line(0).one_pixel::<O, false>(self.op, x);
            } else {
                self.line(0).one_pixel::<O, true>(self.op, x);
            }
        }
    }

    #[inline(always)]
    unsafe fn source(self, x: usize) -> u32 {
        // SAFETY: the caller's promise.
        unsafe { read::<O::Src, STRICT_ALIGNMENT>(self.src.add(x * O::Src::BYTES)) }
    }

    #[inline(always)]
    unsafe fn store_solid(self, x: usize, s: u32) {
        let Line { out, phase, .. } = self.line(0).part::<O>(x, 1);
        // SAFETY: the caller's promise.
        unsafe {
            let pixel = self.op.solid(s, read::<O::Dst, STRICT_ALIGNMENT>(out), phase);
            write::<O::Dst, STRICT_ALIGNMENT>(kept_scalar(pixel), out);
        }
    }

    /// For four pixels whose coverage is 255.
    #[inline(always)]
    unsafe fn store_four_solid(self) {
        // SAFETY: the caller's promise.
        unsafe {
            if const { O::HAS_ALPHAS && LOADS_ODD_PIXELS && O::Src::BIG_ENDIAN == O::Dst::BIG_ENDIAN } {
                let colours = self.src.cast::<[u32; 2]>().read_unaligned();
                return self.out.cast::<[u32; 2]>().write_unaligned(colours);
            }
            self.store_solid(0, self.source(0) | Self::FULL);
            self.store_solid(1, self.source(1) | Self::FULL);
            self.store_solid(2, self.source(2) | Self::FULL);
            self.store_solid(3, self.source(3) | Self::FULL);
        }
    }

    /// For a source with no plane of coverage: draws four pixels if they are a run, and says whether it did. Only the
    /// first pixel is looked at unless it is clear or solid, so noise pays little.
    #[inline(always)]
    unsafe fn took_four_alike(self) -> bool {
        if const { !O::COVER_IS_ALPHA || O::Src::BYTES != 4 } {
            return false;
        }
        // SAFETY: the caller's promise.
        unsafe {
            let s = |x: usize| self.source(x);
            let first = s(0);
            if self.op.is_clear(first) {
                return self.op.is_clear(first | s(1) | s(2) | s(3));
            }
            let are_solid = self.op.is_solid(first) && self.op.is_solid(s(1) & s(2) & s(3));
            if are_solid {
                self.store_solid(0, first);
                self.store_solid(1, s(1));
                self.store_solid(2, s(2));
                self.store_solid(3, s(3));
            }
            are_solid
        }
    }

    #[inline(always)]
    unsafe fn by_runs(mut self, pixels: usize) {
        let must_align = Self::HAS_COVERAGE && !LOADS_ODD_PIXELS;
        let to_a_word = self.coverage().addr().wrapping_neg();
        let aligns = must_align && pixels >= FEWEST_TO_ALIGN;
        let before_fours = if aligns { to_a_word % 4 } else { pixels % 4 };
        let (mut single, mut left) = (if Self::IS_LONG { pixels } else { before_fours }, pixels);
        // SAFETY: the caller's promise, and `left` counts what the row still has.
        unsafe {
            // It has a second turn only for what aligning has left at the end.
            loop {
                let end = self.moved(single).out;
                while self.out != end {
                    self.blend(0);
                    self = self.moved(1);
                    keep_rolled();
                }
                left -= single;
                if Self::IS_LONG || left == 0 {
                    return;
                }
                let fours = if must_align { left & !3 } else { left };
                if O::HAS_ROW {
                    self.line(fours).by_row_form(self.op);
                } else {
                    self.by_fours(fours);
                }
                if !must_align || left == fours {
                    return;
                }
                (self, left, single) = (self.moved(fours), left % 4, left % 4);
            }
        }
    }

    /// The pixels are a multiple of four, and not 0.
    #[inline(always)]
    unsafe fn by_fours(mut self, pixels: usize) {
        let end = self.moved(pixels).out;
        let reads_words =
            Self::HAS_COVERAGE && (LOADS_ODD_PIXELS || self.coverage().addr().is_multiple_of(4));
        // SAFETY: the caller's promise, and a word of coverage is aligned if it must be.
        unsafe {
            let word_at = |cursor: Self| {
                let word = cursor.coverage().cast::<u32>();
                if LOADS_ODD_PIXELS { word.read_unaligned() } else { word.read() }
            };
            loop {
                let mut is_mixed = true;
                if reads_words {
                    let mut word = word_at(self);
                    while word == 0 {
                        // The first move hides the pointers, or this step would share registers with the one below.
                        self = self.moved(0).moved(4);
                        if self.out == end {
                            return;
                        }
                        word = word_at(self);
                    }
                    while word == u32::MAX && self.op.is_solid(Self::FULL) {
                        self.store_four_solid();
                        self = self.moved(4);
                        if self.out == end {
                            return;
                        }
                        word = word_at(self);
                    }
                } else if !Self::HAS_COVERAGE {
                    is_mixed = !self.took_four_alike();
                }
                if is_mixed {
                    self.blend(0);
                    self.blend(1);
                    self.blend(2);
                    self.blend(3);
                }
                self = self.moved(4);
                if self.out == end {
                    return;
                }
            }
        }
    }
}

/// # Safety
/// The row must be valid for `O` and in place, with aligned pixels if alignment is strict.
#[inline(always)]
pub(crate) unsafe fn covered_row<O: PixelOp>(op: &O, at: Line) {
    // SAFETY: the caller's promise.
    unsafe { Cursor { op, src: at.src, alphas: at.alphas, out: at.out }.by_runs(at.pixels) };
}

/// One function for the whole rectangle, since a letter's rows are too short to repay a call each.
///
/// # Safety
/// As for [`covered_row`], for each row.
#[inline(never)]
pub(crate) unsafe fn covered_rows<O: PixelOp>(op: &O, rows: &Rectangle) {
    let op = &{ *op };
    // SAFETY: the caller's promise.
    rows.each_line(
        op,
        #[inline(always)]
        |line| unsafe { covered_row(op, line) },
    );
}
