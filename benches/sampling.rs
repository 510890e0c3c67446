//! `cargo bench`: criterion decides which calls are timed, and their times make the result.

use std::time::Duration;

use anyhow::Result;
use blit_catalogue::{Level, modes, traces};
use blit_host::machine;
use blit_host::timing::{WallClock, drop_wrong_cases};
use blit_host::traces::Traces;
use blit_host::watch::{Activity, Running};
use blit_measure::content::Content;
use blit_measure::records::{CRITERION, Measurement, ResultFile};
use blit_measure::timing::{Buffers, Rounds, Scope, Trial, Workload, plan};
use blit_measure::{Backend, Case, DEFAULT_BACKEND, Job};
use regex::Regex;

pub const LEVEL: Level =
    if cfg!(feature = "all-cases") { blit_catalogue::ALL } else { blit_catalogue::COMMON };

/// It gets a case's id, and a function that times so many calls of it. It need not call that.
pub type Sampler<'a> = dyn FnMut(&str, &mut dyn FnMut(u64) -> Result<Duration>) + 'a;

/// `kernel/format/backend`. The variant, any content but noise, and any size but a frame make a fourth segment.
fn id(trial: &Trial<'_>, case: &Case) -> String {
    let content = Some(trial.content.name())
        .filter(|_| trial.content != Content::Noise && !trial.job.variant.is_prepared);
    let size = Some(trial.workload.name).filter(|_| !trial.work().is_frame());
    let separator = if trial.job.variant.is_plain() { '/' } else { '-' };
    content.or(size).into_iter().fold(trial.job.case_id(case), |id, word| format!("{id}{separator}{word}"))
}

/// The cases of the closing table, and what users get of the other common kernels.
fn is_timed_by_default(trial: &Trial<'_>, case: &Case) -> bool {
    let is_default = case.backend == DEFAULT_BACKEND;
    if trial.workload == Workload::IN_CACHE {
        return is_default || Backend::from_name(&case.backend).is_some_and(Backend::is_without_vectors);
    }
    let is_plain = trial.job.variant.is_plain() && trial.content == Content::Noise;
    // Checking a kernel with costly tables would take as long as timing ten others.
    trial.is_in_answer()
        || is_default && is_plain && trial.job.is_default && !trial.job.kernel.has_costly_amounts
}

/// The built-in traces on the default backend. They are timed in rounds, as `run` times them.
pub fn time_traces(jobs: &[Job]) -> Result<Vec<Measurement>> {
    let traces = traces::ALL.iter().map(|&(name, draw)| Ok((name.into(), draw()?))).collect::<Result<_>>()?;
    let filters = &[Regex::new(&format!("/{DEFAULT_BACKEND}/"))?];
    let replayed = Traces { traces, jobs, paint: modes::job::<LEVEL>, filters }
        .time(None, Duration::from_millis(200))?;
    replayed.failures.into_iter().try_for_each(Err)?;
    Ok(replayed.measurements)
}

/// Offers cases to `sampler`: all of them if `is_filter` holds for the id of one, and else the default ones.
pub fn time_cases(
    jobs: &[Job],
    is_filter: &dyn Fn(&str) -> bool,
    sampler: &mut Sampler<'_>,
) -> Result<ResultFile> {
    let mut trials = plan(jobs, &Scope { takes_all_jobs: true, ..Scope::default() });
    trials.retain(|trial| trial.work().is_frame() || trial.is_in_answer());
    if !trials.iter().any(|trial| trial.cases.iter().any(|case| is_filter(&id(trial, case)))) {
        for trial in &mut trials {
            trial.cases =
                trial.cases.iter().copied().filter(|case| is_timed_by_default(trial, case)).collect();
        }
    }
    let core = machine::choose_core(None)?;
    machine::pin_to(core);
    let (mut buffers, mut rounds) =
        (Buffers::new(&trials, Workload::FRAME.size, None)?, Rounds::new(&trials));
    for (index, trial) in trials.iter().enumerate() {
        for (place, &case) in trial.cases.iter().enumerate() {
            let mut is_checked = false;
            let report = Activity::Timing { size: trial.workload.size }.crash_report(trial.job, case);
            sampler(&id(trial, case), &mut |calls| {
                if !std::mem::replace(&mut is_checked, true) {
                    let failures = drop_wrong_cases(&mut [Trial { cases: vec![case], ..*trial }]);
                    failures.into_iter().try_for_each(Err)?;
                }
                // The user may ask for a measurement of any length, so only the first call can be a hang.
                let _running = (calls == 1).then(|| Running::new(&report));
                let total = rounds.take_calls((index, place), calls, &mut buffers, &WallClock)?;
                Ok(Duration::from_nanos(total as u64))
            });
        }
        rounds.take_floor(index, &mut buffers, &WallClock)?;
    }
    let mut measurements = rounds.measurements();
    measurements.iter_mut().for_each(|measurement| measurement.work.method = CRITERION.into());
    Ok(ResultFile::new(machine::this_one(core), machine::this_build(), Default::default(), measurements))
}
