//! Loading an op's inputs, from a whole block of a row or from parts of rows.

use core::slice::from_raw_parts;

use blit_pixels::packing::Packing;

use crate::op::forms::VectorOp;
use crate::op::shape::{LARGEST_BLOCK, Registers, Shape, Widened};
use crate::rows::layout::Line;
use crate::vector::Lanes;

#[derive(Clone, Copy)]
pub(super) enum Input {
    Source,
    Alphas,
    Destination,
}

impl Input {
    #[inline(always)]
    pub fn of(self, line: Line) -> *const u8 {
        match self {
            Self::Source => line.src,
            Self::Alphas => line.alphas,
            Self::Destination => line.dst,
        }
    }
}

/// The pixels that make up one block.
///
/// # Safety
/// For each method, they must lie in rows that are valid for the op.
pub(super) trait Block: Copy {
    unsafe fn load<V: Lanes, S: Shape>(
        self,
        token: V::Token,
        input: Input,
        pixel_bytes: usize,
    ) -> S::Registers<V>;

    /// The source and the destination.
    #[inline(always)]
    unsafe fn inputs<V: Lanes, O: VectorOp>(
        self,
        token: V::Token,
    ) -> (Registers<O::SrcShape, V>, Registers<O::DstShape, V>) {
        // SAFETY: the caller's promise.
        unsafe {
            let mut s = self.load::<V, O::SrcShape>(token, Input::Source, O::Src::BYTES);
            if const { O::HAS_ALPHAS } {
                s = O::SrcShape::with_alphas::<V>(s, self.load::<V, Widened>(token, Input::Alphas, 1));
            }
            if const { O::READS_DST } {
                (s, self.load::<V, O::DstShape>(token, Input::Destination, O::Dst::BYTES))
            } else {
                // A destination that the op only writes may be uninitialised.
                (s, O::DstShape::load::<V>(token, &[0; LARGEST_BLOCK][..O::DstShape::bytes::<V>()]))
            }
        }
    }
}

/// The whole block that starts it.
impl Block for Line {
    #[inline(always)]
    unsafe fn load<V: Lanes, S: Shape>(self, token: V::Token, input: Input, _: usize) -> S::Registers<V> {
        // SAFETY: the caller's promise.
        S::load::<V>(token, unsafe { from_raw_parts(input.of(self), S::bytes::<V>()) })
    }
}
