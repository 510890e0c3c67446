//! Rows narrower than one block, as pieces that plain loads and stores take. The arrays here stay in registers.
//!
//! A row is its first piece and its last, which may overlap. Their length is the largest power of two that fits the row.
//! A block has two pieces if they fill it, and otherwise four.

use core::ptr::copy_nonoverlapping;

use blit_pixels::packing::Packing;

use super::inputs::{Block, Input};
use crate::op::forms::VectorOp;
use crate::op::shape::{LARGEST_BLOCK, Shape};
use crate::rows::layout::{Line, Rows};
use crate::vector::Lanes;

/// Runs the statement with the length as a constant. A macro, because a closure cannot take a constant.
macro_rules! with_constant {
    ($constant:ident = $length:expr, at most $most:expr => $statement:expr) => {
        with_constant!($constant, $length, $most, $statement, 1 2 4)
    };
    ($constant:ident, $length:expr, $most:expr, $statement:expr, $($each:literal)*) => {
        $(if $each < $most && $length == $each { let $constant = $each; $statement } else)* { let $constant = $most; $statement }
    };
}

/// Pieces are counted in pixels. Where a block is no whole number of those, the op treats all bytes alike, so bytes serve.
#[inline(always)]
fn units_of_a_pixel<V: Lanes, O: VectorOp>() -> usize {
    if O::DstShape::bytes::<V>().is_multiple_of(O::Dst::BYTES) { 1 } else { O::Dst::BYTES }
}

/// # Safety
/// There must be a row. The rows must be valid for `O`, and hold less than a block.
#[inline(always)]
pub(crate) unsafe fn by_pieces<V: Lanes, O: VectorOp>(token: V::Token, op: O, rows: Rows<'_>) {
    let units = units_of_a_pixel::<V, O>();
    let (width, half) = (rows.width * units, O::DstShape::bytes::<V>() * units / O::Dst::BYTES / 2);
    let length = 1 << (width | 1).ilog2();
    let last_piece = |line: Line| {
        if units == 1 {
            return line.part::<O>(width - length, length);
        }
        let moved = |at: *const u8| at.wrapping_add(width - length);
        Line {
            src: moved(line.src),
            dst: moved(line.dst),
            out: line.out.wrapping_add(width - length),
            ..line
        }
    };
    let (mut line, mut rows_left) = (rows.line(&op, 0, 0), rows.height);
    // After the last row it gives that again.
    let mut next_row = |takes_a_row: bool| {
        let this = line;
        if takes_a_row && rows_left > 0 {
            rows_left -= 1;
            line = if rows_left > 0 { rows.below(&op, line) } else { line };
        }
        (this, rows_left > 0)
    };
    // SAFETY: the caller's promise, and each piece lies in a row.
    unsafe {
        if width >= half {
            loop {
                // Rows that are one piece each share a block.
                let ((first, _), (second, has_more)) = (next_row(width == half), next_row(true));
                Pieces { starts: [first, last_piece(second)], length: half, units }.draw::<V, O>(token, &op);
                if !has_more {
                    return;
                }
            }
        }
        loop {
            let ((first, _), (second, has_more)) = (next_row(true), next_row(true));
            let starts = [first, last_piece(first), second, last_piece(second)];
            Pieces { starts, length, units }.draw::<V, O>(token, &op);
            if !has_more {
                return;
            }
        }
    }
}

/// Each starts an equal part of a block.
#[derive(Clone, Copy)]
struct Pieces<const COUNT: usize> {
    starts: [Line; COUNT],
    length: usize,
    units: usize,
}

impl<const COUNT: usize> Pieces<COUNT> {
    /// All are read before any is written, so the pixels that they share get one result twice.
    ///
    /// # Safety
    /// They must lie in rows that are valid for `O`, and each must fit its part.
    #[inline(always)]
    unsafe fn draw<V: Lanes, O: VectorOp>(self, token: V::Token, op: &O) {
        let (part, unit) = (O::DstShape::bytes::<V>() / COUNT, O::Dst::BYTES / self.units);
        let mut block = [0; LARGEST_BLOCK];
        // SAFETY: the caller's promise.
        unsafe {
            let (s, d) = self.inputs::<V, O>(token);
            if const { O::POSITIONAL } {
                for (index, start) in self.starts.into_iter().enumerate() {
                    let phase = start.phase.moved((index * part / unit).wrapping_neg(), 0);
                    O::DstShape::store::<V>(op.vector::<V>(s, d, phase), &mut block[..COUNT * part]);
                    with_constant!(length = self.length, at most part / unit => {
                        copy_nonoverlapping(block.as_ptr().add(index * part), start.out, length * unit);
                    });
                }
                return;
            }
            O::DstShape::store::<V>(op.vector::<V>(s, d, self.starts[0].phase), &mut block[..COUNT * part]);
            with_constant!(length = self.length, at most part / unit => for index in 0..COUNT {
                copy_nonoverlapping(block.as_ptr().add(index * part), self.starts[index].out, length * unit);
            });
        }
    }
}

impl<const COUNT: usize> Block for Pieces<COUNT> {
    #[inline(always)]
    unsafe fn load<V: Lanes, S: Shape>(
        self,
        token: V::Token,
        input: Input,
        pixel_bytes: usize,
    ) -> S::Registers<V> {
        let (part, unit) = (S::bytes::<V>() / COUNT, pixel_bytes / self.units);
        with_constant!(length = self.length, at most part / unit.max(1) => {
            let mut block = [0; LARGEST_BLOCK];
            for index in 0..COUNT {
                // SAFETY: the caller's promise, and a piece fits its part.
                unsafe { copy_nonoverlapping(input.of(self.starts[index]), block.as_mut_ptr().add(index * part), length * unit) };
            }
            S::load::<V>(token, &block[..COUNT * part])
        })
    }
}
