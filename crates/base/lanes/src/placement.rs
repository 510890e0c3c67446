//! Where a row loop's code lies, for builds that are timed against each other.

/// With the feature `page-aligned-loops`, the function that this is inlined into starts a page of memory.
/// A change elsewhere then cannot move its loop across the end of a page, where it can run a tenth slower.
/// That needs a section for each function, as Linux has.
#[inline(always)]
pub(crate) fn start_a_page() {
    // SAFETY: it only raises the alignment of the function's section, and may pad with one `nop` byte at most.
    #[cfg(all(feature = "page-aligned-loops", target_os = "linux", any(x86_vectors, neon_vectors)))]
    unsafe {
        core::arch::asm!(".p2align 12, , 1", options(nomem, nostack, preserves_flags));
    }
}
