use core::ffi::c_void;
use core::ops::Range;

use blit_kernels::{PixelFormat, Rect};
use blit_lanes::rows::{Plane, Rows};
use blit_lanes::staging::Bits;

use crate::status::*;

/// One of the `BLIT_FORMAT_` values. A name reads a little-endian word from its top bit down. The formats
/// that end in `BE` store their high byte first, and those with alpha are layers or sources.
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
pub const BLIT_FORMAT_ABGR8888_PREMUL: CFormat = 14;
/// This and those below are only sources.
pub const BLIT_FORMAT_ARGB4444: CFormat = 15;
pub const BLIT_FORMAT_ARGB1555: CFormat = 16;
pub const BLIT_FORMAT_INDEX8: CFormat = 17;
pub const BLIT_FORMAT_BGR555: CFormat = 18;
pub const BLIT_FORMAT_RGBA8888: CFormat = 19;
pub const BLIT_FORMAT_BGRA8888: CFormat = 20;
/// For `blit_draw`, a source that is the paint's `colour` all over. Only its width and height are read.
pub const BLIT_FORMAT_SOLID: CFormat = 255;
const _: () =
    assert!(BLIT_FORMAT_BGRA8888 as usize == PixelFormat::ALL.len(), "each format needs a number in C");

pub(crate) const fn number_of(format: PixelFormat) -> CFormat {
    let mut number = 1;
    while !matches!(pixel_format(number), Some(found) if found as u8 == format as u8) {
        number += 1;
    }
    number
}

#[inline]
pub(crate) const fn pixel_format(format: CFormat) -> Option<PixelFormat> {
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
        BLIT_FORMAT_ABGR8888_PREMUL => PixelFormat::Abgr8888Premul,
        BLIT_FORMAT_ARGB4444 => PixelFormat::Argb4444,
        BLIT_FORMAT_ARGB1555 => PixelFormat::Argb1555,
        BLIT_FORMAT_INDEX8 => PixelFormat::Index8,
        BLIT_FORMAT_BGR555 => PixelFormat::Bgr555,
        BLIT_FORMAT_RGBA8888 => PixelFormat::Rgba8888,
        BLIT_FORMAT_BGRA8888 => PixelFormat::Bgra8888,
        _ => return None,
    })
}

/// A rectangle of pixels in your memory, at any alignment.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct CSurface {
    /// The top-left pixel. A source is only read.
    pub pixels: *mut c_void,
    /// The bytes from one row to the next. The last row needs no padding. `blit_flip` negates it.
    pub pitch: usize,
    pub width: u32,
    pub height: u32,
    pub format: CFormat,
}

/// Coverage of 1, 2 or 4 bits a pixel, as font converters emit it. The first pixel is in the highest bits of a byte.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct CCoverage {
    pub bytes: *const u8,
    /// The bits before the first pixel.
    pub start: usize,
    /// The bits from one row to the next: `width * depth` where rows have no padding.
    pub pitch: usize,
    pub width: u32,
    pub height: u32,
    /// The bits of a pixel.
    pub depth: u32,
}

impl CCoverage {
    /// # Safety
    /// Its bytes must be readable for `'a`, and must not be read until they are found to be apart from the destination.
    #[inline(always)]
    pub(crate) unsafe fn bits<'a>(&self) -> Result<(Bits<'a>, Extent), Status> {
        let Self { bytes, start, pitch, width, height, depth } = *self;
        let length = Bits::length(depth, (width, height), start, pitch).map_err(of_error)?;
        if bytes.is_null() && length > 0 {
            return Err(BLIT_ERROR_NULL);
        }
        bytes.addr().checked_add(length).ok_or(BLIT_ERROR_SIZE)?;
        // SAFETY: the caller's promise.
        let bytes = if length == 0 { &[] } else { unsafe { core::slice::from_raw_parts(bytes, length) } };
        Ok((
            Bits::new(bytes, depth, (width, height), start, pitch).map_err(of_error)?,
            Extent::of_slice(bytes),
        ))
    }
}

/// The addresses of a surface's rows, from the lowest.
#[derive(Clone, Copy, Default)]
pub(crate) struct Extent {
    start: usize,
    end: usize,
    step: usize,
    row: usize,
}

impl Extent {
    #[inline(always)]
    pub(crate) fn of_slice<T>(slice: &[T]) -> Self {
        let (start, length) = (slice.as_ptr().addr(), size_of_val(slice));
        Self { start, end: start + length, step: length, row: length }
    }

    /// From its first byte to its last, with the bytes between its rows.
    pub(crate) fn addresses(self) -> Range<usize> {
        self.start..self.end
    }

    #[inline(always)]
    pub(crate) fn overlaps(self, other: Self) -> bool {
        self.start < other.end && other.start < self.end && self.shares_a_row_with(other)
    }

    /// Rectangles side by side interleave their rows, so this walks both.
    #[cold]
    fn shares_a_row_with(mut self, mut other: Self) -> bool {
        while self.start < self.end && other.start < other.end {
            let (lower, higher) =
                if self.start < other.start { (&mut self, other) } else { (&mut other, self) };
            if higher.start < lower.start + lower.row {
                return true;
            }
            lower.start = lower.start.saturating_add(lower.step);
        }
        false
    }
}

impl CSurface {
    /// # Safety
    /// The pointer must be null, or point to a surface that does not change for `'a`.
    #[inline(always)]
    pub(crate) unsafe fn read<'a>(surface: *const Self) -> Result<&'a Self, Status> {
        // SAFETY: the caller's promise.
        unsafe { surface.as_ref() }.ok_or(BLIT_ERROR_NULL)
    }

    #[inline(always)]
    pub(crate) fn size(&self) -> (u32, u32) {
        (self.width, self.height)
    }

    #[inline(always)]
    pub(crate) fn plane(&self) -> Plane {
        Plane { top: self.pixels.cast(), stride: self.pitch as isize }
    }

    #[inline]
    pub(crate) fn pixel_bytes(&self) -> Result<usize, Status> {
        Ok(pixel_format(self.format).ok_or(BLIT_ERROR_FORMAT)?.bytes())
    }

    #[inline(never)]
    pub(crate) fn extent(&self, pixel_bytes: usize) -> Result<Extent, Status> {
        let (width, height) = (self.width as usize, self.height as usize);
        if width == 0 || height == 0 {
            return Ok(Extent::default());
        }
        if self.pixels.is_null() {
            return Err(BLIT_ERROR_NULL);
        }
        let is_flipped = self.plane().stride < 0;
        let step = self.plane().stride.unsigned_abs();
        // The smallest cores have no multiply that tells of an overflow.
        if width | height | step >= 1 << 15 && is_too_large(width, height, step, pixel_bytes) {
            return Err(BLIT_ERROR_SIZE);
        }
        let (row, last_row) = (width * pixel_bytes, step * (height - 1));
        if step < row && (height > 1 || !is_flipped) {
            return Err(if is_flipped { BLIT_ERROR_SIZE } else { BLIT_ERROR_PITCH });
        }
        let start =
            self.pixels.addr().checked_sub(if is_flipped { last_row } else { 0 }).ok_or(BLIT_ERROR_SIZE)?;
        Ok(Extent {
            start,
            end: start.checked_add(last_row + row).ok_or(BLIT_ERROR_SIZE)?,
            step: step.max(row),
            row,
        })
    }

    /// Bits that are all 0 if it is of the usual kind, at this size: not empty, top-down, with a pitch of a row or more,
    /// and too small for a product to overflow. Whatever is not gets the whole check.
    #[inline(always)]
    fn unusual_bits(&self, (width, height): (u32, u32), pixel_bytes: usize) -> usize {
        let padding = self.pitch.wrapping_sub((width as usize).wrapping_mul(pixel_bytes));
        ((width.wrapping_sub(1) | height.wrapping_sub(1)) as usize | padding) >> (usize::BITS / 2 - 2)
    }

    /// The address past the last pixel of a usual surface. One comparison refuses a null start and an end that has wrapped.
    #[inline(always)]
    fn usual_end(&self, (width, height): (u32, u32), pixel_bytes: usize) -> Option<usize> {
        let start = self.pixels.addr();
        let end = start.wrapping_add(self.pitch * (height as usize - 1) + width as usize * pixel_bytes);
        (start.wrapping_sub(1) < end).then_some(end)
    }

    /// The address past its last pixel, if it is of the usual kind.
    #[inline(always)]
    pub(crate) fn end_if_usual(&self, pixel_bytes: usize) -> Option<usize> {
        let size = self.size();
        if self.unusual_bits(size, pixel_bytes) == 0 { self.usual_end(size, pixel_bytes) } else { None }
    }

    #[inline(always)]
    pub(crate) fn check(&self, pixel_bytes: usize) -> Result<(), Status> {
        if self.end_if_usual(pixel_bytes).is_some() { Ok(()) } else { self.check_fully(pixel_bytes) }
    }

    #[cold]
    #[inline(never)]
    fn check_fully(&self, pixel_bytes: usize) -> Result<(), Status> {
        self.extent(pixel_bytes).map(drop)
    }

    /// Checks it, and gives the addresses from its first byte to its last.
    #[inline(always)]
    pub(crate) fn span(&self, pixel_bytes: usize) -> Result<Range<usize>, Status> {
        match self.end_if_usual(pixel_bytes) {
            Some(end) => Ok(self.pixels.addr()..end),
            None => Ok(self.extent(pixel_bytes)?.addresses()),
        }
    }

    /// Whether a rectangle that lies inside shares a byte with `other`.
    #[cold]
    pub(crate) fn overlaps(&self, rect: Rect, other: Extent) -> Result<bool, Status> {
        Ok(self.part(rect)?.extent(self.pixel_bytes()?)?.overlaps(other))
    }

    /// Checks this destination and a source for it.
    #[inline(always)]
    pub(crate) fn check_with(&self, pixel_bytes: usize, src: &Self, src_bytes: usize) -> Result<(), Status> {
        let (size, differences) = (self.size(), (self.width ^ src.width | self.height ^ src.height) as usize);
        if differences | self.unusual_bits(size, pixel_bytes) | src.unusual_bits(size, src_bytes) == 0
            && let Some(end) = self.usual_end(size, pixel_bytes)
            && let Some(src_end) = src.usual_end(size, src_bytes)
            && (end <= src.pixels.addr() || src_end <= self.pixels.addr())
        {
            return Ok(());
        }
        self.check_fully_with(pixel_bytes, src, src_bytes)
    }

    #[cold]
    #[inline(never)]
    fn check_fully_with(&self, pixel_bytes: usize, src: &Self, src_bytes: usize) -> Result<(), Status> {
        let (extent, src_extent) = (self.extent(pixel_bytes)?, src.extent(src_bytes)?);
        if self.size() != src.size() {
            return Err(BLIT_ERROR_SIZE);
        }
        if extent.overlaps(src_extent) { Err(BLIT_ERROR_OVERLAP) } else { Ok(()) }
    }

    /// # Safety
    /// Its pixels must be writable, and be used by nothing else for `'a`.
    #[inline(always)]
    pub(crate) unsafe fn rows<'a>(&self, pixel_bytes: usize) -> Result<Rows<'a>, Status> {
        self.check(pixel_bytes)?;
        // SAFETY: the caller's promise, and the rows were checked.
        Ok(unsafe { Rows::of_planes(self.size(), (self.plane(), pixel_bytes), (Plane::ABSENT, 0)) })
    }

    /// # Safety
    /// As for [`rows`](Self::rows). The source's pixels must be readable, and be written by nothing else for `'a`.
    #[inline(always)]
    pub(crate) unsafe fn rows_with<'a>(
        &self,
        pixel_bytes: usize,
        src: &Self,
        src_bytes: usize,
    ) -> Result<Rows<'a>, Status> {
        self.check_with(pixel_bytes, src, src_bytes)?;
        // SAFETY: the caller's promise, and the rows were checked to have one size and be apart.
        Ok(unsafe { Rows::of_planes(self.size(), (self.plane(), pixel_bytes), (src.plane(), src_bytes)) })
    }

    /// # Safety
    /// As for [`rows_with`](Self::rows_with). It must have been checked, `rect` must lie inside, and the source must have that
    /// size and be apart from it.
    #[inline(always)]
    pub(crate) unsafe fn rows_in<'a>(&self, rect: Rect, pixel_bytes: usize, src: (Plane, usize)) -> Rows<'a> {
        // SAFETY: the caller's promise.
        unsafe {
            Rows::of_planes((rect.width, rect.height), (self.plane_at(rect, pixel_bytes), pixel_bytes), src)
        }
    }

    /// `rect` must lie inside.
    #[inline(never)]
    pub(crate) fn part(&self, rect: Rect) -> Result<Self, Status> {
        let pixel_bytes = self.pixel_bytes()?;
        self.check(pixel_bytes)?;
        Ok(Self {
            pixels: self.plane_at(rect, pixel_bytes).top.cast(),
            width: rect.width,
            height: rect.height,
            ..*self
        })
    }

    /// Its rows from the top-left corner of a rectangle that lies inside.
    #[inline(always)]
    pub(crate) fn plane_at(&self, Rect { x, y, .. }: Rect, pixel_bytes: usize) -> Plane {
        let offset = (y as usize).wrapping_mul(self.pitch).wrapping_add(x as usize * pixel_bytes);
        Plane { top: self.pixels.wrapping_byte_add(offset).cast(), ..self.plane() }
    }
}

#[inline(always)]
pub(crate) fn meet(first: &Range<usize>, second: &Range<usize>) -> bool {
    first.start < second.end && second.start < first.end
}

#[cold]
fn is_too_large(width: usize, height: usize, step: usize, pixel_bytes: usize) -> bool {
    let length = || step.checked_mul(height - 1)?.checked_add(width.checked_mul(pixel_bytes)?);
    length().is_none_or(|length| length > isize::MAX as usize)
}
