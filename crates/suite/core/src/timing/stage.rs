//! The buffers that a trial runs on, and the clock around a call.

use std::collections::HashMap;
use std::hint::black_box;
use std::time::{Duration, Instant};

use anyhow::Result;
use blit_catalogue::{Bound, Call, Frame, Layout, Params, Rect, Route};

use super::{Settings, Trial, floor};
use crate::check::Failure;
use crate::content::Recipe;
use crate::picture::Picture;
use crate::verify::Verifier;

const PAGE: usize = 4096;
const CACHE_LINE: usize = 64;
const MOST_CACHED_BYTES: usize = 40 << 20;
/// The clock's own cost and step are small beside a sample this long.
const SHORTEST_SAMPLE_NS: f64 = 4_000.0;
/// What a route gets in each round. Its first samples warm the caches and the vector units.
const ROUND_NS: f64 = 120_000.0;

/// One source, destination and output, which every trial reuses.
pub struct Stage<'a> {
    settings: &'a Settings,
    buffers: [Vec<u8>; 3],
    /// What the source and the destination hold, and at what size.
    held: [Option<(Recipe, (u32, u32))>; 2],
    pictures: HashMap<Recipe, Picture>,
    regions: Vec<Rect>,
    params: Params,
}

/// Buffer `index` starts that many thirds into a page, so that no load waits on a store to another.
fn staggered(buffer: &mut [u8], index: usize, length: usize) -> &mut [u8] {
    let start = buffer.as_ptr().align_offset(PAGE) + index * 21 * CACHE_LINE;
    &mut buffer[start..start + length]
}

impl<'a> Stage<'a> {
    pub fn new(trials: &[Trial<'_>], settings: &'a Settings) -> Self {
        let bytes = |trial: &Trial<'_>| {
            trial.workload.pixels() * trial.job.format.bytes().max(trial.job.source_bytes())
        };
        let largest = trials.iter().map(bytes).max().unwrap_or(0);
        let buffers = std::array::from_fn(|_| vec![0; largest + 2 * PAGE]);
        Self {
            settings,
            buffers,
            held: [None; 2],
            pictures: HashMap::new(),
            regions: Vec::new(),
            params: Params::new(0.0),
        }
    }

    /// Fills a buffer with the picture, repeated or cropped.
    fn load(&mut self, index: usize, recipe: Recipe, layout: Layout) -> Result<()> {
        let wanted = Some((recipe, (layout.width, layout.height)));
        if std::mem::replace(&mut self.held[index], wanted) == wanted {
            return Ok(());
        }
        if !self.pictures.contains_key(&recipe) {
            if self.pictures.values().map(|picture| picture.bytes.len()).sum::<usize>() > MOST_CACHED_BYTES {
                self.pictures.clear();
            }
            self.pictures.insert(recipe, recipe.make(self.settings.pictures.as_ref())?);
        }
        let (picture, buffer) =
            (&self.pictures[&recipe], staggered(&mut self.buffers[index], index, layout.length()));
        for (row, tile) in
            buffer.chunks_mut(layout.pitch).zip(picture.bytes.chunks(picture.layout.pitch).cycle())
        {
            row.chunks_mut(tile.len()).for_each(|piece| piece.copy_from_slice(&tile[..piece.len()]));
        }
        Ok(())
    }

    pub fn set<'s>(&'s mut self, trial: &'s Trial<'s>) -> Result<Scene<'s>> {
        let (job, content, size) = (trial.job, trial.content, self.settings.frame().size);
        (self.params, self.regions) = (job.timed_params(), trial.workload.regions());
        let [src, dst] =
            [job.source_bytes(), job.format.bytes()].map(|bytes| Layout::tight(trial.workload.size, bytes));
        if let Some(format) = job.source {
            let key = job.uses_key().then_some(self.params.key);
            self.load(0, Recipe { content, is_source: true, format, size, key }, src)?;
        }
        self.load(1, Recipe { content, is_source: false, format: job.format, size, key: None }, dst)?;

        let [src_buffer, dst_buffer, out_buffer] = &mut self.buffers;
        let src = Frame { bytes: staggered(src_buffer, 0, src.length()), layout: src };
        let dst = Frame { bytes: staggered(dst_buffer, 1, dst.length()), layout: dst };
        let third = (!trial.in_place).then_some(dst);
        let call = Call { src, dst: third, out: dst.layout, regions: &self.regions, params: &self.params };
        Ok(Scene { trial, call, dst, out: staggered(out_buffer, 2, dst.layout.length()) })
    }
}

/// A trial with its buffers filled.
pub struct Scene<'a> {
    trial: &'a Trial<'a>,
    call: Call<'a>,
    dst: Frame<'a>,
    out: &'a mut [u8],
}

impl Scene<'_> {
    pub fn floor_routes(&self) -> Vec<Route> {
        floor::routes(self.trial.job, self.trial.workload)
    }

    /// Holds the very calls that will be timed to the reference, but for cases that are known to fail.
    pub fn verify(&mut self, known: &[Failure]) -> Vec<Failure> {
        let (job, mut failures) = (self.trial.job, Vec::new());
        let mut verifier = Verifier::new(job, self.call, self.dst);
        for case in
            self.trial.cases.iter().filter(|case| known.iter().all(|failure| failure.id != job.case_id(case)))
        {
            let fault = case.routes.iter().find_map(|route| {
                verifier.reset(self.out);
                let ran = (route.bind)(self.call).and_then(|mut bound| bound(self.out));
                ran.map_err(|error| format!("it refused: {error:#}"))
                    .and_then(|()| verifier.judge(self.out, case.tolerance))
                    .err()
            });
            let (width, height) = self.trial.workload.size;
            let detail =
                fault.map(|fault| format!("{width}x{height} of {}: {fault}", self.trial.content.name()));
            failures.extend(detail.map(|detail| Failure { id: job.case_id(case), detail }));
        }
        failures
    }

    /// Each route's nanoseconds in one round.
    pub fn best_of_each(&mut self, routes: &[Route]) -> Result<Vec<f64>> {
        routes.iter().map(|route| self.timer(route)?.best_of_round()).collect()
    }

    pub fn timer(&mut self, route: &Route) -> Result<Timer<'_>> {
        Ok(Timer { bound: (route.bind)(self.call)?, call: self.call, dst: self.dst, out: self.out, batch: 1 })
    }
}

pub struct Timer<'a> {
    bound: Bound<'a>,
    call: Call<'a>,
    dst: Frame<'a>,
    out: &'a mut [u8],
    /// The calls between two readings of the clock.
    batch: u32,
}

impl Timer<'_> {
    /// Blending in place again and again converges on data that may take a shortcut. This puts the
    /// destination back, then leaves the caches as a call would.
    fn restore(&mut self) {
        let (src, layout) = (self.call.src, self.dst.layout);
        let rows = || {
            self.call.regions.iter().flat_map(|&rect| (rect.y..rect.y + rect.height).map(move |y| (rect, y)))
        };
        for span in rows().map(|(rect, y)| layout.span(rect, y)) {
            self.out[span.clone()].copy_from_slice(&self.dst.bytes[span]);
        }
        for (rect, y) in rows() {
            for row in [&src.bytes[src.layout.span(rect, y)], &self.out[layout.span(rect, y)]] {
                black_box(row.iter().step_by(CACHE_LINE).chain(row.last()).fold(0, |all, byte| all ^ byte));
            }
        }
    }

    /// The nanoseconds of one call, and of the batch that it is the mean of.
    fn batch(&mut self) -> Result<(f64, f64)> {
        if self.call.dst.is_none() {
            self.restore();
        }
        let start = Instant::now();
        for _ in 0..self.batch {
            (self.bound)(black_box(self.out))?;
        }
        let elapsed = start.elapsed().as_nanos() as f64;
        Ok((elapsed / f64::from(self.batch), elapsed))
    }

    /// The nanoseconds of one call, from a batch that is long enough for the clock.
    fn sample(&mut self) -> Result<f64> {
        loop {
            match self.batch()? {
                (each, all) if all >= SHORTEST_SAMPLE_NS => return Ok(each),
                _ => self.batch *= 2,
            }
        }
    }

    /// The time of this many calls, without the restoring between them.
    pub fn total_of(&mut self, calls: u64) -> Result<Duration> {
        let (mut left, mut total) = (calls, 0.0);
        while left > 0 {
            self.batch = self.batch.min(left.try_into().unwrap_or(u32::MAX));
            total += self.batch()?.1;
            left -= u64::from(self.batch);
        }
        Ok(Duration::from_nanos(total as u64))
    }

    /// The first sample pays for lazy set-up and cold caches, so there are always two.
    pub fn best_of_round(&mut self) -> Result<f64> {
        let (mut best, mut spent) = (self.sample()?, 0.0);
        while spent < ROUND_NS {
            let sample = self.sample()?;
            (best, spent) = (best.min(sample), spent + sample * f64::from(self.batch));
        }
        Ok(best)
    }
}
