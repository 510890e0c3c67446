//! A blit whose source goes through several passes. It is cut into tiles that fit a buffer on the stack.

use core::mem::MaybeUninit;

use blit_pixels::Error;

use super::layout::{CacheAligned, Plane, Rows};
use super::masked::Alphas;
use crate::arch::BUILD_HAS_VECTORS;

/// A microcontroller has little stack to spare.
const TILE_PIXELS: usize = if BUILD_HAS_VECTORS { 2048 } else { 128 };

/// One tile of a blit. Each pass writes 32-bit pixels to the buffer, which is the tile's source from then on.
///
/// Invariant: `buffer` has the tile's size, is initialised, and is reached through this value alone.
pub(crate) struct TileRows<'a> {
    rows: Rows<'a>,
    buffer: Plane,
    /// Where the tile's source starts in the source of the whole blit, and the size of that.
    corner: (usize, usize),
    whole: (u32, u32),
}

impl Rows<'_> {
    /// Calls `visit` on each tile. With `is_mirrored` a tile's source comes from the other side, but is not reversed.
    #[inline(never)]
    pub(crate) fn in_tiles(
        &self,
        is_mirrored: bool,
        visit: &dyn Fn(TileRows<'_>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut pixels = CacheAligned([MaybeUninit::<u32>::uninit(); TILE_PIXELS]);
        let tile_width = self.width.clamp(1, TILE_PIXELS);
        let tile_height = TILE_PIXELS / tile_width;
        pixels.0[..tile_width * tile_height.min(self.height)].fill(MaybeUninit::new(0));
        let buffer = Plane { top: pixels.0.as_mut_ptr().cast(), stride: 4 * tile_width as isize };
        let whole = self.planes().0;
        // An empty blit still makes one call, which reports a backend that is missing.
        if self.height == 0 {
            return visit(TileRows { rows: Rows { ..*self }, buffer, corner: (0, 0), whole });
        }
        for y in (0..self.height).step_by(tile_height) {
            for x in (0..self.width).step_by(tile_width) {
                let size = (tile_width.min(self.width - x), tile_height.min(self.height - y));
                let left = if is_mirrored { self.width - x - size.0 } else { x };
                let src = Plane { top: self.src.at(left * self.src_bytes, y), ..self.src };
                visit(TileRows { rows: self.tile((x, y), size, src), buffer, corner: (left, y), whole })?;
            }
        }
        Ok(())
    }
}

type Pass<'p> = &'p dyn Fn(&Rows<'_>) -> Result<(), Error>;

impl<'a> TileRows<'a> {
    pub fn rows(&self) -> &Rows<'a> {
        &self.rows
    }

    /// Runs a pass that reads the source and writes the buffer. It must be the tile's first.
    pub fn convert(&mut self, pass: Pass<'_>) -> Result<(), Error> {
        let Rows { src, src_bytes, .. } = self.rows;
        assert!(src.top != self.buffer.top, "a conversion cannot work in place");
        (self.rows.src, self.rows.src_bytes) = (self.buffer, 4);
        self.change((src, src_bytes), pass)
    }

    /// Runs a pass that has no source, on the tile's 32-bit source.
    pub fn fade(&mut self, pass: Pass<'_>) -> Result<(), Error> {
        self.change((Plane::ABSENT, 0), pass)
    }

    /// Runs a pass on the tile's 32-bit source, with the tile's part of `alphas` as the source of that pass.
    pub fn with_alphas(&mut self, alphas: Alphas<'_>, pass: Pass<'_>) -> Result<(), Error> {
        if self.rows.height > 0 {
            Error::check_same_size(self.whole, alphas.size)?;
        }
        self.change((Plane { top: alphas.plane.at(self.corner.0, self.corner.1), ..alphas.plane }, 1), pass)
    }

    /// Runs a pass on the tile's 32-bit source, with the tile's destination as the source of that pass.
    pub fn with_destination(&mut self, pass: Pass<'_>) -> Result<(), Error> {
        self.change((self.rows.dst, self.rows.dst_bytes), pass)
    }

    /// `src` must have the tile's size, and not be the buffer.
    fn change(&mut self, (src, src_bytes): (Plane, usize), pass: Pass<'_>) -> Result<(), Error> {
        assert!(self.rows.src_bytes == 4, "a pass needs 32-bit pixels");
        let (dst, out) = (self.rows.src, self.buffer);
        self.rows.src = out;
        pass(&Rows { src, src_bytes, dst, out, dst_bytes: 4, always_streams: false, ..self.rows })
    }
}
