//! All trials in turn, round after round, so that drift hits them alike.

use anyhow::Result;

use super::{Clock, LoadedTrial, Stage, Trial, floor, yardstick};
use crate::prelude::*;
use crate::records::{Measurement, ROUNDS};
use crate::{Backend, Case, DEFAULT_BACKEND, Route};

pub const QUIET_SAMPLES: usize = 5;

/// The middle value, or the upper of two. `values` must not be empty.
pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// The median of the quietest samples, and their median absolute deviation.
///
/// Other work on the machine only ever adds time, and often for seconds on end.
pub fn quiet_median(samples: &[f64]) -> (f64, f64) {
    let mut quiet = samples.to_vec();
    quiet.sort_by(f64::total_cmp);
    quiet.truncate(QUIET_SAMPLES);
    let typical = median(quiet.clone());
    (typical, median(quiet.iter().map(|sample| (sample - typical).abs()).collect()))
}

/// The samples of one route.
#[derive(Clone, Default)]
struct Samples(Vec<f64>);

/// The samples of each route of a case, or of the floor.
#[derive(Clone, Default)]
pub struct RouteSamples(Vec<Samples>);

struct Fastest {
    route: usize,
    median: f64,
    deviation: f64,
}

impl RouteSamples {
    pub fn push(&mut self, route: usize, cost: f64) {
        self.0.resize(self.0.len().max(route + 1), Samples::default());
        self.0[route].0.push(cost);
    }

    /// Adds one round of each route.
    pub fn take(&mut self, loaded: &mut LoadedTrial<'_>, routes: &[Route], clock: &dyn Clock) -> Result<()> {
        for (index, route) in routes.iter().enumerate() {
            self.push(index, loaded.timer(route, clock)?.best_of_round()?);
        }
        Ok(())
    }

    fn fastest(&self) -> Option<Fastest> {
        let summary = |(route, samples): (usize, &Samples)| {
            let (median, deviation) = quiet_median(&samples.0);
            Fastest { route, median, deviation }
        };
        self.0.iter().enumerate().map(summary).min_by(|a, b| a.median.total_cmp(&b.median))
    }

    /// `None` if the case or the floor has no samples.
    pub fn measurement(
        &self,
        trial: &Trial<'_>,
        case: &Case,
        floor: &Self,
        method: &str,
    ) -> Option<Measurement> {
        let fastest = self.fastest()?;
        let blits = trial.workload.regions().len() as f64;
        let per_blit = |time: f64| libm::round(time / blits * 100.0) / 100.0;
        let work = trial.work(method);
        Some(Measurement {
            backend: case.backend.clone(),
            route: case.routes[fastest.route].label(work.width).into(),
            work,
            median_ns: per_blit(fastest.median).max(0.01),
            floor_ns: per_blit(floor.fastest()?.median).max(0.01),
            mad_ns: per_blit(fastest.deviation),
            compute_ns: None,
        })
    }
}

/// Some CPUs lower their clock after a 512-bit instruction, for most of a millisecond. Whatever may use
/// one comes late in a turn, so that it slows nothing but itself.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    Early,
    Default,
    Late,
}

impl Place {
    fn of(case: &Case) -> Self {
        match Backend::from_name(&case.backend) {
            Some(backend) if backend == Backend::Autovec || backend.vector_bytes() >= 64 => Self::Late,
            _ if case.backend == DEFAULT_BACKEND => Self::Default,
            _ => Self::Early,
        }
    }
}

/// Waits until 512-bit instructions no longer slow what follows. Only a host has them, so the unit is nanoseconds.
fn let_clock_recover(clock: &dyn Clock) {
    const RECOVERY_NS: f64 = 800_000.0;
    let mut waited = 0.0;
    while floor::widest_vector_bytes() >= 64 && waited < RECOVERY_NS {
        waited += clock.measure(&mut || _ = yardstick::sample(clock));
    }
}

struct TrialSamples {
    floor: RouteSamples,
    yardstick: Vec<f64>,
    cases: Vec<RouteSamples>,
}

pub struct Rounds<'a> {
    trials: &'a [Trial<'a>],
    samples: Vec<TrialSamples>,
}

impl<'a> Rounds<'a> {
    pub fn new(trials: &'a [Trial<'a>]) -> Self {
        let empty = |trial: &Trial<'_>| TrialSamples {
            floor: RouteSamples::default(),
            yardstick: Vec::new(),
            cases: vec![RouteSamples::default(); trial.cases.len()],
        };
        Self { trials, samples: trials.iter().map(empty).collect() }
    }

    /// Gives one trial its turn. `before_case` is told each case that is about to run.
    pub fn take_turn(
        &mut self,
        index: usize,
        stage: &mut Stage<'_>,
        clock: &dyn Clock,
        before_case: &mut dyn FnMut(&Case),
    ) -> Result<()> {
        let trial = &self.trials[index];
        let samples = &mut self.samples[index];
        let mut loaded = stage.load(trial);
        let floor = floor::routes(trial.job, trial.workload);
        let mut take_floor = |loaded: &mut LoadedTrial<'_>, is_widest: bool| -> Result<()> {
            for (index, route) in
                floor.iter().enumerate().filter(|(_, route)| (route.name == floor::WIDEST) == is_widest)
            {
                samples.floor.push(index, loaded.timer(route, clock)?.best_of_round()?);
            }
            Ok(())
        };
        // New buffers take several passes to settle in the caches, which the floor's loops give them.
        take_floor(&mut loaded, false)?;
        for place in [Place::Early, Place::Default, Place::Late] {
            for (case, case_samples) in
                trial.cases.iter().zip(&mut samples.cases).filter(|(case, _)| Place::of(case) == place)
            {
                before_case(case);
                case_samples.take(&mut loaded, &case.routes, clock)?;
            }
            if place != Place::Default {
                take_floor(&mut loaded, place == Place::Late)?;
            }
        }
        let_clock_recover(clock);
        samples.yardstick.push(yardstick::sample(clock));
        Ok(())
    }

    pub fn measurements(&self) -> Vec<Measurement> {
        let mut measurements = Vec::new();
        for (trial, samples) in
            self.trials.iter().zip(&self.samples).filter(|(_, samples)| !samples.yardstick.is_empty())
        {
            // A coarse clock reads 0 for it.
            let compute_ns = Some(quiet_median(&samples.yardstick).0).filter(|&time| time > 0.0);
            for (case, case_samples) in trial.cases.iter().zip(&samples.cases) {
                let measurement = case_samples.measurement(trial, case, &samples.floor, ROUNDS);
                measurements.extend(measurement.map(|measurement| Measurement { compute_ns, ..measurement }));
            }
        }
        measurements
    }
}
