//! Choices that are made at compile time, as types with names.

use blit_lanes::prelude::*;

/// How a vector holds the destination: as 16-bit pixels.
#[derive(Clone, Copy)]
pub enum AsWords {}

/// How a vector holds the destination: as pixels of 3 or 4 bytes.
#[derive(Clone, Copy)]
pub enum AsBytes {}

/// Whether a source has red and blue where the destination has them.
pub trait Order: Copy {
    const SWAPS: bool;

    #[inline(always)]
    fn of_pixel(pixel: u32) -> u32 {
        if Self::SWAPS { swap_red_blue::<true>(pixel) } else { pixel }
    }

    #[inline(always)]
    fn of_channels<T>([blue, green, red]: [T; 3]) -> [T; 3] {
        if Self::SWAPS { [red, green, blue] } else { [blue, green, red] }
    }

    #[inline(always)]
    fn of_quads<V: Lanes>(pixels: V::Quads) -> V::Quads {
        if Self::SWAPS { pixels.swap_red_blue() } else { pixels }
    }
}

#[derive(Clone, Copy)]
pub enum SameOrder {}

#[derive(Clone, Copy)]
pub enum SwappedOrder {}

impl Order for SameOrder {
    const SWAPS: bool = false;
}

impl Order for SwappedOrder {
    const SWAPS: bool = true;
}

/// What scales a source's own alpha.
pub trait Opacity: Copy {
    const IS_FULL: bool;

    fn level(self) -> u32;
    fn of_alpha(self, alpha: u32) -> u32;
    fn of_words<V: Lanes>(self, alphas: V) -> V;
    fn of_coverage<V: Lanes>(self, coverage: V::Quads) -> V::Quads;
    /// The exact blend of the colours, by [`of_coverage`](Self::of_coverage).
    fn lerp_colours<V: Lanes>(self, s: V::Quads, d: V::Quads, coverage: V::Quads) -> V::Quads;
}

/// An opacity of 255, which costs nothing.
#[derive(Clone, Copy)]
pub struct Full;

#[derive(Clone, Copy)]
pub struct Faint(pub u8);

impl Opacity for Full {
    const IS_FULL: bool = true;

    #[inline(always)]
    fn level(self) -> u32 {
        255
    }

    #[inline(always)]
    fn of_alpha(self, alpha: u32) -> u32 {
        alpha
    }

    #[inline(always)]
    fn of_words<V: Lanes>(self, alphas: V) -> V {
        alphas
    }

    #[inline(always)]
    fn of_coverage<V: Lanes>(self, coverage: V::Quads) -> V::Quads {
        coverage
    }

    #[inline(always)]
    fn lerp_colours<V: Lanes>(self, s: V::Quads, d: V::Quads, coverage: V::Quads) -> V::Quads {
        s.lerp_colours(d, coverage)
    }
}

impl Opacity for Faint {
    const IS_FULL: bool = false;

    #[inline(always)]
    fn level(self) -> u32 {
        self.0.into()
    }

    #[inline(always)]
    fn of_alpha(self, alpha: u32) -> u32 {
        let biased = alpha * u32::from(self.0) + 128;
        (biased + (biased >> 8)) >> 8
    }

    #[inline(always)]
    fn of_words<V: Lanes>(self, alphas: V) -> V {
        alphas.scaled([self.0; 2])
    }

    #[inline(always)]
    fn of_coverage<V: Lanes>(self, coverage: V::Quads) -> V::Quads {
        coverage.scaled(self.0)
    }

    #[inline(always)]
    fn lerp_colours<V: Lanes>(self, s: V::Quads, d: V::Quads, coverage: V::Quads) -> V::Quads {
        s.lerp_scaled(d, coverage, self.0)
    }
}
