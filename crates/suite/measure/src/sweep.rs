//! Frames that hold every pair of channel values, at every amount.

use crate::picture::tamed;
use crate::prelude::*;
use crate::reference::{Field, Fields};
use crate::{Job, Layout, Params, Picture};

/// The width of a frame, and its most rows. A microcontroller has no room for large ones.
pub(crate) const WIDTH: u32 = if cfg!(target_os = "none") { 32 } else { 256 };
const FRAME_PIXELS: u32 = WIDTH * WIDTH;
const WORDS: u32 = 1 << 16;
/// The colours that go with each pair of an alpha and an opacity.
const FEW: u32 = 4;

pub struct Sweep<'a> {
    job: &'a Job,
    source: Fields,
    format: Fields,
    /// How many values the source's colours, the destination's and the source's alpha each take.
    counts: [u32; 3],
    levels: Vec<u32>,
    is_tame: bool,
}

/// Every value once as `value` runs through its range, in an order that differs for each channel.
fn permuted(value: u32, channel: usize, field: Field) -> u32 {
    field.max & (value * [1, 5, 11, 13][channel] + [0, 9, 22, 7][channel])
}

fn pixel_of(fields: &Fields, value: u32) -> u32 {
    fields.compose(|channel, field| permuted(value, channel, field))
        | fields.top.put(permuted(value, 3, fields.top))
}

impl<'a> Sweep<'a> {
    /// With an alpha channel, the alpha takes the amount's place and the amount is the timed one.
    pub fn of_pairs(job: &'a Job, is_tame: bool) -> Self {
        let (source, format) = (Fields::of(job.source.unwrap_or(job.format)), Fields::of(job.format));
        let counts = [
            if job.source.is_some() { source.colour_values() } else { 1 },
            if job.reads_destination() { format.colour_values() } else { 1 },
            if job.source_has_alpha() { source.top.max + 1 } else { 1 },
        ];
        let levels = if counts[2] > 1 { vec![job.kernel.amount.timed] } else { job.kernel.checked_levels() };
        Self { job, source, format, counts, levels, is_tame }
    }

    /// Every alpha at every amount, for a kernel that has both.
    pub fn of_opacities(job: &'a Job) -> Option<Self> {
        let (pairs, levels) = (Self::of_pairs(job, false), job.kernel.checked_levels());
        (levels.len() > pairs.levels.len()).then(|| Self {
            counts: [FEW, FEW, pairs.counts[2]],
            levels,
            ..pairs
        })
    }

    /// A kernel with one 16-bit input and no amount gets every pixel value, since it may mix channels.
    fn is_of_whole_words(&self) -> bool {
        let only_input = if self.job.source.is_none() { &self.format } else { &self.source };
        let has_two_inputs = self.job.source.is_some() && self.job.reads_destination();
        !self.job.kernel.amount.exists() && !has_two_inputs && only_input.bytes == 2
    }

    /// The sources and the destinations for the indices from `start` on. The source's value changes fastest, then the
    /// destination's, and then the alpha.
    fn pixels_from(&self, start: u32, length: u32) -> [Vec<u32>; 2] {
        if self.is_of_whole_words() {
            return [0; 2].map(|_| (start..start + length).map(|index| index % WORDS).collect());
        }
        let [sources, destinations, alphas] = self.counts;
        let values = |fields: &Fields, count: u32| -> Vec<u32> {
            (0..count).map(|value| pixel_of(fields, if count == FEW { value * 85 } else { value })).collect()
        };
        let (s_values, d_values, top) =
            (values(&self.source, sources), values(&self.format, destinations), self.source.top);
        let [mut s, mut d] = [0; 2].map(|_| Vec::with_capacity(length.next_multiple_of(sources) as usize));
        for run in start / sources..(start + length).div_ceil(sources) {
            let (kept, alpha) =
                if alphas > 1 { (!top.put(top.max), top.put(run / destinations % alphas)) } else { (!0, 0) };
            s.extend(s_values.iter().map(|value| value & kept | alpha));
            d.resize(s.len(), d_values[(run % destinations) as usize]);
        }
        [(s, &self.source), (d, &self.format)].map(|(mut pixels, fields)| {
            pixels.iter_mut().filter(|_| self.is_tame).for_each(|pixel| *pixel = tamed(fields, *pixel));
            pixels
        })
    }

    /// Calls `visit` with a source, a destination, a level and its parameters, until it fails.
    pub fn each<E>(
        &self,
        mut visit: impl FnMut(&Picture, &Picture, u32, &Params) -> Result<(), E>,
    ) -> Result<(), E> {
        let job = self.job;
        let total = if self.is_of_whole_words() { WORDS } else { self.counts.iter().product() };
        // Dither needs each value on each of the pattern's 16 cells.
        let (total, shifts) = if job.variant.is_dithered { (total.max(4 * WIDTH), 16) } else { (total, 1) };
        let (pixels, width) = (total.min(FRAME_PIXELS), total.min(WIDTH));
        let size = (width, pixels / width);
        let colours = if job.kernel.uses_colour { self.format.colour_values() } else { 1 };
        for start in (0..total).step_by(pixels as usize) {
            let [s, d] = self.pixels_from(start, pixels + 4 * width);
            for shift in 0..shifts {
                let first = (shift / 4 * width + shift % 4) as usize;
                let src =
                    Picture::of_pixels(Layout::tight(size, job.source_bytes()), &self.source, &s[first..]);
                let dst =
                    Picture::of_pixels(Layout::tight(size, self.format.bytes), &self.format, &d[first..]);
                for &level in &self.levels {
                    let mut params = job.params_at(level);
                    for colour in 0..colours {
                        let colour = pixel_of(&self.format, colour);
                        params.colour = if self.is_tame { tamed(&self.format, colour) } else { colour };
                        visit(&src, &dst, level, &params)?;
                    }
                }
            }
        }
        Ok(())
    }
}
