//! The jobs that the firmware links.

use alloc::vec;
use alloc::vec::Vec;

use blit_catalogue::facts::*;
use blit_catalogue::listing::Listing;
use blit_catalogue::{named, paints};
use blit_jobs_alpha::sources;
use blit_jobs_paints::painting::{from_table, typed};
use blit_kernels::*;
use blit_measure::trace::Request;
use blit_measure::{Amount, Job, KernelFacts, Params, Variant};
use blit_paint::needs::{MODES, Needs, OVER as ONLY_OVER, of_format};
use blit_paint::table::Table;

fn blend<S: Format, D: Format, K: Blend<S, D> + 'static>(
    kernel: &KernelFacts,
    make: impl Fn(&Params) -> K + Copy + Send + Sync + 'static,
) -> Job {
    blit_adapter::blend(&Job::new(*kernel, Some(S::ID), D::ID), make)
}

fn fade<F: Format, K: Fade<F> + 'static>(
    kernel: &KernelFacts,
    make: impl Fn(&Params) -> K + Copy + Send + Sync + 'static,
) -> Job {
    blit_adapter::fade(&Job::new(*kernel, None, F::ID), make)
}

fn packed_coverage<F: Blendable>(depth: u32) -> Job {
    sources::packed_coverage::<F>(&named::packed_coverage(depth, F::ID))
}

fn paint(mode: KernelFacts, source: PixelFormat, format: PixelFormat, variant: Variant) -> Job {
    painted(paints::job(mode, source, format, variant))
}

/// Gives its cases to a paint on `rgb565` or `rgb565be`.
fn painted(job: Job) -> Job {
    const SOURCES: u32 = of_format(Rgb565::ID)
        | of_format(Rgb565Be::ID)
        | of_format(Bgr555::ID)
        | of_format(Xrgb8888::ID)
        | of_format(Argb8888::ID)
        | of_format(Argb8888Premul::ID);
    let with_cases = if job.format == Rgb565::ID {
        let table =
            const { &Table::listing::<Rgb565, Option<Backend>>(Needs::of(SOURCES, MODES).with_alphas()) };
        let on_sprites = [typed::<Rgb565, Rgb565>, typed::<Rgb565Be, Rgb565>, typed::<Xrgb8888, Rgb565>];
        on_sprites.iter().find_map(|typed| typed(&job)).or_else(|| from_table(&job, table))
    } else {
        from_table(
            &job,
            const { &Table::listing::<Rgb565Be, Option<Backend>>(Needs::of(SOURCES, ONLY_OVER).with_alphas()) },
        )
    };
    with_cases.expect("the tables list each of the firmware's paints")
}

fn without_slow_forms(mut job: Job) -> Job {
    // On 32 bits, `autovec` and `portable` are only slower forms of the per-pixel code.
    let has_vectors = cfg!(target_arch = "aarch64");
    job.cases.retain(|case| {
        has_vectors
            || !matches!(Backend::from_name(&case.backend), Some(Backend::Autovec | Backend::Portable))
    });
    job
}

/// What an interface draws, on any screen.
fn on_screen<F: Blendable>() -> Vec<Job> {
    let fill = fade::<F, _>(&FILL, |p| Fill::new(p.colour, p.level()));
    let solid = Job { kernel: KernelFacts { amount: Amount::levels(255, 255), ..FILL }, ..fill.clone() };
    vec![
        blend::<F, F, _>(&LERP, |p| Lerp::new(p.level())).with_sprites(),
        fade::<F, _>(&DIM, |p| Dim::new(p.level())),
        fade::<F, _>(&SCALE, |p| Scale::new(p.amount as u16)),
        fill,
        solid,
        blend::<F, F, _>(&COPY, |_| CopyPixels),
        blend::<F, F, _>(&COPY, |p| CopyPixels.keyed(p.key)).variant(Variant::KEYED).with_sprites(),
        blend::<A8, F, _>(&MASK, |p| Mask::new(p.colour)),
        blend::<A8, F, _>(&FAINT_MASK, |p| Mask::new(p.colour).with_opacity(p.level()))
            .variant(Variant::OPACITY),
        blend::<Argb8888, F, _>(&OVER, |p| Over::new(p.level())),
    ]
}

/// The modes, from a sprite and from an opaque source.
fn in_modes<F: SixteenBit>() -> Vec<Job> {
    let from_sprite = |mode| paint(mode, Argb8888::ID, F::ID, Variant::PLAIN.from(Argb8888::ID));
    let from_opaque = |mode| paint(of_opaque_source(mode), F::ID, F::ID, Variant::PLAIN);
    let modes = [ADD, SUBTRACT, MULTIPLY, SCREEN, DARKEN, LIGHTEN, DIFFERENCE];
    let opaque = [SUBTRACT, DIFFERENCE].map(from_opaque);
    let named = [
        blend::<F, F, _>(&of_opaque_source(ADD), |_| Add).with_sprites(),
        blend::<F, F, _>(&of_opaque_source(MULTIPLY), |_| Multiply).with_sprites(),
    ];
    modes.into_iter().map(from_sprite).chain(opaque).chain(named).collect()
}

fn effects<F: SixteenBit>() -> Vec<Job> {
    let dim_alpha = fade::<Argb8888Premul, _>(&DIM_ALPHA, |p| DimAlpha::new(p.level()));
    vec![
        blend::<F, F, _>(&COPY, |p| CopyPixels.keyed(p.key).mirrored())
            .variant(Variant { is_mirrored: true, ..Variant::KEYED }),
        blend::<F, F, _>(&SHADOW, |p| Shadow::new(p.key, p.level())),
        fade::<F, _>(&TINT, |_| Tint),
        paint(
            OVER,
            Argb8888::ID,
            F::ID,
            Variant { is_recoloured: true, ..Variant::PLAIN.from(Argb8888::ID) },
        ),
        paint(OVER.levels(255, 102), Argb8888Premul::ID, F::ID, Variant::OPACITY.from(Argb8888Premul::ID)),
        dim_alpha.clone(),
        Job { kernel: DIM_ALPHA.levels(255, 0), ..dim_alpha },
        blend::<Argb8888, Argb8888Premul, _>(&OVER, |p| Over::new(p.level())).variant(Variant::LAYERED),
    ]
}

fn on_rgb565() -> Vec<Job> {
    type F = Rgb565;
    vec![
        blend::<F, F, _>(&PACKED, |p| Packed::new(p.level())),
        blend::<F, F, _>(&AVERAGE, |_| Average),
        blend::<F, F, _>(&HALVE, |_| Halve),
        blend::<F, F, _>(&SHIFT16, |p| Shift16::new(p.level())),
        blend::<F, F, _>(&LOOKUP, |p| Lookup::new(p.level())),
        blend::<F, F, _>(&FLOAT, |p| Float::new(p.amount)),
        fade::<F, _>(&STEP_DOWN, |p| StepDown::new(p.level())),
        blend::<Xrgb8888, F, _>(&CONVERT, |_| Convert::new())
            .variant(Variant::PLAIN.from(Xrgb8888::ID))
            .with_sprites(),
        blend::<Rgb565Be, F, _>(&CONVERT, |_| Convert::new())
            .variant(Variant::PLAIN.from(Rgb565Be::ID))
            .with_sprites(),
        blend::<F, F, _>(&CONVERT, |_| Convert::new()).variant(Variant::PLAIN.from(F::ID)),
        blend::<Argb8888Premul, F, _>(&OVER_PREMUL, |_| OverPremul),
    ]
}

fn with_own_sources() -> Vec<Job> {
    type F = Rgb565;
    vec![
        blend::<Rgb565Be, Rgb565Be, _>(&PACKED, |p| Packed::new(p.level())),
        sources::prepared::<F>(&named::prepared(Variant::KEYED_PREPARED, F::ID)),
        sources::prepared::<F>(&named::prepared(Variant::PREPARED, F::ID)),
        painted(paints::masked(F::ID, F::ID, Variant::PLAIN)),
        painted(paints::masked(F::ID, Rgb565Be::ID, Variant::PLAIN)),
        painted(paints::masked(Rgb565Be::ID, Rgb565Be::ID, Variant::PLAIN)),
        packed_coverage::<F>(1),
        packed_coverage::<F>(2),
        packed_coverage::<F>(4),
    ]
}

/// They are made a few at a time, since a board's memory is short.
pub fn jobs() -> impl Iterator<Item = Job> {
    let groups: [fn() -> Vec<Job>; _] = [
        on_screen::<Rgb565>,
        on_rgb565,
        in_modes::<Rgb565>,
        || paints::like_named_kernels(Rgb565::ID).map(painted).into(),
        || paints::on_rgb565().into_iter().map(painted).collect(),
        || paints::moves(Rgb565::ID).into_iter().chain([paints::handheld()]).map(painted).collect(),
        effects::<Rgb565>,
        on_screen::<Rgb565Be>,
        with_own_sources,
    ];
    groups.into_iter().flat_map(|group| group()).map(without_slow_forms)
}

/// The job for a blit of a trace.
pub fn job_for(request: &Request<'_>) -> Option<Job> {
    #[cfg(feature = "any-trace")]
    return jobs()
        .chain(on_other_formats())
        .find(|job| request.is_met_by(job))
        .or_else(|| blit_jobs_rare_paints::family(&blit_catalogue::unlisted::job_for(request)?));
    #[cfg(not(feature = "any-trace"))]
    jobs().find(|job| request.is_met_by(job))
}

#[cfg(feature = "any-trace")]
fn on_other_formats() -> impl Iterator<Item = Job> {
    fn with_text<F: Blendable>() -> Vec<Job> {
        let others = [fade::<F, _>(&MODULATE, |p| Modulate::new(p.colour))];
        on_screen::<F>().into_iter().chain([1, 2, 4].map(packed_coverage::<F>)).chain(others).collect()
    }
    fn on_layer<F: WithAlpha>() -> Vec<Job> {
        with_text::<F>().into_iter().chain([fade::<F, _>(&DIM_ALPHA, |p| DimAlpha::new(p.level()))]).collect()
    }
    fn swapping<S: SixteenBit, D: SixteenBit>() -> Vec<Job> {
        vec![blend::<S, D, _>(&CONVERT, |_| Convert::new()).variant(Variant::PLAIN.from(S::ID))]
    }
    let groups: [fn() -> Vec<Job>; _] = [
        with_text::<Rgb565>,
        with_text::<Rgb565Be>,
        with_text::<Rgb888>,
        with_text::<Xrgb8888>,
        on_layer::<Argb8888>,
        on_layer::<Argb8888Premul>,
        swapping::<Rgb565, Rgb565Be>,
        swapping::<Rgb565Be, Rgb565>,
    ];
    groups.into_iter().flat_map(|group| group())
}
