//! Times cases beside the floor, in interleaved rounds.

mod floor;
mod plan;
mod stage;
mod workload;

use std::time::{Duration, Instant};

use anyhow::Result;

use crate::check::{self, Depth, Failure};
use crate::results::{Measurement, Results};
use crate::{Suite, progress};
pub use plan::{Settings, Trial, plan};
pub use stage::{Stage, Timer};
pub use workload::Workload;

/// The seed of the check that comes before timing.
pub const CHECK_SEED: u64 = 1;
const QUIET_SAMPLES: usize = 5;
const FEWEST_ROUNDS: usize = QUIET_SAMPLES;
const MOST_ROUNDS: usize = 120;
const TIME_FOR_ROUNDS: Duration = Duration::from_secs(45);
/// A small selection finishes its rounds within one spell of noise unless it is given this long.
const TIME_FOR_EACH_TRIAL: Duration = Duration::from_secs(2);

/// One route's time in each round, in nanoseconds.
pub type Samples = Vec<f64>;

/// The middle value, or the upper of two. `values` must not be empty.
pub(crate) fn median(mut values: Vec<f64>) -> f64 {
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

/// The index of the fastest route, its median and its deviation.
pub fn fastest(routes: &[Samples]) -> Option<(usize, (f64, f64))> {
    let timed = routes.iter().enumerate().filter(|(_, samples)| !samples.is_empty());
    timed.map(|(index, samples)| (index, quiet_median(samples))).min_by(|a, b| a.1.0.total_cmp(&b.1.0))
}

/// Drops from the trials each case that fails the quick check, or whose timed output is wrong.
pub fn drop_wrong_cases(
    trials: &mut [Trial<'_>],
    stage: &mut Stage<'_>,
    depth: Depth,
) -> Result<Vec<Failure>> {
    let mut jobs: Vec<_> = trials.iter().map(|trial| trial.job.clone()).collect();
    jobs.sort_by_cached_key(|job| job.id());
    jobs.dedup_by_key(|job| job.id());
    let mut failures = check::run(&jobs, CHECK_SEED, depth).failures;
    for trial in trials.iter() {
        let found = stage.set(trial)?.verify(&failures);
        failures.extend(found);
    }
    for trial in trials {
        trial.cases.retain(|case| failures.iter().all(|failure| failure.id != trial.job.case_id(case)));
    }
    Ok(failures)
}

pub(crate) fn run(suite: &Suite, settings: &Settings) -> Result<Results> {
    let mut trials = plan(suite, settings)?;
    let mut stage = Stage::new(&trials, settings);
    let failures = drop_wrong_cases(&mut trials, &mut stage, Depth::Quick)?;

    // For each trial, the floor's routes and then each case's.
    let mut samples: Vec<Vec<Vec<Samples>>> =
        trials.iter().map(|trial| vec![Vec::new(); 1 + trial.cases.len()]).collect();
    let (start, budget) = (Instant::now(), TIME_FOR_ROUNDS.min(TIME_FOR_EACH_TRIAL * trials.len() as u32));
    let share_done = |rounds: usize| {
        let share_of = |wanted: usize| rounds as f64 / wanted as f64;
        let by_time = start.elapsed().div_duration_f64(budget).max(share_of(MOST_ROUNDS));
        settings.rounds.map_or(by_time.min(share_of(FEWEST_ROUNDS)), share_of)
    };
    let (bar, mut rounds) = (progress::bar("timing", 100), 0);
    while share_done(rounds) < 1.0 {
        for (trial, samples) in trials.iter().zip(&mut samples) {
            let mut scene = stage.set(trial)?;
            let floor = scene.floor_routes();
            // New buffers take several passes to settle in the caches. The first floor does that.
            let first_floor = scene.best_of_each(&floor)?;
            let mut round = trial
                .cases
                .iter()
                .map(|case| scene.best_of_each(&case.routes))
                .collect::<Result<Vec<_>>>()?;
            round.insert(
                0,
                scene
                    .best_of_each(&floor)?
                    .into_iter()
                    .zip(first_floor)
                    .map(|(last, first)| last.min(first))
                    .collect(),
            );
            for (times, samples) in round.into_iter().zip(samples) {
                samples.resize(times.len(), Samples::new());
                samples.iter_mut().zip(times).for_each(|(samples, time)| samples.push(time));
            }
        }
        rounds += 1;
        bar.set_position((100.0 * share_done(rounds)) as u64);
    }

    let mut measurements: Vec<Measurement> = Vec::new();
    for (trial, samples) in trials.iter().zip(&samples) {
        let timed = trial.cases.iter().zip(&samples[1..]);
        measurements.extend(
            timed.filter_map(|(case, routes)| trial.measurement(case, routes, &samples[0], "rounds")),
        );
    }
    Ok(Results::new(settings.recorded(suite, Some(rounds)), measurements, failures))
}
