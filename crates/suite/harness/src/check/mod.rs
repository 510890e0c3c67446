//! Holds every case to the reference.

mod guarded;
mod probe;

use std::fmt;

use blit_measure::random::Random;
use blit_measure::reference::Fields;
use blit_measure::sweep::Sweep;
use blit_measure::verify::Failure;
use blit_measure::{Case, Job, Layout, Origin, Picture, PixelFormat};
use blit_report::table::unique;
use indicatif::ProgressBar;
use rayon::prelude::*;

use crate::{crash, progress};
use probe::{Probe, Prober};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    /// Random frames of every width up to 200, and some that take the streaming stores.
    Quick,
    /// Also every pair of channel values at every amount, and full frames.
    Full,
    /// Also each `rgb565` blend on every destination pixel, with this many source pixels for each.
    Pairs(usize),
}

impl Depth {
    pub const EXHAUSTIVE: Self = Self::Pairs(WORDS);
}

const WORDS: usize = 1 << 16;
/// How many sources a thread takes at a time.
const SOURCES_IN_A_TASK: usize = 16;

/// The outcome of [`Suite::check`](crate::Suite::check). It prints each failure, and a line for each kernel.
#[derive(Clone, Debug)]
pub struct Checked {
    seed: u64,
    /// The kernel and the backend of each case.
    cases: Vec<(&'static str, String)>,
    /// How many cases were given how many pairs of pixels.
    pairs: Option<(usize, u64)>,
    #[doc(hidden)]
    pub failures: Vec<Failure>,
    /// The cases that `blitbench check` has only with more options, or not at all.
    origins: Vec<(String, Origin)>,
    /// The options with which `blitbench check` has the custom cases, if it can.
    #[doc(hidden)]
    pub custom_options: Option<String>,
}

impl Checked {
    /// Whether every case gave the right output every time.
    #[must_use]
    pub fn passed(&self) -> bool {
        self.failures.is_empty()
    }

    fn replay(&self, id: &str) -> String {
        let seed = self.seed;
        let filter = format!("^{}$", regex::escape(id).replace("\\-", "-"));
        let command = format!("blitbench check '{}' --seed {seed}", filter.replace('\'', "."));
        let depth = if self.pairs.is_some() { " --exhaustive" } else { "" };
        match (self.origins.iter().find(|(other, _)| other == id), &self.custom_options) {
            (Some((_, Origin::Peer)), _) => format!("{command}{depth} --peers"),
            (Some(_), Some(options)) => format!("{command}{depth} {options}"),
            (Some(_), None) => format!("suite.filter({filter:?})?.check({seed})"),
            (None, _) => command + depth,
        }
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
        for Failure { id, detail } in &self.failures {
            writeln!(f, "FAILED {id}\n  {detail}\n  replay: {}", self.replay(id))?;
        }
        if let Some((cases, pairs)) = self.pairs {
            writeln!(f, "{cases} cases were each given {pairs} distinct pairs of rgb565 pixels.")?;
        }
        let total = self.cases.len();
        writeln!(f, "{} of {total} cases passed, with seed {}.", total - self.failures.len(), self.seed)
    }
}

pub fn run(jobs: &[Job], seed: u64, depth: Depth) -> Checked {
    let bar = progress::bar("checking", jobs.len());
    let check = |job: &Job| {
        let job = &crash::named(
            job,
            &format!("in the check with seed {seed}. A guard page stops any access outside a frame"),
        );
        let (peers, ours): (Vec<&Case>, Vec<&Case>) =
            job.cases.iter().partition(|case| case.origin == Origin::Peer);
        let (in_c, ours): (Vec<&Case>, Vec<&Case>) =
            ours.into_iter().partition(|case| case.needs_aligned_pixels);
        let failures = [ours, in_c, peers].map(|cases| check_job(job, cases, seed, depth));
        bar.inc(1);
        failures.concat()
    };
    let mut failures: Vec<Failure> = jobs.par_iter().with_max_len(1).flat_map_iter(check).collect();
    drop(bar);

    let mut pairs = None;
    if let Depth::Pairs(sources) = depth {
        let blends: Vec<&Job> = jobs.iter().filter(|job| is_565_blend(job)).collect();
        let bar = progress::bar("checking pairs of pixels", blends.len() * sources);
        for failure in blends.iter().flat_map(|job| check_pairs(job, sources, &bar)) {
            if failures.iter().all(|known| known.id != failure.id) {
                failures.push(failure);
            }
        }
        pairs = Some((blends.iter().map(|job| job.cases.len()).sum(), sources as u64 * WORDS as u64));
    }
    let cases =
        jobs.iter().flat_map(|job| job.cases.iter().map(|case| (job.kernel.name, case.backend.clone())));
    let others = jobs.iter().flat_map(|job| {
        job.cases
            .iter()
            .filter(|case| case.origin != Origin::Library)
            .map(|case| (job.case_id(case), case.origin))
    });
    Checked { seed, cases: cases.collect(), pairs, failures, origins: others.collect(), custom_options: None }
}

/// The cases must accept the same frames.
fn check_job(job: &Job, cases: Vec<&Case>, seed: u64, depth: Depth) -> Vec<Failure> {
    let Some(&first) = cases.first() else { return Vec::new() };
    let are_peers = first.origin == Origin::Peer;
    let mut prober = Prober::new(job, cases);
    // Seeding by the job makes a filtered run replay the same inputs.
    let mut random = Random::new(job, seed, are_peers);
    random.is_aligned = first.needs_aligned_pixels;
    let mut stages = || -> Result<(), probe::NoneLeft> {
        for width in (0..=200).chain([515, 1030]) {
            let scene = random.small_scene(width);
            prober.probe(&Probe::placed(&mut random, &scene, true))?;
            prober.probe(&Probe::placed(&mut random, &scene, false))?;
        }
        // Wide enough to have whole cache lines wherever a row starts. The first probe's rows start one.
        for width in [128, 700, 1100] {
            let scene = random.scene((width, 3), width == 700, job.timed_params());
            let aligned = Probe {
                placements: [guarded::Placement::AfterGuard(0); 3],
                ..Probe::whole(&scene.src, &scene.dst, &scene.params, false)
            };
            prober.probe(&Probe { as_if_huge: true, ..aligned })?;
            prober.probe(&Probe { as_if_huge: true, ..Probe::placed(&mut random, &scene, false) })?;
        }
        if depth == Depth::Quick {
            return Ok(());
        }
        for sweep in [Some(Sweep::of_pairs(job, are_peers)), Sweep::of_opacities(job)].into_iter().flatten() {
            sweep.each(|src, dst, _, params| prober.probe(&Probe::whole(src, dst, params, true)))?;
        }
        let scene = random.full_frame();
        prober.probe(&Probe::whole(&scene.src, &scene.dst, &scene.params, true))?;
        prober.probe(&Probe::whole(&scene.src, &scene.dst, &scene.params, false))
    };
    // Running out of cases only ends the stages early.
    stages().unwrap_or_default();
    prober.failures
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
