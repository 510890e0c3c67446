//! A frame that owns its bytes.

use anyhow::{Context, Result};
use blit_catalogue::reference::Fields;
use blit_catalogue::{Call, Case, Frame, Job, Layout, Params, PixelFormat, Rect};
use image::RgbaImage;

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

    pub fn blank(size: (u32, u32), pixel_bytes: usize) -> Self {
        let layout = Layout::tight(size, pixel_bytes);
        Self { bytes: vec![0; layout.length()], layout }
    }

    /// As `abgr8888`.
    pub fn from_image(image: RgbaImage) -> Self {
        Self { layout: Layout::tight(image.dimensions(), 4), bytes: image.into_raw() }
    }

    pub fn size(&self) -> (u32, u32) {
        (self.layout.width, self.layout.height)
    }

    pub fn frame(&self) -> Frame<'_> {
        Frame { bytes: &self.bytes, layout: self.layout }
    }

    /// Runs a case in place on a rectangle of this picture. `src` has the same size, or no bytes.
    pub fn apply(&mut self, case: &Case, src: &Picture, rect: Rect, params: &Params) -> Result<()> {
        let call = Call { src: src.frame(), dst: None, out: self.layout, regions: &[rect], params };
        (case.routes[0].bind)(call)?(&mut self.bytes)
    }

    /// The picture in another format, by the library's own conversion. `params` has the palette of `index8`.
    pub fn converted(
        &self,
        from: PixelFormat,
        to: PixelFormat,
        dither: bool,
        params: &Params,
    ) -> Result<Self> {
        static JOBS: std::sync::LazyLock<Vec<Job>> = std::sync::LazyLock::new(blit_catalogue::jobs);
        let fits = |job: &&Job| job.kernel.name == "convert" && (job.source, job.format) == (Some(from), to);
        // A pair that loses no depth has no dithered job.
        let job = JOBS.iter().filter(fits).rfind(|job| dither || !job.is_dithered);
        let case =
            job.and_then(Job::default_case).with_context(|| format!("{from} cannot be converted to {to}"))?;
        let mut converted = Self::blank(self.size(), to.bytes());
        converted.apply(case, self, self.layout.whole(), params)?;
        Ok(converted)
    }

    /// The picture as straight R, G, B, A bytes.
    pub fn to_image(&self, format: PixelFormat, params: &Params) -> Result<RgbaImage> {
        let Self { bytes, layout } = self.converted(format, PixelFormat::Abgr8888, false, params)?;
        RgbaImage::from_raw(layout.width, layout.height, bytes).context("the picture is too large")
    }
}

/// What a byte holds until something should write it. It varies, so that a stray copy shows.
pub(crate) fn poison(offset: usize) -> u8 {
    (offset as u8).wrapping_mul(29) ^ 0xA5
}

/// A pixel that any library takes: its spare bits are 0, and a premultiplied colour is within its alpha.
pub(crate) fn tamed(fields: &Fields, pixel: u32) -> u32 {
    let alpha = if fields.has_alpha { fields.top.get(pixel) } else { 0 };
    let most = if fields.is_premultiplied { alpha } else { u32::MAX };
    fields.compose(|_, field| field.get(pixel).min(most)) | fields.top.put(alpha)
}
