//! Short cuts for the common kernel: one format, and no care for where a pixel starts.
//!
//! Its vector form sees 16-bit pixel values or plain bytes. The adapters here add swapped bytes,
//! spare bits and colour keys.

use core::marker::PhantomData;

use blit_pixels::packing::{NoBytes, Packing};

use crate::op::{Phase, PixelOp, VectorOp};
use crate::shape::{Absent, Flat, Grouped, KeyShape, Shape};
use crate::vector::{Lanes, Quads};

/// Two frames in. The result's bit 15 may be anything in `rgb555`: it is cleared afterwards.
pub trait Mix: Copy {
    fn pixel<P: Packing>(&self, s: u32, d: u32) -> u32;
    fn vector<P: Packing, V: Lanes>(&self, s: V, d: V) -> V;
}

/// One frame in. It keeps the pixel's spare bits itself, which is usually free.
pub trait Shade: Copy {
    fn pixel<P: Packing>(&self, d: u32) -> u32;
    fn vector<P: Packing, V: Lanes>(&self, d: V) -> V;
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

    #[inline(always)]
    fn pixel(&self, s: u32, d: u32, _: Phase) -> u32 {
        self.0.pixel::<P>(s, d) & P::BLENDED
    }
}

impl<P: Packing, M: Mix> VectorOp for Mixing<P, M> {
    type SrcShape = Flat<P>;
    type DstShape = Flat<P>;

    #[inline(always)]
    fn vector<V: Lanes>(&self, s: V, d: V, _: Phase) -> V {
        self.0.vector::<P, V>(s, d).mask(P::BLENDED)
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
pub(crate) struct Shading<P, S>(pub S, pub PhantomData<P>);

impl<P: Packing, S: Shade> PixelOp for Shading<P, S> {
    type Src = NoBytes;
    type Dst = P;

    #[inline(always)]
    fn pixel(&self, _: u32, d: u32, _: Phase) -> u32 {
        self.0.pixel::<P>(d)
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

/// An op that leaves the destination alone where the source's colour is the key.
#[derive(Clone, Copy)]
pub struct Keying<O> {
    op: O,
    colour: u32,
}

impl<O: PixelOp> Keying<O> {
    #[inline(always)]
    pub fn new(op: O, key: u32) -> Self {
        Self { op, colour: key & O::Src::COLOUR & O::Src::ALL }
    }
}

impl<O: PixelOp> PixelOp for Keying<O> {
    type Src = O::Src;
    type Dst = O::Dst;
    const POSITIONAL: bool = O::POSITIONAL;

    #[inline(always)]
    fn pixel(&self, s: u32, d: u32, phase: Phase) -> u32 {
        if s & O::Src::COLOUR == self.colour { d } else { self.op.pixel(s, d, phase) }
    }
}

impl<S: KeyShape, O: VectorOp<SrcShape = S, DstShape = S>> VectorOp for Keying<O> {
    type SrcShape = S;
    type DstShape = S;

    #[inline(always)]
    fn vector<V: Lanes>(
        &self,
        s: S::Registers<V>,
        d: S::Registers<V>,
        phase: Phase,
    ) -> <S as Shape>::Registers<V> {
        S::select_key::<V>(s, self.colour, d, self.op.vector::<V>(s, d, phase))
    }
}
