//! Premultiplying and its inverse, and the adapters that let a blend or a fade work on pixels with alpha.
//!
//! A vector here holds whole 32-bit pixels, as they lie in memory.

use blit_pixels::packing::{FourBytes, NoBytes, Packing, div255};

use crate::op::forms::{Phase, PixelOp, VectorOp};
use crate::op::mix::Mix;
use crate::op::shape::Flat;
use crate::vector::{Lanes, ZERO};

const OPAQUE: u32 = FourBytes::TOP;

/// In place of a key: no colour has these bits.
pub const NO_KEY: u32 = u32::MAX;

#[inline(always)]
pub fn premultiplied_pixel(pixel: u32) -> u32 {
    FourBytes::map_colours(0, pixel, |_, channel, _| div255(channel * (pixel >> 24) + 127))
}

#[inline(always)]
pub fn unpremultiplied_pixel(pixel: u32) -> u32 {
    let alpha = pixel >> 24;
    FourBytes::map_colours(0, pixel, |_, channel, _| {
        (channel * 255 + alpha / 2).checked_div(alpha).unwrap_or(0).min(255)
    })
}

/// Each pixel's alpha in its three colour bytes. The top bytes are 0.
#[inline(always)]
pub fn alphas_of<V: Lanes>(pixels: V) -> V {
    pixels.shuffle32([3, 3, 3, ZERO])
}

#[inline(always)]
pub fn premultiplied<V: Lanes>(pixels: V) -> V {
    pixels.mul_div255_bytes(alphas_of(pixels).or(pixels.splat32(OPAQUE)))
}

#[inline(always)]
pub fn unpremultiplied<V: Lanes>(pixels: V) -> V {
    times_reciprocals(pixels, reciprocals(pixels))
}

/// The first stage of [`unpremultiplied`]: each pixel's alpha in its colour bytes, and 255 over that with 16 bits of fraction.
#[inline(always)]
pub fn reciprocals<V: Lanes>(s: V) -> [V; 2] {
    let alphas = alphas_of(s);
    // The division is the longest wait, so on SSE2 it starts before alpha is in three bytes.
    let (alpha, ones) = if V::HAS_MUL_ROUND { (alphas, 0x01_0101) } else { (s.shr32(24), 1) };
    // The larger of alpha and 1, byte by byte, which is one instruction even on SSE2.
    let divisor = alpha.sub_saturating_bytes(s.splat32(ones)).sub_bytes(s.splat32(ones * 0xFF));
    let dividend = (RESTORING_DIVIDEND * f64::from(ones)) as f32;
    [alphas, s.splat32(dividend.to_bits()).div_floats(divisor.to_floats()).truncate_floats()]
}

#[inline(always)]
pub fn times_reciprocals<V: Lanes>(s: V, [alphas, factor]: [V; 2]) -> V {
    // Capping a channel at alpha caps the result at 255, and makes it 0 where alpha is.
    let colours = s.sub_bytes(s.sub_saturating_bytes(alphas));
    let (whole, fraction) = (factor.shuffle32([2, 3, 2, 3]), factor.shuffle32([0, 1, 0, 1]));
    let low = colours.shl(8).mul_high(fraction);
    let low = if V::HAS_MUL_ROUND { low.mul_round(s.splat(128)) } else { low.add(s.splat(128)).shr(8) };
    let high = colours.mask(0xFF00).mul_high(fraction).add(s.splat(128)).mask(0xFF00);
    // No product passes 255, so one multiply serves both bytes of a word.
    colours.mul_low(whole).add(low).add(high).or(s.and(s.splat32(OPAQUE)))
}

/// Over alpha, it gives `255 / alpha` with 16 bits of fraction. Any excess from 250 to 280 makes every product exact.
const RESTORING_DIVIDEND: f64 = ((255 << 16) + 265) as f64;

/// `then` for the pixels in which `bits` are all 0, and `otherwise` for the rest.
#[inline(always)]
pub fn select_zero<V: Lanes>(bits: V, then: V, otherwise: V) -> V {
    bits.or(bits.shr32(16)).shuffle32([0, 1, 0, 1]).select_equal(bits.splat(0), then, otherwise)
}

/// A weighted average of two pictures with straight alpha. It blends their premultiplied forms, but where the two
/// alphas are equal it blends the colours as they are, which loses no precision.
#[derive(Clone, Copy)]
pub(crate) struct OnStraight<M> {
    mix: M,
    /// Beside the division a key costs little, so it gets no second loop.
    key: u32,
}

impl<M> OnStraight<M> {
    #[inline(always)]
    pub fn new(mix: M, key: Option<u32>) -> Self {
        Self { mix, key: key.map_or(NO_KEY, |key| key & FourBytes::COLOUR) }
    }
}

impl<M: Mix> PixelOp for OnStraight<M> {
    type Src = FourBytes;
    type Dst = FourBytes;

    #[inline(always)]
    fn pixel(&self, s: u32, d: u32, _: Phase) -> u32 {
        if s & FourBytes::COLOUR == self.key {
            d
        } else if (s ^ d) & OPAQUE == 0 {
            self.mix.pixel::<FourBytes>(s, d) & FourBytes::COLOUR | d & OPAQUE
        } else {
            unpremultiplied_pixel(self.mix.pixel::<FourBytes>(premultiplied_pixel(s), premultiplied_pixel(d)))
        }
    }
}

impl<M: Mix> VectorOp for OnStraight<M> {
    type SrcShape = Flat<FourBytes>;
    type DstShape = Flat<FourBytes>;

    #[inline(always)]
    fn vector<V: Lanes>(&self, s: V, d: V, _: Phase) -> V {
        let (alpha_bits, colour_bits) = (s.splat32(OPAQUE), s.splat32(FourBytes::COLOUR));
        let alphas_differ = s.xor(d).and(alpha_bits);
        let mixed = self.mix.vector::<FourBytes, V>(
            select_zero(alphas_differ, s, premultiplied(s)),
            select_zero(alphas_differ, d, premultiplied(d)),
        );
        let with_same_alpha = mixed.and(colour_bits).or(d.and(alpha_bits));
        let blended = select_zero(alphas_differ, with_same_alpha, unpremultiplied(mixed));
        select_zero(s.and(colour_bits).xor(s.splat32(self.key)), d, blended)
    }
}

/// A fade of the straight colours of premultiplied pixels.
#[derive(Clone, Copy)]
pub(crate) struct OnPremultiplied<M>(pub M);

impl<M: Mix> PixelOp for OnPremultiplied<M> {
    type Src = NoBytes;
    type Dst = FourBytes;

    #[inline(always)]
    fn pixel(&self, _: u32, d: u32, _: Phase) -> u32 {
        premultiplied_pixel(self.0.pixel::<FourBytes>(0, unpremultiplied_pixel(d)))
    }
}

impl<M: Mix> VectorOp for OnPremultiplied<M> {
    type SrcShape = Flat<NoBytes>;
    type DstShape = Flat<FourBytes>;

    #[inline(always)]
    fn vector<V: Lanes>(&self, s: V, d: V, _: Phase) -> V {
        premultiplied(self.0.vector::<FourBytes, V>(s, unpremultiplied(d)))
    }
}
