//! Rows of 565 pixels with their own alphas, for the Cortex-M0. Each needs all eight low registers, and the compiler
//! keeps one for itself. They take four pixels a turn.
#![allow(unsafe_code)]

use blit_lanes::prelude::*;
use blit_lanes::rows::Rectangle;

use crate::choices::Opacity;

// Macros, because `asm!` takes only literal text.

/// Scales the alpha in r2 by the opacity in r8, as `Faint` does. It uses r5.
macro_rules! scale_alpha {
    () => {
        "mov r5, r8\n muls r2, r5, r2\n adds r2, #128\n lsrs r5, r2, #8\n adds r2, r2, r5\n lsrs r2, r2, #8"
    };
}

/// Goes to 7 if the four bytes of coverage at a register are an aligned word of zeros, and to 8 if they are solid.
macro_rules! test_word {
    ($coverage:literal) => {
        concat!(
            "lsls r2, ",
            $coverage,
            ", #30\n bne 9f\n ldr r2, [",
            $coverage,
            "]\n cmp r2, #0\n beq 7b\n",
            ".if {is_full}\n adds r2, #1\n beq 8b\n .endif\n 9:"
        )
    };
}

/// A letter's rows are short, so this takes them all. To blend fewer than four pixels, it steps back and enters the
/// loop part of the way through. A wide row starts so, to align its coverage, and any row may end so.
#[inline(never)]
pub(crate) fn mask<P: Packing, O: Opacity>(colour: u32, opacity: O, rows: &Rectangle) {
    // SAFETY: by the rectangle's invariant, and its pixels are aligned. The registers that cannot be named as operands
    // are saved and restored, and so is the stack.
    unsafe {
        core::arch::asm!(
            "push {{r6, r7}}",
            // r4 is the opacity, or else the colour as it is stored.
            "mov r8, r4",
            "lsrs r5, r3, #11",
            "mov lr, r5",
            "lsls r6, r3, #27",
            "lsrs r6, r6, #27",
            "lsls r7, r3, #21",
            "lsrs r7, r7, #26",
            "ldm r0, {{r0, r1, r2, r3, r4, r5}}",
            "subs r4, r4, r2",
            "lsls r2, r2, #1",
            "subs r5, r5, r2",
            "subs r2, #6",
            // The stack has a row's bytes less 6, the rows left, and the gaps from the end of one row to the next.
            "push {{r2, r3, r4, r5}}",
            // Fewer than four pixels are left once r1 reaches r12.
            "20:",
            "adds r3, r1, r2",
            "mov r12, r3",
            "cmp r2, #(2 * 24 - 6)",
            "blt 22f",
            "rsbs r2, r0, #0",
            "lsls r2, r2, #30",
            "beq 2f",
            "lsrs r2, r2, #29",
            "b 24f",
            "26:",
            "ldr r2, [sp, #4]",
            "subs r2, #1",
            "beq 27f",
            "str r2, [sp, #4]",
            "ldr r2, [sp, #8]",
            "adds r0, r0, r2",
            "ldr r2, [sp, #12]",
            "adds r1, r1, r2",
            "ldr r2, [sp]",
            "b 20b",
            "27:",
            "b 6f",
            // r2 is the weight, r3 the old pixel and r4 the result. The colour's red is in lr, green in r7 and blue in r6.
            ".if {is_full}",
            "8:",
            "mov r4, r8",
            ".irp x, 0, 2, 4, 6",
            r"strh r4, [r1, #\x]",
            ".endr",
            ".endif",
            "7:",
            "adds r0, #4",
            "adds r1, #8",
            "22:",
            "cmp r1, r12",
            "bmi 2f",
            "23:",
            "mov r2, r12",
            "adds r2, #6",
            "subs r2, r2, r1",
            "beq 26b",
            // r2 is the bytes of one, two or three pixels.
            "24:",
            "subs r2, #8",
            "adds r1, r1, r2",
            "asrs r2, r2, #1",
            "adds r0, r0, r2",
            "adds r2, #2",
            "bgt 31f",
            "beq 32f",
            "b 33f",
            "2:",
            test_word!("r0"),
            ".irp x, 0, 1, 2, 3",
            r"3\x:",
            r"ldrb r2, [r0, #\x]",
            "cmp r2, #0",
            "beq 5f",
            ".if {is_full}",
            "mov r4, r8",
            "cmp r2, #255",
            "beq 4f",
            ".else",
            scale_alpha!(),
            ".endif",
            "lsls r4, r2, #8",
            "adds r2, r2, r4",
            r"ldrh r3, [r1, #(2 * \x)]",
            ".if {is_swapped}",
            "rev16 r3, r3",
            ".endif",
            // Red.
            "lsrs r4, r3, #11",
            "mov r5, lr",
            "subs r5, r5, r4",
            "muls r5, r2, r5",
            "asrs r5, r5, #16",
            "adcs r4, r5",
            "lsls r4, r4, #6",
            // Green.
            "lsls r5, r3, #21",
            "lsrs r5, r5, #26",
            "adds r4, r4, r5",
            "subs r5, r7, r5",
            "muls r5, r2, r5",
            "asrs r5, r5, #16",
            "adcs r4, r5",
            "lsls r4, r4, #5",
            // Blue.
            "lsls r3, r3, #27",
            "lsrs r3, r3, #27",
            "adds r4, r4, r3",
            "subs r3, r6, r3",
            "muls r3, r2, r3",
            "asrs r3, r3, #16",
            "adcs r4, r3",
            ".if {is_swapped}",
            "rev16 r4, r4",
            ".endif",
            "4:",
            r"strh r4, [r1, #(2 * \x)]",
            "5:",
            ".endr",
            "b 7b",
            "6:",
            "add sp, #16",
            "pop {{r6, r7}}",
            is_swapped = const P::BIG_ENDIAN as u8,
            is_full = const O::IS_FULL as u8,
            inout("r0") rows => _,
            out("r1") _,
            out("r2") _,
            inout("r3") colour => _,
            inout("r4") match O::IS_FULL {
                true if P::BIG_ENDIAN => (colour as u16).swap_bytes().into(),
                true => colour,
                false => opacity.level(),
            } => _,
            out("r5") _,
            out("r8") _,
            out("r12") _,
            out("lr") _,
        );
    }
}

/// A shift leaves its last bit in the carry, so `asrs` and `adcs` together round a product and add to it.
/// They cannot subtract, so the factors are negative: -249 and -253 narrow a byte, and -257 makes alpha a weight.
#[inline(always)]
pub(crate) fn over<P: Packing, O: Opacity>(opacity: O, src: &[u8], out: &mut [u8]) -> usize {
    let pixels = (out.len() / 2).min(src.len() / 4) & !3;
    if pixels == 0 || !out.as_ptr().addr().is_multiple_of(2) {
        return 0;
    }
    // SAFETY: both slices have these pixels, and the output's are aligned. The registers that cannot be named
    // as operands are saved and restored.
    unsafe {
        core::arch::asm!(
            "push {{r6, r7}}",
            "mov r12, r2",
            "mov lr, r3",
            "movs r7, r4",
            "mov r8, r5",
            // r2 is the weight, r3 the old pixel, r4 its channel, r5 the source's channel and r6 the result.
            "2:",
            ".irp x, 0, 1, 2, 3",
            r"ldrb r2, [r0, #(4 * \x + 3)]",
            "cmp r2, #0",
            "beq 5f",
            ".if {is_full}",
            "cmp r2, #255",
            "beq 3f",
            ".else",
            scale_alpha!(),
            ".endif",
            "mov r5, lr",
            "muls r2, r5, r2",
            r"ldrh r3, [r1, #(2 * \x)]",
            ".if {is_swapped}",
            "rev16 r3, r3",
            ".endif",
            // Red.
            r"ldrb r5, [r0, #(4 * \x + 2)]",
            "muls r5, r7, r5",
            "lsrs r6, r3, #11",
            "asrs r5, r5, #11",
            "adcs r5, r6",
            "muls r5, r2, r5",
            "asrs r5, r5, #16",
            "adcs r6, r5",
            "lsls r6, r6, #6",
            // Green.
            r"ldrb r5, [r0, #(4 * \x + 1)]",
            "subs r4, r7, #4",
            "muls r5, r4, r5",
            "lsls r4, r3, #21",
            "lsrs r4, r4, #26",
            "adds r6, r6, r4",
            "asrs r5, r5, #10",
            "adcs r5, r4",
            "muls r5, r2, r5",
            "asrs r5, r5, #16",
            "adcs r6, r5",
            "lsls r6, r6, #5",
            // Blue.
            r"ldrb r5, [r0, #(4 * \x)]",
            "muls r5, r7, r5",
            "lsls r4, r3, #27",
            "lsrs r4, r4, #27",
            "adds r6, r6, r4",
            "asrs r5, r5, #11",
            "adcs r5, r4",
            "muls r5, r2, r5",
            "asrs r5, r5, #16",
            "adcs r6, r5",
            ".if {is_full}",
            "b 4f",
            // A solid pixel is only narrowed.
            "3:",
            "movs r6, #0",
            r"ldrb r5, [r0, #(4 * \x + 2)]",
            "muls r5, r7, r5",
            "asrs r5, r5, #11",
            "adcs r6, r5",
            "lsls r6, r6, #6",
            r"ldrb r5, [r0, #(4 * \x + 1)]",
            "subs r4, r7, #4",
            "muls r5, r4, r5",
            "asrs r5, r5, #10",
            "adcs r6, r5",
            "lsls r6, r6, #5",
            r"ldrb r5, [r0, #(4 * \x)]",
            "muls r5, r7, r5",
            "asrs r5, r5, #11",
            "adcs r6, r5",
            "rsbs r6, r6, #0",
            ".endif",
            "4:",
            ".if {is_swapped}",
            "rev16 r6, r6",
            ".endif",
            r"strh r6, [r1, #(2 * \x)]",
            "5:",
            ".endr",
            "adds r0, #16",
            "adds r1, #8",
            "cmp r1, r12",
            "beq 6f",
            "b 2b",
            "6:",
            "pop {{r6, r7}}",
            is_swapped = const P::BIG_ENDIAN as u8,
            is_full = const O::IS_FULL as u8,
            inout("r0") src.as_ptr() => _,
            inout("r1") out.as_mut_ptr() => _,
            inout("r2") out.as_mut_ptr().add(2 * pixels) => _,
            inout("r3") -257 => _,
            inout("r4") -249 => _,
            inout("r5") opacity.level() => _,
            out("r8") _,
            out("r12") _,
            out("lr") _,
        );
    }
    pixels
}

/// The carry out of a shift rounds the narrowed source as it is added.
#[inline(always)]
pub(crate) fn over_premul<P: Packing>(src: &[u8], out: &mut [u8]) -> usize {
    let pixels = (out.len() / 2).min(src.len() / 4) & !3;
    if pixels == 0 || !out.as_ptr().addr().is_multiple_of(2) || !src.as_ptr().addr().is_multiple_of(4) {
        return 0;
    }
    // SAFETY: both slices have these pixels, aligned. The registers that cannot be named as operands
    // are saved and restored.
    unsafe {
        core::arch::asm!(
            "push {{r6, r7}}",
            "mov r12, r2",
            "mov lr, r3",
            "mov r8, r4",
            "movs r7, #249",
            // r2 is the weight of what is left uncovered, r3 the old pixel, r4 its channel, r5 the source's channel
            // and r6 the result.
            "2:",
            ".irp x, 0, 1, 2, 3",
            r"ldrb r2, [r0, #(4 * \x + 3)]",
            "cmp r2, #0",
            r"beq 7\x\()f",
            "subs r2, #255",
            "beq 3f",
            r"8\x:",
            "mov r5, lr",
            "muls r2, r5, r2",
            r"ldrh r3, [r1, #(2 * \x)]",
            ".if {is_swapped}",
            "rev16 r3, r3",
            ".endif",
            // Red.
            "lsrs r6, r3, #11",
            "muls r6, r2, r6",
            "add r6, r8",
            "lsrs r6, r6, #16",
            r"ldrb r5, [r0, #(4 * \x + 2)]",
            "muls r5, r7, r5",
            "lsrs r5, r5, #11",
            "adcs r6, r5",
            "cmp r6, #31",
            "bls 9f",
            "movs r6, #31",
            "9:",
            "lsls r6, r6, #6",
            // Green.
            r"ldrb r5, [r0, #(4 * \x + 1)]",
            "adds r4, r7, #4",
            "muls r5, r4, r5",
            "lsls r4, r3, #21",
            "lsrs r4, r4, #26",
            "muls r4, r2, r4",
            "add r4, r8",
            "lsrs r4, r4, #16",
            "lsrs r5, r5, #10",
            "adcs r4, r5",
            "cmp r4, #63",
            "bls 9f",
            "movs r4, #63",
            "9:",
            "adds r6, r6, r4",
            "lsls r6, r6, #5",
            // Blue.
            "lsls r4, r3, #27",
            "lsrs r4, r4, #27",
            "muls r4, r2, r4",
            "add r4, r8",
            "lsrs r4, r4, #16",
            r"ldrb r5, [r0, #(4 * \x)]",
            "muls r5, r7, r5",
            "lsrs r5, r5, #11",
            "adcs r4, r5",
            "cmp r4, #31",
            "bls 4f",
            "movs r4, #31",
            "b 4f",
            // A pixel with no alpha may still add light.
            r"7\x:",
            r"ldr r4, [r0, #(4 * \x)]",
            "cmp r4, #0",
            "beq 5f",
            "subs r2, #255",
            r"b 8\x\()b",
            // A solid pixel is only narrowed. r2 is 0.
            "3:",
            r"ldrb r6, [r0, #(4 * \x + 2)]",
            "muls r6, r7, r6",
            "lsrs r6, r6, #11",
            "adcs r6, r2",
            "lsls r6, r6, #6",
            r"ldrb r5, [r0, #(4 * \x + 1)]",
            "adds r4, r7, #4",
            "muls r5, r4, r5",
            "lsrs r5, r5, #10",
            "adcs r6, r5",
            "lsls r6, r6, #5",
            r"ldrb r4, [r0, #(4 * \x)]",
            "muls r4, r7, r4",
            "lsrs r4, r4, #11",
            "adcs r4, r2",
            "4:",
            "adds r6, r6, r4",
            ".if {is_swapped}",
            "rev16 r6, r6",
            ".endif",
            r"strh r6, [r1, #(2 * \x)]",
            "5:",
            ".endr",
            "adds r0, #16",
            "adds r1, #8",
            "cmp r1, r12",
            "beq 6f",
            "b 2b",
            "6:",
            "pop {{r6, r7}}",
            is_swapped = const P::BIG_ENDIAN as u8,
            inout("r0") src.as_ptr() => _,
            inout("r1") out.as_mut_ptr() => _,
            inout("r2") out.as_mut_ptr().add(2 * pixels) => _,
            inout("r3") -257 => _,
            inout("r4") 0x8000 => _,
            out("r5") _,
            out("r8") _,
            out("r12") _,
            out("lr") _,
        );
    }
    pixels
}

#[inline(always)]
pub(crate) fn masked<S: Packing, D: Packing, O: Opacity>(
    opacity: O,
    src: &[u8],
    alphas: &[u8],
    out: &mut [u8],
) -> usize {
    let pixels = (out.len() / 2).min(src.len() / 2).min(alphas.len()) & !3;
    if pixels == 0 || !(out.as_ptr().addr() | src.as_ptr().addr()).is_multiple_of(2) {
        return 0;
    }
    // SAFETY: all three slices have these pixels, aligned. The registers that cannot be named as operands
    // are saved and restored.
    unsafe {
        core::arch::asm!(
            "push {{r6, r7}}",
            "mov r12, r2",
            "mov lr, r3",
            "movs r7, r4",
            "mov r8, r5",
            "b 2f",
            // r2 is the weight, r3 the old pixel, r6 the source and then the result, and lr one half.
            ".if {is_full}",
            "8:",
            ".irp x, 0, 2, 4, 6",
            r"ldrh r6, [r0, #\x]",
            ".if {is_source_swapped} != {is_swapped}",
            "rev16 r6, r6",
            ".endif",
            r"strh r6, [r1, #\x]",
            ".endr",
            ".endif",
            "7:",
            "adds r0, #8",
            "adds r1, #8",
            "adds r7, #4",
            "cmp r1, r12",
            "bne 2f",
            "b 6f",
            "2:",
            test_word!("r7"),
            ".irp x, 0, 1, 2, 3",
            r"ldrb r2, [r7, #\x]",
            ".if {is_full}",
            "subs r4, r2, #1",
            "cmp r4, #254",
            "blo 3f",
            // It is clear or solid.
            "bne 5f",
            r"ldrh r6, [r0, #(2 * \x)]",
            ".if {is_source_swapped} != {is_swapped}",
            "rev16 r6, r6",
            ".endif",
            "b 4f",
            ".else",
            "cmp r2, #0",
            "beq 5f",
            scale_alpha!(),
            ".endif",
            "3:",
            r"ldrh r6, [r0, #(2 * \x)]",
            ".if {is_source_swapped}",
            "rev16 r6, r6",
            ".endif",
            r"ldrh r3, [r1, #(2 * \x)]",
            ".if {is_swapped}",
            "rev16 r3, r3",
            ".endif",
            "lsls r4, r2, #8",
            "adds r2, r2, r4",
            // Red.
            "lsrs r5, r6, #11",
            "lsrs r4, r3, #11",
            "subs r5, r5, r4",
            "muls r5, r2, r5",
            "add r5, lr",
            "asrs r5, r5, #16",
            "lsls r5, r5, #11",
            "adds r3, r3, r5",
            // Green.
            "lsls r5, r6, #21",
            "lsrs r5, r5, #26",
            "lsls r4, r3, #21",
            "lsrs r4, r4, #26",
            "subs r5, r5, r4",
            "muls r5, r2, r5",
            "add r5, lr",
            "asrs r5, r5, #16",
            "lsls r5, r5, #5",
            "adds r3, r3, r5",
            // Blue.
            "lsls r6, r6, #27",
            "lsrs r6, r6, #27",
            "lsls r4, r3, #27",
            "lsrs r4, r4, #27",
            "subs r6, r6, r4",
            "muls r6, r2, r6",
            "asrs r6, r6, #16",
            "adcs r6, r3",
            ".if {is_swapped}",
            "rev16 r6, r6",
            ".endif",
            "4:",
            r"strh r6, [r1, #(2 * \x)]",
            "5:",
            ".endr",
            "adds r0, #8",
            "adds r1, #8",
            "adds r7, #4",
            "cmp r1, r12",
            "beq 6f",
            "b 2b",
            "6:",
            "pop {{r6, r7}}",
            is_source_swapped = const S::BIG_ENDIAN as u8,
            is_swapped = const D::BIG_ENDIAN as u8,
            is_full = const O::IS_FULL as u8,
            inout("r0") src.as_ptr() => _,
            inout("r1") out.as_mut_ptr() => _,
            inout("r2") out.as_mut_ptr().add(2 * pixels) => _,
            inout("r3") 0x8000 => _,
            inout("r4") alphas.as_ptr() => _,
            inout("r5") opacity.level() => _,
            out("r8") _,
            out("r12") _,
            out("lr") _,
        );
    }
    pixels
}
