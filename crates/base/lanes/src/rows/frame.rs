//! One op over a whole rectangle.

use blit_pixels::packing::Packing;

use super::layout::Rows;
use super::vectors::{assert_shapes_fit, block_pixels};
use super::{narrow, words};
use crate::arch::{BUILD_HAS_VECTORS, MINDS_ALIGNMENT};
use crate::backends::{PixelWork, VectorWork, with_widest_vectors};
use crate::hints::start_a_page;
use crate::op::forms::{PixelOp, VectorOp};
use crate::vector::{Lanes, ShortRows};

/// Invariant: the rows have the op's pixel sizes, so each of them is valid for it.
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
        Self { op, rows }
    }
}

impl<O: PixelOp> PixelWork for FrameWork<'_, O> {
    #[inline(always)]
    fn scalar(self) {
        self.op.scalar_rows(self.rows);
    }

    #[inline(always)]
    fn swar(self) {
        if const { words::has_own_loop::<O>() && MINDS_ALIGNMENT } {
            // SAFETY: by the invariant.
            unsafe { self.rows.swar_in_place(self.op) };
        } else if const { words::has_own_loop::<O>() } {
            self.op.swar_rows(self.rows);
        } else {
            self.op.scalar_rows(self.rows);
        }
    }

    #[inline(always)]
    fn autovec(self) {
        self.op.autovec_rows(self.rows);
    }
}

impl<O: VectorOp> VectorWork for FrameWork<'_, O> {
    #[inline(always)]
    fn vector<V: Lanes>(self, token: V::Token) {
        self.op.vector_rows::<V>(token, self.rows);
    }

    #[inline(always)]
    fn suits<V: Lanes>(&self) -> bool {
        let block = block_pixels::<V, O>();
        if V::SHORT_ROWS == ShortRows::Masked {
            // Vectors of half the width take these rows with no mask.
            let fewest = if narrow::has_halves::<O>() { block / 4 } else { block / 2 };
            return !(fewest..=block / 2).contains(&self.rows.width);
        }
        // A small core spends more on gathering short rows than on blending them in its registers.
        BUILD_HAS_VECTORS || self.rows.width >= block
    }
}

/// Each loop is compiled once for an op, however it is reached. They are methods because rustc then
/// spreads them over its threads by op type. The rows must have the op's pixel sizes.
///
/// Each copies the op and the rows. Local copies cannot alias the pixels, so they stay in registers.
pub(super) trait PixelLoops: PixelOp {
    #[inline(never)]
    fn scalar_rows(&self, rows: &Rows<'_>) {
        start_a_page();
        let op = *self;
        // The short cut for one row would cost this loop a register on a small core.
        let (width, height) = rows.extent(Self::POSITIONAL, Self::Src::BYTES, Self::Dst::BYTES);
        for y in 0..height {
            // SAFETY: the row is inside the extent and has the op's pixel sizes.
            unsafe { rows.line(y, width).scalar(&op) };
        }
    }

    #[inline(never)]
    fn swar_rows(&self, rows: &Rows<'_>) {
        start_a_page();
        let (width, height) = rows.extent_for::<Self>();
        for y in 0..height {
            // SAFETY: the row is inside the extent and has the op's pixel sizes.
            unsafe { rows.line(y, width).swar(self) };
        }
    }

    #[inline(never)]
    fn autovec_rows(&self, rows: &Rows<'_>) {
        with_widest_vectors(
            #[inline(always)]
            move || {
                let op = *self;
                let rows = Rows { ..*rows };
                let (width, height) = rows.extent_for::<Self>();
                for y in 0..height {
                    // SAFETY: the row is inside the extent and has the op's pixel sizes.
                    unsafe { rows.line(y, width).autovec(&op) };
                }
            },
        );
    }
}

impl<O: PixelOp> PixelLoops for O {}

/// Each kind of row has a function of its own, so that a small blit sets up only what it uses.
pub(super) trait VectorLoops: VectorOp {
    #[inline(never)]
    fn vector_rows<V: Lanes>(&self, token: V::Token, rows: &Rows<'_>) {
        assert_shapes_fit::<V, Self>();
        let block = block_pixels::<V, Self>();
        let (width, _) = rows.extent_for::<Self>();
        if width >= block {
            #[cfg(x86_vectors)]
            if const { V::HAS_STREAMING } && super::stream::fits::<V, Self>() && super::stream::pays(rows) {
                return self.streamed_rows::<V>(token, rows);
            }
            V::vectorize(
                token,
                // SAFETY: the rows have the op's pixel sizes, and their extent holds a block.
                #[inline(always)]
                move || unsafe { by_blocks::<V, Self>(token, *self, Rows { ..*rows }) },
            );
        } else if const { matches!(V::SHORT_ROWS, ShortRows::Masked) } {
            V::vectorize(
                token,
                // SAFETY: the rows have the op's pixel sizes, and hold less than a block.
                #[inline(always)]
                move || unsafe { narrow::by_masks::<V, Self>(token, *self, Rows { ..*rows }) },
            );
        } else if const { narrow::joins_halves::<V, Self>() } && rows.width >= block / 2 && rows.height > 0 {
            V::vectorize(
                token,
                // SAFETY: the rows have the op's pixel sizes, and hold from half a block to less than one.
                #[inline(always)]
                move || unsafe { narrow::by_halves::<V, Self>(token, *self, Rows { ..*rows }) },
            );
        } else {
            self.gathered_rows::<V>(token, rows);
        }
    }

    #[inline(never)]
    fn gathered_rows<V: Lanes>(&self, token: V::Token, rows: &Rows<'_>) {
        let pass = |rows: &Rows<'_>| self.vector_rows::<V>(token, rows);
        narrow::gather(rows, block_pixels::<V, Self>(), [Self::POSITIONAL, Self::READS_DST], &pass);
    }

    #[cfg(x86_vectors)]
    #[inline(never)]
    fn streamed_rows<V: Lanes>(&self, token: V::Token, rows: &Rows<'_>) {
        let streamed = |line: super::layout::Line| {
            V::vectorize(
                token,
                // SAFETY: `split` gives a middle of these rows, which have the op's pixel sizes.
                #[inline(always)]
                move || unsafe { line.streamed::<V, Self>(token, *self) },
            );
        };
        super::stream::split(rows, Self::POSITIONAL, &|rows| self.vector_rows::<V>(token, rows), &streamed);
    }
}

impl<O: VectorOp> VectorLoops for O {}

/// # Safety
/// The rows must have the op's pixel sizes, and their extent must hold a block.
#[inline(always)]
unsafe fn by_blocks<V: Lanes, O: VectorOp>(token: V::Token, op: O, rows: Rows<'_>) {
    let (width, height) = rows.extent_for::<O>();
    let (mut line, mut rows_left) = (rows.line(0, width), height);
    // Narrow rows get a loop of their own, which spares each of them the set-up of the wide one.
    while V::RUNS_IN_ORDER && width > 4 * block_pixels::<V, O>() && rows_left > 0 {
        // SAFETY: the caller's promise, and the row is inside the extent.
        unsafe { line.vector::<V, O>(token, &op, true) };
        (line, rows_left) = (rows.below(line), rows_left - 1);
    }
    for _ in 0..rows_left {
        // SAFETY: as above.
        unsafe { line.vector::<V, O>(token, &op, false) };
        line = rows.below(line);
    }
}
