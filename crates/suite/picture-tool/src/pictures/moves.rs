//! The options that mirror, rotate and zoom a picture. The library does all three, and the clipping.

use anyhow::{Context, Result};
use blit_kernels::{
    CopyPixels, Copyable, Index8, Kernel, Rgb565, Rgb888, Surface, SurfaceMut, Xrgb8888, draw,
};
use blit_measure::Picture;
use clap::Args;

use super::{Indexed, Loaded};
use crate::values::{Size, check_size};

#[derive(Args, Clone, Copy)]
pub struct Moves {
    /// Turn the source round from left to right
    #[arg(long)]
    mirror: bool,
    /// Rotate the source clockwise by 90, 180 or 270 degrees, after any mirror
    #[arg(long, value_name = "DEGREES")]
    rotate: Option<u32>,
    /// Repeat each pixel of the source across and down, from 1 to 16 times
    #[arg(long, value_name = "N")]
    zoom: Option<u32>,
}

impl Moves {
    pub fn is_none(self) -> bool {
        !self.mirror && self.rotate.is_none() && self.zoom.is_none()
    }

    fn kernel<F: Copyable>(self) -> impl blit_kernels::Blend<F> {
        CopyPixels.mirrored_if(self.mirror).rotate(self.rotate.unwrap_or(0)).zoom(self.zoom.unwrap_or(1))
    }

    pub fn size_of(self, size: Size) -> Result<Size> {
        Ok(self.kernel::<Index8>().geometry().size_of(size)?)
    }

    /// A blank picture of the size `room`, with the result's top-left corner at `at`.
    pub fn drawn(self, src: &Picture, at: (i32, i32), room: Size) -> Result<Picture> {
        // A copy keeps every bit of these formats, so one stands for each size of pixel.
        match src.layout.pixel_bytes {
            1 => self.drawn_as::<Index8>(src, at, room),
            2 => self.drawn_as::<Rgb565>(src, at, room),
            3 => self.drawn_as::<Rgb888>(src, at, room),
            _ => self.drawn_as::<Xrgb8888>(src, at, room),
        }
    }

    fn drawn_as<F: Copyable>(self, src: &Picture, at: (i32, i32), room: Size) -> Result<Picture> {
        let (mut out, (width, height)) = (Picture::blank(room, src.layout.pixel_bytes), src.size());
        let src = Surface::<F>::with_pitch(&src.bytes, width, height, src.layout.pitch)?;
        draw(&mut SurfaceMut::<F>::new(&mut out.bytes, room.0, room.1)?, &src, at, self.kernel::<F>())?;
        Ok(out)
    }

    /// The whole result.
    pub fn moved(self, input: Loaded) -> Result<Loaded> {
        if self.is_none() {
            return Ok(input);
        }
        let (width, height) =
            check_size(self.size_of(input.picture.size())?).context("the result is too large")?;
        let moved = |picture: &Picture| self.drawn(picture, (0, 0), (width, height));
        let indexed = input
            .indexed
            .map(|own| moved(&own.indices).map(|indices| Indexed { indices, ..own }))
            .transpose()?;
        Ok(Loaded { picture: moved(&input.picture)?, indexed, ..input })
    }
}
