//! All trials in turn, round after round, so that drift hits them alike.

use anyhow::Result;

use super::{Buffers, Clock, LoadedTrial, Timer, Trial, arithmetic, floor};
use crate::prelude::*;
use crate::records::Measurement;
use crate::verify::Failure;
use crate::{Backend, Case, DEFAULT_BACKEND, Origin};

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
struct Samples {
    costs: Vec<f64>,
    /// The least difference that the clock could show between two of them.
    resolution: f64,
}

/// The samples of each route of a case, or of the floor.
#[derive(Clone, Default)]
struct RouteSamples(Vec<Samples>);

struct Fastest {
    route: usize,
    median: f64,
    deviation: f64,
}

impl RouteSamples {
    /// Adds one round of a route.
    fn take(&mut self, route: usize, timer: &mut Timer<'_>) -> Result<()> {
        timer.best_of_round().map(|cost| self.push(route, cost, timer))
    }

    fn push(&mut self, route: usize, cost: f64, timer: &Timer<'_>) {
        self.0.resize(self.0.len().max(route + 1), Samples::default());
        self.0[route].costs.push(cost);
        self.0[route].resolution = timer.resolution();
    }

    fn fastest(&self) -> Option<Fastest> {
        let summary = |(route, samples): (usize, &Samples)| {
            let (median, deviation) = quiet_median(&samples.costs);
            // Equal readings of a coarse clock do not mean equal times.
            Fastest { route, median, deviation: deviation.max(samples.resolution) }
        };
        self.0.iter().enumerate().map(summary).min_by(|a, b| a.median.total_cmp(&b.median))
    }

    /// `None` if the case or the floor has no samples.
    fn measurement(&self, trial: &Trial<'_>, case: &Case, floor: &Self) -> Option<Measurement> {
        let fastest = self.fastest()?;
        let blits = trial.workload.regions().len() as f64;
        let per_blit = |time: f64| libm::round(time / blits * 100.0) / 100.0;
        let work = trial.work();
        let route = match case.origin {
            Origin::Library => (trial.job.algorithm)(Backend::from_name(&case.backend), work.width),
            _ => case.routes[fastest.route].name,
        };
        Some(Measurement {
            backend: case.backend.clone(),
            route: route.into(),
            work,
            median_ns: per_blit(fastest.median).max(0.01),
            floor_ns: per_blit(floor.fastest()?.median).max(0.01),
            mad_ns: per_blit(fastest.deviation),
            compute_ns: None,
            parts: Vec::new(),
            steps_off: None,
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
            Some(backend) if backend == Backend::Autovec || backend.is_avx512() => Self::Late,
            _ if case.backend == DEFAULT_BACKEND => Self::Default,
            _ => Self::Early,
        }
    }
}

/// Waits until 512-bit instructions no longer slow what follows. Only a host has them, so the unit is nanoseconds.
pub(super) fn let_clock_recover(clock: &dyn Clock) {
    const RECOVERY_NS: f64 = 800_000.0;
    let mut waited = 0.0;
    while Backend::Avx512.is_available() && waited < RECOVERY_NS {
        waited += clock.measure(&mut || _ = arithmetic::sample(clock));
    }
}

struct TrialSamples {
    floor: RouteSamples,
    arithmetic: Vec<f64>,
    cases: Vec<RouteSamples>,
}

fn has_failed(failures: &[Failure], trial: &Trial<'_>, case: &Case) -> bool {
    failures.iter().any(|failure| failure.id == trial.job.case_id(case))
}

pub struct Rounds<'a> {
    trials: &'a [Trial<'a>],
    samples: Vec<TrialSamples>,
    /// The cases whose timed calls were wrong. They are timed no more, and have no measurement.
    pub failures: Vec<Failure>,
}

impl<'a> Rounds<'a> {
    pub fn new(trials: &'a [Trial<'a>]) -> Self {
        let empty = |trial: &Trial<'_>| TrialSamples {
            floor: RouteSamples::default(),
            arithmetic: Vec::new(),
            cases: vec![RouteSamples::default(); trial.cases.len()],
        };
        Self { trials, samples: trials.iter().map(empty).collect(), failures: Vec::new() }
    }

    /// Gives one trial its turn. `before_case` is told each case that is about to run.
    ///
    /// Every case is verified after its first round, and a user's function after every round.
    pub fn take_turn(
        &mut self,
        index: usize,
        buffers: &mut Buffers<'_>,
        clock: &dyn Clock,
        before_case: &mut dyn FnMut(&Case),
    ) -> Result<()> {
        let trial = &self.trials[index];
        let samples = &mut self.samples[index];
        let is_first_round = samples.arithmetic.is_empty();
        let mut loaded = buffers.load(trial);
        let floor = floor::routes(trial.job, trial.workload);
        let mut take_floor = |loaded: &mut LoadedTrial<'_>, is_widest: bool| -> Result<()> {
            for (index, route) in
                floor.iter().enumerate().filter(|(_, route)| (route.name == floor::WIDEST) == is_widest)
            {
                samples.floor.take(index, &mut loaded.timer(route, clock)?)?;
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
                for (index, route) in case.routes.iter().enumerate() {
                    if has_failed(&self.failures, trial, case) {
                        break;
                    } else if is_first_round || case.origin == Origin::Custom {
                        let taken =
                            loaded.verified(case, route, clock, |timer| case_samples.take(index, timer));
                        self.failures.extend(taken.err());
                    } else {
                        case_samples.take(index, &mut loaded.timer(route, clock)?)?;
                    }
                }
            }
            if place != Place::Default {
                take_floor(&mut loaded, place == Place::Late)?;
            }
        }
        let_clock_recover(clock);
        samples.arithmetic.push(arithmetic::sample(clock));
        Ok(())
    }

    /// For a sampler with its own schedule. It gives the cost of so many calls of one case, and keeps the best as a round.
    pub fn take_calls(
        &mut self,
        (index, place): (usize, usize),
        calls: u64,
        buffers: &mut Buffers<'_>,
        clock: &dyn Clock,
    ) -> Result<f64> {
        let (trial, samples) = (&self.trials[index], &mut self.samples[index].cases[place]);
        let case = trial.cases[place];
        let (mut loaded, is_first) = (buffers.load(trial), samples.0.is_empty());
        let mut take = |timer: &mut Timer<'_>| {
            let (total, least) = timer.total_and_least_of(calls)?;
            samples.push(0, least, timer);
            Ok(total)
        };
        if is_first {
            Ok(loaded.verified(case, &case.routes[0], clock, take)?)
        } else {
            take(&mut loaded.timer(&case.routes[0], clock)?)
        }
    }

    /// Gives a trial's floor enough rounds, if [`take_calls`](Self::take_calls) has timed one of its cases.
    pub fn take_floor(&mut self, index: usize, buffers: &mut Buffers<'_>, clock: &dyn Clock) -> Result<()> {
        let (trial, samples) = (&self.trials[index], &mut self.samples[index]);
        if samples.cases.iter().all(|case| case.0.is_empty()) {
            return Ok(());
        }
        let mut loaded = buffers.load(trial);
        for _ in 0..2 * QUIET_SAMPLES {
            for (index, route) in floor::routes(trial.job, trial.workload).iter().enumerate() {
                samples.floor.take(index, &mut loaded.timer(route, clock)?)?;
            }
            samples.arithmetic.push(arithmetic::sample(clock));
        }
        Ok(())
    }

    pub fn measurements(&self) -> Vec<Measurement> {
        let mut measurements = Vec::new();
        for (trial, samples) in
            self.trials.iter().zip(&self.samples).filter(|(_, samples)| !samples.arithmetic.is_empty())
        {
            // A coarse clock reads 0 for it.
            let compute_ns = Some(quiet_median(&samples.arithmetic).0).filter(|&time| time > 0.0);
            let cases = trial.cases.iter().zip(&samples.cases);
            for (case, case_samples) in cases.filter(|(case, _)| !has_failed(&self.failures, trial, case)) {
                let measurement = case_samples.measurement(trial, case, &samples.floor);
                measurements.extend(measurement.map(|measurement| Measurement { compute_ns, ..measurement }));
            }
        }
        measurements
    }
}
