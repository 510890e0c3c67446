use core::ffi::c_void;
use core::slice;

use blit_kernels::{Format, PixelFormat, Rect, Surface, SurfaceMut};

use crate::status::*;

/// One of the `BLIT_FORMAT_` values. A name reads a little-endian word from its top bit down. The formats
/// that end in `BE` store their high byte first, and the last four are for sources only.
pub type CFormat = u32;

pub const BLIT_FORMAT_RGB565: CFormat = 1;
pub const BLIT_FORMAT_RGB565BE: CFormat = 2;
pub const BLIT_FORMAT_BGR565: CFormat = 3;
pub const BLIT_FORMAT_BGR565BE: CFormat = 4;
pub const BLIT_FORMAT_RGB555: CFormat = 5;
pub const BLIT_FORMAT_RGB888: CFormat = 6;
pub const BLIT_FORMAT_BGR888: CFormat = 7;
pub const BLIT_FORMAT_XRGB8888: CFormat = 8;
pub const BLIT_FORMAT_XBGR8888: CFormat = 9;
pub const BLIT_FORMAT_ARGB8888: CFormat = 10;
pub const BLIT_FORMAT_ABGR8888: CFormat = 11;
pub const BLIT_FORMAT_ARGB8888_PREMUL: CFormat = 12;
pub const BLIT_FORMAT_A8: CFormat = 13;

#[inline]
pub(crate) fn pixel_format(format: CFormat) -> Option<PixelFormat> {
    Some(match format {
        BLIT_FORMAT_RGB565 => PixelFormat::Rgb565,
        BLIT_FORMAT_RGB565BE => PixelFormat::Rgb565Be,
        BLIT_FORMAT_BGR565 => PixelFormat::Bgr565,
        BLIT_FORMAT_BGR565BE => PixelFormat::Bgr565Be,
        BLIT_FORMAT_RGB555 => PixelFormat::Rgb555,
        BLIT_FORMAT_RGB888 => PixelFormat::Rgb888,
        BLIT_FORMAT_BGR888 => PixelFormat::Bgr888,
        BLIT_FORMAT_XRGB8888 => PixelFormat::Xrgb8888,
        BLIT_FORMAT_XBGR8888 => PixelFormat::Xbgr8888,
        BLIT_FORMAT_ARGB8888 => PixelFormat::Argb8888,
        BLIT_FORMAT_ABGR8888 => PixelFormat::Abgr8888,
        BLIT_FORMAT_ARGB8888_PREMUL => PixelFormat::Argb8888Premul,
        BLIT_FORMAT_A8 => PixelFormat::A8,
        _ => return None,
    })
}

/// A rectangle of pixels in your memory, at any alignment.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct CSurface {
    /// The top-left pixel. A source is only read.
    pub pixels: *mut c_void,
    /// The bytes from one row to the next. The last row needs no padding.
    pub pitch: usize,
    pub width: u32,
    pub height: u32,
    pub format: CFormat,
}

impl CSurface {
    /// # Safety
    /// The pointer must be null, or point to a surface.
    #[inline(always)]
    pub(crate) unsafe fn read(surface: *const Self) -> Result<Self, Status> {
        // SAFETY: the caller's promise.
        unsafe { surface.as_ref() }
            .copied()
            .filter(|surface| !surface.pixels.is_null())
            .ok_or(BLIT_ERROR_NULL)
    }

    /// The bytes from its first pixel to its last.
    #[inline(always)]
    fn length(self, pixel_bytes: usize) -> Result<usize, Status> {
        if self.width == 0 || self.height == 0 {
            return Ok(0);
        }
        let row = (self.width as usize).checked_mul(pixel_bytes).ok_or(BLIT_ERROR_SIZE)?;
        if self.pitch < row {
            return Err(BLIT_ERROR_PITCH);
        }
        let length =
            self.pitch.checked_mul(self.height as usize - 1).and_then(|start| start.checked_add(row));
        let fits = |&length: &usize| {
            length <= isize::MAX as usize && self.pixels.addr().checked_add(length).is_some()
        };
        length.filter(fits).ok_or(BLIT_ERROR_SIZE)
    }

    /// # Safety
    /// Its pixels must be writable, and be used by nothing else for `'a`.
    #[inline(always)]
    pub(crate) unsafe fn writable<'a, F: Format>(self) -> Result<SurfaceMut<'a, F>, Status> {
        // SAFETY: the caller's promise, and `length` checked the range.
        let bytes =
            unsafe { slice::from_raw_parts_mut(self.pixels.cast::<u8>(), self.length(F::ID.bytes())?) };
        SurfaceMut::with_pitch(bytes, self.width, self.height, self.pitch).map_err(of_error)
    }

    /// This surface as the source for `dst`, which has the format `D`.
    ///
    /// # Safety
    /// Its pixels must be readable, and be written by nothing but `dst` for `'a`.
    #[inline(always)]
    pub(crate) unsafe fn readable<'a, S: Format, D: Format>(
        self,
        dst: Self,
    ) -> Result<Surface<'a, S>, Status> {
        if pixel_format(self.format) != Some(S::ID) {
            return Err(BLIT_ERROR_FORMAT);
        }
        if (self.width, self.height) != (dst.width, dst.height) {
            return Err(BLIT_ERROR_SIZE);
        }
        let length = self.length(S::ID.bytes())?;
        let (start, dst_start) = (self.pixels.addr(), dst.pixels.addr());
        if start < dst_start + dst.length(D::ID.bytes())? && dst_start < start + length {
            return Err(BLIT_ERROR_OVERLAP);
        }
        // SAFETY: the caller's promise, and the bytes are in range and apart from those of `dst`.
        let bytes = unsafe { slice::from_raw_parts(self.pixels.cast::<u8>(), length) };
        Surface::with_pitch(bytes, self.width, self.height, self.pitch).map_err(of_error)
    }

    /// `rect` must lie inside.
    pub(crate) fn part(self, rect: Rect) -> Result<Self, Status> {
        let pixel_bytes = pixel_format(self.format).ok_or(BLIT_ERROR_FORMAT)?.bytes();
        self.length(pixel_bytes)?;
        let pixels =
            self.pixels.wrapping_byte_add(rect.y as usize * self.pitch + rect.x as usize * pixel_bytes);
        Ok(Self { pixels, width: rect.width, height: rect.height, ..self })
    }
}
