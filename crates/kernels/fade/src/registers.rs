//! `fill` and `scale` on two or four pixels in an ordinary register. [`blit_lerp::registers`] has a worked example.

use blit_lanes::op::word::{div255_in_high_bytes, pinned};
use blit_lanes::prelude::*;
use blit_lerp::registers::{FRACTION, HALF, WHOLE_PARTS, Weights, blues, greens, reds};

/// A colour's share of every blend with it, worked out once.
#[derive(Clone, Copy)]
pub(crate) struct WeightedColour {
    pub blue: Word,
    pub green: Word,
    pub red: Word,
    pub outer_rest: Word,
    pub green_rest: Word,
}

impl WeightedColour {
    #[inline(always)]
    pub fn new<P: Packing>(colour: u32, weights: Weights) -> Self {
        let colours = each_16(colour);
        let (outer, alpha) = (Word::from(weights.outer), Word::from(weights.alpha));
        Self {
            blue: blues::<P>(colours) * outer + each_16(HALF),
            green: greens::<P>(colours) * alpha + each_16(128),
            red: reds::<P>(colours) * outer + each_16(HALF),
            outer_rest: (1 << FRACTION) - outer,
            green_rest: 255 - alpha,
        }
    }

    /// A word of 16-bit pixels. The spare bit stays.
    #[inline(always)]
    pub fn on_word<P: Packing>(&self, d: Word) -> Word {
        let blue = blues::<P>(d) * self.outer_rest + self.blue;
        let red = reds::<P>(d) * self.outer_rest + self.red;
        let green = div255_in_high_bytes(pinned(greens::<P>(d) * self.green_rest + self.green));
        let outer =
            pinned(blues::<P>(blue >> FRACTION) | pinned(red & WHOLE_PARTS) << (P::RED_SHIFT - FRACTION));
        outer | pinned(green >> 8 & LOW_BYTES) << P::GREEN_SHIFT | d & each_16(P::TOP)
    }
}

/// `d * amount / 256` on each channel. Spare bits stay.
#[inline(always)]
pub(crate) fn scaled<P: Packing>(d: Word, amount: Word) -> Word {
    if !P::IS_WORD {
        let even = (d & LOW_BYTES) * amount;
        let odd = (d >> 8 & LOW_BYTES) * amount;
        let top = each_pixel::<P>(P::TOP);
        return even >> 8 & LOW_BYTES | odd & !LOW_BYTES & !top | d & top;
    }
    if word::HAS_FEW_REGISTERS {
        // Two masks serve all three channels, before the multiply and after it.
        let outer_mask = word::opaque(each_16(P::BLUE));
        let green_mask = word::opaque(each_16(P::GREEN >> P::GREEN_SHIFT));
        let scaled = |shift: u32, mask: Word| (((d >> shift & mask) * amount) >> 8 & mask) << shift;
        let outer = scaled(0, outer_mask) | scaled(P::RED_SHIFT, outer_mask);
        return outer | scaled(P::GREEN_SHIFT, green_mask) | d & each_16(P::TOP);
    }
    // Each product is placed so that its top bits land on the channel.
    let blue = (d & each_16(P::BLUE)) * amount;
    let green = ((d & each_16(P::GREEN)) >> P::GREEN_SHIFT) * amount;
    let red = (d >> P::RED_SHIFT & each_16(P::BLUE)) * (amount << (P::RED_SHIFT - 8));
    blue >> 8 & each_16(P::BLUE)
        | green >> (8 - P::GREEN_SHIFT) & each_16(P::GREEN)
        | red & each_16(P::RED)
        | d & each_16(P::TOP)
}
