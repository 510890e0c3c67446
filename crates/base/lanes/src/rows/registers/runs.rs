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

use super::per_pixel::{kept_scalar, read, write};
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
/// For each method, the row must have the pixels that it names from this place on.
pub(crate) trait Cursor: Copy {
    /// Whether [`coverage`](Self::coverage) has a byte for each pixel, of which 0 is clear.
    const HAS_COVERAGE: bool;
    /// Whether it has [`row`](Self::row).
    const HAS_ROW: bool;
    /// Whether one pixel takes so much code that four copies of it would waste flash.
    const IS_LONG: bool = false;

    fn coverage(self) -> *const u8;
    fn out(self) -> *mut u8;
    fn moved(self, pixels: usize) -> Self;
    /// Whether a coverage of 255 hides the destination.
    fn has_solid(self) -> bool;
    unsafe fn blend(self, x: usize);
    unsafe fn store_four_solid(self);
    /// For a source with no plane of coverage: draws four pixels if they are a run, and says whether it did.
    #[inline(always)]
    unsafe fn took_four_alike(self) -> bool {
        false
    }
    /// The op's own loop for a multiple of four pixels.
    unsafe fn row(self, pixels: usize);
}

/// # Safety
/// The row must have these pixels.
#[inline(always)]
pub(crate) unsafe fn by_runs<C: Cursor>(mut at: C, pixels: usize) {
    let must_align = C::HAS_COVERAGE && !LOADS_ODD_PIXELS;
    let to_a_word = at.coverage().addr().wrapping_neg();
    let mut single = if must_align && pixels >= FEWEST_TO_ALIGN { to_a_word } else { pixels } % 4;
    if C::IS_LONG {
        single = pixels;
    }
    let mut left = pixels;
    // SAFETY: the caller's promise, and `left` counts what the row still has.
    unsafe {
        // It has a second turn only for what aligning has left at the end.
        loop {
            let end = at.moved(single).out();
            while at.out() != end {
                at.blend(0);
                at = at.moved(1);
                keep_rolled();
            }
            left -= single;
            if C::IS_LONG || left == 0 {
                return;
            }
            let fours = if must_align { left & !3 } else { left };
            if C::HAS_ROW {
                at.row(fours)
            } else {
                by_fours(at, fours)
            }
            if !must_align || left == fours {
                return;
            }
            (at, left, single) = (at.moved(fours), left % 4, left % 4);
        }
    }
}

/// # Safety
/// The row must have these pixels, which are a multiple of four, and not 0.
#[inline(always)]
unsafe fn by_fours<C: Cursor>(mut at: C, pixels: usize) {
    let end = at.moved(pixels).out();
    let reads_words = C::HAS_COVERAGE && (LOADS_ODD_PIXELS || at.coverage().addr().is_multiple_of(4));
    // SAFETY: the caller's promise, and a word of coverage is aligned if it must be.
    unsafe {
        let word_at = |at: C| {
            let word = at.coverage().cast::<u32>();
            if LOADS_ODD_PIXELS { word.read_unaligned() } else { word.read() }
        };
        loop {
            let mut is_mixed = true;
            if reads_words {
                let mut word = word_at(at);
                while word == 0 {
                    at = at.moved(4);
                    if at.out() == end {
                        return;
                    }
                    word = word_at(at);
                }
                while word == u32::MAX && at.has_solid() {
                    at.store_four_solid();
                    at = at.moved(4);
                    if at.out() == end {
                        return;
                    }
                    word = word_at(at);
                }
            } else if !C::HAS_COVERAGE {
                is_mixed = !at.took_four_alike();
            }
            if is_mixed {
                at.blend(0);
                at.blend(1);
                at.blend(2);
                at.blend(3);
            }
            at = at.moved(4);
            if at.out() == end {
                return;
            }
        }
    }
}

/// A place in a source that has its own cover.
#[derive(Clone, Copy)]
struct Covered<'a, O> {
    op: &'a O,
    src: *const u8,
    out: *mut u8,
}

impl<O: PixelOp> Covered<'_, O> {
    /// # Safety
    /// The row must have a pixel `x`.
    #[inline(always)]
    unsafe fn store_solid(self, x: usize, s: u32) {
        let Line { out, phase, .. } = Line::without_phase(self.src, self.out, 0).part::<O>(x, 1);
        // SAFETY: the caller's promise.
        unsafe {
            let pixel = self.op.solid(s, read::<O::Dst, STRICT_ALIGNMENT>(out), phase);
            write::<O::Dst, STRICT_ALIGNMENT>(kept_scalar(pixel), out);
        }
    }
}

impl<O: PixelOp> Cursor for Covered<'_, O> {
    const HAS_COVERAGE: bool = O::COVER_IS_ALPHA && O::Src::BYTES == 1;
    const HAS_ROW: bool = O::HAS_ROW;
    /// On a microcontroller, a loop that writes 32-bit pixels and skips none is nearly always a rare stage of a draw.
    const IS_LONG: bool = O::IS_LONG || !O::HAS_COVER && O::Dst::BYTES == 4;

    #[inline(always)]
    fn coverage(self) -> *const u8 {
        self.src
    }

    #[inline(always)]
    fn out(self) -> *mut u8 {
        self.out
    }

    #[inline(always)]
    fn moved(self, pixels: usize) -> Self {
        let src = opaque_pointer(self.src.wrapping_add(pixels * O::Src::BYTES).cast_mut());
        Self { src, out: opaque_pointer(self.out.wrapping_add(pixels * O::Dst::BYTES)), ..self }
    }

    #[inline(always)]
    fn has_solid(self) -> bool {
        self.op.is_solid(255)
    }

    #[inline(always)]
    unsafe fn blend(self, x: usize) {
        // SAFETY: the caller's promise.
        unsafe { Line::without_phase(self.src, self.out, 0).one_pixel::<O, STRICT_ALIGNMENT>(self.op, x) };
    }

    #[inline(always)]
    unsafe fn store_four_solid(self) {
        // SAFETY: the caller's promise.
        unsafe {
            self.store_solid(0, 255);
            self.store_solid(1, 255);
            self.store_solid(2, 255);
            self.store_solid(3, 255);
        }
    }

    /// Only the first pixel is looked at unless it is clear or solid, so noise pays little.
    #[inline(always)]
    unsafe fn took_four_alike(self) -> bool {
        if const { !O::COVER_IS_ALPHA || O::Src::BYTES != 4 } {
            return false;
        }
        // SAFETY: the caller's promise.
        unsafe {
            let s = |x: usize| read::<O::Src, STRICT_ALIGNMENT>(self.src.add(4 * x));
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
    unsafe fn row(self, pixels: usize) {
        // SAFETY: the caller's promise.
        unsafe { Line::without_phase(self.src, self.out, pixels).by_row_form(self.op) };
    }
}

/// One function for the whole rectangle, since a letter's rows are too short to repay a call each.
///
/// # Safety
/// The rows must be valid for `O` and in place, with aligned pixels if alignment is strict.
#[inline(never)]
pub(crate) unsafe fn covered_rows<O: PixelOp>(op: &O, rows: &Rectangle) {
    let op = &{ *op };
    // SAFETY: the caller's promise.
    rows.each_row(
        #[inline(always)]
        |src, out| unsafe { by_runs(Covered { op, src, out }, rows.width) },
    );
}
