//! The jobs that the firmware links.

use alloc::vec;
use alloc::vec::Vec;

use blit_catalogue::adapters::{Listing, blend, fade};
use blit_catalogue::facts::*;
use blit_catalogue::sources;
use blit_kernels::*;
use blit_measure::trace::Request;
use blit_measure::{Amount, Job, KernelFacts, Variant};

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
        blend::<F, F, _>(&LERP, |p| Lerp::new(p.level())),
        fade::<F, _>(&DIM, |p| Dim::new(p.level())),
        fade::<F, _>(&SCALE, |p| Scale::new(p.amount as u16)),
        fill,
        solid,
        blend::<F, F, _>(&COPY, |_| CopyPixels),
        blend::<F, F, _>(&COPY, |p| CopyPixels.keyed(p.key)).variant(Variant::KEYED),
        blend::<A8, F, _>(&MASK, |p| Mask::new(p.colour)),
        blend::<A8, F, _>(&FAINT_MASK, |p| Mask::new(p.colour).with_opacity(p.level()))
            .variant(Variant::OPACITY),
        blend::<Argb8888, F, _>(&OVER, |p| Over::new(p.level())),
    ]
}

/// The modes, from a sprite and from an opaque source.
fn modes<F: SixteenBit>() -> Vec<Job> {
    let from_sprite = |(facts, mode): (KernelFacts, Mode)| {
        let job = blend::<Argb8888, F, _>(&facts, move |p| Paint::new().mode(mode).opacity(p.level()));
        job.variant(Variant::PLAIN.from(Argb8888::ID))
    };
    let from_opaque =
        |(facts, mode)| blend::<F, F, _>(&of_opaque_source(facts), move |_| Paint::new().mode(mode));
    let modes = [
        (ADD, Mode::Add),
        (SUBTRACT, Mode::Subtract),
        (MULTIPLY, Mode::Multiply),
        (SCREEN, Mode::Screen),
        (DARKEN, Mode::Darken),
        (LIGHTEN, Mode::Lighten),
        (DIFFERENCE, Mode::Difference),
    ];
    let opaque = [(SUBTRACT, Mode::Subtract), (DIFFERENCE, Mode::Difference)].map(from_opaque);
    let named = [
        blend::<F, F, _>(&of_opaque_source(ADD), |_| Add),
        blend::<F, F, _>(&of_opaque_source(MULTIPLY), |_| Multiply),
    ];
    modes.into_iter().map(from_sprite).chain(opaque).chain(named).collect()
}

fn effects<F: SixteenBit>() -> Vec<Job> {
    vec![
        blend::<F, F, _>(&COPY, |p| CopyPixels.keyed(p.key).mirrored())
            .variant(Variant { is_mirrored: true, ..Variant::KEYED }),
        blend::<F, F, _>(&SHADOW, |p| Shadow::new(p.key, p.level())),
        fade::<F, _>(&TINT, |_| Tint),
        blend::<Argb8888, F, _>(&PAINTED_OVER, |p| {
            Paint::new().recolour(p.recolour, p.strength).opacity(p.level())
        })
        .variant(Variant { is_recoloured: true, ..Variant::PLAIN.from(Argb8888::ID) }),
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
        blend::<Xrgb8888, F, _>(&CONVERT, |_| Convert::new()).variant(Variant::PLAIN.from(Xrgb8888::ID)),
        blend::<F, F, _>(&CONVERT, |_| Convert::new()).variant(Variant::PLAIN.from(F::ID)),
        blend::<Argb8888Premul, F, _>(&OVER_PREMUL, |_| OverPremul),
    ]
}

fn with_own_sources() -> Vec<Job> {
    type F = Rgb565;
    vec![
        blend::<Rgb565Be, Rgb565Be, _>(&PACKED, |p| Packed::new(p.level())),
        sources::prepared_keyed::<F>(false),
        sources::prepared_with_alpha::<F>(false),
        sources::masked::<F, F>(),
        sources::masked::<F, Rgb565Be>(),
        sources::masked::<Rgb565Be, Rgb565Be>(),
        sources::packed_coverage::<F>(1),
        sources::packed_coverage::<F>(2),
        sources::packed_coverage::<F>(4),
    ]
}

/// They are made a few at a time, since a board's memory is short.
pub fn jobs() -> impl Iterator<Item = Job> {
    let groups: [fn() -> Vec<Job>; _] = [
        on_screen::<Rgb565>,
        on_rgb565,
        modes::<Rgb565>,
        effects::<Rgb565>,
        on_screen::<Rgb565Be>,
        with_own_sources,
    ];
    groups.into_iter().flat_map(|group| group()).map(without_slow_forms)
}

/// The job for a blit of a trace.
pub fn job_for(request: &Request<'_>) -> Option<Job> {
    #[cfg(feature = "any-trace")]
    return blit_catalogue::modes::job_for(&jobs().chain(on_other_formats()).collect::<Vec<_>>(), request);
    #[cfg(not(feature = "any-trace"))]
    jobs().find(|job| request.is_met_by(job))
}

#[cfg(feature = "any-trace")]
fn on_other_formats() -> impl Iterator<Item = Job> {
    fn with_text<F: Blendable>() -> Vec<Job> {
        let others = [fade::<F, _>(&MODULATE, |p| Modulate::new(p.colour))];
        on_screen::<F>()
            .into_iter()
            .chain([1, 2, 4].map(sources::packed_coverage::<F>))
            .chain(others)
            .collect()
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
