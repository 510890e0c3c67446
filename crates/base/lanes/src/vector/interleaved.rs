//! Whole 24- and 32-bit pixels in registers, interleaved as they are in memory.

use super::lanes::{Lanes, Quads, ZERO};
use super::pixels::PixelLanes;

/// What a backend needs to keep pixels interleaved as they are in memory, one in each 32-bit lane.
pub trait Interleaving: Lanes {
    fn load24(token: Self::Token, bytes: &[u8]) -> Self;
    fn store24(self, bytes: &mut [u8]);
    fn load_coverage(token: Self::Token, bytes: &[u8]) -> Self;
    fn select_equal32(self, other: Self, then: Self, otherwise: Self) -> Self;

    /// [`Quads::lerp_scaled`].
    #[inline(always)]
    fn lerp_scaled(self, d: Self, coverage: Self, opacity: u8) -> Self {
        self.lerp_bytes(d, Interleaved(coverage).scaled(opacity).0)
    }
}

#[derive(Clone, Copy)]
pub struct Interleaved<V>(V);

impl<V: Interleaving> Quads<V> for Interleaved<V> {
    const PIXELS: usize = V::BYTES / 4;

    #[inline(always)]
    fn load(token: V::Token, bytes: &[u8], pixel_bytes: usize) -> Self {
        Self(match pixel_bytes {
            1 => V::load_coverage(token, bytes),
            3 => V::load24(token, bytes),
            _ => V::load(token, bytes),
        })
    }

    #[inline(always)]
    fn store(self, bytes: &mut [u8], pixel_bytes: usize) {
        if pixel_bytes == 3 { self.0.store24(bytes) } else { self.0.store(bytes) }
    }

    #[inline(always)]
    fn token(self) -> V::Token {
        self.0.token()
    }

    #[inline(always)]
    fn splat(self, pixel: u32) -> Self {
        Self(self.0.splat32(pixel))
    }

    #[inline(always)]
    fn zip(self, other: Self, bytewise: impl Fn(V, V) -> V) -> Self {
        Self(bytewise(self.0, other.0))
    }

    #[inline(always)]
    fn swap_red_blue(self) -> Self {
        Self(self.0.shuffle32([2, 1, 0, 3]))
    }

    #[inline(always)]
    fn coverage(self) -> Self {
        Self(self.0.shuffle32([3, 3, 3, ZERO]))
    }

    #[inline(always)]
    fn scaled(self, opacity: u8) -> Self {
        Self(self.0.mask(0xFF).scaled([opacity; 2]).mul_low(self.0.splat32(0x01_0101)))
    }

    #[inline(always)]
    fn with_alpha(self, coverage: Self) -> Self {
        Self(self.0.and(self.0.splat32(0xFF_FFFF)).or(coverage.0.shl32(24)))
    }

    #[inline(always)]
    fn left_uncovered_by(self, source: Self) -> Self {
        let factor = source.0.xor(self.0.splat(0xFFFF)).shuffle32([3, ZERO, 3, ZERO]);
        let (low, high) = (self.0.mask(0xFF).mul_low(factor), self.0.shr(8).mul_low(factor));
        Self(low.div255_round().insert_above(high.div255_round(), 8))
    }

    #[inline(always)]
    fn lerp_colours(self, d: Self, coverage: Self) -> Self {
        Self(self.0.lerp_bytes(d.0, coverage.0))
    }

    #[inline(always)]
    fn lerp_scaled(self, d: Self, coverage: Self, opacity: u8) -> Self {
        Self(self.0.lerp_scaled(d.0, coverage.0, opacity))
    }

    #[inline(always)]
    fn lerp_channels(self, d: Self, coverage: Self) -> Self {
        Self(self.0.lerp_bytes(d.0, coverage.0.or(coverage.0.shl32(8))))
    }

    #[inline(always)]
    fn select_colour(self, colour: u32, then: Self, otherwise: Self) -> Self {
        let colours = self.0.and(self.0.splat32(0xFF_FFFF));
        Self(colours.select_equal32(self.0.splat32(colour), then.0, otherwise.0))
    }
}
