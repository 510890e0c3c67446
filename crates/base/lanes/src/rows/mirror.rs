//! A source that is read from right to left. It is reversed onto the stack, so no kernel needs a second loop.

use core::mem::MaybeUninit;

use blit_pixels::Error;

use super::layout::{Plane, Rows};
use crate::arch::BUILD_HAS_VECTORS;
use crate::backends::with_widest_vectors;

/// A microcontroller has little stack to spare.
const STAGE_BYTES: usize = if BUILD_HAS_VECTORS { 4096 } else { 256 };

#[repr(align(64))]
struct Stage([MaybeUninit<u8>; STAGE_BYTES]);

impl Rows<'_> {
    /// Calls `pass` on tiles of the blit, each with its source mirrored.
    pub fn mirrored(&self, pass: &dyn Fn(Rows<'_>) -> Result<(), Error>) -> Result<(), Error> {
        // An empty blit still makes one call, which reports a bad amount or backend.
        if self.height == 0 || self.src_bytes == 0 {
            return pass(Rows { ..*self });
        }
        let mut stage = Stage([MaybeUninit::uninit(); STAGE_BYTES]);
        let tile_width = self.width.min(STAGE_BYTES / self.src_bytes);
        let tile_pitch = tile_width * self.src_bytes;
        let tile_height = STAGE_BYTES / tile_pitch;
        let src = Plane { top: stage.0.as_mut_ptr().cast(), stride: tile_pitch as isize };
        for y in (0..self.height).step_by(tile_height) {
            for x in (0..self.width).step_by(tile_width) {
                let width = tile_width.min(self.width - x);
                let height = tile_height.min(self.height - y);
                let from =
                    Plane { top: self.src.at((self.width - x - width) * self.src_bytes, y), ..self.src };

                // SAFETY: the tile's mirror image lies in the source, and the stage holds a tile.
                unsafe { reverse_rows(from, src, self.src_bytes, width, height) };
                pass(self.tile((x, y), (width, height), src))?;
            }
        }
        Ok(())
    }
}

/// # Safety
/// Both planes must have `height` rows of `width` pixels of 1 to 4 bytes, and not overlap.
unsafe fn reverse_rows(from: Plane, to: Plane, pixel_bytes: usize, width: usize, height: usize) {
    with_widest_vectors(
        #[inline(always)]
        move || {
            for y in 0..height {
                let (from, to) = (from.at(0, y), to.at(0, y));
                // SAFETY: the caller's promise.
                unsafe {
                    match pixel_bytes {
                        1 => reverse::<u8>(from, to, width),
                        2 => reverse::<u16>(from, to, width),
                        3 => reverse::<[u8; 3]>(from, to, width),
                        _ => reverse::<u32>(from, to, width),
                    }
                }
            }
        },
    );
}

/// # Safety
/// Both rows must have `width` pixels, and not overlap.
#[inline(always)]
unsafe fn reverse<Pixel>(from: *const u8, to: *mut u8, width: usize) {
    for x in 0..width {
        // SAFETY: the caller's promise.
        unsafe {
            to.cast::<Pixel>()
                .add(x)
                .write_unaligned(from.cast::<Pixel>().add(width - 1 - x).read_unaligned())
        };
    }
}
