//! Every kernel of Blitbench as data: its facts, and its jobs on each format.
//!
//! It depends on no kernel. A [`Family`] gives a job its cases. This crate is internal to the suite and has no stable
//! API: use `blit-harness`.
#![no_std]
#![doc(hidden)]
#![forbid(unsafe_code)]

extern crate alloc;

mod conversions;
pub mod facts;
pub mod listing;
pub mod named;
pub mod paints;
pub mod traces;
pub mod unlisted;

use alloc::vec::Vec;

use blit_measure::Job;
use blit_measure::trace::Request;

/// The job with a case for each backend that this CPU has, if the family has its code.
pub type Family = fn(&Job) -> Option<Job>;

/// Every job. One that none of the families has is only a description.
pub fn jobs(families: &[Family]) -> Vec<Job> {
    let mut jobs = [named::jobs(), conversions::jobs(), paints::jobs()].concat();
    // The sort is stable, so a kernel's jobs come together with the plain ones first.
    let place = |job: &Job| facts::ALL.iter().position(|kernel| kernel.name == job.kernel.name);
    jobs.sort_by_cached_key(|job| (place(job), !job.variant.is_plain()));
    jobs.into_iter().map(|job| with_cases(job, families)).collect()
}

/// The first family that has the job's code gives it.
pub fn with_cases(job: Job, families: &[Family]) -> Job {
    families.iter().find_map(|family| family(&job)).unwrap_or(job)
}

/// The job for a trace's blit: one of `listed`, or else one that is made for it.
pub fn job_for(listed: &[Job], families: &[Family], request: &Request<'_>) -> Option<Job> {
    let unlisted = || Some(with_cases(unlisted::job_for(request)?, families));
    listed.iter().find(|job| request.is_met_by(job)).cloned().or_else(unlisted)
}
