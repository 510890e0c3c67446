//! How `swar` starts on a microcontroller, which settles all that it can before the first row.
//!
//! ```text
//! copy the destination to the output, so that the op works in place
//! if every pixel is aligned, run the op's loop on the rectangle
//! otherwise run it on a few pixels at a time, in aligned copies on the stack, unless it has a loop for that too
//! ```
//!
//! Only the loop is compiled for each op. The rest is shared, to save flash.

use core::mem::MaybeUninit;

use blit_pixels::packing::Packing;

use super::flat;
use super::runs::covered_rows;
use super::solid;
use super::words::{has_word_form, words_in_place};
use crate::op::forms::PixelOp;
use crate::op::rectangle::Rectangle;
use crate::rows::layout::Rows;

type Run = unsafe fn(*const (), &Rectangle);

/// An op with its type erased, its loop, and its own loop for unaligned pixels if it has one.
#[derive(Clone, Copy)]
struct Loop {
    op: *const (),
    runs: &'static (Run, Option<Run>),
}

/// # Safety
/// `op` must point to an `O`, and the rows must be valid for it.
#[cold]
unsafe fn any_rows<O: PixelOp>(op: *const (), rows: &Rectangle) {
    // SAFETY: the caller's promise.
    unsafe { rows.each_line(&*op.cast::<O>(), |line| line.few_pixels(&*op.cast::<O>())) };
}

/// # Safety
/// `op` must point to an `O`, and the rows must be valid for it, with aligned pixels.
#[inline(always)]
unsafe fn aligned_rows<O: PixelOp>(op: *const (), rows: &Rectangle) {
    // SAFETY: the caller's promise.
    unsafe {
        let op = &*op.cast::<O>();
        if const { solid::is_constant::<O>() } {
            solid::fill(op, rows);
        } else if const { flat::reuses_results::<O>() } {
            flat::fade(op, rows);
        } else if const { O::HAS_RECTANGLE } {
            rectangle(op, rows);
        } else if const { O::HAS_COVER || !has_word_form::<O>() } {
            covered_rows(op, rows);
        } else {
            rows.each_row(|src, out| words_in_place(op, src, out, rows.width));
        }
    }
}

#[inline(never)]
fn rectangle<O: PixelOp>(op: &O, rows: &Rectangle) {
    op.rectangle(rows);
}

/// The alignment with which a pixel of so many bytes is one load.
#[inline(always)]
fn alignment(bytes: usize) -> usize {
    if bytes & 1 == 0 && bytes > 0 { bytes } else { 1 }
}

impl Rows<'_> {
    /// With `IS_SHORT` it spends flash to start sooner.
    ///
    /// # Safety
    /// The rows must have the op's pixel sizes.
    #[inline(always)]
    pub(crate) unsafe fn swar_in_place<O: PixelOp, const IS_SHORT: bool>(&self, op: &O) {
        let runs = const {
            // ARGB images often lie in arrays of bytes, and the spans of a prepared sprite start anywhere.
            let is_often_unaligned = IS_SHORT || O::HAS_COVER && O::Src::BYTES == 4 && !O::IS_LONG;
            // The copies on the stack have no alphas.
            &(
                aligned_rows::<O> as Run,
                if is_often_unaligned || O::HAS_ALPHAS { Some(any_rows::<O> as Run) } else { None },
            )
        };
        let its_loop = Loop { op: core::ptr::from_ref(op).cast(), runs };
        // SAFETY: the caller's promise.
        unsafe {
            // Fills and text are most of an interface's calls, and most of those are short.
            if const { IS_SHORT || O::Dst::BYTES == 2 && O::Src::BYTES <= 1 || O::HAS_ALPHAS } {
                self.start(its_loop, O::READS_DST, self.quick_extent::<O>(), [O::Src::BYTES, O::Dst::BYTES]);
            } else {
                self.start_shared(its_loop, O::READS_DST);
            }
        }
    }

    /// # Safety
    /// The rows must have the pixel sizes of the loop's op.
    #[inline(never)]
    unsafe fn start_shared(&self, its_loop: Loop, reads_dst: bool) {
        let Self { src_bytes, dst_bytes, .. } = *self;
        let extent =
            if self.height == 1 { (self.width, 1) } else { self.extent(false, src_bytes, dst_bytes) };
        // SAFETY: the caller's promise.
        unsafe { self.start(its_loop, reads_dst, extent, [src_bytes, dst_bytes]) };
    }

    /// # Safety
    /// The rows and the loop's op must have this extent and these pixel sizes.
    #[inline(always)]
    unsafe fn start(
        &self,
        its_loop: Loop,
        reads_dst: bool,
        extent: (usize, usize),
        [src_bytes, dst_bytes]: [usize; 2],
    ) {
        if reads_dst {
            self.copy_destination();
        }
        let Some(rows) = &self.rectangle(self.src, extent) else { return };
        // SAFETY: the rows are the extent and have the op's pixel sizes, and their alignment was found.
        unsafe {
            if rows.is_aligned(alignment(src_bytes), alignment(dst_bytes)) {
                (its_loop.runs.0)(its_loop.op, rows);
            } else if let Some(run) = its_loop.runs.1 {
                run(its_loop.op, rows);
            } else {
                unaligned_rows(its_loop, rows, (src_bytes as u8, dst_bytes as u8));
            }
        }
    }
}

/// # Safety
/// The rows must be valid for the loop's op, which must have these pixel sizes.
#[cold]
#[inline(never)]
unsafe fn unaligned_rows(its_loop: Loop, rows: &Rectangle, sizes: (u8, u8)) {
    const PIECE: usize = 4;
    let (src_bytes, dst_bytes) = (usize::from(sizes.0), usize::from(sizes.1));
    let mut room = [MaybeUninit::<[u32; PIECE]>::uninit(); 2];
    let [src, out] = room.each_mut().map(|copy| copy.as_mut_ptr().cast::<u8>());
    rows.each_row(|src_row, out_row| {
        for x in (0..rows.width).step_by(PIECE) {
            let width = PIECE.min(rows.width - x);
            // SAFETY: the caller's promise, and no pixel has more than four bytes.
            unsafe {
                let pixels = out_row.add(x * dst_bytes);
                src.copy_from_nonoverlapping(src_row.wrapping_add(x * src_bytes), width * src_bytes);
                out.copy_from_nonoverlapping(pixels, width * dst_bytes);
                (its_loop.runs.0)(
                    its_loop.op,
                    &Rectangle { src, out, width, count: 1, src_pitch: 0, out_pitch: 0 },
                );
                pixels.copy_from_nonoverlapping(out, width * dst_bytes);
            }
        }
    });
}
