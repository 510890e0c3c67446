//! What the row loops run: a function of a source and a destination, written per pixel and per vector.

use blit_pixels::packing::Packing;

use crate::op::plane::Alphas;
use crate::op::rectangle::Rectangle;
use crate::op::shape::{Registers, Shape};
use crate::op::word::Word;
use crate::vector::Lanes;

/// A position in the 4x4 ordered-dither pattern.
#[derive(Clone, Copy, Debug)]
pub struct Phase {
    pub x: usize,
    pub y: usize,
}

/// Each row of the Bayer matrix, repeated to serve the widest vector from any column.
/// A `static` would be loaded again for every block, as other crates cannot see that it never changes.
const THRESHOLDS: &[[[u8; 4]; 9]; 4] =
    &[[[0, 8, 2, 10]; 9], [[12, 4, 14, 6]; 9], [[3, 11, 1, 9]; 9], [[15, 7, 13, 5]; 9]];

impl Phase {
    pub(crate) const START: Self = Self { x: 0, y: 0 };

    /// The pattern's thresholds, 0 to 15, from this pixel rightwards.
    #[inline(always)]
    pub fn thresholds(self) -> &'static [u8] {
        &THRESHOLDS[self.y % 4].as_flattened()[self.x % 4..][..32]
    }

    #[inline(always)]
    pub(crate) fn moved(self, right: usize, down: usize) -> Self {
        Self { x: self.x.wrapping_add(right), y: self.y.wrapping_add(down) }
    }
}

/// How long an op's word form is, which decides how many words a turn of its loop takes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WordForm {
    Missing,
    Long,
    Short,
}

/// The forms for ordinary registers. Only `pixel` is required. Mark each `#[inline(always)]`.
///
/// An op that claims a form and does not define it fails to compile.
pub trait PixelOp: Copy {
    type Src: Packing;
    type Dst: Packing;
    /// Whether the result depends on the [`Phase`], so that rows may not be joined.
    const POSITIONAL: bool = false;
    const READS_DST: bool = true;
    /// Whether its 16-bit source has a plane of [alphas](Self::alphas). A source pixel then has its alpha as its high half.
    const HAS_ALPHAS: bool = false;
    /// Whether some source pixels are [clear](Self::is_clear).
    const HAS_COVER: bool = false;
    /// Whether the source's top byte says so, and the bits of several pixels may be tested as one.
    const COVER_IS_ALPHA: bool = Self::HAS_COVER;
    const HAS_ROW: bool = false;
    const HAS_RECTANGLE: bool = false;
    /// Whether a microcontroller should have one copy of the op in its loop, and not several.
    const IS_LONG: bool = false;
    const WORD_FORM: WordForm = WordForm::Missing;

    /// One channel at a time, which is what a compiler vectorises best.
    fn pixel(&self, s: u32, d: u32, phase: Phase) -> u32;

    #[inline(always)]
    fn alphas(&self) -> Alphas<'_> {
        const { assert!(!Self::HAS_ALPHAS, "define `alphas`") };
        Alphas::NONE
    }

    /// One pixel, with whatever tricks suit an ordinary register.
    #[inline(always)]
    fn scalar(&self, s: u32, d: u32, phase: Phase) -> u32 {
        self.pixel(s, d, phase)
    }

    /// Whether a source pixel leaves the destination as it is. Without vectors, it is then skipped.
    #[inline(always)]
    fn is_clear(&self, _s: u32) -> bool {
        false
    }

    /// Whether a source pixel hides the destination. Without vectors, it then takes [`solid`](Self::solid).
    #[inline(always)]
    fn is_solid(&self, _s: u32) -> bool {
        false
    }

    #[inline(always)]
    fn solid(&self, s: u32, d: u32, phase: Phase) -> u32 {
        self.scalar(s, d, phase)
    }

    /// A word of destination pixels, or of plain bytes for 24-bit ones. A source of the same size is
    /// `s[0]`. A 32-bit source that meets 16-bit pixels comes as its low halves and its high halves.
    #[inline(always)]
    fn word(&self, _s: [Word; 2], d: Word) -> Word {
        const { assert!(matches!(Self::WORD_FORM, WordForm::Missing), "define `word`") };
        d
    }

    /// The op's own loop for `swar` on a microcontroller. It blends a row in place, and returns the number
    /// of its pixels. They are aligned. For an op with cover they are a multiple of four, and otherwise whole words.
    /// `alphas` is empty unless the source has a plane of them.
    fn row(&self, _src: &[u8], _alphas: &[u8], _out: &mut [u8]) -> usize {
        const { assert!(!Self::HAS_ROW, "define `row`") };
        0
    }

    /// The same for all the rows at once, of any width.
    fn rectangle(&self, _rows: &Rectangle) {
        const { assert!(!Self::HAS_RECTANGLE, "define `rectangle`") };
    }
}

/// What an op's first stage leaves.
pub enum Stage<Pixels, V> {
    /// These pixels needed no division.
    Done(Pixels),
    /// The quotient, and whatever else the second stage needs.
    Divided([V; 3]),
}

/// Which runs of source pixels a vector loop may skip. Alpha is a source pixel's top byte, or lies in its plane.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Clear {
    Never,
    WithNoAlpha,
    /// A premultiplied pixel with no alpha may still add light.
    WithNoBits,
}

/// The vector form, which must give the bits of the per-pixel form.
///
/// Mark `vector` and all that it calls `#[inline(always)]`: only inlined code gets the backend's
/// instructions. Splat constants freely, since the compiler hoists them out of the loop.
pub trait VectorOp: PixelOp {
    type SrcShape: Shape;
    type DstShape: Shape;
    /// Whether it has two stages in place of `vector`. A loop can then do other work while a division runs.
    const HAS_STAGES: bool = false;
    const CLEAR: Clear = Clear::Never;

    #[inline(always)]
    fn vector<V: Lanes>(
        &self,
        s: Registers<Self::SrcShape, V>,
        d: Registers<Self::DstShape, V>,
        _: Phase,
    ) -> Registers<Self::DstShape, V> {
        const { assert!(Self::HAS_STAGES, "define `vector`") };
        match self.first_stage::<V>(s, d) {
            Stage::Done(result) => result,
            Stage::Divided(quotient) => self.second_stage::<V>(s, d, quotient),
        }
    }

    /// Whether an alpha of 255 hides the destination, so that a run of those takes [`solid_vector`](Self::solid_vector).
    #[inline(always)]
    fn has_solid(&self) -> bool {
        false
    }

    #[inline(always)]
    fn solid_vector<V: Lanes>(
        &self,
        _s: Registers<Self::SrcShape, V>,
        d: Registers<Self::DstShape, V>,
    ) -> Registers<Self::DstShape, V> {
        const { assert!(matches!(Self::CLEAR, Clear::Never), "define `solid_vector`") };
        d
    }

    fn first_stage<V: Lanes>(
        &self,
        _s: Registers<Self::SrcShape, V>,
        d: Registers<Self::DstShape, V>,
    ) -> Stage<Registers<Self::DstShape, V>, V> {
        const { assert!(!Self::HAS_STAGES, "define `first_stage`") };
        Stage::Done(d)
    }

    fn second_stage<V: Lanes>(
        &self,
        _s: Registers<Self::SrcShape, V>,
        d: Registers<Self::DstShape, V>,
        _quotient: [V; 3],
    ) -> Registers<Self::DstShape, V> {
        const { assert!(!Self::HAS_STAGES, "define `second_stage`") };
        d
    }
}
