//! Which cases `cargo bench` times, and their names.

use anyhow::Result;
use blit_catalogue::{Family, traces};
use blit_measure::content::Content;
use blit_measure::timing::{Scope, Trial, Workload, plan};
use blit_measure::trace::{Request, Trace};
use blit_measure::{Backend, Case, DEFAULT_BACKEND, Job};
use regex::Regex;

#[cfg(feature = "all-cases")]
const FAMILIES: &[Family] = blit_harness::FAMILIES;
#[cfg(not(feature = "all-cases"))]
const FAMILIES: &[Family] =
    &[blit_jobs_classics::family, blit_jobs_fades::family, blit_jobs_alpha::family, blit_jobs_paints::family];

pub fn jobs() -> Vec<Job> {
    blit_catalogue::jobs(FAMILIES)
}

pub fn job_for(jobs: &[Job], request: &Request<'_>) -> Option<Job> {
    blit_catalogue::job_for(jobs, FAMILIES, request)
}

pub fn traces() -> Result<Vec<(String, Trace)>> {
    traces::ALL.iter().map(|&(name, draw)| Ok((name.into(), draw()?))).collect()
}

pub fn on_default() -> Result<Regex> {
    Ok(Regex::new(&format!("/{DEFAULT_BACKEND}/"))?)
}

/// `kernel/format/backend`. The variant, any content but noise, and any size but a frame make a fourth segment.
pub fn id(trial: &Trial<'_>, case: &Case) -> String {
    let content = Some(trial.content.name())
        .filter(|_| trial.content != Content::Noise && !trial.job.variant.is_prepared);
    let size = Some(trial.workload.name).filter(|_| !trial.work().is_frame());
    let separator = if trial.job.variant.is_plain() { '/' } else { '-' };
    content.or(size).into_iter().fold(trial.job.case_id(case), |id, word| format!("{id}{separator}{word}"))
}

/// The cases of the closing table, and what users get of the other common kernels on its format.
fn is_timed_by_default(trial: &Trial<'_>, case: &Case) -> bool {
    let is_default = case.backend == DEFAULT_BACKEND;
    if trial.workload == Workload::IN_CACHE {
        return is_default || Backend::from_name(&case.backend).is_some_and(Backend::is_without_vectors);
    }
    let is_plain = trial.job.variant.is_plain() && trial.content == Content::Noise;
    let is_common = trial.job.is_default && trial.job.format == blit_measure::PixelFormat::Rgb565;
    trial.is_in_answer() || is_default && is_plain && is_common
}

pub fn trials<'a>(jobs: &'a [Job], filter: Option<&Regex>) -> Vec<Trial<'a>> {
    let mut trials = plan(jobs, &Scope { takes_all_jobs: true, ..Scope::default() });
    trials.retain(|trial| trial.work().is_frame() || trial.is_in_answer());
    for trial in &mut trials {
        let is_kept = |case: &&Case| match filter {
            Some(filter) => filter.is_match(&id(trial, case)),
            None => is_timed_by_default(trial, case),
        };
        trial.cases = trial.cases.iter().copied().filter(is_kept).collect();
    }
    trials.retain(|trial| !trial.cases.is_empty());
    trials
}

/// Says how to build the jobs that the filter matches and this build lacks.
pub fn unbuilt(jobs: &[Job], filter: &Regex) -> Option<String> {
    let backends = || Backend::ALL.iter().map(|backend| backend.name()).chain([DEFAULT_BACKEND]);
    let is_wanted = |job: &&Job| backends().any(|name| filter.is_match(&job.id_on(name)));
    let count = jobs.iter().filter(|job| job.cases.is_empty()).filter(is_wanted).count();
    (count > 0).then(|| {
        format!(
            "The filter matches {count} jobs that are built only with `cargo bench --features all-cases`."
        )
    })
}
