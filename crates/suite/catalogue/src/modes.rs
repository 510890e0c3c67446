//! The jobs of [`Paint`]: the modes, their sources and their effects.
//!
//! The library makes any combination from a few loops. So the list has each loop and each route to it, and
//! [`job`] makes any other combination on demand.

use alloc::boxed::Box;
use alloc::vec::Vec;

use blit_kernels::PixelFormat::*;
use blit_kernels::{Error, Mode, Paint, PixelFormat, any_format};
use blit_lanes::blit::Blit;
use blit_measure::reference::draw;
use blit_measure::trace::Request;
use blit_measure::{Job, KernelFacts, Params, Variant};

use crate::adapters::{Choice, Listing, MAIN_FORMATS, Runs, described, with_code};
use crate::facts::*;

/// The job for a trace's blit: one of `listed`, or else a paint.
pub fn job_for(listed: &[Job], request: &Request<'_>) -> Option<Job> {
    let paint = || {
        let kernel = named(request.kernel).filter(|kernel| kernel.operation.is_mode())?;
        let (source, variant) = (request.source.filter(|source| source.bytes() > 1)?, request.variant);
        let is_paint = !(variant.is_masked || variant.is_prepared || variant.is_dithered);
        (is_paint && variant.packed_bits.is_none())
            .then(|| job(*kernel, source, request.format, variant.from(source)))
    };
    listed.iter().find(|job| request.is_met_by(job)).cloned().or_else(paint)
}

pub fn jobs() -> Vec<Job> {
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
    add(OVER, Rgb565, Variant::KEYED, MAIN_FORMATS, false);
    add(OVER, Rgb888, plain, &[Rgb888], false);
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
    jobs
}

/// A mode from any direct-colour source on any screen or layer.
pub fn job(kernel: KernelFacts, source: PixelFormat, format: PixelFormat, variant: Variant) -> Job {
    let has_opacity = kernel.amount.exists();
    let kernel = if has_opacity {
        KernelFacts { reference: &draw::at_opacity, on_layer: None, ..kernel }
    } else {
        kernel
    };
    // The error figures are for the main formats, since each takes every alpha with every pair of values.
    let has_figures = source == format || MAIN_FORMATS.contains(&format);
    let kernel = KernelFacts { ideal: kernel.ideal.filter(|_| has_figures), ..kernel };
    let variant = Variant { is_layered: format.has_alpha(), ..variant };
    let job = described(&kernel, Some(source), format).variant(variant);
    let mode = Mode::ALL.iter().copied().find(|mode| mode.name() == kernel.name).unwrap_or_default();
    with_code(job, move |params, _| {
        let paint = Paint::new().mode(mode).opacity(if has_opacity { params.level() } else { 255 });
        Ok(Box::new(Painting { paint: with_effects(paint, variant, params), source, format }))
    })
}

fn with_effects(mut paint: Paint<Mode>, variant: Variant, params: &Params) -> Paint<Mode> {
    if variant.is_keyed {
        paint = paint.keyed(params.key);
    }
    if variant.is_modulated {
        paint = paint.modulate(params.modulate);
    }
    if variant.is_recoloured {
        paint = paint.recolour(params.recolour, params.strength);
    }
    paint.mirrored_if(variant.is_mirrored)
}

struct Painting {
    paint: Paint<Mode>,
    source: PixelFormat,
    format: PixelFormat,
}

impl Runs for Painting {
    fn run(&self, blit: Blit<'_, Choice>) -> Result<(), Error> {
        any_format::run_paint(&self.paint, self.source, self.format, blit)
    }
}
