//! Blends buffers of the `image` crate in place, with no copy.
//!
//! `cargo run -p blit-kernels --example photo --features image -- photo.png`

use blit_kernels::{Abgr8888, Bgr888, Over, Scale, Surface, SurfaceMut, draw, fade};
use image::{RgbImage, RgbaImage};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args_os().nth(1).ok_or("name the PNG file to write")?;
    let mut photo = RgbImage::from_fn(256, 256, |x, y| [x as u8, 160, y as u8].into());
    let watermark = RgbaImage::from_fn(256, 48, |x, _| [255, 255, 255, x as u8].into());

    let mut surface = SurfaceMut::<Bgr888>::try_from(&mut photo)?;
    fade(&mut surface, Scale::new(192))?;
    draw(&mut surface, &Surface::<Abgr8888>::try_from(&watermark)?, (0, 192), Over::new(200))?;
    Ok(photo.save(path)?)
}
