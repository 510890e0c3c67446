//! The modes on a layer. `IS_STRAIGHT` says how the layer holds its colours.

use blit_lanes::op::alpha::{
    alphas_of, premultiplied, premultiplied_pixel, select_zero, unpremultiplied, unpremultiplied_pixel,
};
use blit_lanes::prelude::*;
use blit_lerp::registers;

use crate::mode::{Bytes, Channels, Colour, Mode};

/// Moves a straight source's colours to the mode's result, as far as the layer under them is opaque. Drawing that
/// source `over` the layer then completes the mode.
///
/// The layer is this op's source, and the pixels to draw are its destination.
#[derive(Clone, Copy)]
pub(crate) struct Backdrop<const IS_STRAIGHT: bool>(pub Mode);

impl<const IS_STRAIGHT: bool> Backdrop<IS_STRAIGHT> {
    /// `s * (1 - D) + D * B` from premultiplied colours, with no division.
    #[inline(always)]
    fn of_premultiplied<C: Channels>(self, s: C, layer: C, layer_alpha: C, white: C) -> C {
        let d = Mode::Darken.blend(layer, layer_alpha);
        match self.0 {
            Mode::Multiply => s.times(white.minus(layer_alpha).plus(d)),
            Mode::Screen => Mode::Screen.blend(s, d),
            mode => {
                let on_layer = s.times(layer_alpha);
                s.minus(on_layer).plus(mode.blend(on_layer, d))
            }
        }
    }
}

impl<const IS_STRAIGHT: bool> PixelOp for Backdrop<IS_STRAIGHT> {
    type Src = FourBytes;
    type Dst = FourBytes;

    #[inline(always)]
    fn pixel(&self, layer: u32, s: u32, _: Phase) -> u32 {
        let (of, alphas) = (Colour::<FourBytes>::of, FourBytes::pack([layer >> 24; 3]));
        if IS_STRAIGHT {
            registers::colour_into_pixel::<FourBytes>(self.0.blend(of(s), of(layer)).0, s, layer >> 24)
        } else {
            self.of_premultiplied(of(s), of(layer), of(alphas), of(u32::MAX)).0 | s & FourBytes::TOP
        }
    }
}

impl<const IS_STRAIGHT: bool> VectorOp for Backdrop<IS_STRAIGHT> {
    type SrcShape = Flat<FourBytes>;
    type DstShape = Flat<FourBytes>;

    /// The alphas have a top byte of 0, so the source's alpha stays.
    #[inline(always)]
    fn vector<V: Lanes>(&self, layer: V, s: V, _: Phase) -> V {
        let alphas = alphas_of(layer);
        if IS_STRAIGHT {
            self.0.blend(Bytes(s), Bytes(layer)).0.lerp_bytes(s, alphas)
        } else {
            self.of_premultiplied(Bytes(s), Bytes(layer), Bytes(alphas), Bytes(s.splat_bytes(255))).0
        }
    }
}

/// `add` or `subtract`, from a premultiplied source. Only `add` changes a layer's alpha. It suits a 32-bit screen too.
#[derive(Clone, Copy)]
pub(crate) struct Saturating<const IS_STRAIGHT: bool> {
    /// The source's bits to add, and those to subtract.
    added: u32,
    subtracted: u32,
}

impl<const IS_STRAIGHT: bool> Saturating<IS_STRAIGHT> {
    #[inline(always)]
    pub fn new(mode: Mode, format: PixelFormat) -> Self {
        let channels = if format.has_alpha() { FourBytes::ALL } else { FourBytes::COLOUR };
        let (added, subtracted) = if mode == Mode::Add { (channels, 0) } else { (0, FourBytes::COLOUR) };
        Self { added, subtracted }
    }
}

// Premultiplying a straight layer loses precision, so a pixel that gets nothing stays as it is.
impl<const IS_STRAIGHT: bool> PixelOp for Saturating<IS_STRAIGHT> {
    type Src = FourBytes;
    type Dst = FourBytes;

    #[inline(always)]
    fn pixel(&self, s: u32, d: u32, _: Phase) -> u32 {
        let change = |d: u32| {
            let sum = FourBytes::map_channels(s & self.added, d, |s, d, max| (d + s).min(max));
            FourBytes::map_colours(s & self.subtracted, sum, |s, d, _| d.saturating_sub(s))
        };
        match (IS_STRAIGHT, s & (self.added | self.subtracted)) {
            (false, _) => change(d),
            (true, 0) => d,
            (true, _) => unpremultiplied_pixel(change(premultiplied_pixel(d))),
        }
    }
}

impl<const IS_STRAIGHT: bool> VectorOp for Saturating<IS_STRAIGHT> {
    type SrcShape = Flat<FourBytes>;
    type DstShape = Flat<FourBytes>;

    #[inline(always)]
    fn vector<V: Lanes>(&self, s: V, d: V, _: Phase) -> V {
        let (added, subtracted) = (s.and(s.splat32(self.added)), s.and(s.splat32(self.subtracted)));
        let old = if IS_STRAIGHT { premultiplied(d) } else { d };
        let new = old.add_saturating_bytes(added).sub_saturating_bytes(subtracted);
        if IS_STRAIGHT { select_zero(added.or(subtracted), d, unpremultiplied(new)) } else { new }
    }
}
