//! One call's surfaces, backend and key, waiting for a kernel to name its op.

use blit_pixels::packing::{NoBytes, Packing};
use blit_pixels::{Error, Format};

use crate::arch::BUILD_HAS_VECTORS;
use crate::backends::{self, Backend, PixelWork};
use crate::dispatch::{Dispatch, Fastest};
use crate::op::forms::{MaskedOp, PixelOp, VectorOp};
use crate::op::key::Keying;
use crate::op::mix::{AgainstColour, DESTINATION, Mix, Mixing, SOURCE};
use crate::op::shape::KeyShape;
use crate::rows::{Alphas, Bits, FrameWork, MaskedWork, Rows};

/// A colour key or none. As a type, so that an unkeyed blit links no keyed code.
pub trait Key: Copy {
    const PRESENT: bool;
    fn value(self) -> u32;
}

impl Key for () {
    const PRESENT: bool = false;

    #[inline(always)]
    fn value(self) -> u32 {
        0
    }
}

impl Key for u32 {
    const PRESENT: bool = true;

    #[inline(always)]
    fn value(self) -> u32 {
        self
    }
}

pub struct Blit<'a, D = Fastest, K = ()> {
    /// Borrowed exclusively, and not moved, since a small blit would feel the copy.
    rows: &'a Rows<'a>,
    dispatch: D,
    key: K,
}

impl<'a, D: Dispatch> Blit<'a, D> {
    #[inline(always)]
    pub fn new(rows: &'a mut Rows<'_>, dispatch: D) -> Self {
        Self { rows, dispatch, key: () }
    }
}

impl<'a, D: Dispatch, K: Key> Blit<'a, D, K> {
    /// Wrappers run from the outermost in, so a backend that is already chosen is the later choice.
    #[inline(always)]
    pub fn on(self, backend: Backend) -> Blit<'a, Backend, K> {
        Blit { rows: self.rows, dispatch: self.dispatch.chosen().unwrap_or(backend), key: self.key }
    }

    #[inline(always)]
    pub fn keyed(self, key: u32) -> Blit<'a, D, u32> {
        Blit { rows: self.rows, dispatch: self.dispatch, key }
    }

    #[inline(always)]
    pub fn key(&self) -> Option<u32> {
        if K::PRESENT { Some(self.key.value()) } else { None }
    }

    /// Runs an op. The key is not applied.
    #[inline(always)]
    pub fn run<O: VectorOp>(self, op: O) -> Result<(), Error> {
        let work = FrameWork::new(&op, self.rows);
        if !BUILD_HAS_VECTORS {
            // On a small core a call would only cost instructions.
            return self.dispatch.run(work);
        }
        if const { D::MAY_BE_CHOSEN }
            && let Some(backend) = self.dispatch.chosen()
        {
            return run_on(backend, work);
        }
        run_on_default(work);
        Ok(())
    }

    /// Runs an op that has no vector form. The key is not applied.
    #[inline(always)]
    pub fn run_per_pixel<O: PixelOp>(self, op: O) -> Result<(), Error> {
        self.dispatch.run_per_pixel(FrameWork::new(&op, self.rows))
    }

    /// Whether an unkeyed blit can end up on `scalar` or `swar`.
    pub const MAY_USE_REGISTERS: bool = (D::MAY_BE_CHOSEN || !BUILD_HAS_VECTORS) && !K::PRESENT;

    /// The backend that the caller named, if any.
    #[inline(always)]
    pub fn chosen(&self) -> Option<Backend> {
        self.dispatch.chosen()
    }

    /// Whether the backend is `scalar` or `swar`.
    #[inline(always)]
    pub fn uses_registers(&self) -> bool {
        match self.chosen() {
            Some(backend) => matches!(backend, Backend::Scalar | Backend::Swar),
            None => !BUILD_HAS_VECTORS && Backend::best() == Backend::Swar,
        }
    }

    /// Runs a blend for which [`uses_registers`](Self::uses_registers) holds, and compiles no other loop for it.
    #[inline(always)]
    pub fn mix_in_registers<F: Format>(&self, mix: impl Mix) {
        let op = Mixing::<F::Packing, _>::new(mix);
        let is_scalar = const { D::MAY_BE_CHOSEN } && self.chosen() == Some(Backend::Scalar);
        let work = FrameWork::new(&op, self.rows);
        if is_scalar { work.scalar() } else { work.swar() }
    }

    /// Runs an op under the key, if there is one.
    #[inline(always)]
    pub fn run_keyable<S: KeyShape, O: VectorOp<SrcShape = S, DstShape = S>>(
        self,
        op: O,
    ) -> Result<(), Error> {
        let key = self.key.value();
        if const { K::PRESENT } { self.run(Keying::new(op, key)) } else { self.run(op) }
    }

    /// Runs a blend under the key, if there is one.
    #[inline(always)]
    pub fn mix<F: Format>(self, mix: impl Mix) -> Result<(), Error> {
        if const { K::PRESENT && F::Packing::BYTES > 2 } {
            self.run_keyable(Mixing::<F::Packing, _, true>::new(mix))
        } else {
            self.run_keyable(Mixing::<F::Packing, _>::new(mix))
        }
    }

    /// Runs a fade.
    #[inline(always)]
    pub fn shade<F: Format>(self, mix: impl Mix) -> Result<(), Error> {
        self.run(Mixing::<F::Packing, _, false, NoBytes>::new(mix))
    }

    /// Runs a blend of 24-bit pixels whose source is one colour.
    #[inline(always)]
    pub fn mix_with_colour(self, colour: u32, mix: impl Mix) -> Result<(), Error> {
        self.run(AgainstColour::new(colour, mix))
    }

    /// The short cut of a fade that changes nothing.
    #[inline(always)]
    pub fn leave_unchanged(self) -> Result<(), Error> {
        self.dispatch.check()?;
        self.rows.copy_destination();
        Ok(())
    }

    /// The short cut of a blend that gives the destination. It still clears a spare bit.
    #[inline(always)]
    pub fn take_destination<F: Format>(self) -> Result<(), Error> {
        if const { F::Packing::BLENDED == F::Packing::ALL } {
            self.leave_unchanged()
        } else {
            self.mix::<F>(DESTINATION)
        }
    }

    /// The short cut of a blend that gives the source.
    #[inline(always)]
    pub fn take_source<F: Format>(self) -> Result<(), Error> {
        if const { K::PRESENT || F::Packing::BLENDED != F::Packing::ALL } {
            self.mix::<F>(SOURCE)
        } else {
            self.copy_source()
        }
    }

    /// Copies every bit. The key is not applied.
    #[inline(always)]
    pub fn copy_source(self) -> Result<(), Error> {
        self.dispatch.check()?;
        self.rows.copy_source();
        Ok(())
    }

    /// Runs an op that has a plane of alphas beside its source. The key is not applied.
    #[inline(always)]
    pub fn run_masked(self, alphas: Alphas<'_>, op: impl MaskedOp) -> Result<(), Error> {
        self.dispatch.run(MaskedWork::new(op, self.rows, alphas)?)
    }

    /// Runs `pass` with packed coverage as its source, a tile at a time. The blit has no source of its own.
    #[inline(always)]
    pub fn unpacking(
        self,
        bits: &Bits<'_>,
        is_mirrored: bool,
        pass: impl Fn(Blit<'_, D, K>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let Self { rows, dispatch, key } = self;
        rows.unpacking(bits, is_mirrored, &|rows| pass(Blit { rows, dispatch, key }))
    }

    /// Runs `pass` with the source mirrored left to right.
    pub(crate) fn mirrored(self, pass: impl Fn(Blit<'_, D, K>) -> Result<(), Error>) -> Result<(), Error> {
        let Self { rows, dispatch, key } = self;
        rows.mirrored(dispatch.chosen().is_some(), &|rows| pass(Blit { rows: &rows, dispatch, key }))
    }

    /// Runs `first` into 32-bit pixels on the stack and `second` from them, a piece at a time.
    pub fn run_in_two_passes(
        self,
        first: impl Fn(Blit<'_, D>) -> Result<(), Error>,
        second: impl Fn(Blit<'_, D>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let dispatch = self.dispatch;
        self.rows.through_staging(&|to_stage, from_stage| {
            first(Blit { rows: &to_stage, dispatch, key: () })?;
            second(Blit { rows: &from_stage, dispatch, key: () })
        })
    }
}

#[inline(never)]
fn run_on<O: VectorOp>(backend: Backend, work: FrameWork<'_, O>) -> Result<(), Error> {
    backend.run(work)
}

/// It has no result, so that it ends in a jump to the backend's loop.
#[inline(never)]
fn run_on_default<O: VectorOp>(work: FrameWork<'_, O>) {
    backends::run_on_fastest(work);
}
