//! The formula is [`exact::channel`], at each pixel's own alpha. These versions give the same bits faster:
//!
//! - [`exact::into_words`]: vectors of 16-bit pixels.
//! - [`registers::into_pixel`]: one pixel in an ordinary register.
//! - `cortex_m0`: a whole row, in assembly.
//!
//! [`layer`] has the formula for a destination with alpha.

use core::marker::PhantomData;

use blit_lanes::prelude::*;
use blit_lerp::{exact, registers};

use crate::choices::{AsBytes, AsWords, Faint, Full, Opacity, Order, SameOrder, SwappedOrder};
use crate::layer;

/// Draws a straight-alpha source on a screen, whose spare bits stay, or on a layer, whose alpha grows.
///
/// It is exact on 24 and 32 bits. On 16 it narrows the source first, so it is within one step.
#[derive(Clone, Copy, Debug)]
pub struct Over {
    opacity: u8,
}

impl Over {
    /// `opacity` scales the source's alpha: 255 draws it as it is, and is the fastest.
    pub const fn new(opacity: u8) -> Self {
        Self { opacity }
    }

    /// For a 32-bit source with straight alpha, whose red and blue lie as `R` says.
    #[doc(hidden)]
    #[inline(always)]
    pub fn run_in<D: Format, R: Order>(self, blit: Blit<'_, impl Dispatch, impl Key>) -> Result<(), Error> {
        if const { D::ID.has_alpha() } {
            layer::over::<D, R>(self.opacity, blit)
        } else {
            match self.opacity {
                255 => run_at::<D::Packing, R, _>(Full, blit),
                0 => blit.leave_unchanged(),
                opacity => run_at::<D::Packing, R, _>(Faint(opacity), blit),
            }
        }
    }

    /// `Over::new(255)` under the blit's key, for a 32-bit destination with red and blue where the source has them.
    #[doc(hidden)]
    #[inline(always)]
    pub fn run_keyed<D: Format>(blit: Blit<'_, impl Dispatch, impl Key>) -> Result<(), Error> {
        if const { D::ID.has_alpha() } {
            layer::keyed_over::<D>(blit)
        } else {
            blit.run_keyable(Composite::<FourBytes, AsBytes>::new(Full))
        }
    }

    /// `Over::new(255)`, for a source that has red and blue where `D` has them. On a screen it links one loop.
    #[doc(hidden)]
    #[inline(always)]
    pub fn run_in_own_order<D: Format>(blit: Blit<'_, impl Dispatch>) -> Result<(), Error> {
        if const { D::ID.has_alpha() } {
            layer::over::<D, SameOrder>(255, blit)
        } else {
            run_at::<D::Packing, SameOrder, _>(Full, blit)
        }
    }
}

#[inline(always)]
fn run_at<P: Packing, R: Order, O: Opacity>(
    opacity: O,
    blit: Blit<'_, impl Dispatch, impl Key>,
) -> Result<(), Error> {
    if const { P::IS_WORD } {
        blit.run(Composite::<P, AsWords, R, O>::new(opacity))
    } else {
        blit.run(Composite::<P, AsBytes, R, O>::new(opacity))
    }
}

impl Kernel for Over {}

impl<S: StraightAlpha, D: Blendable> Blend<S, D> for Over {
    #[inline]
    fn run(self, blit: Blit<'_, impl Dispatch, impl Key>) -> Result<(), Error> {
        if const { S::RED_IS_LOW == D::RED_IS_LOW } {
            self.run_in::<D, SameOrder>(blit)
        } else {
            self.run_in::<D, SwappedOrder>(blit)
        }
    }
}

#[derive(Clone, Copy)]
pub struct Composite<P, Held, R = SameOrder, O = Full> {
    opacity: O,
    types: PhantomData<(P, Held, R)>,
}

impl<P, Held, R, O> Composite<P, Held, R, O> {
    #[inline(always)]
    pub fn new(opacity: O) -> Self {
        Self { opacity, types: PhantomData }
    }
}

impl<P: Packing, Held: Copy, R: Order, O: Opacity> PixelOp for Composite<P, Held, R, O> {
    type Src = FourBytes;
    type Dst = P;
    const HAS_COVER: bool = true;
    const HAS_ROW: bool = IS_CORTEX_M0 && P::GREEN_BITS == 6 && !R::SWAPS;

    #[inline(always)]
    fn pixel(&self, s: u32, d: u32, _: Phase) -> u32 {
        let alpha = self.opacity.of_alpha(s >> 24);
        let colour = P::narrow(FourBytes::unpack(R::of_pixel(s)));
        P::map_colours(colour, d, |s, d, _| exact::channel(s, d, alpha))
    }

    #[inline(always)]
    fn scalar(&self, s: u32, d: u32, _: Phase) -> u32 {
        registers::into_pixel::<P>(
            R::of_channels(registers::narrowed::<P>(s)),
            d,
            self.opacity.of_alpha(s >> 24),
        )
    }

    #[inline(always)]
    fn is_clear(&self, s: u32) -> bool {
        s >> 24 == 0
    }

    #[inline(always)]
    fn is_solid(&self, s: u32) -> bool {
        O::IS_FULL && s >> 24 == 255
    }

    #[inline(always)]
    fn solid(&self, s: u32, d: u32, _: Phase) -> u32 {
        registers::packed::<P>(R::of_channels(registers::narrowed::<P>(s))) | d & P::TOP
    }

    #[cfg(target_arch = "arm")]
    #[inline(always)]
    fn row(&self, src: &[u8], _: &[u8], out: &mut [u8]) -> usize {
        crate::cortex_m0::over::<P, O>(self.opacity, src, out)
    }
}

impl<P: Packing, R: Order, O: Opacity> VectorOp for Composite<P, AsWords, R, O> {
    type SrcShape = Split;
    type DstShape = Flat<P>;
    const CLEAR: Clear = Clear::WithNoAlpha;

    #[inline(always)]
    fn vector<V: Lanes>(&self, s: [V; 2], d: V, _: Phase) -> V {
        let [blue, green, red, alpha] = Split::channels::<V, false>(s);
        let colour = V::narrow::<P>(R::of_channels([blue, green, red]));
        exact::into_words::<P, V>(colour, d, self.opacity.of_words(alpha))
    }

    #[inline(always)]
    fn has_solid(&self) -> bool {
        O::IS_FULL
    }

    #[inline(always)]
    fn solid_vector<V: Lanes>(&self, s: [V; 2], d: V) -> V {
        solid_words::<P, R, V>(s, d)
    }
}

impl<P: Packing, R: Order, O: Opacity> VectorOp for Composite<P, AsBytes, R, O> {
    type SrcShape = Grouped<FourBytes>;
    type DstShape = Grouped<P>;
    const CLEAR: Clear = Clear::WithNoAlpha;

    #[inline(always)]
    fn vector<V: Lanes>(&self, s: V::Quads, d: V::Quads, _: Phase) -> V::Quads {
        self.opacity.lerp_colours::<V>(R::of_quads::<V>(s), d, s.coverage())
    }

    #[inline(always)]
    fn has_solid(&self) -> bool {
        O::IS_FULL
    }

    #[inline(always)]
    fn solid_vector<V: Lanes>(&self, s: V::Quads, d: V::Quads) -> V::Quads {
        Grouped::<P>::with_spare_bits::<V, P>(R::of_quads::<V>(s), d)
    }
}

/// The colours of 32-bit pixels under the spare bits of 16-bit ones.
#[inline(always)]
pub(crate) fn solid_words<P: Packing, R: Order, V: Lanes>(s: [V; 2], d: V) -> V {
    let [blue, green, red, _] = Split::channels::<V, false>(s);
    V::pack::<P>(V::narrow::<P>(R::of_channels([blue, green, red]))).or(d.mask(P::TOP))
}
