//! A fill's formula is [`exact::channel`], with a colour as the source. These versions give the same bits faster:
//!
//! - [`exact::into_words`]: vectors of 16-bit pixels.
//! - [`WeightedColour`]: two or four pixels in an ordinary register.
//! - `cortex_m0.rs`: the same for a whole row, in assembly.
//! - [`ByTable`]: cores with a slow multiply, or none.

use blit_alpha::layer;
use blit_lanes::op::mix::SOURCE;
use blit_lanes::prelude::*;
use blit_lerp::registers::{self, Weights};
use blit_lerp::table::{ByTable, Moves};
use blit_lerp::{Weighted, exact};

use crate::registers::WeightedColour;

/// The exact blend towards one colour: a translucent window, or a fade to any colour.
#[derive(Clone, Copy, Debug)]
pub struct Fill {
    colour: u32,
    alpha: u8,
}

impl Fill {
    /// `colour` is a pixel value of the surface's format. Alpha 255 paints it solid.
    ///
    /// On a layer the colour is straight, its own alpha is ignored, and the layer's alpha grows.
    pub const fn new(colour: u32, alpha: u8) -> Self {
        Self { colour, alpha }
    }

    #[doc(hidden)]
    pub const fn alpha(self) -> u8 {
        self.alpha
    }

    /// Changes the colours as on a screen, whatever alpha `F` has.
    #[doc(hidden)]
    #[inline(always)]
    pub fn run_on_colours<F: Format>(self, blit: Blit<'_, impl Dispatch, impl Key>) -> Result<(), Error> {
        let colour = self.colour & F::Packing::COLOUR;
        if self.alpha == 0 {
            blit.leave_unchanged()
        } else if const { F::Packing::BYTES == 3 } {
            match self.alpha {
                255 => blit.mix_with_colour(colour, SOURCE),
                alpha => blit.mix_with_colour(colour, Weighted::new(alpha)),
            }
        } else if self.alpha == 255 {
            blit.shade::<F>(Solid(colour))
        } else {
            let fill = Translucent { colour, weights: Weights::new(self.alpha) };
            fill.run_as::<F>(fill, blit)
        }
    }

    /// The result for one pixel of a screen.
    #[doc(hidden)]
    #[inline(always)]
    pub fn on_pixel<P: Packing>(self, d: u32) -> u32 {
        registers::into_pixel::<P>(P::unpack(self.colour), d, self.alpha.into())
    }
}

impl Kernel for Fill {}

impl Ramp for Fill {
    fn at(progress: Progress) -> Self {
        Self::new(0, progress.level(255) as u8)
    }
}

impl<F: Blendable> Fade<F> for Fill {
    #[inline]
    fn run(self, blit: Blit<'_, impl Dispatch, impl Key>) -> Result<(), Error> {
        Error::check_pixel("the colour", self.colour, F::ID)?;
        if const { F::ID.has_alpha() } {
            layer::fill::<F>(self.colour, self.alpha, blit)
        } else {
            self.run_on_colours::<F>(blit)
        }
    }
}

#[derive(Clone, Copy)]
struct Solid(u32);

impl Mix for Solid {
    const READS_DST: bool = false;
    const WORD_FORM: WordForm = WordForm::Short;

    #[inline(always)]
    fn pixel<P: Packing>(&self, _: u32, d: u32) -> u32 {
        self.0 | d & P::TOP
    }

    #[inline(always)]
    fn word<P: Packing>(&self, _: Word, d: Word) -> Word {
        each_pixel::<P>(self.0) | d & each_pixel::<P>(P::TOP)
    }

    #[inline(always)]
    fn vector<P: Packing, V: Lanes>(&self, _: V, d: V) -> V {
        if P::IS_WORD {
            d.splat(self.0).or(d.mask(P::TOP))
        } else {
            d.splat32(self.0).or(d.and(d.splat32(P::TOP)))
        }
    }
}

#[derive(Clone, Copy)]
pub struct Translucent {
    pub colour: u32,
    pub weights: Weights,
}

impl Translucent {
    /// Runs `mix`, which has this fill's bits, or else a table where that is faster.
    #[inline(always)]
    pub fn run_as<F: Format>(
        self,
        mix: impl Mix,
        blit: Blit<'_, impl Dispatch, impl Key>,
    ) -> Result<(), Error> {
        if const { word::HAS_SLOW_MULTIPLY && F::Packing::IS_WORD } && blit.prefers_table() {
            let moves = &Moves::new(self.weights.alpha);
            return blit.shade::<F>(ByTable::<_, true> { mix, moves, colour: self.colour });
        }
        blit.shade::<F>(mix)
    }
}

impl Mix for Translucent {
    const WORD_FORM: WordForm = WordForm::Long;
    const HAS_ROW: bool = IS_CORTEX_M0;

    #[inline(always)]
    fn pixel<P: Packing>(&self, _: u32, d: u32) -> u32 {
        P::map_colours(self.colour, d, |s, d, _| exact::channel(s, d, self.weights.alpha.into()))
    }

    #[inline(always)]
    fn scalar<P: Packing>(&self, _: u32, d: u32) -> u32 {
        if P::IS_WORD {
            self.weights.of_pixel::<P>(self.colour, d)
        } else {
            word::to_pixel(self.word::<P>(0, word::from_pixel(d)))
        }
    }

    #[inline(always)]
    fn word<P: Packing>(&self, _: Word, d: Word) -> Word {
        if P::IS_WORD {
            return WeightedColour::new::<P>(self.colour, self.weights).on_word::<P>(d);
        }
        let blended = registers::of_bytes(each_pixel::<P>(self.colour), d, self.weights.alpha.into());
        blended & each_pixel::<P>(P::COLOUR) | d & each_pixel::<P>(P::TOP)
    }

    #[inline(always)]
    fn vector<P: Packing, V: Lanes>(&self, _: V, d: V) -> V {
        let alpha = u32::from(self.weights.alpha);
        if P::IS_WORD {
            let colour = d.splat(self.colour).unpack::<P>();
            d.change_channels::<P>(
                #[inline(always)]
                |d| exact::into_words::<P, V>(colour, d, d.splat(alpha)),
            )
        } else if V::HAS_MUL_ROUND {
            let (colour, alpha) = (d.splat32(self.colour), self.weights.alpha);
            let even = colour.mask(0xFF).sub(d.mask(0xFF)).scaled_signed([alpha; 2]);
            let odd = colour.shr(8).sub(d.shr(8)).scaled_signed([alpha, 0]);
            d.add(even).add(odd.shl(8))
        } else {
            d.splat32(self.colour).lerp_bytes(d, d.splat32(P::pack([alpha; 3])))
        }
    }

    #[cfg(target_arch = "arm")]
    #[inline(always)]
    fn row<P: Packing>(&self, _: &[u8], out: &mut [u8]) -> usize {
        crate::cortex_m0::fill::<P>(WeightedColour::new::<P>(self.colour, self.weights), out)
    }
}
