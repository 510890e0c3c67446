//! Repeats each pixel across and down.
//!
//! ```text
//! for each source row:
//!     write its first row of the output, with each pixel repeated
//!     write the others in the same way if that is only shuffles, and otherwise copy them from the first
//! ```
//!
//! The factors 2, 3 and 4 have loops of their own, which the compiler turns into the backend's shuffles.

use super::moves::{AnyPixels, Move, get, put};
use crate::arch::BUILD_HAS_VECTORS;
use crate::backends::{Backend, PixelWork, VectorWork, with_widest_vectors};
use crate::dispatch::Dispatch;
use crate::hints::{keep_rolled, keep_scalar};
use crate::op::plane::Plane;
use crate::rows::copy::copy_plane;
use crate::vector::Lanes;

#[derive(Clone, Copy)]
pub struct Zoom {
    pub(super) across: usize,
    pub(super) down: usize,
    /// The columns and rows that clipping took from the first pixel. Each is below its factor.
    pub(super) skipped: (usize, usize),
}

/// # Safety
/// The move must be valid. The backend must be available, or nothing is written.
pub(super) unsafe fn run(work: &Move, zoom: &Zoom, backend: Option<Backend>) {
    backend.run(Enlarging::<true>(work, zoom)).unwrap_or_default();
}

/// Invariant: the move is valid.
#[derive(Clone, Copy)]
struct Enlarging<'a, const MAY_VECTORISE: bool>(&'a Move, &'a Zoom);

impl<const MAY_VECTORISE: bool> AnyPixels for Enlarging<'_, MAY_VECTORISE> {
    #[inline(always)]
    unsafe fn run<Pixel: Copy>(self, &Move { from, to, width, height, .. }: &Move) {
        let Zoom { across, down, skipped } = *self.1;
        let head = if skipped.0 == 0 { 0 } else { width.min(across - skipped.0) };
        let whole = (width - head) / across;
        let tail = width - head - whole * across;
        let (mut y, mut row, mut rows) = (0, from.top, down - skipped.1);
        while y < height {
            let (from, out) = (row.cast::<Pixel>(), to.at(0, y).cast::<Pixel>());
            // Shuffling a row again is quicker than a copy that waits for its stores.
            let is_shuffled =
                MAY_VECTORISE && BUILD_HAS_VECTORS && across <= 4 && matches!(align_of::<Pixel>(), 2 | 4);
            let written = if is_shuffled { 1 } else { rows.min(height - y) };
            // SAFETY: the caller's promise, and the three parts make up a row.
            unsafe {
                let (middle, middle_out) = (from.add(head.min(1)), out.add(head));
                repeat::<Pixel, false>(from, out, head.min(1), head);
                match across {
                    _ if !matches!(align_of::<Pixel>(), 2 | 4) => {
                        repeat::<Pixel, false>(middle, middle_out, whole, across)
                    }
                    2 => repeat::<Pixel, MAY_VECTORISE>(middle, middle_out, whole, 2),
                    3 => repeat::<Pixel, MAY_VECTORISE>(middle, middle_out, whole, 3),
                    4 => repeat::<Pixel, MAY_VECTORISE>(middle, middle_out, whole, 4),
                    _ => repeat::<Pixel, MAY_VECTORISE>(middle, middle_out, whole, across),
                }
                repeat::<Pixel, false>(middle.add(whole), middle_out.add(whole * across), tail.min(1), tail);
                if written > 1 {
                    let below = Plane { top: to.at(0, y + 1), ..to };
                    copy_plane(Plane::of_row(out.cast()), below, size_of::<Pixel>(), (width, written - 1));
                }
            }
            y += written;
            (row, rows) = if written == rows {
                (row.wrapping_offset(self.0.from.stride), down)
            } else {
                (row, rows - written)
            };
        }
    }
}

/// # Safety
/// `from` must have `count` pixels, and `to` have room for `times` as many. If alignment is strict, both must be aligned.
#[inline(always)]
unsafe fn repeat<Pixel: Copy, const MAY_VECTORISE: bool>(
    from: *const Pixel,
    to: *mut Pixel,
    count: usize,
    times: usize,
) {
    for x in 0..count {
        // SAFETY: the caller's promise.
        let pixel = unsafe { get(from.add(x)) };
        for index in 0..times {
            // SAFETY: the caller's promise.
            unsafe { put(pixel, to.add(x * times + index)) };
            if !MAY_VECTORISE {
                keep_scalar();
            }
        }
        if !cfg!(any(helium, neon_32)) {
            keep_rolled();
        }
    }
}

impl PixelWork for Enlarging<'_, true> {
    #[inline(never)]
    fn scalar(self) {
        // SAFETY: by the invariant.
        unsafe { self.0.run(Enlarging::<false>(self.0, self.1)) };
    }

    #[inline(always)]
    fn swar(self) {
        self.scalar();
    }

    #[inline(never)]
    fn autovec(self, is_named: bool) {
        if !BUILD_HAS_VECTORS && !cfg!(any(helium, neon_32)) {
            return self.scalar();
        }
        with_widest_vectors(
            is_named,
            // SAFETY: by the invariant.
            #[inline(always)]
            move || unsafe { self.0.run(self) },
        );
    }
}

impl VectorWork for Enlarging<'_, true> {
    #[inline(never)]
    fn vector<V: Lanes>(self, token: V::Token) {
        if !BUILD_HAS_VECTORS && !V::is_default() {
            return self.scalar();
        }
        V::vectorize(
            token,
            // SAFETY: by the invariant.
            #[inline(always)]
            move || unsafe { self.0.run(self) },
        );
    }

    #[inline(always)]
    fn suits<V: Lanes>(&self) -> bool {
        true
    }
}
