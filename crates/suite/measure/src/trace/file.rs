//! A trace as a file.

use alloc::collections::BTreeMap;

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::blit::{Arguments, Sources, lies_in};
use super::image::Stored;
use super::{Blit, Image, MOST_BYTES, Missed, Trace, digest_of, version_1};
use crate::Rect;
use crate::prelude::*;

/// A transfer that changes line ends, or drops the top bit, spoils it.
const SIGNATURE: &[u8] = b"\x89TRACE\r\n";
const VERSION: u32 = 2;
const CUT_SHORT: &str = "the trace is cut short";

#[derive(Serialize, Deserialize)]
struct File<S, A> {
    frames: Vec<S>,
    images: Vec<S>,
    blits: Vec<(A, Sources<Part>)>,
    finished: Vec<u64>,
    missed: BTreeMap<String, Missed>,
}

/// An image's number, and `x`, `y`, the width and the height of a rectangle of it.
type Part = (u32, [u32; 4]);

fn corners(Rect { x, y, width, height }: Rect) -> [u32; 4] {
    [x, y, width, height]
}

fn parsed<T: DeserializeOwned>(body: &[u8]) -> Result<T> {
    let (file, rest) = postcard::take_from_bytes(body).map_err(|error| match error {
        postcard::Error::DeserializeUnexpectedEnd => anyhow!(CUT_SHORT),
        postcard::Error::SerdeDeCustom => anyhow!("the trace names an unknown pixel format"),
        _ => anyhow!("the trace is damaged: {error}"),
    })?;
    ensure!(rest.is_empty(), "{} bytes follow the end of the trace", rest.len());
    Ok(file)
}

impl Trace {
    /// The bytes of its file.
    ///
    /// # Errors
    /// A trace with no blits, or one whose file would pass the limit or does not fit in memory.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        /// More than a blit takes in a file, and in the lists that lead to that.
        const BYTES_OF_A_BLIT: usize = 512;
        ensure!(!self.blits.is_empty(), "the trace has no blits");
        let (mut bytes, most) =
            (Vec::new(), self.stored_bytes as usize + BYTES_OF_A_BLIT * (self.blits.len() + 1));
        ensure!(bytes.try_reserve_exact(most + most / 2).is_ok(), "there is no memory for the trace");
        bytes.shrink_to(most);
        bytes.extend([SIGNATURE, &VERSION.to_le_bytes()].concat());
        let (mut numbers, mut images) = (BTreeMap::new(), Vec::new());
        let mut blits = Vec::with_capacity(self.blits.len());
        for Blit { arguments, sources } in &self.blits {
            let parts = sources.try_map(|image| {
                let number = *numbers.entry(image.identity()).or_insert_with(|| {
                    images.push(&*self.images[&image.identity()].0.stored);
                    images.len() as u32 - 1
                });
                Ok((number, corners(image.rect)))
            });
            blits.push((arguments, parts?));
        }
        let frames = self.frames.iter().map(|frame| &*frame.stored).collect();
        let file =
            File { frames, images, blits, finished: self.finished.clone(), missed: self.missed.clone() };
        let bytes = postcard::to_extend(&file, bytes).map_err(anyhow::Error::msg)?;
        Self::check_length(bytes.len() as u64)?;
        Ok(bytes)
    }

    /// Reads the bytes of a file.
    ///
    /// # Errors
    /// A file that is cut short, is of a newer version, has a blit outside its frame, or passes a limit.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::check_length(bytes.len() as u64)?;
        ensure!(!SIGNATURE.starts_with(bytes), CUT_SHORT);
        let rest = bytes.strip_prefix(SIGNATURE).context("it is not a Blitbench trace")?;
        let (version, body) = rest.split_first_chunk().context(CUT_SHORT)?;
        let trace = match u32::from_le_bytes(*version) {
            0 => bail!("there is no version 0 of a trace"),
            1 => parsed::<version_1::File>(body)?.into_trace()?,
            VERSION => Self::of_file(parsed(body)?)?,
            newer => bail!("its version {newer} is newer than {VERSION}: upgrade blitbench"),
        };
        ensure!(!trace.blits.is_empty(), "the trace has no blits");
        Ok(trace)
    }

    pub(super) fn of_frames(mut frames: impl Iterator<Item = Stored>) -> Result<Self> {
        let mut trace = Self::new(Image::checked(frames.next().context("the trace has no frame")?)?)?;
        frames.try_for_each(|frame| trace.add_frame(Image::checked(frame)?).map(drop))?;
        Ok(trace)
    }

    fn of_file(File { frames, images, blits, finished, missed }: File<Stored, Arguments>) -> Result<Self> {
        let mut trace = Self::of_frames(frames.into_iter())?;
        let images: Vec<Image> = images.into_iter().map(Image::checked).collect::<Result<_>>()?;
        let part = |&(number, [x, y, width, height]): &Part| {
            let image = images.get(number as usize).with_context(|| format!("there is no image {number}"))?;
            ensure!(
                lies_in(Rect::new(x, y, width, height), image.size()),
                "its source is outside image {number}"
            );
            Ok(image.part((x, y), (width, height)))
        };
        for (number, (arguments, parts)) in (1..).zip(blits) {
            let pushed = parts.try_map(part).and_then(|sources| trace.push(Blit { arguments, sources }));
            pushed.with_context(|| format!("blit {number}"))?;
        }
        ensure!([0, trace.frames.len()].contains(&finished.len()), "the trace has no digest for each frame");
        Ok(Self { finished, missed, ..trace })
    }

    #[doc(hidden)]
    pub fn has_signature(bytes: &[u8]) -> bool {
        bytes.starts_with(SIGNATURE)
    }

    #[doc(hidden)]
    pub fn check_length(bytes: u64) -> Result<()> {
        ensure!(bytes <= MOST_BYTES, "a trace's file may have at most 256 MiB, not {bytes} bytes");
        Ok(())
    }

    /// The digest keeps two traces of one name from being compared. Where a linker put the pixels is no part of it.
    #[doc(hidden)]
    pub fn name_in_results(&self, stem: &str) -> String {
        let of_image = |image: &Image| (image.identity().0, corners(image.rect));
        let of_blit = |Blit { arguments, sources }: &Blit| {
            let sources: Vec<_> = sources.all().map(of_image).collect();
            digest_of(&postcard::to_allocvec(&(arguments, sources)).unwrap_or_default())
        };
        let digests =
            self.frames.iter().map(|frame| frame.identity().0).chain(self.blits.iter().map(of_blit));
        let digest = || digest_of(&digests.flat_map(u64::to_le_bytes).collect::<Vec<u8>>()) as u32;
        format!("{stem}-{:08x}", self.old_digest.unwrap_or_else(digest))
    }
}
