use core::marker::PhantomData;

use blit_lanes::prelude::*;
use blit_lerp::exact;

/// Draws a straight-alpha source on an opaque destination, whose spare or alpha bits stay as they are.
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

    #[inline(always)]
    fn run_on<P: Packing, const SWAP: bool, const FAINT: bool>(
        self,
        blit: Blit<'_, impl Dispatch, impl Key>,
    ) -> Result<(), Error> {
        if P::IS_WORD {
            blit.run(Composite::<P, true, SWAP, FAINT>::new(self.opacity))
        } else {
            blit.run(Composite::<P, false, SWAP, FAINT>::new(self.opacity))
        }
    }
}

impl Kernel for Over {}

impl<S: StraightAlpha, D: Blendable> Blend<S, D> for Over {
    #[inline]
    fn run(self, blit: Blit<'_, impl Dispatch, impl Key>) -> Result<(), Error> {
        if const { S::RED_IS_LOW == D::RED_IS_LOW } {
            match self.opacity {
                255 => self.run_on::<D::Packing, false, false>(blit),
                _ => self.run_on::<D::Packing, false, true>(blit),
            }
        } else {
            match self.opacity {
                255 => self.run_on::<D::Packing, true, false>(blit),
                _ => self.run_on::<D::Packing, true, true>(blit),
            }
        }
    }
}

/// `SWAP` exchanges the source's red and blue. The opacity counts only if `FAINT` is set.
#[derive(Clone, Copy)]
pub struct Composite<P, const WORDS: bool, const SWAP: bool = false, const FAINT: bool = false>(
    u8,
    PhantomData<P>,
);

impl<P, const WORDS: bool, const SWAP: bool, const FAINT: bool> Composite<P, WORDS, SWAP, FAINT> {
    #[inline(always)]
    pub fn new(opacity: u8) -> Self {
        Self(opacity, PhantomData)
    }
}

impl<P: Packing, const WORDS: bool, const SWAP: bool, const FAINT: bool> PixelOp
    for Composite<P, WORDS, SWAP, FAINT>
{
    type Src = FourBytes;
    type Dst = P;

    #[inline(always)]
    fn pixel(&self, s: u32, d: u32, _: Phase) -> u32 {
        let alpha = if FAINT { div255((s >> 24) * u32::from(self.0) + 127) } else { s >> 24 };
        let colour = P::narrow(FourBytes::unpack(swap_red_blue::<SWAP>(s)));
        P::map_colours(colour, d, |s, d, _| exact::channel(s, d, alpha))
    }
}

impl<P: Packing, const SWAP: bool, const FAINT: bool> VectorOp for Composite<P, true, SWAP, FAINT> {
    type SrcShape = Split;
    type DstShape = Flat<P>;

    #[inline(always)]
    fn vector<V: Lanes>(&self, s: [V; 2], d: V, _: Phase) -> V {
        let [blue, green, red, alpha] = Split::channels::<V, SWAP>(s);
        let alpha = if FAINT { alpha.mul_low(d.splat(self.0.into())).div255_round() } else { alpha };
        exact::into_words::<P, V>(V::narrow::<P>([blue, green, red]), d, alpha)
    }
}

impl<P: Packing, const SWAP: bool, const FAINT: bool> VectorOp for Composite<P, false, SWAP, FAINT> {
    type SrcShape = Grouped<FourBytes>;
    type DstShape = Grouped<P>;

    #[inline(always)]
    fn vector<V: Lanes>(&self, s: V::Quads, d: V::Quads, _: Phase) -> V::Quads {
        // Only the top bytes of the product are used, which lets the compiler drop the rest.
        let faint = if FAINT { s.zip(s.splat(u32::from(self.0) << 24), V::mul_div255_bytes) } else { s };
        if SWAP { s.swap_red_blue() } else { s }.lerp_colours(d, faint.coverage())
    }
}
