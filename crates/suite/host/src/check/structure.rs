//! Frames with the structure that people optimise for. None of it is left to the seed.

use blit_measure::reference::Fields;
use blit_measure::tamed;
use blit_measure::{Layout, Params, Picture, special};

use super::inputs::Inputs;
use super::probe::{NoneLeft, Probe};

/// Wider than any vector of bytes, with a tail.
const WIDTH: u32 = 67;

/// Whether the pixel at a column and a row differs from the rest.
type Pattern = fn(u32, u32) -> bool;
const ODD_PIXEL: Pattern = |x, y| x == y;
/// A run ends at each column in turn.
const TWO_RUNS: Pattern = |x, y| x >= y;
/// Each row repeats the one before, but for one pixel.
const ODD_PIXEL_IN_EVERY_OTHER_ROW: Pattern = |x, y| 2 * x + 1 == y;

impl Inputs<'_> {
    fn fields(&self) -> [Fields; 2] {
        [self.job.source.unwrap_or(self.job.format), self.job.format].map(Fields::of)
    }

    fn structured_layouts(&mut self, rows_for_a_column: u32) -> [Layout; 2] {
        let width = if self.random.is_tame { WIDTH.next_multiple_of(4) } else { WIDTH };
        self.random.layouts((width, width * rows_for_a_column), false)
    }

    /// The timed amount, and the largest.
    pub(super) fn main_params(&self) -> Vec<Params> {
        let mut all = vec![self.job.timed_params(), self.job.params_at(self.job.kernel.amount.max)];
        all.dedup_by(|a, b| a.amount == b.amount);
        all
    }

    /// Flat frames, in which the pixels of a pattern have the bits of `flip` turned over, in the source or in the
    /// destination. The source is clear, solid, the key, translucent, or equal to the destination.
    fn patterned(&mut self, pattern: Pattern, layouts: [Layout; 2], flip: u32) -> Result<(), NoneLeft> {
        let (fields, is_tame) = (self.fields(), self.random.is_tame);
        let picture = |side: usize, value: u32, flip: u32| {
            Picture::from_fn(layouts[side], &fields[side], |x, y| {
                let pixel = if pattern(x, y) { value ^ flip } else { value };
                if is_tame { tamed(&fields[side], pixel) } else { pixel }
            })
        };
        let background = 0x9A5C_36D7;
        let mut sources = vec![background];
        if self.job.source.is_some() {
            sources.extend([0, u32::MAX, 0x63A5_C96B]);
        }
        sources.extend(self.job.uses_key().then(|| self.job.timed_params().key));
        let [flat_dst, odd_dst] = [0, flip].map(|flip| picture(1, background, flip));
        for value in sources {
            let [flat_src, odd_src] = [0, flip].map(|flip| picture(0, value, flip));
            for params in self.main_params() {
                self.prober.probe(&Probe::whole(&flat_src, &odd_dst, &params, true))?;
                self.prober.probe(&Probe::whole(&odd_src, &flat_dst, &params, true))?;
            }
        }
        Ok(())
    }

    /// One odd pixel at every position.
    pub(super) fn odd_pixels(&mut self) -> Result<(), NoneLeft> {
        let layouts = self.structured_layouts(1);
        self.patterned(ODD_PIXEL, layouts, u32::MAX)
    }

    /// Odd pixels that differ in one byte alone, runs, and rows that repeat.
    pub(super) fn finer_structure(&mut self) -> Result<(), NoneLeft> {
        let [square, tall] = [1, 2].map(|rows| self.structured_layouts(rows));
        for byte in 0..self.job.source_bytes().max(self.job.format.bytes()) {
            self.patterned(ODD_PIXEL, square, 0x90 << (8 * byte))?;
        }
        self.patterned(TWO_RUNS, square, u32::MAX)?;
        self.patterned(ODD_PIXEL_IN_EVERY_OTHER_ROW, tall, u32::MAX)
    }

    /// A flat frame, and then new pixels at the same addresses.
    pub(super) fn reused_buffers(&mut self) -> Result<(), NoneLeft> {
        let (fields, is_tame) = (self.fields(), self.random.is_tame);
        let flat_pixels = special::pixels(self.job.source.unwrap_or(self.job.format), is_tame);
        // Each has a size of its own, so that it is new to any code that remembers.
        for (height, pixel) in (2..).zip(flat_pixels) {
            let layouts = self.random.layouts((36, height), false);
            let flat = Picture::from_fn(layouts[0], &fields[0], |_, _| pixel);
            for params in self.main_params() {
                let scene = self.random.scene_on(layouts, params);
                for src in [&flat, &flat, &scene.src] {
                    self.prober.probe(&Probe::whole(src, &scene.dst, &scene.params, true))?;
                }
            }
        }
        Ok(())
    }

    /// The values that a static variable starts with, so that a table for "the last amount" is seen to be missing.
    pub(super) fn zeros_first(&mut self) -> Result<(), NoneLeft> {
        let params = Params { key: 0, colour: 0, ..self.job.params_at(self.job.kernel.amount.min) };
        let layouts = self.random.layouts((132, 8), false);
        let scene = self.random.scene_on(layouts, params);
        self.prober.probe(&Probe::whole(&scene.src, &scene.dst, &scene.params, true))
    }
}
