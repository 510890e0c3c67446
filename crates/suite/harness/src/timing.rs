//! The host's runner: a wall clock, one pinned thread, and as many rounds as fit.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use anyhow::Result;
use blit_measure::records::{Measurement, ResultFile};
use blit_measure::timing::{Clock, QUIET_SAMPLES, Rounds, Stage, Trial};
use blit_measure::verify::Failure;
use blit_measure::{Case, Job, Origin};

use crate::check::{self, Depth};
use crate::watch::{Activity, Running};
use crate::{Results, Settings, Suite, accuracy, machine, progress};

const MOST_ROUNDS: usize = 120;
const TIME_FOR_ROUNDS: Duration = Duration::from_secs(45);
/// A small selection finishes its rounds within one spell of noise unless it is given this long.
const TIME_FOR_EACH_TRIAL: Duration = Duration::from_secs(2);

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
}

/// Each job of the trials, once.
fn jobs_of<'a>(trials: &[Trial<'a>]) -> Vec<&'a Job> {
    let mut jobs: Vec<&Job> = trials.iter().map(|trial| trial.job).collect();
    jobs.sort_by_cached_key(|job| job.id());
    jobs.dedup_by_key(|job| job.id());
    jobs
}

/// Holds the very calls that are timed to the reference.
fn verify(trial: &Trial<'_>, stage: &mut Stage<'_>) -> Vec<Failure> {
    let activity = Activity::Timing { size: trial.workload.size };
    let job =
        activity.watched(&Job { cases: trial.cases.iter().copied().cloned().collect(), ..trial.job.clone() });
    check::with_replays(stage.load(trial).verify(&job.cases.iter().collect::<Vec<&Case>>()), &job, activity)
}

/// Drops from the trials each case that fails its check, or whose timed output is wrong. A user's function
/// gets the full check. The library's cases, which its own tests give that, get the quick one.
pub fn drop_wrong_cases(trials: &mut [Trial<'_>], stage: &mut Stage<'_>) -> Vec<Failure> {
    let jobs = jobs_of(trials);
    let check = |are_custom: bool, depth: Depth| {
        let jobs = check::keeping(jobs.iter().copied(), |case| (case.origin == Origin::Custom) == are_custom);
        check::run(&jobs, check::CHECK_SEED, depth).failures
    };
    let mut failures = [check(false, Depth::Quick), check(true, Depth::Full)].concat();
    let drop_failed = |trial: &mut Trial<'_>, failures: &[Failure]| {
        trial.cases.retain(|case| failures.iter().all(|failure| failure.id != trial.job.case_id(case)));
    };
    for trial in &mut *trials {
        drop_failed(trial, &failures);
        failures.extend(verify(trial, stage));
    }
    trials.iter_mut().for_each(|trial| drop_failed(trial, &failures));
    failures
}

/// Takes this many rounds, or as many as fit in `budget`. It returns their number too.
fn take_rounds(
    trials: &[Trial<'_>],
    stage: &mut Stage<'_>,
    wanted: Option<usize>,
    budget: Duration,
) -> Result<(Vec<Measurement>, usize)> {
    let start = Instant::now();
    let share_done = |taken: usize| {
        let share_of = |wanted: usize| taken as f64 / wanted as f64;
        let by_time = start.elapsed().div_duration_f64(budget).max(share_of(MOST_ROUNDS));
        wanted.map_or(by_time.min(share_of(QUIET_SAMPLES)), share_of)
    };
    let bar = progress::bar("timing", 100);
    let mut rounds = Rounds::new(trials);
    let mut taken = 0;
    while share_done(taken) < 1.0 {
        for (index, trial) in trials.iter().enumerate() {
            let mut running = None;
            rounds.take_turn(index, stage, &WallClock, &mut |case| {
                running = None;
                let activity = Activity::Timing { size: trial.workload.size };
                running = Some(Running::new(&activity.last_words(trial.job, case)));
            })?;
        }
        taken += 1;
        bar.set_position((100.0 * share_done(taken)) as u64);
    }
    Ok((rounds.measurements(), taken))
}

pub(crate) fn run(suite: &Suite, settings: &Settings) -> Result<Results> {
    time_in_rounds(suite, settings, settings.plan(suite)?, TIME_FOR_ROUNDS)
}

pub(crate) fn time_in_rounds(
    suite: &Suite,
    settings: &Settings,
    mut trials: Vec<Trial<'_>>,
    longest: Duration,
) -> Result<Results> {
    let core = machine::choose_core(settings.core)?;
    trials.retain(|trial| !trial.cases.is_empty());
    let mut stage = Stage::new(&trials, settings.frame_size(), settings.pictures.as_ref())?;
    let failures = drop_wrong_cases(&mut trials, &mut stage);
    let budget = longest.min(TIME_FOR_EACH_TRIAL * trials.len().max(1) as u32);
    let (measurements, rounds) =
        machine::on_core(core, || take_rounds(&trials, &mut stage, settings.rounds, budget))?;
    let mut file = ResultFile::new(
        machine::this_one(core),
        machine::this_build(),
        settings.recorded(suite, Some(rounds)),
        measurements,
    );
    file.peer_errors = errors_of_other_code(&trials)?;
    Ok(Results::new(file, check::judge(jobs_of(&trials), &failures, "against the reference")))
}

/// The views rank other code by these, on machines that may not have it.
fn errors_of_other_code(trials: &[Trial<'_>]) -> Result<BTreeMap<String, f64>> {
    let mut jobs: BTreeMap<String, Job> = BTreeMap::new();
    for trial in trials.iter().filter(|trial| trial.in_place) {
        let is_ranked = |case: &&Case| {
            case.origin == Origin::Custom || case.origin == Origin::Peer && trial.job.kernel.role.is_some()
        };
        let cases: Vec<Case> = trial.cases.iter().copied().filter(is_ranked).cloned().collect();
        let job =
            jobs.entry(trial.job.id()).or_insert_with(|| Job { cases: Vec::new(), ..trial.job.clone() });
        if cases.len() > job.cases.len() && job.variant.is_plain() {
            job.cases = cases;
        }
    }
    let measured = accuracy::measure_each(&jobs.into_values().collect::<Vec<_>>())?;
    let entries = measured.into_iter().flat_map(|job| job.entries);
    Ok(entries
        .filter_map(|entry| Some((entry.id().to_string(), entry.figures.as_ref()?.worst_error())))
        .collect())
}
