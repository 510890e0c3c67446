//! Conversion between every pair of direct-colour formats, and from `index8`.

use alloc::vec::Vec;

use blit_measure::PixelFormat::{self, *};
use blit_measure::reference::ideal;
use blit_measure::{Job, KernelFacts, Variant};

use crate::facts::CONVERT;
use crate::listing::{Listing, MAIN_FORMATS, from};

/// The pairs that a run with no filter times, as source and destination.
const COMMON: &[(PixelFormat, PixelFormat)] = &[
    (Xrgb8888, Rgb565),
    (Xrgb8888, Rgb555),
    (Xrgb8888, Rgb565Be),
    (Xrgb8888, Rgb888),
    (Rgb565Be, Rgb565),
    (Rgb565, Xrgb8888),
    (Rgb888, Xrgb8888),
    (Argb8888, Argb8888Premul),
    (Argb8888Premul, Argb8888),
];

pub(crate) fn jobs() -> Vec<Job> {
    let formats = || PixelFormat::ALL.iter().copied().filter(|format| format.bytes() > 1);
    let to = |format: PixelFormat| {
        let indexed = from(Index8, CONVERT, format);
        let keyed = indexed.clone().variant(Variant::KEYED.from(Index8));
        let direct = formats().flat_map(move |source| between(source, format));
        direct.chain([indexed.common_on(&[Xrgb8888]), keyed.common_on(MAIN_FORMATS)])
    };
    formats().flat_map(to).collect()
}

/// The plain job, and the dithered one if green loses depth.
fn between(source: PixelFormat, format: PixelFormat) -> impl Iterator<Item = Job> {
    let is_common = COMMON.contains(&(source, format));
    let has_figures = is_common && !source.has_alpha() && source.bytes() != format.bytes();
    let facts = if has_figures { CONVERT.ideal(ideal::convert) } else { CONVERT };
    let is_main = is_common && format == Rgb565;
    let plain = Job { is_default: is_common, has_sprites: is_main, ..from(source, facts, format) };
    let dithered = Job {
        variant: Variant { is_dithered: true, ..plain.variant },
        is_default: is_main,
        ..from(source, KernelFacts { is_positional: true, ..facts }, format)
    };
    let loses_depth = format.masks().green.count_ones() < source.masks().green.count_ones();
    [plain].into_iter().chain(loses_depth.then_some(dithered))
}
