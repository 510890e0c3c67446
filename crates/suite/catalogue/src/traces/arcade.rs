//! One 320x240 frame of an arcade game, whose blits are tiny or solid.

use alloc::vec::Vec;

use anyhow::Result;
use blit_measure::PixelFormat::{Argb8888, Rgb565};
use blit_measure::trace::{Blit, Image, Trace};

use super::art::{KEY, coverage, glyph, grain, radius_at, rgb, shaded};

const TILE: u32 = 16;
const OPAQUE: u32 = 0xFF00_0000;

/// A letter with no soft pixels, as a keyed sprite.
fn letter(letter: char) -> Option<Image> {
    let shape = glyph(letter, (4, 7))?;
    let rows: Vec<&[u8]> = shape.rows().collect();
    Some(Image::from_fn(Rgb565, shape.size(), |x, y| {
        if rows[y as usize][x as usize] < 96 { KEY } else { rgb(0xFF_F0C0) }
    }))
}

pub(super) fn arcade() -> Result<Trace> {
    let mut trace = Trace::new(Image::from_fn(Rgb565, (320, 240), |_, _| 0))?;
    // Picture files give tiles an alpha, even where all of it is solid.
    let sheet = Image::from_fn(Argb8888, (4 * TILE, TILE), |x, y| {
        shaded([0x20_2848, 0x28_3058, 0xA0_5030, 0x70_7880][(x / TILE) as usize], grain(x, y / 2)) | OPAQUE
    });
    for (column, row) in (0..15).flat_map(|row| (0..20).map(move |column| (column, row))) {
        let tile = grain(column, row) % 2 + if row >= 13 || row == 8 && column % 7 < 4 { 2 } else { 0 };
        trace.push(Blit::draw(
            "over",
            (column * TILE, row * TILE),
            sheet.part((tile * TILE, 0), (TILE, TILE)),
        ))?;
    }
    let moon = Image::from_fn(Argb8888, (120, 90), |x, y| {
        shaded(0xE8_E0D0, grain(x / 6, y / 6))
            | coverage((1.0 - radius_at((x, y), (120, 90))) * 40.0 - 0.5) << 24
    });
    trace.push(Blit::draw("over", (181, 24), moon))?;

    let spark = |side: u32| {
        Image::from_fn(Rgb565, (side, side), |x, y| match radius_at((x, y), (side, side)) {
            ..1.0 => rgb(shaded(0xFF_C040, 40 * y)),
            _ => KEY,
        })
    };
    let sparks = [2, 2, 3, 4, 5, 6].map(spark);
    for index in 0..300 {
        let spread = |seed: u32| (grain(index, seed) + grain(seed, index)) / 4;
        let at = (30 + spread(1), 70 + spread(2));
        let spark = sparks[(grain(index, 3) % 6) as usize].clone();
        trace.push(Blit::draw("over", at, spark).keyed(KEY).amount(grain(index, 4).min(254) as u8))?;
    }

    let lines = [
        "SCORE 0048250   LIVES 3   LEVEL 12   TIME 0137   KEYS 2",
        "HOLD FIRE TO CHARGE A SHOT AND DOWN TO DROP THROUGH A LEDGE",
    ];
    for (y, line) in [4, 229].into_iter().zip(lines) {
        for (column, sprite) in
            (0..).zip(line.chars()).filter_map(|(column, one)| Some((column, letter(one)?)))
        {
            trace.push(Blit::draw("copy", (7 + 5 * column, y), sprite).keyed(KEY))?;
        }
    }
    Ok(trace)
}
