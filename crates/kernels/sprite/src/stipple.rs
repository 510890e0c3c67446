use core::marker::PhantomData;

use blit_lanes::prelude::*;

/// Screen-door translucency: the source on some cells of a 4x4 pattern fixed to the destination.
#[derive(Clone, Copy, Debug)]
pub struct Stipple {
    level: u8,
}

impl Stipple {
    /// The source shows on `level` cells of 16. More is an error when the kernel is used.
    pub const fn new(level: u8) -> Self {
        Self { level }
    }
}

impl Kernel for Stipple {}
impl Keyable for Stipple {}

impl Ramp for Stipple {
    fn at(progress: Progress) -> Self {
        Self::new(progress.level(16) as u8)
    }
}

impl<F: Blendable> Blend<F> for Stipple {
    #[inline]
    fn run(self, blit: Blit<'_, impl Dispatch, impl Key>) -> Result<(), Error> {
        Error::check_at_most("the stipple level", self.level.into(), 16)?;
        if const { F::Packing::IS_WORD } {
            blit.run_keyable(Screen::<F::Packing, true>(self.level, PhantomData))
        } else {
            blit.run_keyable(Screen::<F::Packing, false>(self.level, PhantomData))
        }
    }
}

#[derive(Clone, Copy)]
struct Screen<P, const WORDS: bool>(u8, PhantomData<P>);

impl<P: Packing, const WORDS: bool> PixelOp for Screen<P, WORDS> {
    type Src = P;
    type Dst = P;
    const POSITIONAL: bool = true;

    #[inline(always)]
    fn pixel(&self, s: u32, d: u32, phase: Phase) -> u32 {
        (if phase.thresholds()[0] < self.0 { s } else { d }) & P::BLENDED
    }
}

// The level minus the threshold saturates to 0 exactly where the destination stays.
impl<P: Packing> VectorOp for Screen<P, true> {
    type SrcShape = Flat<P>;
    type DstShape = Flat<P>;

    #[inline(always)]
    fn vector<V: Lanes>(&self, s: V, d: V, phase: Phase) -> V {
        let excess = d.splat(self.0.into()).sub_saturating(V::load_widened(d.token(), phase.thresholds()));
        excess.select_equal(d.splat(0), d, s).mask(P::BLENDED)
    }
}

impl<P: Packing> VectorOp for Screen<P, false> {
    type SrcShape = Grouped<P>;
    type DstShape = Grouped<P>;

    #[inline(always)]
    fn vector<V: Lanes>(&self, s: V::Quads, d: V::Quads, phase: Phase) -> V::Quads {
        let thresholds = V::Quads::load(d.token(), phase.thresholds(), 1);
        d.splat(P::pack([self.0.into(); 3])).zip(thresholds, V::sub_saturating_bytes).select_colour(0, d, s)
    }
}
