//! 128-bit vectors on AArch64.

mod planes;

use core::arch::aarch64::{float32x4_t, uint8x16_t, uint8x16x2_t, uint8x16x4_t, uint16x8_t};

use blit_pixels::packing::Packing;
use bytemuck::{Pod, cast};
use pulp::aarch64::Neon as Token;

use super::{ChannelTable, Lanes, read, tables, write};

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
        self.0.neon.vcvtq_f32_u32(self.view())
    }

    #[inline(always)]
    fn mul_widening_bytes(self, other: Self) -> [Self; 2] {
        let (cpu, a, b) = (self.0.neon, self.view(), other.view());
        [self.with(cpu.vmull_u8(cpu.vget_low_u8(a), cpu.vget_low_u8(b))), self.with(cpu.vmull_high_u8(a, b))]
    }

    #[inline(always)]
    fn div255_to_bytes(self, high: Self) -> Self {
        let cpu = self.0.neon;
        let low = cpu.vraddhn_u16(self.1, cpu.vrshrq_n_u16::<8>(self.1));
        self.with(cpu.vraddhn_high_u16(low, high.1, cpu.vrshrq_n_u16::<8>(high.1)))
    }
}

impl Lanes for Neon {
    type Token = Token;
    type Quads = planes::Planes;
    const BYTES: usize = 16;
    const HAS_MUL_HIGH: bool = false;
    const RUNS_IN_ORDER: bool = true;

    #[inline(always)]
    fn vectorize(token: Token, work: impl FnOnce()) {
        crate::dispatch::outlined(
            #[inline(always)]
            || token.vectorize(work),
        );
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
        Self(token, token.neon.vmovl_u8(read(bytes)))
    }

    #[inline(always)]
    fn load_split(token: Token, bytes: &[u8]) -> [Self; 2] {
        let (first, second) = (read(bytes), read(&bytes[16..]));
        [Self(token, token.neon.vuzp1q_u16(first, second)), Self(token, token.neon.vuzp2q_u16(first, second))]
    }

    #[inline(always)]
    fn store_joined(self, high: Self, bytes: &mut [u8]) {
        write(self.0.neon.vzip1q_u16(self.1, high.1), bytes);
        write(self.0.neon.vzip2q_u16(self.1, high.1), &mut bytes[16..]);
    }

    #[inline(always)]
    fn splat32(self, value: u32) -> Self {
        self.with(self.0.neon.vdupq_n_u32(value))
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        self.with(self.0.neon.vandq_u16(self.1, other.1))
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        self.with(self.0.neon.vorrq_u16(self.1, other.1))
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        self.with(self.0.neon.veorq_u16(self.1, other.1))
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.with(self.0.neon.vaddq_u16(self.1, other.1))
    }

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.with(self.0.neon.vsubq_u16(self.1, other.1))
    }

    #[inline(always)]
    fn sub_bytes(self, other: Self) -> Self {
        self.with(self.0.neon.vsubq_u8(self.view(), other.view()))
    }

    #[inline(always)]
    fn add_saturating(self, other: Self) -> Self {
        self.with(self.0.neon.vqaddq_u16(self.1, other.1))
    }

    #[inline(always)]
    fn sub_saturating(self, other: Self) -> Self {
        self.with(self.0.neon.vqsubq_u16(self.1, other.1))
    }

    #[inline(always)]
    fn mul_low(self, other: Self) -> Self {
        self.with(self.0.neon.vmulq_u16(self.1, other.1))
    }

    #[inline(always)]
    fn halving_add(self, other: Self) -> Self {
        self.with(self.0.neon.vhaddq_u16(self.1, other.1))
    }

    #[inline(always)]
    fn add_saturating_bytes(self, other: Self) -> Self {
        self.with(self.0.neon.vqaddq_u8(self.view(), other.view()))
    }

    #[inline(always)]
    fn sub_saturating_bytes(self, other: Self) -> Self {
        self.with(self.0.neon.vqsubq_u8(self.view(), other.view()))
    }

    #[inline(always)]
    fn average_bytes(self, other: Self) -> Self {
        self.with(self.0.neon.vhaddq_u8(self.view(), other.view()))
    }

    #[inline(always)]
    fn mul_round(self, other: Self) -> Self {
        self.with(self.0.neon.vqrdmulhq_s16(self.view(), other.view()))
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        self.with(self.0.neon.vshlq_u16(self.view(), self.0.neon.vdupq_n_s16(bits as i16)))
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        self.with(self.0.neon.vshlq_u16(self.view(), self.0.neon.vdupq_n_s16(-(bits as i16))))
    }

    #[inline(always)]
    fn shr_signed(self, bits: u32) -> Self {
        self.with(self.0.neon.vshlq_s16(self.view(), self.0.neon.vdupq_n_s16(-(bits as i16))))
    }

    #[inline(always)]
    fn shl32(self, bits: u32) -> Self {
        self.with(self.0.neon.vshlq_u32(self.view(), self.0.neon.vdupq_n_s32(bits as i32)))
    }

    #[inline(always)]
    fn shr32(self, bits: u32) -> Self {
        self.with(self.0.neon.vshlq_u32(self.view(), self.0.neon.vdupq_n_s32(-(bits as i32))))
    }

    #[inline(always)]
    fn mul_high(self, other: Self) -> Self {
        let cpu = self.0.neon;
        let (low, high) = (
            cpu.vmull_u16(cpu.vget_low_u16(self.1), cpu.vget_low_u16(other.1)),
            cpu.vmull_high_u16(self.1, other.1),
        );
        self.with(cpu.vuzp2q_u16(cast(low), cast(high)))
    }

    #[inline(always)]
    fn select_equal(self, other: Self, then: Self, otherwise: Self) -> Self {
        self.with(self.0.neon.vbslq_u16(self.0.neon.vceqq_u16(self.1, other.1), then.1, otherwise.1))
    }

    #[inline(always)]
    fn weigh32(self, other: Self, p: f32, q: f32, half: f32) -> Self {
        let cpu = self.0.neon;
        let sum = cpu.vaddq_f32(cpu.vmulq_n_f32(self.floats(), p), cpu.vmulq_n_f32(other.floats(), q));
        self.with(cpu.vcvtq_u32_f32(cpu.vaddq_f32(sum, cpu.vdupq_n_f32(half))))
    }

    #[inline(always)]
    fn divide32(self, divisor: Self) -> Self {
        self.with(self.0.neon.vcvtq_u32_f32(self.0.neon.vdivq_f32(self.floats(), divisor.floats())))
    }

    #[inline(always)]
    fn look_up_channels<P: Packing>(self, table: &ChannelTable) -> Option<Self> {
        let (cpu, [a, b, c, d]) = (self.0.neon, cast::<_, [uint8x16_t; 4]>(*table));
        Some(tables::by_byte_shuffles::<P, Self>(
            self,
            #[inline(always)]
            |indices, entries| match entries {
                32 => self.with(cpu.vqtbl2q_u8(uint8x16x2_t(a, b), indices.view())),
                _ => self.with(cpu.vqtbl4q_u8(uint8x16x4_t(a, b, c, d), indices.view())),
            },
        ))
    }

    #[inline(always)]
    fn swap_bytes(self) -> Self {
        self.with(self.0.neon.vrev16q_u8(self.view()))
    }

    #[inline(always)]
    fn insert_above(self, high: Self, bits: u32) -> Self {
        match bits {
            5 => self.with(self.0.neon.vsliq_n_u16::<5>(self.1, high.1)),
            8 => self.with(self.0.neon.vsliq_n_u16::<8>(self.1, high.1)),
            10 => self.with(self.0.neon.vsliq_n_u16::<10>(self.1, high.1)),
            11 => self.with(self.0.neon.vsliq_n_u16::<11>(self.1, high.1)),
            _ => self.or(high.shl(bits)),
        }
    }

    #[inline(always)]
    fn widen_field(self, shift: u32, bits: u32) -> Self {
        let (cpu, top) = (self.0.neon, self.shl(16 - bits - shift).1);
        let repeated = match bits {
            4 => cpu.vsriq_n_u16::<4>(top, top),
            5 => cpu.vsriq_n_u16::<5>(top, top),
            _ => cpu.vsriq_n_u16::<6>(top, top),
        };
        self.with(repeated).shr(8)
    }

    #[inline(always)]
    fn div255_round(self) -> Self {
        self.with(self.0.neon.vrshrq_n_u16::<8>(self.0.neon.vrsraq_n_u16::<8>(self.1, self.1)))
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
