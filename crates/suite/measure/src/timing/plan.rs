//! Which cases a run times, on what, and in which mode.

use super::Workload;
use super::floor::Traffic;
use crate::content::{Content, OwnPictures};
use crate::prelude::*;
use crate::records::{ROUNDS, Work};
use crate::{Backend, Case, DEFAULT_BACKEND, Job, Operation, Origin, PixelFormat};

/// What a run was asked for. The default is 640x480, and more sizes for the main kernels.
#[derive(Clone, Copy, Default)]
pub struct Scope<'a> {
    /// Whether jobs that are not common are timed too.
    pub takes_all_jobs: bool,
    pub size: Option<(u32, u32)>,
    pub in_place: bool,
    pub content: Option<Content>,
    pub pictures: Option<&'a OwnPictures>,
    pub workloads: &'a [Workload],
}

impl Scope<'_> {
    pub fn frame(&self) -> Workload {
        Workload { size: self.size.unwrap_or(Workload::FRAME.size), ..Workload::FRAME }
    }

    /// Whether it names no size and no pixels of its own, so that the built-in traces belong in the run.
    pub fn takes_traces(&self) -> bool {
        self.size.is_none() && self.content.is_none() && self.pictures.is_none() && self.workloads.is_empty()
    }

    fn is_full(&self) -> bool {
        self.takes_traces() && !self.takes_all_jobs
    }

    /// The first one is the job's main content.
    fn contents(&self, job: &Job) -> Vec<Content> {
        let operation = job.kernel.operation;
        let is_sprite_job =
            job.variant.is_keyed || matches!(operation, Operation::Over | Operation::OverPremultiplied);
        let is_common =
            matches!(job.format, PixelFormat::Rgb565 | PixelFormat::Xrgb8888 | PixelFormat::Argb8888Premul);

        match self.content {
            _ if self.pictures.is_some() => vec![Content::Pictures],
            Some(content) => vec![content],
            None if job.variant.is_prepared => vec![Content::Sprite],
            None if job.variant.is_layered
                && job.format.has_straight_alpha()
                && operation != Operation::Blend =>
            {
                vec![Content::Noise, Content::Canvas]
            }
            None if !is_common || job.variant.is_layered || job.variant.is_mirrored => vec![Content::Noise],
            None if is_sprite_job => vec![Content::Noise, Content::Sprite],
            None if job.kernel.reads_large_table => vec![Content::Noise, Content::Smooth],
            None => vec![Content::Noise],
        }
    }

    fn workloads(&self, job: &Job, is_main_content: bool) -> Vec<Workload> {
        let resized =
            |&workload: &Workload| if workload == Workload::FRAME { self.frame() } else { workload };
        if !self.workloads.is_empty() {
            return self.workloads.iter().map(resized).collect();
        }
        if self.size.is_some() {
            return vec![self.frame()];
        }
        let operation = job.kernel.operation;
        let is_main_job =
            job.variant.is_plain() && matches!(job.format, PixelFormat::Rgb565 | PixelFormat::Xrgb8888);
        let is_swept =
            matches!(operation, Operation::Blend | Operation::Dim | Operation::Scale | Operation::Over);
        match job.kernel.own_size {
            Some(size) => vec![Workload { size, ..Workload::FRAME }],
            None if job.has_sprites && !(is_main_job && is_swept) => vec![Workload::SPRITES, Workload::FRAME],
            None if !is_main_job || !is_main_content => vec![Workload::FRAME],
            None if is_swept => Workload::SWEEP.to_vec(),
            None if job.kernel.role.is_some() && job.format == PixelFormat::Rgb565 => {
                vec![Workload::IN_CACHE, Workload::FRAME]
            }
            None => vec![Workload::FRAME],
        }
    }
}

/// Cases that do the same work on the same buffers.
#[derive(Clone)]
pub struct Trial<'a> {
    pub job: &'a Job,
    pub cases: Vec<&'a Case>,
    pub workload: Workload,
    pub content: Content,
    /// Of the user's pictures, if the content is those.
    pub pictures_digest: Option<u32>,
    pub in_place: bool,
}

impl Trial<'_> {
    pub fn work(&self) -> Work {
        let job = self.job;
        let (width, height) = self.workload.piece.unwrap_or(self.workload.size);
        let content = self.content.name();
        Work {
            kernel: job.kernel.name.into(),
            format: job.format.name().into(),
            variant: job.variant.to_string(),
            width,
            height,
            in_place: self.in_place,
            amount: job.kernel.amount.exists().then(|| job.timed_params().amount),
            content: self
                .pictures_digest
                .map_or(content.to_owned(), |digest| format!("{content}-{digest:08x}")),
            workload: self.workload.name.into(),
            method: ROUNDS.into(),
        }
    }

    /// Trials for which this is equal have one floor.
    pub fn floor(&self) -> (Traffic, bool) {
        (Traffic::of(self.job, self.workload), self.in_place)
    }

    /// Whether the answer shows it.
    pub fn is_in_answer(&self) -> bool {
        let is_answers_job = self.job.kernel.role.is_some()
            && self.job.variant.is_plain()
            && self.job.format == PixelFormat::Rgb565;
        let is_answers_size = [Workload::FRAME.name, Workload::IN_CACHE.name].contains(&self.workload.name);
        is_answers_job && is_answers_size && self.content == Content::Noise
    }
}

pub fn plan<'a>(jobs: &'a [Job], scope: &Scope<'_>) -> Vec<Trial<'a>> {
    let mut trials = Vec::new();
    // A peer's or a user's blend runs in place, and is ranked with the techniques in that mode.
    let own_formats: Vec<PixelFormat> = jobs
        .iter()
        .filter(|job| job.kernel.role.is_some() && job.cases.iter().any(|case| case.in_place_only))
        .map(|job| job.format)
        .collect();
    for job in jobs.iter().filter(|job| job.is_default || scope.takes_all_jobs) {
        let is_ranked_in_place =
            job.kernel.role.is_some() && job.variant.is_plain() && own_formats.contains(&job.format);
        for (index, content) in scope.contents(job).into_iter().enumerate() {
            for workload in scope.workloads(job, index == 0) {
                let is_large = scope.workloads.is_empty()
                    && workload != scope.frame()
                    && workload.pixels() > Workload::FRAME.pixels();
                let kept: Vec<&Case> = job.cases.iter().filter(|case| !(is_large && is_slow(case))).collect();
                // It is our route for a peer that premultiplies in its set-up, and most peers work in place.
                let is_set_up = job.kernel.operation == Operation::Add
                    && job.source.is_some_and(PixelFormat::is_premultiplied);
                let needs_in_place = is_set_up
                    || kept.iter().any(|case| case.in_place_only)
                    || is_ranked_in_place && workload == scope.frame() && index == 0;
                for in_place in [false, true] {
                    let cases: Vec<&Case> =
                        kept.iter().copied().filter(|case| in_place || !case.in_place_only).collect();
                    if !cases.is_empty() && (in_place == scope.in_place || in_place && needs_in_place) {
                        let pictures_digest = scope.pictures.map(|pictures| pictures.digest);
                        trials.push(Trial { job, cases, workload, content, pictures_digest, in_place });
                    }
                }
            }
        }
    }
    if scope.is_full() {
        trials.extend(at_other_offsets(&trials));
    }
    trials
}

/// The default backend of each job on its first whole frame, with the buffers at other places in their pages.
fn at_other_offsets<'a>(trials: &[Trial<'a>]) -> Vec<Trial<'a>> {
    let mut frames: Vec<&Trial<'a>> =
        trials.iter().filter(|trial| trial.workload == Workload::FRAME).collect();
    frames.dedup_by_key(|trial| core::ptr::from_ref(trial.job));
    let mut moved = Vec::new();
    for trial in frames {
        for &case in trial.cases.iter().filter(|case| case.backend == DEFAULT_BACKEND) {
            let at = |&workload: &Workload| Trial { cases: vec![case], workload, ..*trial };
            moved.extend(Workload::OFFSETS.iter().map(at));
        }
    }
    moved
}

/// Such a case on a large frame would take the time of all the rest.
fn is_slow(case: &Case) -> bool {
    case.origin == Origin::Peer || Backend::from_name(&case.backend).is_some_and(Backend::is_without_vectors)
}
