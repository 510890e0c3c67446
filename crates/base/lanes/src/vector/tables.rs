//! Per-channel tables, read with byte shuffles.

use blit_pixels::packing::Packing;

use super::Lanes;

/// A new value for each value of a channel. Entry 0 must be 0, and a 5-bit channel reads the first 32.
pub type ChannelTable = [u8; 64];

/// [`Lanes::look_up_channels`] from `look_up(indices, entries)`, which reads the table for each byte.
#[inline(always)]
pub(super) fn by_byte_shuffles<P: Packing, V: Lanes>(pixels: V, look_up: impl Fn(V, usize) -> V) -> V {
    // Blue takes a word's low byte and red its high one, so one lookup serves both.
    let red_to_byte = P::RED_SHIFT - 8;
    let outer = look_up(pixels.mask(P::BLUE).or(pixels.mask(P::RED).shr(red_to_byte)), 32);
    let green = look_up(pixels.mask(P::GREEN).shr(P::GREEN_SHIFT), 1 << P::GREEN_BITS);
    outer.mask(0xFF).insert_above(green, P::GREEN_SHIFT).or(outer.mask(0xFF00).shl(red_to_byte))
}
