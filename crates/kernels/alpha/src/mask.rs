use core::marker::PhantomData;

use blit_lanes::prelude::*;
use blit_lerp::exact;

/// Paints one colour through an [`A8`] source of coverage, exactly: text and shapes.
#[derive(Clone, Copy, Debug)]
pub struct Mask {
    colour: u32,
}

impl Mask {
    /// `colour` is a pixel value of the destination's format.
    pub const fn new(colour: u32) -> Self {
        Self { colour }
    }
}

impl Kernel for Mask {}

impl<F: Blendable> Blend<A8, F> for Mask {
    #[inline]
    fn run(self, blit: Blit<'_, impl Dispatch, impl Key>) -> Result<(), Error> {
        if const { F::Packing::IS_WORD } {
            blit.run(Paint::<F::Packing, true>(self.colour, PhantomData))
        } else {
            blit.run(Paint::<F::Packing, false>(self.colour, PhantomData))
        }
    }
}

#[derive(Clone, Copy)]
struct Paint<P, const WORDS: bool>(u32, PhantomData<P>);

impl<P: Packing, const WORDS: bool> PixelOp for Paint<P, WORDS> {
    type Src = OneByte;
    type Dst = P;

    #[inline(always)]
    fn pixel(&self, coverage: u32, d: u32, _: Phase) -> u32 {
        P::map_colours(self.0, d, |s, d, _| exact::channel(s, d, coverage))
    }
}

impl<P: Packing> VectorOp for Paint<P, true> {
    type SrcShape = Widened;
    type DstShape = Flat<P>;

    #[inline(always)]
    fn vector<V: Lanes>(&self, coverage: V, d: V, _: Phase) -> V {
        exact::into_words::<P, V>(d.splat(self.0).unpack::<P>(), d, coverage)
    }
}

impl<P: Packing> VectorOp for Paint<P, false> {
    type SrcShape = Grouped<OneByte>;
    type DstShape = Grouped<P>;

    #[inline(always)]
    fn vector<V: Lanes>(&self, coverage: V::Quads, d: V::Quads, _: Phase) -> V::Quads {
        d.splat(self.0).lerp_colours(d, coverage)
    }
}
