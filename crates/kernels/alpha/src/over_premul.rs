//! The formula is in [`AddUncovered::pixel`]. These versions give the same bits faster:
//!
//! - [`registers::add_uncovered`]: one 16-bit pixel in an ordinary register.
//! - `cortex_m0`: a whole row, in assembly.

use core::marker::PhantomData;

use blit_lanes::prelude::*;
use blit_lerp::registers;

use crate::choices::{AsBytes, AsWords, Order, SameOrder, SwappedOrder};
use crate::over::solid_words;

/// Porter-Duff "over" for a premultiplied source: `s + d * (255 - alpha) / 255`, rounded to nearest.
///
/// The destination is opaque or premultiplied, in either byte order. On 32 bits all four channels
/// are blended. On 16 the source is narrowed first, and a spare bit stays.
#[derive(Clone, Copy, Debug, Default)]
pub struct OverPremul;

impl Kernel for OverPremul {}

impl<S: Premultiplied, D: OpaqueOrPremultiplied> Blend<S, D> for OverPremul {
    #[inline]
    fn run(self, blit: Blit<'_, impl Dispatch, impl Key>) -> Result<(), Error> {
        if const { S::RED_IS_LOW == D::RED_IS_LOW } {
            Self::run_in::<D::Packing, SameOrder>(blit)
        } else {
            Self::run_in::<D::Packing, SwappedOrder>(blit)
        }
    }
}

impl OverPremul {
    #[doc(hidden)]
    #[inline(always)]
    pub fn run_in<P: Packing, R: Order>(blit: Blit<'_, impl Dispatch, impl Key>) -> Result<(), Error> {
        if const { P::IS_WORD } {
            blit.run(AddUncovered::<P, AsWords, R>(PhantomData))
        } else {
            blit.run(AddUncovered::<P, AsBytes, R>(PhantomData))
        }
    }
}

#[derive(Clone, Copy)]
struct AddUncovered<P, Held, R>(PhantomData<(P, Held, R)>);

impl<P: Packing, Held: Copy, R: Order> PixelOp for AddUncovered<P, Held, R> {
    type Src = FourBytes;
    type Dst = P;
    const HAS_COVER: bool = true;
    const HAS_ROW: bool = IS_CORTEX_M0 && P::GREEN_BITS == 6 && !R::SWAPS;

    /// A pixel with no alpha may still add light.
    #[inline(always)]
    fn is_clear(&self, s: u32) -> bool {
        s == 0
    }

    #[inline(always)]
    fn is_solid(&self, s: u32) -> bool {
        registers::uncovered(s) == 0
    }

    #[inline(always)]
    fn solid(&self, s: u32, d: u32, _: Phase) -> u32 {
        if P::IS_WORD {
            registers::packed::<P>(R::of_channels(registers::narrowed::<P>(s))) | d & P::TOP
        } else {
            R::of_pixel(s)
        }
    }

    #[inline(always)]
    fn pixel(&self, s: u32, d: u32, _: Phase) -> u32 {
        let uncovered = !s >> 24;
        let add = |s: u32, d: u32, max: u32| (s + div255(d * uncovered + 127)).min(max);
        let ordered = R::of_pixel(s);
        if P::IS_WORD {
            P::map_colours(P::narrow(FourBytes::unpack(ordered)), d, add)
        } else {
            P::map_channels(ordered, d, add)
        }
    }

    #[inline(always)]
    fn scalar(&self, s: u32, d: u32, phase: Phase) -> u32 {
        // Three bytes are read and written singly, and joining them in a register costs more than it saves.
        if P::BYTES == 3 {
            return self.pixel(s, d, phase);
        }
        if P::IS_WORD {
            return registers::add_uncovered::<P>(
                R::of_channels(registers::narrowed::<P>(s)),
                d,
                registers::uncovered(s),
            );
        }
        let uncovered = registers::of_bytes(0, word::from_pixel(d), s >> 24);
        word::to_pixel(word::saturating_sum::<FourBytes>(word::from_pixel(R::of_pixel(s)), uncovered))
    }

    #[cfg(target_arch = "arm")]
    #[inline(always)]
    fn row(&self, src: &[u8], _: &[u8], out: &mut [u8]) -> usize {
        crate::cortex_m0::over_premul::<P>(src, out)
    }
}

impl<P: Packing, R: Order> VectorOp for AddUncovered<P, AsWords, R> {
    type SrcShape = Split;
    type DstShape = Flat<P>;
    const CLEAR: Clear = Clear::WithNoBits;

    #[inline(always)]
    fn vector<V: Lanes>(&self, s: [V; 2], d: V, _: Phase) -> V {
        let [blue, green, red, alpha] = Split::channels::<V, false>(s);
        let [blue, green, red] = V::narrow::<P>(R::of_channels([blue, green, red]));
        let [old_blue, old_green, old_red] = d.unpack::<P>();
        let [outer_max, green_max, _] = P::unpack(P::COLOUR);
        let uncovered = blit_lerp::exact::weight_of(alpha.xor(d.splat(255)));
        let colour = V::pack::<P>([
            blue.add(old_blue.mul_round(uncovered)).min(d.splat(outer_max)),
            green.add(old_green.mul_round(uncovered)).min(d.splat(green_max)),
            red.add(old_red.mul_round(uncovered)).min(d.splat(outer_max)),
        ]);
        colour.or(d.mask(P::TOP))
    }

    #[inline(always)]
    fn has_solid(&self) -> bool {
        true
    }

    #[inline(always)]
    fn solid_vector<V: Lanes>(&self, s: [V; 2], d: V) -> V {
        solid_words::<P, R, V>(s, d)
    }
}

impl<P: Packing, R: Order> VectorOp for AddUncovered<P, AsBytes, R> {
    type SrcShape = Grouped<FourBytes>;
    type DstShape = Grouped<P>;
    const CLEAR: Clear = Clear::WithNoBits;

    #[inline(always)]
    fn vector<V: Lanes>(&self, s: V::Quads, d: V::Quads, _: Phase) -> V::Quads {
        R::of_quads::<V>(s).zip(d.left_uncovered_by(s), V::add_saturating_bytes)
    }

    #[inline(always)]
    fn has_solid(&self) -> bool {
        true
    }

    #[inline(always)]
    fn solid_vector<V: Lanes>(&self, s: V::Quads, _: V::Quads) -> V::Quads {
        R::of_quads::<V>(s)
    }
}
