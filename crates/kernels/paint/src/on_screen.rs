//! A mode on an opaque destination, from a source with the same order of colours.
//!
//! The modes share one loop for each packing. Its branch always goes one way, and costs far less than it saves in code.

use core::marker::PhantomData;

use blit_alpha::choices::{AsBytes, AsWords};
use blit_lanes::op::shape::KeyShape;
use blit_lanes::prelude::*;
use blit_lerp::{exact, registers};

use crate::mode::{Bytes, Channels, Colour, Mode, Words};

/// From 32-bit pixels with straight alpha.
#[inline(always)]
pub(crate) fn from_straight<P: Packing>(mode: Mode, blit: Blit<'_, impl Dispatch>) -> Result<(), Error> {
    if const { P::IS_WORD } {
        blit.run(FromStraight::<P, AsWords>(mode, PhantomData))
    } else {
        blit.run(FromStraight::<P, AsBytes>(mode, PhantomData))
    }
}

/// From pixels in the destination's format.
#[inline(always)]
pub(crate) fn from_opaque<P: Packing>(
    mode: Mode,
    opacity: u8,
    key: Option<u32>,
    blit: Blit<'_, impl Dispatch>,
) -> Result<(), Error> {
    let (opacity, key) = (opacity.into(), key.map_or(NO_KEY, |key| key & P::COLOUR));
    if const { P::IS_WORD } {
        blit.run(FromOpaque::<P, AsWords> { mode, opacity, key, types: PhantomData })
    } else {
        blit.run(FromOpaque::<P, AsBytes> { mode, opacity, key, types: PhantomData })
    }
}

/// `colour` is packed as `d` is.
#[inline(always)]
fn into_pixel<P: Packing>(mode: Mode, colour: u32, d: u32, alpha: u32) -> u32 {
    let weighted = || registers::colour_into_pixel::<P>(colour, 0, alpha);
    match mode {
        Mode::Add => P::map_colours(weighted(), d, |s, d, max| (d + s).min(max)),
        Mode::Subtract => P::map_colours(weighted(), d, |s, d, _| d.saturating_sub(s)),
        mode => {
            registers::colour_into_pixel::<P>(mode.blend(Colour::<P>::of(colour), Colour::of(d)).0, d, alpha)
        }
    }
}

#[inline(always)]
fn into_words<P: Packing, V: Lanes>(mode: Mode, colours: [V; 3], d: V, alpha: V) -> V {
    let (s, old) = (Words::<P, V>::of(colours), Words::of(d.unpack::<P>()));
    let weight = exact::weight_of(alpha);
    let colours = match mode {
        Mode::Add => s.zip(
            old,
            #[inline(always)]
            |s, d, max| d.add(s.mul_round(weight)).min(d.splat(max)),
        ),
        Mode::Subtract => old.excess_over(s.zip(
            old,
            #[inline(always)]
            |s, _, _| s.mul_round(weight),
        )),
        mode => return exact::into_words::<P, V>(mode.blend(s, old).0, d, alpha),
    };
    V::pack::<P>(colours.0).or(d.mask(P::TOP))
}

/// Passed by name, so long a method would not be inlined, and would lose the backend's instructions.
#[inline(always)]
pub(crate) fn weighted<V: Lanes>(s: V::Quads, alphas: V::Quads) -> V::Quads {
    s.zip(
        alphas,
        #[inline(always)]
        |s, alphas| s.mul_div255_bytes(alphas),
    )
}

#[inline(always)]
fn into_quads<V: Lanes>(mode: Mode, s: V::Quads, d: V::Quads, alphas: V::Quads) -> V::Quads {
    match mode {
        Mode::Add => d.zip(weighted::<V>(s, alphas), V::add_saturating_bytes),
        Mode::Subtract => d.zip(weighted::<V>(s, alphas), V::sub_saturating_bytes),
        mode => s
            .zip(
                d,
                #[inline(always)]
                |s, d| mode.blend(Bytes(s), Bytes(d)).0,
            )
            .lerp_colours(d, alphas),
    }
}

#[derive(Clone, Copy)]
struct FromStraight<P, Held>(Mode, PhantomData<(P, Held)>);

impl<P: Packing, Held: Copy> PixelOp for FromStraight<P, Held> {
    type Src = FourBytes;
    type Dst = P;
    const HAS_COVER: bool = true;
    const IS_LONG: bool = true;

    #[inline(always)]
    fn pixel(&self, s: u32, d: u32, _: Phase) -> u32 {
        into_pixel::<P>(self.0, P::pack(P::narrow_channels(s)), d, s >> 24)
    }

    #[inline(always)]
    fn is_clear(&self, s: u32) -> bool {
        s >> 24 == 0
    }
}

impl<P: Packing> VectorOp for FromStraight<P, AsWords> {
    type SrcShape = Split;
    type DstShape = Flat<P>;

    #[inline(always)]
    fn vector<V: Lanes>(&self, s: [V; 2], d: V, _: Phase) -> V {
        let [blue, green, red, alpha] = Split::channels::<V, false>(s);
        into_words::<P, V>(self.0, V::narrow::<P>([blue, green, red]), d, alpha)
    }
}

impl<P: Packing> VectorOp for FromStraight<P, AsBytes> {
    type SrcShape = Grouped<FourBytes>;
    type DstShape = Grouped<P>;

    #[inline(always)]
    fn vector<V: Lanes>(&self, s: V::Quads, d: V::Quads, _: Phase) -> V::Quads {
        into_quads::<V>(self.0, s, d, s.coverage())
    }
}

/// No colour has these bits.
const NO_KEY: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct FromOpaque<P, Held> {
    mode: Mode,
    opacity: u32,
    key: u32,
    types: PhantomData<(P, Held)>,
}

impl<P: Packing, Held: Copy> PixelOp for FromOpaque<P, Held> {
    type Src = P;
    type Dst = P;
    const IS_LONG: bool = true;

    #[inline(always)]
    fn pixel(&self, s: u32, d: u32, _: Phase) -> u32 {
        if s & P::COLOUR == self.key { d } else { into_pixel::<P>(self.mode, s & P::COLOUR, d, self.opacity) }
    }
}

impl<P: Packing> VectorOp for FromOpaque<P, AsWords> {
    type SrcShape = Flat<P>;
    type DstShape = Flat<P>;

    #[inline(always)]
    fn vector<V: Lanes>(&self, s: V, d: V, _: Phase) -> V {
        let drawn = into_words::<P, V>(self.mode, s.unpack::<P>(), d, d.splat(self.opacity));
        if self.key == NO_KEY { drawn } else { Flat::<P>::select_key::<V>(s, self.key, d, drawn) }
    }
}

impl<P: Packing> VectorOp for FromOpaque<P, AsBytes> {
    type SrcShape = Grouped<P>;
    type DstShape = Grouped<P>;

    #[inline(always)]
    fn vector<V: Lanes>(&self, s: V::Quads, d: V::Quads, _: Phase) -> V::Quads {
        let drawn = into_quads::<V>(self.mode, s, d, d.splat(self.opacity * 0x01_0101));
        if self.key == NO_KEY { drawn } else { s.select_colour(self.key, d, drawn) }
    }
}
