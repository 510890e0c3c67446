//! The values that options take.

use anyhow::{Context, Result, ensure};
use blit_kernels::alpha_bitmap::MAX_SIDE;
use blit_measure::reference::Fields;
use blit_measure::{Params, Picture, PixelFormat};

pub type Size = (u32, u32);

pub fn check_size((width, height): Size) -> Result<Size> {
    ensure!(width.max(height) <= MAX_SIDE, "{width}x{height} is more than {MAX_SIDE} pixels a side");
    ensure!(width.min(height) > 0, "{width}x{height} has no pixels");
    Ok((width, height))
}

pub fn size(text: &str) -> Result<Size> {
    let sides =
        text.split_once(['x', 'X']).and_then(|(width, height)| width.parse().ok().zip(height.parse().ok()));
    check_size(sides.context("expected WxH, such as 640x480")?)
}

pub fn position(text: &str) -> Result<(i32, i32)> {
    let parts = text.split_once(',').and_then(|(x, y)| x.trim().parse().ok().zip(y.trim().parse().ok()));
    parts.context("expected X,Y as two 32-bit integers, such as 16,-8")
}

pub fn percent(text: &str) -> Result<f64> {
    let number = text.trim_end_matches('%').parse().ok();
    number
        .filter(|number: &f64| number.is_finite() && *number >= 0.0)
        .context("expected a percentage of 0 or more")
}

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

pub fn convert_pixel(pixel: u32, from: PixelFormat, to: PixelFormat, params: &Params) -> Result<u32> {
    let mut picture = Picture::blank((1, 1), from.bytes());
    Fields::of(from).write(pixel, &mut picture.bytes);
    let converted = crate::pictures::Loaded::new(picture, from).into_format(to, params)?;
    Ok(Fields::of(to).read(&converted.bytes))
}
