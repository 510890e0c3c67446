//! The formula is in [`Scaling::pixel`]. [`registers::scaled`] gives the same bits for a word of pixels.

use blit_lanes::prelude::*;

use crate::registers;

/// The classic multiply fade: `d * a / 256` on each channel. It truncates, so prefer [`Dim`](crate::Dim).
#[derive(Clone, Copy, Debug)]
pub struct Scale {
    amount: u16,
}

impl Scale {
    /// 0 gives black and 256 the picture. More is an error when the kernel is used.
    pub const fn new(amount: u16) -> Self {
        Self { amount }
    }
}

impl Kernel for Scale {}

impl Ramp for Scale {
    fn at(progress: Progress) -> Self {
        Self::new(256 - progress.level(256) as u16)
    }
}

impl<F: Blendable> Fade<F> for Scale {
    #[inline]
    fn run(self, blit: Blit<'_, impl Dispatch, impl Key>) -> Result<(), Error> {
        Error::check_at_most("the scale amount", self.amount.into(), 256)?;
        if self.amount == 256 { blit.leave_unchanged() } else { blit.shade::<F>(Scaling(self.amount as u8)) }
    }
}

#[derive(Clone, Copy)]
struct Scaling(u8);

impl Mix for Scaling {
    const WORD_FORM: WordForm = WordForm::Short;

    #[inline(always)]
    fn pixel<P: Packing>(&self, _: u32, d: u32) -> u32 {
        P::map_colours(0, d, |_, d, _| (d * u32::from(self.0)) >> 8)
    }

    #[inline(always)]
    fn scalar<P: Packing>(&self, _: u32, d: u32) -> u32 {
        if !P::IS_WORD {
            return word::to_pixel(self.word::<P>(0, word::from_pixel(d)));
        }
        let amount = u32::from(self.0);
        let outer = P::spread_outer(d) * amount;
        let green = (d & P::GREEN) * amount;
        outer >> 8 & P::BLUE | green >> 8 & P::GREEN | outer >> 24 << P::RED_SHIFT | d & P::TOP
    }

    #[inline(always)]
    fn word<P: Packing>(&self, _: Word, d: Word) -> Word {
        registers::scaled::<P>(d, self.0.into())
    }

    #[inline(always)]
    fn vector<P: Packing, V: Lanes>(&self, _: V, d: V) -> V {
        let amount = u32::from(self.0);
        if P::IS_WORD && V::HAS_MUL_HIGH {
            // Each channel is scaled where it lies, and its fraction is masked off.
            let factor = d.splat(amount << 8);
            let (green, red) = (d.mask(P::GREEN).mul_high(factor), d.mask(P::RED).mul_high(factor));
            d.mask(P::BLUE).mul_high(factor).or(green.mask(P::GREEN)).or(red.mask(P::RED)).or(d.mask(P::TOP))
        } else if P::IS_WORD {
            // Each product is placed so that its top bits land on the channel, and the rest is masked off.
            let blue = d.mask(P::BLUE).mul_low(d.splat(amount)).shr(8);
            let green = d
                .mask(P::GREEN)
                .shr(P::GREEN_SHIFT)
                .mul_low(d.splat(amount))
                .shr(8 - P::GREEN_SHIFT)
                .mask(P::GREEN);
            let red =
                d.mask(P::RED).shr(P::RED_SHIFT).mul_low(d.splat(amount << (P::RED_SHIFT - 8))).mask(P::RED);
            blue.or(green).or(red).or(d.mask(P::TOP))
        } else {
            let top_amount = if P::BYTES == 4 { 256 } else { amount };
            let high = d.shr(8).mul_low(d.splat32(top_amount << 16 | amount));
            d.mask(0xFF).mul_low(d.splat(amount)).shr(8).or(high.mask(0xFF00))
        }
    }
}
