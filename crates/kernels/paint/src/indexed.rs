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
