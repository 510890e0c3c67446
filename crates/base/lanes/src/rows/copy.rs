//! Rows that are only copied.

use core::ptr::copy_nonoverlapping;

use super::layout::{Plane, Rows, UNCACHED_BYTES};
use crate::arch::BUILD_HAS_VECTORS;
use crate::hints::keep_rolled;

/// `memcpy` stores past the caches from a size that is too small for a frame, so it gets a frame in pieces.
const CACHED_PIECE: usize = 128 << 10;

impl Rows<'_> {
    #[inline(always)]
    pub(crate) fn copy_source(&self) {
        assert!(self.src_bytes == self.dst_bytes, "a copy needs pixels of one size");
        self.copy_from(self.src);
    }

    #[inline(always)]
    pub(crate) fn copy_destination(&self) {
        if !self.is_in_place() {
            self.copy_from(self.dst);
        }
    }

    /// `from` must be an input with the output's pixel size, and not be the output.
    #[inline(never)]
    fn copy_from(&self, from: Plane) {
        let (width, height) = self.extent(false, self.src_bytes, self.dst_bytes);
        // SAFETY: both planes have the extent, and by the invariant they do not overlap.
        unsafe { copy_rows(from, self.out, width.wrapping_mul(self.dst_bytes), height) };
    }
}

/// # Safety
/// Both planes must have `count` rows of `length` bytes, and not overlap.
#[inline(always)]
pub(super) unsafe fn copy_rows(from: Plane, to: Plane, length: usize, count: usize) {
    // SAFETY: the caller's promise, and each piece is between half of `length` and all of it.
    unsafe {
        match length {
            // A microcontroller would pay for the special cases in flash.
            _ if !BUILD_HAS_VECTORS => copy_whole(from, to, length, count),
            0 => {}
            1 => copy_ends::<1>(from, to, length, count),
            2..4 => copy_ends::<2>(from, to, length, count),
            4..8 => copy_ends::<4>(from, to, length, count),
            8..16 => copy_ends::<8>(from, to, length, count),
            16..=32 => copy_ends::<16>(from, to, length, count),
            33..=64 => copy_ends::<32>(from, to, length, count),
            _ => copy_whole(from, to, length, count),
        }
    }
}

/// Copies each row as two fixed-size pieces that may overlap, which is far quicker than `memcpy`.
///
/// # Safety
/// As for [`copy_rows`], with `PIECE <= length`.
#[inline(always)]
unsafe fn copy_ends<const PIECE: usize>(from: Plane, to: Plane, length: usize, count: usize) {
    for y in 0..count {
        // SAFETY: both pieces are inside row `y`.
        unsafe {
            copy_nonoverlapping(from.at(0, y), to.at(0, y), PIECE);
            copy_nonoverlapping(from.at(length - PIECE, y), to.at(length - PIECE, y), PIECE);
        }
    }
}

/// # Safety
/// As for [`copy_rows`].
#[inline(always)]
unsafe fn copy_whole(from: Plane, to: Plane, length: usize, count: usize) {
    for y in 0..count {
        let piece = if BUILD_HAS_VECTORS && length < UNCACHED_BYTES { CACHED_PIECE } else { usize::MAX };
        let mut at = 0;
        while at < length {
            let bytes = piece.min(length - at);
            // SAFETY: the caller's promise.
            unsafe { copy_nonoverlapping(from.at(at, y), to.at(at, y), bytes) };
            at += bytes;
            keep_rolled();
        }
    }
}
