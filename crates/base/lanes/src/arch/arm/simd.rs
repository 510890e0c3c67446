//! 128-bit vectors on 32-bit ARM, from `core::simd`: NEON on a Cortex-A, and Helium on a Cortex-M.

use core::simd::ToBytes;
use core::simd::prelude::*;
use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

use crate::arch::register::{Register, instructions};
use crate::vector::{Interleaved, Interleaving, Lanes, read, write};

/// Any lane that is out of range gives some value, and never undefined behaviour.
#[inline(always)]
fn truncated(floats: f32x4) -> i32x4 {
    // Helium has one instruction for a saturating cast. For NEON the compiler does it lane by lane.
    if cfg!(helium) {
        return floats.cast();
    }
    let largest = u32x4::splat(1e9_f32.to_bits());
    // SAFETY: as unsigned bits, negative numbers, infinities and NaNs are all above `largest`.
    unsafe { f32x4::from_bits(floats.to_bits().simd_min(largest)).to_int_unchecked() }
}

/// bytemuck knows these types only where every target is nightly.
#[inline(always)]
fn cast<From: ToBytes, To: ToBytes<Bytes = From::Bytes>>(lanes: From) -> To {
    To::from_ne_bytes(lanes.to_ne_bytes())
}

#[allow(improper_ctypes, reason = "they are the compiler's own")]
unsafe extern "unadjusted" {
    #[cfg_attr(helium, link_name = "llvm.arm.mve.vqrdmulh.v8i16")]
    #[cfg_attr(neon_32, link_name = "llvm.arm.neon.vqrdmulh.v8i16")]
    fn vqrdmulh(first: i16x8, second: i16x8) -> i16x8;
    #[cfg(helium)]
    #[link_name = "llvm.arm.mve.vmulh.v8i16"]
    fn vmulh(first: u16x8, second: u16x8, is_unsigned: i32) -> u16x8;
    #[cfg(helium)]
    #[link_name = "llvm.arm.mve.vldr.gather.offset.v8i16.p0.v8i16"]
    fn vldrh(base: *const u8, offsets: u16x8, bits: i32, shift: i32, is_unsigned: i32) -> u16x8;
    #[cfg(helium)]
    #[link_name = "llvm.arm.mve.vldr.gather.offset.v4i32.p0.v4i32"]
    fn vldrw(base: *const u8, offsets: u32x4, bits: i32, shift: i32, is_unsigned: i32) -> u32x4;
}

#[cfg_attr(neon_32, target_feature(enable = "neon"))]
#[inline]
unsafe fn rounding_product(first: i16x8, second: i16x8) -> i16x8 {
    // SAFETY: the caller has a token.
    unsafe { vqrdmulh(first, second) }
}

#[cfg_attr(neon_32, target_feature(enable = "neon"))]
#[inline]
unsafe fn with_vectors(work: impl FnOnce()) {
    work();
}

#[cfg(helium)]
#[inline(always)]
fn first_bytes(count: usize) -> mask8x16 {
    u8x16::from_array(core::array::from_fn(|index| index as u8)).simd_lt(u8x16::splat(count.min(16) as u8))
}

/// Linux tells of NEON in bit 12 of the auxiliary vector's entry 16.
#[inline(always)]
fn linux_reports_neon() -> bool {
    unsafe extern "C" {
        safe fn getauxval(entry: u32) -> u32;
    }
    static CAPABILITIES: AtomicU32 = AtomicU32::new(0);
    if CAPABILITIES.load(Relaxed) == 0 {
        CAPABILITIES.store(getauxval(16), Relaxed);
    }
    CAPABILITIES.load(Relaxed) >> 12 & 1 == 1
}

#[derive(Clone, Copy)]
pub struct Token(());

pub type Vector = Register<Token, u16x8>;

impl Lanes for Vector {
    type Token = Token;
    type Quads = Interleaved<Self>;
    const HAS_MUL_HIGH: bool = cfg!(helium);
    const HAS_MASKS: bool = cfg!(helium);
    /// Helium's eight registers cannot hold several blocks.
    const UNROLL: usize = if cfg!(neon_32) { 4 } else { 1 };

    instructions! {
        splat(_; value: u32) as u16x8 = u16x8::splat(value as u16);
        splat32(_; value: u32) as u32x4 = u32x4::splat(value);
        and(a, b) as u16x8 = a & b;
        or(a, b) as u16x8 = a | b;
        xor(a, b) as u16x8 = a ^ b;
        add(a, b) as u16x8 = a + b;
        sub(a, b) as u16x8 = a - b;
        sub_bytes(a, b) as u8x16 = a - b;
        add_saturating(a, b) as u16x8 = a.saturating_add(b);
        sub_saturating(a, b) as u16x8 = a.saturating_sub(b);
        add_saturating_bytes(a, b) as u8x16 = a.saturating_add(b);
        sub_saturating_bytes(a, b) as u8x16 = a.saturating_sub(b);
        shl(a; bits: u32) as u16x8 = a << bits as u16;
        shr(a; bits: u32) as u16x8 = a >> bits as u16;
        shr_signed(a; bits: u32) as i16x8 = a >> bits as i16;
        shl32(a; bits: u32) as u32x4 = a << bits;
        shr32(a; bits: u32) as u32x4 = a >> bits;
        min(a, b) as u16x8 = a.simd_min(b);
        mul_low(a, b) as u16x8 = a * b;
        #[cfg(helium)] mul_high(a, b) = vmulh(a, b, 1);
        #[cfg(neon_32)] mul_high(a, b) as u16x8 = ((a.cast::<u32>() * b.cast()) >> 16).cast::<u16>();
        #[cfg(neon_32)] div255_round(a) as u16x8 = { let biased = a + u16x8::splat(128); (biased + (biased >> 8)) >> 8 };
        mul_round(a, b) = rounding_product(a, b);
        halving_add(a, b) as u16x8 = ((a.cast::<u32>() + b.cast()) >> 1).cast::<u16>();
        average_bytes(a, b) as u8x16 = ((a.cast::<u16>() + b.cast()) >> 1).cast::<u8>();
        above_signed(a, b) as i16x8 = a.simd_gt(b).select(i16x8::splat(-1), i16x8::splat(0));
        select_equal(a, b, then, otherwise) as u16x8 = a.simd_eq(b).select(then, otherwise);
        select_equal_bytes(a, b, then, otherwise) as u8x16 = a.simd_eq(b).select(then, otherwise);
        to_floats(a) as i32x4 = a.cast::<f32>();
        // Its contract keeps every lane in range.
        truncate_floats(a) as f32x4 = truncated(a);
        add_floats(a, b) as f32x4 = a + b;
        mul_floats(a, b) as f32x4 = a * b;
        div_floats(a, b) as f32x4 = a / b;
    }

    #[inline(always)]
    fn detect() -> Option<Self::Token> {
        let is_required_by_build = cfg!(any(helium, target_feature = "neon"));
        (is_required_by_build || linux_reports_neon()).then_some(Token(()))
    }

    #[inline(always)]
    fn vectorize(_: Token, work: impl FnOnce()) {
        // SAFETY: the token proves that the CPU has the instructions.
        unsafe { with_vectors(work) }
    }

    #[inline(always)]
    fn load(token: Token, bytes: &[u8]) -> Self {
        Self(token, cast(u8x16::from_slice(bytes)))
    }

    #[inline(always)]
    fn store(self, bytes: &mut [u8]) {
        self.1.to_ne_bytes().copy_to_slice(bytes);
    }

    #[cfg(helium)]
    #[inline(always)]
    fn load_part(token: Token, bytes: &[u8]) -> Self {
        // SAFETY: the mask has only the slice's bytes, and the others are not accessed.
        Self(
            token,
            cast(unsafe {
                u8x16::load_select_ptr(bytes.as_ptr(), first_bytes(bytes.len()), u8x16::splat(0))
            }),
        )
    }

    #[cfg(helium)]
    #[inline(always)]
    fn load_widened_part(token: Token, bytes: &[u8]) -> Self {
        let first =
            u16x8::from_array([0, 1, 2, 3, 4, 5, 6, 7]).simd_lt(u16x8::splat(bytes.len().min(8) as u16));
        // SAFETY: as above.
        Self(token, unsafe { u8x8::load_select_ptr(bytes.as_ptr(), first.cast(), u8x8::splat(0)) }.cast())
    }

    #[cfg(helium)]
    #[inline(always)]
    fn store_part(self, bytes: &mut [u8]) {
        // SAFETY: as above.
        unsafe { self.1.to_ne_bytes().store_select_ptr(bytes.as_mut_ptr(), first_bytes(bytes.len())) };
    }

    #[inline(always)]
    fn load_widened(token: Token, bytes: &[u8]) -> Self {
        Self(token, u8x8::from_slice(bytes).cast())
    }

    /// A de-interleaving load of words needs them aligned, and one of bytes does not. The compiler cancels
    /// the joining here against the splitting into channels that follows.
    #[inline(always)]
    fn load_split(token: Token, bytes: &[u8]) -> [Self; 2] {
        let all = u8x32::from_slice(bytes);
        let even = simd_swizzle!(all, [0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30]);
        let odd = simd_swizzle!(all, [1, 3, 5, 7, 9, 11, 13, 15, 17, 19, 21, 23, 25, 27, 29, 31]);
        let (even, odd) = (Self(token, cast(even)), Self(token, cast(odd)));
        [even.mask(0xFF).or(odd.shl(8)), even.shr(8).or(odd.mask(0xFF00))]
    }

    /// Helium interleaves only as it stores, so it gathers. The offsets of words have 16 bits.
    #[cfg(helium)]
    #[inline(always)]
    fn gathers_columns(top: *const u8, stride: isize, lane_bytes: usize) -> bool {
        (top.addr() | stride as usize) & (lane_bytes - 1) == 0 && stride.unsigned_abs() <= 0xFFFF / 7
    }

    #[cfg(helium)]
    #[inline(always)]
    unsafe fn load_column(token: Token, top: *const u8, stride: isize, lane_bytes: usize) -> Self {
        // SAFETY: the caller's promise, and the token proves that the CPU has the instructions.
        unsafe {
            if lane_bytes == 4 {
                let offsets = u32x4::from_array([0, 1, 2, 3]) * u32x4::splat(stride as u32);
                return Self(token, cast(vldrw(top, offsets, 32, 0, 1)));
            }
            // Offsets have no sign, so they count from the lowest row.
            let lowest = 7 * stride.min(0);
            let offsets = u16x8::from_array([0, 1, 2, 3, 4, 5, 6, 7]) * u16x8::splat(stride as u16);
            Self(token, vldrh(top.offset(lowest), offsets - u16x8::splat(lowest as u16), 16, 0, 1))
        }
    }

    #[inline(always)]
    fn interleave(self, other: Self, lane_bytes: usize) -> [Self; 2] {
        let (first, second) = if lane_bytes == 2 {
            self.1.interleave(other.1)
        } else {
            let (first, second) = cast::<_, u32x4>(self.1).interleave(cast(other.1));
            (cast(first), cast(second))
        };
        [Self(self.0, first), Self(self.0, second)]
    }

    #[inline(always)]
    fn store_joined(self, high: Self, bytes: &mut [u8]) {
        let (first, second) = self.1.interleave(high.1);
        Self(self.0, first).store(bytes);
        Self(self.0, second).store(&mut bytes[16..]);
    }
}

impl Interleaving for Vector {
    instructions! {
        select_equal32(a, b, then, otherwise) as u32x4 = a.simd_eq(b).select(then, otherwise);
    }

    #[inline(always)]
    fn load24(token: Token, bytes: &[u8]) -> Self {
        let pixels =
            [read::<u32>(bytes), read(&bytes[3..]), read(&bytes[6..]), read::<u32>(&bytes[8..]) >> 8];
        Self(token, cast(u32x4::from_array(pixels) & u32x4::splat(0xFF_FFFF)))
    }

    #[inline(always)]
    fn store24(self, bytes: &mut [u8]) {
        let [a, b, c, d] = (cast::<_, u32x4>(self.1) & u32x4::splat(0xFF_FFFF)).to_array();
        write([a | b << 24, b >> 8 | c << 16, c >> 16 | d << 8], bytes);
    }

    #[inline(always)]
    fn load_coverage(token: Token, bytes: &[u8]) -> Self {
        Self(token, cast(u8x4::from_slice(bytes).cast::<u32>() * u32x4::splat(0x01_0101)))
    }
}
