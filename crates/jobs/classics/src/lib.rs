//! The code of the jobs that the kernel crates `halve`, `shift16`, `packed`, `float` and `lookup` have.
#![doc(hidden)]
#![forbid(unsafe_code)]

pub mod tables;

use blit_adapter::prelude::*;
use blit_float::Float;
use blit_halve::Halve;
use blit_lookup::Lookup;
use blit_packed::Packed;
use blit_shift16::{Shadow, Shift16};

/// The plain jobs on `rgb565` and `xrgb8888`.
pub fn family(job: &Job) -> Option<Job> {
    on_format!(on_any(job), Rgb565 | Xrgb8888).or_else(|| on_format!(on_16_bits(job), Rgb565))
}

pub fn on_any<F: Blendable>(job: &Job) -> Option<Job> {
    Some(match &*name_of(job) {
        "halve" => blend::<F, F, _>(job, |_| Halve),
        "shift16" => blend::<F, F, _>(job, |p| Shift16::new(p.level())),
        "float" => blend::<F, F, _>(job, |p| Float::new(p.amount)),
        "shadow" => blend::<F, F, _>(job, |p| Shadow::new(p.key, p.level())),
        _ => return None,
    })
}

pub fn on_16_bits<F: SixteenBit>(job: &Job) -> Option<Job> {
    Some(match &*name_of(job) {
        "packed" => blend::<F, F, _>(job, |p| Packed::new(p.level())),
        "lookup" => tables::lookup::<F>(job),
        "lookup/small-tables" => tables::scalar_alone(blend::<F, F, _>(job, |p| Lookup::new(p.level()))),
        "lookup-fade" => tables::lookup_fade::<F>(job),
        "clut" => tables::clut::<F>(job),
        "tint" => tables::tint::<F>(job),
        _ => return None,
    })
}
