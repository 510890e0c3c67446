//! The list of jobs: one entry for each kernel and variant, made for each format that it takes.
//!
//! The entries are grouped by the formats on which `cargo bench` times them, since it compiles only those.

use alloc::vec;
use alloc::vec::Vec;

use blit_kernels::*;
use blit_measure::{Job, KernelFacts, Params, Variant};

use crate::adapters::{Listing, MAIN_FORMATS, blend, fade};
use crate::facts::{self, *};
use crate::{Level, NO_CODE, conversions, modes, sources, tables};

/// Every job. Those of the level have a case for each backend that this CPU has.
pub fn jobs<const LEVEL: Level>() -> Vec<Job> {
    let mut jobs = if const { LEVEL == NO_CODE } {
        named_kernels::<false, false>()
    } else if const { LEVEL == crate::COMMON } {
        named_kernels::<true, false>()
    } else {
        named_kernels::<true, true>()
    };
    jobs.extend(modes::jobs::<LEVEL>());
    // The sort is stable, so a kernel's jobs come together with the plain ones first.
    let place = |job: &Job| facts::ALL.iter().position(|kernel| kernel.name == job.kernel.name);
    jobs.sort_by_cached_key(|job| (place(job), !job.variant.is_plain()));
    jobs
}

/// Which groups of entries get code on one format.
trait Built {
    /// The exact blend and the fades that an interface needs.
    const PANEL: bool;
    /// The classic techniques.
    const CLASSIC: bool;
    /// The other plain jobs.
    const PLAIN: bool;
    /// The variants that the built-in traces have.
    const TRACED: bool;
    const RARE: bool;
}

struct Groups<const PANEL: bool, const CLASSIC: bool, const PLAIN: bool, const TRACED: bool, const RARE: bool>;

impl<const A: bool, const B: bool, const C: bool, const D: bool, const E: bool> Built
    for Groups<A, B, C, D, E>
{
    const PANEL: bool = A;
    const CLASSIC: bool = B;
    const PLAIN: bool = C;
    const TRACED: bool = D;
    const RARE: bool = E;
}

// A macro, because a constant of a trait cannot be a generic argument.
macro_rules! group {
    ($has_code:expr, $entries:ident::<$($format:ty),*>) => {
        if const { $has_code } { $entries::<true, $($format),*>() } else { $entries::<false, $($format),*>() }
    };
}

/// `C` gives code to the common jobs, and `R` to the rare ones.
fn named_kernels<const C: bool, const R: bool>() -> Vec<Job> {
    type Rare<const R: bool> = Groups<R, R, R, R, R>;
    let groups: [fn() -> Vec<Job>; _] = [
        on_16_bits::<Groups<C, C, C, C, R>, Rgb565, Argb8888Premul, Abgr8888Premul>,
        on_16_bits::<Groups<C, C, R, R, R>, Rgb555, Argb8888Premul, Abgr8888Premul>,
        on_16_bits::<Groups<C, R, R, R, R>, Rgb565Be, Argb8888Premul, Abgr8888Premul>,
        on_opaque::<Groups<C, C, R, R, R>, Rgb888, Argb8888Premul, Abgr8888Premul>,
        on_opaque::<Groups<C, C, C, R, R>, Xrgb8888, Argb8888Premul, Abgr8888Premul>,
        on_opaque::<Rare<R>, Bgr888, Abgr8888Premul, Argb8888Premul>,
        on_opaque::<Rare<R>, Xbgr8888, Abgr8888Premul, Argb8888Premul>,
        on_16_bits::<Rare<R>, Bgr565, Abgr8888Premul, Argb8888Premul>,
        on_16_bits::<Rare<R>, Bgr565Be, Abgr8888Premul, Argb8888Premul>,
        on_straight::<C, R, Argb8888>,
        on_straight::<R, R, Abgr8888>,
        on_premultiplied::<C, R, Argb8888Premul, Abgr8888Premul>,
        on_premultiplied::<R, R, Abgr8888Premul, Argb8888Premul>,
        on_palettes::<C, R>,
        conversions::jobs::<R>,
    ];
    groups.into_iter().flat_map(|group| group()).collect()
}

#[inline(always)]
fn keyed<const CODE: bool, F: Format, K: Keyable + Blend<F> + 'static>(
    kernel: &KernelFacts,
    make: impl Fn(&Params) -> K + Copy + Sync + 'static,
) -> Job {
    blend::<CODE, F, F, _>(kernel, move |p| make(p).keyed(p.key)).variant(Variant::KEYED)
}

fn for_panels<const CODE: bool, F: Blendable>() -> Vec<Job> {
    vec![
        blend::<CODE, F, F, _>(&LERP, |p| Lerp::new(p.level())),
        fade::<CODE, F, _>(&DIM, |p| Dim::new(p.level())),
        fade::<CODE, F, _>(&SCALE, |p| Scale::new(p.amount as u16)),
        blend::<CODE, Argb8888, F, _>(&OVER, |p| Over::new(p.level())),
    ]
}

fn classics<const CODE: bool, F: Blendable>() -> Vec<Job> {
    vec![
        blend::<CODE, F, F, _>(&AVERAGE, |_| Average),
        blend::<CODE, F, F, _>(&HALVE, |_| Halve),
        blend::<CODE, F, F, _>(&SHIFT16, |p| Shift16::new(p.level())),
        blend::<CODE, F, F, _>(&FLOAT, |p| Float::new(p.amount)),
        fade::<CODE, F, _>(&STEP_DOWN, |p| StepDown::new(p.level())),
        fade::<CODE, F, _>(&STEP_UP, |p| StepUp::new(p.level())),
    ]
}

fn plain<const CODE: bool, F: Blendable>() -> Vec<Job> {
    vec![
        fade::<CODE, F, _>(&MODULATE, |p| Modulate::new(p.colour)),
        blend::<CODE, F, F, _>(&COPY, |_| CopyPixels),
        blend::<CODE, F, F, _>(&of_opaque_source(MULTIPLY), |_| Multiply).with_sprites(),
        blend::<CODE, F, F, _>(&STIPPLE, |p| Stipple::new(p.level())),
        blend::<CODE, F, F, _>(&SHADOW, |p| Shadow::new(p.key, p.level())),
        fade::<CODE, F, _>(&FILL, |p| Fill::new(p.colour, p.level())),
    ]
}

fn traced<const CODE: bool, F: Blendable>() -> Vec<Job> {
    vec![keyed::<CODE, F, _>(&COPY, |_| CopyPixels).with_sprites()]
}

fn rare<const CODE: bool, F: Blendable>() -> Vec<Job> {
    vec![
        keyed::<CODE, F, _>(&LERP, |p| Lerp::new(p.level())).common_on(MAIN_FORMATS),
        keyed::<CODE, F, _>(&AVERAGE, |_| Average),
        keyed::<CODE, F, _>(&HALVE, |_| Halve),
        keyed::<CODE, F, _>(&SHIFT16, |p| Shift16::new(p.level())),
        keyed::<CODE, F, _>(&FLOAT, |p| Float::new(p.amount)),
        keyed::<CODE, F, _>(&of_opaque_source(ADD), |_| Add),
        keyed::<CODE, F, _>(&STIPPLE, |p| Stipple::new(p.level())),
        sources::prepared_with_alpha::<CODE, F>(false),
    ]
}

/// The jobs that screens and layers both have.
fn on_any<B: Built, F: Blendable>() -> Vec<Job> {
    let groups = [
        group!(B::PANEL, for_panels::<F>),
        group!(B::CLASSIC, classics::<F>),
        group!(B::PLAIN, plain::<F>),
        group!(B::TRACED, traced::<F>),
        group!(B::RARE, rare::<F>),
    ];
    groups.concat()
}

fn plain_on_opaque<const CODE: bool, F: Blendable>() -> Vec<Job> {
    vec![
        blend::<CODE, F, F, _>(&of_opaque_source(ADD), |_| Add).with_sprites(),
        blend::<CODE, A8, F, _>(&MASK, |p| Mask::new(p.colour)),
    ]
}

fn traced_on_opaque<const CODE: bool, F: OpaqueOrPremultiplied, Same: Premultiplied>() -> Vec<Job> {
    vec![
        blend::<CODE, F, F, _>(&COPY, |p| CopyPixels.keyed(p.key).mirrored())
            .variant(Variant { is_mirrored: true, ..Variant::KEYED })
            .common_on(MAIN_FORMATS),
        blend::<CODE, A8, F, _>(&FAINT_MASK, |p| Mask::new(p.colour).with_opacity(p.level()))
            .variant(Variant::OPACITY)
            .common_on(MAIN_FORMATS),
        blend::<CODE, Same, F, _>(&OVER_PREMUL, |_| OverPremul).common_on(&[PixelFormat::Rgb565]),
    ]
}

fn rare_on_opaque<const CODE: bool, F: OpaqueOrPremultiplied, Other: Premultiplied>() -> Vec<Job> {
    let mut jobs = vec![
        sources::prepared_keyed::<CODE, F>(false),
        sources::prepared_keyed::<CODE, F>(true),
        keyed::<CODE, F, _>(&of_opaque_source(MULTIPLY), |_| Multiply),
        blend::<CODE, F, F, _>(&STIPPLE, |p| Stipple::new(p.level()).mirrored()).variant(Variant::MIRRORED),
        blend::<CODE, Abgr8888, F, _>(&OVER, |p| Over::new(p.level()))
            .variant(Variant::PLAIN.from(Abgr8888::ID)),
        sources::prepared_with_alpha::<CODE, F>(true),
        blend::<CODE, Other, F, _>(&OVER_PREMUL, |_| OverPremul).variant(Variant::PLAIN.from(Other::ID)),
    ];
    jobs.extend([1, 2, 4].map(sources::packed_coverage::<CODE, F>));
    jobs
}

/// `Same` is the premultiplied format with the byte order of `F`, and `Other` the one without.
fn on_opaque<B: Built, F: OpaqueOrPremultiplied, Same: Premultiplied, Other: Premultiplied>() -> Vec<Job> {
    let groups = [
        on_any::<B, F>(),
        group!(B::PLAIN, plain_on_opaque::<F>),
        group!(B::TRACED, traced_on_opaque::<F, Same>),
        group!(B::RARE, rare_on_opaque::<F, Other>),
    ];
    groups.concat()
}

fn on_layer<const C: bool, const R: bool, F: WithAlpha>() -> Vec<Job> {
    let mask = blend::<R, A8, F, _>(&MASK.levels(255, 255), |p| Mask::new(p.colour).with_opacity(p.level()));
    let dim_alpha = fade::<C, F, _>(&DIM_ALPHA, |p| DimAlpha::new(p.level()));
    on_any::<Groups<R, R, R, R, R>, F>().into_iter().chain([mask]).map(layered).chain([dim_alpha]).collect()
}

fn layered(job: Job) -> Job {
    let is_common =
        job.variant.is_plain() && [LERP.name, FILL.name, MASK.name, OVER.name].contains(&job.kernel.name);
    let variant = Variant { is_layered: true, ..job.variant };
    job.variant(variant).common_on(if is_common { &[Argb8888::ID, Argb8888Premul::ID] } else { &[] })
}

fn on_straight<const C: bool, const R: bool, F: StraightAlpha + WithAlpha>() -> Vec<Job> {
    let mut jobs = on_layer::<C, R, F>();
    jobs.push(blend::<C, A8, F, _>(&MERGE_ALPHA, |_| MergeAlpha));
    jobs.push(fade::<C, F, _>(&KEY_TO_ALPHA, |p| KeyToAlpha::new(p.key)));
    jobs
}

fn on_premultiplied<
    const C: bool,
    const R: bool,
    F: Premultiplied + OpaqueOrPremultiplied,
    Other: Premultiplied,
>() -> Vec<Job> {
    let mut jobs = on_layer::<C, R, F>();
    jobs.push(blend::<C, F, F, _>(&OVER_PREMUL, |_| OverPremul));
    jobs.push(blend::<R, Other, F, _>(&OVER_PREMUL, |_| OverPremul).variant(Variant::PLAIN.from(Other::ID)));
    jobs
}

fn classics_on_16_bits<const CODE: bool, F: SixteenBit>() -> Vec<Job> {
    let packed = blend::<CODE, F, F, _>(&PACKED, |p| Packed::new(p.level()));
    vec![packed, tables::lookup::<CODE, F>(), tables::lookup_fade::<CODE, F>()]
}

fn plain_on_16_bits<const CODE: bool, F: SixteenBit>() -> Vec<Job> {
    vec![tables::clut::<CODE, F>(), tables::tint::<CODE, F>()]
}

fn rare_on_16_bits<const CODE: bool, F: SixteenBit>() -> Vec<Job> {
    vec![
        keyed::<CODE, F, _>(&PACKED, |p| Packed::new(p.level())),
        tables::keyed_lookup::<CODE, F>(),
        small_tables(blend::<CODE, F, F, _>(&LOOKUP, |p| Lookup::new(p.level()))),
        small_tables(fade::<CODE, F, _>(&LOOKUP_FADE, |p| LookupFade::new(p.level()))),
    ]
}

fn on_16_bits<B: Built, F: SixteenBit + OpaqueOrPremultiplied, Same: Premultiplied, Other: Premultiplied>()
-> Vec<Job> {
    let groups = [
        on_opaque::<B, F, Same, Other>(),
        group!(B::CLASSIC, classics_on_16_bits::<F>),
        group!(B::PLAIN, plain_on_16_bits::<F>),
        group!(B::RARE, rare_on_16_bits::<F>),
    ];
    groups.concat()
}

/// The plain job's `scalar` case reads the 4 MiB table. This is the same loop without it.
fn small_tables(mut job: Job) -> Job {
    job.cases.retain(|case| case.backend == Backend::Scalar.name());
    job.variant(Variant::SMALL_TABLES)
}

fn on_palettes<const C: bool, const R: bool>() -> Vec<Job> {
    let [lookup8, keyed_lookup8] = tables::lookup8::<R>();
    vec![
        fade::<C, Xrgb8888, _>(&PALETTE_FADE, |p| Scale::new(p.amount as u16)),
        blend::<R, Index8, Index8, _>(&COPY, |_| CopyPixels).common_on(&[]),
        keyed::<R, Index8, _>(&COPY, |_| CopyPixels).common_on(&[PixelFormat::Index8]),
        lookup8,
        keyed_lookup8,
    ]
}
