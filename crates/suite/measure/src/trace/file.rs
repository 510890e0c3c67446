//! A trace as a file.

use anyhow::{Context, Result, anyhow, bail, ensure};
use twox_hash::XxHash3_64;

use super::{Blit, Image, Trace};
use crate::prelude::*;

/// A transfer that changes line ends, or drops the top bit, spoils it.
const SIGNATURE: &[u8] = b"\x89TRACE\r\n";
const VERSION: u32 = 1;
/// The largest file.
const MOST_BYTES: u64 = 1 << 28;

impl Trace {
    /// The bytes of its file.
    ///
    /// # Errors
    /// A trace with no blits, or one whose file would pass the limit.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        ensure!(!self.blits.is_empty(), "the trace has no blits");
        let header = [SIGNATURE, &VERSION.to_le_bytes()].concat();
        let bytes = postcard::to_extend(&(&self.frames, &self.blits), header).map_err(anyhow::Error::msg)?;
        Self::check_length(bytes.len() as u64)?;
        Ok(bytes)
    }

    /// Reads the bytes of a file.
    ///
    /// # Errors
    /// A file that is cut short, is of a newer version, has a blit outside its frame, or passes a limit.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        const CUT_SHORT: &str = "the trace is cut short";
        Self::check_length(bytes.len() as u64)?;
        ensure!(!SIGNATURE.starts_with(bytes), CUT_SHORT);
        let rest = bytes.strip_prefix(SIGNATURE).context("it is not a Blitbench trace")?;
        let (version, body) = rest.split_first_chunk().context(CUT_SHORT)?;
        match u32::from_le_bytes(*version) {
            VERSION => {}
            0 => bail!("there is no version 0 of a trace"),
            newer => bail!("its version {newer} is newer than {VERSION}: upgrade blitbench"),
        }
        let ((frames, blits), rest): ((Vec<Image>, Vec<Blit>), _) =
            postcard::take_from_bytes(body).map_err(|error| match error {
                postcard::Error::DeserializeUnexpectedEnd => anyhow!(CUT_SHORT),
                postcard::Error::SerdeDeCustom => anyhow!("the trace names an unknown pixel format"),
                _ => anyhow!("the trace is damaged: {error}"),
            })?;
        ensure!(rest.is_empty(), "{} bytes follow the end of the trace", rest.len());
        let mut frames = frames.into_iter();
        let mut trace = Self::new(frames.next().context("the trace has no frame")?)?;
        frames.try_for_each(|frame| trace.add_frame(frame).map(drop))?;
        for (number, blit) in (1..).zip(blits) {
            trace.push(blit).with_context(|| format!("blit {number}"))?;
        }
        ensure!(!trace.blits.is_empty(), "the trace has no blits");
        Ok(trace)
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
        let (mut frames, mut blits) = (self.frames.clone(), self.blits.clone());
        let sources = blits.iter_mut().flat_map(|blit| blit.source.iter_mut().chain(&mut blit.alphas));
        sources.chain(&mut frames).for_each(|image| image.offset = 0);
        let bytes = postcard::to_allocvec(&(frames, blits)).unwrap_or_default();
        format!("{stem}-{:08x}", XxHash3_64::oneshot(&bytes) as u32)
    }
}
