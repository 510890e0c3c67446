//! An exact weighted mean of bytes in 16-bit lanes, with one division for all of a pixel's channels.

use blit_lanes::prelude::*;

/// A guess leaves a remainder that is less than this far outside its range, so 16 bits can tell on which side.
const MARGIN: u32 = 255;

/// `weight / total`, for a total from 1 to 255 * 255.
#[derive(Clone, Copy)]
pub(crate) struct Share<V> {
    weight: V,
    total: V,
    estimate: V,
}

impl<V: Lanes> Share<V> {
    #[inline(always)]
    pub fn new(weight: V, total: V) -> Self {
        Self { weight, total, estimate: weight.share_of(total) }
    }

    /// `from + ((to - from) * weight + total / 2) / total`. The estimate's guess is at most 1 off, and the
    /// remainder of the division corrects it.
    #[inline(always)]
    pub fn of_the_way(self, from: V, to: V) -> V {
        let Self { weight, total, estimate } = self;
        let (one, margin) = (total.splat(1), total.splat(MARGIN));
        let distance = to.sub(from);
        let guess = distance.mul_round(estimate);
        let raised_half = total.shr(1).add(margin);
        let raised_remainder = distance.mul_low(weight).sub(guess.mul_low(total)).add(raised_half);
        let raised_largest = total.add(margin).sub(one);
        let value = from.add(guess);
        let value = raised_remainder.select_above(raised_largest, value.add(one), value);
        margin.select_above(raised_remainder, value.sub(one), value)
    }
}
