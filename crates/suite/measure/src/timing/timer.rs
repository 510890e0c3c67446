//! The clock around a call.

use core::hint::black_box;

use anyhow::Result;

use crate::{Bound, Call, Frame, Route};

pub(super) const CACHE_LINE: usize = 64;

/// What a runner measures with. Its unit is nanoseconds, instructions or cycles.
pub trait Clock {
    fn measure(&self, work: &mut dyn FnMut()) -> f64;
    /// The clock's own cost and step are small beside a sample this long.
    fn shortest_sample(&self) -> f64;
    /// What a route gets in each round, after a first sample that warms the caches and the vector units.
    fn round(&self) -> f64;
    /// The least difference between two readings.
    fn step(&self) -> f64;
    /// How long a turn may wait for the machine to come back to its speed.
    fn patience(&self) -> f64 {
        0.0
    }
    /// What it reads for no work.
    fn overhead(&self) -> f64 {
        0.0
    }
}

pub struct Timer<'a> {
    clock: &'a dyn Clock,
    pub(super) bound: Bound<'a>,
    call: Call<'a>,
    dst: Frame<'a>,
    pub(super) out: &'a mut [u8],
    /// The calls between two readings of the clock.
    batch: u32,
}

impl<'a> Timer<'a> {
    pub(super) fn new(
        route: &Route,
        clock: &'a dyn Clock,
        call: Call<'a>,
        dst: Frame<'a>,
        out: &'a mut [u8],
    ) -> Result<Self> {
        Ok(Self { clock, bound: (route.bind)(call)?, call, dst, out, batch: 1 })
    }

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

    /// The cost of one batch of calls.
    fn batch(&mut self) -> Result<f64> {
        if self.call.dst.is_none() {
            self.restore();
        }
        let mut outcome = Ok(());
        let cost = self
            .clock
            .measure(&mut || outcome = (0..self.batch).try_for_each(|_| (self.bound)(black_box(self.out))));
        outcome.map(|()| cost)
    }

    /// The cost of one call, from a batch that is long enough for the clock.
    pub fn sample(&mut self) -> Result<f64> {
        loop {
            let cost = self.batch()?;
            if cost >= self.clock.shortest_sample() {
                return Ok(cost / f64::from(self.batch));
            }
            self.batch *= 2;
        }
    }

    /// Gives `watch` one call to make, on a fresh destination.
    pub fn watch_one_call<T>(&mut self, watch: impl FnOnce(&mut dyn FnMut()) -> T) -> T {
        self.restore();
        watch(&mut || _ = (self.bound)(self.out))
    }

    /// The least change in the cost of one call that a sample can show.
    pub fn resolution(&self) -> f64 {
        self.clock.step() / f64::from(self.batch)
    }

    /// Makes calls until one costs no more than a tenth over `usual`, or until the cost has not fallen for `patience`.
    /// It returns how long it waited.
    ///
    /// Memory can be slow for milliseconds after other work, and for far longer after page faults.
    pub fn settle(&mut self, usual: Option<f64>, patience: f64) -> Result<f64> {
        let (mut least, mut waited, mut fell_at) = (f64::MAX, 0.0, 0.0);
        while waited - fell_at < patience {
            let cost = self.sample()?;
            if usual.is_some_and(|usual| cost <= 1.1 * usual) {
                break;
            }
            waited += cost * f64::from(self.batch);
            if cost < 0.95 * least {
                (least, fell_at) = (cost, waited);
            }
        }
        Ok(waited)
    }

    /// The least cost of one call among this many.
    pub fn least_of(&mut self, calls: u64) -> Result<f64> {
        let (mut least, mut done) = (self.sample()?, u64::from(self.batch));
        while done < calls {
            least = least.min(self.sample()?);
            done += u64::from(self.batch);
        }
        Ok(least)
    }

    /// The least cost of one call. The first sample pays for lazy set-up and cold caches.
    pub fn best_of_round(&mut self) -> Result<f64> {
        let mut best = self.sample()?;
        let mut spent = 0.0;
        while spent < self.clock.round() {
            let sample = self.sample()?;
            best = best.min(sample);
            spent += sample * f64::from(self.batch);
        }
        Ok(best)
    }
}
