//! [`WeightedColour::on_word`] for a row on the Cortex-M0, where the compiler would load each constant again for every word.
#![allow(unsafe_code)]

use blit_lanes::prelude::*;

use crate::registers::WeightedColour;

/// It takes the row if `out` is whole, aligned words.
#[inline(always)]
pub(crate) fn fill<P: Packing>(colour: WeightedColour, out: &mut [u8]) -> usize {
    let to = out.as_mut_ptr_range();
    if out.is_empty() || !(to.start.addr() | to.end.addr()).is_multiple_of(4) {
        return 0;
    }
    let WeightedColour { blue, green, red, outer_rest, green_rest } = colour;
    // Where green has five bits, its register is free to mask the spare bits.
    let second_mask = if P::TOP == 0 { P::GREEN >> P::GREEN_SHIFT } else { P::TOP };
    let constants = [
        blue,
        green,
        red,
        to.end.addr() as u32,
        each_16(P::BLUE),
        each_16(second_mask),
        outer_rest,
        green_rest,
    ];
    // SAFETY: the slice has these words. The registers that cannot be named as operands are saved and restored.
    unsafe {
        core::arch::asm!(
            "push {{r6, r7}}",
            "ldm r0!, {{r2, r3, r4, r5}}",
            "mov r8, r2",
            "mov r10, r3",
            "mov lr, r4",
            "mov r12, r5",
            "ldm r0!, {{r4, r5, r6, r7}}",
            // r3 is the old pixels, and r0 the result.
            "2:",
            "ldr r3, [r1]",
            ".if {is_swapped}",
            "rev16 r3, r3",
            ".endif",
            // Green.
            "lsrs r0, r3, #5",
            "ands r0, r{green_mask}",
            "muls r0, r7, r0",
            "add r0, r10",
            "lsrs r2, r0, #8",
            "ands r2, r{green_mask}",
            "adds r0, r0, r2",
            "lsrs r0, r0, #8",
            "ands r0, r{green_mask}",
            "lsls r0, r0, #5",
            // Red.
            "lsrs r2, r3, #{red_shift}",
            "ands r2, r4",
            "muls r2, r6, r2",
            "add r2, lr",
            "lsrs r2, r2, #10",
            "ands r2, r4",
            "lsls r2, r2, #{red_shift}",
            "orrs r0, r2",
            ".if {green_mask} == 4",
            "movs r2, r3",
            "ands r2, r5",
            "orrs r0, r2",
            ".endif",
            // Blue.
            "ands r3, r4",
            "muls r3, r6, r3",
            "add r3, r8",
            "lsrs r3, r3, #10",
            "ands r3, r4",
            "orrs r0, r3",
            ".if {is_swapped}",
            "rev16 r0, r0",
            ".endif",
            "stm r1!, {{r0}}",
            "cmp r1, r12",
            "bne 2b",
            "pop {{r6, r7}}",
            is_swapped = const P::BIG_ENDIAN as u8,
            green_mask = const if P::TOP == 0 { 5 } else { 4 },
            red_shift = const P::RED_SHIFT,
            inout("r0") constants.as_ptr() => _,
            inout("r1") to.start => _,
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
    out.len() / 2
}
