//! A colour as a user gives it.

use std::fmt;

use anyhow::{Context, Result, ensure};
use blit_measure::reference::Fields;
use blit_measure::{Params, Picture, PixelFormat};

use super::Loaded;

#[derive(Clone, Copy, Debug)]
pub enum Colour {
    Rgb(u32),
    Pixel(u32),
}

impl Colour {
    pub fn parse(text: &str) -> Result<Self> {
        let hex = |digits: &str| u32::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'));
        let rgb = text.strip_prefix('#').filter(|digits| digits.len() == 6).and_then(hex).map(Self::Rgb);
        let pixel = text.to_lowercase().strip_prefix("0x").and_then(hex).map(Self::Pixel);
        rgb.or(pixel).context("expected #RRGGBB, or 0x and a pixel of the format in hex")
    }

    /// Red, green and blue. A pixel is one of `format`.
    pub fn rgb(self, format: PixelFormat, params: &Params) -> Result<[u8; 3]> {
        let [_, red, green, blue] = match self {
            Self::Rgb(rgb) => rgb,
            Self::Pixel(_) => convert_pixel(
                self.pixel(format, params)? | format.value_masks().alpha,
                format,
                PixelFormat::Xrgb8888,
                params,
            )?,
        }
        .to_be_bytes();
        Ok([red, green, blue])
    }

    /// `params` has the palette of `index8`.
    pub fn pixel(self, format: PixelFormat, params: &Params) -> Result<u32> {
        match self {
            Self::Pixel(pixel) => {
                ensure!(
                    u64::from(pixel) >> (8 * format.bytes()) == 0,
                    "{pixel:#X} is too large for a pixel of {format}"
                );
                Ok(pixel)
            }
            Self::Rgb(rgb) => convert_pixel(rgb, PixelFormat::Xrgb8888, format, params),
        }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rgb(rgb) => write!(f, "#{rgb:06X}"),
            Self::Pixel(pixel) => write!(f, "{pixel:#X}"),
        }
    }
}

pub fn convert_pixel(pixel: u32, from: PixelFormat, to: PixelFormat, params: &Params) -> Result<u32> {
    let mut picture = Picture::blank((1, 1), from.bytes());
    Fields::of(from).write(pixel, &mut picture.bytes);
    let converted = Loaded::new(picture, from).into_format(to, params)?;
    Ok(Fields::of(to).read(&converted.bytes))
}
