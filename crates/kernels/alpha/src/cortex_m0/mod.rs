//! Rows of 565 pixels with their own alphas, for the Cortex-M0. Each needs all eight low registers, and the compiler
//! keeps one for itself. They take four pixels a turn.
#![allow(unsafe_code)]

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

mod mask;
mod masked;
mod over;

pub(crate) use mask::mask;
pub(crate) use masked::masked;
pub(crate) use over::{over, over_premul};
