use core::marker::PhantomData;

use blit_lanes::op::mix::SOURCE;
use blit_lanes::prelude::*;

/// Stores one value in every bit of each pixel, on any format. Unlike [`Fill`](crate::Fill), it sets alpha and spare bits.
#[derive(Clone, Copy, Debug)]
pub struct SetPixels {
    value: u32,
}

impl SetPixels {
    /// `value` is a pixel value of the surface's format, or an index. On a layer, 0 makes it clear.
    pub const fn new(value: u32) -> Self {
        Self { value }
    }

    /// For a format that is known at run time.
    #[doc(hidden)]
    #[inline(always)]
    pub fn run_on(self, format: PixelFormat, blit: Blit<'_, impl Dispatch, impl Key>) -> Result<(), Error> {
        let value = self.value;
        Error::check_pixel("the value", value, format)?;
        match format.bytes() {
            1 => blit.run(Repeated::<OneByte>(value * 0x0101_0101, PhantomData)),
            2 => {
                let is_swapped = format.masks() != format.value_masks();
                let stored = if is_swapped { (value as u16).swap_bytes().into() } else { value };
                blit.run(Repeated::<BitFields<2, 5, 6>>(stored * 0x1_0001, PhantomData))
            }
            3 => blit.mix_with_colour(value, SOURCE),
            _ => blit.run(Repeated::<FourBytes>(value, PhantomData)),
        }
    }
}

impl Kernel for SetPixels {}

impl<F: Format> Fade<F> for SetPixels {
    #[inline]
    fn run(self, blit: Blit<'_, impl Dispatch, impl Key>) -> Result<(), Error> {
        self.run_on(F::ID, blit)
    }
}

/// As many of one pixel as 32 bits hold.
#[derive(Clone, Copy)]
struct Repeated<P>(u32, PhantomData<P>);

impl<P: Packing> PixelOp for Repeated<P> {
    type Src = NoBytes;
    type Dst = P;
    const READS_DST: bool = false;
    const WORD_FORM: WordForm = WordForm::Short;

    #[inline(always)]
    fn pixel(&self, _: u32, _: u32, _: Phase) -> u32 {
        self.0 & P::ALL
    }

    #[inline(always)]
    fn word(&self, _: [Word; 2], _: Word) -> Word {
        each_pixel::<FourBytes>(self.0)
    }
}

impl<P: Packing> VectorOp for Repeated<P> {
    type SrcShape = Flat<NoBytes>;
    type DstShape = Flat<P>;

    #[inline(always)]
    fn vector<V: Lanes>(&self, _: V, d: V, _: Phase) -> V {
        d.splat32(self.0)
    }
}
