//! The jobs that are made for a trace, when it has a blit that no listed job does.

use blit_measure::PixelFormat::*;
use blit_measure::reference::formulas;
use blit_measure::trace::{COPY_BITS, Request};
use blit_measure::{Job, KernelFacts, Operation, Source, Variant};

use crate::facts::*;
use crate::listing::plain;
use crate::{named as listed, paints};

pub fn job_for(request: &Request<'_>) -> Option<Job> {
    let Request { kernel, source, format, variant, is_full, .. } = *request;
    let is_only = |others: Variant| variant == others;
    let is_packed = source == Some(A8) && matches!(variant.packed_bits, Some(1 | 2 | 4));
    let job = match kernel {
        "scroll" if source.is_none() && variant.is_plain() => {
            Job { has_rivals: false, ..plain(SCROLL, format) }
        }
        COPY_BITS
            if source == Some(format) && is_only(Variant { moves: variant.moves, ..Variant::PLAIN }) =>
        {
            Job { variant, has_rivals: false, ..plain(EVERY_BIT, format) }
        }
        "mask" if is_packed && is_only(Variant { packed_bits: variant.packed_bits, ..Variant::PLAIN }) => {
            let variant = Variant { has_opacity: true, is_layered: format.has_alpha(), ..variant };
            Job { variant, ..plain(KernelFacts { operation: Operation::Own, ..FAINT_MASK }, format) }
        }
        _ if variant.is_prepared => {
            let job = listed::prepared(
                Variant { is_keyed: variant.is_keyed, is_mirrored: variant.is_mirrored, ..Variant::PREPARED },
                format,
            );
            Some(job).filter(|job| is_full && request.is_met_by(job))?
        }
        _ if variant.packed_bits.is_none() || is_packed => paint(request)?,
        _ => return None,
    };
    Some(job)
}

fn paint(&Request { kernel, source, format, variant, .. }: &Request<'_>) -> Option<Job> {
    let kernel = named(kernel).filter(|kernel| kernel.operation.is_mode() && !variant.is_dithered)?;
    let Some(source) = source else {
        let job = Job { source: None, has_rivals: false, ..paints::job(*kernel, format, format, variant) };
        return variant.is_solid.then_some(job);
    };
    let merged = if source.is_premultiplied() { Argb8888Premul } else { Argb8888 };
    let job =
        paints::job(*kernel, if variant.is_masked { merged } else { source }, format, variant.from(source));
    Some(Job { has_rivals: !(job.moves() || variant.is_masked || source == A8), ..job })
}

const SCROLL: KernelFacts = KernelFacts::new("scroll", &formulas::every_bit, "moves a surface's own pixels")
    .operation(Operation::Scroll)
    .source(Source::None);

const EVERY_BIT: KernelFacts = KernelFacts {
    ignores_destination: true,
    ..KernelFacts::new(COPY_BITS, &formulas::every_bit, "a copy of every bit")
};
