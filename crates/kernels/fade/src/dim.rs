//! A fade is a fill with black, so it runs [`fill`](crate::fill)'s versions. Only its vectors are its own.

use blit_lanes::prelude::*;
use blit_lerp::exact;
use blit_lerp::registers::Weights;

use crate::fill::Translucent;

/// The exact fade to black, and the one to use: `(d * a + 127) / 255` on each channel. Alpha and spare bits stay.
#[derive(Clone, Copy, Debug)]
pub struct Dim {
    amount: u8,
}

impl Dim {
    /// 0 gives black and 255 the picture.
    pub const fn new(amount: u8) -> Self {
        Self { amount }
    }
}

impl Kernel for Dim {}

impl Ramp for Dim {
    fn at(progress: Progress) -> Self {
        Self::new(255 - progress.level(255) as u8)
    }
}

impl<F: Blendable> Fade<F> for Dim {
    #[inline]
    fn run(self, blit: Blit<'_, impl Dispatch, impl Key>) -> Result<(), Error> {
        match self.amount {
            255 => blit.leave_unchanged(),
            amount => {
                let dimming = Dimming(Weights::new(255 - amount));
                dimming.as_fill().run_as::<F>(dimming, blit)
            }
        }
    }
}

/// The weights of a fill with black, which has the same bits.
#[derive(Clone, Copy)]
struct Dimming(Weights);

impl Dimming {
    #[inline(always)]
    fn as_fill(self) -> Translucent {
        Translucent { colour: 0, weights: self.0 }
    }
}

impl Mix for Dimming {
    const WORD_FORM: WordForm = WordForm::Long;
    const HAS_ROW: bool = Translucent::HAS_ROW;

    #[inline(always)]
    fn pixel<P: Packing>(&self, s: u32, d: u32) -> u32 {
        self.as_fill().pixel::<P>(s, d)
    }

    #[inline(always)]
    fn scalar<P: Packing>(&self, s: u32, d: u32) -> u32 {
        self.as_fill().scalar::<P>(s, d)
    }

    #[inline(always)]
    fn word<P: Packing>(&self, s: Word, d: Word) -> Word {
        self.as_fill().word::<P>(s, d)
    }

    #[inline(always)]
    fn row<P: Packing>(&self, src: &[u8], out: &mut [u8]) -> usize {
        self.as_fill().row::<P>(src, out)
    }

    #[inline(always)]
    fn vector<P: Packing, V: Lanes>(&self, _: V, d: V) -> V {
        let amount = u32::from(255 - self.0.alpha);
        // `amount / 255` in 65,536ths. Rounding a product with it is exact.
        let fraction = amount * 257 + amount / 128;
        if P::IS_WORD {
            let (weight, [blue, green, red]) = (exact::weight_of(d.splat(amount)), d.unpack::<P>());
            let outer = blue.mul_round(weight).insert_above(red.mul_round(weight), P::RED_SHIFT);
            let green = if V::HAS_MUL_HIGH {
                d.mask(P::GREEN)
                    .mul_high(d.splat(fraction))
                    .add(d.splat(1 << (P::GREEN_SHIFT - 1)))
                    .mask(P::GREEN)
            } else {
                green.mul_round(weight).shl(P::GREEN_SHIFT)
            };
            outer.or(green).or(d.mask(P::TOP))
        } else {
            d.scaled_bytes(if P::BYTES == 4 { P::pack([amount; 3]) | P::TOP } else { amount * 0x0101_0101 })
        }
    }
}
