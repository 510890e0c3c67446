//! Surfaces whose format is a value, for a display that is only known at run time.

use core::fmt;
use core::marker::PhantomData;

use crate::grid::Grid;
use crate::{Error, Format, PixelFormat, Rect, Storage, Surface, SurfaceMut};

/// A [`Surface`] whose format is known only at run time.
#[derive(Clone, Copy)]
pub struct AnySurface<'a> {
    bytes: &'a [u8],
    grid: Grid,
    format: PixelFormat,
}

/// A [`SurfaceMut`] whose format is known only at run time.
pub struct AnySurfaceMut<'a> {
    bytes: &'a mut [u8],
    grid: Grid,
    format: PixelFormat,
}

impl<'a> AnySurface<'a> {
    /// A surface whose rows have no padding.
    ///
    /// # Errors
    /// [`Error::BufferTooShort`] or [`Error::TooLarge`].
    #[inline]
    pub fn new<T: Storage>(
        format: PixelFormat,
        pixels: &'a [T],
        width: u32,
        height: u32,
    ) -> Result<Self, Error> {
        Self::with_pitch(format, pixels, width, height, (width as usize).saturating_mul(format.bytes()))
    }

    /// A surface whose rows start `pitch` bytes apart. The last row needs no padding.
    ///
    /// # Errors
    /// [`Error::PitchTooSmall`], [`Error::BufferTooShort`] or [`Error::TooLarge`].
    // If it is inlined, Rust 1.94 for ARM can read its result before it is written.
    #[inline(never)]
    pub fn with_pitch<T: Storage>(
        format: PixelFormat,
        pixels: &'a [T],
        width: u32,
        height: u32,
        pitch: usize,
    ) -> Result<Self, Error> {
        let (grid, length) = Grid::new((width, height), pitch, format.bytes(), size_of_val(pixels))?;
        Ok(Self { bytes: &bytemuck::cast_slice(pixels)[..length], grid, format })
    }

    /// The same memory with its rows in the opposite order.
    #[inline]
    #[must_use]
    pub fn flipped(mut self) -> Self {
        self.grid.bottom_up = !self.grid.bottom_up;
        self
    }

    /// The format of the pixels.
    #[inline]
    pub fn format(&self) -> PixelFormat {
        self.format
    }

    /// The width and the height.
    #[inline]
    pub fn size(&self) -> (u32, u32) {
        (self.grid.width, self.grid.height)
    }

    /// A rectangle of this surface.
    ///
    /// # Errors
    /// [`Error::OutOfBounds`] if the rectangle reaches outside.
    #[inline]
    pub fn sub(&self, rect: Rect) -> Result<Self, Error> {
        let (grid, range) = self.grid.cut(rect, self.format.bytes())?;
        Ok(Self { bytes: &self.bytes[range], grid, ..*self })
    }

    /// The same pixels, with their format as a type.
    ///
    /// # Errors
    /// [`Error::FormatMismatch`] unless the format is `F`.
    #[inline]
    pub fn typed<F: Format>(&self) -> Result<Surface<'a, F>, Error> {
        Error::check_same_format(F::ID, self.format)?;
        Ok(Surface { bytes: self.bytes, grid: self.grid, format: PhantomData })
    }

    /// The bytes that the surface spans, its pitch, and whether its rows run bottom-up.
    #[doc(hidden)]
    #[inline]
    pub fn raw_parts(&self) -> (&'a [u8], usize, bool) {
        (self.bytes, self.grid.pitch, self.grid.bottom_up)
    }
}

impl<'a> AnySurfaceMut<'a> {
    /// A surface whose rows have no padding.
    ///
    /// # Errors
    /// [`Error::BufferTooShort`] or [`Error::TooLarge`].
    #[inline]
    pub fn new<T: Storage>(
        format: PixelFormat,
        pixels: &'a mut [T],
        width: u32,
        height: u32,
    ) -> Result<Self, Error> {
        Self::with_pitch(format, pixels, width, height, (width as usize).saturating_mul(format.bytes()))
    }

    /// A surface whose rows start `pitch` bytes apart. The last row needs no padding.
    ///
    /// # Errors
    /// [`Error::PitchTooSmall`], [`Error::BufferTooShort`] or [`Error::TooLarge`].
    // If it is inlined, Rust 1.94 for ARM can read its result before it is written.
    #[inline(never)]
    pub fn with_pitch<T: Storage>(
        format: PixelFormat,
        pixels: &'a mut [T],
        width: u32,
        height: u32,
        pitch: usize,
    ) -> Result<Self, Error> {
        let (grid, length) = Grid::new((width, height), pitch, format.bytes(), size_of_val(pixels))?;
        Ok(Self { bytes: &mut bytemuck::cast_slice_mut(pixels)[..length], grid, format })
    }

    /// The same memory with its rows in the opposite order.
    #[inline]
    #[must_use]
    pub fn flipped(mut self) -> Self {
        self.grid.bottom_up = !self.grid.bottom_up;
        self
    }

    /// As [`SurfaceMut::placed_at`].
    #[inline]
    #[must_use]
    pub fn placed_at(mut self, x: u32, y: u32) -> Self {
        self.grid.origin = (x, y);
        self
    }

    /// The format of the pixels.
    #[inline]
    pub fn format(&self) -> PixelFormat {
        self.format
    }

    /// The width and the height.
    #[inline]
    pub fn size(&self) -> (u32, u32) {
        (self.grid.width, self.grid.height)
    }

    /// A rectangle of this surface. Stipple and dither patterns stay aligned with the whole.
    ///
    /// # Errors
    /// [`Error::OutOfBounds`] if the rectangle reaches outside.
    #[inline(always)]
    pub fn sub(&mut self, rect: Rect) -> Result<AnySurfaceMut<'_>, Error> {
        let (grid, range) = self.grid.cut(rect, self.format.bytes())?;
        Ok(AnySurfaceMut { bytes: &mut self.bytes[range], grid, format: self.format })
    }

    /// The same pixels, with their format as a type.
    ///
    /// # Errors
    /// [`Error::FormatMismatch`] unless the format is `F`.
    #[inline]
    pub fn typed<F: Format>(&mut self) -> Result<SurfaceMut<'_, F>, Error> {
        Error::check_same_format(F::ID, self.format)?;
        Ok(SurfaceMut::from_parts(self.bytes, self.grid))
    }

    /// As [`AnySurface::raw_parts`], and then this surface's corner in the one that it was cut from.
    #[doc(hidden)]
    #[inline]
    pub fn raw_parts(&mut self) -> (&mut [u8], usize, bool, (u32, u32)) {
        (self.bytes, self.grid.pitch, self.grid.bottom_up, self.grid.origin)
    }
}

impl<'a, F: Format> From<Surface<'a, F>> for AnySurface<'a> {
    #[inline]
    fn from(surface: Surface<'a, F>) -> Self {
        Self { bytes: surface.bytes, grid: surface.grid, format: F::ID }
    }
}

impl<'a, F: Format> From<SurfaceMut<'a, F>> for AnySurfaceMut<'a> {
    #[inline]
    fn from(surface: SurfaceMut<'a, F>) -> Self {
        Self { bytes: surface.bytes, grid: surface.grid, format: F::ID }
    }
}

impl fmt::Debug for AnySurface<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} surface of {}x{}", self.format, self.grid.width, self.grid.height)
    }
}

impl fmt::Debug for AnySurfaceMut<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        AnySurface { bytes: self.bytes, grid: self.grid, format: self.format }.fmt(f)
    }
}
