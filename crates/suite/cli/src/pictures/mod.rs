//! Pictures, raw frames and alpha bitmaps on disk.

pub mod animation;
pub mod palette;
mod read;
mod write;

use std::path::Path;

use anyhow::Result;
use blit_catalogue::{Layout, Params, PixelFormat};
use blit_harness::picture::Picture;
use blit_kernels::Palette;
use image::buffer::ConvertBuffer;
use image::{GrayImage, RgbaImage};

pub use read::{RawShape, read, read_image};
pub use write::write;

pub fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

/// A file's pixels, in the format that they came in.
pub struct Loaded {
    pub picture: Picture,
    pub format: PixelFormat,
}

impl Loaded {
    pub fn new(picture: Picture, format: PixelFormat) -> Self {
        Self { picture, format }
    }

    /// `a8` takes the alpha of a picture that has any, and else its grey. `index8` takes the nearest colours.
    pub fn into_format(self, format: PixelFormat, params: &Params) -> Result<Picture> {
        if format == self.format {
            return Ok(self.picture);
        }
        let layout = Layout::tight(self.picture.size(), 1);
        let bytes = match format {
            PixelFormat::A8 => coverage(&self.to_image(params)?),
            PixelFormat::Index8 => {
                let palette = Palette::new(&params.tables.palette)?;
                self.to_image(params)?.pixels().map(|pixel| palette.nearest(palette::colour(pixel))).collect()
            }
            _ => return self.picture.converted(self.format, format, false, params),
        };
        Ok(Picture { bytes, layout })
    }

    pub fn to_image(&self, params: &Params) -> Result<RgbaImage> {
        if self.format != PixelFormat::A8 {
            return self.picture.to_image(self.format, params);
        }
        let Picture { bytes, layout } = &self.picture;
        Ok(GrayImage::from_fn(layout.width, layout.height, |x, y| [bytes[layout.offset(x, y)]].into())
            .convert())
    }
}

fn coverage(image: &RgbaImage) -> Vec<u8> {
    if image.pixels().all(|pixel| pixel[3] == 255) {
        image::imageops::grayscale(image).into_raw()
    } else {
        image.pixels().map(|pixel| pixel[3]).collect()
    }
}
