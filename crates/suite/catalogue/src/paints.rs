//! The jobs of `Paint`: the modes, their sources and their effects, and the rotation and the zoom.
//!
//! The library makes any combination from a few loops. So the list has each loop and each route to it, and
//! [`job`] makes any other combination on demand.

use alloc::vec;
use alloc::vec::Vec;

use blit_measure::PixelFormat::{self, *};
use blit_measure::reference::draw;
use blit_measure::{Amount, Job, KernelFacts, Variant};

use crate::facts::*;
use crate::listing::{Listing, MAIN_FORMATS};

pub(crate) fn jobs() -> Vec<Job> {
    let mut jobs = Vec::new();
    // A run with no filter times a job on the main formats if `is_common`.
    let mut add = |mode, source, variant: Variant, formats: &[PixelFormat], is_common: bool| {
        let common = if is_common { MAIN_FORMATS } else { &[] };
        jobs.extend(
            formats.iter().map(|&format| job(mode, source, format, variant.from(source)).common_on(common)),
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
        jobs.extend(formats.map(|format| job(mode, format, format, plain)));
    }
    for (format, other) in [(Rgb565, Rgb565Be), (Bgr565, Bgr565Be)] {
        let pairs = [(format, format), (other, other), (format, other), (other, format)];
        jobs.extend(pairs.map(|(source, format)| masked(source, format, plain)));
    }
    jobs.extend(like_named_kernels(Rgb565));
    jobs.extend(like_named_kernels(Xrgb8888));
    jobs.extend(on_rgb565());
    jobs.extend([Rgb565, Xrgb8888, Rgb888, Rgb555].into_iter().flat_map(moves));
    jobs.extend(
        [ROTATE, ZOOM].map(|kernel| {
            Job::new(kernel, Some(Xrgb8888), Xrgb8888).variant(PAINTED).common_on(MAIN_FORMATS)
        }),
    );
    jobs.push(handheld());
    jobs
}

const FAINT_OVER: KernelFacts = KernelFacts { amount: Amount::levels(255, 102), ideal: None, ..OVER };
const PAINTED: Variant = Variant { is_painted: true, ..Variant::PLAIN };

/// What `Add`, `Multiply` and `Lerp` also do.
pub fn like_named_kernels(format: PixelFormat) -> [Job; 3] {
    let in_full =
        |mode: KernelFacts| KernelFacts { reference: &draw::in_full, ideal: None, ..mode.levels(0, 0) };
    [(in_full(ADD), PAINTED), (in_full(MULTIPLY), PAINTED), (FAINT_OVER, Variant::OPACITY.from(format))]
        .map(|(kernel, variant)| job(kernel, format, format, variant).with_sprites())
}

/// What `Convert` also does, and a sprite with each effect.
pub fn on_rgb565() -> Vec<Job> {
    let (plain, over) = (Variant::PLAIN, KernelFacts { ideal: None, ..OVER });
    let effects = [Variant { is_recoloured: true, ..plain }, Variant { is_modulated: true, ..plain }];
    let mut jobs = vec![
        job(over, Rgb565Be, Rgb565, plain.from(Rgb565Be)),
        job(over, Xrgb8888, Rgb565, plain.from(Xrgb8888)),
        job(OVER, Rgb565, Rgb565, Variant::KEYED.from(Rgb565)),
    ];
    jobs.extend(
        effects.map(|effect| job(over, Rgb565, Rgb565, Variant { is_keyed: true, ..effect }.from(Rgb565))),
    );
    jobs.into_iter()
        .map(Job::with_sprites)
        .chain(effects.map(|effect| masked(Rgb565, Rgb565, effect)))
        .collect()
}

/// Each rotation and zoom, from the screen's own format. On `xrgb8888` they are those of `CopyPixels`, which moves the
/// spare byte too, as the peers do. A `Paint` must read the destination to keep it, so it has the variant `painted`.
pub fn moves(format: PixelFormat) -> [Job; 7] {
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
        Job { algorithm, ..Job::new(kernel, Some(format), format).variant(variant) }.common_on(if is_common {
            MAIN_FORMATS
        } else {
            &[]
        })
    })
}

/// A Game Boy Advance's frame, for a panel that is mounted sideways.
pub fn handheld() -> Job {
    let job = Job::new(KernelFacts { own_size: Some((320, 480)), ..ROTATE }, Some(Bgr555), Rgb565Be);
    job.variant(Variant { is_zoomed: true, ..Variant::PLAIN.from(Bgr555) }).common_on(&[Rgb565Be])
}

/// A 565 image with a plane of alphas.
pub fn masked(source: PixelFormat, format: PixelFormat, effect: Variant) -> Job {
    let kernel = if effect.is_plain() {
        MASKED_LERP
    } else {
        KernelFacts { reference: &draw::at_opacity, ..MASKED_LERP }
    };
    let variant = Variant { from: (source != format).then_some(source), is_masked: true, ..effect };
    let job = Job::new(kernel, Some(Argb8888), format).variant(variant);
    if source == format { job.with_sprites() } else { job }
}

/// A mode from any direct-colour source on any screen or layer.
pub fn job(kernel: KernelFacts, source: PixelFormat, format: PixelFormat, variant: Variant) -> Job {
    let kernel = if kernel.amount.exists() {
        KernelFacts { reference: &draw::at_opacity, on_layer: None, ..kernel }
    } else {
        kernel
    };
    // The error figures are for the main formats, since each takes every alpha with every pair of values.
    let has_figures = source == format || MAIN_FORMATS.contains(&format);
    let kernel = KernelFacts { ideal: kernel.ideal.filter(|_| has_figures), ..kernel };
    Job::new(kernel, Some(source), format).variant(Variant { is_layered: format.has_alpha(), ..variant })
}
