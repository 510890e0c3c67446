//! The jobs of the kernels that have a type of their own.

use alloc::vec;
use alloc::vec::Vec;

use blit_measure::PixelFormat::{self, *};
use blit_measure::{Amount, Job, KernelFacts, Variant};

use crate::facts::*;
use crate::listing::{Listing, MAIN_FORMATS, from, plain};

const SCREENS: [PixelFormat; 9] =
    [Rgb565, Rgb555, Rgb565Be, Rgb888, Xrgb8888, Bgr888, Xbgr8888, Bgr565, Bgr565Be];
const LAYERS: [PixelFormat; 4] = [Argb8888, Abgr8888, Argb8888Premul, Abgr8888Premul];

pub(crate) fn jobs() -> Vec<Job> {
    let on_indices = [
        plain(PALETTE_FADE, Xrgb8888),
        plain(COPY, Index8).common_on(&[]),
        keyed(COPY, Index8).common_on(&[Index8]),
        plain(LOOKUP8, Index8),
        keyed(LOOKUP8, Index8),
    ];
    SCREENS
        .into_iter()
        .flat_map(on_screen)
        .chain(LAYERS.into_iter().flat_map(on_layer))
        .chain(on_indices)
        .chain(PixelFormat::ALL.iter().map(|&format| plain(SET_PIXELS, format)))
        .chain(
            PixelFormat::ALL
                .iter()
                .filter(|format| format.bytes() == 2)
                .map(|&format| plain(SWAP_BYTES, format)),
        )
        .collect()
}

fn keyed(kernel: KernelFacts, format: PixelFormat) -> Job {
    plain(kernel, format).variant(Variant::KEYED)
}

/// The premultiplied format with red where this one has it, and the other.
fn premultiplied(like: PixelFormat) -> [PixelFormat; 2] {
    if like.red_is_low() { [Abgr8888Premul, Argb8888Premul] } else { [Argb8888Premul, Abgr8888Premul] }
}

/// The jobs that screens and layers both have.
fn on_any(format: PixelFormat) -> Vec<Job> {
    let blends = [LERP, AVERAGE, HALVE, SHIFT16, FLOAT, COPY, STIPPLE, SHADOW, OVER];
    let fades = [DIM, SCALE, STEP_DOWN, STEP_UP, MODULATE, FILL];
    let mut jobs: Vec<Job> = blends.into_iter().chain(fades).map(|kernel| plain(kernel, format)).collect();
    jobs.extend(
        [AVERAGE, HALVE, SHIFT16, FLOAT, of_opaque_source(ADD), STIPPLE].map(|kernel| keyed(kernel, format)),
    );
    jobs.extend([
        plain(of_opaque_source(MULTIPLY), format).with_sprites(),
        keyed(COPY, format).with_sprites(),
        keyed(LERP, format).common_on(MAIN_FORMATS),
        prepared(Variant::PREPARED, format),
    ]);
    jobs
}

fn on_screen(format: PixelFormat) -> Vec<Job> {
    let ([same, other], mirrored) =
        (premultiplied(format), |variant| Variant { is_mirrored: true, ..variant });
    let mut jobs = on_any(format);
    jobs.extend([
        plain(of_opaque_source(ADD), format).with_sprites(),
        plain(MASK, format),
        plain(COPY, format).variant(mirrored(Variant::KEYED)).common_on(MAIN_FORMATS),
        plain(FAINT_MASK, format).variant(Variant::OPACITY).common_on(MAIN_FORMATS),
        Job::new(OVER_PREMUL, Some(same), format).common_on(&[Rgb565]),
        prepared(Variant::KEYED_PREPARED, format),
        prepared(mirrored(Variant::KEYED_PREPARED), format),
        keyed(of_opaque_source(MULTIPLY), format),
        plain(STIPPLE, format).variant(Variant::MIRRORED),
        from(Abgr8888, OVER, format),
        prepared(mirrored(Variant::PREPARED), format),
        from(other, OVER_PREMUL, format),
    ]);
    jobs.extend([1, 2, 4].map(|depth| packed_coverage(depth, format)));
    if format.bytes() == 2 {
        jobs.extend([PACKED, LOOKUP, LOOKUP_FADE, CLUT, TINT].map(|kernel| plain(kernel, format)));
        jobs.extend([PACKED, LOOKUP].map(|kernel| keyed(kernel, format)));
        // The plain job's `scalar` case reads the 4 MiB table. This is the same loop without it.
        jobs.extend([LOOKUP, LOOKUP_FADE].map(|kernel| plain(kernel, format).variant(Variant::SMALL_TABLES)));
    }
    jobs
}

fn on_layer(format: PixelFormat) -> Vec<Job> {
    let layered = |job: Job| {
        let is_common =
            job.variant.is_plain() && [LERP.name, FILL.name, MASK.name, OVER.name].contains(&job.kernel.name);
        let variant = Variant { is_layered: true, ..job.variant };
        job.variant(variant).common_on(if is_common { &[Argb8888, Argb8888Premul] } else { &[] })
    };
    let [same, other] = premultiplied(format);
    let own = if format.is_premultiplied() {
        vec![Job::new(OVER_PREMUL, Some(same), format), from(other, OVER_PREMUL, format)]
    } else {
        vec![plain(MERGE_ALPHA, format), plain(KEY_TO_ALPHA, format)]
    };
    let jobs = on_any(format).into_iter().chain([plain(MASK.levels(255, 255), format)]).map(layered);
    jobs.chain([plain(DIM_ALPHA, format)]).chain(own).collect()
}

/// A sprite with a key, or else with alpha, that is prepared in the set-up.
pub fn prepared(variant: Variant, format: PixelFormat) -> Job {
    let kernel = if variant.is_keyed { COPY } else { KernelFacts { amount: Amount::only(255), ..OVER } };
    plain(kernel, format).variant(variant).common_on(if variant.is_mirrored { &[] } else { MAIN_FORMATS })
}

pub fn packed_coverage(depth: u32, format: PixelFormat) -> Job {
    let job =
        plain(packed_mask(depth), format).variant(Variant { packed_bits: Some(depth), ..Variant::PLAIN });
    job.common_on(if depth == 4 { &[Rgb565] } else { &[] })
}
