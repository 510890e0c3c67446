//! Set-up that several peers need. None of it is timed.

use std::borrow::Cow;
use std::ffi::c_int;

use anyhow::{Result, ensure};
use blit_catalogue::reference::Fields;
use blit_catalogue::{Call, Frame, Layout, Params, PixelFormat, Rect};

/// Makes sure that C code which keeps to the call's rectangles stays in its frames.
pub(crate) fn validate(call: &Call<'_>) -> Result<()> {
    let Layout { width, height, .. } = call.out;
    let is_plain = |layout: Layout| {
        (layout.width, layout.height) == (width, height)
            && !layout.bottom_up
            && layout.pitch.is_multiple_of(4)
            && layout.pitch >= width as usize * layout.pixel_bytes
            && c_int::try_from(layout.length()).is_ok()
    };
    let is_inside = |rect: &Rect| {
        rect.x.saturating_add(rect.width) <= width && rect.y.saturating_add(rect.height) <= height
    };
    ensure!(
        is_plain(call.out) && call.regions.iter().all(is_inside),
        "a peer needs top-down frames with aligned rows"
    );
    for frame in call.dst.iter().chain([&call.src]) {
        ensure!(is_plain(frame.layout), "a peer needs top-down frames with aligned rows");
        validate_bytes(frame.bytes, frame.layout)?;
    }
    Ok(())
}

pub(crate) fn validate_bytes(bytes: &[u8], layout: Layout) -> Result<()> {
    let is_aligned = bytes.is_empty() || bytes.as_ptr().cast::<u32>().is_aligned();
    ensure!(bytes.len() >= layout.length() && is_aligned, "a peer needs whole, aligned frames");
    Ok(())
}

/// A source's bytes, or a changed copy at the same place in its page, so that the caches treat both alike.
pub(crate) struct Source<'a> {
    storage: Cow<'a, [u8]>,
    start: usize,
}

impl<'a> Source<'a> {
    pub fn unchanged(frame: Frame<'a>) -> Self {
        Self { storage: frame.bytes.into(), start: 0 }
    }

    fn placed_like(model: &[u8], length: usize) -> (Vec<u8>, usize) {
        const PAGE: usize = 4096;
        let storage = vec![0; length + PAGE];
        let start = (model.as_ptr().addr() & !3).wrapping_sub(storage.as_ptr().addr()) % PAGE;
        (storage, start)
    }

    /// A copy of 32-bit pixels, each changed.
    pub fn mapped(frame: Frame<'_>, change: impl Fn([u8; 4]) -> [u8; 4]) -> Self {
        let (mut storage, start) = Self::placed_like(frame.bytes, frame.bytes.len());
        let pixels = storage[start..].as_chunks_mut().0.iter_mut().zip(frame.bytes.as_chunks().0);
        pixels.for_each(|(copy, &pixel)| *copy = change(pixel));
        Self { storage: storage.into(), start }
    }

    pub fn premultiplied(frame: Frame<'_>, opacity: u8) -> Self {
        let times = |first: u8, second: u8| ((u16::from(first) * u16::from(second) + 127) / 255) as u8;
        Self::mapped(frame, |[blue, green, red, alpha]| {
            let alpha = times(alpha, opacity);
            [times(blue, alpha), times(green, alpha), times(red, alpha), alpha]
        })
    }

    /// A frame of one colour.
    pub fn solid(layout: Layout, format: PixelFormat, pixel: u32) -> Self {
        let ((mut storage, start), fields) = (Self::placed_like(&[], layout.length()), Fields::of(format));
        for y in 0..layout.height {
            let row = &mut storage[start..][layout.span(layout.whole(), y)];
            row.chunks_exact_mut(fields.bytes).for_each(|bytes| fields.write(pixel, bytes));
        }
        Self { storage: storage.into(), start }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.storage[self.start..]
    }
}

/// The alpha with which a blend of two frames draws its source.
pub(crate) fn source_alpha(kernel: &str, params: &Params) -> u8 {
    match kernel {
        "lerp" | "over" => params.level(),
        "average" | "halve" => 128,
        _ => 255,
    }
}

/// The pixel and the alpha that `scale`, `fill` or `mask` paints with. A fade is translucent black.
pub(crate) fn paint(kernel: &str, params: &Params) -> (u32, u8) {
    match kernel {
        "scale" => (0, (255.0 - params.amount * 255.0 / 256.0).round() as u8),
        "fill" => (params.colour, params.level()),
        _ => (params.colour, 255),
    }
}

/// A pixel's red, green and blue, from 0 to 1.
pub(crate) fn shares(format: PixelFormat, pixel: u32) -> [f32; 3] {
    Fields::of(format).colours.map(|field| field.get(pixel) as f32 / field.max as f32)
}

/// A C object that wraps the output's bytes. It is made by the first call, which warms up and never counts.
pub(crate) struct Target<T>(Option<(*mut u8, T)>);

impl<T> Target<T> {
    pub fn new() -> Self {
        Self(None)
    }

    pub fn of(
        &mut self,
        out: &mut [u8],
        layout: Layout,
        wrap: impl FnOnce(*mut u8) -> Result<T>,
    ) -> Result<&T> {
        validate_bytes(out, layout)?;
        let start = out.as_mut_ptr();
        let wrapper = match self.0.take() {
            Some((wrapped, wrapper)) if wrapped == start => wrapper,
            _ => wrap(start)?,
        };
        Ok(&self.0.insert((start, wrapper)).1)
    }
}

pub(crate) fn to_c(rect: Rect) -> [c_int; 4] {
    [rect.x, rect.y, rect.width, rect.height].map(|value| value as c_int)
}
