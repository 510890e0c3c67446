use blit_lanes::prelude::*;

/// `T(x, n)`: about `(16 - n) / 16` of each channel, as the sum of up to four shifts of the packed pixel.
#[derive(Clone, Copy)]
pub(crate) struct Terms {
    /// For shifts of 1 to 4, the bits that stayed in their channel, or 0 for a term not in use.
    masks: [u32; 4],
}

impl Terms {
    /// For a level from 1 to 16, on the channels that lie in `channels`.
    #[inline(always)]
    pub fn new<P: Packing>(level: u8, channels: u32) -> Self {
        let mask = |shift: u32| {
            let shifted_out = (P::LOW_BITS << shift) - P::LOW_BITS;
            let in_use = (16 - level) & (16 >> shift) != 0;
            if in_use { (channels & !shifted_out) >> shift } else { 0 }
        };
        Self { masks: [mask(1), mask(2), mask(3), mask(4)] }
    }

    #[inline(always)]
    pub fn of_pixel(&self, x: u32) -> u32 {
        let [half, quarter, eighth, sixteenth] = self.masks;
        (x >> 1 & half) + (x >> 2 & quarter) + (x >> 3 & eighth) + (x >> 4 & sixteenth)
    }

    #[inline(always)]
    pub fn of_word<P: Packing>(&self, x: Word) -> Word {
        let term = |shift: usize| x >> shift & each_pixel::<P>(self.masks[shift - 1]);
        term(1) + term(2) + term(3) + term(4)
    }

    /// The masks of a pixel's low two bytes serve every word.
    #[inline(always)]
    pub fn of_vector<V: Lanes>(&self, x: V) -> V {
        // Masking before the shifts leaves no bit to lose, so they can be nested or fused with the sums.
        let [first, second, third, fourth] = self.masks;
        let (a, b, c, d) = (x.mask(first << 1), x.mask(second << 2), x.mask(third << 3), x.mask(fourth << 4));
        if V::HAS_HALVING_ADD {
            a.halving_add(b.halving_add(c.halving_add(d.shr(1))))
        } else {
            a.shr(1).add(b.shr(2)).add(c.shr(3)).add(d.shr(4))
        }
    }
}
