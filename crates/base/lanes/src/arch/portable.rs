//! 128-bit vectors from `wide`, on whatever the build targets.

use bytemuck::{Pod, cast};
use wide::{f32x4, i16x8, i32x8, u8x16, u16x8, u32x4, u64x2};

#[cfg(x86_vectors)]
use super::x86::pinned::barrier;
use super::{BUILD_HAS_VECTORS, Cpu};
use crate::sealed::Sealed;
use crate::vector::quads::{Interleaved, Interleaving, shuffle_control, shuffled_by_shifts};
use crate::vector::{ChannelTable, Lanes, read, write};
#[cfg(not(x86_vectors))]
use core::convert::identity as barrier;

/// These instruction sets also have a rounding multiply. Plain SSE2 has neither.
const HAS_BYTE_SHUFFLE: bool = cfg!(any(target_feature = "ssse3", target_feature = "simd128", neon_vectors));

/// A big-endian CPU reverses all 16 bytes as it loads and stores. Lanes of every width then hold
/// their little-endian values, but in the opposite order, so whatever moves lanes goes through bytes.
const REVERSED: bool = cfg!(target_endian = "big");

#[derive(Clone, Copy)]
pub struct Portable(u16x8);

impl Portable {
    #[inline(always)]
    pub(crate) fn detect(_: Cpu) -> Option<()> {
        Some(())
    }

    #[inline(always)]
    pub(crate) fn is_default(_: Cpu) -> bool {
        BUILD_HAS_VECTORS
    }

    #[inline(always)]
    fn view<T: Pod>(self) -> T {
        cast(self.0)
    }

    /// Loads the byte that `source` gives for each position.
    #[inline(always)]
    fn from_bytes(source: impl FnMut(usize) -> u8) -> Self {
        Self::load((), &core::array::from_fn::<u8, 16, _>(source))
    }

    #[inline(always)]
    fn to_bytes(self) -> [u8; 16] {
        let mut bytes = [0; 16];
        self.store(&mut bytes);
        bytes
    }

    #[inline(always)]
    fn floats(self) -> f32x4 {
        f32x4::from_i32x4(self.view())
    }
}

impl Sealed for Portable {}

impl Lanes for Portable {
    type Token = ();
    type Quads = Interleaved<Self>;
    const BYTES: usize = 16;
    const HAS_HALVING_ADD: bool = false;
    const HAS_MUL_HIGH: bool = cfg!(target_feature = "sse2");
    const HAS_MUL_ROUND: bool = HAS_BYTE_SHUFFLE;

    #[inline(always)]
    fn vectorize((): (), work: impl FnOnce()) {
        crate::arch::hints::start_a_page();
        work();
    }

    #[inline(always)]
    fn token(self) {}

    #[inline(always)]
    fn load((): (), bytes: &[u8]) -> Self {
        if REVERSED { Self(cast(read::<u128>(bytes).swap_bytes())) } else { Self(read(bytes)) }
    }

    #[inline(always)]
    fn store(self, bytes: &mut [u8]) {
        if REVERSED { write(self.view::<u128>().swap_bytes(), bytes) } else { write(self.0, bytes) }
    }

    #[inline(always)]
    fn load_widened((): (), bytes: &[u8]) -> Self {
        if REVERSED {
            return Self::from_bytes(|at| if at % 2 == 0 { bytes[at / 2] } else { 0 });
        }
        Self(u16x8::from_u8x16_low(cast([read::<u64>(bytes), 0])))
    }

    #[inline(always)]
    fn load_split((): (), bytes: &[u8]) -> [Self; 2] {
        if REVERSED {
            return [0, 2].map(|half| Self::from_bytes(|at| bytes[at / 2 * 4 + half + at % 2]));
        }
        // Sign-extended words pass unchanged through the one pack that SSE2 has.
        let pixels: i32x8 = read(bytes);
        [
            Self(cast(i16x8::from_i32x8_saturate((pixels << 16) >> 16))),
            Self(cast(i16x8::from_i32x8_saturate(pixels >> 16))),
        ]
    }

    #[inline(always)]
    fn store_joined(self, high: Self, bytes: &mut [u8]) {
        if REVERSED {
            let halves = [self.to_bytes(), high.to_bytes()];
            return (0..32).for_each(|at| bytes[at] = halves[at / 2 % 2][at / 4 * 2 + at % 2]);
        }
        write(self.0.interleave_low(high.0), bytes);
        write(self.0.interleave_high(high.0), &mut bytes[16..]);
    }

    #[inline(always)]
    fn splat32(self, value: u32) -> Self {
        Self(cast(u32x4::splat(value)))
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }

    #[inline(always)]
    fn mul_low(self, other: Self) -> Self {
        Self(self.0 * other.0)
    }

    #[inline(always)]
    fn sub_bytes(self, other: Self) -> Self {
        Self(cast(self.view::<u8x16>() - other.view::<u8x16>()))
    }

    #[inline(always)]
    fn add_saturating(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }

    #[inline(always)]
    fn add_saturating_bytes(self, other: Self) -> Self {
        Self(cast(self.view::<u8x16>().saturating_add(other.view())))
    }

    #[inline(always)]
    fn sub_saturating(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }

    #[inline(always)]
    fn sub_saturating_bytes(self, other: Self) -> Self {
        Self(cast(self.view::<u8x16>().saturating_sub(other.view())))
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        Self(self.0 << bits)
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        Self(self.0 >> bits)
    }

    #[inline(always)]
    fn shr_signed(self, bits: u32) -> Self {
        Self(cast(self.view::<i16x8>() >> bits))
    }

    #[inline(always)]
    fn shl32(self, bits: u32) -> Self {
        Self(cast(self.view::<u32x4>() << bits))
    }

    #[inline(always)]
    fn shr32(self, bits: u32) -> Self {
        Self(cast(self.view::<u32x4>() >> bits))
    }

    #[inline(always)]
    fn mul_high(self, other: Self) -> Self {
        Self(barrier(self.0.mul_keep_high(other.0)))
    }

    #[inline(always)]
    fn mul_round(self, weight: Self) -> Self {
        if Self::HAS_MUL_ROUND {
            return Self(cast(self.view::<i16x8>().mul_scale_round(weight.view())));
        }
        // SSE2 has no rounding multiply. Keeping one more bit of the high half does the same.
        let doubled = Self(barrier(cast(self.shl(2).view::<i16x8>().mul_keep_high(weight.view()))));
        doubled.add(self.splat(1)).shr_signed(1)
    }

    #[inline(always)]
    fn select_equal(self, other: Self, then: Self, otherwise: Self) -> Self {
        Self(self.0.simd_eq(other.0).bitselect(then.0, otherwise.0))
    }

    #[inline(always)]
    fn select_equal_bytes(self, other: Self, then: Self, otherwise: Self) -> Self {
        Self(cast(
            self.view::<u8x16>().simd_eq(other.view::<u8x16>()).bitselect(then.view(), otherwise.view()),
        ))
    }

    #[inline(always)]
    fn weigh32(self, other: Self, p: f32, q: f32, half: f32) -> Self {
        Self(cast((self.floats() * p + other.floats() * q + half).fast_trunc_int()))
    }

    #[inline(always)]
    fn divide32(self, divisor: Self) -> Self {
        Self(cast((self.floats() / divisor.floats()).fast_trunc_int()))
    }

    #[inline(always)]
    fn above_signed(self, other: Self) -> Self {
        Self(cast(self.view::<i16x8>().simd_gt(other.view::<i16x8>())))
    }

    #[inline(always)]
    fn look_up_bytes(self, table: &ChannelTable, entries: usize) -> Option<Self> {
        if !HAS_BYTE_SHUFFLE {
            return None;
        }
        let mut found = u8x16::ZERO;
        for start in (0..entries).step_by(16) {
            found |= read::<u8x16>(&table[start..])
                .shuffle_zeroing(self.view::<u8x16>() - u8x16::splat(start as u8));
        }
        Some(Self(cast(found)))
    }
}

impl Interleaving for Portable {
    #[inline(always)]
    fn load24((): (), bytes: &[u8]) -> Self {
        if REVERSED {
            return Self::from_bytes(|at| if at % 4 < 3 { bytes[at - at / 4] } else { 0 });
        }
        // Two pixels in each 64-bit lane, and the second of each moves up by a byte.
        let pairs = u64x2::from_array([read(bytes), read::<u64>(&bytes[4..]) >> 16]);
        Self(cast(pairs & u64x2::splat(0xFF_FFFF) | (pairs << 8) & u64x2::splat(0xFF_FFFF << 32)))
    }

    #[inline(always)]
    fn store24(self, bytes: &mut [u8]) {
        if REVERSED {
            let pixels = self.to_bytes();
            return (0..12).for_each(|at| bytes[at] = pixels[at + at / 3]);
        }
        let pixels: u64x2 = self.view();
        let pairs: u64x2 = pixels & u64x2::splat(0xFF_FFFF) | (pixels >> 8) & u64x2::splat(0xFF_FFFF << 24);
        let [first, second] = pairs.to_array();
        write(first | second << 48, bytes);
        write((second >> 16) as u32, &mut bytes[8..]);
    }

    #[inline(always)]
    fn load_coverage((): (), bytes: &[u8]) -> Self {
        if REVERSED {
            return Self::from_bytes(|at| if at % 4 < 3 { bytes[at / 4] } else { 0 });
        }
        let once: u8x16 = cast([read::<u32>(bytes), 0, 0, 0]);
        let twice: u16x8 = cast(once.interleave_low(once));
        Self(twice.interleave_low(twice)).shr32(8)
    }

    #[inline(always)]
    fn shuffle_pixels(self, order: [u8; 4]) -> Self {
        if HAS_BYTE_SHUFFLE {
            return Self(cast(
                self.view::<u8x16>().shuffle_zeroing(cast::<_, u8x16>(shuffle_control(order, 4))),
            ));
        }
        shuffled_by_shifts(self, order)
    }

    #[inline(always)]
    fn select_equal32(self, other: Self, then: Self, otherwise: Self) -> Self {
        Self(cast(
            self.view::<u32x4>().simd_eq(other.view::<u32x4>()).bitselect(then.view(), otherwise.view()),
        ))
    }
}
