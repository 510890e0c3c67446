//! A frame that owns its bytes.

use anyhow::Result;

use crate::prelude::*;
use crate::reference::Fields;
use crate::{Call, Case, Frame, Layout, Params, Rect};

#[derive(Clone, Debug, Default)]
pub struct Picture {
    pub bytes: Vec<u8>,
    pub layout: Layout,
}

impl Picture {
    /// `pixel` gets each column and row in reading order. Padding is poison.
    pub fn from_fn(layout: Layout, fields: &Fields, mut pixel: impl FnMut(u32, u32) -> u32) -> Self {
        let mut bytes: Vec<u8> = (0..layout.length()).map(|at| !poison(at)).collect();
        if layout.pixel_bytes > 0 {
            for y in 0..layout.height {
                let row = bytes[layout.span(layout.whole(), y)].chunks_exact_mut(layout.pixel_bytes);
                (0..).zip(row).for_each(|(x, bytes)| fields.write(pixel(x, y), bytes));
            }
        }
        Self { bytes, layout }
    }

    /// The layout must have no padding. It takes as many pixels as fit.
    pub(crate) fn of_pixels(layout: Layout, fields: &Fields, pixels: &[u32]) -> Self {
        let mut bytes = vec![0; layout.length()];
        fields.write_run(pixels, &mut bytes);
        Self { bytes, layout }
    }

    pub fn blank(size: (u32, u32), pixel_bytes: usize) -> Self {
        let layout = Layout::tight(size, pixel_bytes);
        Self { bytes: vec![0; layout.length()], layout }
    }

    pub fn size(&self) -> (u32, u32) {
        (self.layout.width, self.layout.height)
    }

    pub fn frame(&self) -> Frame<'_> {
        Frame { bytes: &self.bytes, layout: self.layout }
    }

    /// Runs a case in place on a rectangle of this picture. `src` has the same size, or no bytes.
    pub fn apply(&mut self, case: &Case, src: &Picture, rect: Rect, params: &Params) -> Result<()> {
        (case.routes[0].bind)(Call::in_place(src.frame(), self.layout, &[rect], params))?(&mut self.bytes)
    }

    pub fn pixel(&self, fields: &Fields, x: u32, y: u32) -> u32 {
        fields.read(&self.bytes[self.layout.offset(x, y)..])
    }
}

/// What a byte holds until something should write it. It varies, so that a stray copy shows.
#[inline]
pub(crate) fn poison(offset: usize) -> u8 {
    (offset as u8).wrapping_mul(29) ^ 0xA5
}

/// A pixel that any library takes: its spare bits are 0, and a premultiplied colour is within its alpha.
#[inline]
pub fn tamed(fields: &Fields, pixel: u32) -> u32 {
    let alpha = if fields.has_alpha { fields.top.get(pixel) } else { 0 };
    let most = if fields.is_premultiplied { alpha } else { u32::MAX };
    fields.compose(|_, field| field.get(pixel).min(most)) | fields.top.put(alpha)
}
