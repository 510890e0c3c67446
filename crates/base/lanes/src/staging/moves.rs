//! What the loops that only move pixels share, and the simplest of them: the mirror.

use crate::arch::{BUILD_HAS_VECTORS, STRICT_ALIGNMENT};
use crate::backends::{Backend, with_widest_vectors};
use crate::hints::{keep_rolled, keep_scalar};
use crate::op::plane::Plane;

/// It is *valid* if `to` is writable for `height` rows of `width` pixels, `from` is readable for the pixels that
/// become those, and the two do not overlap.
#[derive(Clone, Copy)]
pub struct Move {
    pub(super) from: Plane,
    pub(super) to: Plane,
    pub(super) pixel_bytes: usize,
    pub(super) width: usize,
    pub(super) height: usize,
}

/// A loop over pixels of any size.
pub(super) trait AnyPixels: Copy {
    /// # Safety
    /// The move must be valid, with pixels of this type. If alignment is strict, they must have its alignment.
    unsafe fn run<Pixel: Copy>(self, work: &Move);
}

impl Move {
    /// Whether every row of both planes starts at a multiple of so many bytes.
    #[inline(always)]
    pub(super) fn is_aligned(&self, bytes: usize) -> bool {
        let Self { from, to, .. } = self;
        (from.top.addr() | to.top.addr() | (from.stride | to.stride) as usize) & (bytes - 1) == 0
    }

    /// # Safety
    /// The move must be valid.
    #[inline(always)]
    pub(super) unsafe fn run(&self, pixels: impl AnyPixels) {
        // SAFETY: the caller's promise. Each type has the pixels' size, and an alignment that was found.
        unsafe {
            match self.pixel_bytes {
                1 => pixels.run::<u8>(self),
                2 if !STRICT_ALIGNMENT || self.is_aligned(2) => pixels.run::<u16>(self),
                4 if !STRICT_ALIGNMENT || self.is_aligned(4) => pixels.run::<u32>(self),
                2 => pixels.run::<[u8; 2]>(self),
                3 => pixels.run::<[u8; 3]>(self),
                4 => pixels.run::<[u8; 4]>(self),
                _ => {}
            }
        }
    }
}

/// # Safety
/// A pixel must be readable there, and be aligned if alignment is strict.
#[inline(always)]
pub(super) unsafe fn get<Pixel>(at: *const Pixel) -> Pixel {
    // SAFETY: the caller's promise.
    unsafe { if STRICT_ALIGNMENT { at.read() } else { at.read_unaligned() } }
}

/// # Safety
/// A pixel must be writable there, and be aligned if alignment is strict.
#[inline(always)]
pub(super) unsafe fn put<Pixel>(pixel: Pixel, at: *mut Pixel) {
    // SAFETY: the caller's promise.
    unsafe { if STRICT_ALIGNMENT { at.write(pixel) } else { at.write_unaligned(pixel) } }
}

/// Reverses each row.
///
/// # Safety
/// The move must be valid.
#[inline(never)]
pub(super) unsafe fn mirror(work: &Move, backend: Option<Backend>) {
    // SAFETY: the caller's promise.
    unsafe {
        if BUILD_HAS_VECTORS && backend.is_some_and(Backend::is_without_vectors) {
            return work.run(Reversing::<false>);
        }
        with_widest_vectors(
            backend.is_some(),
            #[inline(always)]
            || work.run(Reversing::<true>),
        );
    }
}

/// The compiler reverses a block with a shuffle or two. The last may overlap its neighbour.
///
/// # Safety
/// Both rows must have this width, and not overlap. It must be 0, or hold a block.
#[inline(always)]
unsafe fn reverse_in_blocks<Pixel: Copy, const BLOCK: usize>(
    from: *const Pixel,
    to: *mut Pixel,
    width: usize,
) {
    // SAFETY: the caller's promise, and each block ends in the row.
    let reverse = |x: usize| unsafe {
        let block = from.add(width - BLOCK - x).cast::<[Pixel; BLOCK]>().read_unaligned();
        let reversed: [Pixel; BLOCK] = core::array::from_fn(|index| block[BLOCK - 1 - index]);
        to.add(x).cast::<[Pixel; BLOCK]>().write_unaligned(reversed);
        keep_scalar();
    };
    for index in 0..width / BLOCK {
        reverse(index * BLOCK);
    }
    if !width.is_multiple_of(BLOCK) {
        reverse(width - BLOCK);
    }
}

#[derive(Clone, Copy)]
struct Reversing<const MAY_VECTORISE: bool>;

impl<const MAY_VECTORISE: bool> AnyPixels for Reversing<MAY_VECTORISE> {
    #[inline(always)]
    unsafe fn run<Pixel: Copy>(self, &Move { from, to, width, height, .. }: &Move) {
        for y in 0..height {
            let (from, to) = (from.at(0, y).cast::<Pixel>(), to.at(0, y).cast::<Pixel>());
            if MAY_VECTORISE && BUILD_HAS_VECTORS {
                // SAFETY: the caller's promise, and the row holds a block.
                unsafe {
                    match width {
                        16.. => reverse_in_blocks::<Pixel, 16>(from, to, width),
                        4.. => reverse_in_blocks::<Pixel, 4>(from, to, width),
                        _ => reverse_in_blocks::<Pixel, 1>(from, to, width),
                    }
                }
                continue;
            }
            for x in 0..width {
                // SAFETY: the caller's promise.
                unsafe { put(get(from.add(width - 1 - x)), to.add(x)) };
                if !MAY_VECTORISE {
                    keep_scalar();
                } else if align_of::<Pixel>() != 2 {
                    keep_rolled();
                }
            }
        }
    }
}
