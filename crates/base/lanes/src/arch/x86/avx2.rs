//! 256-bit vectors on x86-64.

use core::arch::x86_64::*;

use bytemuck::cast;

use super::cpu::{Cpu, HasAvx2, with_avx2};
use super::pinned;
use crate::sealed::Sealed;
use crate::vector::quads::{DROP_TOP_BYTES, Interleaved, Interleaving, ZERO, shuffle_control};
use crate::vector::{Lanes, ShortRows, read, write};

#[derive(Clone, Copy)]
pub struct Avx2(HasAvx2, __m256i);

impl Avx2 {
    #[inline(always)]
    pub(crate) fn detect(cpu: Cpu) -> Option<HasAvx2> {
        cpu.avx2()
    }

    #[inline(always)]
    pub(crate) fn is_default(_: Cpu) -> bool {
        true
    }

    #[inline(always)]
    fn view(self) -> __m256i {
        self.1
    }

    #[inline(always)]
    fn with(self, lanes: __m256i) -> Self {
        Self(self.0, lanes)
    }

    #[inline(always)]
    fn floats(self) -> __m256 {
        // SAFETY: the token proves that the CPU has AVX2.
        unsafe { _mm256_cvtepi32_ps(self.1) }
    }

    /// The same byte shuffle in each 128-bit part.
    #[inline(always)]
    fn shuffle(self, control: __m128i) -> Self {
        // SAFETY: the token proves that the CPU has AVX2.
        unsafe { self.with(_mm256_shuffle_epi8(self.1, cast([control; 2]))) }
    }

    #[inline(always)]
    fn load_halves(token: HasAvx2, low: &[u8], high: &[u8]) -> Self {
        // SAFETY: the token proves that the CPU has AVX2.
        unsafe { Self(token, _mm256_set_m128i(read(high), read(low))) }
    }
}

impl Sealed for Avx2 {}

/// It looks nothing up: its shuffles read 16 entries, so a pixel would take six of them.
impl Lanes for Avx2 {
    type Token = HasAvx2;
    type Quads = Interleaved<Self>;
    const BYTES: usize = 32;
    const SHORT_ROWS: ShortRows = ShortRows::Halved;
    const HAS_STREAMING: bool = true;

    instructions! {
        and: _mm256_and_si256;
        or: _mm256_or_si256;
        xor: _mm256_xor_si256;
        add: _mm256_add_epi16;
        sub: _mm256_sub_epi16;
        sub_bytes: _mm256_sub_epi8;
        add_saturating: _mm256_adds_epu16;
        sub_saturating: _mm256_subs_epu16;
        add_saturating_bytes: _mm256_adds_epu8;
        sub_saturating_bytes: _mm256_subs_epu8;
        above_signed: _mm256_cmpgt_epi16;
        mul_low: _mm256_mullo_epi16;
        mul_round: _mm256_mulhrs_epi16;
        mul_high: pinned::mul_high_256;
        halving_add: pinned::average_256;
    }

    shifts! {
        shl: _mm256_sll_epi16;
        shr: _mm256_srl_epi16;
        shr_signed: _mm256_sra_epi16;
        shl32: _mm256_sll_epi32;
        shr32: _mm256_srl_epi32;
    }

    #[inline(always)]
    fn vectorize(_: Self::Token, work: impl FnOnce()) {
        // SAFETY: the token proves that the CPU has these features, and so all that they imply.
        unsafe { with_avx2(work) }
    }

    #[inline(always)]
    fn token(self) -> Self::Token {
        self.0
    }

    #[inline(always)]
    fn load(token: Self::Token, bytes: &[u8]) -> Self {
        Self(token, read(bytes))
    }

    #[inline(always)]
    fn store(self, bytes: &mut [u8]) {
        write(self.1, bytes);
    }

    #[inline(always)]
    unsafe fn stream(self, to: *mut u8) {
        // SAFETY: the caller's promise, and the token proves that the CPU has the instruction.
        unsafe { core::arch::x86_64::_mm256_stream_si256(to.cast(), self.1) };
    }

    #[inline(always)]
    fn load_widened(token: Self::Token, bytes: &[u8]) -> Self {
        // SAFETY: the token proves that the CPU has AVX2.
        unsafe { Self(token, _mm256_cvtepu8_epi16(read(bytes))) }
    }

    #[inline(always)]
    fn splat32(self, value: u32) -> Self {
        // SAFETY: the token proves that the CPU has AVX2.
        unsafe { self.with(_mm256_set1_epi32(value as i32)) }
    }

    #[inline(always)]
    fn signed_low_byte(self) -> Self {
        // SAFETY: the token proves that the CPU has AVX2.
        unsafe { self.with(_mm256_maddubs_epi16(self.splat(1).1, self.1)) }
    }

    #[inline(always)]
    fn select_equal_bytes(self, other: Self, then: Self, otherwise: Self) -> Self {
        // SAFETY: the token proves that the CPU has AVX2.
        unsafe { self.with(_mm256_blendv_epi8(otherwise.1, then.1, _mm256_cmpeq_epi8(self.1, other.1))) }
    }

    #[inline(always)]
    fn weigh32(self, other: Self, p: f32, q: f32, half: f32) -> Self {
        // SAFETY: the token proves that the CPU has AVX2.
        unsafe {
            let first = _mm256_mul_ps(self.floats(), _mm256_set1_ps(p));
            let second = _mm256_mul_ps(other.floats(), _mm256_set1_ps(q));
            self.with(_mm256_cvttps_epi32(_mm256_add_ps(_mm256_add_ps(first, second), _mm256_set1_ps(half))))
        }
    }

    #[inline(always)]
    fn divide32(self, divisor: Self) -> Self {
        // SAFETY: the token proves that the CPU has AVX2.
        unsafe { self.with(_mm256_cvttps_epi32(_mm256_div_ps(self.floats(), divisor.floats()))) }
    }

    #[inline(always)]
    fn swap_bytes(self) -> Self {
        self.shuffle_pixels([1, 0, 3, 2])
    }

    #[inline(always)]
    fn lerp_bytes(self, d: Self, alpha: Self) -> Self {
        // SAFETY: the token proves that the CPU has AVX2.
        unsafe {
            // `maddubs` takes one signed operand, so the pixels are biased by -128 and the sums mended after.
            let bias = self.splat(0x8080);
            let (s, d, rest) = (self.xor(bias).1, d.xor(bias).1, alpha.xor(self.splat(0xFFFF)).1);
            let low = _mm256_maddubs_epi16(_mm256_unpacklo_epi8(alpha.1, rest), _mm256_unpacklo_epi8(s, d));
            let high = _mm256_maddubs_epi16(_mm256_unpackhi_epi8(alpha.1, rest), _mm256_unpackhi_epi8(s, d));
            let unbias = self.splat(128 * 255);
            let (low, high) =
                (self.with(low).add(unbias).div255_round(), self.with(high).add(unbias).div255_round());
            self.with(_mm256_packus_epi16(low.1, high.1))
        }
    }

    #[inline(always)]
    fn load_split(token: Self::Token, bytes: &[u8]) -> [Self; 2] {
        // SAFETY: the token proves that the CPU has AVX2.
        unsafe {
            // Loading by halves puts the pixels where shuffles within a half can reach them.
            let low_words_first = cast([0_u8, 1, 4, 5, 8, 9, 12, 13, 2, 3, 6, 7, 10, 11, 14, 15]);
            let first = Self::load_halves(token, bytes, &bytes[32..]).shuffle(low_words_first);
            let second = Self::load_halves(token, &bytes[16..], &bytes[48..]).shuffle(low_words_first);
            [
                first.with(_mm256_unpacklo_epi64(first.1, second.1)),
                first.with(_mm256_unpackhi_epi64(first.1, second.1)),
            ]
        }
    }

    #[inline(always)]
    fn store_joined(self, high: Self, bytes: &mut [u8]) {
        // SAFETY: the token proves that the CPU has AVX2.
        unsafe {
            let (first, second) =
                (_mm256_unpacklo_epi16(self.1, high.1), _mm256_unpackhi_epi16(self.1, high.1));
            write(_mm256_permute2x128_si256::<0x20>(first, second), bytes);
            write(_mm256_permute2x128_si256::<0x31>(first, second), &mut bytes[32..]);
        }
    }

    #[inline(always)]
    fn select_equal(self, other: Self, then: Self, otherwise: Self) -> Self {
        // SAFETY: the token proves that the CPU has AVX2.
        unsafe { self.with(_mm256_blendv_epi8(otherwise.1, then.1, _mm256_cmpeq_epi16(self.1, other.1))) }
    }
}

impl Interleaving for Avx2 {
    #[inline(always)]
    fn load24(token: Self::Token, bytes: &[u8]) -> Self {
        // SAFETY: the token proves that the CPU has AVX2.
        unsafe {
            // The upper half starts 4 bytes early, so that it ends with the last pixel.
            let control = [shuffle_control([0, 1, 2, ZERO], 3), shuffle_control([4, 5, 6, ZERO], 3)];
            Self(token, _mm256_shuffle_epi8(Self::load_halves(token, bytes, &bytes[8..]).1, cast(control)))
        }
    }

    #[inline(always)]
    fn store24(self, bytes: &mut [u8]) {
        // SAFETY: the token proves that the CPU has AVX2.
        unsafe {
            let halves = self.shuffle(cast(DROP_TOP_BYTES)).1;
            let packed = _mm256_permutevar8x32_epi32(halves, cast([0_u32, 1, 2, 4, 5, 6, 7, 7]));
            let [first, second]: [__m128i; 2] = cast(packed);
            write(first, bytes);
            write(cast::<_, [u64; 2]>(second)[0], &mut bytes[16..]);
        }
    }

    #[inline(always)]
    fn load_coverage(token: Self::Token, bytes: &[u8]) -> Self {
        // SAFETY: the token proves that the CPU has AVX2.
        unsafe {
            let control = [shuffle_control([0, 0, 0, ZERO], 1), shuffle_control([4, 4, 4, ZERO], 1)];
            Self(token, _mm256_shuffle_epi8(_mm256_set1_epi64x(read(bytes)), cast(control)))
        }
    }

    #[inline(always)]
    fn shuffle_pixels(self, order: [u8; 4]) -> Self {
        self.shuffle(cast(shuffle_control(order, 4)))
    }

    #[inline(always)]
    fn select_equal32(self, other: Self, then: Self, otherwise: Self) -> Self {
        // SAFETY: the token proves that the CPU has AVX2.
        unsafe { self.with(_mm256_blendv_epi8(otherwise.1, then.1, _mm256_cmpeq_epi32(self.1, other.1))) }
    }
}
