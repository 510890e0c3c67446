//! Instructions of 32-bit ARM cores that the compiler does not find by itself.

#[cfg(any(arm_dsp, thumb_1))]
use core::arch::asm;

use blit_pixels::packing::Packing;

/// Adds the high byte of each 16-bit lane to that lane.
#[cfg(arm_dsp)]
#[inline(always)]
pub(crate) fn plus_odd_bytes(lanes: u32) -> u32 {
    let sum: u32;
    // SAFETY: the instruction touches only these registers, and the target has it.
    unsafe {
        asm!(
            "uxtab16 {sum}, {lanes}, {lanes}, ror #8",
            sum = lateout(reg) sum,
            lanes = in(reg) lanes,
            options(pure, nomem, nostack, preserves_flags),
        );
    }
    sum
}

/// Moves each channel of a 16-bit pixel towards a colour by `weight / 65536` of the distance, to the nearest
/// value. `None` on a core that cannot round without a constant in a register.
#[inline(always)]
#[allow(unused_variables, reason = "some cores have no use for them")]
pub fn colour_into_pixel<P: Packing>(colour: u32, pixel: u32, weight: u32) -> Option<u32> {
    #[cfg(not(any(arm_dsp, thumb_1)))]
    return None;
    #[cfg(any(arm_dsp, thumb_1))]
    {
        let [blue, green, red] = P::unpack(colour);
        let [old_blue, old_green, old_red] = P::unpack(pixel);
        // Each channel joins those above it before it moves, so only one sum is held at a time.
        let upper = plus_rounded_move(old_red, old_red, red, weight) << P::GREEN_BITS;
        let upper = plus_rounded_move(upper + old_green, old_green, green, weight) << P::GREEN_SHIFT;
        Some(plus_rounded_move(upper + old_blue, old_blue, blue, weight) | pixel & P::TOP)
    }
}

/// `smmlar` rounds the high half of a 64-bit product, so the distance moves up by 16 bits.
#[cfg(arm_dsp)]
#[inline(always)]
fn plus_rounded_move(base: u32, from: u32, to: u32, weight: u32) -> u32 {
    let sum: u32;
    // SAFETY: the instructions touch only these registers, and the target has them.
    unsafe {
        asm!(
            "sub {sum}, {to}, {from}, lsl #16",
            "smmlar {sum}, {sum}, {weight}, {base}",
            sum = out(reg) sum,
            base = in(reg) base,
            from = in(reg) from,
            to = in(reg) to << 16,
            weight = in(reg) weight,
            options(pure, nomem, nostack, preserves_flags),
        );
    }
    sum
}

/// The carry out of the shift rounds it.
#[cfg(thumb_1)]
#[inline(always)]
fn plus_rounded_move(mut sum: u32, from: u32, to: u32, weight: u32) -> u32 {
    // SAFETY: the instructions touch only these registers and the flags.
    unsafe {
        asm!(
            "muls {distance}, {weight}, {distance}",
            "asrs {distance}, {distance}, #16",
            "adcs {sum}, {distance}",
            sum = inout(reg) sum,
            distance = inout(reg) to.wrapping_sub(from) => _,
            weight = in(reg) weight,
            options(pure, nomem, nostack),
        );
    }
    sum
}

/// `base` plus the nearest value to `first * second / 2^32`, as signed numbers. `None` without the instruction.
#[inline(always)]
#[allow(unused_variables, reason = "some cores have no use for them")]
pub fn rounded_product(first: u32, second: u32, base: Option<u32>) -> Option<u32> {
    #[cfg(not(arm_dsp))]
    return None;
    #[cfg(arm_dsp)]
    {
        let sum: u32;
        // SAFETY: the instructions touch only these registers, and the target has them.
        unsafe {
            match base {
                None => {
                    asm!("smmulr {}, {}, {}", lateout(reg) sum, in(reg) first, in(reg) second, options(pure, nomem, nostack, preserves_flags))
                }
                Some(base) => {
                    asm!("smmlar {}, {}, {}, {}", lateout(reg) sum, in(reg) first, in(reg) second, in(reg) base, options(pure, nomem, nostack, preserves_flags))
                }
            }
        }
        Some(sum)
    }
}

/// The smaller of `value`, which must be below 2^31, and `max`, which must be 1 less than a power of two.
#[inline(always)]
pub fn saturated(value: u32, max: u32) -> u32 {
    // The compiler finds `usat` only for a signed number with two limits.
    if cfg!(arm_dsp) {
        value.cast_signed().clamp(0, max.cast_signed()).cast_unsigned()
    } else {
        value.min(max)
    }
}
