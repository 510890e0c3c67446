//! Frames too large for any cache. An ordinary store first fetches the line that it replaces, and a
//! streaming store does not.

use blit_pixels::packing::Packing;

use crate::arch::x86::fence_streamed_stores;
use crate::op::forms::VectorOp;
use crate::op::shape::{LARGEST_BLOCK, Shape};
use crate::rows::layout::{Line, Rows, UNCACHED_BYTES};
use crate::vector::Lanes;

const LINE: usize = 64;

/// In place, the line is fetched anyway. Short rows are mostly partial lines.
#[inline(always)]
pub(crate) fn pays(rows: &Rows<'_>) -> bool {
    let is_large = || rows.width >= 4 * LINE && rows.width * rows.height * rows.dst_bytes >= UNCACHED_BYTES;
    !rows.is_in_place() && (rows.probe.is_some_and(|probe| probe.always_streams) || is_large())
}

/// Gives each row's middle to `streamed`, and its ends to `plain`.
///
/// A middle's output starts on a cache line, and it has a multiple of 64 pixels.
#[inline(never)]
pub(crate) fn split(
    rows: &Rows<'_>,
    positional: bool,
    plain: &dyn Fn(&Rows<'_>),
    streamed: &dyn Fn(&Rows<'_>),
) {
    let (width, height) = rows.extent(positional, rows.src_bytes, rows.dst_bytes);
    for y in 0..height {
        let starts_a_line = |&x: &usize| rows.out.at(x * rows.dst_bytes, y).addr().is_multiple_of(LINE);
        // Pixels at odd addresses never start a line.
        let start = (0..LINE.min(width)).find(starts_a_line).unwrap_or(width);
        let end = width - (width - start) % LINE;
        // One row may be the whole frame, so it goes in pieces that are too small to come back here.
        let plain_piece = UNCACHED_BYTES / 8;
        for x in (0..start).step_by(plain_piece) {
            plain(&rows.piece(x, y, plain_piece.min(start - x)));
        }
        streamed(&rows.piece(start, y, end - start));
        plain(&rows.piece(end, y, width - end));
    }
    fence_streamed_stores();
}

impl Line {
    /// # Safety
    /// The row must be valid for `O`, and be a middle from [`split`].
    #[inline(always)]
    pub(crate) unsafe fn streamed<V: Lanes, O: VectorOp>(self, token: V::Token, op: O) {
        let (src_block, dst_block) = (O::SrcShape::bytes::<V>(), O::DstShape::bytes::<V>());
        for index in 0..self.pixels * O::Dst::BYTES / dst_block {
            let mut block = [0; LARGEST_BLOCK];
            // SAFETY: the caller's promise, for a block inside the row.
            unsafe {
                let result = self.block::<V, O>(token, &op, index * src_block, index * dst_block, self.phase);
                O::DstShape::store::<V>(result, &mut block[..dst_block]);
                for part in 0..dst_block / V::BYTES {
                    V::load(token, &block[part * V::BYTES..])
                        .stream(self.out.add(index * dst_block + part * V::BYTES));
                }
            }
        }
    }
}

/// Whether a block is whole vectors, as streaming needs. The pieces of a row would not find their alphas.
#[inline(always)]
pub(crate) fn fits<V: Lanes, O: VectorOp>() -> bool {
    O::DstShape::bytes::<V>().is_multiple_of(V::BYTES) && !O::HAS_ALPHAS
}
