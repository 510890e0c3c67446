//! Keeping a screen's spare bits, for any op.

use blit_pixels::packing::Packing;

use crate::op::forms::{Clear, Phase, PixelOp, VectorOp, WordForm};
use crate::op::shape::{Registers, Shape};
use crate::op::word::{Word, each_pixel};
use crate::vector::Lanes;

/// An op that writes only the colours of its result.
#[derive(Clone, Copy)]
pub struct KeepingSpare<O>(pub O);

#[inline(always)]
fn under_spare_bits<P: Packing>(new: u32, old: u32) -> u32 {
    new & P::COLOUR | old & P::TOP
}

impl<O: PixelOp> PixelOp for KeepingSpare<O> {
    type Src = O::Src;
    type Dst = O::Dst;
    const POSITIONAL: bool = O::POSITIONAL;
    const HAS_COVER: bool = O::HAS_COVER;
    const COVER_IS_ALPHA: bool = O::COVER_IS_ALPHA;
    const WORD_FORM: WordForm = O::WORD_FORM;

    #[inline(always)]
    fn pixel(&self, s: u32, d: u32, phase: Phase) -> u32 {
        under_spare_bits::<O::Dst>(self.0.pixel(s, d, phase), d)
    }

    #[inline(always)]
    fn scalar(&self, s: u32, d: u32, phase: Phase) -> u32 {
        under_spare_bits::<O::Dst>(self.0.scalar(s, d, phase), d)
    }

    #[inline(always)]
    fn is_clear(&self, s: u32) -> bool {
        self.0.is_clear(s)
    }

    #[inline(always)]
    fn is_solid(&self, s: u32) -> bool {
        self.0.is_solid(s)
    }

    #[inline(always)]
    fn solid(&self, s: u32, d: u32, phase: Phase) -> u32 {
        under_spare_bits::<O::Dst>(self.0.solid(s, d, phase), d)
    }

    #[inline(always)]
    fn word(&self, s: [Word; 2], d: Word) -> Word {
        self.0.word(s, d) & each_pixel::<O::Dst>(O::Dst::COLOUR) | d & each_pixel::<O::Dst>(O::Dst::TOP)
    }
}

impl<O: VectorOp> VectorOp for KeepingSpare<O> {
    type SrcShape = O::SrcShape;
    type DstShape = O::DstShape;
    const CLEAR: Clear = O::CLEAR;

    #[inline(always)]
    fn vector<V: Lanes>(
        &self,
        s: Registers<O::SrcShape, V>,
        d: Registers<O::DstShape, V>,
        phase: Phase,
    ) -> Registers<O::DstShape, V> {
        O::DstShape::with_spare_bits::<V, O::Dst>(self.0.vector::<V>(s, d, phase), d)
    }

    #[inline(always)]
    fn has_solid(&self) -> bool {
        self.0.has_solid()
    }

    #[inline(always)]
    fn solid_vector<V: Lanes>(
        &self,
        s: Registers<O::SrcShape, V>,
        d: Registers<O::DstShape, V>,
    ) -> Registers<O::DstShape, V> {
        O::DstShape::with_spare_bits::<V, O::Dst>(self.0.solid_vector::<V>(s, d), d)
    }
}
