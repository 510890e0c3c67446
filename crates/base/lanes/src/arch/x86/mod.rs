//! x86-64: AVX2, AVX-512, their detection, and what streaming stores need.

pub(crate) mod avx2;
pub(crate) mod avx512;
pub(super) mod cpu;
pub(crate) mod pinned;

use crate::vector::{Lanes, ZERO};

/// The byte shuffle that drops the top byte of four pixels.
const DROP_TOP_BYTES: [u8; 16] = [0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, ZERO, ZERO, ZERO, ZERO];

/// `mul_div255_bytes` and `lerp_bytes` for both widths, which zip bytes into words and pack them again.
trait Zipping: Lanes {
    fn zip_low(self, other: Self) -> Self;
    fn zip_high(self, other: Self) -> Self;
    fn narrow_with(self, high: Self) -> Self;
    fn sum_of_products(self, signed: Self) -> Self;

    #[inline(always)]
    fn zipped_product(self, factor: Self) -> Self {
        let zero = self.splat(0);
        let low = self.zip_low(zero).mul_low(factor.zip_low(zero));
        let high = self.zip_high(zero).mul_low(factor.zip_high(zero));
        low.div255_round().narrow_with(high.div255_round())
    }

    #[inline(always)]
    fn zipped_lerp(self, d: Self, alpha: Self) -> Self {
        let rest = alpha.xor(self.splat(0xFFFF));
        self.weighted_sum(d, [alpha.zip_low(rest), alpha.zip_high(rest)])
    }

    /// Each word of the weights has an alpha, and then 255 less that.
    #[inline(always)]
    fn weighted_sum(self, d: Self, [low_weights, high_weights]: [Self; 2]) -> Self {
        // One operand of the products is signed, so the pixels are biased by -128 and the sums mended after.
        let (bias, mend) = (self.splat(0x8080), self.splat(128 * 255));
        let (s, d) = (self.xor(bias), d.xor(bias));
        let low = low_weights.sum_of_products(s.zip_low(d));
        let high = high_weights.sum_of_products(s.zip_high(d));
        low.add(mend).div255_round().narrow_with(high.add(mend).div255_round())
    }
}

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
