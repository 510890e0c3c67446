//! 256-bit vectors on x86-64.

use core::arch::x86_64::*;

use bytemuck::cast;

use super::cpu::{self, Level};
use super::{DROP_TOP_BYTES, Zipping, count, pinned};
use crate::arch::register::{Register, instructions};
use crate::vector::{Interleaved, Interleaving, Lanes, PixelLanes, ZERO, read, shuffle_control, write};

#[derive(Clone, Copy)]
pub struct HasAvx2(());

pub type Avx2 = Register<HasAvx2, __m256i>;

#[target_feature(enable = "avx2,bmi1,bmi2,fma,lzcnt,popcnt")]
#[inline]
fn with_avx2(work: impl FnOnce()) {
    work();
}

impl Avx2 {
    instructions! {
        // The same byte shuffle in each half.
        shuffle(a; control: [u8; 16]) = pinned::shuffle_256(a, cast([control; 2]));
    }

    #[inline(always)]
    fn load_halves(token: HasAvx2, low: &[u8], high: &[u8]) -> Self {
        // SAFETY: the token proves that the CPU has AVX2.
        unsafe { Self(token, _mm256_set_m128i(read(high), read(low))) }
    }
}

/// It looks nothing up: its shuffles read 16 entries, so a pixel would take six of them.
impl Lanes for Avx2 {
    type Token = HasAvx2;
    type Quads = Interleaved<Self>;
    const HAS_STREAMING: bool = true;
    const UNROLL: usize = 2;

    instructions! {
        splat32(_; value: u32) as __m256i = _mm256_set1_epi32(value as i32);
        and(a, b) = _mm256_and_si256(a, b);
        or(a, b) = _mm256_or_si256(a, b);
        xor(a, b) = _mm256_xor_si256(a, b);
        add(a, b) = _mm256_add_epi16(a, b);
        sub(a, b) = _mm256_sub_epi16(a, b);
        sub_bytes(a, b) = _mm256_sub_epi8(a, b);
        add_saturating(a, b) = _mm256_adds_epu16(a, b);
        sub_saturating(a, b) = _mm256_subs_epu16(a, b);
        add_saturating_bytes(a, b) = _mm256_adds_epu8(a, b);
        sub_saturating_bytes(a, b) = _mm256_subs_epu8(a, b);
        shl(a; bits: u32) = _mm256_sll_epi16(a, count(bits));
        shr(a; bits: u32) = _mm256_srl_epi16(a, count(bits));
        shr_signed(a; bits: u32) = _mm256_sra_epi16(a, count(bits));
        shl32(a; bits: u32) = _mm256_sll_epi32(a, count(bits));
        shr32(a; bits: u32) = _mm256_srl_epi32(a, count(bits));
        mul_low(a, b) = _mm256_mullo_epi16(a, b);
        mul_high(a, b) = pinned::mul_high_256(a, b);
        mul_round(a, b) = _mm256_mulhrs_epi16(a, b);
        halving_add(a, b) = pinned::average_256(a, b);
        above_signed(a, b) = _mm256_cmpgt_epi16(a, b);
        select_equal(a, b, then, otherwise) = _mm256_blendv_epi8(otherwise, then, _mm256_cmpeq_epi16(a, b));
        select_equal_bytes(a, b, then, otherwise) = _mm256_blendv_epi8(otherwise, then, _mm256_cmpeq_epi8(a, b));
        signed_low_byte(a) = _mm256_maddubs_epi16(_mm256_set1_epi16(1), a);
        swap_bytes(a) = _mm256_shuffle_epi8(a, cast([shuffle_control([1, 0, 3, 2], 4); 2]));
        shuffle32(a; order: [u8; 4]) = match (order, cast([shuffle_control(order, 4); 2])) {
            ([0, 1, 0, 1] | [2, 3, 2, 3], control) => pinned::shuffle_256(a, control),
            (_, control) => _mm256_shuffle_epi8(a, control),
        };
        mul_div255_bytes(a, b) as Self = a.zipped_product(b);
        lerp_bytes(s, d, alpha) as Self = s.zipped_lerp(d, alpha);
        to_floats(a) = _mm256_cvtepi32_ps(a);
        truncate_floats(a) = _mm256_cvttps_epi32(a);
        add_floats(a, b) = _mm256_add_ps(a, b);
        mul_floats(a, b) = _mm256_mul_ps(a, b);
        div_floats(a, b) = _mm256_div_ps(a, b);
    }

    #[inline(always)]
    fn detect() -> Option<Self::Token> {
        cpu::has(Level::Avx2).then_some(HasAvx2(()))
    }

    #[inline(always)]
    fn vectorize(_: Self::Token, work: impl FnOnce()) {
        // SAFETY: the token proves that the CPU has these features, and so all that they imply.
        unsafe { with_avx2(work) }
    }

    #[inline(always)]
    fn interleave(self, other: Self, lane_bytes: usize) -> [Self; 2] {
        let (Self(token, a), b) = (self, other.1);
        // SAFETY: the token proves that the CPU has AVX2.
        unsafe {
            match lane_bytes {
                2 => [Self(token, _mm256_unpacklo_epi16(a, b)), Self(token, _mm256_unpackhi_epi16(a, b))],
                _ => [Self(token, _mm256_unpacklo_epi32(a, b)), Self(token, _mm256_unpackhi_epi32(a, b))],
            }
        }
    }

    #[inline(always)]
    unsafe fn load_parts(token: Self::Token, first: *const u8, step: isize) -> Self {
        // SAFETY: the caller's promise, and the token proves that the CPU has AVX2.
        Self(token, unsafe { _mm256_loadu2_m128i(first.offset(step).cast(), first.cast()) })
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        // SAFETY: the token proves that the CPU has AVX2.
        unsafe { _mm256_testz_si256(self.1, self.1) != 0 }
    }

    #[inline(always)]
    unsafe fn stream(self, to: *mut u8) {
        // SAFETY: the caller's promise, and the token proves that the CPU has the instruction.
        unsafe { _mm256_stream_si256(to.cast(), self.1) };
    }

    #[inline(always)]
    fn load_widened(token: Self::Token, bytes: &[u8]) -> Self {
        // SAFETY: the token proves that the CPU has AVX2.
        unsafe { Self(token, _mm256_cvtepu8_epi16(read(bytes))) }
    }

    #[inline(always)]
    fn load_split(token: Self::Token, bytes: &[u8]) -> [Self; 2] {
        // SAFETY: the token proves that the CPU has AVX2.
        unsafe {
            // Loading by halves puts the pixels where shuffles within a half can reach them.
            let low_words_first = cast([[0_u8, 1, 4, 5, 8, 9, 12, 13, 2, 3, 6, 7, 10, 11, 14, 15]; 2]);
            let first = Self::load_halves(token, bytes, &bytes[32..]).1;
            let second = Self::load_halves(token, &bytes[16..], &bytes[48..]).1;
            let first = pinned::shuffle_256(first, low_words_first);
            let second = pinned::shuffle_256(second, low_words_first);
            let (low, high) = (_mm256_unpacklo_epi64(first, second), _mm256_unpackhi_epi64(first, second));
            [Self(token, low), Self(token, high)]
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
}

impl Zipping for Avx2 {
    instructions! {
        zip_low(a, b) = _mm256_unpacklo_epi8(a, b);
        zip_high(a, b) = _mm256_unpackhi_epi8(a, b);
        narrow_with(low, high) = _mm256_packus_epi16(low, high);
        sum_of_products(unsigned, signed) = _mm256_maddubs_epi16(unsigned, signed);
    }
}

impl Interleaving for Avx2 {
    instructions! {
        select_equal32(a, b, then, otherwise) = _mm256_blendv_epi8(otherwise, then, _mm256_cmpeq_epi32(a, b));
    }

    /// The shuffles that zip the weights also spread them over the channels.
    #[inline(always)]
    fn lerp_scaled(self, d: Self, coverage: Self, opacity: u8) -> Self {
        // A pixel's bytes become its alpha, 0, 255 less its alpha, and 255.
        let weights =
            coverage.shuffle32([0, ZERO, 0, ZERO]).scaled([opacity; 2]).xor(self.splat32(0xFFFF_0000));
        let first = [0_u8, 2, 0, 2, 0, 2, 1, 3, 4, 6, 4, 6, 4, 6, 5, 7];
        self.weighted_sum(d, [weights.shuffle(first), weights.shuffle(first.map(|index| index + 8))])
    }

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
            // The upper half's first 4 bytes go to its end, where the lower half has room for them.
            let control = const {
                let mut upper = DROP_TOP_BYTES;
                upper.rotate_left(4);
                [DROP_TOP_BYTES, upper]
            };
            let [first, second]: [__m128i; 2] = cast(pinned::shuffle_256(self.1, cast(control)));
            write(_mm_blend_epi32::<0b1000>(first, second), bytes);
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
}
