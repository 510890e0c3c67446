//! 128-bit vectors on 32-bit ARM, from `core::simd`: NEON on a Cortex-A, and Helium on a Cortex-M.

use core::simd::prelude::*;

use crate::arch::Cpu;
use crate::sealed::Sealed;
use crate::vector::quads::{Interleaved, Interleaving, shuffled_by_shifts};
use crate::vector::{Lanes, read, write};

/// Sixteen bytes, of which any value is valid. bytemuck knows these types only where every target is nightly.
trait Plain: Copy {}
impl Plain for u8x16 {}
impl Plain for u16x8 {}
impl Plain for i16x8 {}
impl Plain for u32x4 {}
impl Plain for i32x4 {}

#[inline(always)]
fn cast<From: Plain, To: Plain>(lanes: From) -> To {
    // SAFETY: both are sixteen plain bytes.
    unsafe { core::mem::transmute_copy(&lanes) }
}

unsafe extern "unadjusted" {
    #[cfg_attr(helium, link_name = "llvm.arm.mve.vqrdmulh.v8i16")]
    #[cfg_attr(neon_32, link_name = "llvm.arm.neon.vqrdmulh.v8i16")]
    #[allow(improper_ctypes, reason = "it is the compiler's own")]
    fn vqrdmulh(first: i16x8, second: i16x8) -> i16x8;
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

/// Linux tells of NEON in bit 12 of the auxiliary vector's entry 16.
#[cfg(all(any(target_os = "linux", target_os = "android"), not(target_feature = "neon")))]
#[inline(always)]
fn cpu_has_vectors() -> bool {
    use core::ffi::c_ulong;
    use core::sync::atomic::{AtomicU32, Ordering::Relaxed};
    unsafe extern "C" {
        safe fn getauxval(entry: c_ulong) -> c_ulong;
    }
    static CAPABILITIES: AtomicU32 = AtomicU32::new(0);
    if CAPABILITIES.load(Relaxed) == 0 {
        CAPABILITIES.store(getauxval(16), Relaxed);
    }
    CAPABILITIES.load(Relaxed) >> 12 & 1 == 1
}

/// Elsewhere the build itself requires them.
#[cfg(not(all(any(target_os = "linux", target_os = "android"), not(target_feature = "neon"))))]
#[inline(always)]
fn cpu_has_vectors() -> bool {
    true
}

#[derive(Clone, Copy)]
pub struct Token(());

#[derive(Clone, Copy)]
pub struct Vector(Token, u16x8);

impl Vector {
    #[inline(always)]
    pub(crate) fn detect(_: Cpu) -> Option<Token> {
        cpu_has_vectors().then_some(Token(()))
    }

    #[inline(always)]
    pub(crate) fn is_default(_: Cpu) -> bool {
        true
    }

    #[inline(always)]
    fn with<T: Plain>(self, lanes: T) -> Self {
        Self(self.0, cast(lanes))
    }

    #[inline(always)]
    fn view<T: Plain>(self) -> T {
        cast(self.1)
    }

    #[inline(always)]
    fn floats(self) -> f32x4 {
        self.view::<i32x4>().cast()
    }

    #[inline(always)]
    fn truncated(self, floats: f32x4) -> Self {
        // SAFETY: both callers' contracts keep every lane finite, and below 2^31.
        self.with(unsafe { floats.to_int_unchecked::<i32>() })
    }
}

// A macro, as each row has its own types. It makes a method of two vectors, seen as lanes of one type.
macro_rules! lanewise {
    ($($method:ident: $lanes:ty, |$first:ident, $second:ident| $result:expr;)*) => {$(
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            let ($first, $second): ($lanes, $lanes) = (self.view(), other.view());
            self.with($result)
        }
    )*};
}

impl Sealed for Vector {}

impl Lanes for Vector {
    type Token = Token;
    type Quads = Interleaved<Self>;
    const BYTES: usize = 16;
    const HAS_MUL_HIGH: bool = cfg!(helium);
    /// Helium's eight registers cannot hold several blocks.
    const RUNS_IN_ORDER: bool = cfg!(neon_32);

    lanewise! {
        and: u16x8, |a, b| a & b;
        or: u16x8, |a, b| a | b;
        xor: u16x8, |a, b| a ^ b;
        add: u16x8, |a, b| a + b;
        sub: u16x8, |a, b| a - b;
        sub_bytes: u8x16, |a, b| a - b;
        mul_low: u16x8, |a, b| a * b;
        min: u16x8, |a, b| a.simd_min(b);
        above_signed: i16x8, |a, b| a.simd_gt(b).select(i16x8::splat(-1), i16x8::splat(0));
        add_saturating: u16x8, |a, b| a.saturating_add(b);
        sub_saturating: u16x8, |a, b| a.saturating_sub(b);
        add_saturating_bytes: u8x16, |a, b| a.saturating_add(b);
        sub_saturating_bytes: u8x16, |a, b| a.saturating_sub(b);
        mul_high: u16x8, |a, b| ((a.cast::<u32>() * b.cast()) >> 16).cast::<u16>();
        halving_add: u16x8, |a, b| ((a.cast::<u32>() + b.cast()) >> 1).cast::<u16>();
        average_bytes: u8x16, |a, b| ((a.cast::<u16>() + b.cast()) >> 1).cast::<u8>();
        // SAFETY: a vector holds a token.
        mul_round: i16x8, |a, b| unsafe { rounding_product(a, b) };
    }

    #[inline(always)]
    fn vectorize(_: Token, work: impl FnOnce()) {
        // SAFETY: the token proves that the CPU has the instructions.
        unsafe { with_vectors(work) }
    }

    #[inline(always)]
    fn token(self) -> Token {
        self.0
    }

    #[inline(always)]
    fn load(token: Token, bytes: &[u8]) -> Self {
        Self(token, cast(u8x16::from_slice(bytes)))
    }

    #[inline(always)]
    fn store(self, bytes: &mut [u8]) {
        self.view::<u8x16>().copy_to_slice(bytes);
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

    #[inline(always)]
    fn store_joined(self, high: Self, bytes: &mut [u8]) {
        let (first, second) = self.1.interleave(high.1);
        self.with(first).store(bytes);
        self.with(second).store(&mut bytes[16..]);
    }

    #[inline(always)]
    fn splat32(self, value: u32) -> Self {
        self.with(u32x4::splat(value))
    }

    #[inline(always)]
    fn splat(self, value: u32) -> Self {
        self.with(u16x8::splat(value as u16))
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        self.with(self.1 << bits as u16)
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        self.with(self.1 >> bits as u16)
    }

    #[inline(always)]
    fn shr_signed(self, bits: u32) -> Self {
        self.with(self.view::<i16x8>() >> bits as i16)
    }

    #[inline(always)]
    fn shl32(self, bits: u32) -> Self {
        self.with(self.view::<u32x4>() << bits)
    }

    #[inline(always)]
    fn shr32(self, bits: u32) -> Self {
        self.with(self.view::<u32x4>() >> bits)
    }

    #[inline(always)]
    fn select_equal(self, other: Self, then: Self, otherwise: Self) -> Self {
        self.with(self.1.simd_eq(other.1).select(then.1, otherwise.1))
    }

    #[inline(always)]
    fn select_equal_bytes(self, other: Self, then: Self, otherwise: Self) -> Self {
        self.with(self.view::<u8x16>().simd_eq(other.view()).select(then.view::<u8x16>(), otherwise.view()))
    }

    #[inline(always)]
    fn weigh32(self, other: Self, p: f32, q: f32, half: f32) -> Self {
        self.truncated(
            self.floats() * f32x4::splat(p) + other.floats() * f32x4::splat(q) + f32x4::splat(half),
        )
    }

    #[inline(always)]
    fn divide32(self, divisor: Self) -> Self {
        self.truncated(self.floats() / divisor.floats())
    }

    #[inline(always)]
    fn div255_round(self) -> Self {
        let biased = self.add(self.splat(128));
        if Self::HAS_MUL_HIGH { biased.mul_high(self.splat(257)) } else { biased.add(biased.shr(8)).shr(8) }
    }
}

impl Interleaving for Vector {
    #[inline(always)]
    fn load24(token: Token, bytes: &[u8]) -> Self {
        let pixels =
            [read::<u32>(bytes), read(&bytes[3..]), read(&bytes[6..]), read::<u32>(&bytes[8..]) >> 8];
        Self(token, cast(u32x4::from_array(pixels) & u32x4::splat(0xFF_FFFF)))
    }

    #[inline(always)]
    fn store24(self, bytes: &mut [u8]) {
        let [a, b, c, d] = (self.view::<u32x4>() & u32x4::splat(0xFF_FFFF)).to_array();
        write([a | b << 24, b >> 8 | c << 16, c >> 16 | d << 8], bytes);
    }

    #[inline(always)]
    fn load_coverage(token: Token, bytes: &[u8]) -> Self {
        Self(token, cast(u8x4::from_slice(bytes).cast::<u32>() * u32x4::splat(0x01_0101)))
    }

    #[inline(always)]
    fn shuffle_pixels(self, order: [u8; 4]) -> Self {
        shuffled_by_shifts(self, order)
    }

    #[inline(always)]
    fn select_equal32(self, other: Self, then: Self, otherwise: Self) -> Self {
        self.with(self.view::<u32x4>().simd_eq(other.view()).select(then.view::<u32x4>(), otherwise.view()))
    }
}
