//! The code of the jobs that the kernel crate `paint` has.
#![no_std]
#![doc(hidden)]
#![forbid(unsafe_code)]

extern crate alloc;

pub mod painting;

// A paint runs the loops of these families. The compiler reuses them from a crate that is named.
#[cfg(not(target_os = "none"))]
use {blit_jobs_alpha as _, blit_jobs_fades as _};

use blit_adapter::prelude::*;
use blit_lanes::prelude::Chosen;
use blit_paint::needs::{MODES, Needs, OVER, of_format};
use blit_paint::table::Table;
use blit_paint::{Add, Multiply};

use painting::{copied, from_table, typed};

/// The plain jobs on `rgb565` and `xrgb8888`, and on `rgb565` the modes and the effects that a game has.
// Firmware lists its own jobs, and then compiles none of these.
#[cfg_attr(target_os = "none", inline)]
pub fn family(job: &Job) -> Option<Job> {
    const OF_A_GAME: Needs = Needs::of(of_format(Rgb565::ID) | of_format(Argb8888::ID), MODES);
    const OF_32_BITS: Needs = Needs::of(of_format(Xrgb8888::ID), OVER);
    on_format!(named(job), Rgb565 | Xrgb8888).or_else(|| match job.format {
        Rgb565::ID => typed::<Rgb565, Rgb565>(job)
            .or_else(|| from_table(job, const { &Table::listing::<Rgb565, Chosen>(OF_A_GAME) })),
        Xrgb8888::ID if ["rotate", "zoom"].contains(&job.kernel.name) && !job.variant.is_painted => {
            Some(copied(job))
        }
        Xrgb8888::ID => from_table(job, const { &Table::listing::<Xrgb8888, Chosen>(OF_32_BITS) }),
        _ => None,
    })
}

pub fn named<F: Blendable>(job: &Job) -> Option<Job> {
    Some(match &*name_of(job) {
        "add" => blend::<F, F, _>(job, |_| Add),
        "multiply" => blend::<F, F, _>(job, |_| Multiply),
        _ => return None,
    })
}
