//! 512-bit vectors on x86-64.

use core::arch::x86_64::*;

use bytemuck::cast;

use super::cpu::{self, Level};
use super::{DROP_TOP_BYTES, Zipping, count, pinned};
use crate::arch::register::{Register, instructions};
use crate::vector::{Interleaved, Interleaving, Lanes, ZERO, read, shuffle_control, write};

#[derive(Clone, Copy)]
pub struct HasAvx512(());

pub type Avx512 = Register<HasAvx512, __m512i>;

#[target_feature(enable = "avx512f,avx512bw,avx512cd,avx512dq,avx512vl,bmi1,bmi2,lzcnt,popcnt")]
#[inline]
fn with_avx512(work: impl FnOnce()) {
    work();
}

impl Avx512 {
    instructions! {
        // The same byte shuffle in each 128-bit part.
        shuffle(a; control: __m128i) = _mm512_shuffle_epi8(a, cast([control; 4]));
        pick_words(indices, table) = _mm512_permutexvar_epi16(indices, table);
        pick_from_pair(indices, lower, upper) = _mm512_permutex2var_epi16(lower, indices, upper);
    }
}

impl Lanes for Avx512 {
    type Token = HasAvx512;
    type Quads = Interleaved<Self>;
    const HAS_STREAMING: bool = true;
    const HAS_MASKS: bool = true;

    instructions! {
        splat32(_; value: u32) as __m512i = _mm512_set1_epi32(value as i32);
        and(a, b) = _mm512_and_si512(a, b);
        or(a, b) = _mm512_or_si512(a, b);
        xor(a, b) = _mm512_xor_si512(a, b);
        add(a, b) = _mm512_add_epi16(a, b);
        sub(a, b) = _mm512_sub_epi16(a, b);
        sub_bytes(a, b) = _mm512_sub_epi8(a, b);
        add_saturating(a, b) = _mm512_adds_epu16(a, b);
        sub_saturating(a, b) = _mm512_subs_epu16(a, b);
        add_saturating_bytes(a, b) = _mm512_adds_epu8(a, b);
        sub_saturating_bytes(a, b) = _mm512_subs_epu8(a, b);
        shl(a; bits: u32) = _mm512_sll_epi16(a, count(bits));
        shr(a; bits: u32) = _mm512_srl_epi16(a, count(bits));
        shr_signed(a; bits: u32) = _mm512_sra_epi16(a, count(bits));
        shl32(a; bits: u32) = _mm512_sll_epi32(a, count(bits));
        shr32(a; bits: u32) = _mm512_srl_epi32(a, count(bits));
        mul_low(a, b) = _mm512_mullo_epi16(a, b);
        mul_high(a, b) = pinned::mul_high_512(a, b);
        mul_round(a, b) = _mm512_mulhrs_epi16(a, b);
        halving_add(a, b) = pinned::average_512(a, b);
        above_signed(a, b) = _mm512_movm_epi16(_mm512_cmpgt_epi16_mask(a, b));
        select_equal(a, b, then, otherwise) = _mm512_mask_blend_epi16(_mm512_cmpeq_epi16_mask(a, b), otherwise, then);
        select_equal_bytes(a, b, then, otherwise) =
            _mm512_mask_blend_epi8(_mm512_cmpeq_epi8_mask(a, b), otherwise, then);
        signed_low_byte(a) = _mm512_maddubs_epi16(_mm512_set1_epi16(1), a);
        swap_bytes(a) = _mm512_shuffle_epi8(a, cast([shuffle_control([1, 0, 3, 2], 4); 4]));
        shuffle32(a; order: [u8; 4]) = _mm512_shuffle_epi8(a, cast([shuffle_control(order, 4); 4]));
        mul_div255_bytes(a, b) as Self = a.zipped_product(b);
        lerp_bytes(s, d, alpha) as Self = s.zipped_lerp(d, alpha);
        to_floats(a) = _mm512_cvtepi32_ps(a);
        truncate_floats(a) = _mm512_cvttps_epi32(a);
        add_floats(a, b) = _mm512_add_ps(a, b);
        mul_floats(a, b) = _mm512_mul_ps(a, b);
        div_floats(a, b) = _mm512_div_ps(a, b);
    }

    #[inline(always)]
    fn detect() -> Option<Self::Token> {
        cpu::has(Level::Avx512).then_some(HasAvx512(()))
    }

    /// Skylake and Cascade Lake, which lack VBMI, slow the whole program by a tenth while 512-bit vectors are in use.
    #[inline(always)]
    fn is_default() -> bool {
        cpu::has(Level::Vbmi)
    }

    #[inline(always)]
    fn vectorize(_: Self::Token, work: impl FnOnce()) {
        // SAFETY: the token proves that the CPU has these features, and so all that they imply.
        unsafe { with_avx512(work) }
    }

    #[inline(always)]
    fn interleave(self, other: Self, lane_bytes: usize) -> [Self; 2] {
        let (Self(token, a), b) = (self, other.1);
        // SAFETY: the token proves that the CPU has AVX-512.
        unsafe {
            match lane_bytes {
                2 => [Self(token, _mm512_unpacklo_epi16(a, b)), Self(token, _mm512_unpackhi_epi16(a, b))],
                _ => [Self(token, _mm512_unpacklo_epi32(a, b)), Self(token, _mm512_unpackhi_epi32(a, b))],
            }
        }
    }

    #[inline(always)]
    unsafe fn load_parts(token: Self::Token, first: *const u8, step: isize) -> Self {
        // SAFETY: the caller's promise, and the token proves that the CPU has AVX-512.
        Self(token, unsafe {
            let lower = _mm256_loadu2_m128i(first.offset(step).cast(), first.cast());
            let upper = _mm256_loadu2_m128i(first.offset(3 * step).cast(), first.offset(2 * step).cast());
            _mm512_inserti64x4::<1>(_mm512_castsi256_si512(lower), upper)
        })
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        // SAFETY: the token proves that the CPU has AVX-512.
        unsafe { _mm512_test_epi32_mask(self.1, self.1) == 0 }
    }

    #[inline(always)]
    unsafe fn stream(self, to: *mut u8) {
        // SAFETY: the caller's promise, and the token proves that the CPU has the instruction.
        unsafe { _mm512_stream_si512(to.cast(), self.1) };
    }

    #[inline(always)]
    fn load_part(token: Self::Token, bytes: &[u8]) -> Self {
        // SAFETY: the mask has only the slice's bytes, and the others are not accessed.
        Self(token, unsafe { _mm512_maskz_loadu_epi8(first_bytes(bytes.len()), bytes.as_ptr().cast()) })
    }

    #[inline(always)]
    fn store_part(self, bytes: &mut [u8]) {
        // SAFETY: the mask has only the slice's bytes, and the others are not accessed.
        unsafe { _mm512_mask_storeu_epi8(bytes.as_mut_ptr().cast(), first_bytes(bytes.len()), self.1) };
    }

    #[inline(always)]
    fn load_widened(token: Self::Token, bytes: &[u8]) -> Self {
        // SAFETY: the token proves that the CPU has AVX-512.
        unsafe { Self(token, _mm512_cvtepu8_epi16(read(bytes))) }
    }

    /// Gathers are slow on many of these CPUs, and the whole table fits in registers.
    #[inline(always)]
    fn look_up_split(self, table: &[u32; 256]) -> Option<[Self; 2]> {
        let bytes: &[u8] = bytemuck::cast_slice(table);
        let mut found = [self; 2];
        for quarter in 0..4 {
            let first = Self::load_split(self.0, &bytes[256 * quarter..]);
            let second = Self::load_split(self.0, &bytes[256 * quarter + 128..]);
            for half in 0..2 {
                let entries = self.pick_from_pair(first[half], second[half]);
                let chosen = self.shr(6).select_equal(self.splat(quarter as u32), entries, found[half]);
                found[half] = if quarter == 0 { entries } else { chosen };
            }
        }
        Some(found)
    }

    #[inline(always)]
    fn load_split(token: Self::Token, bytes: &[u8]) -> [Self; 2] {
        let (first, second) = (Self::load(token, bytes), Self::load(token, &bytes[64..]));
        let (even, odd) = const { (word_pairs(0, 2, 4), word_pairs(1, 3, 4)) };
        [first.with(even).pick_from_pair(first, second), first.with(odd).pick_from_pair(first, second)]
    }

    #[inline(always)]
    fn store_joined(self, high: Self, bytes: &mut [u8]) {
        let (first, second) = const { (word_pairs(0, 32, 1), word_pairs(16, 48, 1)) };
        self.with(first).pick_from_pair(self, high).store(bytes);
        self.with(second).pick_from_pair(self, high).store(&mut bytes[64..]);
    }

    #[inline(always)]
    fn look_up_words(self, [lower, upper]: [Self; 2], entries: usize) -> Option<Self> {
        Some(if entries == 32 { self.pick_words(lower) } else { self.pick_from_pair(lower, upper) })
    }
}

impl Zipping for Avx512 {
    instructions! {
        zip_low(a, b) = _mm512_unpacklo_epi8(a, b);
        zip_high(a, b) = _mm512_unpackhi_epi8(a, b);
        narrow_with(low, high) = _mm512_packus_epi16(low, high);
        sum_of_products(unsigned, signed) = _mm512_maddubs_epi16(unsigned, signed);
    }
}

impl Interleaving for Avx512 {
    instructions! {
        select_equal32(a, b, then, otherwise) =
            _mm512_mask_blend_epi32(_mm512_cmpeq_epi32_mask(a, b), otherwise, then);
    }

    #[inline(always)]
    fn load24(token: Self::Token, bytes: &[u8]) -> Self {
        // SAFETY: the token proves that the CPU has AVX-512.
        unsafe {
            let (first, last) = (read::<__m256i>(bytes), read::<__m256i>(&bytes[16..]));
            let overlapping = _mm512_inserti64x4::<1>(_mm512_castsi256_si512(first), last);
            let spread = cast([0_u32, 1, 2, 2, 3, 4, 5, 5, 6, 7, 12, 12, 13, 14, 15, 15]);
            Self(token, _mm512_permutexvar_epi32(spread, overlapping))
                .shuffle(cast(shuffle_control([0, 1, 2, ZERO], 3)))
        }
    }

    #[inline(always)]
    fn store24(self, bytes: &mut [u8]) {
        // SAFETY: the token proves that the CPU has AVX-512.
        unsafe {
            let close_up = cast([0_u32, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, 15, 15, 15, 15]);
            let packed = pinned::permute_512(close_up, self.shuffle(cast(DROP_TOP_BYTES)).1);
            write(_mm512_castsi512_si256(packed), bytes);
            write(_mm512_extracti32x4_epi32::<2>(packed), &mut bytes[32..]);
        }
    }

    #[inline(always)]
    fn load_coverage(token: Self::Token, bytes: &[u8]) -> Self {
        let control = [0, 4, 8, 12].map(|first| shuffle_control([first, first, first, ZERO], 1));
        // SAFETY: the token proves that the CPU has AVX-512.
        unsafe { Self(token, _mm512_shuffle_epi8(_mm512_broadcast_i32x4(read(bytes)), cast(control))) }
    }
}

#[inline(always)]
fn first_bytes(count: usize) -> u64 {
    if count < 64 { (1 << count) - 1 } else { u64::MAX }
}

/// Word-shuffle indices: `even, odd, even + step, odd + step` and so on.
const fn word_pairs(even: u16, odd: u16, step: u16) -> [[u16; 2]; 16] {
    let mut pairs = [[even, odd]; 16];
    let mut index = 1;
    while index < 16 {
        pairs[index] = [pairs[index - 1][0] + step, pairs[index - 1][1] + step];
        index += 1;
    }
    pairs
}
