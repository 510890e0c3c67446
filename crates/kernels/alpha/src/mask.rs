//! The formula is [`exact::channel`], with the coverage as its alpha. These versions give the same bits faster:
//!
//! - [`exact::into_words`]: vectors of 16-bit pixels.
//! - [`registers::colour_into_pixel`]: one pixel in an ordinary register.
//! - `cortex_m0`: the whole rectangle, in assembly.
//!
//! [`layer`] has the formula for a destination with alpha.

use core::marker::PhantomData;

use blit_lanes::prelude::*;
use blit_lerp::{exact, registers};

use crate::choices::{AsBytes, AsWords, Faint, Full, Opacity};
use crate::layer;

/// Paints one colour through an [`A8`] source of coverage, exactly: text and shapes.
#[derive(Clone, Copy, Debug)]
pub struct Mask {
    colour: u32,
    opacity: u8,
}

impl Mask {
    /// `colour` is a pixel value of the destination's format. On a layer it is straight, and its own alpha is ignored.
    pub const fn new(colour: u32) -> Self {
        Self { colour, opacity: 255 }
    }

    /// Scales the coverage, for text that fades. 255 paints it as it is, and is the fastest.
    #[must_use]
    pub const fn with_opacity(self, opacity: u8) -> Self {
        Self { opacity, ..self }
    }

    #[inline(always)]
    fn run_at<P: Packing, O: Opacity>(
        self,
        opacity: O,
        blit: Blit<'_, impl Dispatch, impl Key>,
    ) -> Result<(), Error> {
        let colour = self.colour & P::COLOUR;
        if const { P::IS_WORD } {
            blit.run(Covering::<P, AsWords, O> { colour, opacity, types: PhantomData })
        } else {
            blit.run(Covering::<P, AsBytes, O> { colour, opacity, types: PhantomData })
        }
    }
}

impl Kernel for Mask {}

impl<F: Blendable> Blend<A8, F> for Mask {
    #[inline(always)]
    fn run(self, blit: Blit<'_, impl Dispatch, impl Key>) -> Result<(), Error> {
        Error::check_pixel("the colour", self.colour, F::ID)?;
        if const { F::ID.has_alpha() } {
            layer::mask::<F>(self.colour, self.opacity, blit)
        } else {
            match self.opacity {
                255 => self.run_at::<F::Packing, _>(Full, blit),
                0 => blit.leave_unchanged(),
                opacity => self.run_at::<F::Packing, _>(Faint(opacity), blit),
            }
        }
    }
}

#[derive(Clone, Copy)]
struct Covering<P, Held, O> {
    colour: u32,
    opacity: O,
    types: PhantomData<(P, Held)>,
}

impl<P: Packing, Held: Copy, O: Opacity> PixelOp for Covering<P, Held, O> {
    type Src = OneByte;
    type Dst = P;
    const HAS_COVER: bool = true;
    const HAS_RECTANGLE: bool = IS_CORTEX_M0 && P::GREEN_BITS == 6;

    #[inline(always)]
    fn pixel(&self, coverage: u32, d: u32, _: Phase) -> u32 {
        let alpha = self.opacity.of_alpha(coverage);
        P::map_colours(self.colour, d, |s, d, _| exact::channel(s, d, alpha))
    }

    #[inline(always)]
    fn scalar(&self, coverage: u32, d: u32, _: Phase) -> u32 {
        registers::colour_into_pixel::<P>(self.colour, d, self.opacity.of_alpha(coverage))
    }

    #[inline(always)]
    fn is_clear(&self, coverage: u32) -> bool {
        coverage == 0
    }

    #[inline(always)]
    fn is_solid(&self, coverage: u32) -> bool {
        O::IS_FULL && coverage == 255
    }

    #[inline(always)]
    fn solid(&self, _: u32, d: u32, _: Phase) -> u32 {
        self.colour | d & P::TOP
    }

    #[cfg(target_arch = "arm")]
    #[inline(always)]
    fn rectangle(&self, rows: &blit_lanes::op::rectangle::Rectangle) {
        crate::cortex_m0::mask::<P, O>(self.colour, self.opacity, rows);
    }
}

impl<P: Packing, O: Opacity> VectorOp for Covering<P, AsWords, O> {
    type SrcShape = Widened;
    type DstShape = Flat<P>;
    const CLEAR: Clear = Clear::WithNoAlpha;

    #[inline(always)]
    fn vector<V: Lanes>(&self, coverage: V, d: V, _: Phase) -> V {
        exact::into_words::<P, V>(d.splat(self.colour).unpack::<P>(), d, self.opacity.of_words(coverage))
    }

    #[inline(always)]
    fn has_solid(&self) -> bool {
        O::IS_FULL
    }

    #[inline(always)]
    fn solid_vector<V: Lanes>(&self, _: V, d: V) -> V {
        d.splat(self.colour).or(d.mask(P::TOP))
    }
}

impl<P: Packing, O: Opacity> VectorOp for Covering<P, AsBytes, O> {
    type SrcShape = Grouped<OneByte>;
    type DstShape = Grouped<P>;
    const CLEAR: Clear = Clear::WithNoAlpha;

    #[inline(always)]
    fn vector<V: Lanes>(&self, coverage: V::Quads, d: V::Quads, _: Phase) -> V::Quads {
        self.opacity.lerp_colours::<V>(d.splat(self.colour), d, coverage)
    }

    #[inline(always)]
    fn has_solid(&self) -> bool {
        O::IS_FULL
    }

    #[inline(always)]
    fn solid_vector<V: Lanes>(&self, _: V::Quads, d: V::Quads) -> V::Quads {
        Grouped::<P>::with_spare_bits::<V, P>(d.splat(self.colour), d)
    }
}
