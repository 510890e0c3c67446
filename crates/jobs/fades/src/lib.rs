//! The code of the jobs that the kernel crates `lerp` and `fade` have.
#![no_std]
#![doc(hidden)]
#![forbid(unsafe_code)]

use blit_adapter::prelude::*;
use blit_fade::{Dim, Fill, Modulate, Scale, StepDown, StepUp};
use blit_lerp::{Average, Lerp};

/// The plain jobs on `rgb565` and `xrgb8888`.
pub fn family(job: &Job) -> Option<Job> {
    on_format!(on_any(job), Rgb565 | Xrgb8888)
}

pub fn on_any<F: Blendable>(job: &Job) -> Option<Job> {
    Some(match &*name_of(job) {
        "lerp" => blend::<F, F, _>(job, |p| Lerp::new(p.level())),
        "average" => blend::<F, F, _>(job, |_| Average),
        "dim" => fade::<F, _>(job, |p| Dim::new(p.level())),
        "scale" | "palette-fade" => fade::<F, _>(job, |p| Scale::new(p.amount as u16)),
        "step-down" => fade::<F, _>(job, |p| StepDown::new(p.level())),
        "step-up" => fade::<F, _>(job, |p| StepUp::new(p.level())),
        "modulate" => fade::<F, _>(job, |p| Modulate::new(p.colour)),
        "fill" => fade::<F, _>(job, |p| Fill::new(p.colour, p.level())),
        _ => return None,
    })
}
