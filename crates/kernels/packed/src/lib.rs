//! The blend that most display code uses: one multiply for all three channels.
//!
//! Depend on `blit-kernels`, which re-exports this crate.
#![no_std]
#![forbid(unsafe_code)]

use blit_lanes::op::word::each_32;
use blit_lanes::prelude::*;

/// The 33-level blend of SDL, LVGL and most display drivers: `(s*n + d*(32-n)) / 32`, on 16-bit pixels.
///
/// It rounds down. On `rgb565` it is up to 1.82 steps off, over all 256 alphas.
#[derive(Clone, Copy, Debug)]
pub struct Packed {
    level: u8,
}

impl Packed {
    /// Level 0 gives the destination and 32 the source. More is an error when the kernel is used.
    pub const fn new(level: u8) -> Self {
        Self { level }
    }

    /// Blends the channels under `spread`, each of which has five clear bits above it.
    #[inline(always)]
    fn of_spread(self, s: Word, d: Word, spread: Word) -> Word {
        let (s, d) = (s & spread, d & spread);
        (s.wrapping_sub(d).wrapping_mul(self.level.into()) >> 5).wrapping_add(d) & spread
    }
}

impl Kernel for Packed {}
impl Keyable for Packed {}

impl Ramp for Packed {
    fn at(progress: Progress) -> Self {
        Self::new(progress.level(32) as u8)
    }
}

impl<F: SixteenBit> Blend<F> for Packed {
    #[inline]
    fn run(self, blit: Blit<'_, impl Dispatch, impl Key>) -> Result<(), Error> {
        Error::check_at_most("the packed level", self.level.into(), 32)?;
        match self.level {
            0 => blit.take_destination::<F>(),
            32 => blit.take_source::<F>(),
            _ => blit.mix::<F>(self),
        }
    }
}

impl Mix for Packed {
    const WORD_FORM: WordForm = WordForm::Long;

    #[inline(always)]
    fn pixel<P: Packing>(&self, s: u32, d: u32) -> u32 {
        let level = u32::from(self.level);
        P::map_channels(s, d, |s, d, _| (s * level + d * (32 - level)) >> 5)
    }

    #[inline(always)]
    fn scalar<P: Packing>(&self, s: u32, d: u32) -> u32 {
        let doubled = |pixel: u32| word::from_pixel(pixel | pixel << 16);
        let spread = word::from_pixel(P::GREEN << 16 | P::RED | P::BLUE);
        let blended = word::to_pixel(self.of_spread(doubled(s), doubled(d), spread));
        blended | blended >> 16
    }

    /// Of two pixels, one multiply takes the first's red and blue and the second's green, and another the rest.
    #[inline(always)]
    fn word<P: Packing>(&self, s: Word, d: Word) -> Word {
        let outer = P::RED | P::BLUE;
        let first = self.of_spread(s, d, each_32(P::GREEN << 16 | outer));
        let second = self.of_spread(s >> 5, d >> 5, each_32((outer << 16 | P::GREEN) >> 5));
        first | second << 5
    }

    #[inline(always)]
    fn vector<P: Packing, V: Lanes>(&self, s: V, d: V) -> V {
        let level = u32::from(self.level);
        let [blue, red] = s.outer_distances::<P>(d);
        let green_in_place = s.mask(P::GREEN).sub(d.mask(P::GREEN));
        let green_product = if V::HAS_MUL_ROUND {
            green_in_place.mul_round(d.splat(level << (15 - P::GREEN_SHIFT)))
        } else {
            green_in_place.shr_signed(P::GREEN_SHIFT).mul_low(d.splat(level))
        };
        // Green's and red's products land on their channels, and only the fraction is masked off.
        d.add(blue.mul_low(d.splat(level)).shr_signed(5))
            .add(green_product.mask(u32::MAX << P::GREEN_SHIFT))
            .add(red.mul_low(d.splat(level << (P::RED_SHIFT - 5))).mask(u32::MAX << P::RED_SHIFT))
    }
}
