//! 128-bit vectors on AArch64.

use core::arch::aarch64::*;

use bytemuck::{Pod, cast};

use super::planes;
use crate::arch::Cpu;
use crate::sealed::Sealed;
use crate::vector::{ChannelTable, Lanes, read, write};

/// The build itself requires NEON, so there is nothing to detect.
#[derive(Clone, Copy)]
pub struct Token;

#[derive(Clone, Copy)]
pub struct Neon(pub(super) Token, pub(super) uint16x8_t);

impl Neon {
    #[inline(always)]
    pub(crate) fn detect(_: Cpu) -> Option<Token> {
        Some(Token)
    }

    #[inline(always)]
    pub(crate) fn is_default(_: Cpu) -> bool {
        true
    }

    #[inline(always)]
    pub(super) fn with<T: Pod>(self, lanes: T) -> Self {
        Self(self.0, cast(lanes))
    }

    #[inline(always)]
    pub(super) fn view<T: Pod>(self) -> T {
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

    instructions! {
        and: vandq_u16;
        or: vorrq_u16;
        xor: veorq_u16;
        add: vaddq_u16;
        sub: vsubq_u16;
        sub_bytes: vsubq_u8;
        add_saturating: vqaddq_u16;
        sub_saturating: vqsubq_u16;
        above_signed: vcgtq_s16;
        mul_low: vmulq_u16;
        halving_add: vhaddq_u16;
        add_saturating_bytes: vqaddq_u8;
        sub_saturating_bytes: vqsubq_u8;
        average_bytes: vhaddq_u8;
        mul_round: vqrdmulhq_s16;
    }

    #[inline(always)]
    fn vectorize(_: Token, work: impl FnOnce()) {
        crate::arch::hints::start_a_page();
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
    fn look_up_bytes(self, table: &ChannelTable, entries: usize) -> Option<Self> {
        let [a, b, c, d] = cast::<_, [uint8x16_t; 4]>(*table);
        // SAFETY: the token proves that the CPU has NEON.
        Some(self.with(unsafe {
            if entries == 32 {
                vqtbl2q_u8(uint8x16x2_t(a, b), self.view())
            } else {
                vqtbl4q_u8(uint8x16x4_t(a, b, c, d), self.view())
            }
        }))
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
