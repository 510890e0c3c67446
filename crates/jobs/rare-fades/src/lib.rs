//! The code of the exact blends and of the fades that `cargo bench` builds only with `all-cases`.
#![no_std]
#![doc(hidden)]
#![forbid(unsafe_code)]

extern crate alloc;

use alloc::boxed::Box;

use blit_adapter::prelude::*;
use blit_adapter::{bind, with_cases};
use blit_fade::{DimAlpha, SetPixels};
use blit_jobs_fades::on_any;
use blit_lerp::{Average, Lerp};

/// The other formats, and the variants.
pub fn family(job: &Job) -> Option<Job> {
    set_pixels(job)
        .or_else(|| on_format!(on_any(job), [rare]))
        .or_else(|| on_format!(keyed(job), [blendable]))
        .or_else(|| on_format!(on_layer(job), [layers]))
}

pub fn set_pixels(job: &Job) -> Option<Job> {
    let format = Some(job.format).filter(|_| job.kernel.name == "set-pixels")?;
    Some(with_cases(job, move |call, backend| {
        let kernel = SetPixels::new(call.params.colour);
        bind(call, backend, (None, format), Box::new(move |blit| kernel.run_on(format, blit)))
    }))
}

fn keyed<F: Blendable>(job: &Job) -> Option<Job> {
    Some(match &*name_of(job) {
        "lerp/keyed" => blend::<F, F, _>(job, |p| Lerp::new(p.level()).keyed(p.key)),
        "average/keyed" => blend::<F, F, _>(job, |p| Average.keyed(p.key)),
        _ => return None,
    })
}

fn on_layer<F: WithAlpha>(job: &Job) -> Option<Job> {
    (name_of(job) == "dim-alpha").then(|| fade::<F, _>(job, |p| DimAlpha::new(p.level())))
}
