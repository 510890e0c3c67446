//! The list of jobs: one entry for each kernel and variant, made for each format that it takes.

use alloc::vec;
use alloc::vec::Vec;

use blit_kernels::*;
use blit_measure::{Job, KernelFacts, Params, Variant};

use crate::adapters::{Listing, MAIN_FORMATS, blend, fade};
use crate::facts::{self, *};
use crate::{conversions, modes, sources, tables};

/// Every job, with a case for each backend that this CPU has.
pub fn jobs() -> Vec<Job> {
    let groups: [fn() -> Vec<Job>; _] = [
        on_16_bits::<Rgb565, Argb8888Premul, Abgr8888Premul>,
        on_16_bits::<Rgb555, Argb8888Premul, Abgr8888Premul>,
        on_16_bits::<Rgb565Be, Argb8888Premul, Abgr8888Premul>,
        on_opaque::<Rgb888, Argb8888Premul, Abgr8888Premul>,
        on_opaque::<Xrgb8888, Argb8888Premul, Abgr8888Premul>,
        on_opaque::<Bgr888, Abgr8888Premul, Argb8888Premul>,
        on_opaque::<Xbgr8888, Abgr8888Premul, Argb8888Premul>,
        on_16_bits::<Bgr565, Abgr8888Premul, Argb8888Premul>,
        on_16_bits::<Bgr565Be, Abgr8888Premul, Argb8888Premul>,
        on_straight::<Argb8888>,
        on_straight::<Abgr8888>,
        on_premultiplied::<Argb8888Premul, Abgr8888Premul>,
        on_premultiplied::<Abgr8888Premul, Argb8888Premul>,
        masked_images::<Rgb565, Rgb565Be>,
        masked_images::<Bgr565, Bgr565Be>,
        on_palettes,
        modes::jobs,
        conversions::jobs,
    ];
    let mut jobs: Vec<Job> = groups.into_iter().flat_map(|group| group()).collect();
    // The sort is stable, so a kernel's jobs come together with the plain ones first.
    let place = |job: &Job| facts::ALL.iter().position(|kernel| kernel.name == job.kernel.name);
    jobs.sort_by_cached_key(|job| (place(job), !job.variant.is_plain()));
    jobs
}

#[inline(always)]
fn keyed<F: Format, K: Keyable + Blend<F> + 'static>(
    kernel: &KernelFacts,
    make: impl Fn(&Params) -> K + Copy + Sync + 'static,
) -> Job {
    blend::<F, F, _>(kernel, move |p| make(p).keyed(p.key)).variant(Variant::KEYED)
}

/// The jobs that screens and layers both have.
fn on_any<F: Blendable>() -> Vec<Job> {
    vec![
        blend::<F, F, _>(&LERP, |p| Lerp::new(p.level())),
        keyed::<F, _>(&LERP, |p| Lerp::new(p.level())).common_on(MAIN_FORMATS),
        blend::<F, F, _>(&AVERAGE, |_| Average),
        keyed::<F, _>(&AVERAGE, |_| Average),
        blend::<F, F, _>(&HALVE, |_| Halve),
        keyed::<F, _>(&HALVE, |_| Halve),
        blend::<F, F, _>(&SHIFT16, |p| Shift16::new(p.level())),
        keyed::<F, _>(&SHIFT16, |p| Shift16::new(p.level())),
        blend::<F, F, _>(&FLOAT, |p| Float::new(p.amount)),
        keyed::<F, _>(&FLOAT, |p| Float::new(p.amount)),
        fade::<F, _>(&DIM, |p| Dim::new(p.level())),
        fade::<F, _>(&SCALE, |p| Scale::new(p.amount as u16)),
        fade::<F, _>(&STEP_DOWN, |p| StepDown::new(p.level())),
        fade::<F, _>(&STEP_UP, |p| StepUp::new(p.level())),
        fade::<F, _>(&MODULATE, |p| Modulate::new(p.colour)),
        blend::<F, F, _>(&COPY, |_| CopyPixels),
        keyed::<F, _>(&COPY, |_| CopyPixels).common_on(MAIN_FORMATS),
        keyed::<F, _>(&of_opaque_source(ADD), |_| Add),
        blend::<F, F, _>(&of_opaque_source(MULTIPLY), |_| Multiply),
        blend::<F, F, _>(&STIPPLE, |p| Stipple::new(p.level())),
        keyed::<F, _>(&STIPPLE, |p| Stipple::new(p.level())),
        blend::<F, F, _>(&SHADOW, |p| Shadow::new(p.key, p.level())),
        fade::<F, _>(&FILL, |p| Fill::new(p.colour, p.level())),
        blend::<Argb8888, F, _>(&OVER, |p| Over::new(p.level())),
        sources::prepared_with_alpha::<F>(false),
    ]
}

/// `Same` is the premultiplied format with the byte order of `F`, and `Other` the one without.
fn on_opaque<F: OpaqueOrPremultiplied, Same: Premultiplied, Other: Premultiplied>() -> Vec<Job> {
    let mut jobs = on_any::<F>();
    jobs.extend([
        blend::<F, F, _>(&COPY, |p| CopyPixels.keyed(p.key).mirrored())
            .variant(Variant { is_mirrored: true, ..Variant::KEYED })
            .common_on(MAIN_FORMATS),
        sources::prepared_keyed::<F>(false),
        sources::prepared_keyed::<F>(true),
        blend::<F, F, _>(&of_opaque_source(ADD), |_| Add),
        keyed::<F, _>(&of_opaque_source(MULTIPLY), |_| Multiply),
        blend::<F, F, _>(&STIPPLE, |p| Stipple::new(p.level()).mirrored()).variant(Variant::MIRRORED),
        blend::<A8, F, _>(&MASK, |p| Mask::new(p.colour)),
        blend::<A8, F, _>(&FAINT_MASK, |p| Mask::new(p.colour).with_opacity(p.level()))
            .variant(Variant::OPACITY)
            .common_on(MAIN_FORMATS),
        blend::<Abgr8888, F, _>(&OVER, |p| Over::new(p.level())).variant(Variant::PLAIN.from(Abgr8888::ID)),
        sources::prepared_with_alpha::<F>(true),
        blend::<Same, F, _>(&OVER_PREMUL, |_| OverPremul).common_on(&[PixelFormat::Rgb565]),
        blend::<Other, F, _>(&OVER_PREMUL, |_| OverPremul).variant(Variant::PLAIN.from(Other::ID)),
    ]);
    jobs.extend([1, 2, 4].map(sources::packed_coverage::<F>));
    jobs
}

fn on_layer<F: WithAlpha>() -> Vec<Job> {
    let mask = blend::<A8, F, _>(&MASK.levels(255, 255), |p| Mask::new(p.colour).with_opacity(p.level()));
    let dim_alpha = fade::<F, _>(&DIM_ALPHA, |p| DimAlpha::new(p.level()));
    on_any::<F>().into_iter().chain([mask]).map(layered).chain([dim_alpha]).collect()
}

fn layered(job: Job) -> Job {
    let is_common =
        job.variant.is_plain() && [LERP.name, FILL.name, MASK.name, OVER.name].contains(&job.kernel.name);
    let variant = Variant { is_layered: true, ..job.variant };
    job.variant(variant).common_on(if is_common { &[Argb8888::ID, Argb8888Premul::ID] } else { &[] })
}

fn on_straight<F: StraightAlpha + WithAlpha>() -> Vec<Job> {
    let mut jobs = on_layer::<F>();
    jobs.push(blend::<A8, F, _>(&MERGE_ALPHA, |_| MergeAlpha));
    jobs.push(fade::<F, _>(&KEY_TO_ALPHA, |p| KeyToAlpha::new(p.key)));
    jobs
}

fn on_premultiplied<F: Premultiplied + OpaqueOrPremultiplied, Other: Premultiplied>() -> Vec<Job> {
    let mut jobs = on_layer::<F>();
    jobs.push(blend::<F, F, _>(&OVER_PREMUL, |_| OverPremul));
    jobs.push(blend::<Other, F, _>(&OVER_PREMUL, |_| OverPremul).variant(Variant::PLAIN.from(Other::ID)));
    jobs
}

fn on_16_bits<F: SixteenBit + OpaqueOrPremultiplied, Same: Premultiplied, Other: Premultiplied>() -> Vec<Job>
{
    let mut jobs = on_opaque::<F, Same, Other>();
    jobs.extend([
        blend::<F, F, _>(&PACKED, |p| Packed::new(p.level())),
        keyed::<F, _>(&PACKED, |p| Packed::new(p.level())),
        tables::lookup::<F>(),
        tables::keyed_lookup::<F>(),
        small_tables(blend::<F, F, _>(&LOOKUP, |p| Lookup::new(p.level()))),
        tables::lookup_fade::<F>(),
        small_tables(fade::<F, _>(&LOOKUP_FADE, |p| LookupFade::new(p.level()))),
        tables::clut::<F>(),
        tables::tint::<F>(),
    ]);
    jobs
}

/// The plain job's `scalar` case reads the 4 MiB table. This is the same loop without it.
fn small_tables(mut job: Job) -> Job {
    job.cases.retain(|case| case.backend == Backend::Scalar.name());
    job.variant(Variant::SMALL_TABLES)
}

fn masked_images<Low, High>() -> Vec<Job>
where
    Low: SameChannels<Low> + SameChannels<High>,
    High: SameChannels<Low> + SameChannels<High>,
{
    use sources::masked;
    vec![masked::<Low, Low>(), masked::<High, High>(), masked::<Low, High>(), masked::<High, Low>()]
}

fn on_palettes() -> Vec<Job> {
    let [lookup8, keyed_lookup8] = tables::lookup8();
    vec![
        fade::<Xrgb8888, _>(&PALETTE_FADE, |p| Scale::new(p.amount as u16)),
        blend::<Index8, Index8, _>(&COPY, |_| CopyPixels).common_on(&[]),
        keyed::<Index8, _>(&COPY, |_| CopyPixels).common_on(&[PixelFormat::Index8]),
        lookup8,
        keyed_lookup8,
    ]
}
