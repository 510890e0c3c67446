//! Surfaces as `embedded-graphics` draw targets.

use blit_pixels::packing::Packing;
use embedded_graphics_core::Pixel;
use embedded_graphics_core::draw_target::DrawTarget;
use embedded_graphics_core::geometry::{OriginDimensions, Point, Size};
use embedded_graphics_core::pixelcolor::{self as colour, IntoStorage, PixelColor};
use embedded_graphics_core::primitives::{PointsIter, Rectangle};

use crate::{
    Bgr565, Bgr565Be, Bgr888, Blendable, Error, Fill, Rect, Rgb555, Rgb565, Rgb565Be, Rgb888, SurfaceMut,
    Xbgr8888, Xrgb8888, fade,
};

const FEW_PIXELS: u32 = 8;

/// A format that has an `embedded-graphics` colour type.
pub trait CanvasFormat: Blendable {
    /// The colour type whose raw value is this format's pixel value.
    type Colour: PixelColor + IntoStorage<Storage: Into<u32>>;
}

impl CanvasFormat for Rgb565 {
    type Colour = colour::Rgb565;
}
impl CanvasFormat for Rgb565Be {
    type Colour = colour::Rgb565;
}
impl CanvasFormat for Bgr565 {
    type Colour = colour::Bgr565;
}
impl CanvasFormat for Bgr565Be {
    type Colour = colour::Bgr565;
}
impl CanvasFormat for Rgb555 {
    type Colour = colour::Rgb555;
}
impl CanvasFormat for Rgb888 {
    type Colour = colour::Rgb888;
}
impl CanvasFormat for Xrgb8888 {
    type Colour = colour::Rgb888;
}
impl CanvasFormat for Bgr888 {
    type Colour = colour::Bgr888;
}
impl CanvasFormat for Xbgr8888 {
    type Colour = colour::Bgr888;
}

/// A surface as a `DrawTarget` that blends all it draws with one alpha, exactly as [`Fill`] does.
///
/// A pixel that a shape draws twice is blended twice.
#[derive(Debug)]
pub struct Canvas<'s, 'a, F: CanvasFormat> {
    surface: &'s mut SurfaceMut<'a, F>,
    alpha: u8,
}

impl<'s, 'a, F: CanvasFormat> Canvas<'s, 'a, F> {
    /// A target that draws solid colours.
    pub fn new(surface: &'s mut SurfaceMut<'a, F>) -> Self {
        Self::translucent(surface, 255)
    }

    /// A target that draws with this alpha.
    pub fn translucent(surface: &'s mut SurfaceMut<'a, F>, alpha: u8) -> Self {
        Self { surface, alpha }
    }
}

#[inline(always)]
fn put<F: CanvasFormat>(colour: F::Colour, alpha: u8, pixel: &mut [u8]) {
    let (colour, old) = (colour.into_storage().into(), F::Packing::read(pixel));
    let new = match alpha {
        255 => colour & F::Packing::COLOUR | old & F::Packing::TOP,
        _ => Fill::new(colour, alpha).on_pixel::<F::Packing>(old),
    };
    F::Packing::write(new, pixel);
}

impl<F: CanvasFormat> OriginDimensions for Canvas<'_, '_, F> {
    fn size(&self) -> Size {
        self.surface.size().into()
    }
}

impl<F: CanvasFormat> DrawTarget for Canvas<'_, '_, F> {
    type Color = F::Colour;
    type Error = Error;

    fn draw_iter<I: IntoIterator<Item = Pixel<F::Colour>>>(&mut self, pixels: I) -> Result<(), Error> {
        let (alpha, (width, height), mut surface) =
            (self.alpha, self.surface.size(), self.surface.as_any_mut());
        let (bytes, pitch, is_bottom_up, _) = surface.raw_parts();
        for Pixel(point, colour) in pixels {
            // A negative coordinate becomes too large.
            let (x, y) = (point.x as u32, point.y as u32);
            if x < width && y < height {
                let row = if is_bottom_up { height - 1 - y } else { y };
                let start = row as usize * pitch + x as usize * F::Packing::BYTES;
                put::<F>(colour, alpha, &mut bytes[start..start + F::Packing::BYTES]);
            }
        }
        Ok(())
    }

    fn fill_contiguous<I: IntoIterator<Item = F::Colour>>(
        &mut self,
        area: &Rectangle,
        colours: I,
    ) -> Result<(), Error> {
        let visible = Rect::clipped(area.top_left.into(), area.size.into(), self.surface.size());
        if (visible.width, visible.height) != area.size.into() {
            return self.draw_iter(area.points().zip(colours).map(|(point, colour)| Pixel(point, colour)));
        }
        let (alpha, mut colours, mut part) = (self.alpha, colours.into_iter(), self.surface.sub(visible)?);
        for y in 0..visible.height {
            let row = part.row_mut(y).unwrap_or_default().chunks_exact_mut(F::Packing::BYTES);
            row.zip(&mut colours).for_each(|(pixel, colour)| put::<F>(colour, alpha, pixel));
        }
        Ok(())
    }

    fn fill_solid(&mut self, area: &Rectangle, colour: F::Colour) -> Result<(), Error> {
        let visible = Rect::clipped(area.top_left.into(), area.size.into(), self.surface.size());
        // An outline is many such rows, which would not repay the start of a blit.
        if visible.height == 1 && visible.width <= FEW_PIXELS {
            let (xs, y) = (visible.x..visible.x + visible.width, visible.y as i32);
            return self.draw_iter(xs.map(|x| Pixel(Point::new(x as i32, y), colour)));
        }
        fade(&mut self.surface.sub(visible)?, Fill::new(colour.into_storage().into(), self.alpha))
    }
}
