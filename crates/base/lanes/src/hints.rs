//! Assembly that does no work, and only steers the optimiser or the linker.

/// An ordinary register.
#[cfg(target_pointer_width = "64")]
pub type Word = u64;
/// An ordinary register.
#[cfg(not(target_pointer_width = "64"))]
pub type Word = u32;

/// Hides a value from the optimiser at no cost. The loop around it is then not vectorised, and the
/// sum that it ends is not reordered. wasm has no such barrier.
#[inline(always)]
pub fn opaque(word: Word) -> Word {
    #[cfg(inline_assembly)]
    let word = {
        let mut register = word as usize;
        // SAFETY: the template is only a comment, so no register, flag or memory changes.
        unsafe {
            core::arch::asm!("/* {0} */", inout(reg) register, options(pure, nomem, nostack, preserves_flags))
        };
        register as Word
    };
    word
}

/// Hides how a pointer moves from the optimiser of a microcontroller, which would keep an index beside it
/// and run out of registers.
#[inline(always)]
pub(crate) fn opaque_pointer(pointer: *mut u8) -> *mut u8 {
    #[cfg(any(target_arch = "arm", target_arch = "riscv32"))]
    let pointer = {
        let mut register = pointer;
        // SAFETY: the template is only a comment, so no register, flag or memory changes.
        unsafe {
            core::arch::asm!("/* {0} */", inout(reg) register, options(pure, readonly, nostack, preserves_flags))
        };
        register
    };
    pointer
}

/// Stops the optimiser of a microcontroller from merging the stores of two branches, which costs each a move.
#[inline(always)]
pub(crate) fn keep_branch_apart() {
    #[cfg(any(target_arch = "arm", target_arch = "riscv32"))]
    // SAFETY: the template is empty.
    unsafe {
        core::arch::asm!("", options(nostack, preserves_flags))
    };
}

/// Lets the other side of a branch fall through.
#[inline(always)]
pub(crate) fn unlikely(condition: bool) -> bool {
    #[cold]
    #[inline]
    fn rarely() {}
    if condition {
        rarely();
    }
    condition
}

/// In a loop, it stops the compiler for a small ARM core from spending flash on unrolling it.
#[inline(always)]
pub(crate) fn keep_rolled() {
    if cfg!(target_arch = "arm") {
        keep_branch_apart();
    }
}

/// In a loop, it stops the compiler from using vectors. wasm has no such barrier.
#[inline(always)]
pub(crate) fn keep_scalar() {
    #[cfg(inline_assembly)]
    // SAFETY: the template is empty.
    unsafe {
        core::arch::asm!("", options(nostack, preserves_flags))
    };
}

/// A loop's next offset. Helium's loops are free if the compiler can count their turns, which an overflow would prevent.
///
/// # Safety
/// The sum must not overflow.
#[inline(always)]
pub(crate) unsafe fn counted_step(at: usize, step: usize) -> usize {
    // SAFETY: the caller's promise.
    if cfg!(helium) { unsafe { at.unchecked_add(step) } } else { at + step }
}
