//! Frames too large for any cache. An ordinary store first fetches the line that it replaces, and a
//! streaming store does not.

use core::arch::x86_64::{__m256i, _mm_sfence, _mm256_stream_si256};

use super::{Pass, Plane, Rows, UNCACHED_BYTES};

const LINE: usize = 64;
/// A multiple of a line's bytes, so that every piece of a row starts a line if the first does.
const PIECE_PIXELS: usize = 256;

#[repr(align(64))]
struct Stage([u8; 4 * PIECE_PIXELS]);

/// In place, the line is fetched anyway. Short rows are mostly partial lines.
#[inline(always)]
pub(super) fn pays(rows: &Rows<'_>) -> bool {
    let is_large = || rows.width >= 4 * LINE && rows.width * rows.height * rows.dst_bytes >= UNCACHED_BYTES;
    !rows.is_in_place() && (rows.always_streams || is_large())
}

/// Blends each row's middle into a small buffer and streams it out from there. The CPU must have AVX.
///
/// One copy of this serves every op, where streaming from the registers would double each one's loops.
#[inline(never)]
pub(super) fn through_stage(rows: &Rows<'_>, positional: bool, pass: &dyn Pass) {
    assert!(rows.dst_bytes <= 4);
    let mut stage = Stage([0; 4 * PIECE_PIXELS]);
    let stage = stage.0.as_mut_ptr();
    let (width, height) = rows.extent(positional);
    for y in 0..height {
        let starts_a_line = |&x: &usize| rows.out.at(x * rows.dst_bytes, y).addr().is_multiple_of(LINE);
        // Pixels at odd addresses never start a line.
        let start = (0..LINE.min(width)).find(starts_a_line).unwrap_or(width);
        let end = width - (width - start) % LINE;
        // One row may be the whole frame, so it goes in pieces that are too small to come back here.
        let plain_piece = UNCACHED_BYTES / 8;
        for x in (0..start).step_by(plain_piece) {
            pass.run(&rows.piece(x, y, plain_piece.min(start - x)));
        }
        for x in (start..end).step_by(PIECE_PIXELS) {
            let piece = rows.piece(x, y, PIECE_PIXELS.min(end - x));
            pass.run(&Rows { out: Plane::of_row(stage), ..piece });
            // SAFETY: both sides start a line and have the piece's bytes, and the caller vouches for AVX.
            unsafe { stream(stage, piece.out.top, piece.width * rows.dst_bytes) };
        }
        pass.run(&rows.piece(end, y, width - end));
    }
    // SAFETY: every x86-64 CPU has it. It orders the streamed stores before any later access.
    unsafe { _mm_sfence() };
}

/// # Safety
/// Both pointers must be aligned to a line and have `length` bytes, which are whole lines. A fence must follow.
#[target_feature(enable = "avx")]
unsafe fn stream(from: *const u8, to: *mut u8, length: usize) {
    for at in (0..length).step_by(size_of::<__m256i>()) {
        // SAFETY: the caller's promise.
        unsafe { _mm256_stream_si256(to.add(at).cast(), from.add(at).cast::<__m256i>().read()) };
    }
}
