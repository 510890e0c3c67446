//! `(s * a + d * (255 - a) + 127) / 255`: the nearest value to the true blend.

use blit_lanes::arch::HAS_EIGHT_VECTORS;
use blit_lanes::prelude::*;
use blit_lanes::vector::exact_weights;

/// Green lies five bits up, which leaves ten for its weight. That is enough for 5 bits, and for 6 at 176 of the alphas.
const GREEN_WEIGHTS: &[[u16; 256]; 2] = &[exact_weights(31, 10), exact_weights(63, 10)];

#[inline(always)]
pub fn channel(s: u32, d: u32, alpha: u32) -> u32 {
    div255(s * alpha + d * (255 - alpha) + 127)
}

/// [`channel`] for a byte in each word.
#[inline(always)]
pub fn of_bytes_in_words<V: Lanes>(s: V, d: V, alpha: V) -> V {
    s.mul_low(alpha).add(d.mul_low(alpha.xor(alpha.splat(255)))).div255_round()
}

/// Blends blue, green and red, at the depths of `P`, into 16-bit pixels. The spare bit stays.
#[inline(always)]
pub fn into_words<P: Packing, V: Lanes>([blue, green, red]: [V; 3], d: V, alpha: V) -> V {
    let [old_blue, old_green, old_red] = d.unpack::<P>();
    add_moves::<P, V>([blue.sub(old_blue), green.sub(old_green), red.sub(old_red)], d, alpha)
}

/// [`into_words`] for a source that is packed too. Subtracting before shifting saves instructions.
#[inline(always)]
pub fn of_words<P: Packing, V: Lanes>(s: V, d: V, alpha: V) -> V {
    let green = s.mask(P::GREEN).sub(d.mask(P::GREEN)).shr_signed(P::GREEN_SHIFT);
    let [blue, red] = s.outer_distances::<P>(d);
    add_moves::<P, V>([blue, green, red], d, alpha)
}

/// [`of_words`] at one alpha. If it can, it multiplies green where that lies, which saves a shift.
#[inline(always)]
pub fn of_words_at<P: Packing, V: Lanes>(s: V, d: V, alpha: u8) -> V {
    let green_weight = GREEN_WEIGHTS[P::GREEN_BITS as usize - 5][usize::from(alpha)];
    // The compiler takes this branch out of a short loop, but not out of one that is unrolled four times.
    if P::GREEN_BITS == 6 && (V::UNROLL > 2 || green_weight == 0) {
        return of_words::<P, V>(s, d, s.splat(alpha.into()));
    }
    let (green, [blue, red]) = (s.mask(P::GREEN).sub(d.mask(P::GREEN)), s.outer_distances::<P>(d));
    let weight = weight_of(s.splat(alpha.into()));
    d.add(blue.mul_round(weight))
        .add(green.mul_round(s.splat(green_weight.into())).shl(P::GREEN_SHIFT))
        .add(red.mul_round(weight).shl(P::RED_SHIFT))
}

/// `alpha / 255` for [`Lanes::mul_round`]. At 5 or 6 bits, `alpha * 257 / 2` is close enough to be exact.
#[inline(always)]
pub fn weight_of<V: Lanes>(alpha: V) -> V {
    if HAS_EIGHT_VECTORS { alpha.times(257) } else { alpha.mul_low(alpha.splat(257)) }.shr(1)
}

/// Moves each channel of `d` by `alpha / 255` of its signed distance from the source. No channel leaves
/// its range, so the moves add to the packed pixel.
#[inline(always)]
fn add_moves<P: Packing, V: Lanes>([blue, green, red]: [V; 3], d: V, alpha: V) -> V {
    let weight = weight_of(alpha);
    d.add(blue.mul_round(weight))
        .add(green.mul_round(weight).shl(P::GREEN_SHIFT))
        .add(red.mul_round(weight).shl(P::RED_SHIFT))
}
