//! Rows of pixels in memory.

use core::marker::PhantomData;

use blit_pixels::{A8, AnySurface, Surface};

/// The top row of a surface and the signed distance to the row below.
#[derive(Clone, Copy)]
pub struct Plane {
    pub top: *mut u8,
    pub stride: isize,
}

impl Plane {
    /// For a source of no bytes a pixel.
    pub const ABSENT: Self = Self { top: core::ptr::dangling_mut(), stride: 0 };

    #[inline(always)]
    pub(crate) fn new(start: *mut u8, pitch: usize, bottom_up: bool, height: u32) -> Self {
        if bottom_up {
            let top = start.wrapping_add(pitch.wrapping_mul(height.saturating_sub(1) as usize));
            Self { top, stride: pitch.wrapping_neg() as isize }
        } else {
            Self { top: start, stride: pitch as isize }
        }
    }

    #[inline(always)]
    pub(crate) fn reading(surface: &AnySurface<'_>) -> Self {
        let (bytes, pitch, bottom_up) = surface.raw_parts();
        Self::new(bytes.as_ptr().cast_mut(), pitch, bottom_up, surface.size().1)
    }

    /// One row, which stands for all of them.
    #[inline(always)]
    pub(crate) fn of_row(top: *mut u8) -> Self {
        Self { top, stride: 0 }
    }

    /// The same rows from the bottom, of which it has `height`.
    #[inline(always)]
    pub(crate) fn flipped(self, height: usize) -> Self {
        Self { top: self.at(0, height.saturating_sub(1)), stride: self.stride.wrapping_neg() }
    }

    #[inline(always)]
    pub(crate) fn at(self, byte: usize, y: usize) -> *mut u8 {
        self.top.wrapping_offset(self.stride.wrapping_mul(y as isize)).wrapping_add(byte)
    }
}

/// The second plane of a source.
///
/// Invariant: for `'a`, the plane has rows of bytes of this size, which are readable and are not written.
#[derive(Clone, Copy)]
pub struct Alphas<'a> {
    pub(crate) plane: Plane,
    pub(crate) size: (u32, u32),
    borrow: PhantomData<&'a [u8]>,
}

impl<'a> Alphas<'a> {
    pub(crate) const NONE: Self = Self { plane: Plane::ABSENT, size: (0, 0), borrow: PhantomData };

    #[inline(always)]
    pub fn new(surface: &Surface<'a, A8>) -> Self {
        Self { plane: Plane::reading(&(*surface).into()), size: surface.size(), borrow: PhantomData }
    }

    /// # Safety
    /// The invariant must hold.
    #[inline(always)]
    pub unsafe fn of_plane(plane: Plane, size: (u32, u32)) -> Self {
        Self { plane, size, borrow: PhantomData }
    }
}
