//! One draw, as the paths and the stages see it.

use blit_lanes::prelude::*;

use crate::effects::{Effects, WHITE};
use crate::mode::Mode;
use crate::needs::{self, Draw, EffectBits};

/// What a picture's bytes are.
#[derive(Clone, Copy)]
pub enum Input<'a> {
    /// Pixels of this format.
    Pixels(PixelFormat),
    /// Indices into these `argb8888` colours. One past the last shows black.
    Indices(&'a [u32]),
    /// It has no bytes, and is this colour all over.
    Solid([u8; 3]),
}

#[derive(Clone, Copy)]
pub struct Request<'a> {
    /// `None` for a solid colour.
    pub(crate) source: Option<PixelFormat>,
    pub(crate) mode: Mode,
    pub(crate) effects: Effects,
    /// That of coverage, or of a solid source.
    pub(crate) colour: u32,
    pub(crate) palette: &'a [u32],
}

impl Request<'_> {
    /// The format that the source had before any stage. A solid colour is coverage that is full everywhere.
    #[inline(always)]
    pub(crate) fn format(&self) -> PixelFormat {
        self.source.unwrap_or(A8::ID)
    }

    /// `of_picture` has the needs that come with the source's pixels.
    #[inline(always)]
    pub(crate) fn draw(&self, of_picture: EffectBits) -> Draw {
        let Effects { key, modulate, strength, opacity, .. } = self.effects;
        let effects = of_picture
            | bit_if(key.is_some(), needs::KEY)
            | bit_if(opacity != 255, needs::OPACITY)
            | bit_if(modulate != WHITE, needs::MODULATE)
            | bit_if(strength != 0, needs::RECOLOUR);
        Draw { source: self.source, mode: self.mode, effects }
    }
}

#[inline(always)]
pub(crate) fn needs_of(picture: &Picture<'_>) -> EffectBits {
    bit_if(picture.has_alphas(), needs::ALPHAS) | bit_if(picture.moves(), needs::MOVES)
}

#[inline(always)]
fn bit_if(condition: bool, bit: EffectBits) -> EffectBits {
    if condition { bit } else { 0 }
}
