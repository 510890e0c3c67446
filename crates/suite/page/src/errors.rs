//! The blends' largest errors. They are the same on every CPU, so the report measures them itself.

use std::collections::HashMap;

use anyhow::Result;
use blit_catalogue::{Job, PixelFormat};
use blit_harness::Suite;

pub(crate) const EXACT: &str = "lerp";
pub(crate) const OTHER_BLENDS: [&str; 5] = ["shift16", "lookup", "float", "average", "halve"];
pub(crate) const FORMATS: [PixelFormat; 4] =
    [PixelFormat::Rgb565, PixelFormat::Rgb555, PixelFormat::Rgb888, PixelFormat::Xrgb8888];

pub(crate) fn is_half_only(kernel: &str) -> bool {
    matches!(kernel, "average" | "halve")
}

pub(crate) struct Errors {
    /// The plain jobs that were measured, each with its fastest backend alone.
    pub jobs: Vec<Job>,
    worst: HashMap<String, f64>,
}

impl Errors {
    pub fn measure() -> Result<Self> {
        let is_blend = |job: &Job| {
            (job.kernel.name == EXACT || OTHER_BLENDS.contains(&job.kernel.name))
                && FORMATS.contains(&job.format)
        };
        let mut jobs = blit_catalogue::jobs();
        jobs.retain(|job| {
            job.variant.is_empty()
                && job.kernel.ideal.is_some()
                && (is_blend(job) || job.format == FORMATS[0])
        });
        jobs.iter_mut().for_each(|job| job.cases = job.default_case().into_iter().cloned().collect());
        let entries = Suite::from_jobs(jobs.clone()).accuracy()?.entries.into_iter();
        Ok(Self {
            jobs,
            worst: entries.filter_map(|entry| Some((entry.id(), entry.figures?.worst_error()))).collect(),
        })
    }

    /// In channel steps.
    pub fn worst(&self, job_id: &str) -> Option<f64> {
        self.worst.get(job_id).copied()
    }
}
