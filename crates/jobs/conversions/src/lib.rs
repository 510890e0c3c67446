//! The code of the jobs that the kernel crate `convert` has. `cargo bench` builds it only with `all-cases`.
#![no_std]
#![doc(hidden)]
#![forbid(unsafe_code)]

extern crate alloc;

use alloc::boxed::Box;
use alloc::vec::Vec;

use blit_adapter::prelude::*;
use blit_adapter::{bind, bind_blend, of_any_format, with_cases};
use blit_convert::swap::SwapBytes;
use blit_convert::{Convert, Expand, KeyToAlpha, MergeAlpha, Palette};
use blit_lanes::prelude::{Blit, Chosen};
use blit_measure::Params;

// A macro, because generics cannot range over types.
macro_rules! direct_colours {
    ($($format:ident)*) => {
        fn to_any(job: &Job) -> Option<Job> {
            on_format!(to(job), $($format)|*)
        }

        fn conversion<D: DirectColour>(source: PixelFormat) -> Option<Conversion> {
            match source {
                $($format::ID => Some(|kernel, blit| kernel.run_between::<$format, D>(blit)),)*
                _ => None,
            }
        }
    };
}

direct_colours! {
    Rgb565 Rgb555 Rgb565Be Bgr565 Bgr565Be Bgr555 Argb4444 Argb1555 Rgb888 Bgr888 Xrgb8888 Xbgr8888
    Argb8888 Abgr8888 Argb8888Premul Abgr8888Premul Rgba8888 Bgra8888
}

pub fn family(job: &Job) -> Option<Job> {
    match job.kernel.name {
        "convert" => to_any(job),
        "swap-bytes" => Some(of_any_format(job, |_, blit| SwapBytes::run(blit))),
        _ => on_format!(making_alpha(job), Argb8888 | Abgr8888),
    }
}

type Conversion = fn(Convert, Blit<'_, Chosen>) -> Result<(), Error>;

fn to<D: DirectColour>(job: &Job) -> Option<Job> {
    match job.source? {
        Index8::ID => Some(expanded::<D>(job)),
        source => Some(converted(job, source, conversion::<D>(source)?)),
    }
}

/// One function serves every pair, with its formats at run time.
fn converted(job: &Job, source: PixelFormat, conversion: Conversion) -> Job {
    let (kernel, format) =
        (if job.variant.is_dithered { Convert::dithered() } else { Convert::new() }, job.format);
    with_cases(job, move |call, backend| {
        bind(call, backend, (Some(source), format), Box::new(move |blit| conversion(kernel, blit)))
    })
}

fn expanded<D: DirectColour>(job: &Job) -> Job {
    let is_keyed = job.variant.is_keyed;
    with_cases(job, move |call, backend| {
        let kernel = Expand::new(&palette_of(call.params)?);
        match is_keyed {
            true => bind_blend::<Index8, D>(call, backend, kernel.keyed(call.params.key)),
            false => bind_blend::<Index8, D>(call, backend, kernel),
        }
    })
}

fn palette_of(params: &Params) -> Result<Palette, Error> {
    let alphas: Vec<u8> = params.palette.iter().map(|colour| (colour >> 24) as u8).collect();
    Palette::new(&params.palette)?.with_alphas(&alphas)
}

fn making_alpha<F: StraightAlpha + WithAlpha>(job: &Job) -> Option<Job> {
    Some(match &*name_of(job) {
        "merge-alpha" => blend::<A8, F, _>(job, |_| MergeAlpha),
        "key-to-alpha" => fade::<F, _>(job, |p| KeyToAlpha::new(p.key)),
        _ => return None,
    })
}
