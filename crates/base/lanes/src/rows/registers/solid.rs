//! One colour on a microcontroller, which only stores.
//!
//! ```text
//! store a pixel if the row starts in the middle of a word
//! store 32 words at a time, and then 16, 8, 4, 2, 1 and a half, by the bits of what is left
//! ```

use blit_pixels::packing::Packing;

use crate::hints::opaque_pointer;
use crate::op::forms::{Phase, PixelOp};
use crate::op::rectangle::Rectangle;

/// Whether every pixel gets the same value, and two or one of them make a word.
pub(crate) const fn is_constant<O: PixelOp>() -> bool {
    O::Src::BYTES == 0 && !O::READS_DST && matches!(O::Dst::BYTES, 2 | 4)
}

/// # Safety
/// The op must be constant, and the rows must be writable and aligned for its pixels.
#[inline(always)]
pub(crate) unsafe fn fill<O: PixelOp>(op: &O, rows: &Rectangle) {
    let (pixel, mut bytes) = (op.pixel(0, 0, Phase { x: 0, y: 0 }), [0; 4]);
    O::Dst::write(pixel, &mut bytes);
    O::Dst::write(pixel, &mut bytes[4 - O::Dst::BYTES..]);
    // SAFETY: the caller's promise.
    unsafe { fill_rows(u32::from_ne_bytes(bytes), rows.width * O::Dst::BYTES, rows) };
}

/// # Safety
/// Each row must be writable for `length` bytes, which is not 0, and be aligned for the pixels that `word` repeats.
#[inline(never)]
unsafe fn fill_rows(word: u32, length: usize, rows: &Rectangle) {
    // The side of a border, in 16-bit pixels or one of 32.
    if length <= 4 {
        let [first, second, third, fourth] = word.to_ne_bytes();
        // SAFETY: the caller's promise.
        return rows.each_row(|_, row| unsafe {
            row.add(length - 2).cast::<u16>().write(u16::from_ne_bytes([third, fourth]));
            row.cast::<u16>().write(u16::from_ne_bytes([first, second]));
        });
    }
    rows.each_row(|_, row| {
        let (mut at, mut left) = (row, length);
        // SAFETY: the caller's promise, and the stores add up to `length`.
        unsafe {
            if at.addr() & 2 != 0 {
                at.cast::<u16>().write(word as u16);
                (at, left) = (at.add(2), left - 2);
            }
            if left >= 16 {
                let end_of_turns = at.add(left & !127);
                while at != end_of_turns {
                    at = opaque_pointer(store::<32>(word, at));
                }
                at = if left & 64 != 0 { store::<16>(word, at) } else { at };
                at = if left & 32 != 0 { store::<8>(word, at) } else { at };
                at = if left & 16 != 0 { store::<4>(word, at) } else { at };
            }
            at = if left & 8 != 0 { store::<2>(word, at) } else { at };
            at = if left & 4 != 0 { store::<1>(word, at) } else { at };
            if left & 2 != 0 {
                at.cast::<u16>().write(word as u16);
            }
        }
    });
}

/// Returns the end of what it stored.
///
/// # Safety
/// So many aligned words must be writable there.
#[inline(always)]
unsafe fn store<const WORDS: usize>(word: u32, at: *mut u8) -> *mut u8 {
    // A store takes a Cortex-M0 two cycles, and one more in a list takes it one.
    #[cfg(thumb_1)]
    if WORDS >= 4 {
        let mut at = at;
        // SAFETY: the caller's promise.
        unsafe {
            core::arch::asm!(
                ".rept {lists}", "stm r1!, {{r0, r2, r3, r4}}", ".endr",
                lists = const WORDS / 4,
                inout("r1") at, in("r0") word, in("r2") word, in("r3") word, in("r4") word,
                options(nostack, preserves_flags),
            );
        }
        return at;
    }
    // SAFETY: the caller's promise. A volatile store is not paired with the next, which costs a Cortex-M4 a cycle.
    unsafe {
        let words = at.cast::<u32>();
        store_eight::<WORDS>(word, words, 0);
        store_eight::<WORDS>(word, words, 8);
        store_eight::<WORDS>(word, words, 16);
        store_eight::<WORDS>(word, words, 24);
        at.add(4 * WORDS)
    }
}

/// Has no loop, which a build for size would not unroll.
///
/// # Safety
/// `WORDS` aligned words must be writable there. It is 1, 2, 4 or a multiple of 8.
#[inline(always)]
unsafe fn store_eight<const WORDS: usize>(word: u32, words: *mut u32, first: usize) {
    // SAFETY: the caller's promise, and each store is below `WORDS`.
    unsafe {
        if first < WORDS {
            words.add(first).write_volatile(word);
        }
        if first + 1 < WORDS {
            words.add(first + 1).write_volatile(word);
        }
        if first + 3 < WORDS {
            words.add(first + 2).write_volatile(word);
            words.add(first + 3).write_volatile(word);
        }
        if first + 7 < WORDS {
            words.add(first + 4).write_volatile(word);
            words.add(first + 5).write_volatile(word);
            words.add(first + 6).write_volatile(word);
            words.add(first + 7).write_volatile(word);
        }
    }
}
