use core::fmt;

use blit_lanes::prelude::*;
use blit_lanes::staging::Bits;

/// Coverage of 1, 2 or 4 bits a pixel, as font converters emit it. The first pixel is in the highest bits of a byte.
///
/// It draws as an [`A8`] source would whose values are its own times 255, 85 or 17.
#[derive(Clone, Copy)]
pub struct PackedCoverage<'a>(Bits<'a>);

impl<'a> PackedCoverage<'a> {
    /// Coverage of `depth` bits a pixel whose rows follow each other with no padding, not even to a whole byte.
    ///
    /// # Errors
    /// [`Error::BadCoverage`], [`Error::BufferTooShort`] or [`Error::TooLarge`].
    #[inline]
    pub fn new(bytes: &'a [u8], depth: u32, width: u32, height: u32) -> Result<Self, Error> {
        let pitch = (width as usize).wrapping_mul(depth as usize);
        Self::with_pitch(bytes, depth, width, height, 0, pitch)
    }

    /// Coverage that starts `start` bits into `bytes`, and whose rows start `pitch` bits apart.
    ///
    /// # Errors
    /// Those of [`new`](Self::new).
    #[inline]
    pub fn with_pitch(
        bytes: &'a [u8],
        depth: u32,
        width: u32,
        height: u32,
        start: usize,
        pitch: usize,
    ) -> Result<Self, Error> {
        Bits::new(bytes, depth, (width, height), start, pitch).map(Self)
    }

    /// The width and the height.
    pub fn size(&self) -> (u32, u32) {
        self.0.size()
    }

    #[doc(hidden)]
    #[inline(always)]
    pub fn picture(&self) -> Picture<'_> {
        Picture::packed(&self.0)
    }
}

impl fmt::Debug for PackedCoverage<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "packed coverage of {}x{}", self.size().0, self.size().1)
    }
}
