//! A 480x272 interface, drawn in strips as LVGL draws one: straight edges as fills, and curves a row at a time.

use alloc::vec::Vec;
use core::ops::Range;

use anyhow::Result;
use blit_measure::PixelFormat::{A8, Argb8888, Rgb565};
use blit_measure::trace::{Blit, Image, Trace};

use super::art::{coverage, glyph, grain, inside_rounded, length, radius_at, rgb};

const SIZE: (u32, u32) = (480, 272);
pub(super) const STRIP_ROWS: u32 = 34;
const BLUE: u32 = 0x21_96F3;
const GREY: u32 = 0xE0_E0E0;
const INK: u32 = 0x21_2121;
const WHITE: u32 = 0xFF_FFFF;

/// One blit on the whole screen, before it is cut into strips.
struct Item {
    at: (u32, u32),
    size: (u32, u32),
    source: Option<Image>,
    colour: u32,
    opacity: u8,
}

#[derive(Default)]
struct Screen(Vec<Item>);

impl Screen {
    fn fill(&mut self, at: (u32, u32), size: (u32, u32), colour: u32, opacity: u8) {
        self.0.push(Item { at, size, source: None, colour, opacity });
    }

    fn image(&mut self, at: (u32, u32), source: Image, colour: u32, opacity: u8) {
        self.0.push(Item { at, size: source.size(), source: Some(source), colour, opacity });
    }

    /// Each row of a shape is a call of its own. `inside` gets places in the shape's rectangle.
    fn rows(
        &mut self,
        (x, y): (u32, u32),
        [columns, rows]: [Range<u32>; 2],
        (colour, opacity): (u32, u8),
        inside: impl Fn(u32, u32) -> f32,
    ) {
        for row in rows {
            let size = (columns.len() as u32, 1);
            let mask = Image::from_fn(A8, size, |column, _| coverage(inside(columns.start + column, row)));
            self.image((x + columns.start, y + row), mask, colour, opacity);
        }
    }

    fn rounded(&mut self, at: (u32, u32), size: (u32, u32), radius: u32, paint: (u32, u8)) {
        for rows in [0..radius, size.1 - radius..size.1] {
            self.rows(at, [0..size.0, rows], paint, |x, y| inside_rounded((x, y), size, radius as f32));
        }
        self.fill((at.0, at.1 + radius), (size.0, size.1 - 2 * radius), paint.0, paint.1);
    }

    /// A white card with a border, whose corners are drawn apart from its sides.
    fn card(&mut self, (x, y): (u32, u32), size: (u32, u32)) {
        const RADIUS: u32 = 8;
        let (width, height) = size;
        self.rounded((x, y), size, RADIUS, (WHITE, 255));
        for top in [y, y + height - 2] {
            self.fill((x + RADIUS, top), (width - 2 * RADIUS, 2), GREY, 255);
        }
        for (left, columns) in [(x, 0..RADIUS), (x + width - 2, width - RADIUS..width)] {
            self.fill((left, y + RADIUS), (2, height - 2 * RADIUS), GREY, 255);
            for rows in [0..RADIUS, height - RADIUS..height] {
                let inside = |x, y| 1.0 - (inside_rounded((x, y), size, RADIUS as f32) - 1.0).abs();
                self.rows((x, y), [columns.clone(), rows], (GREY, 255), inside);
            }
        }
    }

    fn text(&mut self, (x, y): (u32, u32), text: &str, colour: u32, opacity: u8) {
        for (column, letter) in (0..).zip(text.chars()) {
            let Some(glyph) = glyph(letter, (7, 11)) else { continue };
            self.image((x + 9 * column, y), glyph, colour, opacity);
        }
    }

    /// The top `rows` of a ring.
    fn ring(&mut self, at: (u32, u32), side: u32, rows: u32, colour: u32) {
        let inside = |x, y| 3.5 - ((1.0 - radius_at((x, y), (side, side))) * side as f32 / 2.0 - 3.5).abs();
        self.rows(at, [0..side, 0..rows], (colour, 255), inside);
    }

    /// A line between each two points of a chart.
    fn chart(&mut self, (x, y): (u32, u32), heights: &[u32], colour: u32) {
        const STEP: u32 = 29;
        for (index, pair) in (0..).zip(heights.windows(2)) {
            let (top, rise) = (pair[0].min(pair[1]), pair[1] as f32 - pair[0] as f32);
            let inside = |x: u32, y: u32| {
                let above = (y + top) as f32 - 1.0 - pair[0] as f32 - rise * x as f32 / STEP as f32;
                1.2 - above.abs() * STEP as f32 / length(STEP as f32, rise)
            };
            let rows = pair[0].abs_diff(pair[1]) + 3;
            self.rows((x + STEP * index, y + top), [0..STEP, 0..rows], (colour, 255), inside);
        }
    }
}

fn screen() -> Screen {
    let mut screen = Screen::default();
    screen.fill((0, 0), SIZE, 0xF5_F5F5, 255);
    screen.fill((0, 0), (480, 40), WHITE, 255);
    screen.fill((0, 0), (160, 40), BLUE, 51);
    screen.fill((0, 37), (160, 3), BLUE, 255);
    screen.text((52, 14), "HEATING", BLUE, 255);
    screen.text((213, 14), "ENERGY", INK, 255);
    screen.text((373, 14), "ALARMS", INK, 255);

    screen.card((11, 50), (233, 104));
    let portrait = Image::from_fn(Argb8888, (78, 78), |x, y| {
        let colour = (0x60 + 2 * x) << 16 | (0x40 + y + grain(x, y) / 16) << 8 | (0xE0 - 2 * y);
        colour | coverage((1.0 - radius_at((x, y), (78, 78))) * 39.0 - 0.5) << 24
    });
    screen.image((23, 63), portrait, 0, 255);
    screen.text((113, 66), "LIVING ROOM", INK, 255);
    screen.text((113, 86), "SINCE 0645", INK, 140);
    screen.rounded((113, 113), (100, 28), 6, (0, 40));
    screen.rounded((113, 110), (100, 28), 6, (BLUE, 255));
    screen.text((141, 118), "BOOST", WHITE, 255);

    screen.card((254, 50), (215, 212));
    screen.text((268, 62), "TARGET", INK, 255);
    screen.ring((281, 88), 162, 124, GREY);
    screen.ring((299, 106), 126, 80, BLUE);
    screen.text((343, 160), "21 C", INK, 255);
    screen.rounded((275, 232), (172, 10), 5, (BLUE, 51));
    screen.rounded((275, 232), (101, 10), 5, (BLUE, 255));

    screen.card((11, 164), (233, 98));
    screen.text((24, 174), "THIS WEEK", INK, 255);
    (0..4).for_each(|line| screen.fill((24, 197 + 18 * line), (204, 1), GREY, 255));
    screen.chart((24, 194), &[44, 25, 33, 6, 21, 47, 30, 12], 0xF4_4336);
    screen.rounded((473, 48), (4, 44), 2, (0x9E_9E9E, 102));
    screen
}

/// The interface in strips of this many rows, which all pass through one buffer.
pub fn panel_in(strip_rows: u32) -> Result<Trace> {
    let (screen, mut trace) = (screen(), Trace::new(Image::from_fn(Rgb565, (SIZE.0, strip_rows), |_, _| 0))?);
    for strip in (0..SIZE.1).step_by(strip_rows as usize) {
        for &Item { at: (x, y), size, ref source, colour, opacity } in &screen.0 {
            let (top, bottom) = (y.max(strip), (y + size.1).min(strip + strip_rows));
            if top >= bottom {
                continue;
            }
            let (at, size) = ((x, top - strip), (size.0, bottom - top));
            let blit = match source.as_ref().map(|source| source.part((0, top - y), size)) {
                Some(mask) if mask.format() == A8 => Blit::draw("mask", at, mask),
                Some(image) => Blit::draw("over", at, image),
                None => Blit::fade("fill", at, size),
            };
            trace.push(blit.colour(rgb(colour)).amount(opacity))?;
        }
    }
    Ok(trace)
}
