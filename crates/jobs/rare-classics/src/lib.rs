//! The code of the classic blends that `cargo bench` builds only with `all-cases`.
#![no_std]
#![doc(hidden)]
#![forbid(unsafe_code)]

use blit_adapter::prelude::*;
use blit_adapter::{bind_blend, with_cases};
use blit_float::Float;
use blit_halve::Halve;
use blit_jobs_classics::{on_16_bits, on_any, tables};
use blit_lookup::LookupFade;
use blit_packed::Packed;
use blit_shift16::Shift16;

/// The other formats, and the variants.
pub fn family(job: &Job) -> Option<Job> {
    on_format!(on_any(job), [rare])
        .or_else(|| on_format!(on_16_bits(job), Rgb555 | Rgb565Be | Bgr565 | Bgr565Be))
        .or_else(|| on_format!(keyed(job), [blendable]))
        .or_else(|| on_format!(variants_on_16_bits(job), Rgb565 | Rgb555 | Rgb565Be | Bgr565 | Bgr565Be))
        .or_else(|| on_indices(job))
}

fn keyed<F: Blendable>(job: &Job) -> Option<Job> {
    Some(match &*name_of(job) {
        "halve/keyed" => blend::<F, F, _>(job, |p| Halve.keyed(p.key)),
        "shift16/keyed" => blend::<F, F, _>(job, |p| Shift16::new(p.level()).keyed(p.key)),
        "float/keyed" => blend::<F, F, _>(job, |p| Float::new(p.amount).keyed(p.key)),
        _ => return None,
    })
}

fn variants_on_16_bits<F: SixteenBit>(job: &Job) -> Option<Job> {
    Some(match &*name_of(job) {
        "packed/keyed" => blend::<F, F, _>(job, |p| Packed::new(p.level()).keyed(p.key)),
        "lookup/keyed" => tables::keyed_lookup::<F>(job),
        "lookup-fade/small-tables" => tables::scalar_alone(fade::<F, _>(job, |p| LookupFade::new(p.level()))),
        _ => return None,
    })
}

fn on_indices(job: &Job) -> Option<Job> {
    Some(tables::per_pixel(match &*name_of(job) {
        "lookup8" => with_cases(job, |call, backend| {
            bind_blend::<Index8, Index8>(call, backend, tables::index_table(call.params)?)
        }),
        "lookup8/keyed" => with_cases(job, |call, backend| {
            bind_blend::<Index8, Index8>(
                call,
                backend,
                tables::index_table(call.params)?.keyed(call.params.key),
            )
        }),
        _ => return None,
    }))
}
