use blit_lanes::prelude::*;

/// Porter-Duff "over" on premultiplied pixels: `s + d * (255 - alpha) / 255` on all four channels,
/// rounded to nearest. An opaque destination is the same premultiplied or not, so it may be either.
#[derive(Clone, Copy, Debug, Default)]
pub struct OverPremul;

/// A destination with the byte order of the premultiplied source `S`.
pub trait Beneath<S>: Format {}
impl Beneath<Argb8888Premul> for Argb8888Premul {}
impl Beneath<Argb8888Premul> for Xrgb8888 {}
impl Beneath<Abgr8888Premul> for Abgr8888Premul {}
impl Beneath<Abgr8888Premul> for Xbgr8888 {}

impl Kernel for OverPremul {}

impl<S: Format, D: Beneath<S>> Blend<S, D> for OverPremul {
    #[inline]
    fn run(self, blit: Blit<'_, impl Dispatch, impl Key>) -> Result<(), Error> {
        blit.run(self)
    }
}

impl PixelOp for OverPremul {
    type Src = FourBytes;
    type Dst = FourBytes;

    #[inline(always)]
    fn pixel(&self, s: u32, d: u32, _: Phase) -> u32 {
        let uncovered = !s >> 24;
        FourBytes::map_channels(s, d, |s, d, _| (s + div255(d * uncovered + 127)).min(255))
    }
}

impl VectorOp for OverPremul {
    type SrcShape = Grouped<FourBytes>;
    type DstShape = Grouped<FourBytes>;

    #[inline(always)]
    fn vector<V: Lanes>(&self, s: V::Quads, d: V::Quads, _: Phase) -> V::Quads {
        s.zip(d.left_uncovered_by(s), V::add_saturating_bytes)
    }
}
