//! The pixels that benchmarks blend. Tables and branches make speed depend on them.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use crate::prelude::*;
use crate::reference::{Fields, formulas};
use crate::workload::Workload;
use crate::{Layout, Picture, PixelFormat, Rect};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Content {
    /// Every bit is random. In a keyed source, one pixel in four is the key.
    Noise,
    /// Slow waves of colour, like a sky.
    Smooth,
    /// Discs with soft edges on a clear ground, over a smooth destination.
    Sprite,
    /// Short strokes with soft edges, like a row of letters, over a smooth destination.
    Text,
    /// A disc with a soft edge that fills each rectangle of a workload, over a smooth destination.
    Discs,
    /// Noise, over a layer that is clear but for one solid window.
    Canvas,
    /// The user's own.
    Pictures,
}

impl Content {
    pub const GENERATED: &'static [Self] =
        &[Self::Noise, Self::Smooth, Self::Sprite, Self::Text, Self::Discs, Self::Canvas];

    pub fn name(self) -> &'static str {
        match self {
            Self::Noise => "noise",
            Self::Smooth => "smooth",
            Self::Sprite => "sprite",
            Self::Text => "text",
            Self::Discs => "discs",
            Self::Canvas => "canvas",
            Self::Pictures => "pictures",
        }
    }
}

/// The user's source and destination as `abgr8888`, at the frame's size.
#[derive(Clone, Debug)]
pub struct OwnPictures {
    pub src: Picture,
    pub dst: Picture,
    /// Of the files' pixels, so that only runs on the same pictures are compared.
    pub digest: u32,
}

/// How to make one input of a job.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Recipe {
    pub content: Content,
    pub is_source: bool,
    pub format: PixelFormat,
    pub size: (u32, u32),
    /// What the clear pixels become.
    pub key: Option<u32>,
    /// The workload's rectangles, for a source of discs.
    pub piece: Option<(u32, u32)>,
}

/// Red, green, blue and straight alpha.
type Colour = [u8; 4];

impl Recipe {
    pub fn make(self, own: Option<&OwnPictures>) -> Picture {
        let generator = Xoshiro256PlusPlus::seed_from_u64(self.is_source.into());
        let mut painter = Painter { recipe: self, own, generator, strokes: Vec::new() };
        let (fields, convert) = (Fields::of(self.format), formulas::from_abgr(self.format));
        let pixel = |colour @ [_, green, _, alpha]: Colour| match (self.key, self.format) {
            (Some(key), _) if alpha < 64 => key,
            (_, PixelFormat::A8) => alpha.into(),
            (_, PixelFormat::Index8) => green.into(),
            _ => convert(u32::from_le_bytes(colour)),
        };
        let layout = Layout::tight(self.size, fields.bytes);
        let mut picture = Picture::from_fn(layout, &fields, |x, y| pixel(painter.colour(x, y)));
        if self.content == Content::Discs && self.is_source {
            for rect in (Workload { size: self.size, piece: self.piece, ..Workload::FRAME }).regions() {
                for (x, y) in (0..rect.height).flat_map(|y| (0..rect.width).map(move |x| (x, y))) {
                    let [red, green, blue, _] = painter.wave(rect.x + x, rect.y + y);
                    let disc = pixel([red, green, blue, fitted_disc_alpha(rect, x, y)]);
                    fields.write(disc, &mut picture.bytes[layout.offset(rect.x + x, rect.y + y)..]);
                }
            }
        }
        picture
    }
}

/// Gives a recipe's colours, in reading order.
struct Painter<'a> {
    recipe: Recipe,
    own: Option<&'a OwnPictures>,
    generator: Xoshiro256PlusPlus,
    /// The alphas that are left of the current stroke of text, last first.
    strokes: Vec<u8>,
}

impl Painter<'_> {
    fn colour(&mut self, x: u32, y: u32) -> Colour {
        let Recipe { content, is_source, .. } = self.recipe;
        let with_alpha = |[red, green, blue, _]: Colour, alpha: u8| [red, green, blue, alpha];
        match (content, self.own) {
            (Content::Pictures, Some(own)) => {
                let picture = if is_source { &own.src } else { &own.dst };
                picture.bytes[picture.layout.offset(x, y)..].as_chunks().0[0]
            }
            (Content::Sprite, _) if is_source => with_alpha(self.wave(x, y), disc_alpha(x, y)),
            (Content::Text, _) if is_source => with_alpha(self.wave(x, y), self.text_alpha()),
            (Content::Canvas, _) if !is_source => with_alpha(self.wave(x, y), self.window_alpha(x, y)),
            (Content::Smooth | Content::Sprite | Content::Text | Content::Discs, _) => self.wave(x, y),
            _ => self.generator.next_u32().to_le_bytes(),
        }
    }

    fn wave(&self, x: u32, y: u32) -> Colour {
        let turn = if self.recipe.is_source { 2.1 } else { 0.0 };
        let u = x as f32 / self.recipe.size.0 as f32;
        let v = y as f32 / self.recipe.size.1 as f32;
        let wave = |across: f32, down: f32, start: f32| {
            (127.5 + 127.5 * libm::sinf(across * u + down * v + start + turn)) as u8
        };
        [wave(4.0, 1.5, 0.0), wave(-2.0, 4.5, 1.0), wave(2.5, -3.5, 2.5), wave(5.0, 3.0, 4.0)]
    }

    /// The window has about half the pixels, and its sides fall inside vectors.
    fn window_alpha(&self, x: u32, y: u32) -> u8 {
        let is_inside = |at: u32, side: u32| (side / 7..side - side / 7).contains(&at);
        255 * u8::from(is_inside(x, self.recipe.size.0) && is_inside(y, self.recipe.size.1))
    }

    /// A gap of 2 to 10 pixels, then a stroke of 2 to 6 between two soft ones: half clear and a third solid.
    fn text_alpha(&mut self) -> u8 {
        if self.strokes.is_empty() {
            let mut between = |least: u32, most: u32| least + self.generator.next_u32() % (most - least + 1);
            self.strokes.push(between(1, 254) as u8);
            self.strokes.extend((0..between(2, 6)).map(|_| 255));
            self.strokes.push(between(1, 254) as u8);
            self.strokes.extend((0..between(2, 10)).map(|_| 0));
        }
        self.strokes.pop().unwrap_or(0)
    }
}

/// A disc 136 pixels wide in each square of 160: about 43% clear, 47% solid and 10% translucent.
fn disc_alpha(x: u32, y: u32) -> u8 {
    const CELL: u32 = 160;
    const RADIUS: f32 = 68.0;
    const SOFT_EDGE: f32 = 6.0;
    let from_centre = |at: u32| (at % CELL) as f32 - (CELL / 2) as f32;
    (255.0 * (RADIUS - libm::hypotf(from_centre(x), from_centre(y))) / SOFT_EDGE) as u8
}

/// A disc that touches the rectangle's sides, and fades out over its last pixel and a half.
fn fitted_disc_alpha(rect: Rect, x: u32, y: u32) -> u8 {
    let from_centre = |at: u32, side: u32| (2 * at + 1) as f32 / side as f32 - 1.0;
    let inside = 1.0 - libm::hypotf(from_centre(x, rect.width), from_centre(y, rect.height));
    (255.0 * inside * rect.width.min(rect.height) as f32 / 3.0) as u8
}
