//! A mode on an opaque destination, from a straight-alpha source with the same order of colours.
//!
//! The modes share one loop for each packing. Its branch always goes one way, and costs far less than it saves in code.

use core::marker::PhantomData;

use blit_alpha::choices::{AsBytes, AsWords};
use blit_lanes::prelude::*;
use blit_lerp::{exact, registers};

use crate::Mode;
use crate::mode::{Bytes, Channels, Colour, Words};

#[inline(always)]
pub(crate) fn draw<P: Packing>(mode: Mode, blit: Blit<'_, impl Dispatch>) -> Result<(), Error> {
    if const { P::IS_WORD } {
        blit.run(OnScreen::<P, AsWords>(mode, PhantomData))
    } else {
        blit.run(OnScreen::<P, AsBytes>(mode, PhantomData))
    }
}

#[derive(Clone, Copy)]
struct OnScreen<P, Held>(Mode, PhantomData<(P, Held)>);

impl<P: Packing, Held: Copy> PixelOp for OnScreen<P, Held> {
    type Src = FourBytes;
    type Dst = P;
    const HAS_COVER: bool = true;
    const IS_LONG: bool = true;

    #[inline(always)]
    fn pixel(&self, s: u32, d: u32, _: Phase) -> u32 {
        let (colour, alpha) = (P::pack(P::narrow_channels(s)), s >> 24);
        let weighted = || registers::colour_into_pixel::<P>(colour, 0, alpha);
        match self.0 {
            Mode::Add => P::map_colours(weighted(), d, |s, d, max| (d + s).min(max)),
            Mode::Subtract => P::map_colours(weighted(), d, |s, d, _| d.saturating_sub(s)),
            mode => {
                let blended = mode.blend(Colour::<P>::of(colour), Colour::of(d));
                registers::colour_into_pixel::<P>(blended.0, d, alpha)
            }
        }
    }

    #[inline(always)]
    fn is_clear(&self, s: u32) -> bool {
        s >> 24 == 0
    }
}

impl<P: Packing> VectorOp for OnScreen<P, AsWords> {
    type SrcShape = Split;
    type DstShape = Flat<P>;

    #[inline(always)]
    fn vector<V: Lanes>(&self, s: [V; 2], d: V, _: Phase) -> V {
        let [blue, green, red, alpha] = Split::channels::<V, false>(s);
        let (s, old) = (Words::<P, V>::of(V::narrow::<P>([blue, green, red])), Words::of(d.unpack::<P>()));
        let weight = exact::weight_of(alpha);
        let colours = match self.0 {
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
}

impl<P: Packing> VectorOp for OnScreen<P, AsBytes> {
    type SrcShape = Grouped<FourBytes>;
    type DstShape = Grouped<P>;

    #[inline(always)]
    fn vector<V: Lanes>(&self, s: V::Quads, d: V::Quads, _: Phase) -> V::Quads {
        let alphas = s.coverage();
        match self.0 {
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
}

#[inline(always)]
fn weighted<V: Lanes>(s: V::Quads, alphas: V::Quads) -> V::Quads {
    s.zip(
        alphas,
        #[inline(always)]
        |s, alphas| s.mul_div255_bytes(alphas),
    )
}
