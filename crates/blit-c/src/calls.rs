//! From a surface's format as a number to the typed kernel.

use core::marker::PhantomData;

use blit_kernels::*;

use crate::status::*;
use crate::surface::*;

/// A call that waits for the format of one surface, which is usually its destination.
pub(crate) trait Call<F> {
    /// # Safety
    /// The crate's contract must hold for `surface` and for the call's other one.
    unsafe fn on(self, surface: CSurface) -> Result<(), Status>;
}

/// A call that takes every format that can be a destination.
pub(crate) trait OnEveryFormat:
    Call<Rgb565>
    + Call<Rgb565Be>
    + Call<Bgr565>
    + Call<Bgr565Be>
    + Call<Rgb555>
    + Call<Rgb888>
    + Call<Bgr888>
    + Call<Xrgb8888>
    + Call<Xbgr8888>
{
}

impl<C> OnEveryFormat for C where
    C: Call<Rgb565>
        + Call<Rgb565Be>
        + Call<Bgr565>
        + Call<Bgr565Be>
        + Call<Rgb555>
        + Call<Rgb888>
        + Call<Bgr888>
        + Call<Xrgb8888>
        + Call<Xbgr8888>
{
}

/// # Safety
/// As for [`Call::on`].
#[inline(always)]
pub(crate) unsafe fn run(dst: *const CSurface, call: impl OnEveryFormat) -> Status {
    // SAFETY: the caller's promise.
    let outcome = unsafe {
        match CSurface::read(dst) {
            Ok(dst) => on_its_format(dst, call),
            Err(status) => Err(status),
        }
    };
    outcome.err().unwrap_or(BLIT_OK)
}

/// # Safety
/// As for [`Call::on`].
#[inline(always)]
unsafe fn on_its_format(surface: CSurface, call: impl OnEveryFormat) -> Result<(), Status> {
    // SAFETY: the caller's promise.
    unsafe {
        match surface.format {
            #[cfg(feature = "rgb565")]
            BLIT_FORMAT_RGB565 => Call::<Rgb565>::on(call, surface),
            #[cfg(feature = "rgb565be")]
            BLIT_FORMAT_RGB565BE => Call::<Rgb565Be>::on(call, surface),
            #[cfg(feature = "bgr565")]
            BLIT_FORMAT_BGR565 => Call::<Bgr565>::on(call, surface),
            #[cfg(feature = "bgr565be")]
            BLIT_FORMAT_BGR565BE => Call::<Bgr565Be>::on(call, surface),
            #[cfg(feature = "rgb555")]
            BLIT_FORMAT_RGB555 => Call::<Rgb555>::on(call, surface),
            #[cfg(feature = "rgb888")]
            BLIT_FORMAT_RGB888 => Call::<Rgb888>::on(call, surface),
            #[cfg(feature = "bgr888")]
            BLIT_FORMAT_BGR888 => Call::<Bgr888>::on(call, surface),
            #[cfg(feature = "xrgb8888")]
            BLIT_FORMAT_XRGB8888 => Call::<Xrgb8888>::on(call, surface),
            #[cfg(feature = "xbgr8888")]
            BLIT_FORMAT_XBGR8888 => Call::<Xbgr8888>::on(call, surface),
            _ => Err(BLIT_ERROR_FORMAT),
        }
    }
}

/// # Safety
/// As for [`Call::on`].
#[inline(always)]
unsafe fn blend_from<S: Format, D: Format>(
    dst: CSurface,
    src: CSurface,
    kernel: impl Blend<S, D>,
) -> Result<(), Status> {
    // SAFETY: the caller's promise, and `readable` refuses a source that overlaps the destination.
    let (src, mut dst) = unsafe { (src.readable::<S, D>(dst)?, dst.writable::<D>()?) };
    blend(&mut dst, &src, kernel).map_err(of_error)
}

pub(crate) struct Fading<K>(pub K);
pub(crate) struct Mixing<K>(pub *const CSurface, pub K);
pub(crate) struct Masking(pub *const CSurface, pub Mask);
pub(crate) struct DrawingSprite(pub *const CSurface, pub Over);
pub(crate) struct DrawingPremultiplied(pub *const CSurface);
pub(crate) struct Converting(pub *const CSurface);

impl<D: Format, K: Fade<D>> Call<D> for Fading<K> {
    #[inline(always)]
    unsafe fn on(self, dst: CSurface) -> Result<(), Status> {
        // SAFETY: the caller's promise.
        unsafe { fade(&mut dst.writable::<D>()?, self.0).map_err(of_error) }
    }
}

impl<D: Format, K: Blend<D>> Call<D> for Mixing<K> {
    #[inline(always)]
    unsafe fn on(self, dst: CSurface) -> Result<(), Status> {
        // SAFETY: the caller's promise.
        unsafe { blend_from::<D, D>(dst, CSurface::read(self.0)?, self.1) }
    }
}

impl<D: Blendable> Call<D> for Masking {
    #[inline(always)]
    unsafe fn on(self, dst: CSurface) -> Result<(), Status> {
        // SAFETY: the caller's promise.
        unsafe { blend_from::<A8, D>(dst, CSurface::read(self.0)?, self.1) }
    }
}

impl<D: Blendable> Call<D> for DrawingSprite {
    #[inline(always)]
    unsafe fn on(self, dst: CSurface) -> Result<(), Status> {
        // SAFETY: the caller's promise.
        unsafe {
            let src = CSurface::read(self.0)?;
            match src.format {
                BLIT_FORMAT_ABGR8888 => blend_from::<Abgr8888, D>(dst, src, self.1),
                _ => blend_from::<Argb8888, D>(dst, src, self.1),
            }
        }
    }
}

impl<D: OpaqueOrPremultiplied> Call<D> for DrawingPremultiplied {
    #[inline(always)]
    unsafe fn on(self, dst: CSurface) -> Result<(), Status> {
        // SAFETY: the caller's promise.
        unsafe { blend_from::<Argb8888Premul, D>(dst, CSurface::read(self.0)?, OverPremul) }
    }
}

impl<D: Blendable> Call<D> for Converting {
    #[inline(always)]
    unsafe fn on(self, dst: CSurface) -> Result<(), Status> {
        // SAFETY: the caller's promise.
        unsafe {
            let src = CSurface::read(self.0)?;
            match src.format {
                BLIT_FORMAT_ARGB8888 => blend_from::<Argb8888, D>(dst, src, Convert::new()),
                BLIT_FORMAT_ABGR8888 => blend_from::<Abgr8888, D>(dst, src, Convert::new()),
                _ => on_its_format(src, ConvertingTo::<D>(dst, PhantomData)),
            }
        }
    }
}

/// A conversion that has its destination, and waits for its source's format.
struct ConvertingTo<D>(CSurface, PhantomData<D>);

impl<S: DirectColour, D: DirectColour> Call<S> for ConvertingTo<D> {
    #[inline(always)]
    unsafe fn on(self, src: CSurface) -> Result<(), Status> {
        // SAFETY: the caller's promise.
        unsafe { blend_from::<S, D>(self.0, src, Convert::new()) }
    }
}
