//! Between 16-bit and 32-bit pixels. `SWAP` exchanges red and blue.

use core::marker::PhantomData;

use blit_lanes::prelude::*;

#[derive(Clone, Copy)]
pub(crate) struct Widen<P, const SWAP: bool> {
    /// 255 to make every pixel opaque, or 0 to widen its top bits.
    least_alpha: u32,
    packing: PhantomData<P>,
}

impl<P, const SWAP: bool> Widen<P, SWAP> {
    #[inline(always)]
    pub fn new(opaque: bool) -> Self {
        Self { least_alpha: if opaque { 255 } else { 0 }, packing: PhantomData }
    }
}

impl<P: Packing, const SWAP: bool> PixelOp for Widen<P, SWAP> {
    type Src = P;
    type Dst = FourBytes;

    #[inline(always)]
    fn pixel(&self, s: u32, _: u32, _: Phase) -> u32 {
        let alpha = (s >> P::TOP_SHIFT) * if P::TOP_SHIFT == 12 { 17 } else { 255 };
        swap_red_blue::<SWAP>(FourBytes::pack(P::widen(s))) | (alpha | self.least_alpha) << 24
    }
}

impl<P: Packing, const SWAP: bool> VectorOp for Widen<P, SWAP> {
    type SrcShape = Flat<P>;
    type DstShape = Split;

    #[inline(always)]
    fn vector<V: Lanes>(&self, s: V, _: [V; 2], _: Phase) -> [V; 2] {
        let alpha = match P::TOP_SHIFT {
            12 => s.widen_field(12, 4),
            15 => s.shr_signed(15).shr(8),
            _ => s.splat(255),
        };
        Split::from_channels::<V, SWAP>([
            s.widen_field(0, P::OUTER_BITS),
            s.widen_field(P::GREEN_SHIFT, P::GREEN_BITS),
            s.widen_field(P::RED_SHIFT, P::OUTER_BITS),
            alpha.or(s.splat(self.least_alpha)),
        ])
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Narrow<P, const SWAP: bool, const DITHER: bool> {
    /// The result's top bits to take from the source's alpha, and those to set.
    top_taken: u32,
    top_set: u32,
    /// Whether red and blue, and whether green, are dithered.
    dithers: [bool; 2],
    packing: PhantomData<P>,
}

impl<P, const SWAP: bool, const DITHER: bool> Narrow<P, SWAP, DITHER> {
    #[inline(always)]
    pub fn new(from: PixelFormat, to: PixelFormat, dithers: [bool; 2]) -> Self {
        let alpha = to.masks().alpha;
        let (top_taken, top_set) = if from.has_alpha() { (alpha, 0) } else { (0, alpha) };
        Self { top_taken, top_set, dithers, packing: PhantomData }
    }
}

impl<P: Packing, const SWAP: bool, const DITHER: bool> PixelOp for Narrow<P, SWAP, DITHER> {
    type Src = FourBytes;
    type Dst = P;
    const POSITIONAL: bool = DITHER;

    #[inline(always)]
    fn pixel(&self, s: u32, _: u32, phase: Phase) -> u32 {
        let ([blue, green, red], [outer_max, green_max, _]) =
            (FourBytes::unpack(swap_red_blue::<SWAP>(s)), P::unpack(P::COLOUR));
        let bias =
            |dithered: bool| if DITHER && dithered { 16 * u32::from(phase.thresholds()[0]) + 7 } else { 127 };
        let outer = |channel: u32| div255(channel * outer_max + bias(self.dithers[0]));
        let colour = P::pack([outer(blue), div255(green * green_max + bias(self.dithers[1])), outer(red)]);
        let top = if P::TOP_SHIFT == 12 { div255((s >> 24) * 15 + 127) << 12 } else { s >> 16 };
        colour | (top & self.top_taken | self.top_set) & P::TOP
    }
}

impl<P: Packing, const SWAP: bool, const DITHER: bool> VectorOp for Narrow<P, SWAP, DITHER> {
    type SrcShape = Split;
    type DstShape = Flat<P>;

    #[inline(always)]
    fn vector<V: Lanes>(&self, s: [V; 2], _: V, phase: Phase) -> V {
        let [blue, green, red, alpha] = Split::channels::<V, SWAP>(s);
        let channels = if DITHER {
            let ([outer, middle], outer_max) = (self.dithers, P::BLUE);
            let green_max = P::GREEN >> P::GREEN_SHIFT;
            [
                dither(blue, outer_max, outer, phase),
                dither(green, green_max, middle, phase),
                dither(red, outer_max, outer, phase),
            ]
        } else {
            V::narrow::<P>([blue, green, red])
        };
        let top = if P::TOP_SHIFT == 12 { alpha.narrow_to(4).shl(12) } else { s[1] };
        V::pack::<P>(channels).or(top.mask(self.top_taken & P::TOP).or(top.splat(self.top_set & P::TOP)))
    }
}

/// `(channel * max + bias) / 255`, with the pattern's bias if `dithered` and 127 if not.
#[inline(always)]
fn dither<V: Lanes>(channel: V, max: u32, dithered: bool, phase: Phase) -> V {
    let (step, offset) = if dithered { (16, 7) } else { (0, 127) };
    let thresholds = V::load_widened(channel.token(), phase.thresholds());
    // Adding 1 turns the high multiply by 257 into an exact division by 255.
    let bias = thresholds.mul_low(channel.splat(step)).add(channel.splat(offset + 1));
    channel.mul_low(channel.splat(max)).add(bias).mul_high(channel.splat(257))
}
