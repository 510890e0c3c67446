//! The slow, obvious, per-channel truth. It shares no arithmetic and no format table with the kernels.

mod fields;
pub mod formulas;
pub mod ideal;

pub use fields::{Field, Fields};

use crate::{Job, Params};

/// One pixel's inputs.
#[derive(Clone, Copy)]
pub struct Input<'a> {
    pub s: u32,
    pub d: u32,
    pub x: u32,
    pub y: u32,
    pub source: &'a Fields,
    pub format: &'a Fields,
    pub params: &'a Params,
    pub is_dithered: bool,
}

/// The reference for one job at one amount.
pub struct Reference<'a> {
    job: &'a Job,
    params: &'a Params,
    pub source: Fields,
    pub format: Fields,
}

impl<'a> Reference<'a> {
    pub fn new(job: &'a Job, params: &'a Params) -> Self {
        Self {
            job,
            params,
            source: Fields::of(job.source.unwrap_or(job.format)),
            format: Fields::of(job.format),
        }
    }

    #[inline]
    pub fn pixel(&self, s: u32, d: u32, x: u32, y: u32) -> u32 {
        let Self { job, params, source, format } = self;
        if job.variant.is_keyed && source.same_colour(s, params.key) {
            return d;
        }
        (job.kernel.reference)(&Input {
            s,
            d,
            x,
            y,
            source,
            format,
            params,
            is_dithered: job.variant.is_dithered,
        })
    }
}
