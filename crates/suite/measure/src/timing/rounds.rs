//! All trials in turn, round after round, so that drift hits them alike.

use alloc::collections::BTreeMap;

use anyhow::Result;

use super::floor::{self, Traffic};
use super::{Buffers, Clock, LoadedTrial, Summary, Timer, Trial, arithmetic};
use crate::prelude::*;
use crate::records::Measurement;
use crate::verify::Failure;
use crate::{Backend, Case, DEFAULT_BACKEND, Origin, Route};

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

impl RouteSamples {
    /// Adds one round of a route.
    fn take(&mut self, route: usize, timer: &mut Timer<'_>) -> Result<()> {
        let cost = timer.best_of_round()?;
        self.0.resize(self.0.len().max(route + 1), Samples::default());
        self.0[route].costs.push(cost);
        self.0[route].resolution = timer.resolution();
        Ok(())
    }

    fn rounds(&self) -> usize {
        self.0.iter().map(|samples| samples.costs.len()).max().unwrap_or(0)
    }

    /// Of the routes with these numbers, the fastest one's number and time.
    fn fastest(&self, is_wanted: impl Fn(usize) -> bool) -> Option<(usize, Summary)> {
        let summary = |(route, samples): (usize, &Samples)| {
            let summary = Summary::of(&samples.costs);
            // Equal readings of a coarse clock do not mean equal times.
            (route, Summary { deviation: summary.deviation.max(samples.resolution), ..summary })
        };
        let wanted = self.0.iter().enumerate().filter(|(route, _)| is_wanted(*route));
        wanted.map(summary).min_by(|a, b| a.1.median.total_cmp(&b.1.median))
    }

    /// `None` if the case has no samples.
    fn measurement(&self, trial: &Trial<'_>, case: &Case, floor: Summary) -> Option<Measurement> {
        let (route, time) = self.fastest(|_| true)?;
        let plain = self.fastest(|route| case.origin == Origin::Peer && case.routes[route].is_plain);
        let blits = trial.workload.regions().len() as f64;
        let per_blit = |time: f64| libm::round(time / blits * 100.0) / 100.0;
        let work = trial.work();
        let route = match case.routes[route].name {
            "" if case.origin == Origin::Library => trial.job.algorithm_of(case, work.width),
            name => name,
        };
        Some(Measurement {
            backend: case.backend.clone(),
            route: route.into(),
            work,
            median_ns: per_blit(time.median).max(0.01),
            plain_ns: plain.map(|(_, plain)| per_blit(plain.median).max(0.01)),
            floor_ns: per_blit(floor.median).max(0.01),
            mad_ns: per_blit(time.deviation),
            drift: time.drift.max(floor.drift).max(plain.map_or(0.0, |(_, plain)| plain.drift)),
            compute_ns: None,
            parts: Vec::new(),
            steps_off: None,
        })
    }
}

/// The floor of all the trials that move the same bytes.
struct Floor {
    routes: Vec<Route>,
    samples: RouteSamples,
}

impl Floor {
    fn take(&mut self, loaded: &mut LoadedTrial<'_>, clock: &dyn Clock, is_widest: bool) -> Result<()> {
        let mut routes =
            self.routes.iter().enumerate().filter(|(_, route)| (route.name == floor::WIDEST) == is_widest);
        routes.try_for_each(|(index, route)| self.samples.take(index, &mut loaded.timer(route, clock)?))
    }

    /// A loop whose speed tells whether the machine has settled, and its usual time. It leaves the clock as it is.
    fn probe(&self) -> (Route, Option<f64>) {
        let index = self.routes.iter().position(|route| route.name != floor::WIDEST).unwrap_or(0);
        (
            self.routes[index].clone(),
            self.samples.fastest(|route| route == index).map(|(_, time)| time.median),
        )
    }
}

/// Some CPUs lower their clock after a 512-bit instruction, for most of a millisecond. Whatever may use
/// one comes late in a turn, so that it slows nothing but itself.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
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
    /// It has one sample for each round.
    arithmetic: Vec<f64>,
    cases: Vec<RouteSamples>,
}

fn has_failed(failures: &[Failure], trial: &Trial<'_>, case: &Case) -> bool {
    failures.iter().any(|failure| failure.id == trial.job.case_id(case))
}

pub struct Rounds<'a> {
    trials: &'a [Trial<'a>],
    samples: Vec<TrialSamples>,
    floors: BTreeMap<(Traffic, bool), Floor>,
    /// The cases whose timed calls were wrong. They are timed no more, and have no measurement.
    pub failures: Vec<Failure>,
}

impl<'a> Rounds<'a> {
    pub fn new(trials: &'a [Trial<'a>]) -> Self {
        let empty = |trial: &Trial<'_>| TrialSamples {
            arithmetic: Vec::new(),
            cases: vec![RouteSamples::default(); trial.cases.len()],
        };
        Self {
            trials,
            samples: trials.iter().map(empty).collect(),
            floors: BTreeMap::new(),
            failures: Vec::new(),
        }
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
        let (trial, samples) = (&self.trials[index], &mut self.samples[index]);
        let round = samples.arithmetic.len();
        let mut loaded = buffers.load_for_round(trial, round);
        let new_floor = || Floor { routes: floor::routes(trial.floor().0), samples: RouteSamples::default() };
        let floor = self.floors.entry(trial.floor()).or_insert_with(new_floor);
        let takes_floor = floor.samples.rounds() <= round;

        let ((probe, usual), mut patience) = (floor.probe(), clock.patience());
        let mut settle = |loaded: &mut LoadedTrial<'_>| -> Result<()> {
            patience -= loaded.timer(&probe, clock)?.settle(usual, patience)?;
            Ok(())
        };
        if takes_floor {
            settle(&mut loaded)?;
            floor.take(&mut loaded, clock, false)?;
        }
        let mut cases: Vec<_> = trial.cases.iter().zip(&mut samples.cases).collect();
        cases.sort_by_key(|(case, _)| Place::of(case));
        for (case, case_samples) in cases {
            before_case(case);
            for (index, route) in case.routes.iter().enumerate() {
                if has_failed(&self.failures, trial, case) {
                    break;
                }
                settle(&mut loaded)?;
                if round == 0 || case.origin == Origin::Custom {
                    let taken = loaded.verified(case, route, clock, |timer| case_samples.take(index, timer));
                    self.failures.extend(taken.err());
                } else {
                    case_samples.take(index, &mut loaded.timer(route, clock)?)?;
                }
            }
        }
        if takes_floor {
            settle(&mut loaded)?;
            floor.take(&mut loaded, clock, true)?;
        }
        if takes_floor || trial.cases.iter().any(|case| Place::of(case) == Place::Late) {
            let_clock_recover(clock);
        }
        samples.arithmetic.push(arithmetic::sample(clock));
        Ok(())
    }

    /// A trial has none before its first turn.
    pub fn measurements_of(&self, index: usize) -> Vec<Measurement> {
        let (trial, samples) = (&self.trials[index], &self.samples[index]);
        let floor = self.floors.get(&trial.floor()).and_then(|floor| floor.samples.fastest(|_| true));
        let measurement = |(case, case_samples): (&&Case, &RouteSamples)| {
            let measurement = case_samples.measurement(trial, case, floor?.1)?;
            // A coarse clock reads 0 for it.
            let compute_ns = Some(Summary::of(&samples.arithmetic).median).filter(|&time| time > 0.0);
            Some(Measurement { compute_ns, ..measurement })
        };
        let cases = trial.cases.iter().zip(&samples.cases);
        cases.filter(|(case, _)| !has_failed(&self.failures, trial, case)).filter_map(measurement).collect()
    }

    pub fn measurements(&self) -> Vec<Measurement> {
        (0..self.trials.len()).flat_map(|index| self.measurements_of(index)).collect()
    }
}
