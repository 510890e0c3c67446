//! Makes a kernel the cases of a job. Every backend of every kernel is checked and timed through it.
#![no_std]
#![doc(hidden)]
#![forbid(unsafe_code)]

extern crate alloc;

use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use anyhow::Result;
use blit_lanes::prelude::*;
use blit_lanes::rows::PreparedRows;
use blit_measure::{
    Backend, Bound, Call, Case, DEFAULT_BACKEND, Frame, Job, Layout, Origin, Params, Route, Variant,
};

/// What a family's file needs.
pub mod prelude {
    pub use blit_lanes::{Kernel, Keyable};
    pub use blit_measure::Job;
    pub use blit_pixels::*;

    pub use crate::{blend, fade, name_of, on_format};
}

/// `kernel` or `kernel/variant`, as in the job's id. The format says whether it is layered, so the name does not.
pub fn name_of(job: &Job) -> String {
    match (Variant { is_layered: false, ..job.variant }) {
        Variant::PLAIN => job.kernel.name.into(),
        variant => format!("{}/{variant}", job.kernel.name),
    }
}

/// Calls a generic function on the job, if that has one of these formats. A macro, because generics cannot range over types.
///
/// A name in brackets is a set of formats. `[rare]` is every screen and layer but `rgb565` and `xrgb8888`.
#[macro_export]
macro_rules! on_format {
    ($function:ident($job:expr), [layers]) => {
        $crate::on_format!($function($job), Argb8888 | Abgr8888 | Argb8888Premul | Abgr8888Premul)
    };
    ($function:ident($job:expr), [rare_screens]) => {
        $crate::on_format!($function($job), Rgb555 | Rgb565Be | Bgr565 | Bgr565Be | Rgb888 | Bgr888 | Xbgr8888)
    };
    ($function:ident($job:expr), [screens]) => {
        $crate::on_format!($function($job), Rgb565 | Xrgb8888).or_else(|| $crate::on_format!($function($job), [rare_screens]))
    };
    ($function:ident($job:expr), [rare]) => {
        $crate::on_format!($function($job), [rare_screens]).or_else(|| $crate::on_format!($function($job), [layers]))
    };
    ($function:ident($job:expr), [blendable]) => {
        $crate::on_format!($function($job), [screens]).or_else(|| $crate::on_format!($function($job), [layers]))
    };
    ($function:ident($job:expr), $($format:ident)|*) => {
        match $job.format {
            $(PixelFormat::$format => $function::<$format>($job),)*
            _ => None,
        }
    };
}

/// The job with the cases of a blend. `make` makes the kernel's value, which is never timed.
pub fn blend<S: Format, D: Format, K: Blend<S, D> + 'static>(
    job: &Job,
    make: impl Fn(&Params) -> K + Copy + Send + Sync + 'static,
) -> Job {
    with_cases(job, move |call, backend| bind_blend::<S, D>(call, backend, make(call.params)))
}

pub fn fade<F: Format, K: Fade<F> + 'static>(
    job: &Job,
    make: impl Fn(&Params) -> K + Copy + Send + Sync + 'static,
) -> Job {
    with_cases(job, move |call, backend| bind_fade::<F>(call, backend, make(call.params)))
}

/// The job with the cases of code that takes its formats at run time.
pub fn of_any_format(job: &Job, run: fn(&Params, Blit<'_, Chosen>) -> Result<(), Error>) -> Job {
    let formats = (job.source, job.format);
    with_cases(job, move |call, backend| {
        bind(call, backend, formats, Box::new(move |blit| run(call.params, blit)))
    })
}

pub fn bind_blend<'a, S: Format, D: Format>(
    call: Call<'a>,
    backend: Chosen,
    kernel: impl Blend<S, D> + 'a,
) -> Result<Bound<'a>> {
    bind(call, backend, (Some(S::ID), D::ID), Box::new(move |blit| kernel.run_oriented(blit)))
}

pub fn bind_fade<'a, F: Format>(
    call: Call<'a>,
    backend: Chosen,
    kernel: impl Fade<F> + 'a,
) -> Result<Bound<'a>> {
    bind(call, backend, (None, F::ID), Box::new(move |blit| kernel.run(blit)))
}

type Bind = dyn for<'a> Fn(Call<'a>, Chosen) -> Result<Bound<'a>> + Send + Sync;

/// The job with a case for each backend that this CPU has, and one for the default.
#[inline(always)]
pub fn with_cases(
    job: &Job,
    bind: impl for<'a> Fn(Call<'a>, Chosen) -> Result<Bound<'a>> + Send + Sync + 'static,
) -> Job {
    #[inline(never)]
    fn shared(job: &Job, bind: &'static Bind) -> Job {
        let backends = Backend::ALL.iter().copied().filter(|backend| backend.is_available());
        let case = |backend: Chosen| {
            let route = Route::new("", move |call| bind(call, backend));
            Case::new(backend.map_or(DEFAULT_BACKEND, Backend::name), Origin::Library, route)
        };
        Job { cases: backends.map(Some).chain([None]).map(case).collect(), ..job.clone() }
    }
    // Most of these closures have no size, so leaking them costs nothing.
    shared(job, Box::leak(Box::new(bind)))
}

/// For a job whose call is `draw`, which has no third surface.
pub fn in_place_only(mut job: Job) -> Job {
    job.cases.iter_mut().for_each(|case| case.in_place_only = true);
    job
}

type Run<'a> = dyn Fn(Blit<'_, Chosen>) -> Result<(), Error> + 'a;

/// Each blit does what `blend` and its siblings do: it runs the kernel on the rows of its surfaces. To find the rows
/// is set-up, as it is for a peer. The call through `run` and the choice of a backend cost about as much.
///
/// All that a job compiles for itself is `run`, which keeps the build short.
#[inline(never)]
pub fn bind<'a>(
    call: Call<'a>,
    backend: Chosen,
    (source, format): (Option<PixelFormat>, PixelFormat),
    run: Box<Run<'a>>,
) -> Result<Bound<'a>> {
    let piece = |&rect: &Rect| {
        let src = source.map(|source| sprite(source, call.src, rect)).transpose()?;
        let dst = call.dst.map(|dst| sprite(format, dst, rect)).transpose()?;
        let Layout { pitch, bottom_up, .. } = call.out;
        let top = if rect.height == 0 { 0 } else { call.out.span(rect, rect.y).start };
        let stride = if bottom_up { -pitch.cast_signed() } else { pitch.cast_signed() };
        Ok(PreparedRows::new(format, rect, (top, stride), [src, dst], call.probe))
    };
    let mut pieces: Vec<_> = call.regions.iter().map(piece).collect::<Result<_>>()?;
    Ok(Box::new(move |out| {
        for piece in &mut pieces {
            run(Blit::prepared(piece, out, backend))?;
        }
        Ok(())
    }))
}

#[inline(always)]
pub fn surface_mut(
    format: PixelFormat,
    bytes: &mut [u8],
    layout: Layout,
) -> Result<AnySurfaceMut<'_>, Error> {
    let surface = AnySurfaceMut::with_pitch(format, bytes, layout.width, layout.height, layout.pitch)?;
    Ok(if layout.bottom_up { surface.flipped() } else { surface })
}

/// A rectangle of a frame, as the sprite that a game would have made beforehand.
pub fn sprite(format: PixelFormat, frame: Frame<'_>, rect: Rect) -> Result<AnySurface<'_>, Error> {
    let Layout { width, height, pitch, bottom_up, .. } = frame.layout;
    let whole = AnySurface::with_pitch(format, frame.bytes, width, height, pitch)?;
    if bottom_up { whole.flipped() } else { whole }.sub(rect)
}
