//! Short cuts for the common kernel: one format, and no care for where a pixel starts.
//!
//! Its vector form sees 16-bit pixel values or plain bytes. The adapters here add swapped bytes,
//! spare bits and colour keys.

use core::marker::PhantomData;

use blit_pixels::packing::{NoBytes, Packing, ThreeBytes};

use crate::op::forms::{Phase, PixelOp, VectorOp, WordForm};
use crate::op::shape::{Absent, Flat, Grouped, LARGEST_BLOCK, Shape, Tripled};
use crate::op::word::{Word, each_pixel};
use crate::vector::{Lanes, Quads};

/// Two frames in. The result's bit 15 may be anything in `rgb555`: it is cleared afterwards.
///
/// The methods are those of [`PixelOp`] and [`VectorOp`].
pub trait Mix: Copy {
    const READS_DST: bool = true;
    const WORD_FORM: WordForm = WordForm::Missing;

    fn pixel<P: Packing>(&self, s: u32, d: u32) -> u32;
    fn vector<P: Packing, V: Lanes>(&self, s: V, d: V) -> V;

    #[inline(always)]
    fn scalar<P: Packing>(&self, s: u32, d: u32) -> u32 {
        self.pixel::<P>(s, d)
    }

    #[inline(always)]
    fn word<P: Packing>(&self, _s: Word, _d: Word) -> Word {
        unreachable!("the blend has no word form")
    }
}

/// One frame in. It keeps the pixel's spare bits itself, which is usually free.
///
/// The methods are those of [`PixelOp`] and [`VectorOp`].
pub trait Shade: Copy {
    /// Whether it reads more of a pixel than its spare bits.
    const READS_COLOUR: bool = true;
    const WORD_FORM: WordForm = WordForm::Missing;

    fn pixel<P: Packing>(&self, d: u32) -> u32;
    fn vector<P: Packing, V: Lanes>(&self, d: V) -> V;

    #[inline(always)]
    fn scalar<P: Packing>(&self, d: u32) -> u32 {
        self.pixel::<P>(d)
    }

    #[inline(always)]
    fn word<P: Packing>(&self, _d: Word) -> Word {
        unreachable!("the fade has no word form")
    }
}

/// The blend that gives its source.
#[derive(Clone, Copy)]
pub struct Source;

impl Mix for Source {
    const READS_DST: bool = false;
    const WORD_FORM: WordForm = WordForm::Short;

    #[inline(always)]
    fn pixel<P: Packing>(&self, s: u32, _: u32) -> u32 {
        s
    }

    #[inline(always)]
    fn word<P: Packing>(&self, s: Word, _: Word) -> Word {
        s
    }

    #[inline(always)]
    fn vector<P: Packing, V: Lanes>(&self, s: V, _: V) -> V {
        s
    }
}

/// The blend that gives its destination.
#[derive(Clone, Copy)]
pub(crate) struct Destination;

impl Mix for Destination {
    #[inline(always)]
    fn pixel<P: Packing>(&self, _: u32, d: u32) -> u32 {
        d
    }

    #[inline(always)]
    fn vector<P: Packing, V: Lanes>(&self, _: V, d: V) -> V {
        d
    }
}

/// A [`Mix`] on flat vectors, or with `GROUPED` on whole 24- and 32-bit pixels.
#[derive(Clone, Copy)]
pub struct Mixing<P, M, const GROUPED: bool = false>(M, PhantomData<P>);

impl<P, M, const GROUPED: bool> Mixing<P, M, GROUPED> {
    #[inline(always)]
    pub fn new(mix: M) -> Self {
        Self(mix, PhantomData)
    }
}

impl<P: Packing, M: Mix, const GROUPED: bool> PixelOp for Mixing<P, M, GROUPED> {
    type Src = P;
    type Dst = P;
    const READS_DST: bool = M::READS_DST;
    const WORD_FORM: WordForm = M::WORD_FORM;

    #[inline(always)]
    fn pixel(&self, s: u32, d: u32, _: Phase) -> u32 {
        self.0.pixel::<P>(s, d) & P::BLENDED
    }

    #[inline(always)]
    fn scalar(&self, s: u32, d: u32, _: Phase) -> u32 {
        self.0.scalar::<P>(s, d) & P::BLENDED
    }

    #[inline(always)]
    fn word(&self, [s, _]: [Word; 2], d: Word) -> Word {
        self.0.word::<P>(s, d) & each_pixel::<P>(P::BLENDED)
    }
}

impl<P: Packing, M: Mix> VectorOp for Mixing<P, M> {
    type SrcShape = Flat<P>;
    type DstShape = Flat<P>;

    #[inline(always)]
    fn vector<V: Lanes>(&self, s: V, d: V, _: Phase) -> V {
        let mixed = self.0.vector::<P, V>(s, d);
        if P::IS_WORD { mixed.mask(P::BLENDED) } else { mixed }
    }
}

impl<P: Packing, M: Mix> VectorOp for Mixing<P, M, true> {
    type SrcShape = Grouped<P>;
    type DstShape = Grouped<P>;

    #[inline(always)]
    fn vector<V: Lanes>(&self, s: V::Quads, d: V::Quads, _: Phase) -> V::Quads {
        s.zip(
            d,
            #[inline(always)]
            |s, d| self.0.vector::<P, V>(s, d),
        )
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Shading<P, S>(S, PhantomData<P>);

impl<P, S> Shading<P, S> {
    #[inline(always)]
    pub fn new(shade: S) -> Self {
        Self(shade, PhantomData)
    }
}

impl<P: Packing, S: Shade> PixelOp for Shading<P, S> {
    type Src = NoBytes;
    type Dst = P;
    const READS_DST: bool = S::READS_COLOUR || P::TOP != 0;
    const WORD_FORM: WordForm = S::WORD_FORM;

    #[inline(always)]
    fn pixel(&self, _: u32, d: u32, _: Phase) -> u32 {
        self.0.pixel::<P>(d)
    }

    #[inline(always)]
    fn scalar(&self, _: u32, d: u32, _: Phase) -> u32 {
        self.0.scalar::<P>(d)
    }

    #[inline(always)]
    fn word(&self, _: [Word; 2], d: Word) -> Word {
        self.0.word::<P>(d)
    }
}

impl<P: Packing, S: Shade> VectorOp for Shading<P, S> {
    type SrcShape = Absent;
    type DstShape = Flat<P>;

    #[inline(always)]
    fn vector<V: Lanes>(&self, (): (), d: V, _: Phase) -> V {
        self.0.vector::<P, V>(d)
    }
}

/// A [`Mix`] of 24-bit pixels whose source is one colour. That repeats every three vectors.
#[derive(Clone, Copy)]
pub(crate) struct AgainstColour<M> {
    mix: M,
    colour: u32,
    pattern: [u8; LARGEST_BLOCK],
}

impl<M> AgainstColour<M> {
    #[inline(always)]
    pub fn new(colour: u32, mix: M) -> Self {
        let mut pattern = [0; LARGEST_BLOCK];
        pattern.chunks_exact_mut(3).for_each(|pixel| ThreeBytes::write(colour, pixel));
        Self { mix, colour: colour & ThreeBytes::ALL, pattern }
    }
}

impl<M: Mix> PixelOp for AgainstColour<M> {
    type Src = NoBytes;
    type Dst = ThreeBytes;
    const READS_DST: bool = M::READS_DST;

    #[inline(always)]
    fn pixel(&self, _: u32, d: u32, _: Phase) -> u32 {
        self.mix.pixel::<ThreeBytes>(self.colour, d)
    }

    #[inline(always)]
    fn scalar(&self, _: u32, d: u32, _: Phase) -> u32 {
        self.mix.scalar::<ThreeBytes>(self.colour, d)
    }
}

impl<M: Mix> VectorOp for AgainstColour<M> {
    type SrcShape = Absent;
    type DstShape = Tripled;

    #[inline(always)]
    fn vector<V: Lanes>(&self, (): (), d: [V; 3], _: Phase) -> [V; 3] {
        let s = Tripled::load::<V>(d[0].token(), &self.pattern);
        [
            self.mix.vector::<ThreeBytes, V>(s[0], d[0]),
            self.mix.vector::<ThreeBytes, V>(s[1], d[1]),
            self.mix.vector::<ThreeBytes, V>(s[2], d[2]),
        ]
    }
}
