//! Where a row loop's code lies, for builds that are timed against each other.

/// With `--cfg blit_page_aligned_loops`, the function that this is inlined into starts a page of memory.
/// A change elsewhere then cannot move its loop across the end of a page, where it can run a tenth slower.
#[inline(always)]
pub(crate) fn start_a_page() {
    // SAFETY: it only raises the alignment of the function's section, and may pad with one `nop` byte at most.
    #[cfg(blit_page_aligned_loops)]
    unsafe {
        core::arch::asm!(".p2align 12, , 1", options(nomem, nostack, preserves_flags));
    }
}
