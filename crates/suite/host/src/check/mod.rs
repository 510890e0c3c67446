//! Holds every case to the reference.

mod crossed;
mod guarded;
mod inputs;
mod probe;
mod structure;

use std::collections::HashMap;
use std::fmt;

use blit_judge::{Outcome, REPLAY, Verdict, unique};
use blit_measure::random::Random;
use blit_measure::reference::Fields;
use blit_measure::verify::Failure;
use blit_measure::{Case, Job, Layout, Origin, Picture, PixelFormat};
use indicatif::ProgressBar;
use rayon::prelude::*;

use crate::progress;
use crate::watch::Activity;
use inputs::Inputs;
use probe::{Probe, Prober};

/// The seed of the check that comes before timing or measuring error.
pub const CHECK_SEED: u64 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    /// Small frames of every width up to 200, at every amount, with the values and the structure that invite short cuts.
    Quick,
    /// Also every pair of channel values at every amount, and frames of awkward shapes and of real displays.
    Full,
    /// Also each `rgb565` blend on every destination pixel, with this many source pixels for each.
    Pairs(usize),
}

impl Depth {
    pub const EXHAUSTIVE: Self = Self::Pairs(WORDS);
}

/// With a wider one, a blend would be further off than any of the classics.
const MOST_TOLERANCE_TO_SUGGEST: u32 = 6;
const WORDS: usize = 1 << 16;
/// How many sources a thread takes at a time.
const SOURCES_IN_A_TASK: usize = 16;

/// The outcome of `Suite::check`. It prints each failure, and a line for each kernel.
#[derive(Clone, Debug)]
pub struct Checked {
    /// The kernel and the backend of each case.
    cases: Vec<(&'static str, String)>,
    /// How many cases were given how many pairs of pixels.
    pairs: Option<(usize, u64)>,
    /// Each ends with the line that replays it.
    #[doc(hidden)]
    pub failures: Vec<Failure>,
    #[doc(hidden)]
    pub verdict: Verdict,
}

impl Checked {
    /// Whether there was a case, and every case gave the right output every time.
    #[must_use]
    pub fn passed(&self) -> bool {
        self.verdict.outcome() == Outcome::Passed
    }
}

impl fmt::Display for Checked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for kernel in unique(self.cases.iter().map(|case| case.0)) {
            let backends: Vec<&str> =
                self.cases.iter().filter(|case| case.0 == kernel).map(|case| &*case.1).collect();
            let has_failed = self.failures.iter().any(|failure| failure.id.split('/').next() == Some(kernel));
            let (verdict, count) = (if has_failed { "FAILED" } else { "ok" }, backends.len());
            writeln!(f, "{verdict:6} {kernel:12} {count:4} cases on {}", unique(backends).join(", "))?;
        }
        if let Some((cases, pairs)) = self.pairs {
            writeln!(f, "{cases} cases were each given {pairs} distinct pairs of rgb565 pixels.")?;
        }
        self.verdict.lines().iter().try_for_each(|line| writeln!(f, "{line}"))
    }
}

/// Judges each case by its failure, if it has one.
pub(crate) fn judge<'a>(
    jobs: impl IntoIterator<Item = &'a Job>,
    failures: &[Failure],
    terms: &str,
) -> Verdict {
    let by_id: HashMap<&str, &Failure> = failures.iter().map(|failure| (&*failure.id, failure)).collect();
    let mut verdict = Verdict::new(terms);
    for id in jobs.into_iter().flat_map(|job| job.cases.iter().map(|case| job.case_id(case))) {
        verdict.case(by_id.get(&*id).map(|failure| format!("FAILED {id}\n  {}", failure.detail)));
    }
    verdict
}

/// Ends each failure of this job with the line that replays it.
pub(crate) fn with_replays(mut failures: Vec<Failure>, job: &Job, activity: Activity) -> Vec<Failure> {
    for Failure { id, detail } in &mut failures {
        let case = job.cases.iter().find(|case| job.case_id(case) == *id);
        detail.extend(case.map(|case| format!("{REPLAY}{}", activity.replay(job, case))));
    }
    failures
}

pub fn run(jobs: &[Job], seed: u64, depth: Depth) -> Checked {
    let bar = progress::bar("checking", jobs.len());
    let activity = Activity::Check { seed, is_exhaustive: matches!(depth, Depth::Pairs(_)) };
    let check = |job: &Job| {
        let job = &activity.watched(job);
        let groups = job
            .cases
            .chunk_by(|a, b| (a.origin, a.needs_aligned_pixels) == (b.origin, b.needs_aligned_pixels));
        let failures = groups.flat_map(|cases| check_job(job, cases.iter().collect(), seed, depth));
        let failures = failures.map(|failure| with_passing_tolerance(failure, job, seed, depth)).collect();
        bar.inc(1);
        with_replays(failures, job, activity)
    };
    let mut failures: Vec<Failure> = jobs.par_iter().with_max_len(1).flat_map_iter(check).collect();
    drop(bar);

    let mut pairs = None;
    if let Depth::Pairs(sources) = depth {
        let blends: Vec<&Job> = jobs.iter().filter(|job| is_565_blend(job)).collect();
        let bar = progress::bar("checking pairs of pixels", blends.len() * sources);
        let check =
            |job: &&Job| with_replays(check_pairs(&activity.watched(job), sources, &bar), job, activity);
        for failure in blends.iter().flat_map(check) {
            if failures.iter().all(|known| known.id != failure.id) {
                failures.push(failure);
            }
        }
        pairs = Some((blends.iter().map(|job| job.cases.len()).sum(), sources as u64 * WORDS as u64));
    }
    let cases =
        jobs.iter().flat_map(|job| job.cases.iter().map(|case| (job.kernel.name, case.backend.clone())));
    let verdict = judge(jobs, &failures, &format!("with seed {seed}"));
    Checked { cases: cases.collect(), pairs, failures, verdict }
}

/// The cases must accept the same frames.
fn check_job(job: &Job, cases: Vec<&Case>, seed: u64, depth: Depth) -> Vec<Failure> {
    let Some(&first) = cases.first() else { return Vec::new() };
    // Seeding by the job makes a filtered run replay the same inputs.
    let mut random = Random::new(job, seed, first.origin == Origin::Peer);
    random.is_aligned = first.needs_aligned_pixels;
    let mut inputs = Inputs { job, random, prober: Prober::new(job, cases) };
    // Running out of cases only ends the check early.
    _ = inputs.quick().and_then(|()| if depth == Depth::Quick { Ok(()) } else { inputs.full() });
    inputs.prober.failures
}

/// Says with which tolerance a user's function would pass, if a small one is enough.
fn with_passing_tolerance(mut failure: Failure, job: &Job, seed: u64, depth: Depth) -> Failure {
    let is_its = |case: &&Case| case.origin == Origin::Custom && job.case_id(case) == failure.id;
    let Some(case) = job.cases.iter().find(is_its) else { return failure };
    let passes = |&steps: &u32| {
        check_job(job, vec![&Case { tolerance: Some(steps), ..case.clone() }], seed, depth).is_empty()
    };
    let least = case.tolerance.map_or(0, |steps| steps.saturating_add(1));
    if let Some(steps) = (least..=MOST_TOLERANCE_TO_SUGGEST).find(passes) {
        let option =
            if case.plugin.is_some() { format!("--within {steps}") } else { format!(".within({steps})") };
        failure.detail += &format!(". If it need not be exact, it passes with {option}");
    }
    failure
}

fn is_565_blend(job: &Job) -> bool {
    let formats = (job.source, job.format);
    formats == (Some(PixelFormat::Rgb565), PixelFormat::Rgb565)
        && job.variant.is_plain()
        && job.reads_destination()
        && !job.kernel.is_positional
        && !job.uses_key()
}

/// The destination holds every pixel value, and each source is the destination rotated one further.
fn check_pairs(job: &Job, sources: usize, bar: &ProgressBar) -> Vec<Failure> {
    let (layout, params) = (Layout::tight((256, 256), 2), job.timed_params());
    let dst = Picture::from_fn(layout, &Fields::of(job.format), |x, y| 256 * y + x);
    let check_rotations = |rotations: Vec<usize>| {
        let mut prober = Prober::new(job, job.cases.iter().collect());
        for rotation in rotations {
            let mut src = dst.clone();
            src.bytes.rotate_left(2 * rotation);
            prober.probe(&Probe::whole(&src, &dst, &params, true)).unwrap_or_default();
            bar.inc(1);
        }
        prober.failures
    };
    (0..sources).into_par_iter().chunks(SOURCES_IN_A_TASK).flat_map_iter(check_rotations).collect()
}

/// The jobs with only these of their cases. A job that has none of them is left out.
pub fn keeping<'a>(jobs: impl IntoIterator<Item = &'a Job>, is_kept: impl Fn(&Case) -> bool) -> Vec<Job> {
    let narrowed = |job: &Job| Job {
        cases: job.cases.iter().filter(|case| is_kept(case)).cloned().collect(),
        ..job.clone()
    };
    jobs.into_iter().map(narrowed).filter(|job| !job.cases.is_empty()).collect()
}
