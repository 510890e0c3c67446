//! x86-64: AVX2, AVX-512, their detection, and what streaming stores need.

pub(crate) mod avx2;
pub(crate) mod avx512;
mod cpu;
pub(crate) mod pinned;

/// The operand of a shift.
#[inline(always)]
fn count(bits: u32) -> core::arch::x86_64::__m128i {
    bytemuck::cast([u64::from(bits), 0])
}

/// Orders the streamed stores before any later access.
#[inline(always)]
pub(crate) fn fence_streamed_stores() {
    // SAFETY: every x86-64 CPU has it.
    unsafe { core::arch::x86_64::_mm_sfence() };
}
