//! A trace is the list of one frame's blits, in order. `docs/file-formats.md` describes its file.

mod file;
mod image;
mod player;
mod replay;

use anyhow::{Context, Result, ensure};
pub use image::Image;
pub use player::Player;
pub use replay::{Canvas, Choice, Replay};
use serde::{Deserialize, Serialize};

use crate::prelude::*;
use crate::{Job, Params, PixelFormat, Rect, Variant};

const MOST_BLITS: usize = 250_000;
const MOST_PIXELS: u64 = 1 << 28;
/// Of the frames and the sources, with the bytes between their rows.
const MOST_MEMORY: u64 = 1 << 31;

/// One call of a kernel.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[must_use]
pub struct Blit {
    kernel: String,
    frame: u32,
    at: (u32, u32),
    size: (u32, u32),
    source: Option<Image>,
    alphas: Option<Image>,
    amount: f32,
    colour: u32,
    key: Option<u32>,
    modulate: Option<[u8; 3]>,
    recolour: Option<([u8; 3], u8)>,
    coverage_bits: Option<u32>,
    is_mirrored: bool,
    is_prepared: bool,
    is_dithered: bool,
}

impl Blit {
    /// A kernel with one frame in, such as `fill`, on a rectangle of the trace's first frame.
    pub fn fade(kernel: &str, at: (u32, u32), size: (u32, u32)) -> Self {
        Self {
            kernel: kernel.into(),
            frame: 0,
            at,
            size,
            source: None,
            alphas: None,
            amount: 255.0,
            colour: 0,
            key: None,
            modulate: None,
            recolour: None,
            coverage_bits: None,
            is_mirrored: false,
            is_prepared: false,
            is_dithered: false,
        }
    }

    /// A kernel or a mode that draws `source`, which must be clipped already.
    pub fn draw(kernel: &str, at: (u32, u32), source: Image) -> Self {
        let size = source.size();
        Self { source: Some(source), ..Self::fade(kernel, at, size) }
    }

    /// Draws on a frame from [`Trace::add_frame`], such as a layer.
    pub fn on_frame(self, frame: u32) -> Self {
        Self { frame, ..self }
    }

    /// In the kernel's own units. For a mode or a mask it is the opacity. The default is 255.
    pub fn amount(self, amount: impl Into<f32>) -> Self {
        Self { amount: amount.into(), ..self }
    }

    /// A pixel value of the frame's format.
    pub fn colour(self, colour: u32) -> Self {
        Self { colour, ..self }
    }

    /// A pixel value of the source's format.
    pub fn keyed(self, key: u32) -> Self {
        Self { key: Some(key), ..self }
    }

    /// An `a8` plane of alphas for a 565 source.
    pub fn alphas(self, alphas: Image) -> Self {
        Self { alphas: Some(alphas), ..self }
    }

    /// Multiplies the source by red, green and blue.
    pub fn modulate(self, colour: [u8; 3]) -> Self {
        Self { modulate: Some(colour), ..self }
    }

    /// Moves the source's colours towards red, green and blue.
    pub fn recolour(self, colour: [u8; 3], strength: u8) -> Self {
        Self { recolour: Some((colour, strength)), ..self }
    }

    /// Draws the top 1, 2 or 4 bits of an `a8` source as packed coverage.
    pub fn packed(self, bits: u32) -> Self {
        Self { coverage_bits: Some(bits), ..self }
    }

    /// Turns the source round from left to right.
    pub fn mirrored_if(self, is_mirrored: bool) -> Self {
        Self { is_mirrored, ..self }
    }

    /// Draws the source as a prepared sprite.
    pub fn prepared(self) -> Self {
        Self { is_prepared: true, ..self }
    }

    /// For `convert`.
    pub fn dithered(self) -> Self {
        Self { is_dithered: true, ..self }
    }

    fn rect(&self) -> Rect {
        Rect::new(self.at.0, self.at.1, self.size.0, self.size.1)
    }

    fn pixels(&self) -> u64 {
        u64::from(self.size.0) * u64::from(self.size.1)
    }

    fn params(&self, job: &Job) -> Params {
        let (recolour, strength) = self.recolour.unwrap_or_default();
        Params {
            amount: if job.kernel.amount.exists() { self.amount } else { 0.0 },
            key: self.key.unwrap_or(0),
            colour: self.colour,
            modulate: self.modulate.unwrap_or([255; 3]),
            recolour,
            strength,
            ..job.timed_params()
        }
    }

    fn request(&self, format: PixelFormat) -> Request<'_> {
        Request {
            kernel: &self.kernel,
            source: self.source.as_ref().map(|source| source.format),
            format,
            variant: Variant {
                is_keyed: self.key.is_some(),
                is_prepared: self.is_prepared,
                is_mirrored: self.is_mirrored,
                is_modulated: self.modulate.is_some(),
                is_recoloured: self.recolour.is_some(),
                is_masked: self.alphas.is_some(),
                packed_bits: self.coverage_bits,
                is_dithered: self.is_dithered,
                ..Variant::PLAIN
            },
            is_full: self.amount == 255.0,
        }
    }
}

/// What decides a blit's job.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Request<'a> {
    pub kernel: &'a str,
    pub source: Option<PixelFormat>,
    pub format: PixelFormat,
    /// Without the parts that follow from the formats and the amount.
    pub variant: Variant,
    /// Whether the amount is 255, for which a job needs none.
    pub is_full: bool,
}

impl Request<'_> {
    pub fn is_met_by(&self, job: &Job) -> bool {
        let variant = job.variant;
        let source = if variant.is_masked { variant.from.or(Some(job.format)) } else { job.source };
        let asked = Variant {
            is_keyed: job.uses_key(),
            is_layered: false,
            has_opacity: false,
            from: None,
            ..variant
        };
        (job.kernel.name, source, job.format, asked) == (self.kernel, self.source, self.format, self.variant)
            && (self.is_full || job.kernel.amount.exists())
    }
}

/// The blits of one frame, in order.
#[derive(Clone, Debug, PartialEq)]
pub struct Trace {
    frames: Vec<Image>,
    blits: Vec<Blit>,
    pixels: u64,
    memory: u64,
}

impl Trace {
    /// A trace whose blits draw on `frame`, which holds the pixels from before the first of them.
    ///
    /// # Errors
    /// A frame that passes the limit on memory.
    pub fn new(frame: Image) -> Result<Self> {
        let mut trace = Self { frames: Vec::new(), blits: Vec::new(), pixels: 0, memory: 0 };
        trace.add_frame(frame)?;
        Ok(trace)
    }

    /// Adds another destination, and returns its number.
    ///
    /// # Errors
    /// A frame that passes the limit on memory.
    pub fn add_frame(&mut self, frame: Image) -> Result<u32> {
        self.memory = self.memory_with([&frame])?;
        self.frames.push(frame);
        Ok(self.frames.len() as u32 - 1)
    }

    /// Adds a blit after the others. One with no pixels is left out.
    ///
    /// # Errors
    /// A blit that reaches outside its frame, or passes a limit. The trace is then unchanged.
    pub fn push(&mut self, blit: Blit) -> Result<()> {
        let Rect { x, y, width, height } = blit.rect();
        let frame = self.frames.get(blit.frame as usize);
        let room = frame.with_context(|| format!("there is no frame {}", blit.frame))?.size();
        let fits = |start: u32, length: u32, room: u32| start <= room && length <= room - start;
        ensure!(
            fits(x, width, room.0) && fits(y, height, room.1),
            "{width}x{height} at {x},{y} is outside its frame of {}x{}",
            room.0,
            room.1
        );
        let images = || blit.source.iter().chain(&blit.alphas);
        ensure!(images().all(|image| image.size() == blit.size), "its source has another size than it");
        let has_plane = |alphas: &Image| alphas.format == PixelFormat::A8 && blit.source.is_some();
        ensure!(blit.alphas.iter().all(has_plane), "its alphas are not a8, or have no source");
        ensure!(self.blits.len() < MOST_BLITS, "a trace may have at most {MOST_BLITS} blits");
        ensure!(blit.pixels() <= MOST_PIXELS - self.pixels, "a trace may draw at most {MOST_PIXELS} pixels");
        if blit.pixels() > 0 {
            self.memory = self.memory_with(images())?;
            self.pixels += blit.pixels();
            self.blits.push(blit);
        }
        Ok(())
    }

    fn memory_with<'a>(&self, images: impl IntoIterator<Item = &'a Image>) -> Result<u64> {
        let mut memory = self.memory;
        for image in images {
            memory = memory.saturating_add(image.checked_span()?);
        }
        ensure!(memory <= MOST_MEMORY, "a trace's frames and sources may span at most 2 GiB");
        Ok(memory)
    }

    /// The first frame, as it is before the first blit.
    pub fn frame(&self) -> &Image {
        &self.frames[0]
    }
}
