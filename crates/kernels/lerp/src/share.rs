//! An exact weighted mean of bytes in 16-bit lanes, with one division for all of a pixel's channels.

use blit_lanes::prelude::*;

/// A guess leaves a remainder that is less than this far outside its range, so 16 bits can tell on which side.
const MARGIN: u32 = 255;

/// The weight, the total, and an estimate of their quotient. The total must be from 1 to 255 * 255.
#[inline(always)]
pub fn share<V: Lanes>(weight: V, total: V) -> [V; 3] {
    [weight, total, estimate(weight, total)]
}

/// `from + ((to - from) * weight + total / 2) / total`, for a [`share`]. The estimate's guess is at most 1 off, and the
/// remainder of the division corrects it.
#[inline(always)]
pub fn mean<V: Lanes>(from: V, to: V, [weight, total, estimate]: [V; 3]) -> V {
    // Remainders are unsigned and comparisons signed, so both sides have their top bit flipped.
    let least = total.splat(MARGIN + 0x8000);
    let largest = total.add(total.splat(MARGIN + 0x8000 - 1));
    let distance = to.sub(from);
    let guess = distance.mul_round(estimate);
    let remainder = distance.mul_low(weight).sub(guess.mul_low(total)).add(total.shr(1).add(least));
    // A comparison that holds gives -1.
    from.add(guess).sub(remainder.above_signed(largest)).add(least.above_signed(remainder))
}

/// `weight / total` with 15 bits of fraction, to about the nearest. It stops just short of 1, to suit `mul_round`.
#[inline(always)]
fn estimate<V: Lanes>(weight: V, total: V) -> V {
    // The last place of 256.0 is worth 2^-15, so adding it leaves the rounded fraction in the low word.
    let (low_word, offset) = (weight.splat32(0xFFFF), weight.splat32(256_f32.to_bits()));
    let even =
        weight.and(low_word).to_floats().div_floats(total.and(low_word).to_floats()).add_floats(offset);
    let odd = weight.shr32(16).to_floats().div_floats(total.shr32(16).to_floats()).add_floats(offset);
    even.and(low_word).or(odd.shl32(16)).min(weight.splat(0x7FFF))
}
