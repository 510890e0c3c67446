use core::fmt;
use core::marker::PhantomData;

use blit_lanes::prelude::*;

/// Replaces each 16-bit pixel by its entry in the caller's table. It has no vector backends.
///
/// Index and entry are pixel values, whatever their byte order in memory.
#[derive(Clone, Copy)]
pub struct Clut<'a> {
    table: &'a [u16; Clut::ENTRIES],
}

impl<'a> Clut<'a> {
    /// The entries in a table: one for each pixel value.
    pub const ENTRIES: usize = 1 << 16;

    /// Uses the first [`ENTRIES`](Self::ENTRIES) of `table`.
    ///
    /// # Errors
    /// [`Error::BufferTooShort`] if it has fewer.
    pub fn new(table: &'a [u16]) -> Result<Self, Error> {
        let too_short = Error::BufferTooShort { needed: 2 * Self::ENTRIES, actual: size_of_val(table) };
        Ok(Self { table: table.first_chunk().ok_or(too_short)? })
    }
}

impl fmt::Debug for Clut<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Clut")
    }
}

impl Kernel for Clut<'_> {}

impl<F: SixteenBit> Fade<F> for Clut<'_> {
    #[inline]
    fn run(self, blit: Blit<'_, impl Dispatch, impl Key>) -> Result<(), Error> {
        blit.run_per_pixel(Remap::<F::Packing>(self, PhantomData))
    }
}

#[derive(Clone, Copy)]
struct Remap<'a, P>(Clut<'a>, PhantomData<P>);

impl<P: Packing> PixelOp for Remap<'_, P> {
    type Src = NoBytes;
    type Dst = P;

    #[inline(always)]
    fn pixel(&self, _: u32, d: u32, _: Phase) -> u32 {
        self.0.table[usize::from(d as u16)].into()
    }
}
