//! Rows narrower than one block, through masked loads and stores. The arrays here stay in registers.

use core::slice::{from_raw_parts, from_raw_parts_mut};

use blit_pixels::packing::Packing;

use super::inputs::{Block, Input};
use crate::op::forms::VectorOp;
use crate::op::shape::{LARGEST_BLOCK, Shape};
use crate::rows::layout::{Line, Rows};
use crate::vector::Lanes;

/// # Safety
/// The rows must be valid for `O`, and hold less than a block.
#[inline(always)]
pub(crate) unsafe fn by_masks<V: Lanes, O: VectorOp>(token: V::Token, op: O, rows: Rows<'_>) {
    let mut line = rows.line(&op, 0, rows.width);
    for _ in 0..rows.height {
        // SAFETY: the caller's promise.
        unsafe { Masked(line).draw::<V, O>(token, &op) };
        line = rows.below(&op, line);
    }
}

#[derive(Clone, Copy)]
struct Masked(Line);

impl Block for Masked {
    #[inline(always)]
    unsafe fn load<V: Lanes, S: Shape>(
        self,
        token: V::Token,
        input: Input,
        pixel_bytes: usize,
    ) -> S::Registers<V> {
        // SAFETY: the caller's promise.
        S::load_part::<V>(token, unsafe { from_raw_parts(input.of(self.0), self.0.pixels * pixel_bytes) })
    }
}

impl Masked {
    /// # Safety
    /// The row must be valid for `O`.
    #[inline(always)]
    unsafe fn draw<V: Lanes, O: VectorOp>(self, token: V::Token, op: &O) {
        let (Self(line), mut block, length) = (self, [0; LARGEST_BLOCK], O::DstShape::bytes::<V>());
        // SAFETY: the caller's promise, and the shared slices end before the exclusive one starts.
        let out = unsafe {
            let (s, d) = self.inputs::<V, O>(token);
            O::DstShape::store::<V>(op.vector::<V>(s, d, line.phase), &mut block[..length]);
            from_raw_parts_mut(line.out, line.pixels * O::Dst::BYTES)
        };
        for index in 0..length.div_ceil(V::BYTES) {
            let start = out.len().min(index * V::BYTES);
            V::load(token, &block[index * V::BYTES..]).store_part(&mut out[start..]);
        }
    }
}
