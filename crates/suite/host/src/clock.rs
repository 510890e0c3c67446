//! The host's clock, and how much of its time the rounds get.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use anyhow::Result;
use blit_measure::timing::{Clock, QUIET_SAMPLES};

use crate::progress;

/// Nanoseconds.
pub struct WallClock;

impl Clock for WallClock {
    fn measure(&self, work: &mut dyn FnMut()) -> f64 {
        let start = Instant::now();
        work();
        start.elapsed().as_nanos() as f64
    }

    fn shortest_sample(&self) -> f64 {
        4_000.0
    }

    fn round(&self) -> f64 {
        120_000.0
    }

    fn patience(&self) -> f64 {
        8e6
    }

    fn step(&self) -> f64 {
        static STEP: LazyLock<f64> = LazyLock::new(|| {
            let readings = (0..1_000).map(|_| WallClock.measure(&mut || ()));
            readings.filter(|&reading| reading > 0.0).reduce(f64::min).unwrap_or(1.0)
        });
        *STEP
    }

    fn overhead(&self) -> f64 {
        static OVERHEAD: LazyLock<f64> = LazyLock::new(|| {
            let mean = |_| (0..100).map(|_| WallClock.measure(&mut || ())).sum::<f64>() / 100.0;
            (0..20).map(mean).fold(f64::MAX, f64::min)
        });
        *OVERHEAD
    }
}

/// How many rounds to take.
#[derive(Clone, Copy)]
pub struct Effort {
    /// In place of as many as fit in the time.
    pub rounds: Option<usize>,
    pub time: Duration,
}

impl Effort {
    /// Calls `take_round` until the effort is spent, and returns how often. It is told whether to time only what is not
    /// steady, and says whether it found anything to time.
    pub(crate) fn spend(self, mut take_round: impl FnMut(bool) -> Result<bool>) -> Result<usize> {
        let (start, bar, mut taken) = (Instant::now(), progress::bar("timing", 100), 0);
        let share_done = |taken: usize| {
            let share_of = |wanted: usize| taken as f64 / wanted as f64;
            self.rounds
                .map_or(start.elapsed().div_duration_f64(self.time).min(share_of(QUIET_SAMPLES)), share_of)
        };
        while share_done(taken) < 1.0 {
            take_round(false)?;
            taken += 1;
            bar.set_position((100.0 * share_done(taken)) as u64);
        }
        let end = Instant::now() + self.time / 3;
        while self.rounds.is_none() && Instant::now() < end && take_round(true)? {}
        Ok(taken)
    }
}
