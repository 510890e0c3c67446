//! One draw, as the fast paths and the stages see it.

use blit_lanes::prelude::*;

use crate::Mode;
use crate::effects::{Effects, WHITE};
use crate::needs::{self, Needs, only_if};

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
    pub(crate) source: PixelFormat,
    pub(crate) is_solid: bool,
    pub(crate) has_alphas: bool,
    pub(crate) mode: Mode,
    pub(crate) effects: Effects,
    /// That of coverage, or of a solid source.
    pub(crate) colour: [u8; 3],
    pub(crate) palette: Option<&'a [u32]>,
}

impl Request<'_> {
    #[inline(always)]
    pub(crate) fn needs(&self) -> Needs {
        let Effects { key, modulate, strength, opacity, .. } = self.effects;
        (if self.is_solid { needs::SOLID } else { needs::of_format(self.source) })
            | needs::of_mode(self.mode)
            | only_if(self.has_alphas, needs::ALPHAS)
            | only_if(key.is_some(), needs::KEY)
            | only_if(opacity != 255, needs::OPACITY)
            | only_if(modulate != WHITE, needs::MODULATE)
            | only_if(strength != 0, needs::RECOLOUR)
    }
}
