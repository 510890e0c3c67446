//! x86-64: AVX2, AVX-512, their detection, and what streaming stores need.

// A macro, as for `instructions`. Each method shifts by the one instruction that is named.
macro_rules! shifts {
    ($($method:ident: $intrinsic:path;)*) => {$(
        #[inline(always)]
        fn $method(self, bits: u32) -> Self {
            // SAFETY: the token proves that the CPU has the instruction.
            unsafe { self.with($intrinsic(self.1, cast([u64::from(bits), 0]))) }
        }
    )*};
}

pub(crate) mod avx2;
pub(crate) mod avx512;
pub(crate) mod cpu;
pub(crate) mod pinned;

/// Orders the streamed stores before any later access.
#[inline(always)]
pub(crate) fn fence_streamed_stores() {
    // SAFETY: every x86-64 CPU has it.
    unsafe { core::arch::x86_64::_mm_sfence() };
}
