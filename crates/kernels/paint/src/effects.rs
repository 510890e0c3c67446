//! The effects, and the ops that apply them to a source of 32 bits.

use core::marker::PhantomData;

use blit_fade::fill::Translucent;
use blit_fade::modulate::product;
use blit_lanes::prelude::*;
use blit_lerp::exact;
use blit_lerp::registers::Weights;

use crate::on_screen::weighted;

pub(crate) const WHITE: u32 = 0xFF_FFFF;

/// A colour as `0xRRGGBB`. A load of three bytes that were stored singly would stall.
#[inline(always)]
pub(crate) const fn hex([red, green, blue]: [u8; 3]) -> u32 {
    u32::from_le_bytes([blue, green, red, 0])
}

/// Colours are as [`hex`] gives them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Effects {
    pub key: Option<u32>,
    pub modulate: u32,
    pub recolour: u32,
    pub strength: u8,
    pub opacity: u8,
}

impl Effects {
    pub const NONE: Self = Self { key: None, modulate: WHITE, recolour: 0, strength: 0, opacity: 255 };

    #[inline]
    pub fn changes_colours(&self) -> bool {
        self.modulate != WHITE || self.strength != 0
    }

    #[inline(never)]
    pub fn of_colour(self, colour: u32) -> u32 {
        let modulated = FourBytes::map_colours(self.modulate, colour, product);
        FourBytes::map_colours(self.recolour, modulated, |s, d, _| exact::channel(s, d, self.strength.into()))
    }

    /// The recolouring, as a fade on this format.
    #[inline(always)]
    pub fn recolouring(&self, format: PixelFormat) -> Translucent {
        Translucent { colour: format.hex(self.recolour), weights: Weights::new(self.strength) }
    }
}

/// The colour at 8 bits a channel, with red in the lowest byte or in the third.
#[inline]
pub(crate) fn in_order_of(red_is_low: bool, colour: u32) -> u32 {
    if red_is_low { swap_red_blue::<true>(colour) } else { colour }
}

/// The bits of a format's three colour channels, from the lowest.
#[inline(never)]
fn depths(format: PixelFormat) -> [u32; 3] {
    let masks = format.value_masks();
    [masks.blue, masks.green, masks.blue].map(u32::count_ones)
}

/// A pixel's three colour channels, from the lowest.
#[inline(never)]
fn channels(pixel: u32, format: PixelFormat) -> [u32; 3] {
    let ([outer, green, _], pixel) = (depths(format), if format.alpha_is_low() { pixel >> 8 } else { pixel });
    [(0, outer), (outer, green), (outer + green, outer)]
        .map(|(shift, bits)| pixel >> shift & ((1 << bits) - 1))
}

/// `(channel * widening(bits)) >> 8` repeats a channel's top bits to make 8.
fn widening(bits: u32) -> u32 {
    ((1 << bits) + 1) << (16 - 2 * bits)
}

/// No two colours widen to the same one, so a key can be compared after the source is widened.
pub(crate) fn widened(pixel: u32, format: PixelFormat) -> u32 {
    let (channels, depths) = (channels(pixel, format), depths(format));
    FourBytes::pack([0, 1, 2].map(|index| (channels[index] * widening(depths[index])) >> 8))
}

/// One colour, whose alpha is the source's byte of coverage, or 255 if the source has no bytes.
#[derive(Clone, Copy)]
pub(crate) struct Colour<S>(u32, PhantomData<S>);

impl<S: Packing> Colour<S> {
    #[inline(always)]
    pub fn new(colour: u32) -> Self {
        Self(if S::BYTES == 0 { colour | FourBytes::TOP } else { colour }, PhantomData)
    }
}

impl<S: Packing> PixelOp for Colour<S> {
    type Src = S;
    type Dst = FourBytes;
    const READS_DST: bool = false;

    #[inline(always)]
    fn pixel(&self, coverage: u32, _: u32, _: Phase) -> u32 {
        self.0 | coverage << 24
    }
}

impl VectorOp for Colour<OneByte> {
    type SrcShape = Grouped<OneByte>;
    type DstShape = Grouped<FourBytes>;

    #[inline(always)]
    fn vector<V: Lanes>(&self, coverage: V::Quads, _: V::Quads, _: Phase) -> V::Quads {
        coverage.splat(self.0).with_alpha(coverage)
    }
}

impl VectorOp for Colour<NoBytes> {
    type SrcShape = Flat<NoBytes>;
    type DstShape = Flat<FourBytes>;

    #[inline(always)]
    fn vector<V: Lanes>(&self, none: V, _: V, _: Phase) -> V {
        none.splat32(self.0)
    }
}

/// Scales every bit of a pixel but those of `kept`, by a byte of alpha.
#[derive(Clone, Copy)]
pub(crate) struct ScaleAlpha {
    pub kept: u32,
}

impl PixelOp for ScaleAlpha {
    type Src = OneByte;
    type Dst = FourBytes;

    #[inline(always)]
    fn pixel(&self, alpha: u32, d: u32, _: Phase) -> u32 {
        FourBytes::map_channels(0, d, |_, d, max| product(alpha, d, max)) & !self.kept | d & self.kept
    }

    #[inline(always)]
    fn scalar(&self, alpha: u32, d: u32, _: Phase) -> u32 {
        word::to_pixel(blit_lerp::registers::of_bytes(word::from_pixel(d), 0, alpha)) & !self.kept
            | d & self.kept
    }
}

impl VectorOp for ScaleAlpha {
    type SrcShape = Grouped<OneByte>;
    type DstShape = Grouped<FourBytes>;

    #[inline(always)]
    fn vector<V: Lanes>(&self, alphas: V::Quads, d: V::Quads, _: Phase) -> V::Quads {
        weighted::<V>(d, alphas.with_alpha(alphas).zip(d.splat(self.kept), V::or))
    }
}

/// Makes the pixels of one colour clear.
#[derive(Clone, Copy)]
pub(crate) struct ClearKey(pub u32);

impl PixelOp for ClearKey {
    type Src = NoBytes;
    type Dst = FourBytes;

    #[inline(always)]
    fn pixel(&self, _: u32, d: u32, _: Phase) -> u32 {
        if d & FourBytes::COLOUR == self.0 { 0 } else { d }
    }
}

impl VectorOp for ClearKey {
    type SrcShape = Flat<NoBytes>;
    type DstShape = Grouped<FourBytes>;

    #[inline(always)]
    fn vector<V: Lanes>(&self, _: V, d: V::Quads, _: Phase) -> V::Quads {
        d.select_colour(self.0, d.splat(0), d)
    }
}

/// Modulate and recolour for the sources that the 8-bit fades do not suit: narrow ones, and premultiplied ones.
#[derive(Clone, Copy)]
pub(crate) struct AtDepth {
    channels: [ChannelEffect; 3],
    strength: u32,
    /// 255 for a straight source, and 0 for one whose new colour must be premultiplied.
    least_alpha: u32,
}

#[derive(Clone, Copy)]
struct ChannelEffect {
    max: u32,
    /// `65536 / max`, for the division of `modulate`.
    reciprocal: u32,
    widening: u32,
    modulate: u32,
    recolour: u32,
}

impl AtDepth {
    pub fn new(effects: &Effects, source: PixelFormat) -> Self {
        #[inline(never)]
        fn at_depth(colour: u32, source: PixelFormat) -> [u32; 3] {
            channels(source.hex(colour), source)
        }
        let [modulate, recolour] =
            [effects.modulate, effects.recolour].map(|colour| at_depth(colour, source));
        let depths = depths(source);
        let channels = [0, 1, 2].map(|index| {
            let max = (1 << depths[index]) - 1;
            let (modulate, recolour) = (modulate[index], recolour[index]);
            ChannelEffect {
                max,
                reciprocal: 65536 / max,
                widening: widening(depths[index]),
                modulate,
                recolour,
            }
        });
        let least_alpha = if source.is_premultiplied() { 0 } else { 255 };
        Self { channels, strength: effects.strength.into(), least_alpha }
    }

    #[inline(always)]
    fn of_channel(&self, effect: ChannelEffect, wide: u32, alpha: u32) -> u32 {
        let narrow = (wide * (effect.max + 1)) >> 8;
        let modulated = ((narrow * effect.modulate + effect.max / 2 + 1) * effect.reciprocal) >> 16;
        let target = div255(effect.recolour * alpha + 127);
        (exact::channel(target, modulated, self.strength) * effect.widening) >> 8
    }

    #[inline(always)]
    fn of_words<V: Lanes>(&self, effect: ChannelEffect, wide: V, alpha: V) -> V {
        let narrow = wide.mul_low(wide.splat(effect.max + 1)).shr(8);
        let product = narrow.mul_low(wide.splat(effect.modulate)).add(wide.splat(effect.max / 2 + 1));
        let modulated = product.mul_high(wide.splat(effect.reciprocal));
        let target = alpha.mul_low(wide.splat(effect.recolour)).div255_round();
        let sum =
            target.mul_low(wide.splat(self.strength)).add(modulated.mul_low(wide.splat(255 - self.strength)));
        sum.div255_round().mul_low(wide.splat(effect.widening)).shr(8)
    }
}

impl PixelOp for AtDepth {
    type Src = NoBytes;
    type Dst = FourBytes;

    #[inline(always)]
    fn pixel(&self, _: u32, d: u32, _: Phase) -> u32 {
        let ([low, green, high], alpha) = (FourBytes::unpack(d), d >> 24 | self.least_alpha);
        let colour = FourBytes::pack([
            self.of_channel(self.channels[0], low, alpha),
            self.of_channel(self.channels[1], green, alpha),
            self.of_channel(self.channels[2], high, alpha),
        ]);
        colour | d & FourBytes::TOP
    }
}

impl VectorOp for AtDepth {
    type SrcShape = Flat<NoBytes>;
    type DstShape = Split<NoBytes>;

    #[inline(always)]
    fn vector<V: Lanes>(&self, _: V, d: [V; 2], _: Phase) -> [V; 2] {
        let [low, green, high, own_alpha] = Split::channels::<V, false>(d);
        let alpha = own_alpha.or(own_alpha.splat(self.least_alpha));
        Split::from_channels::<V, false>([
            self.of_words(self.channels[0], low, alpha),
            self.of_words(self.channels[1], green, alpha),
            self.of_words(self.channels[2], high, alpha),
            own_alpha,
        ])
    }
}
