//! One 640x480 frame of a game that is seen from above.

use anyhow::Result;
use blit_measure::PixelFormat::{Argb8888, Rgb565};
use blit_measure::trace::{Blit, Image, Trace};

use super::art::{KEY, coverage, glyph, grain, radius_at, rgb, shaded};

const TILE: u32 = 32;

fn tree() -> Image {
    Image::from_fn(Rgb565, (40, 56), |x, y| match radius_at((x, y), (40, 42)) {
        ..1.0 => rgb(shaded(0x20_7830, grain(x / 3, y / 3))),
        _ if (17..23).contains(&x) && y > 20 => rgb(0x60_4020),
        _ => KEY,
    })
}

/// It looks to the right.
fn creature_at(x: u32, y: u32, colour: u32) -> u32 {
    let is_eye = (8..13).contains(&y) && matches!(x, 12..15 | 18..21);
    if is_eye { 0x10_1020 } else { shaded(colour, 9 * y) }
}

/// A ball of one colour whose alpha falls from its middle to its edge. A larger `hardness` leaves more of it solid.
fn ball(side: u32, colour: u32, hardness: f32) -> Image {
    let alpha = |x, y| coverage((1.0 - radius_at((x, y), (side, side))) * hardness - 0.5);
    Image::from_fn(Argb8888, (side, side), |x, y| shaded(colour, 255 * y / side) | alpha(x, y) << 24)
}

/// Places that look random, for sprites of up to `side` pixels.
fn places(count: u32, seed: u32, side: u32) -> impl Iterator<Item = (u32, u32)> {
    let place = move |index, room: u32| (grain(index, seed) * 256 + grain(seed, index)) % (room - side);
    (0..count).map(move |index| (place(2 * index, 640), place(2 * index + 1, 390)))
}

pub(super) fn game() -> Result<Trace> {
    let mut trace = Trace::new(Image::from_fn(Rgb565, (640, 480), |_, _| 0))?;
    let sheet = Image::from_fn(Rgb565, (3 * TILE, TILE), |x, y| {
        rgb(shaded([0x58_B048, 0xD8_B878, 0x40_78E0][(x / TILE) as usize], grain(x / 2, y / 2)))
    });
    for (column, row) in (0..15).flat_map(|row| (0..20).map(move |column| (column, row))) {
        let tile = if column + row / 4 > 17 { 2 } else { u32::from(row == 6 || column == 7) };
        trace.push(Blit::draw(
            "copy",
            (column * TILE, row * TILE),
            sheet.part((tile * TILE, 0), (TILE, TILE)),
        ))?;
    }

    let shadow =
        Image::from_fn(Rgb565, (28, 10), |x, y| if radius_at((x, y), (28, 10)) < 1.0 { 0 } else { KEY });
    let slime = Image::from_fn(Rgb565, (24, 24), |x, y| {
        if radius_at((x, y), (24, 30)) < 1.0 { rgb(creature_at(x, y, 0xE0_6090)) } else { KEY }
    });
    for (sprite, count, seed) in [(tree(), 18, 1), (slime, 22, 2)] {
        for (x, y) in places(count, seed, 150) {
            let (width, height) = sprite.size();
            let under = (x + width / 2 - 10, y + height - 6);
            trace.push(Blit::draw("shadow", under, shadow.clone()).keyed(KEY).amount(9_u8))?;
            trace.push(Blit::draw("copy", (x, y), sprite.clone()).keyed(KEY).mirrored_if(x % 3 == 0))?;
        }
    }

    let hero = Image::from_fn(Argb8888, (32, 44), |x, y| {
        creature_at(x, y, 0x40_60F0) | coverage((1.0 - radius_at((x, y), (32, 44))) * 12.0 - 0.5) << 24
    });
    trace.push(Blit::draw("over", (221, 186), hero.clone()))?;
    trace.push(Blit::draw("over", (301, 190), hero).recolour([255, 255, 255], 180))?;
    for (sprite, count, seed) in [(ball(12, 0xFF_F060, 4.0), 40, 3), (ball(48, 0xF0_F0F8, 3.0), 8, 4)] {
        places(count, seed, 48).try_for_each(|at| trace.push(Blit::draw("over", at, sprite.clone())))?;
    }
    trace.push(Blit::draw("over", (470, 30), ball(100, 0xFF_FFFF, 2.0)).amount(200_u8))?;
    trace.push(Blit::draw("add", (269, 164), ball(96, 0xFF_9030, 1.0)))?;

    trace.push(Blit::fade("tint", (40, 388), (560, 76)))?;
    for (row, line) in
        (0..).zip(["THE BRIDGE IS OUT AND THE FERRY LEFT AT DAWN", "YOU HAVE 27 COINS AND 3 KEYS"])
    {
        for (column, letter) in (0..).zip(line.chars()) {
            let Some(glyph) = glyph(letter, (10, 14)) else { continue };
            trace
                .push(Blit::draw("mask", (55 + 12 * column, 403 + 28 * row), glyph).colour(rgb(0xFF_FFFF)))?;
        }
    }
    trace.push(Blit::fade("dim", (0, 0), (640, 480)).amount(220_u8))?;
    Ok(trace)
}
