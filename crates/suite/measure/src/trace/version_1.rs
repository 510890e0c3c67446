//! Reading a trace of version 1, in which each blit has a copy of its source.

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::blit::{Arguments, Sources};
use super::image::Stored;
use super::{Blit, Image, Trace, digest_of};
use crate::prelude::*;

#[derive(Serialize, Deserialize)]
pub(super) struct File {
    frames: Vec<Stored>,
    blits: Vec<OldBlit>,
}

#[derive(Serialize, Deserialize)]
struct OldBlit {
    kernel: String,
    frame: u32,
    at: (u32, u32),
    size: (u32, u32),
    source: Option<Stored>,
    alphas: Option<Stored>,
    amount: f32,
    colour: u32,
    key: Option<u32>,
    modulate: Option<[u8; 3]>,
    recolour: Option<([u8; 3], u8)>,
    coverage_bits: Option<u32>,
    flags: (bool, bool, bool),
}

impl File {
    pub fn into_trace(mut self) -> Result<Trace> {
        let mut trace = Trace::of_frames(self.frames.iter().cloned())?;
        for (number, old) in (1..).zip(&self.blits) {
            old.to_blit().and_then(|blit| trace.push(blit)).with_context(|| format!("blit {number}"))?;
        }
        self.blits.retain(|blit| blit.size.0 > 0 && blit.size.1 > 0);
        let sources = self.blits.iter_mut().flat_map(|blit| blit.source.iter_mut().chain(&mut blit.alphas));
        sources.chain(&mut self.frames).for_each(|image| image.offset = 0);
        trace.old_digest = Some(digest_of(&postcard::to_allocvec(&self).map_err(anyhow::Error::msg)?) as u32);
        Ok(trace)
    }
}

impl OldBlit {
    fn to_blit(&self) -> Result<Blit> {
        let Self { frame, amount, colour, key, modulate, recolour, coverage_bits, .. } = *self;
        let ((is_mirrored, is_prepared, is_dithered), plain) =
            (self.flags, Blit::fade(&self.kernel, self.at, self.size));
        let sources = Sources { pixels: self.source.as_ref(), alphas: self.alphas.as_ref(), palette: None };
        Ok(Blit {
            arguments: Arguments {
                frame,
                amount,
                colour,
                key,
                modulate,
                recolour,
                coverage_bits,
                is_mirrored,
                is_prepared,
                is_dithered,
                ..plain.arguments
            },
            sources: sources.try_map(|&stored| Image::checked(stored.clone()))?,
        })
    }
}
