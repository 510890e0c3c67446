//! Drawing on a layer: a destination that has alpha of its own. A straight one needs a division for each pixel.

use core::marker::PhantomData;

use blit_lanes::op::shape::Registers;
use blit_lanes::prelude::*;
use blit_lerp::share::{mean, share};
use blit_lerp::{exact, registers};

use crate::choices::{Faint, Full, Opacity, Order, SameOrder};

/// `over`, from a straight-alpha source.
#[inline(always)]
pub(crate) fn over<D: Format, R: Order>(
    opacity: u8,
    blit: Blit<'_, impl Dispatch, impl Key>,
) -> Result<(), Error> {
    run_at::<D>(opacity, Sprite::<R>(PhantomData), blit)
}

#[inline(always)]
pub(crate) fn keyed_over<D: Format>(blit: Blit<'_, impl Dispatch, impl Key>) -> Result<(), Error> {
    let source = Sprite::<SameOrder>(PhantomData);
    if const { D::ID.is_premultiplied() } {
        blit.run_keyable(OnPremultiplied(source, Full))
    } else {
        blit.run_keyable(OnStraight(source, Full))
    }
}

#[inline(always)]
pub(crate) fn mask<D: Format>(
    colour: u32,
    opacity: u8,
    blit: Blit<'_, impl Dispatch, impl Key>,
) -> Result<(), Error> {
    run_at::<D>(opacity, Coverage { colour }, blit)
}

#[inline(always)]
pub fn fill<D: Format>(colour: u32, alpha: u8, blit: Blit<'_, impl Dispatch, impl Key>) -> Result<(), Error> {
    run_on::<D>(Fill { colour, alpha }, Full, blit)
}

/// Beside a straight layer's division an opacity costs little, so it gets no second loop.
#[inline(always)]
fn run_at<D: Format>(
    opacity: u8,
    source: impl Source,
    blit: Blit<'_, impl Dispatch, impl Key>,
) -> Result<(), Error> {
    if const { D::ID.is_premultiplied() } && opacity == 255 {
        run_on::<D>(source, Full, blit)
    } else {
        run_on::<D>(source, Faint(opacity), blit)
    }
}

#[inline(always)]
fn run_on<D: Format>(
    source: impl Source,
    opacity: impl Opacity,
    blit: Blit<'_, impl Dispatch, impl Key>,
) -> Result<(), Error> {
    if const { D::ID.is_premultiplied() } {
        blit.run(OnPremultiplied(source, opacity))
    } else {
        blit.run(OnStraight(source, opacity))
    }
}

/// Where each pixel's straight colour and its alpha come from.
trait Source: Copy {
    type Src: Packing;
    /// The source's shape beside whole pixels, and beside channels in 16-bit lanes.
    type ForQuads: Shape;
    type ForChannels: Shape;
    const CLEAR: Clear = Clear::WithNoAlpha;

    /// The colour, whose top byte may be anything, and the alpha.
    fn pixel(&self, s: u32) -> (u32, u32);
    /// The colours, and the alphas as a coverage. `like` only lends its type.
    fn quads<V: Lanes>(&self, s: Registers<Self::ForQuads, V>, like: V::Quads) -> (V::Quads, V::Quads);
    /// Blue, green, red and alpha.
    fn channels<V: Lanes>(&self, s: Registers<Self::ForChannels, V>, like: V) -> [V; 4];
}

#[derive(Clone, Copy)]
struct Sprite<R>(PhantomData<R>);

impl<R: Order> Source for Sprite<R> {
    type Src = FourBytes;
    type ForQuads = Grouped<FourBytes>;
    type ForChannels = Split<FourBytes>;

    #[inline(always)]
    fn pixel(&self, s: u32) -> (u32, u32) {
        (R::of_pixel(s), s >> 24)
    }

    #[inline(always)]
    fn quads<V: Lanes>(&self, s: V::Quads, _: V::Quads) -> (V::Quads, V::Quads) {
        (R::of_quads::<V>(s), s.coverage())
    }

    #[inline(always)]
    fn channels<V: Lanes>(&self, s: [V; 2], _: V) -> [V; 4] {
        let [blue, green, red, alpha] = Split::channels::<V, false>(s);
        let [blue, green, red] = R::of_channels([blue, green, red]);
        [blue, green, red, alpha]
    }
}

#[derive(Clone, Copy)]
struct Coverage {
    colour: u32,
}

impl Source for Coverage {
    type Src = OneByte;
    type ForQuads = Grouped<OneByte>;
    type ForChannels = Widened;

    #[inline(always)]
    fn pixel(&self, coverage: u32) -> (u32, u32) {
        (self.colour, coverage)
    }

    #[inline(always)]
    fn quads<V: Lanes>(&self, coverage: V::Quads, like: V::Quads) -> (V::Quads, V::Quads) {
        (like.splat(self.colour), coverage)
    }

    #[inline(always)]
    fn channels<V: Lanes>(&self, coverage: V, _: V) -> [V; 4] {
        with_colour(self.colour, coverage)
    }
}

#[derive(Clone, Copy)]
struct Fill {
    colour: u32,
    alpha: u8,
}

impl Source for Fill {
    type Src = NoBytes;
    type ForQuads = Flat<NoBytes>;
    type ForChannels = Flat<NoBytes>;
    const CLEAR: Clear = Clear::Never;

    #[inline(always)]
    fn pixel(&self, _: u32) -> (u32, u32) {
        (self.colour, self.alpha.into())
    }

    #[inline(always)]
    fn quads<V: Lanes>(&self, _: V, like: V::Quads) -> (V::Quads, V::Quads) {
        (like.splat(self.colour), like.splat(FourBytes::pack([self.alpha.into(); 3])))
    }

    #[inline(always)]
    fn channels<V: Lanes>(&self, _: V, like: V) -> [V; 4] {
        with_colour(self.colour, like.splat(self.alpha.into()))
    }
}

#[inline(always)]
fn with_colour<V: Lanes>(colour: u32, alpha: V) -> [V; 4] {
    let [blue, green, red] = FourBytes::unpack(colour);
    [alpha.splat(blue), alpha.splat(green), alpha.splat(red), alpha]
}

/// An opaque source, blended into all four channels.
#[derive(Clone, Copy)]
struct OnPremultiplied<I, O>(I, O);

impl<I: Source, O: Opacity> PixelOp for OnPremultiplied<I, O> {
    type Src = I::Src;
    type Dst = FourBytes;

    #[inline(always)]
    fn pixel(&self, s: u32, d: u32, _: Phase) -> u32 {
        let (colour, own_alpha) = self.0.pixel(s);
        let alpha = self.1.of_alpha(own_alpha);
        word::to_pixel(registers::of_bytes(
            word::from_pixel(colour | FourBytes::TOP),
            word::from_pixel(d),
            alpha,
        ))
    }
}

impl<I: Source, O: Opacity> VectorOp for OnPremultiplied<I, O> {
    type SrcShape = I::ForQuads;
    type DstShape = Grouped<FourBytes>;
    const CLEAR: Clear = I::CLEAR;

    #[inline(always)]
    fn vector<V: Lanes>(&self, s: Registers<I::ForQuads, V>, d: V::Quads, _: Phase) -> V::Quads {
        let (colours, coverage) = self.0.quads::<V>(s, d);
        colours.zip(d.splat(FourBytes::TOP), V::or).lerp_channels(d, self.1.of_coverage::<V>(coverage))
    }

    #[inline(always)]
    fn has_solid(&self) -> bool {
        O::IS_FULL
    }

    #[inline(always)]
    fn solid_vector<V: Lanes>(&self, s: Registers<I::ForQuads, V>, d: V::Quads) -> V::Quads {
        self.0.quads::<V>(s, d).0.zip(d.splat(FourBytes::TOP), V::or)
    }
}

/// The mean of the two colours, each weighted by how much of it shows.
#[derive(Clone, Copy)]
struct OnStraight<I, O>(I, O);

impl<I: Source, O: Opacity> PixelOp for OnStraight<I, O> {
    type Src = I::Src;
    type Dst = FourBytes;

    #[inline(always)]
    fn pixel(&self, s: u32, d: u32, _: Phase) -> u32 {
        let (colour, own_alpha) = self.0.pixel(s);
        let alpha = self.1.of_alpha(own_alpha);
        let source_weight = alpha * 255;
        let old_weight = (d >> 24) * (255 - alpha);
        let total = source_weight + old_weight;
        let mean = |s: u32, d: u32, _| {
            (s * source_weight + d * old_weight + total / 2).checked_div(total).unwrap_or(d)
        };
        FourBytes::map_colours(colour, d, mean) & FourBytes::COLOUR | div255(total + 127) << 24
    }
}

impl<I: Source, O: Opacity> VectorOp for OnStraight<I, O> {
    type SrcShape = I::ForChannels;
    type DstShape = Split<I::Src>;
    const HAS_STAGES: bool = true;
    const CLEAR: Clear = I::CLEAR;

    /// Most of a real layer is solid or clear, and needs no division.
    #[inline(always)]
    fn first_stage<V: Lanes>(&self, s: Registers<I::ForChannels, V>, d: [V; 2]) -> Stage<[V; 2], V> {
        let [old_blue, old_green, old_red, old_alpha] = Split::channels::<V, false>(d);
        let [blue, green, red, own_alpha] = self.0.channels::<V>(s, old_alpha);
        let (alpha, full) = (self.1.of_words(own_alpha), own_alpha.splat(255));
        if old_alpha.xor(full).is_zero() {
            return Stage::Done(Split::from_channels::<V, false>([
                exact::of_bytes_in_words(blue, old_blue, alpha),
                exact::of_bytes_in_words(green, old_green, alpha),
                exact::of_bytes_in_words(red, old_red, alpha),
                full,
            ]));
        }
        if old_alpha.is_zero() {
            let ([low, high], zero) =
                (Split::from_channels::<V, false>([blue, green, red, alpha]), alpha.splat(0));
            return Stage::Done([alpha.select_equal(zero, d[0], low), alpha.select_equal(zero, d[1], high)]);
        }
        let source_weight = alpha.mul_low(full);
        let total = source_weight.add(old_alpha.mul_low(alpha.xor(full)));
        // Where nothing shows, a total of 1 keeps the old colour and spares a division by 0.
        let one = alpha.splat(1);
        Stage::Divided(share(source_weight, total.sub_saturating(one).add(one)))
    }

    #[inline(always)]
    fn second_stage<V: Lanes>(
        &self,
        s: Registers<I::ForChannels, V>,
        d: [V; 2],
        share @ [_, total, _]: [V; 3],
    ) -> [V; 2] {
        let [old_blue, old_green, old_red, _] = Split::channels::<V, false>(d);
        let [blue, green, red, _] = self.0.channels::<V>(s, total);
        Split::from_channels::<V, false>([
            mean(old_blue, blue, share),
            mean(old_green, green, share),
            mean(old_red, red, share),
            total.div255_round(),
        ])
    }

    #[inline(always)]
    fn has_solid(&self) -> bool {
        self.1.level() == 255
    }

    #[inline(always)]
    fn solid_vector<V: Lanes>(&self, s: Registers<I::ForChannels, V>, d: [V; 2]) -> [V; 2] {
        Split::from_channels::<V, false>(self.0.channels::<V>(s, d[0]))
    }
}
