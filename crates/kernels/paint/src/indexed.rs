use blit_convert::{Expand, Palette};
use blit_lanes::prelude::*;
use blit_lanes::rows::Alphas;

use crate::request::Input;

/// Palette indices with their palette, as a source for [`Paint`](crate::Paint). Its key is an index.
#[derive(Clone, Copy, Debug)]
pub struct IndexedImage<'a> {
    indices: Surface<'a, Index8>,
    alphas: Option<Surface<'a, A8>>,
    colours: Expand<Argb8888>,
}

impl<'a> IndexedImage<'a> {
    /// It holds a copy of the palette, with any alphas that that has.
    pub fn new(indices: Surface<'a, Index8>, palette: &Palette) -> Self {
        Self { indices, alphas: None, colours: Expand::new(palette) }
    }

    /// Adds a plane of alphas, which scales those of the palette.
    ///
    /// # Errors
    /// [`Error::SizeMismatch`].
    pub fn with_alphas(self, alphas: Surface<'a, A8>) -> Result<Self, Error> {
        Error::check_same_size(self.size(), alphas.size())?;
        Ok(Self { alphas: Some(alphas), ..self })
    }

    /// The width and the height.
    pub fn size(&self) -> (u32, u32) {
        self.indices.size()
    }

    #[doc(hidden)]
    #[inline]
    pub fn parts(&self) -> Result<(Input<'_>, Picture<'a>), Error> {
        let picture = Picture::new(&self.indices.into());
        let picture = self.alphas.map_or(Ok(picture), |alphas| picture.with_alphas(Alphas::new(&alphas)))?;
        Ok((Input::Indices(self.colours.entries()), picture))
    }
}

/// A microcontroller has no stack for a palette of 256 entries. It reads a short or keyed one where it lies.
#[inline(always)]
pub(crate) fn copies_no_palette(blit: &Blit<'_, impl Dispatch>) -> bool {
    !blit_lanes::arch::BUILD_HAS_VECTORS && blit.chosen().is_none()
}

#[derive(Clone, Copy)]
pub(crate) struct AnyPalette<'a> {
    pub entries: &'a [u32],
    pub key: Option<u32>,
}

impl PixelOp for AnyPalette<'_> {
    type Src = OneByte;
    type Dst = FourBytes;
    const READS_DST: bool = false;

    #[inline(always)]
    fn pixel(&self, index: u32, _: u32, _: Phase) -> u32 {
        if Some(index) == self.key {
            0
        } else {
            self.entries.get(index as usize).copied().unwrap_or(FourBytes::TOP)
        }
    }
}
