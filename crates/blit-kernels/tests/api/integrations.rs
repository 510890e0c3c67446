//! The optional features.

use blit_kernels::*;
use embedded_graphics::pixelcolor::{self as colour};
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;

#[test]
fn an_image_buffer_is_a_surface() {
    let mut photo = image::RgbImage::from_pixel(3, 2, [200, 100, 0].into());
    let sprite = image::RgbaImage::from_pixel(3, 2, [0, 0, 255, 51].into());
    let sprite = Surface::<Abgr8888>::try_from(&sprite).unwrap();
    blend(&mut SurfaceMut::<Bgr888>::try_from(&mut photo).unwrap(), &sprite, Over::new(255)).unwrap();
    assert_eq!(photo, image::RgbImage::from_pixel(3, 2, [160, 80, 51].into()));
}

#[test]
fn a_canvas_clips_and_blends_pixels_and_rectangles_alike() {
    let mut pixels = [0_u16; 4];
    let mut surface = SurfaceMut::<Rgb565>::new(&mut pixels, 4, 1).unwrap();
    let mut glass = Canvas::translucent(&mut surface, 128);
    glass.fill_solid(&Rectangle::new(Point::new(-5, -5), Size::new(6, 9)), colour::Rgb565::RED).unwrap();
    glass.draw_iter([-1, 1, 4].map(|x| Pixel(Point::new(x, 0), colour::Rgb565::RED))).unwrap();
    Canvas::new(&mut surface).draw_iter([Pixel(Point::new(3, 0), colour::Rgb565::BLUE)]).unwrap();
    assert_eq!(pixels, [0x8000, 0x8000, 0, 0x001F]);
}

#[test]
fn a_canvas_draws_an_image_as_it_fills_each_pixel() {
    let colours = || (0..12_u8).map(|index| colour::Rgb555::new(index, 31 - index, 7));
    for (alpha, corner) in [(255, Point::new(1, 0)), (100, Point::new(1, 0)), (255, Point::new(-1, 1))] {
        let area = Rectangle::new(corner, Size::new(4, 3));
        let drawn = |draw: &dyn Fn(&mut Canvas<'_, '_, Rgb555>)| {
            let mut pixels = [0x9234_u16; 18];
            draw(&mut Canvas::translucent(&mut SurfaceMut::new(&mut pixels, 6, 3).unwrap().flipped(), alpha));
            pixels
        };
        let pixels = || area.points().zip(colours());
        let filled = drawn(&|canvas| {
            pixels().for_each(|(at, colour)| {
                canvas.fill_solid(&Rectangle::new(at, Size::new(1, 1)), colour).unwrap()
            });
        });
        assert_eq!(drawn(&|canvas| canvas.fill_contiguous(&area, colours()).unwrap()), filled);
        assert_eq!(
            drawn(&|canvas| pixels().for_each(|(at, colour)| Pixel(at, colour).draw(canvas).unwrap())),
            filled
        );
    }
}

#[test]
fn a_canvas_fills_a_short_row_as_it_fills_a_long_one() {
    for alpha in [100, 255] {
        let mut pixels = [0x9234_u16; 24];
        let mut surface = SurfaceMut::<Rgb555>::new(&mut pixels, 24, 1).unwrap();
        let mut canvas = Canvas::translucent(&mut surface, alpha);
        for (x, width) in [(-2, 5), (3, 21)] {
            canvas
                .fill_solid(&Rectangle::new(Point::new(x, 0), Size::new(width, 1)), colour::Rgb555::CYAN)
                .unwrap();
        }
        assert!(pixels[0] != 0x9234 && pixels == [pixels[0]; 24], "{pixels:X?}");
    }
}
