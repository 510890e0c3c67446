use blit_lanes::prelude::*;

/// The 50% blend that leaves equal pixels alone: `(s + d) / 2`, at the cost of `Halve`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Average;

impl Kernel for Average {}
impl Keyable for Average {}

impl<F: Blendable> Blend<F> for Average {
    #[inline]
    fn run(self, blit: Blit<'_, impl Dispatch, impl Key>) -> Result<(), Error> {
        blit.mix::<F>(self)
    }
}

// `s + d` is twice the bits that they share plus the bits that differ, so only the latter are halved.
impl Mix for Average {
    const WORD_FORM: WordForm = WordForm::Short;

    #[inline(always)]
    fn pixel<P: Packing>(&self, s: u32, d: u32) -> u32 {
        (s & d) + (((s ^ d) & P::BLENDED & !P::LOW_BITS) >> 1)
    }

    #[inline(always)]
    fn word<P: Packing>(&self, s: Word, d: Word) -> Word {
        (s & d & each_pixel::<P>(P::BLENDED)) + (((s ^ d) & each_pixel::<P>(P::BLENDED & !P::LOW_BITS)) >> 1)
    }

    #[inline(always)]
    fn vector<P: Packing, V: Lanes>(&self, s: V, d: V) -> V {
        if P::IS_WORD {
            s.and(d).add(s.xor(d).mask(P::COLOUR & !P::LOW_BITS).shr(1))
        } else {
            s.average_bytes(d)
        }
    }
}
