//! Between formats of 8 bits a channel. `SWAP` exchanges red and blue.

use core::marker::PhantomData;

use blit_lanes::prelude::*;
use blit_lanes::vector::ZERO;

const OPAQUE: u32 = 0xFF00_0000;

#[inline(always)]
fn ordered<V: Lanes, const SWAP: bool>(pixels: V::Quads) -> V::Quads {
    if SWAP { pixels.swap_red_blue() } else { pixels }
}

#[derive(Clone, Copy)]
pub(crate) struct Repack<S, D, const SWAP: bool> {
    top_set: u32,
    packings: PhantomData<(S, D)>,
}

impl<S, D, const SWAP: bool> Repack<S, D, SWAP> {
    #[inline(always)]
    pub fn new(opaque: bool) -> Self {
        Self { top_set: if opaque { OPAQUE } else { 0 }, packings: PhantomData }
    }
}

impl<S: Packing, D: Packing, const SWAP: bool> PixelOp for Repack<S, D, SWAP> {
    type Src = S;
    type Dst = D;
    const READS_DST: bool = false;

    #[inline(always)]
    fn pixel(&self, s: u32, _: u32, _: Phase) -> u32 {
        swap_red_blue::<SWAP>(s) | self.top_set & D::TOP
    }
}

impl<S: Packing, D: Packing, const SWAP: bool> VectorOp for Repack<S, D, SWAP> {
    type SrcShape = Grouped<S>;
    type DstShape = Grouped<D>;

    #[inline(always)]
    fn vector<V: Lanes>(&self, s: V::Quads, _: V::Quads, _: Phase) -> V::Quads {
        ordered::<V, SWAP>(s).zip(s.splat(self.top_set & D::TOP), V::or)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Premultiply<const SWAP: bool>;

impl<const SWAP: bool> PixelOp for Premultiply<SWAP> {
    type Src = FourBytes;
    type Dst = FourBytes;
    const READS_DST: bool = false;

    #[inline(always)]
    fn pixel(&self, s: u32, _: u32, _: Phase) -> u32 {
        FourBytes::map_colours(0, swap_red_blue::<SWAP>(s), |_, channel, _| div255(channel * (s >> 24) + 127))
    }
}

impl<const SWAP: bool> VectorOp for Premultiply<SWAP> {
    type SrcShape = Grouped<FourBytes>;
    type DstShape = Grouped<FourBytes>;

    #[inline(always)]
    fn vector<V: Lanes>(&self, s: V::Quads, _: V::Quads, _: Phase) -> V::Quads {
        // With 255 in place of alpha, scaling all four bytes by alpha gives it back.
        let inverse = s.zip(s.splat(u32::MAX), V::xor);
        ordered::<V, SWAP>(s).zip(s.splat(OPAQUE), V::or).left_uncovered_by(inverse)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Unpremultiply<const SWAP: bool>;

impl<const SWAP: bool> PixelOp for Unpremultiply<SWAP> {
    type Src = FourBytes;
    type Dst = FourBytes;
    const READS_DST: bool = false;

    #[inline(always)]
    fn pixel(&self, s: u32, _: u32, _: Phase) -> u32 {
        let alpha = s >> 24;
        let restore =
            |_, channel: u32, _| (channel * 255 + alpha / 2).checked_div(alpha).unwrap_or(0).min(255);
        FourBytes::map_colours(0, swap_red_blue::<SWAP>(s), restore)
    }
}

impl<const SWAP: bool> VectorOp for Unpremultiply<SWAP> {
    type SrcShape = Flat<FourBytes>;
    type DstShape = Flat<FourBytes>;

    #[inline(always)]
    fn vector<V: Lanes>(&self, s: V, _: V, _: Phase) -> V {
        let alphas = s.shuffle32([3, 3, 3, ZERO]);
        let ordered = if SWAP { s.shuffle32([2, 1, 0, 3]) } else { s };
        // Capping a channel at alpha caps the result at 255, and makes it 0 where alpha is.
        let colours = ordered.sub_bytes(ordered.sub_saturating_bytes(alphas));
        // The division is the longest wait, so on SSE2 it starts before alpha is in three bytes.
        let (alpha, ones) = if V::HAS_MUL_ROUND { (alphas, 0x01_0101) } else { (s.shr32(24), 1) };
        // The larger of alpha and 1, byte by byte, which is one instruction even on SSE2.
        let divisor = alpha.sub_saturating_bytes(s.splat32(ones)).sub_bytes(s.splat32(ones * 0xFF));
        let dividend = (RESTORING_DIVIDEND * f64::from(ones)) as f32;
        let factor = s.splat32(dividend.to_bits()).div_floats(divisor.to_floats()).truncate_floats();
        let (whole, fraction) = (factor.shuffle32([2, 3, 2, 3]), factor.shuffle32([0, 1, 0, 1]));
        let low = colours.shl(8).mul_high(fraction);
        let low = if V::HAS_MUL_ROUND { low.mul_round(s.splat(128)) } else { low.add(s.splat(128)).shr(8) };
        let high = colours.mask(0xFF00).mul_high(fraction).add(s.splat(128)).mask(0xFF00);
        // No product passes 255, so one multiply serves both bytes of a word.
        colours.mul_low(whole).add(low).add(high).or(s.and(s.splat32(OPAQUE)))
    }
}

/// Over alpha, it gives `255 / alpha` with 16 bits of fraction. Any excess from 250 to 280 makes every product exact.
const RESTORING_DIVIDEND: f64 = ((255 << 16) + 265) as f64;
