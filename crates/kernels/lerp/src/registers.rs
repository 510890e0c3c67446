//! The exact blend in ordinary registers, where a word's 16-bit lanes each hold one channel.
//!
//! A blend moves `d` by `(s - d) * alpha / 255`, rounded. For 5 bits, some whole `weight` near `alpha * 1024 / 255`
//! gives the same move as `((s - d) * weight + 512) >> 10` at every distance. That is one multiply and no division.
//!
//! Take the blue of two pixels at alpha 102, whose weight is 408. One goes from 3 towards 20, and one from 30 towards 5.
//!
//! | step | high lane | low lane |
//! |---|--:|--:|
//! | `s - d` | 17 | -25 |
//! | times 408 | 6,936 | -10,200 |
//! | plus `31 * 1024 + 512` | 39,192 | 22,056 |
//! | `>> 10` | 38 | 21 |
//! | less 31: the move | 7 | -10 |
//! | plus `d`: the result | 10 | 20 |
//!
//! The negative low lane borrows from the high one. The bias of 31 pays that back before any bit is read, since no move
//! is below -31. The moves are then added to the packed pixels, and the three biases leave in one subtraction.
//!
//! `pinned` changes no value. It stops the compiler from regrouping the steps into more instructions.

use blit_lanes::arch::arm::dsp;
use blit_lanes::op::word::{div255_in_high_bytes, pinned, pinned_pixel};
use blit_lanes::prelude::*;
use blit_lanes::vector::exact_weights;

/// The bits of fraction in a weight. They leave six in a lane for a change of either sign to five bits.
pub const FRACTION: u32 = 10;
pub const HALF: u32 = 1 << (FRACTION - 1);
pub const WHOLE_PARTS: Word = each_16(u32::MAX << FRACTION);

/// For each alpha, what to add to 4 times it for a weight that blends 5 bits exactly. It takes half the weights' flash.
static WEIGHT_EXCESS: [u8; 256] = {
    let (weights, mut excesses) = (exact_weights(31, FRACTION), [0; 256]);
    let mut alpha = 0;
    while alpha < 256 {
        excesses[alpha] = (weights[alpha] - 4 * alpha as u16) as u8;
        alpha += 1;
    }
    excesses
};

/// One alpha, ready for 16-bit pixels.
#[derive(Clone, Copy)]
pub struct Weights {
    pub alpha: u8,
    /// For red and blue. Green may have six bits, which would overflow a lane this way.
    pub outer: u16,
}

impl Weights {
    #[inline(always)]
    pub fn new(alpha: u8) -> Self {
        Self { alpha, outer: 4 * u16::from(alpha) + u16::from(WEIGHT_EXCESS[usize::from(alpha)]) }
    }

    /// How far each lane of red or blue moves, plus 31, above a fraction.
    #[inline(always)]
    fn outer_moves(self, s: Word, d: Word) -> Word {
        let bias = pinned(each_16((31 << FRACTION) + HALF));
        s.wrapping_sub(d).wrapping_mul(pinned(self.outer.into())).wrapping_add(bias)
    }

    /// How far each lane of green moves, plus its maximum, in the lane's high byte.
    #[inline(always)]
    fn green_moves<P: Packing>(self, s: Word, d: Word) -> Word {
        let bias = pinned(each_16(255 * (P::GREEN >> P::GREEN_SHIFT) + 128));
        div255_in_high_bytes(s.wrapping_sub(d).wrapping_mul(self.alpha.into()).wrapping_add(bias))
    }

    /// A word of 16-bit pixels. No channel leaves its range, so the moves add to the packed pixels.
    #[inline(always)]
    pub fn of_word<P: Packing>(self, s: Word, d: Word) -> Word {
        let blue = pinned(self.outer_moves(blues::<P>(s), blues::<P>(d)) & WHOLE_PARTS);
        let red = pinned(self.outer_moves(reds::<P>(s), reds::<P>(d)) & WHOLE_PARTS);
        let green = pinned(self.green_moves::<P>(greens::<P>(s), greens::<P>(d)) >> 8 & LOW_BYTES);
        let with_blue = pinned(d.wrapping_add(blue >> FRACTION));
        let with_red = pinned(with_blue.wrapping_add(red << (P::RED_SHIFT - FRACTION)));
        with_red.wrapping_add(green << P::GREEN_SHIFT).wrapping_sub(each_16(P::COLOUR))
    }

    /// One 16-bit pixel, with red and blue in one multiply.
    #[inline(always)]
    pub fn of_pixel<P: Packing>(self, s: u32, d: u32) -> u32 {
        let spread = |pixel: u32| word::from_pixel(P::spread_outer(pixel));
        let outer = word::to_pixel(self.outer_moves(spread(s), spread(d)));
        let green = green_moved_in_place::<P>(s, d, self.alpha.into());
        d.wrapping_sub(P::RED | P::BLUE)
            .wrapping_add(outer >> FRACTION & 63)
            .wrapping_add(outer >> (16 + FRACTION) << P::RED_SHIFT)
            .wrapping_add(green)
            & P::ALL
    }
}

#[inline(always)]
pub fn blues<P: Packing>(pixels: Word) -> Word {
    pixels & each_16(P::BLUE)
}

#[inline(always)]
pub fn greens<P: Packing>(pixels: Word) -> Word {
    pixels >> P::GREEN_SHIFT & each_16(P::GREEN >> P::GREEN_SHIFT)
}

#[inline(always)]
pub fn reds<P: Packing>(pixels: Word) -> Word {
    blues::<P>(pixels >> P::RED_SHIFT)
}

/// An alpha with 16 bits of fraction. At 5 or 6 bits, `257 / 65536` is near enough to `1 / 255`.
#[inline(always)]
fn weight_of(alpha: u32) -> u32 {
    alpha * 257
}

/// How far a channel of up to 6 bits moves, as a signed number.
#[inline(always)]
fn moved(s: u32, d: u32, alpha: u32) -> u32 {
    let fixed_point =
        s.wrapping_sub(d).wrapping_mul(weight_of(alpha)).wrapping_add(word::to_pixel(pinned(0x8000)));
    (fixed_point.cast_signed() >> 16).cast_unsigned()
}

/// [`moved`] for the green of two 16-bit pixels, which stays where it lies.
#[inline(always)]
fn green_moved_in_place<P: Packing>(s: u32, d: u32, alpha: u32) -> u32 {
    let distance = (s & P::GREEN).wrapping_sub(d & P::GREEN);
    let fixed_point = distance.wrapping_mul(weight_of(alpha)).wrapping_add(0x8000 << P::GREEN_SHIFT);
    (fixed_point.cast_signed() >> 16).cast_unsigned() & !P::BLUE
}

/// Every byte of a word, two or four to a multiply.
#[inline(always)]
pub fn of_bytes(s: Word, d: Word, alpha: u32) -> Word {
    let alpha = word::from_pixel(alpha);
    let blend = |s: Word, d: Word| {
        div255_in_high_bytes((s & LOW_BYTES) * alpha + (d & LOW_BYTES) * (255 - alpha) + each_16(128))
    };
    blend(s, d) >> 8 & LOW_BYTES | blend(s >> 8, d >> 8) & !LOW_BYTES
}

/// The colour of a 32-bit pixel as blue, green and red at the depths of `P`.
#[inline(always)]
pub fn narrowed<P: Packing>(pixel: u32) -> [u32; 3] {
    let (bytes, max) = (FourBytes::unpack(pixel), P::unpack(P::COLOUR));
    // A build for size would leave `map` as a call.
    match [
        dsp::rounded_product(bytes[0], max[0] * 0x0101_0101, None),
        dsp::rounded_product(bytes[1], max[1] * 0x0101_0101, None),
        dsp::rounded_product(bytes[2], max[2] * 0x0101_0101, None),
    ] {
        [Some(blue), Some(green), Some(red)] if P::IS_WORD => [blue, green, red],
        _ => P::narrow_channels(pixel),
    }
}

#[inline(always)]
pub fn packed<P: Packing>([blue, green, red]: [u32; 3]) -> u32 {
    P::pack([blue, pinned_pixel(green), pinned_pixel(red)])
}

/// Blends blue, green and red, at the depths of `P`, into one pixel at an alpha of its own. The spare bits stay.
#[inline(always)]
pub fn into_pixel<P: Packing>([blue, green, red]: [u32; 3], d: u32, alpha: u32) -> u32 {
    if !P::IS_WORD {
        let blended = of_bytes(word::from_pixel(P::pack([blue, green, red])), word::from_pixel(d), alpha);
        return word::to_pixel(blended) & P::COLOUR | d & P::TOP;
    }
    let [old_blue, old_green, old_red] = P::unpack(d);
    let red_move = pinned_pixel(moved(red, old_red, alpha));
    // A green that stays in place needs two masks.
    let green_move = if word::MASKS_COST_REGISTERS {
        pinned_pixel(moved(green, old_green, alpha)) << P::GREEN_SHIFT
    } else {
        green_moved_in_place::<P>(green << P::GREEN_SHIFT, d, alpha)
    };
    let with_blue = pinned_pixel(d.wrapping_add(moved(blue, old_blue, alpha)));
    pinned_pixel(with_blue.wrapping_add(green_move)).wrapping_add(red_move << P::RED_SHIFT)
}

/// 255 less the alpha of a 32-bit pixel.
#[inline(always)]
pub fn uncovered(pixel: u32) -> u32 {
    word::to_pixel(pinned(word::from_pixel(!pixel >> 24)))
}

/// Adds blue, green and red, at the depths of `P`, to `uncovered / 255` of a 16-bit pixel. The spare bit stays.
#[inline(always)]
pub fn add_uncovered<P: Packing>(colour: [u32; 3], d: u32, uncovered: u32) -> u32 {
    let (old, max) = (P::unpack(d), P::unpack(P::COLOUR));
    P::pack([
        plus_share(colour[0], old[0], uncovered, max[0]),
        plus_share(colour[1], old[1], uncovered, max[1]),
        plus_share(colour[2], old[2], uncovered, max[2]),
    ]) | d & P::TOP
}

/// `channel + old * share / 255`, up to `max`.
#[inline(always)]
fn plus_share(channel: u32, old: u32, share: u32, max: u32) -> u32 {
    let sum = dsp::rounded_product(old << 16, weight_of(share), Some(channel));
    dsp::saturated(sum.unwrap_or(channel + moved(old, 0, share)), max)
}

/// [`into_pixel`] for a colour that is packed as the pixel is.
#[inline(always)]
pub fn colour_into_pixel<P: Packing>(colour: u32, d: u32, alpha: u32) -> u32 {
    if P::IS_WORD
        && let Some(blended) = dsp::colour_into_pixel::<P>(colour, d, weight_of(alpha))
    {
        return blended;
    }
    into_pixel::<P>(P::unpack(colour), d, alpha)
}
