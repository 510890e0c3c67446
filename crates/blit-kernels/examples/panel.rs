//! Draws with `embedded-graphics`, solid and translucent, into an SPI panel's byte-swapped frame.
//!
//! `cargo run -p blit-kernels --example panel --features embedded-graphics -- panel.png`

use blit_kernels::{Bgr888, Canvas, Convert, Rgb565Be, SurfaceMut, blend};
use embedded_graphics::mono_font::MonoTextStyle;
use embedded_graphics::mono_font::ascii::FONT_10X20;
use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::{Circle, PrimitiveStyle, Rectangle};
use embedded_graphics::text::Text;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args_os().nth(1).ok_or("name the PNG file to write")?;
    let mut bytes = [0_u8; 240 * 135 * 2];
    let mut frame = SurfaceMut::<Rgb565Be>::new(&mut bytes, 240, 135)?;

    Canvas::new(&mut frame).clear(Rgb565::CSS_MIDNIGHT_BLUE)?;
    for (x, colour) in [(30, Rgb565::RED), (75, Rgb565::GREEN), (120, Rgb565::CSS_DEEP_SKY_BLUE)] {
        let disc = Circle::new(Point::new(x, 20), 90).into_styled(PrimitiveStyle::with_fill(colour));
        disc.draw(&mut Canvas::translucent(&mut frame, 150))?;
    }
    let banner = Rectangle::new(Point::new(0, 88), Size::new(240, 30));
    Canvas::translucent(&mut frame, 160).fill_solid(&banner, Rgb565::BLACK)?;
    let style = MonoTextStyle::new(&FONT_10X20, Rgb565::WHITE);
    Text::new("Battery 82%", Point::new(65, 109), style).draw(&mut Canvas::new(&mut frame))?;

    // A device would send `bytes` to the panel as they are.
    let mut picture = image::RgbImage::new(240, 135);
    blend(&mut SurfaceMut::<Bgr888>::new(&mut picture, 240, 135)?, &frame.as_surface(), Convert::new())?;
    Ok(picture.save(path)?)
}
