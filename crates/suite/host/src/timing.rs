//! The host's runner: a wall clock, one pinned thread, and as many rounds as fit.

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::Result;
use blit_judge::{Outcome, Verdict};
use blit_measure::records::{Measurement, ResultFile, RunSettings};
use blit_measure::timing::{Buffers, Rounds, Trial, Workload, floor};
use blit_measure::verify::Failure;
use blit_measure::{Case, Job, Origin, accuracy};

use crate::check::{self, Depth};
use crate::clock::{Effort, WallClock};
use crate::machine;
use crate::traces::Traces;
use crate::watch::{Activity, Running};

/// What the rounds of a run may take. Times that are not steady then get a third as long again.
pub const TIME_FOR_ROUNDS: Duration = Duration::from_secs(45);
/// A small selection finishes its rounds within one spell of noise unless it is given this long.
const TIME_FOR_EACH_TRIAL: Duration = Duration::from_secs(2);
/// In nanoseconds. After page faults or a very large frame, memory can be slow for most of this.
const LONGEST_PATIENCE: f64 = 100e6;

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

/// Each of these gets all its rounds before the next starts. Large frames come last, since they slow what follows.
#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Main,
    Offsets,
    LargeFrames,
}

impl Stage {
    const WITH_SHARES_OF_TIME: [(Self, u32); 3] =
        [(Self::Main, 5), (Self::Offsets, 1), (Self::LargeFrames, 1)];

    fn of(workload: Workload) -> Self {
        match workload.offset {
            Some(_) => Self::Offsets,
            None if workload.pixels() > 2 * Workload::FRAME.pixels() => Self::LargeFrames,
            None => Self::Main,
        }
    }
}

/// It returns the number of rounds of the first stage too.
pub fn take_rounds<'a>(
    trials: &'a [Trial<'a>],
    buffers: &mut Buffers<'_>,
    effort: Effort,
) -> Result<(Rounds<'a>, Option<usize>)> {
    let mut order: Vec<usize> = (0..trials.len()).collect();
    order.sort_by_cached_key(|&index| trials[index].floor());
    let turns_of = |stage: Stage| -> Vec<usize> {
        order.iter().copied().filter(|&index| Stage::of(trials[index].workload) == stage).collect()
    };
    let mut stages = Stage::WITH_SHARES_OF_TIME.map(|(stage, share)| (turns_of(stage), share)).to_vec();
    stages.retain(|(turns, _)| !turns.is_empty());
    let shares: u32 = stages.iter().map(|(_, share)| share).sum();

    let (mut rounds, mut counts) = (Rounds::new(trials), Vec::new());
    for (turns, share) in stages {
        let first = &trials[turns[0]];
        buffers
            .load(first)
            .timer(&floor::routes(first.floor().0)[0], &WallClock)?
            .settle(None, LONGEST_PATIENCE)?;
        counts.push(Effort { time: effort.time * share / shares, ..effort }.spend(|is_retake| {
            let mut turns = turns.clone();
            turns.retain(|&index| {
                !(is_retake && rounds.measurements_of(index).iter().all(Measurement::is_steady))
            });
            turns.iter().try_for_each(|&index| take_turn(&mut rounds, index, &trials[index], buffers))?;
            Ok(!turns.is_empty())
        })?);
    }
    Ok((rounds, counts.first().copied()))
}

fn take_turn(
    rounds: &mut Rounds<'_>,
    index: usize,
    trial: &Trial<'_>,
    buffers: &mut Buffers<'_>,
) -> Result<()> {
    let (mut running, earlier_failures) = (None, rounds.failures.len());
    let activity = Activity::Timing { size: trial.workload.size };
    rounds.take_turn(index, buffers, &WallClock, &mut |case| {
        running = None;
        running = Some(Running::new(&activity.crash_report(trial.job, case)));
    })?;
    let failures = rounds.failures.split_off(earlier_failures);
    rounds.failures.extend(check::with_replays(failures, trial.job, activity));
    Ok(())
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
    buffers: &mut Buffers<'_>,
    core: usize,
    settings: RunSettings,
    time: Duration,
) -> Result<Timed> {
    let mut failures = drop_wrong_cases(&mut trials);
    let effort = |trials: usize| Effort {
        rounds: settings.rounds,
        time: time.min(TIME_FOR_EACH_TRIAL * trials as u32),
    };
    let replayed = machine::on_core(core, || traces.time(effort(1)))?;
    let (rounds, taken) = machine::on_core(core, || take_rounds(&trials, buffers, effort(trials.len())))?;
    failures.extend(rounds.failures.iter().cloned());
    let mut verdict = check::judge(jobs_of(&trials), &failures, "against the reference");
    replayed.measurements.iter().for_each(|_| verdict.case([]));
    replayed.failures.iter().for_each(|failure| verdict.case([failure.to_string()]));
    let complete = settings.complete && verdict.outcome() == Outcome::Passed;
    let settings = RunSettings { rounds: taken, complete, ..settings };
    let measurements = [rounds.measurements(), replayed.measurements].concat();
    let mut file = ResultFile::new(machine::this_one(core), machine::this_build(), settings, measurements);
    for job in jobs_of(&trials) {
        file.not_raced.extend(job.absent.iter().map(|(rival, reason)| (job.id_on(rival), (*reason).into())));
    }
    file.not_raced.extend(replayed.not_raced);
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
