//! Set-up that several peers need. None of it is timed.

use std::borrow::Cow;
use std::ffi::c_int;

use anyhow::{Result, ensure};
use blit_measure::reference::Fields;
use blit_measure::{Call, Frame, Job, Layout, Operation, Params, PixelFormat, Purpose, Rect};

use crate::NO_ADAPTER;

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

    /// What the task draws as one `argb8888` sprite, with its key, coverage or constant alpha in each pixel.
    /// That is what `SDL_ConvertSurface` makes of a key, and it reaches each library's best blitter.
    pub fn as_sprite(task: Task, call: &Call<'_>, is_premultiplied: bool) -> (Self, Layout) {
        let layout = Layout::tight((call.out.width, call.out.height), 4);
        let (mut storage, start) = Self::placed_like(call.src.bytes, layout.length());
        let (source, params) = (Fields::of(task.from), call.params);
        let times = |first: u8, second: u8| ((u16::from(first) * u16::from(second) + 127) / 255) as u8;
        let bytes_of = |format: PixelFormat, pixel: u32| {
            shares(format, pixel).map(|share| (share * 255.0).round() as u8)
        };
        let places = (0..layout.height).flat_map(|y| (0..layout.width).map(move |x| (x, y)));
        for ((x, y), slot) in places.zip(storage[start..].as_chunks_mut().0) {
            let pixel = source.read(&call.src.bytes[call.src.layout.offset(x, y)..]);
            let own_alpha =
                if source.has_alpha { (source.top.get(pixel) * 255 / source.top.max) as u8 } else { 255 };
            let (colour, alpha) = if task.paints() {
                let (colour, alpha) = task.paint(params);
                (bytes_of(task.to, colour), times(own_alpha, alpha))
            } else if task.is_keyed && source.same_colour(pixel, params.key) {
                ([0; 3], 0)
            } else {
                (bytes_of(task.from, pixel), times(own_alpha, task.source_alpha(params)))
            };
            let [red, green, blue] =
                colour.map(|channel| if is_premultiplied { times(channel, alpha) } else { channel });
            *slot = [blue, green, red, alpha];
        }
        (Self { storage: storage.into(), start }, layout)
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

/// What a peer needs to know of a job.
#[derive(Clone, Copy)]
pub(crate) struct Task {
    pub operation: Operation,
    /// The source's format, or the destination's for a kernel with one frame in.
    pub from: PixelFormat,
    pub to: PixelFormat,
    pub is_keyed: bool,
    pub is_modulated: bool,
    pub purpose: Purpose,
    pub has_amount: bool,
}

impl Task {
    /// It refuses what no peer can be asked for.
    pub fn of(job: &Job, purpose: Purpose) -> Result<Self, &'static str> {
        let (variant, operation) = (job.variant, job.kernel.operation);
        if variant.is_painted {
            return Err("it is raced on the named kernel that does the same");
        } else if variant.is_dithered {
            return Err("it has no dither with this pattern");
        } else if variant.is_mirrored
            || variant.is_recoloured
            || variant.is_masked
            || variant.packed_bits.is_some()
        {
            return Err(NO_ADAPTER);
        }
        let is_alike_on_layers =
            operation == Operation::Copy || operation == Operation::Over && job.format.is_premultiplied();
        // A game's screen often has alpha, and is opaque.
        let to = match job.format {
            format if !variant.is_layered || is_alike_on_layers => format,
            PixelFormat::Argb8888 if purpose == Purpose::Trace => PixelFormat::Xrgb8888,
            _ => return Err("it has another formula for a destination with alpha"),
        };
        Ok(Self {
            operation,
            from: job.source.unwrap_or(to),
            to,
            is_keyed: variant.is_keyed,
            is_modulated: variant.is_modulated,
            purpose,
            has_amount: job.kernel.amount.exists(),
        })
    }

    /// Whether it is a mode from a source that is neither `argb8888` nor the destination's format.
    pub fn has_other_source(self) -> bool {
        self.operation.is_mode() && ![PixelFormat::Argb8888, self.to].contains(&self.from)
    }

    /// Whether it draws one colour.
    pub fn paints(self) -> bool {
        matches!(
            self.operation,
            Operation::Dim | Operation::Scale | Operation::Fill | Operation::Mask | Operation::Modulate
        )
    }

    /// Whether it is a mode other than `over`, from a source with straight alpha.
    pub fn is_mode_of_a_sprite(self) -> bool {
        self.operation.is_mode() && self.operation != Operation::Over && self.from == PixelFormat::Argb8888
    }

    /// Whether [`Source::as_sprite`] can stand for its source.
    pub fn can_be_a_sprite(self) -> bool {
        match self.operation {
            Operation::Blend | Operation::Half | Operation::Fill | Operation::Mask => true,
            Operation::Dim | Operation::Scale => true,
            Operation::Over => !self.from.is_premultiplied() && self.from != PixelFormat::Index8,
            Operation::Copy if self.to.has_alpha() => self.is_keyed && self.purpose == Purpose::Trace,
            Operation::Copy => self.is_keyed && self.from != PixelFormat::Index8,
            _ => false,
        }
    }

    /// The alpha with which a blend of two frames draws its source.
    pub fn source_alpha(self, params: &Params) -> u8 {
        match self.operation {
            Operation::Blend => params.level(),
            Operation::Half => 128,
            mode if mode.is_mode() && self.has_amount => params.level(),
            _ => 255,
        }
    }

    /// The pixel and the alpha that it paints with. A fade is translucent black.
    pub fn paint(self, params: &Params) -> (u32, u8) {
        match self.operation {
            Operation::Dim => (0, 255 - params.level()),
            Operation::Scale => (0, (255.0 - params.amount * 255.0 / 256.0).round() as u8),
            _ => (params.colour, if self.has_amount { params.level() } else { 255 }),
        }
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
