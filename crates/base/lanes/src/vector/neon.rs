//! 128-bit vectors on AArch64.

mod planes;

use core::arch::aarch64::*;

use blit_pixels::packing::Packing;
use bytemuck::{Pod, cast};

use super::{ChannelTable, Lanes, read, tables, write};
use crate::cpu::HasNeon as Token;
use crate::sealed::Sealed;

#[derive(Clone, Copy)]
pub struct Neon(Token, uint16x8_t);

impl Neon {
    #[inline(always)]
    fn with<T: Pod>(self, lanes: T) -> Self {
        Self(self.0, cast(lanes))
    }

    #[inline(always)]
    fn view<T: Pod>(self) -> T {
        cast(self.1)
    }

    #[inline(always)]
    fn floats(self) -> float32x4_t {
        // SAFETY: the token proves that the CPU has NEON.
        unsafe { vcvtq_f32_u32(self.view()) }
    }

    #[inline(always)]
    fn mul_widening_bytes(self, other: Self) -> [Self; 2] {
        // SAFETY: the token proves that the CPU has NEON.
        unsafe {
            let (a, b) = (self.view(), other.view());
            [self.with(vmull_u8(vget_low_u8(a), vget_low_u8(b))), self.with(vmull_high_u8(a, b))]
        }
    }

    #[inline(always)]
    fn div255_to_bytes(self, high: Self) -> Self {
        // SAFETY: the token proves that the CPU has NEON.
        unsafe {
            let low = vraddhn_u16(self.1, vrshrq_n_u16::<8>(self.1));
            self.with(vraddhn_high_u16(low, high.1, vrshrq_n_u16::<8>(high.1)))
        }
    }
}

impl Sealed for Neon {}

impl Lanes for Neon {
    type Token = Token;
    type Quads = planes::Planes;
    const BYTES: usize = 16;
    const HAS_MUL_HIGH: bool = false;
    const RUNS_IN_ORDER: bool = true;

    #[inline(always)]
    fn vectorize(_: Token, work: impl FnOnce()) {
        crate::placement::start_a_page();
        work();
    }

    #[inline(always)]
    fn token(self) -> Token {
        self.0
    }

    #[inline(always)]
    fn load(token: Token, bytes: &[u8]) -> Self {
        Self(token, read(bytes))
    }

    #[inline(always)]
    fn store(self, bytes: &mut [u8]) {
        write(self.1, bytes);
    }

    #[inline(always)]
    fn load_widened(token: Token, bytes: &[u8]) -> Self {
        // SAFETY: the token proves that the CPU has NEON.
        unsafe { Self(token, vmovl_u8(read(bytes))) }
    }

    #[inline(always)]
    fn load_split(token: Token, bytes: &[u8]) -> [Self; 2] {
        // SAFETY: the token proves that the CPU has NEON.
        unsafe {
            let (first, second) = (read(bytes), read(&bytes[16..]));
            [Self(token, vuzp1q_u16(first, second)), Self(token, vuzp2q_u16(first, second))]
        }
    }

    #[inline(always)]
    fn store_joined(self, high: Self, bytes: &mut [u8]) {
        // SAFETY: the token proves that the CPU has NEON.
        unsafe {
            write(vzip1q_u16(self.1, high.1), bytes);
            write(vzip2q_u16(self.1, high.1), &mut bytes[16..]);
        }
    }

    #[inline(always)]
    fn splat32(self, value: u32) -> Self {
        // SAFETY: the token proves that the CPU has NEON.
        unsafe { self.with(vdupq_n_u32(value)) }
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        // SAFETY: the token proves that the CPU has NEON.
        unsafe { self.with(vandq_u16(self.1, other.1)) }
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        // SAFETY: the token proves that the CPU has NEON.
        unsafe { self.with(vorrq_u16(self.1, other.1)) }
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        // SAFETY: the token proves that the CPU has NEON.
        unsafe { self.with(veorq_u16(self.1, other.1)) }
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        // SAFETY: the token proves that the CPU has NEON.
        unsafe { self.with(vaddq_u16(self.1, other.1)) }
    }

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        // SAFETY: the token proves that the CPU has NEON.
        unsafe { self.with(vsubq_u16(self.1, other.1)) }
    }

    #[inline(always)]
    fn sub_bytes(self, other: Self) -> Self {
        // SAFETY: the token proves that the CPU has NEON.
        unsafe { self.with(vsubq_u8(self.view(), other.view())) }
    }

    #[inline(always)]
    fn add_saturating(self, other: Self) -> Self {
        // SAFETY: the token proves that the CPU has NEON.
        unsafe { self.with(vqaddq_u16(self.1, other.1)) }
    }

    #[inline(always)]
    fn sub_saturating(self, other: Self) -> Self {
        // SAFETY: the token proves that the CPU has NEON.
        unsafe { self.with(vqsubq_u16(self.1, other.1)) }
    }

    #[inline(always)]
    fn mul_low(self, other: Self) -> Self {
        // SAFETY: the token proves that the CPU has NEON.
        unsafe { self.with(vmulq_u16(self.1, other.1)) }
    }

    #[inline(always)]
    fn halving_add(self, other: Self) -> Self {
        // SAFETY: the token proves that the CPU has NEON.
        unsafe { self.with(vhaddq_u16(self.1, other.1)) }
    }

    #[inline(always)]
    fn add_saturating_bytes(self, other: Self) -> Self {
        // SAFETY: the token proves that the CPU has NEON.
        unsafe { self.with(vqaddq_u8(self.view(), other.view())) }
    }

    #[inline(always)]
    fn sub_saturating_bytes(self, other: Self) -> Self {
        // SAFETY: the token proves that the CPU has NEON.
        unsafe { self.with(vqsubq_u8(self.view(), other.view())) }
    }

    #[inline(always)]
    fn average_bytes(self, other: Self) -> Self {
        // SAFETY: the token proves that the CPU has NEON.
        unsafe { self.with(vhaddq_u8(self.view(), other.view())) }
    }

    #[inline(always)]
    fn mul_round(self, other: Self) -> Self {
        // SAFETY: the token proves that the CPU has NEON.
        unsafe { self.with(vqrdmulhq_s16(self.view(), other.view())) }
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        // SAFETY: the token proves that the CPU has NEON.
        unsafe { self.with(vshlq_u16(self.view(), vdupq_n_s16(bits as i16))) }
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        // SAFETY: the token proves that the CPU has NEON.
        unsafe { self.with(vshlq_u16(self.view(), vdupq_n_s16(-(bits as i16)))) }
    }

    #[inline(always)]
    fn shr_signed(self, bits: u32) -> Self {
        // SAFETY: the token proves that the CPU has NEON.
        unsafe { self.with(vshlq_s16(self.view(), vdupq_n_s16(-(bits as i16)))) }
    }

    #[inline(always)]
    fn shl32(self, bits: u32) -> Self {
        // SAFETY: the token proves that the CPU has NEON.
        unsafe { self.with(vshlq_u32(self.view(), vdupq_n_s32(bits as i32))) }
    }

    #[inline(always)]
    fn shr32(self, bits: u32) -> Self {
        // SAFETY: the token proves that the CPU has NEON.
        unsafe { self.with(vshlq_u32(self.view(), vdupq_n_s32(-(bits as i32)))) }
    }

    #[inline(always)]
    fn mul_high(self, other: Self) -> Self {
        // SAFETY: the token proves that the CPU has NEON.
        unsafe {
            let (low, high) =
                (vmull_u16(vget_low_u16(self.1), vget_low_u16(other.1)), vmull_high_u16(self.1, other.1));
            self.with(vuzp2q_u16(cast(low), cast(high)))
        }
    }

    #[inline(always)]
    fn select_equal(self, other: Self, then: Self, otherwise: Self) -> Self {
        // SAFETY: the token proves that the CPU has NEON.
        unsafe { self.with(vbslq_u16(vceqq_u16(self.1, other.1), then.1, otherwise.1)) }
    }

    #[inline(always)]
    fn select_equal_bytes(self, other: Self, then: Self, otherwise: Self) -> Self {
        // SAFETY: the token proves that the CPU has NEON.
        unsafe { self.with(vbslq_u8(vceqq_u8(self.view(), other.view()), then.view(), otherwise.view())) }
    }

    #[inline(always)]
    fn weigh32(self, other: Self, p: f32, q: f32, half: f32) -> Self {
        // SAFETY: the token proves that the CPU has NEON.
        unsafe {
            let sum = vaddq_f32(vmulq_n_f32(self.floats(), p), vmulq_n_f32(other.floats(), q));
            self.with(vcvtq_u32_f32(vaddq_f32(sum, vdupq_n_f32(half))))
        }
    }

    #[inline(always)]
    fn divide32(self, divisor: Self) -> Self {
        // SAFETY: the token proves that the CPU has NEON.
        unsafe { self.with(vcvtq_u32_f32(vdivq_f32(self.floats(), divisor.floats()))) }
    }

    #[inline(always)]
    fn look_up_channels<P: Packing>(self, table: &ChannelTable) -> Option<Self> {
        // SAFETY: the token proves that the CPU has NEON.
        unsafe {
            let [a, b, c, d] = cast::<_, [uint8x16_t; 4]>(*table);
            Some(tables::by_byte_shuffles::<P, Self>(
                self,
                #[inline(always)]
                |indices, entries| match entries {
                    32 => self.with(vqtbl2q_u8(uint8x16x2_t(a, b), indices.view())),
                    _ => self.with(vqtbl4q_u8(uint8x16x4_t(a, b, c, d), indices.view())),
                },
            ))
        }
    }

    #[inline(always)]
    fn swap_bytes(self) -> Self {
        // SAFETY: the token proves that the CPU has NEON.
        unsafe { self.with(vrev16q_u8(self.view())) }
    }

    #[inline(always)]
    fn insert_above(self, high: Self, bits: u32) -> Self {
        // SAFETY: the token proves that the CPU has NEON.
        unsafe {
            match bits {
                5 => self.with(vsliq_n_u16::<5>(self.1, high.1)),
                8 => self.with(vsliq_n_u16::<8>(self.1, high.1)),
                10 => self.with(vsliq_n_u16::<10>(self.1, high.1)),
                11 => self.with(vsliq_n_u16::<11>(self.1, high.1)),
                _ => self.or(high.shl(bits)),
            }
        }
    }

    #[inline(always)]
    fn widen_field(self, shift: u32, bits: u32) -> Self {
        // SAFETY: the token proves that the CPU has NEON.
        unsafe {
            let top = self.shl(16 - bits - shift).1;
            let repeated = match bits {
                4 => vsriq_n_u16::<4>(top, top),
                5 => vsriq_n_u16::<5>(top, top),
                _ => vsriq_n_u16::<6>(top, top),
            };
            self.with(repeated).shr(8)
        }
    }

    #[inline(always)]
    fn div255_round(self) -> Self {
        // SAFETY: the token proves that the CPU has NEON.
        unsafe { self.with(vrshrq_n_u16::<8>(vrsraq_n_u16::<8>(self.1, self.1))) }
    }

    #[inline(always)]
    fn mul_div255_bytes(self, factor: Self) -> Self {
        let [low, high] = self.mul_widening_bytes(factor);
        low.div255_to_bytes(high)
    }

    #[inline(always)]
    fn lerp_bytes(self, d: Self, alpha: Self) -> Self {
        let ([low, high], rest) =
            (self.mul_widening_bytes(alpha), d.mul_widening_bytes(alpha.xor(self.splat(0xFFFF))));
        low.add(rest[0]).div255_to_bytes(high.add(rest[1]))
    }
}
