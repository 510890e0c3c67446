//! Colour keys, for any op.

use blit_pixels::packing::Packing;

use crate::arch::STRICT_ALIGNMENT;
use crate::op::forms::{Clear, Phase, PixelOp, VectorOp, WordForm};
use crate::op::shape::KeyShape;
use crate::op::word::{WORD_BYTES, Word, each_pixel, nonzero_pixels};
use crate::vector::Lanes;

/// An op that leaves the destination alone where the source's colour is the key.
#[derive(Clone, Copy)]
pub struct Keying<O> {
    op: O,
    colour: u32,
}

impl<O: PixelOp> Keying<O> {
    #[inline(always)]
    pub fn new(op: O, key: u32) -> Self {
        Self { op, colour: key & O::Src::COLOUR }
    }
}

impl<O: PixelOp> PixelOp for Keying<O> {
    type Src = O::Src;
    type Dst = O::Dst;
    const POSITIONAL: bool = O::POSITIONAL;
    /// A microcontroller skips a pixel in less time than it selects one, unless a long op can take two at once.
    const HAS_COVER: bool = STRICT_ALIGNMENT
        && !O::POSITIONAL
        && !(matches!(O::WORD_FORM, WordForm::Long) && O::Src::BYTES == 2 && O::Dst::BYTES == 2);
    const IS_LONG: bool = !Self::HAS_COVER;
    const COVER_IS_ALPHA: bool = false;
    /// A word of 24-bit pixels does not know where each one starts.
    const WORD_FORM: WordForm = match O::WORD_FORM {
        WordForm::Long | WordForm::Short if O::Src::BYTES == O::Dst::BYTES && O::Src::BYTES != 3 => {
            WordForm::Long
        }
        _ => WordForm::Missing,
    };

    #[inline(always)]
    fn pixel(&self, s: u32, d: u32, phase: Phase) -> u32 {
        if s & O::Src::COLOUR == self.colour { d } else { self.op.pixel(s, d, phase) }
    }

    #[inline(always)]
    fn scalar(&self, s: u32, d: u32, phase: Phase) -> u32 {
        if s & O::Src::COLOUR == self.colour { d } else { self.op.scalar(s, d, phase) }
    }

    #[inline(always)]
    fn is_clear(&self, s: u32) -> bool {
        Self::HAS_COVER && s & O::Src::COLOUR == self.colour
    }

    #[inline(always)]
    fn word(&self, s: [Word; 2], d: Word) -> Word {
        let misses = s[0] & each_pixel::<O::Src>(O::Src::COLOUR) ^ each_pixel::<O::Src>(self.colour);
        if const { STRICT_ALIGNMENT && WORD_BYTES == 2 * O::Src::BYTES } {
            if misses == 0 {
                return d;
            }
            let mixed = self.op.word(s, d);
            return match (misses << 16, misses >> 16) {
                (0, _) => mixed >> 16 << 16 | d & 0xFFFF,
                (_, 0) => d >> 16 << 16 | mixed & 0xFFFF,
                _ => mixed,
            };
        }
        d ^ (d ^ self.op.word(s, d)) & nonzero_pixels::<O::Src>(misses)
    }
}

impl<S: KeyShape, O: VectorOp<SrcShape = S, DstShape = S>> VectorOp for Keying<O> {
    type SrcShape = S;
    type DstShape = S;
    const CLEAR: Clear = O::CLEAR;

    #[inline(always)]
    fn vector<V: Lanes>(&self, s: S::Registers<V>, d: S::Registers<V>, phase: Phase) -> S::Registers<V> {
        S::select_key::<V>(s, self.colour, d, self.op.vector::<V>(s, d, phase))
    }

    #[inline(always)]
    fn has_solid(&self) -> bool {
        self.op.has_solid()
    }

    #[inline(always)]
    fn solid_vector<V: Lanes>(&self, s: S::Registers<V>, d: S::Registers<V>) -> S::Registers<V> {
        S::select_key::<V>(s, self.colour, d, self.op.solid_vector::<V>(s, d))
    }
}
