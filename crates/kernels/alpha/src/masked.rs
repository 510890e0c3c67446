//! The formula is [`exact::channel`], at the alpha from the plane. These versions give the same bits faster:
//!
//! - [`exact`]: vectors of 16-bit pixels.
//! - [`registers`]: one pixel in an ordinary register.
//! - `cortex_m0`: a whole row, in assembly.

use core::marker::PhantomData;

use blit_lanes::prelude::*;
use blit_lanes::rows::Alphas;
use blit_lerp::{exact, registers};

use crate::choices::{Faint, Full, Opacity};

/// An image with a separate plane of alphas, such as LVGL's `RGB565A8`, as a source for a `Paint`. The plane scales
/// any alpha that the image has.
#[derive(Clone, Copy, Debug)]
pub struct MaskedImage<'a, S: Format> {
    colours: Surface<'a, S>,
    alphas: Surface<'a, A8>,
}

impl<'a, S: Paintable> MaskedImage<'a, S> {
    /// Each plane has its own pitch.
    ///
    /// # Errors
    /// [`Error::SizeMismatch`].
    pub fn new(colours: Surface<'a, S>, alphas: Surface<'a, A8>) -> Result<Self, Error> {
        Error::check_same_size(colours.size(), alphas.size())?;
        Ok(Self { colours, alphas })
    }

    /// The width and the height.
    pub fn size(&self) -> (u32, u32) {
        self.colours.size()
    }

    #[doc(hidden)]
    #[inline(always)]
    pub fn picture(&self) -> Result<Picture<'a>, Error> {
        Picture::new(&self.colours.into()).with_alphas(Alphas::new(&self.alphas))
    }
}

/// The blend of an image's colours, with the alphas that go with them.
#[derive(Clone, Copy)]
pub struct Through<'a> {
    pub alphas: Alphas<'a>,
    pub opacity: u8,
}

impl Through<'_> {
    /// For a 565 source that has the other byte order. The loop does not care where it has red.
    #[inline(always)]
    pub fn run_swapping<D: Format>(self, blit: Blit<'_, impl Dispatch, impl Key>) -> Result<(), Error> {
        if const { D::Packing::BIG_ENDIAN } {
            self.run_between::<Rgb565, D>(blit)
        } else {
            self.run_between::<Rgb565Be, D>(blit)
        }
    }

    /// The formats must have the same channels.
    #[inline]
    pub fn run_between<S: Format, D: Format>(
        self,
        blit: Blit<'_, impl Dispatch, impl Key>,
    ) -> Result<(), Error> {
        let (Self { alphas, opacity }, packings) = (self, PhantomData::<(S::Packing, D::Packing)>);
        match opacity {
            255 => blit.run(ByAlpha(Full, alphas, packings)),
            _ => blit.run(ByAlpha(Faint(opacity), alphas, packings)),
        }
    }
}

#[derive(Clone, Copy)]
struct ByAlpha<'a, S, D, O>(O, Alphas<'a>, PhantomData<(S, D)>);

impl<S: Packing, D: Packing, O: Opacity> VectorOp for ByAlpha<'_, S, D, O> {
    type SrcShape = Planar<S>;
    type DstShape = Flat<D>;
    const CLEAR: Clear = Clear::WithNoAlpha;

    #[inline(always)]
    fn vector<V: Lanes>(&self, [s, alpha]: [V; 2], d: V, _: Phase) -> V {
        exact::of_words::<D, V>(s, d, self.0.of_words(alpha))
    }

    #[inline(always)]
    fn has_solid(&self) -> bool {
        O::IS_FULL
    }

    #[inline(always)]
    fn solid_vector<V: Lanes>(&self, [s, _]: [V; 2], _: V) -> V {
        s
    }
}

impl<S: Packing, D: Packing, O: Opacity> PixelOp for ByAlpha<'_, S, D, O> {
    type Src = S;
    type Dst = D;
    const HAS_ALPHAS: bool = true;
    const HAS_COVER: bool = true;
    const HAS_ROW: bool = IS_CORTEX_M0 && D::GREEN_BITS == 6;

    #[inline(always)]
    fn alphas(&self) -> Alphas<'_> {
        self.1
    }

    #[inline(always)]
    fn pixel(&self, s: u32, d: u32, _: Phase) -> u32 {
        let alpha = self.0.of_alpha(s >> 16);
        D::map_colours(s & 0xFFFF, d, |s, d, _| exact::channel(s, d, alpha))
    }

    #[inline(always)]
    fn scalar(&self, s: u32, d: u32, _: Phase) -> u32 {
        registers::colour_into_pixel::<D>(s & 0xFFFF, d, self.0.of_alpha(s >> 16))
    }

    #[inline(always)]
    fn is_clear(&self, s: u32) -> bool {
        s >> 16 == 0
    }

    #[inline(always)]
    fn is_solid(&self, s: u32) -> bool {
        O::IS_FULL && s >> 16 == 255
    }

    #[inline(always)]
    fn solid(&self, s: u32, _: u32, _: Phase) -> u32 {
        s & 0xFFFF
    }

    #[cfg(target_arch = "arm")]
    #[inline(always)]
    fn row(&self, src: &[u8], alphas: &[u8], out: &mut [u8]) -> usize {
        crate::cortex_m0::masked::<S, D, O>(self.0, src, alphas, out)
    }
}
