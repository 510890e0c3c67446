//! The classic shift-mask blend.
//!
//! Depend on `blit-kernels`, which re-exports this crate.
#![no_std]
#![forbid(unsafe_code)]

use blit_lanes::prelude::*;

/// The classic shift-mask 50% blend: `s/2 + d/2`. It loses the low bit, so prefer `Average`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Halve;

impl Kernel for Halve {}
impl Keyable for Halve {}

impl<F: Blendable> Blend<F> for Halve {
    #[inline]
    fn run(self, blit: Blit<'_, impl Dispatch, impl Key>) -> Result<(), Error> {
        blit.mix::<F>(self)
    }
}

impl Mix for Halve {
    const WORD_FORM: WordForm = WordForm::Short;

    #[inline(always)]
    fn pixel<P: Packing>(&self, s: u32, d: u32) -> u32 {
        let stays_in_channel = (P::BLENDED & !P::LOW_BITS) >> 1;
        (s >> 1 & stays_in_channel) + (d >> 1 & stays_in_channel)
    }

    #[inline(always)]
    fn word<P: Packing>(&self, s: Word, d: Word) -> Word {
        let stays_in_channel = word::pinned(each_pixel::<P>(P::BLENDED & !P::LOW_BITS) >> 1);
        (s >> 1 & stays_in_channel) + (d >> 1 & stays_in_channel)
    }

    #[inline(always)]
    fn vector<P: Packing, V: Lanes>(&self, s: V, d: V) -> V {
        // Masking first lets one instruction do both shifts and the addition.
        let upper_bits = P::BLENDED & !P::LOW_BITS;
        s.mask(upper_bits).halving_add(d.mask(upper_bits))
    }
}
