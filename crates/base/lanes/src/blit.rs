//! One call's surfaces, backend and key, waiting for a kernel to name its op.

use core::marker::PhantomData;

use blit_pixels::packing::Packing;
use blit_pixels::{Error, Format};

use crate::Backend;
use crate::dispatch::{Dispatch, Fastest};
use crate::mix::{Keying, Mix, Mixing, Shade, Shading};
use crate::op::{PixelOp, VectorOp};
use crate::rows::{FrameWork, Rows};
use crate::shape::KeyShape;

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
    rows: Rows<'a>,
    dispatch: D,
    key: K,
}

impl<'a> Blit<'a> {
    #[inline(always)]
    pub fn new(rows: Rows<'a>) -> Self {
        Self { rows, dispatch: Fastest, key: () }
    }
}

impl<'a, D: Dispatch, K: Key> Blit<'a, D, K> {
    #[inline(always)]
    pub fn on(self, backend: Backend) -> Blit<'a, Backend, K> {
        Blit { rows: self.rows, dispatch: backend, key: self.key }
    }

    #[inline(always)]
    pub fn keyed(self, key: u32) -> Blit<'a, D, u32> {
        Blit { rows: self.rows, dispatch: self.dispatch, key }
    }

    /// Runs an op. The key is not applied.
    #[inline(always)]
    pub fn run<O: VectorOp>(self, op: O) -> Result<(), Error> {
        op.run_rows(self.dispatch, &self.rows)
    }

    /// Runs an op that has no vector form. The key is not applied.
    #[inline(always)]
    pub fn run_per_pixel<O: PixelOp>(self, op: O) -> Result<(), Error> {
        self.dispatch.run_per_pixel(FrameWork::new(op, &self.rows))
    }

    /// Runs an op under the key, if there is one.
    #[inline(always)]
    pub fn run_keyable<S: KeyShape, O: VectorOp<SrcShape = S, DstShape = S>>(
        self,
        op: O,
    ) -> Result<(), Error> {
        let key = self.key.value();
        if K::PRESENT { self.run(Keying::new(op, key)) } else { self.run(op) }
    }

    /// Runs an op that has no vector form under the key, if there is one.
    #[inline(always)]
    pub fn run_keyable_per_pixel(self, op: impl PixelOp) -> Result<(), Error> {
        let key = self.key.value();
        if K::PRESENT { self.run_per_pixel(Keying::new(op, key)) } else { self.run_per_pixel(op) }
    }

    /// Runs a blend under the key, if there is one.
    #[inline(always)]
    pub fn mix<F: Format>(self, mix: impl Mix) -> Result<(), Error> {
        if const { K::PRESENT && !F::Packing::IS_WORD } {
            self.run_keyable(Mixing::<F::Packing, _, true>::new(mix))
        } else {
            self.run_keyable(Mixing::<F::Packing, _, false>::new(mix))
        }
    }

    #[inline(always)]
    pub fn shade<F: Format>(self, shade: impl Shade) -> Result<(), Error> {
        self.run(Shading::<F::Packing, _>(shade, PhantomData))
    }

    /// Runs `first` into 32-bit pixels on the stack and `second` from them, a piece at a time.
    pub fn run_in_two_passes(
        self,
        first: impl Fn(Blit<'_, D>) -> Result<(), Error>,
        second: impl Fn(Blit<'_, D>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let dispatch = self.dispatch;
        self.rows.through_staging(&|to_stage, from_stage| {
            first(Blit { rows: to_stage, dispatch, key: () })?;
            second(Blit { rows: from_stage, dispatch, key: () })
        })
    }
}

/// A method, not a free function: rustc then spreads the instances over its threads by op type.
trait RunRows: VectorOp {
    #[inline(never)]
    fn run_rows(self, dispatch: impl Dispatch, rows: &Rows<'_>) -> Result<(), Error> {
        dispatch.run(FrameWork::new(self, rows))
    }
}

impl<O: VectorOp> RunRows for O {}
