//! To and from 16-bit pixels. `SWAP` exchanges red and blue.

use core::marker::PhantomData;

use blit_lanes::prelude::*;

/// Between the two byte orders of one 16-bit format, which the loads and stores see to.
#[derive(Clone, Copy)]
pub(crate) struct Reorder<S, D>(pub PhantomData<(S, D)>);

impl<S: Packing, D: Packing> PixelOp for Reorder<S, D> {
    type Src = S;
    type Dst = D;
    const READS_DST: bool = false;
    const WORD_FORM: WordForm = WordForm::Short;

    #[inline(always)]
    fn pixel(&self, s: u32, _: u32, _: Phase) -> u32 {
        s
    }

    #[inline(always)]
    fn word(&self, [s, _]: [Word; 2], _: Word) -> Word {
        s
    }
}

impl<S: Packing, D: Packing> VectorOp for Reorder<S, D> {
    type SrcShape = Flat<S>;
    type DstShape = Flat<D>;

    #[inline(always)]
    fn vector<V: Lanes>(&self, s: V, _: V, _: Phase) -> V {
        s
    }
}

/// From 555 to 565. Repeating green's top bit gives what widening it to 8 bits and rounding would.
#[derive(Clone, Copy)]
pub(crate) struct Deepen<D, const SWAP: bool>(pub PhantomData<D>);

impl<D: Packing, const SWAP: bool> PixelOp for Deepen<D, SWAP> {
    type Src = BitFields<2, 5, 5>;
    type Dst = D;
    const READS_DST: bool = false;
    const WORD_FORM: WordForm = WordForm::Long;

    #[inline(always)]
    fn pixel(&self, s: u32, _: u32, _: Phase) -> u32 {
        word::to_pixel(self.word([word::from_pixel(s), 0], 0))
    }

    #[inline(always)]
    fn word(&self, [s, _]: [Word; 2], _: Word) -> Word {
        let repeated = s >> 4 & each_16(0x20);
        if SWAP {
            (s & each_16(0x1F)) << 11 | (s & each_16(0x03E0)) << 1 | repeated | s >> 10 & each_16(0x1F)
        } else {
            (s & each_16(0x7FE0)) << 1 | repeated | s & each_16(0x1F)
        }
    }
}

impl<D: Packing, const SWAP: bool> VectorOp for Deepen<D, SWAP> {
    type SrcShape = Flat<BitFields<2, 5, 5>>;
    type DstShape = Flat<D>;

    #[inline(always)]
    fn vector<V: Lanes>(&self, s: V, _: V, _: Phase) -> V {
        let repeated = s.shr(4).mask(0x20);
        if SWAP {
            s.shl(11).or(s.mask(0x03E0).shl(1)).or(repeated).or(s.shr(10).mask(0x1F))
        } else {
            s.mask(0x7FE0).shl(1).or(repeated).or(s.mask(0x1F))
        }
    }
}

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
    const READS_DST: bool = false;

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
    packing: PhantomData<P>,
}

impl<P: Packing, const SWAP: bool, const DITHER: bool> Narrow<P, SWAP, DITHER> {
    #[inline(always)]
    fn top_of_pixel(&self, s: u32) -> u32 {
        let top = if P::TOP_SHIFT == 12 { div255((s >> 24) * 15 + 127) << 12 } else { s >> 16 };
        (top & self.top_taken | self.top_set) & P::TOP
    }

    #[inline(always)]
    pub fn new(from: PixelFormat, to: PixelFormat) -> Self {
        let alpha = to.masks().alpha;
        let (top_taken, top_set) = if from.has_alpha() { (alpha, 0) } else { (0, alpha) };
        Self { top_taken, top_set, packing: PhantomData }
    }
}

impl<P: Packing, const SWAP: bool, const DITHER: bool> PixelOp for Narrow<P, SWAP, DITHER> {
    type Src = FourBytes;
    type Dst = P;
    const READS_DST: bool = false;
    const POSITIONAL: bool = DITHER;
    const WORD_FORM: WordForm = if DITHER { WordForm::Missing } else { WordForm::Long };

    #[inline(always)]
    fn pixel(&self, s: u32, _: u32, phase: Phase) -> u32 {
        let [blue, green, red] = FourBytes::unpack(swap_red_blue::<SWAP>(s));
        let narrow = |channel: u32, bits: u32| {
            if DITHER {
                // Taking its top bits from a channel undoes their repetition, so a colour that fits is left alone.
                (channel - (channel >> bits) + (u32::from(phase.thresholds()[0]) >> (bits - 4))) >> (8 - bits)
            } else {
                div255(channel * ((1 << bits) - 1) + 127)
            }
        };
        let colour =
            P::pack([narrow(blue, P::OUTER_BITS), narrow(green, P::GREEN_BITS), narrow(red, P::OUTER_BITS)]);
        colour | self.top_of_pixel(s)
    }

    #[inline(always)]
    fn scalar(&self, s: u32, d: u32, phase: Phase) -> u32 {
        if DITHER {
            return self.pixel(s, d, phase);
        }
        let [blue, green, red] = P::narrow_channels(s);
        P::pack(if SWAP { [red, green, blue] } else { [blue, green, red] }) | self.top_of_pixel(s)
    }

    #[inline(always)]
    fn word(&self, [low, high]: [Word; 2], _: Word) -> Word {
        let (blues, reds) = if SWAP { (high, low) } else { (low, high) };
        let colour = narrow_lanes(blues, P::OUTER_BITS, 0)
            | narrow_lanes(low >> 8, P::GREEN_BITS, P::GREEN_SHIFT)
            | narrow_lanes(reds, P::OUTER_BITS, P::RED_SHIFT);
        let top = if P::TOP_SHIFT == 12 { narrow_lanes(high >> 8, 4, 12) } else { high };
        colour | top & each_16(self.top_taken & P::TOP) | each_16(self.top_set & P::TOP)
    }
}

/// Rounds the low byte of each 16-bit lane to `bits`, and puts it at `place`.
#[inline(always)]
fn narrow_lanes(lanes: Word, bits: u32, place: u32) -> Word {
    let (factor, bias, shift) = narrowing(bits);
    let scaled = (lanes & LOW_BYTES) * word::from_pixel(factor) + each_16(bias);
    let placed = if shift > place { scaled >> (shift - place) } else { scaled << (place - shift) };
    placed & each_16(((1 << bits) - 1) << place)
}

impl<P: Packing, const SWAP: bool, const DITHER: bool> VectorOp for Narrow<P, SWAP, DITHER> {
    type SrcShape = Split;
    type DstShape = Flat<P>;

    #[inline(always)]
    fn vector<V: Lanes>(&self, s: [V; 2], _: V, phase: Phase) -> V {
        let [blue, green, red, alpha] = Split::channels::<V, SWAP>(s);
        let colour = if DITHER {
            let thresholds = V::load_widened(blue.token(), phase.thresholds());
            dithered(blue, P::OUTER_BITS, 0, thresholds)
                .or(dithered(green, P::GREEN_BITS, P::GREEN_SHIFT, thresholds))
                .or(dithered(red, P::OUTER_BITS, P::RED_SHIFT, thresholds))
        } else {
            V::pack::<P>(V::narrow::<P>([blue, green, red]))
        };
        let top = if P::TOP_SHIFT == 12 { alpha.narrow_to(4).shl(12) } else { s[1] };
        colour.or(top.mask(self.top_taken & P::TOP).or(top.splat(self.top_set & P::TOP)))
    }
}

/// `channel - (channel >> bits)` is `(channel + 1) * max >> bits`, so one multiply and one shift dither it and put it at `place`.
#[inline(always)]
fn dithered<V: Lanes>(channel: V, bits: u32, place: u32, thresholds: V) -> V {
    let (max, up) = ((1 << bits) - 1, place.saturating_sub(8));
    let bias = thresholds.shr(bits - 4).shl(bits).add(channel.splat(max));
    let placed = channel.times(max << up).add(bias.shl(up)).shr(8 + up - place);
    if place == 0 { placed } else { placed.mask(max << place) }
}
