//! 128-bit vectors from `wide`, on whatever the build targets.

use bytemuck::cast;
use wide::{f32x4, i16x8, i32x4, i32x8, u8x16, u16x8, u32x4, u64x2};

use super::BUILD_HAS_VECTORS;
use super::register::{Register, instructions};
#[cfg(x86_vectors)]
use super::x86::pinned::barrier;
use crate::vector::{
    ChannelTable, Interleaved, Interleaving, Lanes, bytes_of, read, shuffle_control, shuffled_by_shifts,
    write,
};
#[cfg(not(x86_vectors))]
use core::convert::identity as barrier;

/// These instruction sets also have a rounding multiply. Plain SSE2 has neither.
const HAS_BYTE_SHUFFLE: bool = cfg!(any(target_feature = "ssse3", target_feature = "simd128", neon_vectors));

/// A big-endian CPU reverses all 16 bytes as it loads and stores. Lanes of every width then hold
/// their little-endian values, but in the opposite order, so whatever moves lanes goes through bytes.
const REVERSED: bool = cfg!(target_endian = "big");

pub type Portable = Register<(), u16x8>;

impl Portable {
    /// Loads the byte that `source` gives for each position.
    #[inline(always)]
    fn from_bytes(source: impl FnMut(usize) -> u8) -> Self {
        Self::load((), &core::array::from_fn::<u8, 16, _>(source))
    }
}

impl Lanes for Portable {
    type Token = ();
    type Quads = Interleaved<Self>;
    const HAS_HALVING_ADD: bool = false;
    const HAS_MUL_HIGH: bool = cfg!(target_feature = "sse2");
    const HAS_MUL_ROUND: bool = HAS_BYTE_SHUFFLE;

    instructions! {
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
        shl(a; bits: u32) as u16x8 = a << bits;
        shr(a; bits: u32) as u16x8 = a >> bits;
        shr_signed(a; bits: u32) as i16x8 = a >> bits;
        shl32(a; bits: u32) as u32x4 = a << bits;
        shr32(a; bits: u32) as u32x4 = a >> bits;
        mul_low(a, b) as u16x8 = a * b;
        mul_high(a, b) as u16x8 = barrier(a.mul_keep_high(b));
        above_signed(a, b) as i16x8 = a.simd_gt(b);
        select_equal(a, b, then, otherwise) as u16x8 = a.simd_eq(b).bitselect(then, otherwise);
        select_equal_bytes(a, b, then, otherwise) as u8x16 = a.simd_eq(b).bitselect(then, otherwise);
        to_floats(a) as i32x4 = f32x4::from_i32x4(a);
        truncate_floats(a) as f32x4 = a.fast_trunc_int();
        add_floats(a, b) as f32x4 = a + b;
        mul_floats(a, b) as f32x4 = a * b;
        div_floats(a, b) as f32x4 = a / b;
    }

    #[inline(always)]
    fn detect() -> Option<Self::Token> {
        Some(())
    }

    #[inline(always)]
    fn is_default() -> bool {
        BUILD_HAS_VECTORS
    }

    #[inline(always)]
    fn load((): (), bytes: &[u8]) -> Self {
        if REVERSED { Self((), cast(read::<u128>(bytes).swap_bytes())) } else { Self((), read(bytes)) }
    }

    #[inline(always)]
    fn store(self, bytes: &mut [u8]) {
        if REVERSED { write(self.view::<u128>().swap_bytes(), bytes) } else { write(self.1, bytes) }
    }

    #[inline(always)]
    fn load_widened((): (), bytes: &[u8]) -> Self {
        if REVERSED {
            return Self::from_bytes(|at| if at % 2 == 0 { bytes[at / 2] } else { 0 });
        }
        Self((), u16x8::from_u8x16_low(cast([read::<u64>(bytes), 0])))
    }

    #[inline(always)]
    fn load_split((): (), bytes: &[u8]) -> [Self; 2] {
        if REVERSED {
            return [0, 2].map(|half| Self::from_bytes(|at| bytes[at / 2 * 4 + half + at % 2]));
        }
        // Sign-extended words pass unchanged through the one pack that SSE2 has.
        let pixels: i32x8 = read(bytes);
        [(pixels << 16) >> 16, pixels >> 16].map(|words| Self((), cast(i16x8::from_i32x8_saturate(words))))
    }

    #[inline(always)]
    fn store_joined(self, high: Self, bytes: &mut [u8]) {
        if REVERSED {
            let halves = [bytes_of(self), bytes_of(high)];
            return (0..32).for_each(|at| bytes[at] = halves[at / 2 % 2][at / 4 * 2 + at % 2]);
        }
        write(self.1.interleave_low(high.1), bytes);
        write(self.1.interleave_high(high.1), &mut bytes[16..]);
    }

    #[inline(always)]
    fn mul_round(self, weight: Self) -> Self {
        if Self::HAS_MUL_ROUND {
            return self.with(self.view::<i16x8>().mul_scale_round(weight.view()));
        }
        // SSE2 has no rounding multiply. Keeping one more bit of the high half does the same.
        let doubled = self.with(barrier(self.shl(2).view::<i16x8>().mul_keep_high(weight.view())));
        doubled.add(self.splat(1)).shr_signed(1)
    }

    #[inline(always)]
    fn shuffle32(self, order: [u8; 4]) -> Self {
        if cfg!(target_feature = "sse2") && matches!(order, [0, 1, 0, 1] | [2, 3, 2, 3]) {
            // SSE2 can shuffle words, and the compiler finds that here.
            let word = |at: usize| self.1.to_array()[at & 6 | usize::from(order[0] / 2)];
            return self.with(core::array::from_fn::<u16, 8, _>(word));
        }
        if !HAS_BYTE_SHUFFLE {
            return shuffled_by_shifts(self, order);
        }
        self.with(self.view::<u8x16>().shuffle_zeroing(cast::<_, u8x16>(shuffle_control(order, 4))))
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
        Some(self.with(found))
    }
}

impl Interleaving for Portable {
    instructions! {
        select_equal32(a, b, then, otherwise) as u32x4 = a.simd_eq(b).bitselect(then, otherwise);
    }

    #[inline(always)]
    fn load24((): (), bytes: &[u8]) -> Self {
        if REVERSED {
            return Self::from_bytes(|at| if at % 4 < 3 { bytes[at - at / 4] } else { 0 });
        }
        // Two pixels in each 64-bit lane, and the second of each moves up by a byte.
        let pairs = u64x2::from_array([read(bytes), read::<u64>(&bytes[4..]) >> 16]);
        Self((), cast(pairs & u64x2::splat(0xFF_FFFF) | (pairs << 8) & u64x2::splat(0xFF_FFFF << 32)))
    }

    #[inline(always)]
    fn store24(self, bytes: &mut [u8]) {
        if REVERSED {
            let pixels = bytes_of(self);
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
        Self((), twice.interleave_low(twice)).shr32(8)
    }
}
