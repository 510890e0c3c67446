//! The exact blend's formula is [`exact::channel`]. These versions give the same bits faster:
//!
//! - [`exact`]: vectors of 16-bit pixels.
//! - [`vbmi`]: the same, with byte shuffles in place of two multiplies.
//! - [`registers`]: two or four pixels in an ordinary register.
//! - `cortex_m0.rs`: the same for a whole row, in assembly.
//! - [`table`](crate::table): cores with a slow multiply, or none.

use blit_lanes::arch::vbmi::Vbmi;
use blit_lanes::prelude::*;

use crate::registers::{self, Weights};
use crate::straight::StraightLerp;
use crate::table::{ByTable, Moves};
use crate::{exact, vbmi};

/// The exact blend, and the one to use: `(s*a + d*(255-a) + 127) / 255` on each channel.
///
/// Between pictures with straight alpha, each colour is weighted by its alpha too.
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
        match self.alpha {
            0 => blit.take_destination::<F>(),
            255 => blit.take_source::<F>(),
            alpha => {
                if const { F::ID.has_straight_alpha() } {
                    let key = blit.key();
                    blit.run(StraightLerp::new(alpha, key))
                } else if const { word::HAS_SLOW_MULTIPLY && F::Packing::IS_WORD } && blit.prefers_table() {
                    let (mix, moves) = (Weighted::new(alpha), &Moves::new(alpha));
                    blit.mix_channels::<F>(ByTable::<_, false> { mix, moves, colour: 0 })
                } else {
                    blit.mix::<F>(Weighted::new(alpha))
                }
            }
        }
    }
}

/// [`Lerp`] with no short cuts.
#[derive(Clone, Copy)]
pub struct Weighted(Weights, Vbmi);

impl Weighted {
    /// For any alpha.
    #[inline(always)]
    pub fn new(alpha: u8) -> Self {
        Self(Weights::new(alpha), Vbmi::detect())
    }
}

impl Mix for Weighted {
    const WORD_FORM: WordForm = WordForm::Long;
    const HAS_ROW: bool = IS_CORTEX_M0;

    #[inline(always)]
    fn pixel<P: Packing>(&self, s: u32, d: u32) -> u32 {
        P::map_channels(s, d, |s, d, _| exact::channel(s, d, self.0.alpha.into()))
    }

    #[inline(always)]
    fn scalar<P: Packing>(&self, s: u32, d: u32) -> u32 {
        if P::IS_WORD {
            self.0.of_pixel::<P>(s, d)
        } else {
            word::to_pixel(self.word::<P>(word::from_pixel(s), word::from_pixel(d)))
        }
    }

    #[inline(always)]
    fn word<P: Packing>(&self, s: Word, d: Word) -> Word {
        if P::IS_WORD { self.0.of_word::<P>(s, d) } else { registers::of_bytes(s, d, self.0.alpha.into()) }
    }

    #[inline(always)]
    fn vector<P: Packing, V: Lanes>(&self, s: V, d: V) -> V {
        if P::IS_WORD {
            let alpha = s.splat(self.0.alpha.into());
            // A closure here would not be sure to get the backend's instructions.
            let Some(looked_up) = vbmi::of_words::<P, V>(self.1, s, d, alpha) else {
                return exact::of_words_at::<P, V>(s, d, self.0.alpha);
            };
            looked_up
        } else {
            s.lerp_bytes(d, s.splat_bytes(self.0.alpha))
        }
    }

    #[cfg(target_arch = "arm")]
    #[inline(always)]
    fn row<P: Packing>(&self, src: &[u8], out: &mut [u8]) -> usize {
        crate::cortex_m0::lerp::<P>(self.0, src, out)
    }
}
