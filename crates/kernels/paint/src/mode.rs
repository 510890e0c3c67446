//! The blend modes, under their names in the W3C's "Compositing and Blending".

use core::fmt;
use core::marker::PhantomData;

use blit_fade::modulate::{product, products};
use blit_lanes::prelude::*;

/// How a source's colour `s` meets the destination's `d`. The source's alpha then weights the result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mode {
    /// The source covers the destination.
    #[default]
    Over,
    /// `d + s`, up to white: fire, and a glow.
    Add,
    /// `d - s`, down to black.
    Subtract,
    /// `s * d`: a light map, or a shadow.
    Multiply,
    /// `s + d - s * d`: light that nears white and does not clip.
    Screen,
    /// The smaller of `s` and `d`.
    Darken,
    /// The larger of `s` and `d`.
    Lighten,
    /// The distance between `s` and `d`.
    Difference,
}

impl Mode {
    /// Every mode.
    pub const ALL: &'static [Self] = &[
        Self::Over,
        Self::Add,
        Self::Subtract,
        Self::Multiply,
        Self::Screen,
        Self::Darken,
        Self::Lighten,
        Self::Difference,
    ];

    /// The lower-case name that the command line and result files use.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Over => "over",
            Self::Add => "add",
            Self::Subtract => "subtract",
            Self::Multiply => "multiply",
            Self::Screen => "screen",
            Self::Darken => "darken",
            Self::Lighten => "lighten",
            Self::Difference => "difference",
        }
    }

    /// The colour that is weighted by the source's alpha. `add` and `subtract` weight `s` itself, and then saturate.
    #[inline(always)]
    pub(crate) fn blend<C: Channels>(self, s: C, d: C) -> C {
        match self {
            Self::Over | Self::Add | Self::Subtract => s,
            Self::Multiply => s.times(d),
            Self::Screen => d.plus(s.minus(s.times(d))),
            Self::Darken => s.minus(s.excess_over(d)),
            Self::Lighten => d.plus(s.excess_over(d)),
            Self::Difference => s.excess_over(d).plus(d.excess_over(s)),
        }
    }
}

impl fmt::Display for Mode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A [`Mode`], or `()` for a [`Paint`](crate::Paint) that was given none. That one links no code for the modes.
pub trait ModeChoice: Copy + sealed::Sealed {
    /// A bit for each mode that it can be.
    #[doc(hidden)]
    const MODES: u8;

    #[doc(hidden)]
    fn mode(self) -> Mode;
}

mod sealed {
    pub trait Sealed {}
    impl Sealed for () {}
    impl Sealed for super::Mode {}
}

impl ModeChoice for () {
    const MODES: u8 = 1 << Mode::Over as u8;

    #[inline(always)]
    fn mode(self) -> Mode {
        Mode::Over
    }
}

impl ModeChoice for Mode {
    const MODES: u8 = u8::MAX;

    #[inline(always)]
    fn mode(self) -> Mode {
        self
    }
}

/// Colour channels in registers. The result of `plus` and `minus` must stay in each channel's range.
pub(crate) trait Channels: Copy {
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    /// `max(self - other, 0)`.
    fn excess_over(self, other: Self) -> Self;
    /// The nearest value to `self * other / max`.
    fn times(self, other: Self) -> Self;
}

/// The colour bits of one pixel.
#[derive(Clone, Copy)]
pub(crate) struct Colour<P>(pub u32, PhantomData<P>);

impl<P: Packing> Colour<P> {
    #[inline(always)]
    pub fn of(pixel: u32) -> Self {
        Self(pixel & P::COLOUR, PhantomData)
    }
}

impl<P: Packing> Channels for Colour<P> {
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Self(self.0 + other.0, PhantomData)
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        Self(self.0 - other.0, PhantomData)
    }

    #[inline(always)]
    fn excess_over(self, other: Self) -> Self {
        Self(P::map_colours(self.0, other.0, |s, d, _| s.saturating_sub(d)), PhantomData)
    }

    #[inline(always)]
    fn times(self, other: Self) -> Self {
        Self(P::map_colours(self.0, other.0, product), PhantomData)
    }
}

/// A vector with a channel in each byte.
#[derive(Clone, Copy)]
pub(crate) struct Bytes<V>(pub V);

impl<V: Lanes> Channels for Bytes<V> {
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Self(self.0.add(other.0))
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        Self(self.0.sub_bytes(other.0))
    }

    #[inline(always)]
    fn excess_over(self, other: Self) -> Self {
        Self(self.0.sub_saturating_bytes(other.0))
    }

    #[inline(always)]
    fn times(self, other: Self) -> Self {
        Self(self.0.mul_div255_bytes(other.0))
    }
}

/// Blue, green and red of 16-bit pixels, each in a vector of its own.
#[derive(Clone, Copy)]
pub(crate) struct Words<P, V>(pub [V; 3], PhantomData<P>);

impl<P: Packing, V: Lanes> Words<P, V> {
    #[inline(always)]
    pub fn of(channels: [V; 3]) -> Self {
        Self(channels, PhantomData)
    }

    /// Applies `f(self, other, max)` to each channel.
    #[inline(always)]
    pub fn zip(self, other: Self, f: impl Fn(V, V, u32) -> V) -> Self {
        let (s, d, max) = (self.0, other.0, P::unpack(P::COLOUR));
        Self::of([f(s[0], d[0], max[0]), f(s[1], d[1], max[1]), f(s[2], d[2], max[2])])
    }
}

impl<P: Packing, V: Lanes> Channels for Words<P, V> {
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self.zip(
            other,
            #[inline(always)]
            |s, d, _| s.add(d),
        )
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        self.zip(
            other,
            #[inline(always)]
            |s, d, _| s.sub(d),
        )
    }

    #[inline(always)]
    fn excess_over(self, other: Self) -> Self {
        self.zip(
            other,
            #[inline(always)]
            |s, d, _| s.sub_saturating(d),
        )
    }

    #[inline(always)]
    fn times(self, other: Self) -> Self {
        self.zip(
            other,
            #[inline(always)]
            |s, d, max| products(s, d, max),
        )
    }
}
