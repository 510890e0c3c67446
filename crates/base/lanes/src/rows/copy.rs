//! Rows that are only copied.

use core::ptr::copy_nonoverlapping;

use blit_pixels::packing::{BitFields, OneByte};

use super::frame::FrameWork;
use super::layout::{Rows, UNCACHED_BYTES};
use crate::arch::{BUILD_HAS_VECTORS, STRICT_ALIGNMENT};
use crate::backends::run_on_fastest;
use crate::hints::keep_rolled;
use crate::op::mix::{Mixing, SOURCE};
use crate::op::plane::Plane;

/// `memcpy` stores past the caches from a size that is too small for a frame, so it gets a frame in pieces.
const CACHED_PIECE: usize = 128 << 10;

/// From about this length `memcpy` uses `rep movsb`. On a Zen 3 that takes over ten times as long if the output lies a few
/// bytes further into its page than the source.
const FEWEST_FOR_MOVSB: usize = 2048;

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
        // With no operating system, `memcpy` may move a byte at a time.
        if cfg!(target_os = "none") && STRICT_ALIGNMENT && self.dst_bytes.is_multiple_of(2) {
            let (width, height) = self.extent(false, self.src_bytes, self.dst_bytes);
            let Some(rows) = &self.rectangle(from, (width * self.dst_bytes, height)) else { return };
            if rows.is_aligned(4, 4) && rows.width.is_multiple_of(4) {
                // SAFETY: both planes have the extent, in aligned words, and by the invariant they do not overlap.
                return rows
                    .each_row(|from, to| unsafe { copy_words(from.cast(), to.cast(), rows.width / 4) });
            }
            let width = self.width * (self.dst_bytes / 2);
            let halves = Rows { src: from, src_bytes: 2, dst_bytes: 2, width, ..*self };
            // SAFETY: they are the same bytes, as 16-bit pixels.
            return unsafe {
                halves.swar_in_place::<_, false>(&Mixing::<BitFields<2, 5, 6>, _>::new(SOURCE))
            };
        }
        let (width, height) = self.extent(false, self.src_bytes, self.dst_bytes);
        // SAFETY: both planes have the extent, and by the invariant they do not overlap.
        unsafe { copy_rows(from, self.out, width.wrapping_mul(self.dst_bytes), height) };
    }
}

/// # Safety
/// Both planes must have this size, and not overlap.
#[inline(always)]
pub(crate) unsafe fn copy_plane(from: Plane, to: Plane, pixel_bytes: usize, (width, height): (usize, usize)) {
    // SAFETY: the caller's promise.
    unsafe { Rows::of_planes((width as u32, height as u32), (to, pixel_bytes), (from, pixel_bytes)) }
        .copy_source();
}

/// # Safety
/// Both must have `count` words, and not overlap.
#[inline(always)]
unsafe fn copy_words(mut from: *const u32, mut to: *mut u32, count: usize) {
    // SAFETY: the caller's promise.
    unsafe {
        let (end_of_turns, end) = (to.add(count & !7), to.add(count));
        while to != end_of_turns {
            to.cast::<[u32; 4]>().copy_from_nonoverlapping(from.cast(), 1);
            to.add(4).cast::<[u32; 4]>().copy_from_nonoverlapping(from.add(4).cast(), 1);
            (from, to) = (from.add(8), to.add(8));
            keep_rolled();
        }
        while to != end {
            to.write(from.read());
            (from, to) = (from.add(1), to.add(1));
            keep_rolled();
        }
    }
}

/// # Safety
/// Both planes must have `count` rows of `length` bytes, and not overlap.
#[inline(always)]
pub(crate) unsafe fn copy_rows(from: Plane, to: Plane, length: usize, count: usize) {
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
        let [from_row, to_row] = [from, to].map(|plane| Plane::of_row(plane.at(0, y)));
        let is_just_ahead =
            || (1..64).contains(&(to_row.top.addr().wrapping_sub(from_row.top.addr()) % 4096));
        if const { cfg!(x86_vectors) }
            && (FEWEST_FOR_MOVSB..UNCACHED_BYTES).contains(&length)
            && is_just_ahead()
        {
            // SAFETY: the caller's promise.
            let row = unsafe { Rows::of_planes((length as u32, 1), (to_row, 1), (from_row, 1)) };
            run_on_fastest(FrameWork::new(&Mixing::<OneByte, _>::new(SOURCE), &row));
            continue;
        }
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
