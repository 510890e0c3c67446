//! One call of a kernel, as it was made.

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::Image;
use crate::prelude::*;
use crate::{PixelFormat, Rect, repack};

/// The kernel that copies every bit, on any format.
pub const COPY_BITS: &str = "copy-bits";
/// In place of a kernel: the source is what other code had drawn there. A replay copies it, and does not time that.
pub const UNRECORDED: &str = "unrecorded";

/// One call of a kernel.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Blit {
    pub(super) arguments: Arguments,
    pub(super) sources: Sources<Image>,
}

/// All of a blit but its pixels. A file has the fields in this order.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Arguments {
    pub kernel: String,
    pub frame: u32,
    pub at: (u32, u32),
    pub size: (u32, u32),
    pub amount: f32,
    pub colour: u32,
    pub key: Option<u32>,
    pub modulate: Option<[u8; 3]>,
    pub recolour: Option<([u8; 3], u8)>,
    pub coverage_bits: Option<u32>,
    pub is_mirrored: bool,
    pub is_prepared: bool,
    pub is_dithered: bool,
    /// A paint has one, whether or not its source needs it.
    pub paint_colour: Option<[u8; 3]>,
    /// The angle and the zoom.
    pub moves: (u32, u32),
    /// The columns and rows that are cut off the top left of a zoomed source.
    pub cut_off: (u32, u32),
    pub distance: (i32, i32),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Sources<I> {
    pub pixels: Option<I>,
    pub alphas: Option<I>,
    pub palette: Option<I>,
}

impl<I> Sources<I> {
    pub fn try_map<J>(&self, mut change: impl FnMut(&I) -> Result<J>) -> Result<Sources<J>> {
        let mut change = |image: &Option<I>| image.as_ref().map(&mut change).transpose();
        Ok(Sources {
            pixels: change(&self.pixels)?,
            alphas: change(&self.alphas)?,
            palette: change(&self.palette)?,
        })
    }

    pub fn all(&self) -> impl Iterator<Item = &I> {
        self.pixels.iter().chain(&self.alphas).chain(&self.palette)
    }
}

impl Blit {
    /// A kernel with one frame in, such as `fill`, on a rectangle of the trace's first frame.
    pub fn fade(kernel: &str, at: (u32, u32), size: (u32, u32)) -> Self {
        Self {
            arguments: Arguments {
                kernel: kernel.into(),
                at,
                size,
                amount: 255.0,
                moves: (0, 1),
                ..Arguments::default()
            },
            sources: Sources { pixels: None, alphas: None, palette: None },
        }
    }

    /// A kernel or a mode that draws `source`, which must be clipped already.
    pub fn draw(kernel: &str, at: (u32, u32), source: Image) -> Self {
        let mut blit = Self::fade(kernel, at, source.size());
        blit.sources.pixels = Some(source);
        blit
    }

    /// Draws on a frame from [`Trace::add_frame`], such as a layer.
    pub fn on_frame(mut self, frame: u32) -> Self {
        self.arguments.frame = frame;
        self
    }

    /// In the kernel's own units. For a mode or a mask it is the opacity. The default is 255.
    pub fn amount(mut self, amount: impl Into<f32>) -> Self {
        self.arguments.amount = amount.into();
        self
    }

    /// A pixel value of the frame's format.
    pub fn colour(mut self, colour: u32) -> Self {
        self.arguments.colour = colour;
        self
    }

    /// A pixel value of the source's format.
    pub fn keyed(mut self, key: u32) -> Self {
        self.arguments.key = Some(key);
        self
    }

    /// An `a8` plane of alphas, which has the size of the source.
    pub fn alphas(mut self, alphas: Image) -> Self {
        self.sources.alphas = Some(alphas);
        self
    }

    /// Multiplies the source by red, green and blue.
    pub fn modulate(mut self, colour: [u8; 3]) -> Self {
        self.arguments.modulate = Some(colour);
        self
    }

    /// Moves the source's colours towards red, green and blue.
    pub fn recolour(mut self, colour: [u8; 3], strength: u8) -> Self {
        self.arguments.recolour = Some((colour, strength));
        self
    }

    /// Draws the top 1, 2 or 4 bits of an `a8` source as packed coverage.
    pub fn packed(mut self, bits: u32) -> Self {
        self.arguments.coverage_bits = Some(bits);
        self
    }

    /// Turns the source round from left to right.
    pub fn mirrored_if(mut self, is_mirrored: bool) -> Self {
        self.arguments.is_mirrored = is_mirrored;
        self
    }

    /// Draws the source as a prepared sprite.
    pub fn prepared(mut self) -> Self {
        self.arguments.is_prepared = true;
        self
    }

    /// For `convert`.
    pub fn dithered(mut self) -> Self {
        self.arguments.is_dithered = true;
        self
    }

    /// The colours of an `index8` source, as one row of up to 256 `argb8888` pixels.
    pub fn palette(mut self, palette: Image) -> Self {
        self.sources.palette = Some(palette);
        self
    }

    /// Rotates the source of a mode clockwise, by 0, 90, 180 or 270 degrees, and then zooms it by a factor from 1 to 16.
    pub fn moved(self, degrees: u32, zoom: u32) -> Self {
        let (width, height) = self.sources.pixels.as_ref().map_or(self.arguments.size, Image::size);
        let (across, down) = if degrees.is_multiple_of(180) { (width, height) } else { (height, width) };
        self.moved_and_clipped(
            (degrees, zoom),
            (0, 0),
            (across.saturating_mul(zoom), down.saturating_mul(zoom)),
        )
    }

    /// The result has this size after so many columns and rows are cut off its top left.
    #[doc(hidden)]
    pub fn moved_and_clipped(mut self, moves: (u32, u32), cut_off: (u32, u32), size: (u32, u32)) -> Self {
        self.arguments = Arguments { moves, cut_off, size, ..self.arguments };
        self
    }

    /// Makes a mode a `Paint` of this red, green and blue, which an `a8` source or none has.
    pub fn painted(mut self, colour: [u8; 3]) -> Self {
        self.arguments.paint_colour = Some(colour);
        self
    }

    /// For `scroll`: how far the pixels move, right and down.
    pub fn distance(mut self, right: i32, down: i32) -> Self {
        self.arguments.distance = (right, down);
        self
    }

    /// A file may give its fields any values.
    pub(super) fn check(&self, room: (u32, u32)) -> Result<()> {
        let Arguments { at: (x, y), size: size @ (width, height), moves: (degrees, zoom), cut_off, .. } =
            self.arguments;
        let Sources { pixels, alphas, palette } = &self.sources;
        ensure!(
            lies_in(self.arguments.rect(), room),
            "{width}x{height} at {x},{y} is outside its frame of {}x{}",
            room.0,
            room.1
        );
        ensure!(matches!(degrees, 0 | 90 | 180 | 270), "it is rotated by {degrees} degrees");
        ensure!((1..=16).contains(&zoom) && cut_off.0.max(cut_off.1) < zoom, "its zoom is not from 1 to 16");
        ensure!(pixels.is_some() || (degrees, zoom) == (0, 1), "it rotates or zooms, and has no source");
        let size = repack::size_before((degrees, zoom), cut_off, size);
        ensure!(
            pixels.iter().chain(alphas).all(|image| image.size() == size),
            "its source has another size than it"
        );
        let is_plane = |alphas: &Image| alphas.format() == PixelFormat::A8 && pixels.is_some();
        ensure!(alphas.iter().all(is_plane), "its alphas are not a8, or have no source");
        let is_row =
            |row: &Image| row.format() == PixelFormat::Argb8888 && matches!(row.size(), (1..=256, 1));
        ensure!(palette.iter().all(is_row), "its palette is not one row of up to 256 argb8888 pixels");
        Ok(())
    }
}

impl Arguments {
    pub fn rect(&self) -> Rect {
        Rect::new(self.at.0, self.at.1, self.size.0, self.size.1)
    }

    pub fn pixels(&self) -> u64 {
        u64::from(self.size.0) * u64::from(self.size.1)
    }
}

pub(super) fn lies_in(Rect { x, y, width, height }: Rect, room: (u32, u32)) -> bool {
    let fits = |start: u32, length: u32, room: u32| start <= room && length <= room - start;
    fits(x, width, room.0) && fits(y, height, room.1)
}
