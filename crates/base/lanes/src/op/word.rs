//! Several pixels side by side in an ordinary register, the first in its lowest bits.

use blit_pixels::packing::Packing;

pub use crate::hints::{Word, opaque};

pub const WORD_BYTES: usize = size_of::<Word>();
pub const LOW_BYTES: Word = each_16(0xFF);
/// Whether a constant costs a load and most instructions reach only eight registers, as on a Cortex-M0.
pub const HAS_FEW_REGISTERS: bool = cfg!(thumb_1);
/// Whether a mask that is no small constant costs a register, as on every 32-bit ARM core.
pub const MASKS_COST_REGISTERS: bool = cfg!(target_arch = "arm");
/// Whether a multiply takes many cycles, or a call.
pub const HAS_SLOW_MULTIPLY: bool = cfg!(slow_multiply);

/// The low 16 bits of `value` in every 16 bits of a word.
#[inline(always)]
pub const fn each_16(value: u32) -> Word {
    (value & 0xFFFF) as Word * (Word::MAX / 0xFFFF)
}

/// `value` in every 32 bits of a word.
#[inline(always)]
pub const fn each_32(value: u32) -> Word {
    value as Word * (Word::MAX / u32::MAX as Word)
}

/// `value` in every pixel of a word. 24-bit pixels straddle words, so their three bytes must be alike.
#[inline(always)]
pub const fn each_pixel<P: Packing>(value: u32) -> Word {
    if P::BYTES == 4 { each_32(value) } else { each_16(value) }
}

/// One pixel as a word.
#[inline(always)]
pub const fn from_pixel(pixel: u32) -> Word {
    pixel as Word
}

/// The low 32 bits of a word.
#[inline(always)]
#[allow(clippy::unnecessary_cast, reason = "a word is 32 bits on some targets only")]
pub const fn to_pixel(word: Word) -> u32 {
    word as u32
}

#[inline(always)]
pub fn swap_bytes_of_halves(word: Word) -> Word {
    if cfg!(target_arch = "arm") {
        // This becomes one `rev16`, if nothing is merged into it.
        opaque(word.swap_bytes().rotate_right(16))
    } else {
        (word & LOW_BYTES) << 8 | word >> 8 & LOW_BYTES
    }
}

/// The low halves of two 32-bit values, and their high halves.
#[cfg(not(cortex_m0))]
#[inline(always)]
pub(crate) fn transposed_halves(first: u32, second: u32) -> [u32; 2] {
    if cfg!(arm_dsp) {
        // Each of these is one `pkhbt` or `pkhtb`.
        return [first & 0xFFFF | second << 16, first >> 16 | second & 0xFFFF_0000];
    }
    let change = to_pixel(opaque(from_pixel((first >> 16 ^ second) & 0xFFFF)));
    [first ^ change << 16, second ^ change]
}

/// `value * byte`. A core with no multiplier takes a step for each bit of one operand, and the compiler may pick the longer.
#[inline(always)]
pub fn times_byte(mut value: u32, mut byte: u32) -> u32 {
    if !cfg!(all(target_arch = "riscv32", not(target_feature = "m"))) {
        return value * byte;
    }
    let mut product = 0;
    while byte != 0 {
        if byte & 1 == 1 {
            product += value;
        }
        (value, byte) = (value << 1, byte >> 1);
    }
    product
}

/// The nearest value to each 16-bit lane over 255, for lanes that hold that value plus 128.
/// It lands in the lane's high byte, and the low byte is left to be masked off.
#[inline(always)]
pub fn div255_in_high_bytes(biased: Word) -> Word {
    #[cfg(arm_dsp)]
    return crate::arch::arm::dsp::plus_odd_bytes(biased);
    #[cfg(not(arm_dsp))]
    return biased + (biased >> 8 & LOW_BYTES);
}

/// All the bits of each channel in which `first + second` passes the channel's maximum. Spare bits must be clear.
#[inline(always)]
pub fn overflowing_channels<P: Packing>(first: Word, second: Word) -> Word {
    let halves = (first ^ second) & each_pixel::<P>(P::BLENDED & !P::LOW_BITS);
    let mean = (first & second) + (halves >> 1);
    let highest_bits = (P::LOW_BITS >> 1 | !(P::BLENDED >> 1)) & P::BLENDED;
    let carries = mean & each_pixel::<P>(highest_bits);
    let filled = (carries << 1).wrapping_sub(carries >> (P::OUTER_BITS - 1));
    // A 6-bit green has one bit more than the other channels.
    if P::GREEN_BITS == 6 { filled | filled >> 1 & each_16(1 << P::GREEN_SHIFT) } else { filled }
}

/// The sum of each channel, stopping at its maximum. Spare bits must be clear.
#[inline(always)]
pub fn saturating_sum<P: Packing>(first: Word, second: Word) -> Word {
    let full = overflowing_channels::<P>(first, second);
    ((first & !full) + (second & !full)) | full
}

/// All the bits of each 16- or 32-bit pixel that is not zero.
#[inline(always)]
pub fn nonzero_pixels<P: Packing>(pixels: Word) -> Word {
    let top_bit = 8 * P::BYTES as u32 - 1;
    let tops = each_pixel::<P>(1 << top_bit);
    let flags = (((pixels & !tops) + !tops) | pixels) & tops;
    (flags << 1).wrapping_sub(flags >> top_bit)
}

/// Keeps a value as it is written, on ARM cores that shift for free. The optimiser would merge its masks
/// and shifts into new constants, which need more registers than there are.
#[inline(always)]
pub fn pinned(word: Word) -> Word {
    if cfg!(free_shifts) { opaque(word) } else { word }
}

/// [`pinned`] for one pixel, where it helps every ARM core.
#[inline(always)]
pub fn pinned_pixel(pixel: u32) -> u32 {
    if cfg!(target_arch = "arm") { to_pixel(opaque(from_pixel(pixel))) } else { pixel }
}
