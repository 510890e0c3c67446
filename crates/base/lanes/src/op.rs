//! What the row loops run: a function of a source and a destination, written per pixel and per vector.

use blit_pixels::packing::Packing;

use crate::shape::Shape;
use crate::vector::Lanes;

/// A position in the 4x4 ordered-dither pattern.
#[derive(Clone, Copy, Debug)]
pub struct Phase {
    pub x: usize,
    pub y: usize,
}

/// Each row of the Bayer matrix, repeated to serve the widest vector from any column.
static THRESHOLDS: [[u8; 36]; 4] = {
    let bayer = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];
    let mut rows = [[0; 36]; 4];
    let mut cell = 0;
    while cell < 4 * 36 {
        rows[cell / 36][cell % 36] = bayer[cell / 36][cell % 4];
        cell += 1;
    }
    rows
};

impl Phase {
    /// The pattern's thresholds, 0 to 15, from this pixel rightwards.
    #[inline(always)]
    pub fn thresholds(self) -> &'static [u8] {
        &THRESHOLDS[self.y % 4][self.x % 4..][..32]
    }

    #[inline(always)]
    pub(crate) fn moved(self, right: usize, down: usize) -> Self {
        Self { x: self.x.wrapping_add(right), y: self.y.wrapping_add(down) }
    }
}

/// The per-pixel form. Mark `pixel` `#[inline(always)]`.
pub trait PixelOp: Copy {
    type Src: Packing;
    type Dst: Packing;
    /// Whether the result depends on the [`Phase`], so that rows may not be joined.
    const POSITIONAL: bool = false;

    fn pixel(&self, s: u32, d: u32, phase: Phase) -> u32;
}

/// The vector form, which must give the bits of the per-pixel form.
///
/// Mark `vector` and all that it calls `#[inline(always)]`: only inlined code gets the backend's
/// instructions. Splat constants freely, since the compiler hoists them out of the loop.
pub trait VectorOp: PixelOp {
    type SrcShape: Shape;
    type DstShape: Shape;

    fn vector<V: Lanes>(
        &self,
        s: <Self::SrcShape as Shape>::Registers<V>,
        d: <Self::DstShape as Shape>::Registers<V>,
        phase: Phase,
    ) -> <Self::DstShape as Shape>::Registers<V>;
}
