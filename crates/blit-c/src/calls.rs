//! The kinds of call, each of which waits for its destination's format.

use core::marker::PhantomData;

use blit_alpha::masked::Through;
use blit_kernels::*;
use blit_lanes::blit::Blit;
use blit_lanes::dispatch::Fastest;
use blit_lanes::rows::{Alphas, Plane};
use blit_lanes::staging::Picture;

use crate::formats::{Call, on_opaque};
use crate::status::*;
use crate::surface::*;

/// # Safety
/// As for [`Call::on`].
#[inline(always)]
unsafe fn blend_from<S: Format, D: Format>(
    dst: &CSurface,
    src: &CSurface,
    kernel: impl Blend<S, D>,
) -> Result<(), Status> {
    if src.format != const { number_of(S::ID) } {
        return Err(BLIT_ERROR_FORMAT);
    }
    // SAFETY: the caller's promise.
    let mut rows = unsafe { dst.rows_with(D::ID.bytes(), src, S::ID.bytes())? };
    kernel.run(Blit::new(&mut rows, Fastest)).map_err(of_error)
}

pub(crate) struct Fading<K>(pub K);
pub(crate) struct Mixing<'a, K>(pub &'a CSurface, pub K);
pub(crate) struct Masking<'a, K>(pub &'a CSurface, pub K);
/// The picture is packed coverage that is placed on this rectangle of the destination, which was checked.
pub(crate) struct Unpacking<'a, K>(pub &'a Picture<'a>, pub Rect, pub K);
pub(crate) struct DrawingSprite<'a, K>(pub &'a CSurface, pub K);
pub(crate) struct DrawingPremultiplied<'a>(pub &'a CSurface);
pub(crate) struct DrawingMasked<'a> {
    pub src: &'a CSurface,
    pub alphas: &'a CSurface,
    pub opacity: u8,
}
pub(crate) struct Converting<'a>(pub &'a CSurface);
/// A conversion that has its destination, and waits for its source's format.
struct ConvertingTo<'a, D>(&'a CSurface, PhantomData<D>);

impl<D: Format, K: Blend<A8, D>> Call<D> for Unpacking<'_, K> {
    #[inline(always)]
    unsafe fn on(self, dst: &CSurface) -> Result<(), Status> {
        // SAFETY: the caller's promise.
        unsafe {
            self.2
                .run_from(
                    self.0,
                    Blit::new(&mut dst.rows_in(self.1, D::ID.bytes(), (Plane::ABSENT, 0)), Fastest),
                )
                .map_err(of_error)
        }
    }
}

impl<D: Format, K: Fade<D>> Call<D> for Fading<K> {
    #[inline(always)]
    unsafe fn on(self, dst: &CSurface) -> Result<(), Status> {
        // SAFETY: the caller's promise.
        unsafe { self.0.run(Blit::new(&mut dst.rows(D::ID.bytes())?, Fastest)).map_err(of_error) }
    }
}

impl<D: Format, K: Blend<D>> Call<D> for Mixing<'_, K> {
    #[inline(always)]
    unsafe fn on(self, dst: &CSurface) -> Result<(), Status> {
        // SAFETY: the caller's promise.
        unsafe { blend_from::<D, D>(dst, self.0, self.1) }
    }
}

impl<D: Format, K: Blend<A8, D>> Call<D> for Masking<'_, K> {
    #[inline(always)]
    unsafe fn on(self, dst: &CSurface) -> Result<(), Status> {
        // SAFETY: the caller's promise.
        unsafe { blend_from::<A8, D>(dst, self.0, self.1) }
    }
}

impl<D: Format, K: Blend<Argb8888, D> + Blend<Abgr8888, D>> Call<D> for DrawingSprite<'_, K> {
    #[inline(always)]
    unsafe fn on(self, dst: &CSurface) -> Result<(), Status> {
        // SAFETY: the caller's promise.
        unsafe {
            match self.0.format {
                BLIT_FORMAT_ABGR8888 => blend_from::<Abgr8888, D>(dst, self.0, self.1),
                _ => blend_from::<Argb8888, D>(dst, self.0, self.1),
            }
        }
    }
}

impl<D: OpaqueOrPremultiplied> Call<D> for DrawingPremultiplied<'_> {
    #[inline(always)]
    unsafe fn on(self, dst: &CSurface) -> Result<(), Status> {
        // SAFETY: the caller's promise.
        unsafe { blend_from::<Argb8888Premul, D>(dst, self.0, OverPremul) }
    }
}

impl<D: SixteenBit> Call<D> for DrawingMasked<'_> {
    #[inline(always)]
    unsafe fn on(self, dst: &CSurface) -> Result<(), Status> {
        let Self { src, alphas, opacity } = self;
        let is_swapped = pixel_format(src.format).is_some_and(|format| format.is_other_byte_order_of(D::ID));
        if alphas.format != BLIT_FORMAT_A8 || src.format != dst.format && !is_swapped {
            return Err(BLIT_ERROR_FORMAT);
        }
        dst.check_with(2, alphas, 1)?;
        // SAFETY: the caller's promise, and the alphas were checked to be apart from the destination.
        unsafe {
            let kernel = Through { alphas: Alphas::of_plane(alphas.plane(), alphas.size()), opacity };
            let mut rows = dst.rows_with(2, src, 2)?;
            let blit = Blit::new(&mut rows, Fastest);
            if is_swapped { kernel.run_swapping::<D>(blit) } else { kernel.run_between::<D, D>(blit) }
                .map_err(of_error)
        }
    }
}

impl<D: Blendable> Call<D> for Converting<'_> {
    #[inline(always)]
    unsafe fn on(self, dst: &CSurface) -> Result<(), Status> {
        // SAFETY: the caller's promise.
        unsafe {
            match self.0.format {
                BLIT_FORMAT_ARGB8888 => blend_from::<Argb8888, D>(dst, self.0, Convert::new()),
                BLIT_FORMAT_ABGR8888 => blend_from::<Abgr8888, D>(dst, self.0, Convert::new()),
                BLIT_FORMAT_RGBA8888 => blend_from::<Rgba8888, D>(dst, self.0, Convert::new()),
                BLIT_FORMAT_BGRA8888 => blend_from::<Bgra8888, D>(dst, self.0, Convert::new()),
                #[cfg(any(feature = "argb8888-premul", feature = "abgr8888-premul"))]
                BLIT_FORMAT_ARGB8888_PREMUL => blend_from::<Argb8888Premul, D>(dst, self.0, Convert::new()),
                #[cfg(any(feature = "argb8888-premul", feature = "abgr8888-premul"))]
                BLIT_FORMAT_ABGR8888_PREMUL => blend_from::<Abgr8888Premul, D>(dst, self.0, Convert::new()),
                _ => on_opaque(self.0, ConvertingTo::<D>(dst, PhantomData)),
            }
        }
    }
}

impl<S: DirectColour, D: DirectColour> Call<S> for ConvertingTo<'_, D> {
    #[inline(always)]
    unsafe fn on(self, src: &CSurface) -> Result<(), Status> {
        // SAFETY: the caller's promise.
        unsafe { blend_from::<S, D>(self.0, src, Convert::new()) }
    }
}
