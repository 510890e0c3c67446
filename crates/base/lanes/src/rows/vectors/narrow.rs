//! Rows narrower than one vector.

use core::mem::MaybeUninit;
use core::slice::{from_raw_parts, from_raw_parts_mut};

use blit_pixels::packing::Packing;

use super::blocks::{block_pixels, unread};
use crate::op::forms::VectorOp;
use crate::op::shape::{LARGEST_BLOCK, Shape};
use crate::rows::copy::copy_rows;
use crate::rows::layout::{CacheAligned, Plane, Rows};
use crate::vector::{Lanes, ShortRows};

const BATCH_PIXELS: usize = 128;

/// Gathers several rows into one long row on the stack, which keeps every lane busy and needs no second
/// form of each kernel. `pass` gets rows that are at least `block_pixels` wide.
#[inline(never)]
pub(crate) fn gather(
    rows: &Rows<'_>,
    block_pixels: usize,
    [positional, reads_dst]: [bool; 2],
    pass: &dyn Fn(&Rows<'_>),
) {
    assert!(block_pixels <= BATCH_PIXELS && rows.src_bytes <= 4 && rows.dst_bytes <= 4);
    if rows.height == 0 {
        return;
    }
    let mut batches = [const { CacheAligned([MaybeUninit::<u8>::uninit(); 4 * BATCH_PIXELS]) }; 2];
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
        // `pass` reads is first zeroed or copied, and rows `y..y + count` are inside the blit.
        unsafe {
            if pixels < block_pixels {
                src.top.write_bytes(0, block_pixels * rows.src_bytes);
                dst.top.write_bytes(0, block_pixels * rows.dst_bytes);
            }
            copy_rows(from_y(rows.src), src, src_row, count);
            copy_rows(from_y(rows.dst), dst, dst_row, if reads_dst { count } else { 0 });
            let phase = rows.phase.moved(0, y);
            pass(&Rows { src, dst, out: dst, width: pixels.max(block_pixels), height: 1, phase, ..*rows });
            copy_rows(dst, from_y(rows.out), dst_row, count);
        }
        y += count;
    }
}

/// # Safety
/// The rows must have the op's pixel sizes, and hold less than a block.
#[inline(always)]
pub(crate) unsafe fn by_masks<V: Lanes, O: VectorOp>(token: V::Token, op: O, rows: Rows<'_>) {
    let mut line = rows.line(0, rows.width);
    for _ in 0..rows.height {
        // SAFETY: the caller's promise.
        unsafe { line.partial::<V, O>(token, &op) };
        line = rows.below(line);
    }
}

pub(crate) const fn joins_halves<V: Lanes, O: VectorOp>() -> bool {
    matches!(V::SHORT_ROWS, ShortRows::Halved) && has_halves::<O>()
}

/// Half a block of 24-bit pixels is no whole register, and a pattern would not line up.
pub(crate) const fn has_halves<O: VectorOp>() -> bool {
    !O::POSITIONAL && O::Src::BYTES != 3 && O::Dst::BYTES != 3
}

/// Fills each block with two halves: the overlapping ends of one row, or two rows that are just a half.
///
/// # Safety
/// The rows must have the op's pixel sizes, and hold from half a block to less than one. There must be a row.
#[inline(always)]
pub(crate) unsafe fn by_halves<V: Lanes, O: VectorOp>(token: V::Token, op: O, rows: Rows<'_>) {
    let src_half = O::SrcShape::bytes::<V>() / 2;
    let dst_half = O::DstShape::bytes::<V>() / 2;
    let last_x = rows.width - block_pixels::<V, O>() / 2;
    let mut first = rows.line(0, 0);
    let mut rows_left = rows.height;
    loop {
        let mut last_row = first;
        if last_x == 0 && rows_left > 1 {
            last_row = rows.below(first);
            rows_left -= 1;
        }
        let second = last_row.part::<O>(last_x, 0);
        // SAFETY: each half lies in a row. Both are read before either is written, so that pixels
        // which they share get one result twice.
        unsafe {
            let s = load_halves::<V, O::SrcShape>(token, [first.src, second.src], src_half);
            let d = if O::READS_DST {
                load_halves::<V, O::DstShape>(token, [first.dst, second.dst], dst_half)
            } else {
                unread::<V, O>(token)
            };
            let mut block = [0; LARGEST_BLOCK];
            O::DstShape::store::<V>(op.vector::<V>(s, d, first.phase), &mut block[..2 * dst_half]);
            from_raw_parts_mut(first.out, dst_half).copy_from_slice(&block[..dst_half]);
            from_raw_parts_mut(second.out, dst_half).copy_from_slice(&block[dst_half..2 * dst_half]);
        }
        rows_left -= 1;
        if rows_left == 0 {
            return;
        }
        first = rows.below(last_row);
    }
}

/// # Safety
/// `half` bytes must be readable at each pointer.
#[inline(always)]
unsafe fn load_halves<V: Lanes, S: Shape>(
    token: V::Token,
    at: [*const u8; 2],
    half: usize,
) -> S::Registers<V> {
    let mut block = [0; LARGEST_BLOCK];
    // SAFETY: the caller's promise.
    unsafe {
        block[..half].copy_from_slice(from_raw_parts(at[0], half));
        block[half..2 * half].copy_from_slice(from_raw_parts(at[1], half));
    }
    S::load::<V>(token, &block[..2 * half])
}
