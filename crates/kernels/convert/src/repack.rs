//! Between formats of 8 bits a channel. `SWAP` exchanges red and blue.

use core::marker::PhantomData;

use blit_lanes::prelude::*;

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
    type SrcShape = Split;
    type DstShape = Split;

    #[inline(always)]
    fn vector<V: Lanes>(&self, s: [V; 2], _: [V; 2], _: Phase) -> [V; 2] {
        let [blue, green, red, alpha] = Split::channels::<V, SWAP>(s);
        let one = alpha.splat(1);
        let factor = restoring_factor(alpha.sub_saturating(one).add(one));
        // Capping a channel at alpha caps the result at 255, and makes it 0 where alpha is.
        Split::from_channels::<V, false>([
            rounded_product(blue.min(alpha), factor),
            rounded_product(green.min(alpha), factor),
            rounded_product(red.min(alpha), factor),
            alpha,
        ])
    }
}

/// Twice 255 with 16 bits of fraction, and a little more. Any excess from 246 to 478 makes every product exact.
const RESTORING_DIVIDEND: u32 = (510 << 16) + 360;

/// The whole part and the 16-bit fraction of `510 / alpha`, for an alpha above 0.
#[inline(always)]
fn restoring_factor<V: Lanes>(alpha: V) -> [V; 2] {
    let (low_word, high_word) = (alpha.splat32(0xFFFF), alpha.splat32(0xFFFF_0000));
    let even = alpha.splat32(RESTORING_DIVIDEND).divide32(alpha.and(low_word));
    let odd = alpha.splat32(RESTORING_DIVIDEND).divide32(alpha.shr32(16));
    [even.shr32(16).or(odd.and(high_word)), even.and(low_word).or(odd.shl32(16))]
}

#[inline(always)]
fn rounded_product<V: Lanes>(channel: V, [whole, fraction]: [V; 2]) -> V {
    channel.mul_low(whole).add(channel.mul_high(fraction)).add(channel.splat(1)).shr(1)
}
