//! Rows that the suite lays out in its set-up, before it has the output's bytes.

use blit_pixels::{AnySurface, PixelFormat, Rect};

use super::layout::{Probe, Rows};
use crate::op::forms::Phase;
use crate::op::plane::Plane;

/// Invariant: `rows` keep their own once their output starts at `top`, in so many bytes that they borrow.
pub struct PreparedRows<'a> {
    rows: Rows<'a>,
    top: usize,
    length: usize,
    is_in_place: bool,
}

impl<'a> PreparedRows<'a> {
    /// The output's top row starts at the byte `top`, and its rows are `stride` apart. With no `dst`, they are in place.
    pub fn new(
        format: PixelFormat,
        Rect { x, y, width, height }: Rect,
        (top, stride): (usize, isize),
        [src, dst]: [Option<AnySurface<'a>>; 2],
        probe: Option<&'a Probe>,
    ) -> Self {
        let length = || {
            let row =
                (width as usize).checked_mul(format.bytes()).filter(|&row| row <= stride.unsigned_abs())?;
            let bottom = top.checked_add_signed(stride.checked_mul((height - 1).try_into().ok()?)?)?;
            top.max(bottom).checked_add(row)
        };
        let length =
            if width == 0 || height == 0 { 0 } else { length().expect("rows must lie apart in memory") };
        let out = Plane { stride, ..Plane::ABSENT };
        // SAFETY: they are given out only by `writing`, which completes the invariant.
        let rows = unsafe { Rows::of_planes((width, height), (out, format.bytes()), (Plane::ABSENT, 0)) };
        let rows = Rows { phase: Phase { x: x as usize, y: y as usize }, probe, ..rows };
        Self {
            rows: rows.with_surfaces((width, height), format, src.as_ref(), dst.as_ref()),
            top,
            length,
            is_in_place: dst.is_none(),
        }
    }

    #[inline(always)]
    pub(crate) fn writing<'b>(&'b mut self, out: &'b mut [u8]) -> &'b Rows<'b> {
        self.rows.out.top = out[..self.length].as_mut_ptr().wrapping_add(self.top);
        if self.is_in_place {
            self.rows.dst.top = self.rows.out.top;
        }
        &self.rows
    }
}
