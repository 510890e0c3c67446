//! Short cuts for the common kernel: one format, and no care for where a pixel starts.
//!
//! Its vector form sees 16-bit pixel values or plain bytes. The adapters here add swapped bytes,
//! spare bits and colour keys.

use core::marker::PhantomData;

use blit_pixels::packing::{NoBytes, Packing, ThreeBytes};

use crate::op::forms::{Phase, PixelOp, VectorOp, WordForm};
use crate::op::shape::{Flat, Grouped, LARGEST_BLOCK, Shape, Tripled};
use crate::op::word::{Word, each_pixel};
use crate::vector::{Lanes, Quads};

/// A blend or a fade. A blend's spare bit may be anything, since it is cleared afterwards. A fade ignores `s`, and keeps
/// the spare bits of `d` itself, which is usually free.
///
/// The methods are those of [`PixelOp`] and [`VectorOp`].
pub trait Mix: Copy {
    /// Whether it reads more of `d` than its spare bits.
    const READS_DST: bool = true;
    const WORD_FORM: WordForm = WordForm::Missing;
    /// Whether it has a row form for 16-bit pixels.
    const HAS_ROW: bool = false;

    fn pixel<P: Packing>(&self, s: u32, d: u32) -> u32;
    fn vector<P: Packing, V: Lanes>(&self, s: V, d: V) -> V;

    #[inline(always)]
    fn scalar<P: Packing>(&self, s: u32, d: u32) -> u32 {
        self.pixel::<P>(s, d)
    }

    #[inline(always)]
    fn word<P: Packing>(&self, _s: Word, d: Word) -> Word {
        const { assert!(matches!(Self::WORD_FORM, WordForm::Missing), "define `word`") };
        d
    }

    fn row<P: Packing>(&self, _src: &[u8], _out: &mut [u8]) -> usize {
        const { assert!(!Self::HAS_ROW, "define `row`") };
        0
    }
}

/// The blend that gives one of its inputs.
#[derive(Clone, Copy)]
pub struct Only<const IS_SOURCE: bool>;

pub const SOURCE: Only<true> = Only;
pub(crate) const DESTINATION: Only<false> = Only;

impl<const IS_SOURCE: bool> Mix for Only<IS_SOURCE> {
    const READS_DST: bool = !IS_SOURCE;
    const WORD_FORM: WordForm = if IS_SOURCE { WordForm::Short } else { WordForm::Missing };

    #[inline(always)]
    fn pixel<P: Packing>(&self, s: u32, d: u32) -> u32 {
        if IS_SOURCE { s } else { d }
    }

    #[inline(always)]
    fn word<P: Packing>(&self, s: Word, d: Word) -> Word {
        if IS_SOURCE { s } else { d }
    }

    #[inline(always)]
    fn vector<P: Packing, V: Lanes>(&self, s: V, d: V) -> V {
        if IS_SOURCE { s } else { d }
    }
}

/// A [`Mix`] on flat vectors, or with `GROUPED` on whole 24- and 32-bit pixels. A fade's source `S` is [`NoBytes`].
#[derive(Clone, Copy)]
pub struct Mixing<P, M, const GROUPED: bool = false, S = P>(M, PhantomData<(S, P)>);

impl<S: Packing, P: Packing, M, const GROUPED: bool> Mixing<P, M, GROUPED, S> {
    /// The bits of a result that are stored.
    const KEPT: u32 = if S::BYTES == 0 { u32::MAX } else { P::BLENDED };

    #[inline(always)]
    pub fn new(mix: M) -> Self {
        Self(mix, PhantomData)
    }
}

impl<S: Packing, P: Packing, M: Mix, const GROUPED: bool> PixelOp for Mixing<P, M, GROUPED, S> {
    type Src = S;
    type Dst = P;
    const READS_DST: bool = M::READS_DST || S::BYTES == 0 && P::TOP != 0;
    const WORD_FORM: WordForm = M::WORD_FORM;
    const HAS_ROW: bool = M::HAS_ROW && P::IS_WORD;

    #[inline(always)]
    fn pixel(&self, s: u32, d: u32, _: Phase) -> u32 {
        self.0.pixel::<P>(s, d) & Self::KEPT
    }

    #[inline(always)]
    fn scalar(&self, s: u32, d: u32, _: Phase) -> u32 {
        self.0.scalar::<P>(s, d) & Self::KEPT
    }

    #[inline(always)]
    fn word(&self, [s, _]: [Word; 2], d: Word) -> Word {
        self.0.word::<P>(s, d) & each_pixel::<P>(Self::KEPT)
    }

    #[inline(always)]
    fn row(&self, src: &[u8], _: &[u8], out: &mut [u8]) -> usize {
        self.0.row::<P>(src, out)
    }
}

impl<S: Packing, P: Packing, M: Mix> VectorOp for Mixing<P, M, false, S> {
    type SrcShape = Flat<S>;
    type DstShape = Flat<P>;

    #[inline(always)]
    fn vector<V: Lanes>(&self, s: V, d: V, _: Phase) -> V {
        let mixed = self.0.vector::<P, V>(s, d);
        if P::IS_WORD { mixed.mask(Self::KEPT) } else { mixed }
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
    type SrcShape = Flat<NoBytes>;
    type DstShape = Tripled;

    #[inline(always)]
    fn vector<V: Lanes>(&self, _: V, d: [V; 3], _: Phase) -> [V; 3] {
        let s = Tripled::load::<V>(d[0].token(), &self.pattern);
        [
            self.mix.vector::<ThreeBytes, V>(s[0], d[0]),
            self.mix.vector::<ThreeBytes, V>(s[1], d[1]),
            self.mix.vector::<ThreeBytes, V>(s[2], d[2]),
        ]
    }
}
