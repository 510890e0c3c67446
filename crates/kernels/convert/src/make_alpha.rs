//! Giving an opaque picture an alpha channel.

use blit_lanes::prelude::*;

/// Sets the destination's alpha from an [`A8`] source of the same size, such as a grey picture.
#[derive(Clone, Copy, Debug, Default)]
pub struct MergeAlpha;

impl Kernel for MergeAlpha {}

impl<D: StraightAlpha> Blend<A8, D> for MergeAlpha {
    #[inline]
    fn run(self, blit: Blit<'_, impl Dispatch, impl Key>) -> Result<(), Error> {
        blit.run(self)
    }
}

impl PixelOp for MergeAlpha {
    type Src = OneByte;
    type Dst = FourBytes;

    #[inline(always)]
    fn pixel(&self, grey: u32, d: u32, _: Phase) -> u32 {
        d & FourBytes::COLOUR | grey << 24
    }
}

impl VectorOp for MergeAlpha {
    type SrcShape = Grouped<OneByte>;
    type DstShape = Grouped<FourBytes>;

    #[inline(always)]
    fn vector<V: Lanes>(&self, grey: V::Quads, d: V::Quads, _: Phase) -> V::Quads {
        d.with_alpha(grey)
    }
}

/// Sets alpha to 0 where a pixel's colour is the key, and to 255 elsewhere.
#[derive(Clone, Copy, Debug)]
pub struct KeyToAlpha {
    key: u32,
}

impl KeyToAlpha {
    /// `key` is a pixel value of the surface's format. Its alpha takes no part in the comparison.
    pub const fn new(key: u32) -> Self {
        Self { key: key & FourBytes::COLOUR }
    }
}

impl Kernel for KeyToAlpha {}

impl<F: StraightAlpha> Fade<F> for KeyToAlpha {
    #[inline]
    fn run(self, blit: Blit<'_, impl Dispatch, impl Key>) -> Result<(), Error> {
        blit.run(self)
    }
}

impl PixelOp for KeyToAlpha {
    type Src = NoBytes;
    type Dst = FourBytes;

    #[inline(always)]
    fn pixel(&self, _: u32, d: u32, _: Phase) -> u32 {
        if d & FourBytes::COLOUR == self.key { self.key } else { d | FourBytes::TOP }
    }
}

impl VectorOp for KeyToAlpha {
    type SrcShape = Flat<NoBytes>;
    type DstShape = Grouped<FourBytes>;

    #[inline(always)]
    fn vector<V: Lanes>(&self, _: V, d: V::Quads, _: Phase) -> V::Quads {
        d.select_colour(self.key, d.splat(self.key), d.zip(d.splat(FourBytes::TOP), V::or))
    }
}
