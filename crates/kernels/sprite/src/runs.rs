//! Finds the runs of a sprite's row that drawing can skip, copy, or must blend.

use core::ops::Range;

/// How much of the destination a source pixel hides.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Cover {
    Clear,
    Solid,
    Mixed,
}

/// Runs are at least this long where the row allows, so that they fill a vector. Blending a clear
/// or solid pixel gives the same bits as skipping or copying it, so a mixed run can take them in.
const SHORTEST: u32 = 16;

/// The solid and mixed runs of a row, from the left.
pub(crate) fn runs(width: u32, cover: impl Fn(u32) -> Cover) -> impl Iterator<Item = (Range<u32>, Cover)> {
    // The end of the clear or solid run at `x`, if it is worth having. It leaves room for a whole mixed run.
    let plain_end = move |x: u32| {
        let kind = Some(cover(x)).filter(|&kind| kind != Cover::Mixed)?;
        let end = (x..width)
            .find(|&x| cover(x) != kind)
            .map_or(width, |end| end.min(width.saturating_sub(SHORTEST)));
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
