//! Rows narrower than one vector, on backends with no masks. Several are gathered into one long row on the stack, which keeps
//! every lane busy and needs no second form of each kernel.

use core::mem::MaybeUninit;
use core::ptr::copy_nonoverlapping;

use super::{Plane, Rows};

const BATCH_PIXELS: usize = 128;

#[repr(align(64))]
struct Batch([MaybeUninit<u8>; 4 * BATCH_PIXELS]);

/// Calls `run` on gathered copies of `rows` that are at least `block_pixels` wide.
#[inline(never)]
pub(super) fn gather(rows: &Rows<'_>, block_pixels: usize, positional: bool, run: &dyn Fn(&Rows<'_>)) {
    assert!(block_pixels <= BATCH_PIXELS && rows.src_bytes <= 4 && rows.dst_bytes <= 4);
    if rows.height == 0 {
        return;
    }
    let mut batches = [const { Batch([MaybeUninit::uninit(); 4 * BATCH_PIXELS]) }; 2];
    let (src_row, dst_row) = (rows.width * rows.src_bytes, rows.width * rows.dst_bytes);
    let [src, dst] = batches.each_mut().map(|batch| batch.0.as_mut_ptr().cast::<u8>());
    let (src, dst) =
        (Plane { top: src, stride: src_row as isize }, Plane { top: dst, stride: dst_row as isize });
    let batch_rows = if positional { 1 } else { BATCH_PIXELS >> rows.width.next_power_of_two().ilog2() };
    let mut y = 0;
    while y < rows.height {
        let count = batch_rows.min(rows.height - y);
        let pixels = count * rows.width;
        let from_y = |plane: Plane| Plane { top: plane.at(0, y), ..plane };
        // SAFETY: a batch holds `count` rows and one block, at 4 bytes a pixel or fewer. Every byte that
        // `run` reads is first zeroed or copied, and rows `y..y + count` are inside the blit.
        unsafe {
            if pixels < block_pixels {
                src.top.write_bytes(0, block_pixels * rows.src_bytes);
                dst.top.write_bytes(0, block_pixels * rows.dst_bytes);
            }
            copy_rows(from_y(rows.src), src, src_row, count);
            copy_rows(from_y(rows.dst), dst, dst_row, count);
            let phase = rows.phase.moved(0, y);
            run(&Rows { src, dst, out: dst, width: pixels.max(block_pixels), height: 1, phase, ..*rows });
            copy_rows(dst, from_y(rows.out), dst_row, count);
        }
        y += count;
    }
}

/// # Safety
/// Both planes must have `count` rows of `length` bytes, and not overlap.
#[inline(always)]
unsafe fn copy_rows(from: Plane, to: Plane, length: usize, count: usize) {
    // SAFETY: the caller's promise, and each piece is between half of `length` and all of it.
    unsafe {
        match length {
            0 => {}
            1 => copy_ends::<1>(from, to, length, count),
            2..4 => copy_ends::<2>(from, to, length, count),
            4..8 => copy_ends::<4>(from, to, length, count),
            8..16 => copy_ends::<8>(from, to, length, count),
            16..=32 => copy_ends::<16>(from, to, length, count),
            33..=64 => copy_ends::<32>(from, to, length, count),
            _ => (0..count).for_each(|y| copy_nonoverlapping(from.at(0, y), to.at(0, y), length)),
        }
    }
}

/// Copies each row as two fixed-size pieces that may overlap, which is far quicker than `memcpy`.
///
/// # Safety
/// As for [`copy_rows`], with `PIECE <= length`.
#[inline(always)]
unsafe fn copy_ends<const PIECE: usize>(from: Plane, to: Plane, length: usize, count: usize) {
    for y in 0..count {
        // SAFETY: both pieces are inside row `y`.
        unsafe {
            copy_nonoverlapping(from.at(0, y), to.at(0, y), PIECE);
            copy_nonoverlapping(from.at(length - PIECE, y), to.at(length - PIECE, y), PIECE);
        }
    }
}
