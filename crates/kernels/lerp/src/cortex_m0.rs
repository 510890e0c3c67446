//! The arithmetic of [`registers`](crate::registers) for a row on the Cortex-M0, where the compiler would load each constant
//! again for every word.
#![allow(unsafe_code)]

use blit_lanes::prelude::*;

use crate::registers::{FRACTION, HALF, Weights};

/// It takes the row if `out` is whole, aligned words, and `src` has as many aligned pixels.
#[inline(always)]
pub(crate) fn lerp<P: Packing>(weights: Weights, src: &[u8], out: &mut [u8]) -> usize {
    let (from, to) = (src.as_ptr().expose_provenance(), out.as_mut_ptr_range());
    if out.is_empty() || src.len() < out.len() || (to.start.addr() | to.end.addr()) % 4 + from % 2 != 0 {
        return 0;
    }
    let constants = [
        each_16(P::GREEN >> P::GREEN_SHIFT),
        each_16(128),
        // No move is below -31, so with this bias no lane borrows from the next.
        each_16((32 << FRACTION) + HALF),
        to.end.addr() as u32,
        from.wrapping_sub(to.start.addr()) as u32,
        weights.alpha.into(),
        each_16(P::BLUE),
        weights.outer.into(),
    ];
    // SAFETY: both slices have these words, and each loop gets the alignment that it needs.
    unsafe {
        if from.is_multiple_of(4) {
            words::<P, true>(&constants, to.start)
        } else {
            words::<P, false>(&constants, to.start)
        }
    }
    out.len() / 2
}

/// # Safety
/// The words from `out` to its end must be writable, and as many readable at the source's distance.
#[inline(always)]
unsafe fn words<P: Packing, const IS_SOURCE_ALIGNED: bool>(constants: &[u32; 8], out: *mut u8) {
    // SAFETY: the caller's promise. The registers that cannot be named as operands are saved and restored.
    unsafe {
        core::arch::asm!(
            "ldm r0!, {{r2, r3, r4, r5}}",
            "mov r8, r2",
            "mov r10, r3",
            "mov lr, r4",
            "mov r12, r5",
            "ldm r0!, {{r2, r3, r4, r5}}",
            "push {{r2, r3, r6, r7}}",
            "movs r7, r5",
            // r2 is the source, r3 the old pixels and r0 the result. r4 masks five bits, and r7 is their weight.
            "2:",
            "ldr r2, [sp]",
            ".if {is_source_aligned}",
            "ldr r2, [r2, r1]",
            ".else",
            "adds r0, r2, r1",
            "ldrh r2, [r0]",
            "ldrh r0, [r0, #2]",
            "lsls r0, r0, #16",
            "orrs r2, r0",
            ".endif",
            "ldr r3, [r1]",
            ".if {is_swapped}",
            "rev16 r2, r2",
            "rev16 r3, r3",
            ".endif",
            // Green: `(s - d) * alpha + 255 * d + 128`, over 255.
            "mov r5, r8",
            "lsrs r0, r2, #5",
            "ands r0, r5",
            "lsrs r6, r3, #5",
            "ands r6, r5",
            "subs r0, r0, r6",
            "ldr r5, [sp, #4]",
            "muls r0, r5, r0",
            "subs r0, r0, r6",
            "lsls r6, r6, #8",
            "adds r0, r0, r6",
            "add r0, r10",
            "mov r5, r8",
            "lsrs r6, r0, #8",
            "ands r6, r5",
            "adds r0, r0, r6",
            "lsrs r0, r0, #8",
            "ands r0, r5",
            "lsls r0, r0, #5",
            // Red. The mask takes the bias away with the fraction.
            "lsrs r5, r2, #{red_shift}",
            "ands r5, r4",
            "lsrs r6, r3, #{red_shift}",
            "ands r6, r4",
            "subs r5, r5, r6",
            "muls r5, r7, r5",
            "add r5, lr",
            "lsrs r5, r5, #10",
            "adds r5, r5, r6",
            "ands r5, r4",
            "lsls r5, r5, #{red_shift}",
            "orrs r0, r5",
            // Blue.
            "ands r2, r4",
            "ands r3, r4",
            "subs r2, r2, r3",
            "muls r2, r7, r2",
            "add r2, lr",
            "lsrs r2, r2, #10",
            "adds r2, r2, r3",
            "ands r2, r4",
            "orrs r0, r2",
            ".if {is_swapped}",
            "rev16 r0, r0",
            ".endif",
            "stm r1!, {{r0}}",
            "cmp r1, r12",
            "bne 2b",
            "pop {{r2, r3, r6, r7}}",
            is_source_aligned = const IS_SOURCE_ALIGNED as u8,
            is_swapped = const P::BIG_ENDIAN as u8,
            red_shift = const P::RED_SHIFT,
            inout("r0") constants.as_ptr() => _,
            inout("r1") out => _,
            out("r2") _,
            out("r3") _,
            out("r4") _,
            out("r5") _,
            out("r8") _,
            out("r10") _,
            out("r12") _,
            out("lr") _,
        );
    }
}
