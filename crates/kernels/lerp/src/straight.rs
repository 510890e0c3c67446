//! `lerp` of two pictures with straight alpha: the mean of the colours, each weighted by its share and its alpha.

use blit_lanes::op::alpha::NO_KEY;
use blit_lanes::prelude::*;

use crate::share::{mean, share};

#[derive(Clone, Copy)]
pub(crate) struct StraightLerp {
    alpha: u32,
    /// Beside the division a key costs little, so it gets no second loop.
    key: u32,
}

impl StraightLerp {
    /// The alpha must be from 1 to 254, so that only two clear pixels have no weight.
    #[inline(always)]
    pub fn new(alpha: u8, key: Option<u32>) -> Self {
        Self { alpha: alpha.into(), key: key.map_or(NO_KEY, |key| key & FourBytes::COLOUR) }
    }

    /// `blended`, but `d` where the source is the key.
    #[inline(always)]
    fn keyed<V: Lanes>(&self, [low, high]: [V; 2], d: [V; 2], blended: [V; 2]) -> [V; 2] {
        if self.key == NO_KEY {
            return blended;
        }
        let misses_key = low.xor(low.splat(self.key)).or(high.mask(0xFF).xor(low.splat(self.key >> 16)));
        let zero = low.splat(0);
        [misses_key.select_equal(zero, d[0], blended[0]), misses_key.select_equal(zero, d[1], blended[1])]
    }
}

impl PixelOp for StraightLerp {
    type Src = FourBytes;
    type Dst = FourBytes;

    #[inline(always)]
    fn pixel(&self, s: u32, d: u32, _: Phase) -> u32 {
        if s & FourBytes::COLOUR == self.key {
            return d;
        }
        let (source_weight, old_weight) = ((s >> 24) * self.alpha, (d >> 24) * (255 - self.alpha));
        let alpha = div255(source_weight + old_weight + 127);
        // Two clear pixels blend as any two of equal alpha do.
        let (weight, total) = match source_weight + old_weight {
            0 => (self.alpha, 255),
            total => (source_weight, total),
        };
        let mean = |s: u32, d: u32, _| (s * weight + d * (total - weight) + total / 2) / total;
        FourBytes::map_colours(s, d, mean) & FourBytes::COLOUR | alpha << 24
    }
}

impl VectorOp for StraightLerp {
    type SrcShape = Split<FourBytes>;
    type DstShape = Split<FourBytes>;
    const HAS_STAGES: bool = true;

    /// Equal alphas, as in two opaque pictures, need no division.
    #[inline(always)]
    fn first_stage<V: Lanes>(&self, s: [V; 2], d: [V; 2]) -> Stage<[V; 2], V> {
        let (alpha, old_alpha) = (s[1].shr(8), d[1].shr(8));
        if alpha.xor(old_alpha).is_zero() {
            let amount = alpha.splat_bytes(self.alpha as u8);
            return Stage::Done(self.keyed(
                s,
                d,
                [s[0].lerp_bytes(d[0], amount), s[1].lerp_bytes(d[1], amount)],
            ));
        }
        let (zero, amount) = (alpha.splat(0), alpha.splat(self.alpha));
        let weight = alpha.mul_low(amount);
        let total = weight.add(old_alpha.mul_low(alpha.splat(255 - self.alpha)));
        Stage::Divided(share(
            total.select_equal(zero, amount, weight),
            total.select_equal(zero, alpha.splat(255), total),
        ))
    }

    #[inline(always)]
    fn second_stage<V: Lanes>(&self, s: [V; 2], d: [V; 2], share @ [_, total, _]: [V; 3]) -> [V; 2] {
        let [blue, green, red, _] = Split::channels::<V, false>(s);
        let [old_blue, old_green, old_red, _] = Split::channels::<V, false>(d);
        let blended = Split::from_channels::<V, false>([
            mean(old_blue, blue, share),
            mean(old_green, green, share),
            mean(old_red, red, share),
            // Two clear pixels were given a total of 255, and must stay clear.
            total.div255_round().min(s[1].or(d[1]).shr(8)),
        ]);
        self.keyed(s, d, blended)
    }
}
