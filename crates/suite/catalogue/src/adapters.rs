//! Turns the library's typed kernels into jobs.
//!
//! All that a job compiles for itself is the kernel's own `run`. The rest is shared, which keeps the build short.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::marker::PhantomData;

use anyhow::Result;
use blit_kernels::{
    AnySurface, AnySurfaceMut, Backend, Blend, Error, Fade, Format, Palette, PixelFormat, Rect,
};
use blit_lanes::blit::Blit;
use blit_lanes::rows::Rows;
use blit_measure::{
    Bound, Call, Case, DEFAULT_BACKEND, Frame, Job, KernelFacts, Layout, Origin, Params, Route, Variant,
};

use crate::public;

/// The formats on which a run with no filter times a common variant.
pub const MAIN_FORMATS: &[PixelFormat] = &[PixelFormat::Rgb565, PixelFormat::Xrgb8888];

/// A backend by name, or `None` for the path that users get by default.
pub type Choice = Option<Backend>;

/// A kernel value, with the formats that it is for.
pub trait Runs {
    fn run(&self, blit: Blit<'_, Choice>) -> Result<(), Error>;
}

pub struct Blending<S, D, K>(K, PhantomData<(S, D)>);
pub struct Fading<F, K>(K, PhantomData<F>);

impl<S: Format, D: Format, K: Blend<S, D>> Runs for Blending<S, D, K> {
    fn run(&self, blit: Blit<'_, Choice>) -> Result<(), Error> {
        self.0.run_oriented(blit)
    }
}

impl<F: Format, K: Fade<F>> Runs for Fading<F, K> {
    fn run(&self, blit: Blit<'_, Choice>) -> Result<(), Error> {
        self.0.run(blit)
    }
}

pub type Runner<'a> = Box<dyn Runs + 'a>;

pub fn blending<'a, S: Format, D: Format>(kernel: impl Blend<S, D> + 'a) -> Runner<'a> {
    Box::new(Blending::<S, D, _>(kernel, PhantomData))
}

pub fn fading<'a, F: Format>(kernel: impl Fade<F> + 'a) -> Runner<'a> {
    Box::new(Fading::<F, _>(kernel, PhantomData))
}

/// A blend of a source of format `S`. Without `CODE` it is only a description.
#[inline(always)]
pub fn blend<const CODE: bool, S: Format, D: Format, K: Blend<S, D> + 'static>(
    kernel: &KernelFacts,
    make: impl Fn(&Params) -> K + Copy + Sync + 'static,
) -> Job {
    let job = described(kernel, Some(S::ID), D::ID);
    if const { CODE } {
        with_public_code(job, public::for_blend::<S, D, K>(make), move |params, _| {
            Ok(blending::<S, D>(make(params)))
        })
    } else {
        job
    }
}

#[inline(always)]
pub fn fade<const CODE: bool, F: Format, K: Fade<F> + 'static>(
    kernel: &KernelFacts,
    make: impl Fn(&Params) -> K + Copy + Sync + 'static,
) -> Job {
    let job = described(kernel, None, F::ID);
    if const { CODE } {
        with_public_code(job, public::for_fade::<F, K>(make), move |params, _| Ok(fading::<F>(make(params))))
    } else {
        job
    }
}

#[inline(never)]
pub(crate) fn described(kernel: &KernelFacts, source: Option<PixelFormat>, format: PixelFormat) -> Job {
    Job::new(*kernel, source, format)
}

/// Gives the job its cases. `make` makes the kernel's value, which is never timed.
#[inline(always)]
#[cfg(feature = "std")]
pub(crate) fn with_code<const CODE: bool>(
    job: Job,
    make: impl for<'a> Fn(&'a Params, Choice) -> Result<Runner<'a>> + Sync + 'static,
) -> Job {
    if const { CODE } { with_public_code(job, None, make) } else { job }
}

#[inline(always)]
pub(crate) fn with_public_code(
    job: Job,
    public: Option<&'static public::Bind>,
    make: impl for<'a> Fn(&'a Params, Choice) -> Result<Runner<'a>> + Sync + 'static,
) -> Job {
    // Most of these closures have no size, so leaking them costs nothing.
    with_cases(job, public, Box::leak(Box::new(make)))
}

type Make = dyn for<'a> Fn(&'a Params, Choice) -> Result<Runner<'a>> + Sync;

#[inline(never)]
fn with_cases(job: Job, public: Option<&'static public::Bind>, make: &'static Make) -> Job {
    // A surface that is made in the call would not know its place in a pattern.
    let (formats, public) = ((job.source, job.format), public.filter(|_| !job.kernel.is_positional));
    on_each_backend(job, &|choice| {
        Route::new("", move |call| match public.filter(|_| choice.is_none() && public::takes(&call)) {
            Some(public) => Ok(public(call)),
            None => bind(call, formats, make(call.params, choice)?, choice),
        })
    })
}

/// Gives the job a case for each backend that this CPU has, and one for the default.
pub(crate) fn on_each_backend(job: Job, route: &dyn Fn(Choice) -> Route) -> Job {
    let choices =
        Backend::ALL.iter().copied().filter(|backend| backend.is_available()).map(Some).chain([None]);
    let case = |choice: Choice| {
        Case::new(choice.map_or(DEFAULT_BACKEND, Backend::name), Origin::Library, route(choice))
    };
    Job { cases: choices.map(case).collect(), ..job }
}

/// Adjustments to a job as it is listed.
pub trait Listing {
    fn variant(self, variant: Variant) -> Job;
    /// A run with no filter times it on these formats alone.
    fn common_on(self, formats: &[PixelFormat]) -> Job;
    /// A run with no filter times it on the main formats, on sprites too.
    fn with_sprites(self) -> Job;
    /// Keeps the backends that a kernel with no vector form has.
    fn per_pixel(self) -> Job;
}

impl Listing for Job {
    #[inline(never)]
    fn variant(self, variant: Variant) -> Job {
        Job { variant, is_default: false, ..self }
    }

    #[inline(never)]
    fn common_on(self, formats: &[PixelFormat]) -> Job {
        Job { is_default: formats.contains(&self.format), ..self }
    }

    #[inline(never)]
    fn with_sprites(self) -> Job {
        let is_main = MAIN_FORMATS.contains(&self.format);
        Job { has_sprites: is_main, is_default: self.is_default || is_main, ..self }
    }

    #[inline(never)]
    fn per_pixel(mut self) -> Job {
        self.cases.retain(|case| {
            Backend::from_name(&case.backend).is_none_or(|backend| backend.vector_bytes() == 0)
        });
        self
    }
}

pub fn palette_of(params: &Params) -> Result<Palette, Error> {
    let alphas: Vec<u8> = params.palette.iter().map(|colour| (colour >> 24) as u8).collect();
    Palette::new(&params.palette)?.with_alphas(&alphas)
}

pub(crate) fn surface_mut(
    format: PixelFormat,
    bytes: &mut [u8],
    layout: Layout,
) -> Result<AnySurfaceMut<'_>, Error> {
    let surface = AnySurfaceMut::with_pitch(format, bytes, layout.width, layout.height, layout.pitch)?;
    Ok(if layout.bottom_up { surface.flipped() } else { surface })
}

/// A frame's rectangles, as the sprites that a game would have made beforehand.
pub(crate) fn pieces<'a>(
    format: PixelFormat,
    frame: Frame<'a>,
    regions: &[Rect],
) -> Result<Vec<AnySurface<'a>>> {
    let Layout { width, height, pitch, bottom_up, .. } = frame.layout;
    let whole = AnySurface::with_pitch(format, frame.bytes, width, height, pitch)?;
    let whole = if bottom_up { whole.flipped() } else { whole };
    Ok(regions.iter().map(|&rect| whole.sub(rect)).collect::<Result<_, _>>()?)
}

/// Each blit does what `blend` and its four siblings do: it checks the surfaces, and runs the kernel on their rows.
fn bind<'a>(
    call: Call<'a>,
    (source, format): (Option<PixelFormat>, PixelFormat),
    runner: Runner<'a>,
    choice: Choice,
) -> Result<Bound<'a>> {
    let src = source.map(|source| pieces(source, call.src, call.regions)).transpose()?.unwrap_or_default();
    let dst = call.dst.map(|dst| pieces(format, dst, call.regions)).transpose()?.unwrap_or_default();
    let blitter = Blitter { runner, choice, as_if_huge: call.as_if_huge };
    // A program knows which surfaces its blit has, so each kind of blit has a loop that knows it too.
    Ok(Box::new(move |out| {
        let mut out = surface_mut(format, out, call.out)?;
        let regions = call.regions.iter();
        let outcome = match (&src[..], &dst[..]) {
            ([], []) => blitter.run_all(&mut out, regions.map(|rect| (rect, None, None))),
            (src, []) => {
                blitter.run_all(&mut out, regions.zip(src).map(|(rect, src)| (rect, Some(src), None)))
            }
            ([], dst) => {
                blitter.run_all(&mut out, regions.zip(dst).map(|(rect, dst)| (rect, None, Some(dst))))
            }
            (src, dst) => {
                let inputs = regions.zip(src).zip(dst);
                blitter.run_all(&mut out, inputs.map(|((rect, src), dst)| (rect, Some(src), Some(dst))))
            }
        };
        Ok(outcome?)
    }))
}

/// A rectangle of the output, its source if it has one, and its destination unless it is in place.
type Inputs<'a> = (&'a Rect, Option<&'a AnySurface<'a>>, Option<&'a AnySurface<'a>>);

struct Blitter<'a> {
    runner: Runner<'a>,
    choice: Choice,
    as_if_huge: bool,
}

impl Blitter<'_> {
    #[inline(never)]
    fn run_all<'a>(
        &self,
        out: &mut AnySurfaceMut<'_>,
        blits: impl Iterator<Item = Inputs<'a>>,
    ) -> Result<(), Error> {
        for (&rect, src, dst) in blits {
            let mut rows = Rows::of_any(out.sub(rect)?, src, dst).streaming_if(self.as_if_huge);
            self.runner.run(Blit::new(&mut rows, self.choice))?;
        }
        Ok(())
    }
}
