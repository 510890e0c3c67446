//! The code of the jobs that the kernel crates `alpha` and `sprite` have.
#![no_std]
#![doc(hidden)]
#![forbid(unsafe_code)]

extern crate alloc;

pub mod sources;

use blit_adapter::prelude::*;
use blit_alpha::{Mask, Over, OverPremul};
use blit_sprite::{CopyPixels, Stipple};

/// The plain jobs on `rgb565` and `xrgb8888`, and on `rgb565` the variants that the built-in traces have.
// Firmware lists its own jobs, and then compiles none of these.
#[cfg_attr(target_os = "none", inline)]
pub fn family(job: &Job) -> Option<Job> {
    on_format!(on_any(job), Rgb565 | Xrgb8888).or_else(|| on_format!(as_in_traces(job), Rgb565))
}

pub fn on_any<F: Blendable>(job: &Job) -> Option<Job> {
    Some(match &*name_of(job) {
        "copy" => blend::<F, F, _>(job, |_| CopyPixels),
        "stipple" => blend::<F, F, _>(job, |p| Stipple::new(p.level())),
        "over" => blend::<Argb8888, F, _>(job, |p| Over::new(p.level())),
        "mask" if !F::ID.has_alpha() => blend::<A8, F, _>(job, |p| Mask::new(p.colour)),
        _ => return None,
    })
}

pub fn as_in_traces<F: OpaqueOrPremultiplied>(job: &Job) -> Option<Job> {
    Some(match &*name_of(job) {
        "copy/keyed" => blend::<F, F, _>(job, |p| CopyPixels.keyed(p.key)),
        "copy/keyed-mirrored" => blend::<F, F, _>(job, |p| CopyPixels.keyed(p.key).mirrored()),
        "mask/opacity" => blend::<A8, F, _>(job, |p| Mask::new(p.colour).with_opacity(p.level())),
        "over-premul" if job.source == Some(Argb8888Premul::ID) => {
            blend::<Argb8888Premul, F, _>(job, |_| OverPremul)
        }
        _ => return None,
    })
}
