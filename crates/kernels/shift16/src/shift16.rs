use blit_lanes::prelude::*;

use crate::terms::Terms;

/// The classic 16-level blend, made of shifts, masks and subtractions. It errs by up to 3 steps.
#[derive(Clone, Copy, Debug)]
pub struct Shift16 {
    level: u8,
}

impl Shift16 {
    /// Level 0 gives the destination and 16 the source. More is an error when the kernel is used.
    pub const fn new(level: u8) -> Self {
        Self { level }
    }
}

impl Kernel for Shift16 {}
impl Keyable for Shift16 {}

impl Ramp for Shift16 {
    fn at(progress: Progress) -> Self {
        Self::new(progress.level(16) as u8)
    }
}

impl<F: Blendable> Blend<F> for Shift16 {
    #[inline]
    fn run(self, blit: Blit<'_, impl Dispatch, impl Key>) -> Result<(), Error> {
        Error::check_at_most("the shift16 level", self.level.into(), 16)?;
        match self.level {
            0 => blit.mix::<F>(AllDestination),
            level => blit.mix::<F>(Exchange(Terms::new::<F::Packing>(level, F::Packing::BLENDED))),
        }
    }
}

/// Takes some sixteenths from the source and adds as many of the destination, which never carries.
#[derive(Clone, Copy)]
struct Exchange(Terms);

impl Mix for Exchange {
    #[inline(always)]
    fn pixel<P: Packing>(&self, s: u32, d: u32) -> u32 {
        s - self.0.of_pixel(s) + self.0.of_pixel(d)
    }

    #[inline(always)]
    fn vector<P: Packing, V: Lanes>(&self, s: V, d: V) -> V {
        s.sub(self.0.of_vector(s)).add(self.0.of_vector(d))
    }
}

/// Level 0: four shifts add up to fifteen sixteenths at most.
#[derive(Clone, Copy)]
struct AllDestination;

impl Mix for AllDestination {
    #[inline(always)]
    fn pixel<P: Packing>(&self, _: u32, d: u32) -> u32 {
        d
    }

    #[inline(always)]
    fn vector<P: Packing, V: Lanes>(&self, _: V, d: V) -> V {
        d
    }
}
