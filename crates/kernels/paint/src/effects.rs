//! The key, modulate, recolour and opacity, on a source that has been widened to 32 bits.

use blit_fade::{DimAlpha, Fill};
use blit_lanes::prelude::*;
use blit_lerp::exact;

pub(crate) const WHITE: [u8; 3] = [255; 3];

/// Colours are red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Effects {
    pub key: Option<u32>,
    pub modulate: [u8; 3],
    pub recolour: [u8; 3],
    pub strength: u8,
    pub opacity: u8,
}

impl Effects {
    pub const NONE: Self = Self { key: None, modulate: WHITE, recolour: [0; 3], strength: 0, opacity: 255 };

    #[inline]
    pub fn changes_colours(&self) -> bool {
        self.modulate != WHITE || self.strength != 0
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.key.is_none() && self.opacity == 255 && !self.changes_colours()
    }

    /// The tile's pixels have the order of colours of `source`, and are premultiplied if it is.
    #[inline(never)]
    pub fn apply(&self, source: PixelFormat, tile: &mut Tile<'_, impl Dispatch>) -> Result<(), Error> {
        if let Some(key) = self.key {
            tile.fade(|blit| blit.run(ClearKey(widened(key, source))))?;
        }
        let opacity = DimAlpha::new(self.opacity);
        if source.bytes() == 2 || source.is_premultiplied() {
            if self.changes_colours() {
                tile.fade(|blit| blit.run(AtDepth::new(self, source)))?;
            }
            return match self.opacity {
                255 => Ok(()),
                _ if source.is_premultiplied() => {
                    tile.fade(|blit| Fade::<Argb8888Premul>::run(opacity, blit))
                }
                _ => tile.fade(|blit| Fade::<Argb8888>::run(opacity, blit)),
            };
        }
        if self.opacity != 255 || self.modulate != WHITE {
            tile.fade(|blit| opacity.run_with_modulate(in_order_of(source, self.modulate), blit))?;
        }
        if self.strength != 0 {
            let recolour = Fill::new(in_order_of(source, self.recolour), self.strength);
            tile.fade(|blit| recolour.run_on_colours::<Argb8888>(blit))?;
        }
        Ok(())
    }
}

/// The colour at 8 bits a channel, with red where the format has it.
#[inline]
pub(crate) fn in_order_of(format: PixelFormat, [red, green, blue]: [u8; 3]) -> u32 {
    u32::from_le_bytes(if format.red_is_low() { [red, green, blue, 0] } else { [blue, green, red, 0] })
}

#[inline]
pub(crate) fn pixel_of([red, green, blue]: [u8; 3], format: PixelFormat) -> u32 {
    format.rgb(red, green, blue)
}

/// The bits of a format's three colour channels, from the lowest.
fn depths(format: PixelFormat) -> [u32; 3] {
    let masks = format.value_masks();
    [masks.blue, masks.green, masks.blue].map(u32::count_ones)
}

/// A pixel's three colour channels, from the lowest.
fn channels(pixel: u32, format: PixelFormat) -> [u32; 3] {
    let [outer, green, _] = depths(format);
    [(0, outer), (outer, green), (outer + green, outer)]
        .map(|(shift, bits)| pixel >> shift & ((1 << bits) - 1))
}

/// `(channel * widening(bits)) >> 8` repeats a channel's top bits to make 8.
fn widening(bits: u32) -> u32 {
    ((1 << bits) + 1) << (16 - 2 * bits)
}

/// No two colours widen to the same one, so a key can be compared after the source is widened.
fn widened(pixel: u32, format: PixelFormat) -> u32 {
    let (channels, depths) = (channels(pixel, format), depths(format));
    FourBytes::pack([0, 1, 2].map(|index| (channels[index] * widening(depths[index])) >> 8))
}

/// Makes the pixels of one colour clear.
#[derive(Clone, Copy)]
struct ClearKey(u32);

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
struct AtDepth {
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
    fn new(effects: &Effects, source: PixelFormat) -> Self {
        let [modulate, recolour] =
            [effects.modulate, effects.recolour].map(|colour| channels(pixel_of(colour, source), source));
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
