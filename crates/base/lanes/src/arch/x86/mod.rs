//! x86-64: AVX2, AVX-512, their detection, and what streaming stores need.

pub(crate) mod avx2;
pub(crate) mod avx512;
pub(super) mod cpu;
pub(crate) mod pinned;

use crate::vector::ZERO;

/// The byte shuffle that drops the top byte of four pixels.
const DROP_TOP_BYTES: [u8; 16] = [0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, ZERO, ZERO, ZERO, ZERO];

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
