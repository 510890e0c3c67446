//! Between formats of 8 bits a channel. `SWAP` exchanges red and blue.

use core::marker::PhantomData;

use blit_lanes::op::alpha::{premultiplied_pixel, reciprocals, times_reciprocals, unpremultiplied_pixel};
use blit_lanes::prelude::*;

const OPAQUE: u32 = 0xFF00_0000;

#[inline(always)]
fn ordered<V: Lanes, const SWAP: bool>(pixels: V::Quads) -> V::Quads {
    if SWAP { pixels.swap_red_blue() } else { pixels }
}

#[derive(Clone, Copy)]
pub struct Repack<S, D, const SWAP: bool> {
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

/// Moves alpha from the lowest byte to the top with `IS_UP`, and otherwise back.
#[derive(Clone, Copy)]
pub(crate) struct MoveAlpha<const IS_UP: bool, const SWAP: bool>;

impl<const IS_UP: bool, const SWAP: bool> PixelOp for MoveAlpha<IS_UP, SWAP> {
    type Src = FourBytes;
    type Dst = FourBytes;
    const READS_DST: bool = false;

    #[inline(always)]
    fn pixel(&self, s: u32, _: u32, _: Phase) -> u32 {
        if SWAP { s.swap_bytes() } else { s.rotate_right(if IS_UP { 8 } else { 24 }) }
    }
}

impl<const IS_UP: bool, const SWAP: bool> VectorOp for MoveAlpha<IS_UP, SWAP> {
    type SrcShape = Flat<FourBytes>;
    type DstShape = Flat<FourBytes>;

    #[inline(always)]
    fn vector<V: Lanes>(&self, s: V, _: V, _: Phase) -> V {
        let (s, bits) = if SWAP { (s.swap_bytes(), 16) } else { (s, if IS_UP { 8 } else { 24 }) };
        s.shr32(bits).or(s.shl32(32 - bits))
    }
}

#[derive(Clone, Copy)]
pub struct Premultiply<const SWAP: bool>;

impl<const SWAP: bool> PixelOp for Premultiply<SWAP> {
    type Src = FourBytes;
    type Dst = FourBytes;
    const READS_DST: bool = false;

    #[inline(always)]
    fn pixel(&self, s: u32, _: u32, _: Phase) -> u32 {
        premultiplied_pixel(swap_red_blue::<SWAP>(s))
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
pub struct Unpremultiply<const SWAP: bool>;

impl<const SWAP: bool> PixelOp for Unpremultiply<SWAP> {
    type Src = FourBytes;
    type Dst = FourBytes;
    const READS_DST: bool = false;

    #[inline(always)]
    fn pixel(&self, s: u32, _: u32, _: Phase) -> u32 {
        unpremultiplied_pixel(swap_red_blue::<SWAP>(s))
    }
}

impl<const SWAP: bool> VectorOp for Unpremultiply<SWAP> {
    type SrcShape = Flat<FourBytes>;
    type DstShape = Flat<FourBytes>;
    const HAS_STAGES: bool = true;

    #[inline(always)]
    fn first_stage<V: Lanes>(&self, s: V, _: V) -> Stage<V, V> {
        let [alphas, factor] = reciprocals(s);
        Stage::Divided([alphas, factor, s])
    }

    #[inline(always)]
    fn second_stage<V: Lanes>(&self, s: V, _: V, [alphas, factor, _]: [V; 3]) -> V {
        times_reciprocals(if SWAP { s.shuffle32([2, 1, 0, 3]) } else { s }, [alphas, factor])
    }
}
