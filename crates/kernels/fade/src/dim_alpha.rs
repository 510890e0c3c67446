use blit_lanes::prelude::*;

use crate::modulate::Product;

/// Fades a layer out: its alpha becomes `(A * a + 127) / 255`, and its straight colours stay.
#[derive(Clone, Copy, Debug)]
pub struct DimAlpha {
    amount: u8,
}

impl DimAlpha {
    /// 0 makes the layer clear, and 255 changes nothing.
    pub const fn new(amount: u8) -> Self {
        Self { amount }
    }

    /// Also multiplies the colours by `colour`, in the same pass. They must be straight.
    #[doc(hidden)]
    #[inline(always)]
    pub fn run_with_modulate(
        self,
        colour: u32,
        blit: Blit<'_, impl Dispatch, impl Key>,
    ) -> Result<(), Error> {
        blit.shade::<Argb8888>(Factors(colour & FourBytes::COLOUR | u32::from(self.amount) << 24))
    }
}

impl Kernel for DimAlpha {}

impl<F: WithAlpha> Fade<F> for DimAlpha {
    #[inline]
    fn run(self, blit: Blit<'_, impl Dispatch, impl Key>) -> Result<(), Error> {
        let for_colours = if F::ID.is_premultiplied() { self.amount } else { 255 };
        self.run_with_modulate(FourBytes::pack([for_colours.into(); 3]), blit)
    }
}

/// A factor for each byte of a 32-bit pixel, out of 255.
#[derive(Clone, Copy)]
struct Factors(u32);

impl Mix for Factors {
    #[inline(always)]
    fn pixel<P: Packing>(&self, _: u32, d: u32) -> u32 {
        Product.pixel::<P>(self.0, d)
    }

    #[inline(always)]
    fn vector<P: Packing, V: Lanes>(&self, _: V, d: V) -> V {
        d.scaled_bytes(self.0)
    }
}
