//! The two modes that are kernels too.

use blit_fade::modulate::Product;
use blit_lanes::prelude::*;

use crate::fused::Sum;
use crate::mode::Mode;
use crate::paint::Paint;

/// [`Mode::Add`] between surfaces of one format, in one pass: `min(s + d, max)`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Add;

/// [`Mode::Multiply`] between surfaces of one format, in one pass: the nearest value to `s * d / max`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Multiply;

impl Kernel for Add {}
impl Keyable for Add {}
impl Kernel for Multiply {}
impl Keyable for Multiply {}

impl<F: Blendable> Blend<F> for Add {
    #[inline]
    fn run(self, blit: Blit<'_, impl Dispatch, impl Key>) -> Result<(), Error> {
        run::<F>(Mode::Add, Sum, blit)
    }
}

impl<F: Blendable> Blend<F> for Multiply {
    #[inline]
    fn run(self, blit: Blit<'_, impl Dispatch, impl Key>) -> Result<(), Error> {
        run::<F>(Mode::Multiply, Product, blit)
    }
}

#[inline(always)]
fn run<F: Blendable>(
    mode: Mode,
    on_screen: impl Mix,
    blit: Blit<'_, impl Dispatch, impl Key>,
) -> Result<(), Error> {
    if const { F::ID.has_alpha() } {
        let paint = Paint::new().mode(mode);
        Blend::<F>::run(blit.key().map_or(paint, |key| paint.keyed(key)), blit)
    } else {
        blit.mix::<F>(on_screen)
    }
}
