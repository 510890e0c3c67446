//! A trace is the list of one frame's blits, in order. `docs/file-formats.md` describes its file.

mod blit;
mod file;
mod image;
mod memory;
mod player;
mod replay;
mod request;
mod sources;
mod version_1;

use alloc::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
pub use blit::{Blit, COPY_BITS, UNRECORDED};
pub use image::{Image, digest_of};
use memory::Shelves;
pub use player::{Kind, Player};
pub use replay::{Canvas, Choice, Replay};
pub use request::Request;
use serde::{Deserialize, Serialize};

use crate::prelude::*;

const MOST_BLITS: usize = 250_000;
const MOST_PIXELS: u64 = 1 << 28;
/// Of the frames and the sources, with the bytes between their rows.
const MOST_MEMORY: u64 = 1 << 31;
/// The largest file.
const MOST_BYTES: u64 = 1 << 28;

/// How much drawing a recorder missed for one reason.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Missed {
    pub calls: u64,
    pub pixels: u64,
}

/// The blits of one frame, in order.
#[derive(Clone, Debug)]
pub struct Trace {
    frames: Vec<Image>,
    blits: Vec<Blit>,
    /// The digest of each frame after the last blit, if a program drew them.
    finished: Vec<u64>,
    missed: BTreeMap<String, Missed>,
    /// The digest that a file of version 1 had in results.
    old_digest: Option<u32>,
    /// Each distinct source as a whole, and where it starts in a replay's memory.
    images: BTreeMap<image::Identity, (Image, u64)>,
    shelves: Shelves,
    pixels: u64,
    frame_memory: u64,
    stored_bytes: u64,
}

impl PartialEq for Trace {
    fn eq(&self, other: &Self) -> bool {
        (&self.frames, &self.blits, &self.finished, &self.missed)
            == (&other.frames, &other.blits, &other.finished, &other.missed)
    }
}

impl Trace {
    /// A trace whose blits draw on `frame`, which holds the pixels from before the first of them.
    ///
    /// # Errors
    /// A frame that passes the limit on memory.
    pub fn new(frame: Image) -> Result<Self> {
        let (frames, blits, finished, missed, images, shelves) = Default::default();
        let mut trace = Self {
            frames,
            blits,
            finished,
            missed,
            old_digest: None,
            images,
            shelves,
            pixels: 0,
            frame_memory: 0,
            stored_bytes: 0,
        };
        trace.add_frame(frame)?;
        Ok(trace)
    }

    /// Adds another destination, and returns its number.
    ///
    /// # Errors
    /// A frame that passes the limit on memory.
    pub fn add_frame(&mut self, frame: Image) -> Result<u32> {
        let frame = frame.cut_out();
        self.check_room(frame.span(), frame.stored_bytes())?;
        (self.frame_memory, self.stored_bytes) =
            (self.frame_memory + frame.span(), self.stored_bytes + frame.stored_bytes());
        self.frames.push(frame);
        (self.finished, self.old_digest) = Default::default();
        Ok(self.frames.len() as u32 - 1)
    }

    /// Adds a blit after the others. One with no pixels is left out. A source that the trace has already is not stored again.
    ///
    /// # Errors
    /// A blit that reaches outside its frame, or passes a limit. The trace is then unchanged.
    pub fn push(&mut self, mut blit: Blit) -> Result<()> {
        let (frame, pixels) = (blit.arguments.frame, blit.arguments.pixels());
        blit.check(
            self.frames.get(frame as usize).with_context(|| format!("there is no frame {frame}"))?.size(),
        )?;
        ensure!(self.blits.len() < MOST_BLITS, "a trace may have at most {MOST_BLITS} blits");
        ensure!(pixels <= MOST_PIXELS - self.pixels, "a trace may draw at most {MOST_PIXELS} pixels");
        if pixels == 0 {
            return Ok(());
        }
        let new = || {
            blit.sources.all().filter(|image| !self.images.contains_key(&image.identity())).map(Image::whole)
        };
        let span = new().fold(0, |sum: u64, image| sum.saturating_add(image.span()));
        self.check_room(span, new().map(|image| image.stored_bytes()).sum())?;
        ensure!(self.blits.try_reserve(1).is_ok(), "there is no memory for the trace");
        blit.sources = blit.sources.try_map(|image| Ok(self.shared(image)))?;
        self.pixels += pixels;
        self.blits.push(blit);
        (self.finished, self.old_digest) = Default::default();
        Ok(())
    }

    /// The trace's own copy of a whole image, if it has one.
    #[doc(hidden)]
    pub fn known(&self, image: Image) -> Image {
        self.images.get(&image.identity()).map_or(image, |(known, _)| known.clone())
    }

    /// The same pixels, in the trace's one copy of them.
    fn shared(&mut self, image: &Image) -> Image {
        let (whole, _) = self.images.entry(image.identity()).or_insert_with(|| {
            self.stored_bytes += image.whole().stored_bytes();
            (image.whole(), self.shelves.place(&image.whole()))
        });
        whole.part((image.rect.x, image.rect.y), image.size())
    }

    fn check_room(&self, span: u64, bytes: u64) -> Result<()> {
        let memory = (self.frame_memory + self.shelves.length).saturating_add(span);
        ensure!(memory <= MOST_MEMORY, "a trace's frames and sources may span at most 2 GiB");
        ensure!(
            self.stored_bytes + bytes <= MOST_BYTES,
            "a trace's frames and sources may have at most 256 MiB"
        );
        Ok(())
    }

    /// The first frame, as it is before the first blit.
    pub fn frame(&self) -> &Image {
        &self.frames[0]
    }

    /// Gives it the [digest](digest_of) of each frame's rows after the last blit.
    #[doc(hidden)]
    pub fn finish(&mut self, digests: Vec<u64>) {
        self.finished = digests;
    }

    #[doc(hidden)]
    pub fn add_missed(&mut self, reason: &str, pixels: u64) {
        let missed = self.missed.entry(reason.into()).or_default();
        (missed.calls, missed.pixels) = (missed.calls + 1, missed.pixels.saturating_add(pixels));
    }

    /// What its recorder could not record, by the reason.
    #[doc(hidden)]
    pub fn missed(&self) -> &BTreeMap<String, Missed> {
        &self.missed
    }
}
