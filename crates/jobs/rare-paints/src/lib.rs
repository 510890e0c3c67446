//! The code of the paints that `cargo bench` builds only with `all-cases`.
#![no_std]
#![doc(hidden)]
#![forbid(unsafe_code)]

extern crate alloc;

// A paint runs the loops of these families. The compiler reuses them from a crate that is named.
#[cfg(not(target_os = "none"))]
use {blit_jobs_conversions as _, blit_jobs_rare_alpha as _, blit_jobs_rare_fades as _};

use alloc::boxed::Box;

use blit_adapter::prelude::*;
use blit_adapter::{in_place_only, surface_mut, with_cases};
use blit_jobs_paints::named;
use blit_jobs_paints::painting::{copied, from_table, typed};
use blit_lanes::prelude::Chosen;
use blit_measure::Layout;
use blit_paint::needs::Needs;
use blit_paint::table::Table;
use blit_paint::{Add, Multiply};

/// The other formats, every paint, and the moves of pixels that only traces have.
pub fn family(job: &Job) -> Option<Job> {
    match job.kernel.name {
        "scroll" => return Some(scrolled(job)),
        "copy-bits" => return Some(copied(job)),
        _ => {}
    }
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
    from_table(job, const { &Table::listing::<F, Chosen>(Needs::ALL) })
}

/// A trace's call has one rectangle, which is its whole output. Its rows are bytes here, whatever its format.
fn scrolled(job: &Job) -> Job {
    in_place_only(with_cases(job, |call, _| {
        let (bytes, (right, down)) = (call.out.pixel_bytes as u32, call.params.distance);
        let layout = Layout { width: call.out.width * bytes, pixel_bytes: 1, ..call.out };
        Ok(Box::new(move |out| {
            surface_mut(A8::ID, out, layout)?.typed::<A8>()?.scroll(right.saturating_mul(bytes as i32), down);
            Ok(())
        }))
    }))
}
