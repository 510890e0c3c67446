//! Which cases a run times, on what, and in which mode.

use anyhow::{Result, ensure};
use blit_catalogue::{Backend, Case, Job, Origin, PixelFormat};
use image::RgbaImage;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{Samples, Workload, fastest};
use crate::Suite;
use crate::content::Content;
use crate::results::{Measurement, RunSettings, Work};

const LONGEST_SIDE: u32 = 16_384;

/// What [`Suite::run`] times. The default is 640x480, and a sweep of sizes for the main kernels.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Settings {
    /// One frame size, with no sweep.
    pub size: Option<(u32, u32)>,
    /// Whether to blend in place, and not into a third frame. A job with a backend that works only
    /// in place, such as a custom one, is timed in place too.
    pub in_place: bool,
    /// The number of rounds, in place of as many as fit in 45 seconds.
    pub rounds: Option<usize>,
    #[doc(hidden)]
    pub content: Option<Content>,
    #[doc(hidden)]
    pub pictures: Option<[RgbaImage; 2]>,
    #[doc(hidden)]
    pub workloads: Vec<Workload>,
}

impl Settings {
    #[doc(hidden)]
    pub fn frame(&self) -> Workload {
        Workload { size: self.size.unwrap_or(Workload::FRAME.size), ..Workload::FRAME }
    }

    #[doc(hidden)]
    pub fn recorded(&self, suite: &Suite, rounds: Option<usize>) -> RunSettings {
        let is_narrowed =
            self.size.is_some() || self.in_place || self.rounds.is_some() || !self.workloads.is_empty();
        let has_own_content = self.content.is_some() || self.pictures.is_some();
        let complete = suite.filter.is_none() && !is_narrowed && !has_own_content;
        RunSettings { filter: suite.filter.clone(), rounds, complete }
    }

    fn contents(&self, job: &Job) -> Vec<Content> {
        let is_sprite_job = job.is_keyed || job.kernel.name.starts_with("over");
        let is_common =
            matches!(job.format, PixelFormat::Rgb565 | PixelFormat::Xrgb8888 | PixelFormat::Argb8888Premul);
        match self.content {
            _ if self.pictures.is_some() => vec![Content::Pictures],
            Some(content) => vec![content],
            None if job.is_prepared() => vec![Content::Sprite],
            None if is_sprite_job && is_common => vec![Content::Noise, Content::Sprite],
            None if job.kernel.reads_large_table && is_common => vec![Content::Noise, Content::Smooth],
            None => vec![Content::Noise],
        }
    }

    fn workloads(&self, job: &Job) -> Vec<Workload> {
        let is_swept = matches!(job.kernel.name, "lerp" | "scale" | "over")
            && matches!(job.format, PixelFormat::Rgb565 | PixelFormat::Xrgb8888)
            && job.variant.is_empty();
        let resized =
            |&workload: &Workload| if workload == Workload::FRAME { self.frame() } else { workload };
        match job.own_size {
            _ if !self.workloads.is_empty() => self.workloads.iter().map(resized).collect(),
            Some(size) if self.size.is_none() => vec![Workload { size, ..Workload::FRAME }],
            _ if is_swept && self.size.is_none() => Workload::ALL.to_vec(),
            _ => vec![self.frame()],
        }
    }

    /// Pictures are named by their digest, so that only runs on the same ones are compared.
    fn content_name(&self, content: Content) -> String {
        let Some(pictures) = &self.pictures else { return content.name().into() };
        let digest = pictures.iter().fold(0, |seed, picture| xxh3_64_with_seed(picture, seed));
        format!("{}-{:08x}", content.name(), digest as u32)
    }
}

/// Cases that do the same work on the same buffers.
pub struct Trial<'a> {
    pub job: &'a Job,
    pub cases: Vec<&'a Case>,
    pub workload: Workload,
    pub content: Content,
    content_name: String,
    pub in_place: bool,
}

impl Trial<'_> {
    /// `None` if the case or the floor has no samples.
    pub fn measurement(
        &self,
        case: &Case,
        routes: &[Samples],
        floor: &[Samples],
        method: &str,
    ) -> Option<Measurement> {
        let ((route, (median, deviation)), (_, (floor, _))) = (fastest(routes)?, fastest(floor)?);
        let (job, regions) = (self.job, self.workload.regions());
        let per_blit = |time: f64| (time / regions.len() as f64 * 100.0).round() / 100.0;
        let work = Work {
            kernel: job.kernel.name.into(),
            format: job.format.name().into(),
            variant: job.variant.clone(),
            width: regions[0].width,
            height: regions[0].height,
            in_place: self.in_place,
            amount: job.kernel.amount.exists().then(|| job.timed_params().amount),
            content: self.content_name.clone(),
            workload: self.workload.name.into(),
            method: method.into(),
        };
        Some(Measurement {
            work,
            backend: case.backend.clone(),
            route: case.routes[route].name.into(),
            median_ns: per_blit(median),
            floor_ns: per_blit(floor),
            mad_ns: per_blit(deviation),
        })
    }
}

pub fn plan<'a>(suite: &'a Suite, settings: &Settings) -> Result<Vec<Trial<'a>>> {
    let (width, height) = settings.frame().size;
    let sides = 1..=LONGEST_SIDE;
    ensure!(
        sides.contains(&width) && sides.contains(&height),
        "each side must be from 1 to {LONGEST_SIDE}, not {width}x{height}"
    );
    ensure!(settings.rounds != Some(0), "a run needs at least one round");
    let has_peers = suite.cases().any(|(_, case)| case.origin == Origin::Peer);
    ensure!(
        !has_peers || width % 4 == 0,
        "peers need aligned rows, so a width that is a multiple of 4, not {width}"
    );
    let mut trials = Vec::new();
    for job in suite.jobs.iter().filter(|job| job.is_default || suite.filter.is_some()) {
        for (index, content) in settings.contents(job).into_iter().enumerate() {
            let content_name = settings.content_name(content);
            for workload in settings.workloads(job) {
                let is_swept = workload.name != Workload::FRAME.name && settings.workloads.is_empty();
                // Slow cases on large frames would take the time of all the rest.
                let is_slow =
                    |case: &Case| case.origin == Origin::Peer || case.backend == Backend::Scalar.name();
                let is_large = is_swept && workload.pixels() > Workload::FRAME.pixels();
                let kept =
                    job.cases.iter().filter(|case| !(is_swept && index > 0 || is_large && is_slow(case)));
                let needs_in_place = kept.clone().any(|case| case.in_place_only);
                for in_place in [false, true] {
                    let cases: Vec<&Case> =
                        kept.clone().filter(|case| in_place || !case.in_place_only).collect();
                    if !cases.is_empty() && (in_place == settings.in_place || in_place && needs_in_place) {
                        trials.push(Trial {
                            job,
                            cases,
                            workload,
                            content,
                            content_name: content_name.clone(),
                            in_place,
                        });
                    }
                }
            }
        }
    }
    Ok(trials)
}
