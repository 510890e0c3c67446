//! The slow, obvious, per-channel truth. It shares no arithmetic and no format table with the kernels.

pub mod draw;
mod fields;
pub mod formulas;
pub mod ideal;
pub mod layers;

use core::fmt;

pub use fields::{Field, Fields};

use crate::{Job, Operation, Params, Variant};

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
    pub operation: Operation,
    pub variant: &'a Variant,
}

/// One of [`formulas`]. Each gets a loop of its own, since a call for every pixel would be most of a check's time.
pub trait Formula: Sync {
    /// Gives the results for a run of pixels, which starts at the position of `first`.
    fn run(&self, first: &Input<'_>, sources: &[u32], destinations: &[u32], results: &mut [u32]);
}

impl<F: Fn(&Input<'_>) -> u32 + Sync> Formula for F {
    fn run(&self, first: &Input<'_>, sources: &[u32], destinations: &[u32], results: &mut [u32]) {
        let (source, format) = (&{ *first.source }, &{ *first.format });
        let mut input = Input { source, format, ..*first };
        for ((&s, &d), result) in sources.iter().zip(destinations).zip(results) {
            *result = self(&Input { s, d, ..input });
            input.x = input.x.wrapping_add(1);
        }
    }
}

impl fmt::Debug for dyn Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a formula")
    }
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

    pub fn pixel(&self, s: u32, d: u32, x: u32, y: u32) -> u32 {
        let mut result = [0];
        self.run((x, y), &[s], &[d], &mut result);
        result[0]
    }

    /// Gives the results for a run of pixels that starts at `x`, `y`.
    pub fn run(&self, (x, y): (u32, u32), sources: &[u32], destinations: &[u32], results: &mut [u32]) {
        let Self { job, params, source, format } = self;
        let first = Input {
            s: 0,
            d: 0,
            x,
            y,
            source,
            format,
            params,
            operation: job.kernel.operation,
            variant: &job.variant,
        };
        let formula = job.kernel.on_layer.filter(|_| format.has_alpha).unwrap_or(job.kernel.reference);
        formula.run(&first, sources, destinations, results);
        // A masked job's key was made clear in its set-up.
        if job.variant.is_keyed && !job.variant.is_masked {
            for ((&s, &d), result) in sources.iter().zip(destinations).zip(results) {
                *result = if source.same_colour(s, params.key) { d } else { *result };
            }
        }
    }
}
