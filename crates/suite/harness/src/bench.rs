//! `cargo bench`: another sampler takes the cases on full frames, and then the answer's cases go in rounds.

use std::path::Path;
use std::time::Duration;

use anyhow::{Result, bail};
use blit_measure::Case;
use blit_measure::content::Content;
use blit_measure::records::{CRITERION, Measurement};
use blit_measure::timing::{QUIET_SAMPLES, RouteSamples, Stage, Trial, floor};

use crate::timing::{WallClock, drop_wrong_cases, time_in_rounds};
use crate::watch::{Activity, Running};
use crate::{Results, Settings, Suite, files, machine};

const TIME_FOR_ROUNDS: Duration = Duration::from_secs(20);

/// It gets a case's id, and a function that times so many calls of it. It need not call that.
pub type Sampler<'a> = dyn FnMut(&str, &mut dyn FnMut(u64) -> Result<Duration>) + 'a;

/// `kernel/format/backend`. The variant and any content but noise make a fourth segment.
fn id(trial: &Trial<'_>, case: &Case) -> String {
    let id = trial.job.case_id(case);
    match trial.content {
        Content::Noise => id,
        _ if trial.job.variant.is_prepared => id,
        content if trial.job.variant.is_plain() => format!("{id}/{}", content.name()),
        content => format!("{id}-{}", content.name()),
    }
}

/// The cases' check runs when the sampler asks for the first.
fn sample(sampler: &mut Sampler<'_>, stage: &mut Stage<'_>, trial: &Trial<'_>) -> Result<Vec<Measurement>> {
    let mut is_checked = false;
    let mut samples = vec![RouteSamples::default(); trial.cases.len()];
    for (case, samples) in trial.cases.iter().zip(&mut samples) {
        let last_words = Activity::Timing { size: trial.workload.size }.last_words(trial.job, case);
        sampler(&id(trial, case), &mut |calls| {
            if !std::mem::replace(&mut is_checked, true)
                && let Some(failure) = drop_wrong_cases(&mut [trial.clone()], stage).first()
            {
                bail!("FAILED {}: {}", failure.id, failure.detail);
            }
            let mut loaded = stage.load(trial);
            let mut timer = loaded.timer(&case.routes[0], &WallClock)?;
            let running = Running::new(&last_words);
            // This sample also finds a batch that is long enough for the clock.
            samples.push(0, timer.sample()?);
            // The user may ask for a measurement of any length, which is no hang.
            drop(running);
            Ok(Duration::from_nanos(timer.total_of(calls)? as u64))
        });
    }
    let mut floor_samples = RouteSamples::default();
    for _ in (0..2 * QUIET_SAMPLES).filter(|_| is_checked) {
        floor_samples.take(&mut stage.load(trial), &floor::routes(trial.job, trial.workload), &WallClock)?;
    }
    let timed = trial.cases.iter().zip(&samples);
    Ok(timed
        .filter_map(|(case, samples)| samples.measurement(trial, case, &floor_samples, CRITERION))
        .collect())
}

#[doc(hidden)]
impl Suite {
    /// Offers every case on whole frames to `sampler`. With `wants_results`, the cases of the answer that it
    /// took are then timed as `run` times them, so that the two rank together.
    pub fn bench(&self, sampler: &mut Sampler<'_>, wants_results: bool) -> Result<Option<Results>> {
        let settings = Settings::default();
        let mut trials = settings.plan(self)?;
        trials.retain(|trial| trial.work(CRITERION).is_frame() || trial.is_in_answer());
        machine::pin_to(machine::choose_core(None)?);
        let mut stage = Stage::new(&trials, settings.frame_size(), None)?;
        let mut sampled = Vec::new();
        for trial in trials.iter().filter(|trial| trial.work(CRITERION).is_frame()) {
            sampled.extend(sample(sampler, &mut stage, trial)?);
        }
        if !wants_results || sampled.is_empty() {
            return Ok(None);
        }
        trials.retain(Trial::is_in_answer);
        for trial in &mut trials {
            let job = trial.job.id();
            trial.cases.retain(|case| {
                sampled.iter().any(|done| done.backend == case.backend && done.work.id().to_string() == job)
            });
        }
        let mut results = time_in_rounds(self, &settings, trials, TIME_FOR_ROUNDS)?;
        results.file.measurements.extend(sampled);
        Ok(Some(results))
    }
}

#[doc(hidden)]
impl Results {
    /// The full tables. The sampler's cases were checked too, so only a failure gets a note.
    pub fn tables(&self) -> String {
        let mut sheet = blit_report::run_sheet(&self.file);
        sheet.notes.extend(self.failures().iter().cloned());
        sheet.to_string()
    }

    /// The answer of a result file, with where that run stands among the files in a folder.
    pub fn answer_among(own_file: &Path, recorded: &Path) -> Result<String> {
        let mut answer = Self::new(files::read_results(own_file)?, Default::default()).answer();
        answer.notes.extend(match files::read_recorded(&[own_file.into(), recorded.into()]) {
            Ok(recorded) => blit_report::standing_among(&recorded.runs),
            Err(error) => Some(format!("This run is not ranked: {error:#}.")),
        });
        Ok(answer.to_string())
    }
}
