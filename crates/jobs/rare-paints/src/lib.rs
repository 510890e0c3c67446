//! The code of the paints that `cargo bench` builds only with `all-cases`.
#![no_std]
#![doc(hidden)]
#![forbid(unsafe_code)]

// A paint runs the loops of these families. The compiler reuses them from a crate that is named.
#[cfg(not(target_os = "none"))]
use {blit_jobs_conversions as _, blit_jobs_rare_alpha as _, blit_jobs_rare_fades as _};

use blit_adapter::prelude::*;
use blit_jobs_paints::named;
use blit_jobs_paints::painting::{from_table, typed};
use blit_lanes::prelude::Chosen;
use blit_paint::needs::{MODES, Needs, PAINTABLE, of_format};
use blit_paint::table::Table;
use blit_paint::{Add, Multiply};

/// The other formats, and every paint from a direct-colour source.
pub fn family(job: &Job) -> Option<Job> {
    on_format!(named(job), [rare])
        .or_else(|| on_format!(keyed(job), [blendable]))
        .or_else(|| on_sprites(job))
        .or_else(|| on_format!(any_paint(job), [blendable]))
}

fn keyed<F: Blendable>(job: &Job) -> Option<Job> {
    Some(match &*name_of(job) {
        "add/keyed" => blend::<F, F, _>(job, |p| Add.keyed(p.key)),
        "multiply/keyed" => blend::<F, F, _>(job, |p| Multiply.keyed(p.key)),
        _ => return None,
    })
}

fn on_sprites(job: &Job) -> Option<Job> {
    match job.format {
        Rgb565::ID => typed::<Rgb565Be, Rgb565>(job).or_else(|| typed::<Xrgb8888, Rgb565>(job)),
        Xrgb8888::ID => typed::<Xrgb8888, Xrgb8888>(job),
        _ => None,
    }
}

fn any_paint<F: Blendable>(job: &Job) -> Option<Job> {
    const DIRECT_COLOURS: Needs = Needs::of(PAINTABLE & !of_format(A8::ID), MODES).with_alphas();
    from_table(job, const { &Table::listing::<F, Chosen>(DIRECT_COLOURS) })
}
