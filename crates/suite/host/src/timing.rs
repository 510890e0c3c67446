//! The host's runner: a wall clock, one pinned thread, and as many rounds as fit.

use std::collections::BTreeMap;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use anyhow::Result;
use blit_judge::{Outcome, Verdict};
use blit_measure::records::{ResultFile, RunSettings};
use blit_measure::timing::{Buffers, Clock, QUIET_SAMPLES, Rounds, Trial};
use blit_measure::verify::Failure;
use blit_measure::{Case, Job, Origin, accuracy};

use crate::check::{self, Depth};
use crate::traces::Traces;
use crate::watch::{Activity, Running};
use crate::{machine, progress};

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

/// Each job of the trials, once.
fn jobs_of<'a>(trials: &[Trial<'a>]) -> Vec<&'a Job> {
    let mut jobs: Vec<&Job> = trials.iter().map(|trial| trial.job).collect();
    jobs.sort_by_cached_key(|job| job.id());
    jobs.dedup_by_key(|job| job.id());
    jobs
}

/// Drops from the trials each case that fails its check. A user's function gets the full check. The library's
/// cases, which its own tests give that, get the quick one.
pub fn drop_wrong_cases(trials: &mut [Trial<'_>]) -> Vec<Failure> {
    let jobs = jobs_of(trials);
    let check = |are_custom: bool, depth: Depth| {
        let jobs = check::keeping(jobs.iter().copied(), |case| (case.origin == Origin::Custom) == are_custom);
        check::run(&jobs, check::CHECK_SEED, depth).failures
    };
    let failures = [check(false, Depth::Quick), check(true, Depth::Full)].concat();
    for trial in trials {
        trial.cases.retain(|case| failures.iter().all(|failure| failure.id != trial.job.case_id(case)));
    }
    failures
}

/// Takes this many rounds, or as many as fit in `budget`. It returns their number too.
pub fn take_rounds<'a>(
    trials: &'a [Trial<'a>],
    buffers: &mut Buffers<'_>,
    wanted: Option<usize>,
    budget: Duration,
) -> Result<(Rounds<'a>, usize)> {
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
            let (mut running, earlier_failures) = (None, rounds.failures.len());
            let activity = Activity::Timing { size: trial.workload.size };
            rounds.take_turn(index, buffers, &WallClock, &mut |case| {
                running = None;
                running = Some(Running::new(&activity.crash_report(trial.job, case)));
            })?;
            let failures = rounds.failures.split_off(earlier_failures);
            rounds.failures.extend(check::with_replays(failures, trial.job, activity));
        }
        taken += 1;
        bar.set_position((100.0 * share_done(taken)) as u64);
    }
    Ok((rounds, taken))
}

/// What a run measured.
pub struct Timed {
    pub file: ResultFile,
    /// Of the cases against the reference.
    pub verdict: Verdict,
}

/// Checks the trials' cases and the traces, and times those that are right on one core.
pub fn run(
    mut trials: Vec<Trial<'_>>,
    traces: &Traces<'_>,
    mut buffers: Buffers<'_>,
    core: usize,
    settings: RunSettings,
) -> Result<Timed> {
    let mut failures = drop_wrong_cases(&mut trials);
    let budget = TIME_FOR_ROUNDS.min(TIME_FOR_EACH_TRIAL * trials.len().max(1) as u32);
    let replayed = machine::on_core(core, || traces.time(settings.rounds, TIME_FOR_EACH_TRIAL))?;
    let (rounds, taken) =
        machine::on_core(core, || take_rounds(&trials, &mut buffers, settings.rounds, budget))?;
    failures.extend(rounds.failures.iter().cloned());
    let mut verdict = check::judge(jobs_of(&trials), &failures, "against the reference");
    replayed.measurements.iter().for_each(|_| verdict.case([]));
    replayed.failures.iter().for_each(|failure| verdict.case([failure.to_string()]));
    let complete = settings.complete && verdict.outcome() == Outcome::Passed;
    let settings = RunSettings { rounds: (!trials.is_empty()).then_some(taken), complete, ..settings };
    let measurements = [rounds.measurements(), replayed.measurements].concat();
    let mut file = ResultFile::new(machine::this_one(core), machine::this_build(), settings, measurements);
    file.peer_errors = errors_of_other_code(&trials, &failures)?;
    Ok(Timed { file, verdict })
}

/// The views rank other code by these, on machines that may not have it.
fn errors_of_other_code(trials: &[Trial<'_>], failures: &[Failure]) -> Result<BTreeMap<String, f64>> {
    let mut errors = BTreeMap::new();
    for job in jobs_of(trials).into_iter().map(|job| Activity::Accuracy.watched(job)) {
        let is_ranked = |case: &&Case| {
            let has_failed = failures.iter().any(|failure| failure.id == job.case_id(case));
            !has_failed
                && (case.origin == Origin::Custom || case.origin == Origin::Peer && job.kernel.role.is_some())
        };
        for case in job.cases.iter().filter(is_ranked) {
            errors.extend(accuracy::worst_error(&job, case)?.map(|error| (job.case_id(case), error)));
        }
    }
    Ok(errors)
}
