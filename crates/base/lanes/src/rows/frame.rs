//! One op over a whole rectangle.

use blit_pixels::packing::Packing;

use super::row::block_pixels;
use super::{Rows, narrow};
use crate::dispatch::{PixelWork, VectorWork};
use crate::op::{PixelOp, VectorOp};
use crate::vector::Lanes;

/// Invariant: the rows have the op's pixel sizes, so each of them is valid for it.
pub(crate) struct FrameWork<'a, O> {
    op: O,
    rows: &'a Rows<'a>,
}

impl<'a, O: PixelOp> FrameWork<'a, O> {
    #[inline(always)]
    pub fn new(op: O, rows: &'a Rows<'a>) -> Self {
        assert!(
            rows.src_bytes == O::Src::BYTES && rows.dst_bytes == O::Dst::BYTES,
            "an op must fit its surfaces"
        );
        Self { op, rows }
    }
}

impl<O: PixelOp> PixelWork for FrameWork<'_, O> {
    #[inline(always)]
    fn scalar(self) {
        let (op, rows) = (self.op, Rows { ..*self.rows });
        let (width, height) = rows.extent(O::POSITIONAL);
        for y in 0..height {
            // SAFETY: the invariant, for a row inside the extent.
            unsafe { rows.row(y, width).scalar(&op) };
        }
    }

    #[inline(always)]
    fn autovec(self) {
        let (op, rows) = (self.op, Rows { ..*self.rows });
        let (width, height) = rows.extent(O::POSITIONAL);
        for y in 0..height {
            // SAFETY: the invariant, for a row inside the extent.
            unsafe { rows.row(y, width).autovec(&op) };
        }
    }
}

impl<O: VectorOp> VectorWork for FrameWork<'_, O> {
    #[inline(always)]
    fn vector<V: Lanes>(self, token: V::Token) {
        vector_rows::<V, O>(token, &self.op, self.rows);
    }
}

/// The rows must have the op's pixel sizes.
#[inline(always)]
pub(super) fn vector_rows<V: Lanes, O: VectorOp>(token: V::Token, op: &O, rows: &Rows<'_>) {
    V::vectorize(
        token,
        #[inline(always)]
        move || {
            let (width, height) = rows.extent(O::POSITIONAL);
            let (is_narrow, again) = (width < block_pixels::<V, O>(), |part: &Rows<'_>| {
                vector_rows_again::<V, O>(token, op, part)
            });
            #[cfg(target_arch = "x86_64")]
            if V::HAS_STREAMING
                && <O::DstShape as crate::shape::Shape>::bytes::<V>().is_multiple_of(V::BYTES)
                && super::stream::pays(rows)
            {
                let streamed = |row: super::Row| {
                    V::vectorize(
                        token,
                        // SAFETY: `split` gives valid rows of whole, aligned blocks, and then fences.
                        #[inline(always)]
                        move || unsafe { row.streamed::<V, O>(token, &{ *op }) },
                    );
                };
                return super::stream::split(rows, O::POSITIONAL, &again, &streamed);
            }
            if is_narrow && !V::HAS_MASKS {
                return narrow::gather(rows, block_pixels::<V, O>(), O::POSITIONAL, &again);
            }
            // Local copies cannot alias the pixels, so they stay in registers.
            let (op, rows) = (*op, Rows { ..*rows });
            if is_narrow {
                for y in 0..height {
                    // SAFETY: the row is inside the extent and has the op's pixel sizes.
                    unsafe { rows.row(y, width).partial::<V, O>(token, &op) };
                }
                return;
            }
            for y in 0..height {
                // SAFETY: the row is inside the extent, has the op's pixel sizes and holds a block.
                unsafe { rows.row(y, width).vector::<V, O>(token, &op) };
            }
        },
    );
}

#[inline(never)]
pub(super) fn vector_rows_again<V: Lanes, O: VectorOp>(token: V::Token, op: &O, rows: &Rows<'_>) {
    vector_rows::<V, O>(token, op, rows);
}
