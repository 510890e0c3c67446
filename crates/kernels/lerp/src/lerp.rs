use blit_lanes::prelude::*;

use crate::exact;

/// The exact blend, and the one to use: `(s*a + d*(255-a) + 127) / 255` on each channel.
#[derive(Clone, Copy, Debug)]
pub struct Lerp {
    alpha: u8,
}

impl Lerp {
    /// Alpha 0 gives the destination and 255 the source.
    pub const fn new(alpha: u8) -> Self {
        Self { alpha }
    }
}

impl Kernel for Lerp {}
impl Keyable for Lerp {}

impl Ramp for Lerp {
    fn at(progress: Progress) -> Self {
        Self::new(progress.level(255) as u8)
    }
}

impl<F: Blendable> Blend<F> for Lerp {
    #[inline]
    fn run(self, blit: Blit<'_, impl Dispatch, impl Key>) -> Result<(), Error> {
        blit.mix::<F>(self)
    }
}

impl Mix for Lerp {
    #[inline(always)]
    fn pixel<P: Packing>(&self, s: u32, d: u32) -> u32 {
        P::map_channels(s, d, |s, d, _| exact::channel(s, d, self.alpha.into()))
    }

    #[inline(always)]
    fn vector<P: Packing, V: Lanes>(&self, s: V, d: V) -> V {
        if P::IS_WORD {
            exact::of_words::<P, V>(s, d, s.splat(self.alpha.into()))
        } else {
            s.lerp_bytes(d, s.splat_bytes(self.alpha))
        }
    }
}
