//! The code of the sprites and the masks that `cargo bench` builds only with `all-cases`.
#![no_std]
#![doc(hidden)]
#![forbid(unsafe_code)]

use blit_adapter::prelude::*;
use blit_alpha::{Mask, Over, OverPremul};
use blit_jobs_alpha::{as_in_traces, on_any, sources};
use blit_sprite::{CopyPixels, Stipple};

/// The other formats, and the variants.
pub fn family(job: &Job) -> Option<Job> {
    on_format!(on_any(job), [rare])
        .or_else(|| on_format!(as_in_traces(job), Xrgb8888))
        .or_else(|| on_format!(as_in_traces(job), [rare_screens]))
        .or_else(|| on_format!(variants(job), [blendable]))
        .or_else(|| on_format!(on_screen(job), [screens]))
        .or_else(|| on_format!(on_layer(job), [layers]))
        .or_else(|| on_format!(premultiplied(job), [screens]))
        .or_else(|| on_format!(premultiplied(job), Argb8888Premul | Abgr8888Premul))
        .or_else(|| on_format!(on_indices(job), Index8))
}

fn variants<F: Blendable>(job: &Job) -> Option<Job> {
    Some(match &*name_of(job) {
        "stipple/keyed" => blend::<F, F, _>(job, |p| Stipple::new(p.level()).keyed(p.key)),
        _ if job.kernel.name == "mask" && job.variant.packed_bits.is_some() => {
            sources::packed_coverage::<F>(job)
        }
        _ if job.variant.is_prepared => sources::prepared::<F>(job),
        _ => return None,
    })
}

fn on_screen<F: Blendable>(job: &Job) -> Option<Job> {
    Some(match &*name_of(job) {
        "stipple/mirrored" => blend::<F, F, _>(job, |p| Stipple::new(p.level()).mirrored()),
        "over/from-abgr8888" => blend::<Abgr8888, F, _>(job, |p| Over::new(p.level())),
        _ => return None,
    })
}

fn on_layer<F: WithAlpha>(job: &Job) -> Option<Job> {
    Some(match &*name_of(job) {
        "copy/keyed" => blend::<F, F, _>(job, |p| CopyPixels.keyed(p.key)),
        "mask" => blend::<A8, F, _>(job, |p| Mask::new(p.colour).with_opacity(p.level())),
        _ => return None,
    })
}

fn premultiplied<F: OpaqueOrPremultiplied>(job: &Job) -> Option<Job> {
    Some(match (job.kernel.name, job.source?) {
        ("over-premul", Argb8888Premul::ID) => blend::<Argb8888Premul, F, _>(job, |_| OverPremul),
        ("over-premul", Abgr8888Premul::ID) => blend::<Abgr8888Premul, F, _>(job, |_| OverPremul),
        _ => return None,
    })
}

fn on_indices<F: Copyable>(job: &Job) -> Option<Job> {
    Some(match &*name_of(job) {
        "copy" => blend::<F, F, _>(job, |_| CopyPixels),
        "copy/keyed" => blend::<F, F, _>(job, |p| CopyPixels.keyed(p.key)),
        _ => return None,
    })
}
