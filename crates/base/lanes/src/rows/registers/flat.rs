//! A fade on a microcontroller. It lands on a flat background more often than not, where one result serves many pixels.
//!
//! ```text
//! store the last result for as long as the pixels are the last one that was blended
//! blend a few pixels, or eight times as many as before if no long run came between
//! ```

use blit_pixels::packing::Packing;

use super::words::words_in_place;
use crate::op::forms::{PixelOp, WordForm};
use crate::op::rectangle::Rectangle;

/// In bytes.
const SHORTEST_PIECE: usize = 4;
const LONGEST_PIECE: usize = 1024;
/// A shorter one is chance, and no sign of a flat background.
const SHORTEST_RUN: usize = 32;

pub(crate) const fn reuses_results<O: PixelOp>() -> bool {
    O::Src::BYTES == 0 && matches!(O::Dst::BYTES, 2 | 4) && matches!(O::WORD_FORM, WordForm::Long)
}

/// # Safety
/// The rows must be valid for `O`, with aligned pixels.
#[inline(always)]
pub(crate) unsafe fn fade<O: PixelOp>(op: &O, rows: &Rectangle) {
    // SAFETY: the caller's promise, and each piece is whole pixels of a row.
    unsafe {
        let blend = |at: *mut u8, bytes: usize| words_in_place(op, at, at, bytes / O::Dst::BYTES);
        if const { O::Dst::BYTES == 2 } {
            by_pieces::<u16>(rows, &blend)
        } else {
            by_pieces::<u32>(rows, &blend)
        }
    }
}

/// # Safety
/// The rows must have aligned pixels of type `P`, and `blend` must keep to the bytes that it is given.
#[inline(never)]
unsafe fn by_pieces<P: Copy + Into<u32>>(rows: &Rectangle, blend: &dyn Fn(*mut u8, usize)) {
    let (mut row, mut piece, mut last) = (rows.out, SHORTEST_PIECE, None);
    // SAFETY: the caller's promise, and `at` stops at the row's end.
    unsafe {
        let word_of =
            |pixel: *mut u8| pixel.cast::<P>().read().into() * if size_of::<P>() == 2 { 0x1_0001 } else { 1 };
        for _ in 0..rows.count {
            let (mut at, end) = (row, row.add(rows.width * size_of::<P>()));
            while at != end {
                if let Some((before, after)) = last
                    && word_of(at) == before
                {
                    let end_of_run = replace::<P>(at, end, before, after);
                    if end_of_run.offset_from_unsigned(at) >= SHORTEST_RUN {
                        piece = SHORTEST_PIECE;
                    }
                    at = end_of_run;
                    continue;
                }
                // It ends on a word, so that the next one starts on one.
                let length = (piece - at.addr() % 4).min(end.offset_from_unsigned(at));
                let last_pixel = at.add(length - size_of::<P>());
                let before = word_of(last_pixel);
                blend(at, length);
                (at, piece, last) =
                    (at.add(length), (8 * piece).min(LONGEST_PIECE), Some((before, word_of(last_pixel))));
            }
            row = row.wrapping_offset(rows.out_pitch);
        }
    }
}

/// Replaces the run of one pixel that starts at `at`, and returns its end. The words repeat that pixel and its result.
///
/// # Safety
/// The bytes up to `end` must be aligned pixels, of which the first is that pixel.
#[inline(never)]
unsafe fn replace<P>(at: *mut u8, end: *mut u8, before: u32, after: u32) -> *mut u8 {
    // SAFETY: the caller's promise, and no store passes `end`.
    unsafe {
        let mut at = at.cast::<u32>();
        if !at.is_aligned() {
            at.cast::<u16>().write(after as u16);
            at = at.byte_add(2);
        }
        let left = |at: *mut u32| end.addr() - at.addr();
        let end_of_turns = at.byte_add(left(at) & !15);
        while at != end_of_turns
            && [at.read(), at.add(1).read(), at.add(2).read(), at.add(3).read()]
                .iter()
                .all(|&word| word == before)
        {
            at.write_volatile(after);
            at.add(1).write_volatile(after);
            at.add(2).write_volatile(after);
            at.add(3).write_volatile(after);
            at = at.add(4);
        }
        while left(at) >= 4 && at.read() == before {
            at.write(after);
            at = at.add(1);
            crate::hints::keep_rolled();
        }
        if size_of::<P>() == 2 && left(at) >= 2 && at.cast::<u16>().read() == before as u16 {
            at.cast::<u16>().write(after as u16);
            at = at.byte_add(2);
        }
        at.cast()
    }
}
