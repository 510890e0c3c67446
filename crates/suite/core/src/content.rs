//! The pixels that benchmarks blend. Tables and branches make speed depend on them.

use anyhow::Result;
use blit_catalogue::reference::Fields;
use blit_catalogue::{Layout, Params, PixelFormat};
use image::{Rgba, RgbaImage, imageops};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use crate::picture::Picture;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Content {
    /// Every bit is random. In a keyed source, one pixel in four is the key.
    Noise,
    /// Slow waves of colour, like a sky.
    Smooth,
    /// Discs with soft edges on a clear ground, over a smooth destination.
    Sprite,
    /// The user's own.
    Pictures,
}

impl Content {
    pub const GENERATED: &'static [Self] = &[Self::Noise, Self::Smooth, Self::Sprite];

    pub fn name(self) -> &'static str {
        match self {
            Self::Noise => "noise",
            Self::Smooth => "smooth",
            Self::Sprite => "sprite",
            Self::Pictures => "pictures",
        }
    }
}

/// Which input of a job a picture is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Recipe {
    pub content: Content,
    pub is_source: bool,
    pub format: PixelFormat,
    pub size: (u32, u32),
    /// What the clear pixels become.
    pub key: Option<u32>,
}

impl Recipe {
    /// `pictures` are the user's source and destination.
    pub fn make(self, pictures: Option<&[RgbaImage; 2]>) -> Result<Picture> {
        let ((width, height), format) = (self.size, self.format);
        let image = match (self.content, pictures) {
            (Content::Pictures, Some([src, dst])) => {
                imageops::resize(if self.is_source { src } else { dst }, width, height, imageops::Triangle)
            }
            (Content::Sprite, _) if self.is_source => sprite(self.size),
            (Content::Smooth | Content::Sprite, _) => smooth(self.size, self.is_source),
            _ => noise(self.size, self.is_source.into()),
        };
        let (fields, layout) = (Fields::of(format), Layout::tight(self.size, format.bytes()));
        let mut picture = match format {
            PixelFormat::A8 => Picture::from_fn(layout, &fields, |x, y| image[(x, y)][3].into()),
            PixelFormat::Index8 => Picture::from_fn(layout, &fields, |x, y| image[(x, y)][1].into()),
            _ => Picture::from_image(image.clone()).converted(
                PixelFormat::Abgr8888,
                format,
                false,
                &Params::new(0.0),
            )?,
        };
        if let Some(key) = self.key {
            let pixels = picture.bytes.chunks_exact_mut(format.bytes()).zip(image.pixels());
            pixels.filter(|(_, pixel)| pixel[3] < 64).for_each(|(bytes, _)| fields.write(key, bytes));
        }
        Ok(picture)
    }
}

fn noise((width, height): (u32, u32), seed: u64) -> RgbaImage {
    let mut image = RgbaImage::new(width, height);
    Xoshiro256PlusPlus::seed_from_u64(seed).fill_bytes(&mut image);
    image
}

fn smooth((width, height): (u32, u32), is_source: bool) -> RgbaImage {
    let turn = if is_source { 2.1 } else { 0.0 };
    RgbaImage::from_fn(width, height, |x, y| {
        let (u, v) = (x as f32 / width as f32, y as f32 / height as f32);
        let wave = |across: f32, down: f32, start: f32| {
            (127.5 + 127.5 * (across * u + down * v + start + turn).sin()) as u8
        };
        Rgba([wave(4.0, 1.5, 0.0), wave(-2.0, 4.5, 1.0), wave(2.5, -3.5, 2.5), wave(5.0, 3.0, 4.0)])
    })
}

/// A disc 136 pixels wide in each square of 160: about 43% clear, 47% solid and 10% translucent.
fn sprite(size: (u32, u32)) -> RgbaImage {
    const CELL: u32 = 160;
    const RADIUS: f32 = 68.0;
    const SOFT_EDGE: f32 = 6.0;
    let mut image = smooth(size, true);
    for (x, y, pixel) in image.enumerate_pixels_mut() {
        let from_centre = |at: u32| (at % CELL) as f32 - (CELL / 2) as f32;
        pixel[3] = (255.0 * (RADIUS - from_centre(x).hypot(from_centre(y))) / SOFT_EDGE) as u8;
    }
    image
}
