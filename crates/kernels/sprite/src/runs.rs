//! Finds the runs of a sprite's row that drawing can skip, copy, or must blend.

use core::ops::Range;

use blit_lanes::prelude::*;

/// How much of the destination a source pixel hides.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Cover {
    Clear,
    Solid,
    Mixed,
}

const ALPHA: u32 = 0xFF00_0000;

/// Runs are at least this long where the row allows, so that they fill a vector. Blending a clear
/// or solid pixel gives the same bits as skipping or copying it, so a mixed run can take them in.
const SHORTEST: u32 = 16;

/// For each pixel of a row, whether it has the cover `kind`, which is clear or solid.
#[inline(always)]
pub(crate) fn have_cover<S: Format>(
    row: &[u8],
    key: Option<u32>,
    kind: Cover,
) -> impl DoubleEndedIterator<Item = bool> {
    let (bits, value, must_match) = match (key, kind) {
        (Some(key), _) => (S::Packing::COLOUR, key, kind == Cover::Clear),
        (None, Cover::Clear) => (ALPHA, 0, true),
        (None, _) => (ALPHA, ALPHA, true),
    };
    row.chunks_exact(S::Packing::BYTES)
        .map(move |pixel| ((S::Packing::read(pixel) ^ value) & bits == 0) == must_match)
}

/// How many are true before the first that is not.
#[inline(always)]
pub(crate) fn leading(answers: impl Iterator<Item = bool>) -> u32 {
    answers.take_while(|&answer| answer).count() as u32
}

/// The solid and mixed runs of a row, from the left.
pub(crate) fn runs<S: Format>(row: &[u8], key: Option<u32>) -> impl Iterator<Item = (Range<u32>, Cover)> {
    let width = (row.len() / S::Packing::BYTES) as u32;
    // The end of the clear or solid run at `x`, if it is worth having. It leaves room for a whole mixed run.
    let plain_end = move |x: u32| {
        let rest = &row[x as usize * S::Packing::BYTES..];
        let (end, kind) = match leading(have_cover::<S>(rest, key, Cover::Clear)) {
            0 => (x + leading(have_cover::<S>(rest, key, Cover::Solid)), Cover::Solid),
            clear => (x + clear, Cover::Clear),
        };
        let end = if end == width { end } else { end.min(width.saturating_sub(SHORTEST)) };
        let length = end.saturating_sub(x);
        (length >= SHORTEST || kind == Cover::Clear && length > 0).then_some((end, kind))
    };
    let mut x = 0;
    core::iter::from_fn(move || {
        while x < width {
            let start = x;
            if let Some((end, kind)) = plain_end(start) {
                x = end;
                if kind == Cover::Solid {
                    return Some((start..end, kind));
                }
                continue;
            }
            let mixed_ends_at =
                |x: u32| plain_end(x).is_some_and(|(end, _)| end == width || end - x >= SHORTEST);
            while x < width && (x == start || !mixed_ends_at(x)) {
                x += SHORTEST.min(width - x);
            }
            return Some((start..x, Cover::Mixed));
        }
        None
    })
}
