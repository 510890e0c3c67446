//! `(s * a + d * (255 - a) + 127) / 255`: the nearest value to the true blend.

use blit_lanes::prelude::*;

#[inline(always)]
pub fn channel(s: u32, d: u32, alpha: u32) -> u32 {
    div255(s * alpha + d * (255 - alpha) + 127)
}

/// Blends blue, green and red, at the depths of `P`, into 16-bit pixels. The spare bit stays.
///
/// At 5 or 6 bits, `alpha * 257 / 2` is close enough to `alpha / 255` in 15-bit fixed point that one
/// rounding multiply of the difference is exact. No channel leaves its range, so the three changes
/// can be added to the packed pixel.
#[inline(always)]
pub fn into_words<P: Packing, V: Lanes>([blue, green, red]: [V; 3], d: V, alpha: V) -> V {
    let weight = alpha.mul_low(alpha.splat(257)).shr(1);
    // Subtracting green in place saves a shift when the source is packed too.
    let green = green.shl(P::GREEN_SHIFT).sub(d.mask(P::GREEN)).shr_signed(P::GREEN_SHIFT);
    let [old_blue, _, old_red] = d.unpack::<P>();
    d.add(blue.sub(old_blue).mul_round(weight))
        .add(green.mul_round(weight).shl(P::GREEN_SHIFT))
        .add(red.sub(old_red).mul_round(weight).shl(P::RED_SHIFT))
}
