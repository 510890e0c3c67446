//! What a call tells the recorder. A build that does not record compiles it away.
#![cfg_attr(not(feature = "record"), allow(dead_code, reason = "only the recorder reads a note"))]

use core::ptr::null;

use blit_lanes::staging::Geometry;

use crate::paint::CPaint;
use crate::sprite::CSprite;
use crate::status::{Status, status_of};
use crate::surface::{CCoverage, CSurface};

#[derive(Clone, Copy)]
pub(crate) struct Note<'a> {
    pub kernel: &'static str,
    pub dst: *const CSurface,
    pub src: *const CSurface,
    pub alphas: *const CSurface,
    pub coverage: *const CCoverage,
    pub sprite: Option<&'a CSprite>,
    pub paint: Option<&'a CPaint>,
    /// For a call that clips: how its source moves, and where the result goes.
    pub placed: Option<(Geometry, (i32, i32))>,
    pub amount: u32,
    pub colour: u32,
    pub key: Option<u32>,
    pub distance: (i32, i32),
}

impl Note<'_> {
    #[inline(always)]
    pub fn of(kernel: &'static str, dst: *const CSurface) -> Self {
        let (src, alphas, coverage, sprite, paint, placed) = (null(), null(), null(), None, None, None);
        Self {
            kernel,
            dst,
            src,
            alphas,
            coverage,
            sprite,
            paint,
            placed,
            amount: 255,
            colour: 0,
            key: None,
            distance: (0, 0),
        }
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

    /// # Safety
    /// The crate's contract must hold for the note's surfaces, and `call` must check them.
    #[inline(always)]
    pub unsafe fn around(self, call: impl FnOnce() -> Result<(), Status>) -> Result<(), Status> {
        #[cfg(feature = "record")]
        // SAFETY: the caller's promise.
        return unsafe { crate::record::around(self, call) };
        #[cfg(not(feature = "record"))]
        call()
    }

    /// # Safety
    /// As for [`around`](Self::around).
    #[inline(always)]
    pub unsafe fn status_of(self, call: impl FnOnce() -> Result<(), Status>) -> Status {
        // SAFETY: the caller's promise.
        status_of(|| unsafe { self.around(call) })
    }
}
