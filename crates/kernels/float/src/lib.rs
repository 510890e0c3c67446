//! The floating-point weighted average.
//!
//! Depend on `blit-kernels`, which re-exports this crate.
#![no_std]
#![forbid(unsafe_code)]

use blit_lanes::prelude::*;

/// The classic weighted average in `f32`: `trunc(s*p + d*(1-p) + 0.5)`, with no fused multiply-add.
#[derive(Clone, Copy, Debug)]
pub struct Float {
    weight: f32,
}

impl Float {
    /// A weight of 0 gives the destination and 1 the source. Anything outside that range, or NaN,
    /// is an error when the kernel is used.
    pub const fn new(weight: f32) -> Self {
        Self { weight }
    }

    /// Blends the channel `mask` of the low word of each 32-bit lane.
    ///
    /// The channel stays where it is: a power of two scales every float exactly, the 0.5 included.
    #[inline(always)]
    fn channel<V: Lanes>(self, s: V, d: V, mask: u32) -> V {
        let (bits, unit) = (s.splat32(mask), (1_u32 << mask.trailing_zeros()) as f32);
        let source_part = s.and(bits).to_floats().mul_floats(s.splat32(self.weight.to_bits()));
        let old_part = d.and(bits).to_floats().mul_floats(s.splat32((1.0 - self.weight).to_bits()));
        let blended =
            source_part.add_floats(old_part).add_floats(s.splat32((0.5 * unit).to_bits())).truncate_floats();
        if mask & 1 == 1 { blended } else { blended.and(bits) }
    }

    #[inline(always)]
    fn low_words<P: Packing, V: Lanes>(self, s: V, d: V) -> V {
        if P::IS_WORD {
            self.channel(s, d, P::BLUE).or(self.channel(s, d, P::GREEN)).or(self.channel(s, d, P::RED))
        } else {
            self.channel(s, d, 0xFF).or(self.channel(s, d, 0xFF00))
        }
    }
}

impl Kernel for Float {}
impl Keyable for Float {}

impl Ramp for Float {
    fn at(progress: Progress) -> Self {
        Self::new(progress.fraction())
    }
}

impl<F: Blendable> Blend<F> for Float {
    #[inline]
    fn run(self, blit: Blit<'_, impl Dispatch, impl Key>) -> Result<(), Error> {
        if !(0.0..=1.0).contains(&self.weight) {
            return Err(Error::OutOfRange { what: "the float weight", value: self.weight, min: 0, max: 1 });
        }
        match self.weight {
            0.0 => blit.take_destination::<F>(),
            1.0 => blit.take_source::<F>(),
            _ => blit.mix::<F>(self),
        }
    }
}

impl Mix for Float {
    #[inline(always)]
    fn pixel<P: Packing>(&self, s: u32, d: u32) -> u32 {
        P::map_channels(s, d, |s, d, _| {
            (s as f32 * self.weight + d as f32 * (1.0 - self.weight) + 0.5) as u32
        })
    }

    #[inline(always)]
    fn vector<P: Packing, V: Lanes>(&self, s: V, d: V) -> V {
        self.low_words::<P, V>(s, d).or(self.low_words::<P, V>(s.shr32(16), d.shr32(16)).shl32(16))
    }
}
