//! The buffers that a replayed blit reads. Making them is set-up, and never timed.

use alloc::collections::BTreeMap;

use anyhow::Result;

use super::blit::Arguments;
use super::image::Identity;
use super::memory::Memory;
use super::{Blit, Image, Trace};
use crate::reference::{Fields, draw, formulas};
use crate::{Frame, Job, Layout, Params, PixelFormat, repack};

/// Where an image lies in the sources' memory.
#[derive(Clone, Copy, Default)]
pub(super) struct Placed {
    pub start: usize,
    pub layout: Layout,
}

impl Placed {
    pub fn frame(self, memory: &Memory) -> Frame<'_> {
        Frame { bytes: &memory.bytes()[self.start..][..self.layout.length()], layout: self.layout }
    }
}

/// A program keeps one copy of a sprite that it draws many times, and so does this.
pub(super) struct Placer {
    pub memory: Memory,
    starts: BTreeMap<Identity, usize>,
}

impl Placer {
    pub fn new(trace: &Trace) -> Result<Self> {
        let (mut memory, mut starts) = (Memory::default(), BTreeMap::new());
        for (&identity, (image, start)) in &trace.images {
            starts.insert(identity, memory.put(image, *start)?);
        }
        Ok(Self { memory, starts })
    }

    fn place(&mut self, image: &Image) -> Result<Placed> {
        let (whole, rect) = (image.whole(), image.rect);
        let start =
            self.starts.get(&image.identity()).copied().map_or_else(|| self.memory.append(&whole), Ok)?;
        self.starts.insert(image.identity(), start);
        let first_in_memory = if whole.layout().bottom_up { rect.y + rect.height - 1 } else { rect.y };
        Ok(Placed { start: start + whole.layout().offset(rect.x, first_in_memory), layout: image.layout() })
    }

    /// The source and the planes of a [`Call`](crate::Call). With a `lead`, they are as peers take them.
    pub fn inputs(
        &mut self,
        job: &Job,
        blit: &Blit,
        params: &Params,
        lead: Option<u32>,
    ) -> Result<Option<[Placed; 3]>> {
        let Some(source) = &blit.sources.pixels else { return Ok(None) };
        let mut planes = [Placed::default(); 2];
        if let Some(depth) = job.variant.packed_bits {
            let bytes = repack::packed(self.place(source)?.frame(&self.memory), depth);
            let size = (bytes.len() as u32, 1);
            planes[0] = self.place(&Image::of_rows(PixelFormat::A8, size, size.0.into(), 0, bytes))?;
        } else if job.moves() || job.variant.is_masked {
            planes[0] = self.place(&if lead.is_some() { source.aligned(0) } else { source.clone() })?;
        }
        if let Some(alphas) = &blit.sources.alphas {
            planes[1] = self.place(alphas)?;
        }
        let seen = as_the_reference_reads(source, job, blit, params);
        Ok(Some([self.place(&lead.map_or(seen.clone(), |lead| seen.aligned(lead)))?, planes[0], planes[1]]))
    }
}

/// The source with its coverage at the packed depth, merged with its alphas, and rotated and zoomed.
fn as_the_reference_reads(source: &Image, job: &Job, blit: &Blit, params: &Params) -> Image {
    let Some(format) =
        job.source.filter(|_| job.moves() || job.variant.is_masked || job.variant.packed_bits.is_some())
    else {
        return source.clone();
    };
    let fields = Fields::of(source.format());
    Image::from_fn(format, blit.arguments.size, |x, y| {
        let (x, y) = if job.moves() { place_before(&blit.arguments, source.size(), (x, y)) } else { (x, y) };
        let s = source.pixel(x, y);
        let s = job
            .variant
            .packed_bits
            .map_or(s, |depth| s / 2_u32.pow(8 - depth) * 255 / (2_u32.pow(depth) - 1));
        let Some(alphas) = &blit.sources.alphas else { return s };
        let alpha =
            if job.variant.is_keyed && fields.same_colour(s, params.key) { 0 } else { alphas.pixel(x, y) };
        let mut bytes = draw::as_argb(s, &fields, params).to_le_bytes();
        let scaled = if fields.is_premultiplied { &mut bytes[..] } else { &mut bytes[3..] };
        scaled.iter_mut().for_each(|byte| *byte = formulas::scaled((*byte).into(), alpha) as u8);
        u32::from_le_bytes(bytes)
    })
}

/// Where a pixel of the result lies in a source of this size, which is mirrored, then rotated, and then zoomed.
fn place_before(arguments: &Arguments, (width, height): (u32, u32), (x, y): (u32, u32)) -> (u32, u32) {
    let Arguments { moves: (degrees, zoom), cut_off, is_mirrored, .. } = *arguments;
    let (x, y) = ((x + cut_off.0) / zoom, (y + cut_off.1) / zoom);
    let (x, y) = match degrees {
        0 => (x, y),
        90 => (y, height - 1 - x),
        180 => (width - 1 - x, height - 1 - y),
        _ => (width - 1 - y, x),
    };
    (if is_mirrored { width - 1 - x } else { x }, y)
}
