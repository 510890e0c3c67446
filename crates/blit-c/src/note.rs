//! What a call tells the recorder. A build that does not record compiles it away.
#![cfg_attr(not(feature = "record"), allow(dead_code, reason = "only the recorder reads a note"))]

use blit_lanes::staging::Picture;

use crate::paint::CPaint;
use crate::surface::CSurface;

/// In place of a kernel's name. The suite's job for it is a `convert` from the other byte order.
pub(crate) const SWAP_BYTES: &str = "swap-bytes";

#[derive(Clone, Copy)]
pub(crate) struct Note<'a> {
    pub kernel: &'static str,
    pub dst: *const CSurface,
    pub src: *const CSurface,
    pub alphas: *const CSurface,
    /// Packed coverage, and its depth.
    pub bits: Option<(&'a Picture<'a>, u32)>,
    /// A paint, and where its result goes. The destination and the source are not yet clipped.
    pub paint: Option<(&'a CPaint, (i32, i32))>,
    pub amount: u32,
    pub colour: u32,
    pub key: Option<u32>,
}

impl Note<'_> {
    #[inline(always)]
    pub fn of(kernel: &'static str, dst: *const CSurface) -> Self {
        let (src, alphas) = (core::ptr::null(), core::ptr::null());
        Self { kernel, dst, src, alphas, bits: None, paint: None, amount: 255, colour: 0, key: None }
    }

    #[inline(always)]
    pub fn source(self, src: *const CSurface) -> Self {
        Self { src, ..self }
    }

    #[inline(always)]
    pub fn alphas(self, alphas: *const CSurface) -> Self {
        Self { alphas, ..self }
    }

    #[inline(always)]
    pub fn amount(self, amount: impl Into<u32>) -> Self {
        Self { amount: amount.into(), ..self }
    }

    #[inline(always)]
    pub fn colour(self, colour: u32) -> Self {
        Self { colour, ..self }
    }

    #[inline(always)]
    pub fn keyed(self, key: u32) -> Self {
        Self { key: Some(key), ..self }
    }
}
