//! The jobs of [`Paint`]: the modes, their sources and their effects, and the rotation and the zoom.
//!
//! The library makes any combination from a few loops. So the list has each loop and each route to it, and
//! [`job`] makes any other combination on demand.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

use anyhow::Result;
use blit_kernels::PixelFormat::*;
use blit_kernels::{
    self as formats, Blend, Blendable, CopyPixels, Drawable, Error, Kernel, Mode, Paint, PixelFormat,
    any_format,
};
use blit_lanes::blit::Blit;
use blit_lanes::rows::{Alphas, Picture, Rows};
use blit_measure::reference::draw;
use blit_measure::trace::Request;
use blit_measure::{Amount, Bound, Call, Job, KernelFacts, Params, Route, Variant, repack};
use blit_paint::Input;
use blit_paint::needs::{ALPHAS, Among, DRAWABLE, Links, Needs, of_format, of_mode};

use crate::adapters::{
    Choice, Listing, MAIN_FORMATS, Runs, described, on_each_backend, pieces, surface_mut, with_public_code,
};
use crate::facts::*;
use crate::{ALL, COMMON, Level, NO_CODE, public};

/// [`job`] at some level.
pub type MakeJob = fn(KernelFacts, PixelFormat, PixelFormat, Variant) -> Job;

/// The job for a trace's blit: one of `listed`, or else a paint.
pub fn job_for(
    mut listed: impl Iterator<Item: core::borrow::Borrow<Job>>,
    make: MakeJob,
    request: &Request<'_>,
) -> Option<Job> {
    use core::borrow::Borrow;
    let paint = || {
        let kernel = named(request.kernel).filter(|kernel| kernel.operation.is_mode())?;
        let (source, variant) = (request.source.filter(|source| source.bytes() > 1)?, request.variant);
        let is_paint = !(variant.is_masked || variant.is_prepared || variant.is_dithered);
        (is_paint && variant.packed_bits.is_none())
            .then(|| make(*kernel, source, request.format, variant.from(source)))
    };
    listed.find(|job| request.is_met_by(job.borrow())).map(|job| job.borrow().clone()).or_else(paint)
}

pub fn jobs<const LEVEL: Level>() -> Vec<Job> {
    let mut jobs = Vec::new();
    // A run with no filter times a job on the main formats if `is_common`.
    let mut add = |mode, source, variant: Variant, formats: &[PixelFormat], is_common: bool| {
        let common = if is_common { MAIN_FORMATS } else { &[] };
        jobs.extend(
            formats
                .iter()
                .map(|&format| job::<LEVEL>(mode, source, format, variant.from(source)).common_on(common)),
        );
    };
    let plain = Variant::PLAIN;
    for mode in [ADD, SUBTRACT, MULTIPLY, SCREEN, DARKEN, LIGHTEN, DIFFERENCE] {
        let formats = [Rgb565, Rgb555, Rgb565Be, Rgb888, Xrgb8888, Argb8888, Argb8888Premul];
        add(mode, Argb8888, plain, &formats, true);
    }
    for mode in [ADD, SCREEN] {
        add(mode, Argb8888, plain, &[Bgr565, Abgr8888, Abgr8888Premul], false);
    }
    for mode in [OVER, ADD, SUBTRACT, DIFFERENCE] {
        let formats = [Rgb565, Xrgb8888, Xbgr8888, Argb8888, Abgr8888, Argb8888Premul, Abgr8888Premul];
        add(mode, Argb8888Premul, plain, &formats, mode.name != DIFFERENCE.name);
    }
    add(OVER, Argb8888, Variant { is_modulated: true, ..plain }, MAIN_FORMATS, true);
    add(OVER, Argb8888, Variant { is_recoloured: true, ..plain }, MAIN_FORMATS, true);
    add(OVER, Argb8888, Variant::MIRRORED, MAIN_FORMATS, false);
    add(OVER, Rgb565, Variant::KEYED, &[Xrgb8888], false);
    add(OVER, Rgb888, plain, &[Rgb888], false);
    add(FAINT_OVER, Argb8888Premul, Variant::OPACITY, MAIN_FORMATS, true);
    let every_effect =
        Variant { is_mirrored: true, is_modulated: true, is_recoloured: true, ..Variant::KEYED };
    for &source in PixelFormat::ALL.iter().filter(|format| format.bytes() > 1) {
        add(OVER, source, every_effect, &[Xrgb8888], false);
        add(MULTIPLY, source, every_effect, &[Rgb565], false);
    }
    for mode in [SUBTRACT, SCREEN, DARKEN, LIGHTEN, DIFFERENCE].map(of_opaque_source) {
        let formats = [Rgb565, Rgb555, Rgb565Be, Rgb888, Xrgb8888];
        jobs.extend(formats.map(|format| job::<LEVEL>(mode, format, format, plain)));
    }
    for (format, other) in [(Rgb565, Rgb565Be), (Bgr565, Bgr565Be)] {
        let pairs = [(format, format), (other, other), (format, other), (other, format)];
        jobs.extend(pairs.map(|(source, format)| masked::<LEVEL>(source, format, plain)));
    }
    jobs.extend(like_named_kernels::<LEVEL, formats::Rgb565>());
    jobs.extend(like_named_kernels::<LEVEL, formats::Xrgb8888>());
    jobs.extend(on_rgb565::<LEVEL>());
    jobs.extend([Rgb565, Xrgb8888, Rgb888, Rgb555].into_iter().flat_map(moves::<LEVEL>));
    jobs.extend([ROTATE, ZOOM].map(|kernel| {
        placed::<LEVEL>(described(&kernel, Some(Xrgb8888), Xrgb8888).variant(PAINTED), Xrgb8888)
            .common_on(MAIN_FORMATS)
    }));
    jobs.push(handheld::<LEVEL>());
    jobs
}

const FAINT_OVER: KernelFacts = KernelFacts { amount: Amount::levels(255, 102), ideal: None, ..OVER };
const PAINTED: Variant = Variant { is_painted: true, ..Variant::PLAIN };

/// What `Add`, `Multiply` and `Lerp` also do.
pub fn like_named_kernels<const LEVEL: Level, F: Blendable>() -> [Job; 3] {
    let in_full =
        |mode: KernelFacts| KernelFacts { reference: &draw::in_full, ideal: None, ..mode.levels(0, 0) };
    [(in_full(ADD), PAINTED), (in_full(MULTIPLY), PAINTED), (FAINT_OVER, Variant::OPACITY.from(F::ID))]
        .map(|(kernel, variant)| typed::<LEVEL, F, F>(kernel, variant))
}

/// What `Convert` also does, and a sprite with each effect.
pub fn on_rgb565<const LEVEL: Level>() -> Vec<Job> {
    type F = formats::Rgb565;
    let (plain, over) = (Variant::PLAIN, KernelFacts { ideal: None, ..OVER });
    let effects = [Variant { is_recoloured: true, ..plain }, Variant { is_modulated: true, ..plain }];
    let mut jobs = vec![
        typed::<LEVEL, formats::Rgb565Be, F>(over, plain.from(Rgb565Be)),
        typed::<LEVEL, formats::Xrgb8888, F>(over, plain.from(Xrgb8888)),
        typed::<LEVEL, F, F>(OVER, Variant::KEYED.from(Rgb565)),
    ];
    jobs.extend(
        effects.map(|effect| typed::<LEVEL, F, F>(over, Variant { is_keyed: true, ..effect }.from(Rgb565))),
    );
    jobs.extend(effects.map(|effect| masked::<LEVEL>(Rgb565, Rgb565, effect)));
    jobs
}

/// Each rotation and zoom, from the screen's own format. On `xrgb8888` they are those of `CopyPixels`, which moves the
/// spare byte too, as the peers do. A `Paint` must read the destination to keep it, so it has the variant `painted`.
pub fn moves<const LEVEL: Level>(format: PixelFormat) -> [Job; 7] {
    let (rotate, zoom) = (|by: Option<u32>| (ROTATE, by), |by: Option<u32>| (ZOOM, by));
    let all = [
        rotate(None),
        rotate(Some(180)),
        rotate(Some(270)),
        zoom(None),
        zoom(Some(3)),
        zoom(Some(4)),
        zoom(Some(16)),
    ];
    all.map(|(kernel, by)| {
        let variant = Variant { by, ..Variant::PLAIN };
        let is_common = matches!(variant.by, None | Some(3 | 4));
        let kernel =
            if format == Xrgb8888 { KernelFacts { reference: COPY.reference, ..kernel } } else { kernel };
        let algorithm = if format == Xrgb8888 { |_, _| "CopyPixels" } else { |_, _| "" };
        placed::<LEVEL>(
            Job { algorithm, ..described(&kernel, Some(format), format).variant(variant) },
            format,
        )
        .common_on(if is_common { MAIN_FORMATS } else { &[] })
    })
}

/// A Game Boy Advance's frame, for a panel that is mounted sideways.
pub fn handheld<const LEVEL: Level>() -> Job {
    let job = described(&KernelFacts { own_size: Some((320, 480)), ..ROTATE }, Some(Bgr555), Rgb565Be);
    placed::<LEVEL>(job.variant(Variant { is_zoomed: true, ..Variant::PLAIN.from(Bgr555) }), Bgr555)
        .common_on(&[Rgb565Be])
}

/// A 565 image with a plane of alphas.
pub fn masked<const LEVEL: Level>(source: PixelFormat, format: PixelFormat, effect: Variant) -> Job {
    let kernel = if effect.is_plain() {
        MASKED_LERP
    } else {
        KernelFacts { reference: &draw::at_opacity, ..MASKED_LERP }
    };
    let variant = Variant { from: (source != format).then_some(source), is_masked: true, ..effect };
    let job = placed::<LEVEL>(described(&kernel, Some(Argb8888), format).variant(variant), source);
    if source == format { job.with_sprites() } else { job }
}

/// A mode from any direct-colour source on any screen or layer.
pub fn job<const LEVEL: Level>(
    kernel: KernelFacts,
    source: PixelFormat,
    format: PixelFormat,
    variant: Variant,
) -> Job {
    let job = description(kernel, source, format, variant);
    let painter = painter::<LEVEL>(of_format(source) | of_mode(Recipe::of(&job).mode), format);
    with_paint(job, painter, None)
}

/// The same, with the backend `default` through the public functions, and on sprites too.
pub fn typed<const LEVEL: Level, S: Drawable, D: Blendable>(kernel: KernelFacts, variant: Variant) -> Job {
    let job = description(kernel, S::ID, D::ID, variant);
    let recipe = Recipe::of(&job);
    let public = if const { LEVEL == ALL || LEVEL == COMMON && cfg!(target_os = "none") } {
        public::for_blend::<S, D, _>(move |params| recipe.paint(params))
    } else {
        None
    };
    with_paint(job, painter::<LEVEL>(of_format(S::ID) | of_mode(recipe.mode), D::ID), public).with_sprites()
}

fn description(kernel: KernelFacts, source: PixelFormat, format: PixelFormat, variant: Variant) -> Job {
    let kernel = if kernel.amount.exists() {
        KernelFacts { reference: &draw::at_opacity, on_layer: None, ..kernel }
    } else {
        kernel
    };
    // The error figures are for the main formats, since each takes every alpha with every pair of values.
    let has_figures = source == format || MAIN_FORMATS.contains(&format);
    let kernel = KernelFacts { ideal: kernel.ideal.filter(|_| has_figures), ..kernel };
    described(&kernel, Some(source), format).variant(Variant { is_layered: format.has_alpha(), ..variant })
}

type Painter =
    fn(&Paint<Mode>, (Input<'_>, &Picture<'_>), PixelFormat, Blit<'_, Choice>) -> Result<(), Error>;

/// The code that meets these needs on a format, if the level has it.
fn painter<const LEVEL: Level>(needs: Needs, format: PixelFormat) -> Option<Painter> {
    const OF_A_GAME: Needs = of_format(Rgb565) | of_format(Argb8888);
    const OF_FIRMWARE: Needs = OF_A_GAME
        | of_format(Rgb565Be)
        | of_format(Bgr555)
        | of_format(Xrgb8888)
        | of_format(Argb8888Premul)
        | ALPHAS;

    fn on<M: formats::ModeChoice, const SOURCES: Needs, D: Blendable>(
        needs: Needs,
        format: PixelFormat,
    ) -> Option<Painter> {
        let painter: Painter =
            |paint, (input, picture), _, blit| paint.draw::<Among<M, SOURCES>, D, _>(input, picture, blit);
        (format == D::ID && needs & !Among::<M, SOURCES>::NEEDS == 0).then_some(painter)
    }

    if const { LEVEL == ALL } {
        Some(|paint, source, format, blit| {
            any_format::run_paint::<Among<Mode, { DRAWABLE | ALPHAS }>>(paint, source, format, blit)
        })
    } else if const { LEVEL == COMMON && cfg!(target_os = "none") } {
        on::<Mode, OF_FIRMWARE, formats::Rgb565>(needs, format)
            .or(on::<(), OF_FIRMWARE, formats::Rgb565Be>(needs, format))
    } else if const { LEVEL == COMMON } {
        let on_32_bits = on::<(), { of_format(Xrgb8888) }, formats::Xrgb8888>(needs, format);
        on::<Mode, OF_A_GAME, formats::Rgb565>(needs, format).or(on_32_bits)
    } else {
        None
    }
}

/// All that a job's paint needs beside the parameters.
#[derive(Clone, Copy)]
struct Recipe {
    mode: Mode,
    has_opacity: bool,
    variant: Variant,
}

impl Recipe {
    fn of(job: &Job) -> Self {
        let mode = Mode::ALL.iter().copied().find(|mode| mode.name() == job.kernel.name).unwrap_or_default();
        Self { mode, has_opacity: job.kernel.amount.exists(), variant: job.variant }
    }

    fn paint(self, params: &Params) -> Paint<Mode> {
        let mut paint =
            Paint::new().mode(self.mode).opacity(if self.has_opacity { params.level() } else { 255 });
        if self.variant.is_keyed {
            paint = paint.keyed(params.key);
        }
        if self.variant.is_modulated {
            paint = paint.modulate(params.modulate);
        }
        if self.variant.is_recoloured {
            paint = paint.recolour(params.recolour, params.strength);
        }
        paint.mirrored_if(self.variant.is_mirrored)
    }
}

fn with_paint(job: Job, painter: Option<Painter>, public: Option<&'static public::Bind>) -> Job {
    let (Some(painter), Some(source)) = (painter, job.source) else { return job };
    let (recipe, format) = (Recipe::of(&job), job.format);
    with_public_code(job, public, move |params, _| {
        Ok(Box::new(Painting { paint: recipe.paint(params), painter, source, format }))
    })
}

struct Painting {
    paint: Paint<Mode>,
    painter: Painter,
    source: PixelFormat,
    format: PixelFormat,
}

impl Runs for Painting {
    fn run(&self, blit: Blit<'_, Choice>) -> Result<(), Error> {
        let mut picture = blit.source();
        picture.fit(self.paint.geometry(), blit.size())?;
        (self.painter)(&self.paint, (Input::Pixels(self.source), &picture), self.format, blit)
    }
}

/// Gives its cases to a job whose source does not lie on its output, pixel for pixel. As `draw` does, it works in place.
fn placed<const LEVEL: Level>(job: Job, source: PixelFormat) -> Job {
    let sources = of_format(source) | if job.variant.is_masked { ALPHAS } else { 0 };
    let Some(mut painter) = painter::<LEVEL>(sources, job.format) else { return job };
    if const { LEVEL != NO_CODE && !cfg!(target_os = "none") }
        && job.moves()
        && !job.variant.is_painted
        && (source, job.format) == (Xrgb8888, Xrgb8888)
    {
        painter = |_, (_, picture), _, blit| Blend::<formats::Xrgb8888>::run_from(CopyPixels, picture, blit);
    }
    let (recipe, moves, format) = (Recipe::of(&job), (job.degrees(), job.zoom()), job.format);
    let painting = move |params: &Params| Painting {
        paint: recipe.paint(params).rotate(moves.0).zoom(moves.1),
        painter,
        source,
        format,
    };
    let route =
        |choice| Route::new("", move |call| bind(call, painting(call.params), recipe.variant, moves, choice));
    let mut job = on_each_backend(job, &route);
    job.cases.iter_mut().for_each(|case| case.in_place_only = true);
    job
}

fn bind(
    call: Call<'_>,
    painting: Painting,
    variant: Variant,
    moves: (u32, u32),
    choice: Choice,
) -> Result<Bound<'_>> {
    let Painting { paint, painter, source, format } = painting;
    let mut sprites = Vec::new();
    for &rect in call.regions {
        let (colours, part) =
            if variant.is_masked { (call.planes[0], rect) } else { repack::moved_source(&call, moves, rect) };
        let alphas = variant.is_masked.then(|| pieces(A8, call.planes[1], &[rect])).transpose()?;
        sprites.push((
            rect,
            pieces(source, colours, &[part])?[0],
            alphas.map(|alphas| alphas[0].typed()).transpose()?,
        ));
    }
    Ok(Box::new(move |out| {
        let mut out = surface_mut(format, out, call.out)?;
        for (rect, colours, alphas) in &sprites {
            let mut picture = Picture::new(colours);
            if let Some(alphas) = alphas {
                picture = picture.with_alphas(Alphas::new(alphas))?;
            }
            picture.place(paint.geometry(), (0, 0), (rect.width, rect.height))?;
            let mut rows = Rows::of_any(out.sub(*rect)?, None, None);
            painter(&paint, (Input::Pixels(source), &picture), format, Blit::new(&mut rows, choice))?;
        }
        Ok(())
    }))
}
