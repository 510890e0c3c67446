//! Frames too large for any cache. An ordinary store first fetches the line that it replaces, and a
//! streaming store does not.

use super::Rows;
use super::row::Row;

/// A smaller frame may still be in a cache when it is next read, which streaming would prevent.
const FEWEST_BYTES: usize = 12 << 20;
const LINE: usize = 64;

/// In place, the line is fetched anyway. Short rows are mostly partial lines.
#[inline(always)]
pub(super) fn pays(rows: &Rows<'_>) -> bool {
    rows.out.top != rows.dst.top
        && rows.width >= 4 * LINE
        && rows.width * rows.height * rows.dst_bytes >= FEWEST_BYTES
}

/// Gives each row's middle to `streamed`, and its ends to `plain`.
///
/// A middle's output starts on a cache line, and it has a multiple of 64 pixels.
#[inline(never)]
pub(super) fn split(rows: &Rows<'_>, positional: bool, plain: &dyn Fn(&Rows<'_>), streamed: &dyn Fn(Row)) {
    let (width, height) = rows.extent(positional);
    for y in 0..height {
        let starts_a_line = |&x: &usize| rows.out.at(x * rows.dst_bytes, y).addr().is_multiple_of(LINE);
        let Some(start) = (0..LINE.min(width)).find(starts_a_line) else {
            // Pixels at odd addresses never start a line. One row may be the whole frame, so it
            // goes in pieces that are too small to come back here.
            let piece = FEWEST_BYTES / 8;
            (0..width).step_by(piece).for_each(|x| plain(&rows.piece(x, y, piece.min(width - x))));
            continue;
        };
        let end = width - (width - start) % LINE;
        plain(&rows.piece(0, y, start));
        streamed(rows.piece(start, y, end - start).row(0, end - start));
        plain(&rows.piece(end, y, width - end));
    }
    // SAFETY: every x86-64 CPU has it. It orders the streamed stores before any later access.
    unsafe { core::arch::x86_64::_mm_sfence() };
}
