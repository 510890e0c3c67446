use blit_lanes::prelude::*;

use crate::terms::Terms;

/// The classic 16-level blend, made of shifts, masks and subtractions. On `rgb565` it is up to 5.02 steps off, over all
/// 256 alphas.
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
            // Four shifts add up to fifteen sixteenths at most.
            0 => blit.take_destination::<F>(),
            16 => blit.take_source::<F>(),
            level => run_between_the_ends::<F, _, _>(level, blit),
        }
    }
}

#[inline(always)]
fn run_between_the_ends<F: Blendable, D: Dispatch, K: Key>(
    level: u8,
    mut blit: Blit<'_, D, K>,
) -> Result<(), Error> {
    if const { Blit::<D, K>::MAY_USE_REGISTERS && !F::ID.has_straight_alpha() } && blit.uses_registers() {
        run_own_routine::<F>(level, &mut blit);
        return Ok(());
    }
    blit.mix::<F>(Exchange(Terms::new::<F::Packing>(level, F::Packing::BLENDED)))
}

/// As in the classic, each level has a routine with only the terms that it uses.
#[inline(always)]
fn run_own_routine<F: Blendable>(level: u8, blit: &mut Blit<'_, impl Dispatch, impl Key>) {
    match level {
        1 => blit.mix_in_registers::<F>(AtLevel::<1>),
        2 => blit.mix_in_registers::<F>(AtLevel::<2>),
        3 => blit.mix_in_registers::<F>(AtLevel::<3>),
        4 => blit.mix_in_registers::<F>(AtLevel::<4>),
        5 => blit.mix_in_registers::<F>(AtLevel::<5>),
        6 => blit.mix_in_registers::<F>(AtLevel::<6>),
        7 => blit.mix_in_registers::<F>(AtLevel::<7>),
        8 => blit.mix_in_registers::<F>(AtLevel::<8>),
        9 => blit.mix_in_registers::<F>(AtLevel::<9>),
        10 => blit.mix_in_registers::<F>(AtLevel::<10>),
        11 => blit.mix_in_registers::<F>(AtLevel::<11>),
        12 => blit.mix_in_registers::<F>(AtLevel::<12>),
        13 => blit.mix_in_registers::<F>(AtLevel::<13>),
        14 => blit.mix_in_registers::<F>(AtLevel::<14>),
        _ => blit.mix_in_registers::<F>(AtLevel::<15>),
    }
}

/// Takes some sixteenths from the source and adds as many of the destination, which never carries.
#[derive(Clone, Copy)]
struct Exchange(Terms);

impl Mix for Exchange {
    const WORD_FORM: WordForm = WordForm::Long;

    #[inline(always)]
    fn pixel<P: Packing>(&self, s: u32, d: u32) -> u32 {
        s - self.0.of_pixel(s) + self.0.of_pixel(d)
    }

    #[inline(always)]
    fn word<P: Packing>(&self, s: Word, d: Word) -> Word {
        s - self.0.of_word::<P>(s) + self.0.of_word::<P>(d)
    }

    #[inline(always)]
    fn vector<P: Packing, V: Lanes>(&self, s: V, d: V) -> V {
        s.sub(self.0.of_vector(s)).add(self.0.of_vector(d))
    }
}

#[derive(Clone, Copy)]
struct AtLevel<const LEVEL: u8>;

impl<const LEVEL: u8> AtLevel<LEVEL> {
    #[inline(always)]
    fn exchange<P: Packing>() -> Exchange {
        Exchange(Terms::new::<P>(LEVEL, P::BLENDED))
    }
}

impl<const LEVEL: u8> Mix for AtLevel<LEVEL> {
    const WORD_FORM: WordForm = WordForm::Long;

    #[inline(always)]
    fn pixel<P: Packing>(&self, s: u32, d: u32) -> u32 {
        Self::exchange::<P>().pixel::<P>(s, d)
    }

    #[inline(always)]
    fn word<P: Packing>(&self, s: Word, d: Word) -> Word {
        Self::exchange::<P>().word::<P>(s, d)
    }

    #[inline(always)]
    fn vector<P: Packing, V: Lanes>(&self, s: V, d: V) -> V {
        Self::exchange::<P>().vector::<P, V>(s, d)
    }
}
