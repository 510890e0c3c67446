//! Whether a sprite is quicker to draw run by run, or as one rectangle.

use blit_lanes::Backend;
use blit_lanes::arch::BUILD_HAS_VECTORS;
use blit_lanes::prelude::*;

use crate::runs::{Cover, have_cover, leading, runs};

#[derive(Clone, Copy)]
pub(crate) enum Layout {
    /// Each run's header, then its pixels.
    Runs,
    /// Every pixel of this rectangle, outside which the sprite is clear.
    Whole(Rect),
}

/// Trimming stops at this width, since a row that fills no vector is slower than one that does.
const NARROWEST: u32 = 32;

/// What starting a run costs, and what a pixel saves by being skipped and by being copied, in one unit.
fn costs(backend: Backend, is_keyed: bool, pixel_bytes: u64) -> [u64; 3] {
    match (backend.vector_bytes() as u64, is_keyed) {
        // A large core starts a run in about the time of a few pixels.
        (0, _) if BUILD_HAS_VECTORS => [24, 4, 4],
        (0, true) => [130, 4, 4],
        (0, false) => [130, 4, 14],
        // Narrow vectors key few large pixels at a time. They and AVX2 must first spread out the 24-bit ones.
        (_, true) if backend == Backend::Portable && pixel_bytes == 3 => [320, 24, 20],
        (_, true) if backend == Backend::Portable && pixel_bytes == 4 => [320, 24, 12],
        (_, true) if backend == Backend::Avx2 && pixel_bytes == 3 => [320, 24, 8],
        (_, true) => [320, 4 * pixel_bytes, pixel_bytes],
        (_, false) if backend == Backend::Portable => [32, 4, 3],
        (vector_bytes, false) => [2 * vector_bytes + 16, 4, 3],
    }
}

pub(crate) fn quickest<S: Format>(sprite: &Surface<'_, S>, key: Option<u32>, backend: Backend) -> Layout {
    let (width, height) = sprite.size();
    let (mut left, mut top, mut right, mut bottom) = (width, height, 0, 0);
    let (mut run_count, mut drawn, mut solid) = (0, 0, 0);
    for y in 0..if width == 0 { 0 } else { height } {
        let row = sprite.row(y).unwrap_or_default();
        let are_clear = || have_cover::<S>(row, key, Cover::Clear);
        let start = leading(are_clear());
        if start == width {
            continue;
        }
        let end = width - leading(are_clear().rev());
        (left, top, right, bottom) = (left.min(start), top.min(y), right.max(end), y + 1);
        for (run, kind) in runs::<S>(row, key) {
            run_count += 1;
            drawn += run.len() as u64;
            solid += if kind == Cover::Solid { run.len() as u64 } else { 0 };
        }
    }
    if run_count == 0 {
        return Layout::Runs;
    }
    let kept_width = (right - left).max(NARROWEST).min(width);
    let bounds = Rect::new(left.min(width - kept_width), top, kept_width, bottom - top);
    let skipped = (u64::from(bounds.width) * u64::from(bounds.height)).saturating_sub(drawn);
    let [per_run, per_skipped, per_solid] = costs(backend, key.is_some(), S::Packing::BYTES as u64);
    if skipped * per_skipped + solid * per_solid > run_count * per_run {
        Layout::Runs
    } else {
        Layout::Whole(bounds)
    }
}
