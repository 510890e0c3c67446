//! The jobs that the firmware links.

use alloc::vec;
use alloc::vec::Vec;

use blit_catalogue::adapters::{Listing, blend, fade};
use blit_catalogue::facts::*;
use blit_catalogue::{Level, modes, sources};
use blit_kernels::*;
use blit_measure::trace::Request;
use blit_measure::{Amount, Job, KernelFacts, Variant};

const LEVEL: Level = if cfg!(feature = "any-trace") { blit_catalogue::ALL } else { blit_catalogue::COMMON };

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
    let fill = fade::<true, F, _>(&FILL, |p| Fill::new(p.colour, p.level()));
    let solid = Job { kernel: KernelFacts { amount: Amount::levels(255, 255), ..FILL }, ..fill.clone() };
    vec![
        blend::<true, F, F, _>(&LERP, |p| Lerp::new(p.level())).with_sprites(),
        fade::<true, F, _>(&DIM, |p| Dim::new(p.level())),
        fade::<true, F, _>(&SCALE, |p| Scale::new(p.amount as u16)),
        fill,
        solid,
        blend::<true, F, F, _>(&COPY, |_| CopyPixels),
        blend::<true, F, F, _>(&COPY, |p| CopyPixels.keyed(p.key)).variant(Variant::KEYED).with_sprites(),
        blend::<true, A8, F, _>(&MASK, |p| Mask::new(p.colour)),
        blend::<true, A8, F, _>(&FAINT_MASK, |p| Mask::new(p.colour).with_opacity(p.level()))
            .variant(Variant::OPACITY),
        blend::<true, Argb8888, F, _>(&OVER, |p| Over::new(p.level())),
    ]
}

/// The modes, from a sprite and from an opaque source.
fn in_modes<F: SixteenBit>() -> Vec<Job> {
    let from_sprite =
        |mode| modes::job::<LEVEL>(mode, Argb8888::ID, F::ID, Variant::PLAIN.from(Argb8888::ID));
    let from_opaque = |mode| modes::job::<LEVEL>(of_opaque_source(mode), F::ID, F::ID, Variant::PLAIN);
    let modes = [ADD, SUBTRACT, MULTIPLY, SCREEN, DARKEN, LIGHTEN, DIFFERENCE];
    let opaque = [SUBTRACT, DIFFERENCE].map(from_opaque);
    let named = [
        blend::<true, F, F, _>(&of_opaque_source(ADD), |_| Add).with_sprites(),
        blend::<true, F, F, _>(&of_opaque_source(MULTIPLY), |_| Multiply).with_sprites(),
    ];
    modes.into_iter().map(from_sprite).chain(opaque).chain(named).collect()
}

fn effects<F: SixteenBit>() -> Vec<Job> {
    let dim_alpha = fade::<true, Argb8888Premul, _>(&DIM_ALPHA, |p| DimAlpha::new(p.level()));
    vec![
        blend::<true, F, F, _>(&COPY, |p| CopyPixels.keyed(p.key).mirrored())
            .variant(Variant { is_mirrored: true, ..Variant::KEYED }),
        blend::<true, F, F, _>(&SHADOW, |p| Shadow::new(p.key, p.level())),
        fade::<true, F, _>(&TINT, |_| Tint),
        modes::job::<LEVEL>(
            OVER,
            Argb8888::ID,
            F::ID,
            Variant { is_recoloured: true, ..Variant::PLAIN.from(Argb8888::ID) },
        ),
        modes::job::<LEVEL>(
            OVER.levels(255, 102),
            Argb8888Premul::ID,
            F::ID,
            Variant::OPACITY.from(Argb8888Premul::ID),
        ),
        dim_alpha.clone(),
        Job { kernel: DIM_ALPHA.levels(255, 0), ..dim_alpha },
        blend::<true, Argb8888, Argb8888Premul, _>(&OVER, |p| Over::new(p.level())).variant(Variant::LAYERED),
    ]
}

fn on_rgb565() -> Vec<Job> {
    type F = Rgb565;
    vec![
        blend::<true, F, F, _>(&PACKED, |p| Packed::new(p.level())),
        blend::<true, F, F, _>(&AVERAGE, |_| Average),
        blend::<true, F, F, _>(&HALVE, |_| Halve),
        blend::<true, F, F, _>(&SHIFT16, |p| Shift16::new(p.level())),
        blend::<true, F, F, _>(&LOOKUP, |p| Lookup::new(p.level())),
        blend::<true, F, F, _>(&FLOAT, |p| Float::new(p.amount)),
        fade::<true, F, _>(&STEP_DOWN, |p| StepDown::new(p.level())),
        blend::<true, Xrgb8888, F, _>(&CONVERT, |_| Convert::new())
            .variant(Variant::PLAIN.from(Xrgb8888::ID))
            .with_sprites(),
        blend::<true, Rgb565Be, F, _>(&CONVERT, |_| Convert::new())
            .variant(Variant::PLAIN.from(Rgb565Be::ID))
            .with_sprites(),
        blend::<true, F, F, _>(&CONVERT, |_| Convert::new()).variant(Variant::PLAIN.from(F::ID)),
        blend::<true, Argb8888Premul, F, _>(&OVER_PREMUL, |_| OverPremul),
    ]
}

fn with_own_sources() -> Vec<Job> {
    type F = Rgb565;
    vec![
        blend::<true, Rgb565Be, Rgb565Be, _>(&PACKED, |p| Packed::new(p.level())),
        sources::prepared_keyed::<true, F>(false),
        sources::prepared_with_alpha::<true, F>(false),
        modes::masked::<LEVEL>(F::ID, F::ID, Variant::PLAIN),
        modes::masked::<LEVEL>(F::ID, Rgb565Be::ID, Variant::PLAIN),
        modes::masked::<LEVEL>(Rgb565Be::ID, Rgb565Be::ID, Variant::PLAIN),
        sources::packed_coverage::<true, F>(1),
        sources::packed_coverage::<true, F>(2),
        sources::packed_coverage::<true, F>(4),
    ]
}

/// They are made a few at a time, since a board's memory is short.
pub fn jobs() -> impl Iterator<Item = Job> {
    let groups: [fn() -> Vec<Job>; _] = [
        on_screen::<Rgb565>,
        on_rgb565,
        in_modes::<Rgb565>,
        || modes::like_named_kernels::<LEVEL, Rgb565>().into(),
        modes::on_rgb565::<LEVEL>,
        || modes::moves::<LEVEL>(Rgb565::ID).into_iter().chain([modes::handheld::<LEVEL>()]).collect(),
        effects::<Rgb565>,
        on_screen::<Rgb565Be>,
        with_own_sources,
    ];
    groups.into_iter().flat_map(|group| group()).map(without_slow_forms)
}

/// The job for a blit of a trace.
pub fn job_for(request: &Request<'_>) -> Option<Job> {
    #[cfg(feature = "any-trace")]
    return modes::job_for(jobs().chain(on_other_formats()), modes::job::<LEVEL>, request);
    #[cfg(not(feature = "any-trace"))]
    jobs().find(|job| request.is_met_by(job))
}

#[cfg(feature = "any-trace")]
fn on_other_formats() -> impl Iterator<Item = Job> {
    fn with_text<F: Blendable>() -> Vec<Job> {
        let others = [fade::<true, F, _>(&MODULATE, |p| Modulate::new(p.colour))];
        on_screen::<F>()
            .into_iter()
            .chain([1, 2, 4].map(sources::packed_coverage::<true, F>))
            .chain(others)
            .collect()
    }
    fn on_layer<F: WithAlpha>() -> Vec<Job> {
        with_text::<F>()
            .into_iter()
            .chain([fade::<true, F, _>(&DIM_ALPHA, |p| DimAlpha::new(p.level()))])
            .collect()
    }
    fn swapping<S: SixteenBit, D: SixteenBit>() -> Vec<Job> {
        vec![blend::<true, S, D, _>(&CONVERT, |_| Convert::new()).variant(Variant::PLAIN.from(S::ID))]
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
