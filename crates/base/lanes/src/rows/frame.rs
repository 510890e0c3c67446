//! One op over a whole rectangle.

use blit_pixels::packing::Packing;

use super::layout::Rows;
use crate::arch::{BUILD_HAS_VECTORS, STRICT_ALIGNMENT};
use crate::backends::{PixelWork, VectorWork, with_widest_vectors};
use crate::op::forms::{PixelOp, VectorOp};
use crate::rows::registers::words;
use crate::rows::vectors::blocks::{assert_shapes_fit, block_pixels};
use crate::rows::vectors::masks::by_masks;
use crate::rows::vectors::pieces::by_pieces;
use crate::rows::vectors::runs::widest_without_runs;
use crate::vector::Lanes;

/// Invariant: the rows have the op's pixel sizes and the size of its alphas, so each of them is valid for it.
pub(crate) struct FrameWork<'a, O> {
    op: &'a O,
    rows: &'a Rows<'a>,
}

impl<'a, O: PixelOp> FrameWork<'a, O> {
    #[inline(always)]
    pub fn new(op: &'a O, rows: &'a Rows<'a>) -> Self {
        assert!(
            rows.src_bytes == O::Src::BYTES && rows.dst_bytes == O::Dst::BYTES,
            "an op must fit its surfaces"
        );
        let fits_alphas = || rows.height == 0 || op.alphas().size == rows.planes().0;
        assert!(!O::HAS_ALPHAS || fits_alphas(), "a source must fit the output");
        Self { op, rows }
    }

    /// [`autovec`](PixelWork::autovec) for one row, inlined into a loop over spans.
    #[inline(always)]
    pub(crate) fn autovec_span(self) {
        if self.rows.height == 1 {
            // SAFETY: by the invariant.
            unsafe { self.rows.line(self.op, 0, self.rows.width).autovec(self.op) };
        }
    }

    /// `IS_SHORT` is for the spans of a sprite.
    #[inline(always)]
    pub(crate) fn swar_on<const IS_SHORT: bool>(self) {
        if const { words::has_own_loop::<O>() && STRICT_ALIGNMENT } {
            // SAFETY: by the invariant.
            unsafe { self.rows.swar_in_place::<O, IS_SHORT>(self.op) };
        } else if const { words::has_own_loop::<O>() } {
            // SAFETY: by the invariant.
            unsafe { self.op.swar_rows(self.rows) };
        } else {
            self.rows.note_fallback("scalar's loop");
            // SAFETY: by the invariant.
            unsafe { self.op.scalar_rows(self.rows) };
        }
    }
}

impl<O: PixelOp> PixelWork for FrameWork<'_, O> {
    #[inline(always)]
    fn scalar(self) {
        // SAFETY: by the invariant.
        unsafe { self.op.scalar_rows(self.rows) };
    }

    #[inline(always)]
    fn swar(self) {
        self.swar_on::<false>();
    }

    #[inline(always)]
    fn autovec(self, is_named: bool) {
        // SAFETY: by the invariant.
        unsafe { self.op.autovec_rows(self.rows, is_named) };
    }
}

impl<O: VectorOp> FrameWork<'_, O> {
    /// [`vector`](VectorWork::vector) for one row, inlined into a loop over spans that has the backend's instructions.
    /// A span was cut at its runs, so it has none.
    #[inline(always)]
    pub(crate) fn span<V: Lanes>(self, token: V::Token) {
        let Self { op, rows } = self;
        assert_shapes_fit::<V, O>();
        // SAFETY: by the invariant, and the row holds a block where it must.
        unsafe {
            if rows.height == 1 && rows.width >= block_pixels::<V, O>() {
                // On x86, runs of many lengths would pay for a second loop in mispredicted branches.
                rows.line(op, 0, rows.width).vector::<V, O, { !cfg!(x86_vectors) }>(token, op, false);
            } else {
                { *op }.vector_rows::<V>(token, &Rows { ..*rows });
            }
        }
    }
}

impl<O: VectorOp> VectorWork for FrameWork<'_, O> {
    #[inline(always)]
    fn vector<V: Lanes>(self, token: V::Token) {
        // SAFETY: by the invariant.
        unsafe { self.op.vector_rows::<V>(token, self.rows) };
    }

    #[inline(always)]
    fn suits<V: Lanes>(&self) -> bool {
        let block = block_pixels::<V, O>();
        // Vectors of half the width take these rows in less time.
        if V::HAS_MASKS && V::BYTES > 16 {
            return self.rows.width > block / 2;
        }
        // With no masks, a small core spends more on the pieces of short rows than on blending them in its registers.
        BUILD_HAS_VECTORS || V::HAS_MASKS || self.rows.width >= block
    }
}

/// Each loop is compiled once for an op, however it is reached. They are methods because rustc then
/// spreads them over its threads by op type.
///
/// Each copies the op and the rows. Local copies cannot alias the pixels, so they stay in registers.
///
/// # Safety
/// For each method, the rows must have the op's pixel sizes.
pub(crate) trait PixelLoops: PixelOp {
    #[inline(never)]
    unsafe fn scalar_rows(&self, rows: &Rows<'_>) {
        let op = *self;
        let (width, height) = rows.extent_for::<Self>();
        for y in 0..height {
            // SAFETY: the row is inside the extent and has the op's pixel sizes.
            unsafe { rows.line(&op, y, width).scalar(&op) };
        }
    }

    #[inline(never)]
    unsafe fn swar_rows(&self, rows: &Rows<'_>) {
        let (width, height) = rows.extent_for::<Self>();
        for y in 0..height {
            // SAFETY: the row is inside the extent and has the op's pixel sizes.
            unsafe { rows.line(self, y, width).swar(self) };
        }
    }

    #[inline(never)]
    unsafe fn autovec_rows(&self, rows: &Rows<'_>, is_named: bool) {
        with_widest_vectors(
            is_named,
            #[inline(always)]
            move || {
                let op = *self;
                let rows = Rows { ..*rows };
                let (width, height) = rows.extent_for::<Self>();
                for y in 0..height {
                    // SAFETY: the row is inside the extent and has the op's pixel sizes.
                    unsafe { rows.line(&op, y, width).autovec(&op) };
                }
            },
        );
    }
}

impl<O: PixelOp> PixelLoops for O {}

/// Each kind of row has a function of its own, so that a small blit sets up only what it uses.
///
/// # Safety
/// For each method, the rows must have the op's pixel sizes.
pub(crate) trait VectorLoops: VectorOp {
    #[inline(never)]
    unsafe fn vector_rows<V: Lanes>(&self, token: V::Token, rows: &Rows<'_>) {
        assert_shapes_fit::<V, Self>();
        let block = block_pixels::<V, Self>();
        // The loops of wider vectors are in other functions, so the short cut here cannot move them.
        let (width, _) = if V::BYTES > 16 { rows.quick_extent::<Self>() } else { extent_on::<V, Self>(rows) };
        if width >= block {
            #[cfg(x86_vectors)]
            if const { V::HAS_STREAMING }
                && crate::rows::vectors::stream::fits::<V, Self>()
                && crate::rows::vectors::stream::pays(rows)
            {
                // SAFETY: the caller's promise.
                return unsafe { self.streamed_rows::<V>(token, rows) };
            }
            // SAFETY: the rows have the op's pixel sizes, and their extent holds a block.
            unsafe {
                if const { V::UNROLL > 1 } && width > (V::UNROLL * block).max(widest_without_runs::<Self>()) {
                    by_blocks::<V, Self, true>(token, self, rows);
                } else {
                    by_blocks::<V, Self, false>(token, self, rows);
                }
            }
        } else if rows.height > 0 {
            V::vectorize(
                token,
                // SAFETY: the rows have the op's pixel sizes, and hold less than a block.
                #[inline(always)]
                move || unsafe {
                    if const { V::HAS_MASKS } {
                        by_masks::<V, Self>(token, *self, Rows { ..*rows })
                    } else {
                        by_pieces::<V, Self>(token, *self, Rows { ..*rows })
                    }
                },
            );
        }
    }

    #[cfg(x86_vectors)]
    #[inline(never)]
    unsafe fn streamed_rows<V: Lanes>(&self, token: V::Token, rows: &Rows<'_>) {
        let streamed = |middle: &Rows<'_>| {
            let line = middle.line(self, 0, middle.width);
            V::vectorize(
                token,
                // SAFETY: `split` gives a middle of these rows, which have the op's pixel sizes.
                #[inline(always)]
                move || unsafe { line.streamed::<V, Self>(token, *self) },
            );
        };
        // SAFETY: the ends have the same pixel sizes.
        let ends = |rows: &Rows<'_>| unsafe { self.vector_rows::<V>(token, rows) };
        crate::rows::vectors::stream::split(rows, Self::POSITIONAL, &ends, &streamed);
    }
}

impl<O: VectorOp> VectorLoops for O {}

/// On x86, the short cut for one row pushes the loops of one block a turn across a cache line, which can cost a third.
#[inline(always)]
fn extent_on<V: Lanes, O: VectorOp>(rows: &Rows<'_>) -> (usize, usize) {
    if cfg!(x86_vectors) && V::UNROLL == 1 { rows.extent_for::<O>() } else { rows.quick_extent::<O>() }
}

/// # Safety
/// The rows must have the op's pixel sizes, and their extent must hold a block.
#[inline(always)]
unsafe fn by_blocks<V: Lanes, O: VectorOp, const IS_WIDE: bool>(token: V::Token, op: &O, rows: &Rows<'_>) {
    V::vectorize(
        token,
        #[inline(always)]
        move || {
            let (op, rows) = (*op, Rows { ..*rows });
            let (width, height) = extent_on::<V, O>(&rows);
            let mut line = rows.line(&op, 0, width);
            for _ in 0..height {
                // SAFETY: the caller's promise, and the row is inside the extent.
                unsafe { line.vector::<V, O, IS_WIDE>(token, &op, IS_WIDE || line.may_have_runs::<O>()) };
                line = rows.below(&op, line);
            }
        },
    );
}
