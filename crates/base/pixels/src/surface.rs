use core::fmt;
use core::marker::PhantomData;

use crate::grid::Grid;
use crate::packing::Packing;
use crate::sealed::Sealed;
use crate::{Error, Format, Rect};

/// What a surface's buffer may be a slice of: `u8`, `u16` or `u32`. It is read as plain bytes.
pub trait Storage: Sealed + bytemuck::Pod {}
impl Storage for u8 {}
impl Storage for u16 {}
impl Storage for u32 {}
impl Sealed for u8 {}
impl Sealed for u16 {}
impl Sealed for u32 {}

/// Read-only pixels in the caller's memory: any size, pitch and alignment.
#[derive(Clone, Copy)]
pub struct Surface<'a, F> {
    pub(crate) bytes: &'a [u8],
    pub(crate) grid: Grid,
    pub(crate) format: PhantomData<F>,
}

impl<'a, F: Format> Surface<'a, F> {
    /// A surface whose rows have no padding.
    ///
    /// # Errors
    /// [`Error::BufferTooShort`] or [`Error::TooLarge`].
    #[inline(always)]
    pub fn new<T: Storage>(pixels: &'a [T], width: u32, height: u32) -> Result<Self, Error> {
        Self::with_pitch(pixels, width, height, (width as usize).saturating_mul(F::Packing::BYTES))
    }

    /// A surface whose rows start `pitch` bytes apart. The last row needs no padding.
    ///
    /// # Errors
    /// [`Error::PitchTooSmall`], [`Error::BufferTooShort`] or [`Error::TooLarge`].
    #[inline(always)]
    pub fn with_pitch<T: Storage>(
        pixels: &'a [T],
        width: u32,
        height: u32,
        pitch: usize,
    ) -> Result<Self, Error> {
        let (grid, length) = Grid::new((width, height), pitch, F::Packing::BYTES, size_of_val(pixels))?;
        Ok(Self { bytes: &bytemuck::cast_slice(pixels)[..length], grid, format: PhantomData })
    }

    /// The same memory with its rows in the opposite order: a bottom-up bitmap, the right way up.
    #[inline]
    #[must_use]
    pub fn flipped(mut self) -> Self {
        self.grid.bottom_up = !self.grid.bottom_up;
        self
    }

    /// A rectangle of this surface.
    ///
    /// # Errors
    /// [`Error::OutOfBounds`] if the rectangle reaches outside.
    #[inline]
    pub fn sub(&self, rect: Rect) -> Result<Self, Error> {
        let (grid, range) = self.grid.cut(rect, F::Packing::BYTES)?;
        Ok(Self { bytes: &self.bytes[range], grid, format: PhantomData })
    }

    /// The number of columns.
    #[inline]
    pub fn width(&self) -> u32 {
        self.grid.width
    }

    /// The number of rows.
    #[inline]
    pub fn height(&self) -> u32 {
        self.grid.height
    }

    /// The distance in bytes from the start of one row in memory to the next. It is 0 for a surface that was made empty.
    #[inline]
    pub fn pitch(&self) -> usize {
        self.grid.pitch
    }

    /// The width and the height.
    #[inline]
    pub fn size(&self) -> (u32, u32) {
        (self.grid.width, self.grid.height)
    }

    /// The bytes of row `y` without padding, or `None` below the last row.
    #[inline]
    pub fn row(&self, y: u32) -> Option<&'a [u8]> {
        self.grid.row(y, F::Packing::BYTES).map(|range| &self.bytes[range])
    }

    /// The bytes of each row from the top, without padding.
    #[inline]
    pub fn rows(&self) -> impl Iterator<Item = &'a [u8]> + use<'a, F> {
        let surface = *self;
        (0..self.height()).filter_map(move |y| surface.row(y))
    }

    /// The value of a pixel, or `None` outside the surface.
    #[inline]
    pub fn pixel(&self, x: u32, y: u32) -> Option<u32> {
        self.sub(Rect::new(x, y, 1, 1)).ok().map(|pixel| F::Packing::read(pixel.bytes))
    }

    /// A surface that shows one row `height` times.
    #[doc(hidden)]
    pub fn repeating(row: &'a [u8], width: u32, height: u32) -> Result<Self, Error> {
        let mut surface = Self::new(row, width, 1)?;
        (surface.grid.height, surface.grid.pitch) = (height, 0);
        Ok(surface)
    }
}

impl<F: Format> fmt::Debug for Surface<'_, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} surface of {}x{}", F::ID, self.width(), self.height())
    }
}
