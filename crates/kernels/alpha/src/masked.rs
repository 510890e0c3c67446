//! The formula is [`exact::channel`], at the alpha from the plane. These versions give the same bits faster:
//!
//! - [`exact`]: vectors of 16-bit pixels.
//! - [`registers`]: one pixel in an ordinary register.
//! - `cortex_m0.rs`: a whole row, in assembly.

use core::marker::PhantomData;

use blit_lanes::Backend;
use blit_lanes::dispatch::Fastest;
use blit_lanes::prelude::*;
use blit_lanes::rows::{Alphas, Rows};
use blit_lerp::{exact, registers};

use crate::choices::{Faint, Full, Opacity};

/// A 565 image with a separate plane of alpha, such as LVGL's `RGB565A8`. It draws exactly.
#[derive(Clone, Copy, Debug)]
pub struct MaskedImage<'a, S: Format> {
    colours: Surface<'a, S>,
    alphas: Surface<'a, A8>,
}

impl<'a, S: SixteenBit> MaskedImage<'a, S> {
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

    /// The colours and the alphas.
    #[doc(hidden)]
    pub fn planes(&self) -> (Surface<'a, S>, Surface<'a, A8>) {
        (self.colours, self.alphas)
    }

    /// Draws the image with its top-left corner at `at`, clipped. `opacity` scales its alpha, and 255 is the fastest.
    ///
    /// For another destination, a mode or an effect, give the image to `draw` with a `Paint`.
    #[inline]
    pub fn draw<D: SixteenBit>(&self, dst: &mut SurfaceMut<'_, D>, at: (i32, i32), opacity: u8)
    where
        S: SameChannels<D>,
    {
        // Only a chosen backend can be refused.
        self.draw_with(Fastest, dst, at, opacity).unwrap_or_default();
    }

    /// [`draw`](Self::draw) on one backend in place of the fastest.
    ///
    /// # Errors
    /// [`Error::BackendUnavailable`] if this CPU cannot run it.
    pub fn draw_on<D: SixteenBit>(
        &self,
        backend: Backend,
        dst: &mut SurfaceMut<'_, D>,
        at: (i32, i32),
        opacity: u8,
    ) -> Result<(), Error>
    where
        S: SameChannels<D>,
    {
        self.draw_with(backend, dst, at, opacity)
    }

    #[doc(hidden)]
    #[inline]
    pub fn draw_with<D: SixteenBit>(
        &self,
        dispatch: impl Dispatch,
        dst: &mut SurfaceMut<'_, D>,
        at: (i32, i32),
        opacity: u8,
    ) -> Result<(), Error>
    where
        S: SameChannels<D>,
    {
        let clip = Clip::new(self.size(), at, dst.size());
        let kernel = Through { alphas: Alphas::new(&self.alphas.sub(clip.src)?), opacity };
        let mut dst = dst.sub(clip.dst)?;
        let mut rows = Rows::with_inputs(&mut dst, Some(&self.colours.sub(clip.src)?), None);
        Blend::<S, D>::run(kernel, Blit::new(&mut rows, dispatch))
    }
}

/// The blend of an image's colours, with the alphas that go with them.
#[derive(Clone, Copy)]
pub struct Through<'a> {
    pub alphas: Alphas<'a>,
    pub opacity: u8,
}

impl Kernel for Through<'_> {}

impl<S: SameChannels<D>, D: SixteenBit> Blend<S, D> for Through<'_> {
    #[inline]
    fn run(self, blit: Blit<'_, impl Dispatch, impl Key>) -> Result<(), Error> {
        self.run_between::<S, D>(blit)
    }
}

impl Through<'_> {
    /// The formats must have the same channels.
    #[inline]
    pub fn run_between<S: Format, D: Format>(
        self,
        blit: Blit<'_, impl Dispatch, impl Key>,
    ) -> Result<(), Error> {
        match self.opacity {
            255 => blit.run_masked(self.alphas, ByAlpha::<S::Packing, D::Packing, _>(Full, PhantomData)),
            opacity => blit
                .run_masked(self.alphas, ByAlpha::<S::Packing, D::Packing, _>(Faint(opacity), PhantomData)),
        }
    }
}

#[derive(Clone, Copy)]
struct ByAlpha<S, D, O>(O, PhantomData<(S, D)>);

impl<S: Packing, D: Packing, O: Opacity> MaskedOp for ByAlpha<S, D, O> {
    type Src = S;
    type Dst = D;
    const HAS_SOLID: bool = O::IS_FULL;
    const HAS_ROW: bool = IS_CORTEX_M0 && D::GREEN_BITS == 6;

    #[inline(always)]
    fn pixel(&self, s: u32, alpha: u32, d: u32) -> u32 {
        let alpha = self.0.of_alpha(alpha);
        D::map_colours(s, d, |s, d, _| exact::channel(s, d, alpha))
    }

    #[inline(always)]
    fn scalar(&self, s: u32, alpha: u32, d: u32) -> u32 {
        registers::colour_into_pixel::<D>(s, d, self.0.of_alpha(alpha))
    }

    #[inline(always)]
    fn vector<V: Lanes>(&self, s: V, alpha: V, d: V) -> V {
        exact::of_words::<D, V>(s, d, self.0.of_words(alpha))
    }

    #[cfg(target_arch = "arm")]
    #[inline(always)]
    fn row(&self, src: &[u8], alphas: &[u8], out: &mut [u8]) -> usize {
        crate::cortex_m0::masked::<S, D, O>(self.0, src, alphas, out)
    }
}
