use core::marker::PhantomData;

use blit_lanes::prelude::*;

use crate::terms::Terms;

/// Darkens the destination under every sprite pixel that is not the key.
#[derive(Clone, Copy, Debug)]
pub struct Shadow {
    key: u32,
    level: u8,
}

impl Shadow {
    /// About `level` sixteenths of the light are left: 0 is black and 16 changes nothing.
    /// More is an error when the kernel is used.
    pub const fn new(key: u32, level: u8) -> Self {
        Self { key, level }
    }
}

impl Kernel for Shadow {}

impl<F: Blendable> Blend<F> for Shadow {
    #[inline]
    fn run(self, blit: Blit<'_, impl Dispatch, impl Key>) -> Result<(), Error> {
        Error::check_at_most("the shadow level", self.level.into(), 16)?;
        let blit = blit.keyed(self.key);
        if const { F::Packing::IS_WORD } {
            blit.run_keyable(Darken::<F::Packing, true>::new(self.level))
        } else {
            blit.run_keyable(Darken::<F::Packing, false>::new(self.level))
        }
    }
}

#[derive(Clone, Copy)]
struct Darken<P, const WORDS: bool> {
    terms: Terms,
    /// The bits that survive: only the spare ones at level 0.
    kept: u32,
    packing: PhantomData<P>,
}

impl<P: Packing, const WORDS: bool> Darken<P, WORDS> {
    #[inline(always)]
    fn new(level: u8) -> Self {
        let kept = if level == 0 { P::TOP } else { P::ALL };
        Self { terms: Terms::new::<P>(level, P::COLOUR), kept, packing: PhantomData }
    }
}

impl<P: Packing, const WORDS: bool> PixelOp for Darken<P, WORDS> {
    type Src = P;
    type Dst = P;
    const WORD_FORM: WordForm = WordForm::Long;

    #[inline(always)]
    fn word(&self, _: [Word; 2], d: Word) -> Word {
        (d - self.terms.of_word::<P>(d)) & each_pixel::<P>(self.kept)
    }

    #[inline(always)]
    fn pixel(&self, _: u32, d: u32, _: Phase) -> u32 {
        (d - self.terms.of_pixel(d)) & self.kept
    }
}

impl<P: Packing> VectorOp for Darken<P, true> {
    type SrcShape = Flat<P>;
    type DstShape = Flat<P>;

    #[inline(always)]
    fn vector<V: Lanes>(&self, _: V, d: V, _: Phase) -> V {
        d.mask(self.kept).sub(self.terms.of_vector(d))
    }
}

impl<P: Packing> VectorOp for Darken<P, false> {
    type SrcShape = Grouped<P>;
    type DstShape = Grouped<P>;

    #[inline(always)]
    fn vector<V: Lanes>(&self, _: V::Quads, d: V::Quads, _: Phase) -> V::Quads {
        let darker = d.zip(
            d.splat(P::COLOUR),
            #[inline(always)]
            |d, colour| d.sub(self.terms.of_vector(d).and(colour)),
        );
        darker.zip(d.splat(self.kept), V::and)
    }
}
