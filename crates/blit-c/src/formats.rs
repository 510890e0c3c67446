//! From a surface's format as a number to a type. A build has code only for the formats that it names.

use blit_kernels::*;

use crate::status::*;
use crate::surface::*;

/// A call that waits for the format of one surface, which is usually its destination.
pub(crate) trait Call<F> {
    /// # Safety
    /// The crate's contract must hold for `surface` and for the call's others.
    unsafe fn on(self, surface: &CSurface) -> Result<(), Status>;
}

// A macro, because a bound cannot be stated for each type of a list.
macro_rules! families {
    ($($name:ident: $($feature:literal $constant:ident $format:ident),*;)*) => {$(
        /// # Safety
        /// As for [`Call::on`].
        #[inline(always)]
        #[allow(unused_variables, reason = "a build may have none of these formats")]
        pub(crate) unsafe fn $name(surface: &CSurface, call: impl Sized $(+ Call<$format>)*) -> Result<(), Status> {
            match surface.format {
                // SAFETY: the caller's promise.
                $(#[cfg(feature = $feature)] $constant => unsafe { Call::<$format>::on(call, surface) },)*
                _ => Err(BLIT_ERROR_FORMAT),
            }
        }
    )*};
}

families! {
    on_565: "rgb565" BLIT_FORMAT_RGB565 Rgb565, "rgb565be" BLIT_FORMAT_RGB565BE Rgb565Be,
        "bgr565" BLIT_FORMAT_BGR565 Bgr565, "bgr565be" BLIT_FORMAT_BGR565BE Bgr565Be;
    on_555: "rgb555" BLIT_FORMAT_RGB555 Rgb555;
    on_opaque: "rgb565" BLIT_FORMAT_RGB565 Rgb565, "rgb565be" BLIT_FORMAT_RGB565BE Rgb565Be,
        "bgr565" BLIT_FORMAT_BGR565 Bgr565, "bgr565be" BLIT_FORMAT_BGR565BE Bgr565Be,
        "rgb555" BLIT_FORMAT_RGB555 Rgb555, "rgb888" BLIT_FORMAT_RGB888 Rgb888, "bgr888" BLIT_FORMAT_BGR888 Bgr888,
        "xrgb8888" BLIT_FORMAT_XRGB8888 Xrgb8888, "xbgr8888" BLIT_FORMAT_XBGR8888 Xbgr8888;
    on_any: "rgb565" BLIT_FORMAT_RGB565 Rgb565, "rgb565be" BLIT_FORMAT_RGB565BE Rgb565Be,
        "bgr565" BLIT_FORMAT_BGR565 Bgr565, "bgr565be" BLIT_FORMAT_BGR565BE Bgr565Be,
        "rgb555" BLIT_FORMAT_RGB555 Rgb555, "rgb888" BLIT_FORMAT_RGB888 Rgb888, "bgr888" BLIT_FORMAT_BGR888 Bgr888,
        "xrgb8888" BLIT_FORMAT_XRGB8888 Xrgb8888, "xbgr8888" BLIT_FORMAT_XBGR8888 Xbgr8888,
        "argb8888" BLIT_FORMAT_ARGB8888 Argb8888, "abgr8888" BLIT_FORMAT_ABGR8888 Abgr8888,
        "argb8888-premul" BLIT_FORMAT_ARGB8888_PREMUL Argb8888Premul,
        "abgr8888-premul" BLIT_FORMAT_ABGR8888_PREMUL Abgr8888Premul;
    on_layer: "argb8888" BLIT_FORMAT_ARGB8888 Argb8888, "abgr8888" BLIT_FORMAT_ABGR8888 Abgr8888,
        "argb8888-premul" BLIT_FORMAT_ARGB8888_PREMUL Argb8888Premul,
        "abgr8888-premul" BLIT_FORMAT_ABGR8888_PREMUL Abgr8888Premul;
    on_premultiplied: "argb8888-premul" BLIT_FORMAT_ARGB8888_PREMUL Argb8888Premul,
        "abgr8888-premul" BLIT_FORMAT_ABGR8888_PREMUL Abgr8888Premul;
}
