//! Draws a game's frame in `rgb565`, fades it out, and saves it above four frames of the fade.
//!
//! `cargo run -p blit-kernels --example scene -- scene.png`

use blit_kernels::*;
use embedded_graphics::image::GetPixel;
use embedded_graphics::mono_font::ascii::FONT_10X20;
use embedded_graphics::prelude::Point;
use image::{RgbImage, imageops};

const WIDTH: u32 = 640;
const HEIGHT: u32 = 360;
const MAGENTA: u32 = 0xF81F;

fn draw_scene(screen: &mut SurfaceMut<'_, Rgb565>) -> Result<(), Error> {
    let landscape = pixels(WIDTH, HEIGHT, landscape);
    blend(screen, &Surface::<Xrgb8888>::new(&landscape, WIDTH, HEIGHT)?, Convert::dithered())?;

    let ship = pixels(160, 70, ship);
    let ship = Surface::<Rgb565>::new(&ship, 160, 70)?;
    draw(screen, &ship, (110, 190), Shadow::new(MAGENTA, 9))?;
    let sprite = Paint::new().keyed(MAGENTA);
    draw(screen, &ship, (80, 70), sprite)?;
    // A hit flash, on a ship that faces the other way.
    draw(screen, &ship, (450, 150), sprite.mirrored_if(true).recolour([255, 255, 255], 170))?;

    let fireball = pixels(200, 200, fireball);
    let fireball = Surface::<Argb8888>::new(&fireball, 200, 200)?;
    let mut storage = vec![0; PreparedSprite::<Rgb565>::bytes_for_alpha(&fireball)];
    draw(screen, &PreparedSprite::from_alpha(&fireball, &mut storage)?, (290, 50), Paint::new())?;
    // A glow.
    let glow = pixels(180, 180, glow);
    let beacon = Paint::new().mode(Mode::Add).colour([60, 220, 255]);
    draw(screen, &Surface::<A8>::new(&glow, 180, 180)?, (70, 0), beacon)?;

    let mut frame = screen.sub(Rect::new(38, 278, 564, 64))?;
    fade(&mut frame, Fill::new(Rgb565::hex(0xFF_FFFF), 90))?;
    let mut text_box = frame.sub(Rect::new(2, 2, 560, 60))?;
    fade(&mut text_box, Tint)?;
    write(&mut text_box, "Fireball ahead! Shields to maximum.", (20, 20))?;

    let mut window_pixels = vec![0_u32; 170 * 44];
    let mut window = SurfaceMut::<Argb8888Premul>::new(&mut window_pixels, 170, 44)?;
    fade(&mut window, Fill::new(0x10_1830, 230))?;
    write(&mut window, "Level 3 begins", (15, 12))?;
    // A window that is half way through fading out.
    draw(screen, &window.as_surface(), (450, 20), Paint::new().opacity(128))
}

fn write<F: Blendable>(dst: &mut SurfaceMut<'_, F>, line: &str, at: (i32, i32)) -> Result<(), Error> {
    let (coverage, width) = (text(line), 10 * line.len() as u32);
    draw(dst, &Surface::<A8>::new(&coverage, width, 20)?, at, Paint::new().colour([255, 240, 200]))
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args_os().nth(1).ok_or("name the PNG file to write")?;
    let mut scene = vec![0_u16; (WIDTH * HEIGHT) as usize];
    draw_scene(&mut SurfaceMut::new(&mut scene, WIDTH, HEIGHT)?)?;

    let mut fade_out =
        Transition::fade_to_black::<Dim>(Surface::new(&scene, WIDTH, HEIGHT)?).with_frames(5)?;
    let (mut screen, mut shown) = (scene.clone(), Vec::new());
    let mut screen = SurfaceMut::<Rgb565>::new(&mut screen, WIDTH, HEIGHT)?;
    while fade_out.draw_next(&mut screen)? {
        let mut picture = RgbImage::new(WIDTH, HEIGHT);
        blend(
            &mut SurfaceMut::<Bgr888>::new(&mut picture, WIDTH, HEIGHT)?,
            &screen.as_surface(),
            Convert::new(),
        )?;
        shown.push(picture);
    }

    let mut sheet = RgbImage::new(WIDTH, HEIGHT + HEIGHT / 4);
    imageops::replace(&mut sheet, &shown[0], 0, 0);
    for (column, picture) in (0..).zip(&shown[1..]) {
        let thumbnail = imageops::thumbnail(picture, WIDTH / 4, HEIGHT / 4);
        imageops::replace(&mut sheet, &thumbnail, column * i64::from(WIDTH / 4), HEIGHT.into());
    }
    Ok(sheet.save(path)?)
}

// A game would load its art. This one computes it.

fn pixels<T>(width: u32, height: u32, pixel: fn(f32, f32) -> T) -> Vec<T> {
    (0..width * height).map(|index| pixel((index % width) as f32, (index / width) as f32)).collect()
}

fn landscape(x: f32, y: f32) -> u32 {
    let ridge = 140.0 + 22.0 * (x / 61.0).sin() + 9.0 * (x / 23.0).cos();
    let [red, green, blue] = if y > 185.0 {
        let tile = ((x - 320.0) * 3.0 / (y - 120.0)).floor() + (1200.0 / (y - 120.0)).floor();
        [70.0, 150.0, 70.0].map(|channel| channel * (1.0 + 0.3 * tile.rem_euclid(2.0)))
    } else if y > ridge {
        [70.0, 70.0, 110.0].map(|channel| channel + (y - ridge) / 2.0)
    } else {
        [30.0 + 1.3 * y, 50.0 + 0.7 * y, 130.0 + 0.1 * y]
    };
    Xrgb8888::rgb(red as u8, green as u8, blue as u8)
}

fn ship(x: f32, y: f32) -> u16 {
    let is_inside =
        |middle: f32, across: f32, down: f32| ((x - 80.0) / across).hypot((y - middle) / down) < 1.0;
    let grey = (330.0 - 3.5 * y) as u8;
    let pixel = match (is_inside(46.0, 78.0, 20.0), is_inside(32.0, 34.0, 30.0)) {
        (true, _) if x > 60.0 && (x % 26.0 - 15.0).hypot(y - 48.0) < 4.0 => Rgb565::rgb(255, 210, 40),
        (_, true) if y < 36.0 => Rgb565::rgb(60, (250.0 - 2.0 * y) as u8, 230),
        (true, _) => Rgb565::rgb(grey, grey, grey.saturating_add(20)),
        _ => MAGENTA,
    };
    pixel as u16
}

fn fireball(x: f32, y: f32) -> u32 {
    let (right, down) = (x - 100.0, y - 100.0);
    let heat = (1.0 - right.hypot(down) / (90.0 + 7.0 * (9.0 * down.atan2(right)).sin())).max(0.0);
    u32::from_be_bytes([
        (600.0 * heat) as u8,
        255,
        (40.0 + 300.0 * heat) as u8,
        (600.0 * (heat - 0.55)) as u8,
    ])
}

fn glow(x: f32, y: f32) -> u8 {
    (200.0 * (1.0 - (x - 90.0).hypot(y - 90.0) / 90.0).max(0.0).powi(2)) as u8
}

fn text(line: &str) -> Vec<u8> {
    let per_row = embedded_graphics::prelude::OriginDimensions::size(&FONT_10X20.image).width as usize / 10;
    let glyph_row = |letter: char, y: i32| {
        let index = FONT_10X20.glyph_mapping.index(letter);
        let corner = Point::new((index % per_row * 10) as i32, (index / per_row * 20) as i32);
        (0..10).map(move |x| {
            255 * u8::from(FONT_10X20.image.pixel(corner + Point::new(x, y)).is_some_and(|dot| dot.is_on()))
        })
    };
    (0..20).flat_map(|y| line.chars().flat_map(move |letter| glyph_row(letter, y))).collect()
}
