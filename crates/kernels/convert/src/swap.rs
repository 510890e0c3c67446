use blit_lanes::prelude::*;

/// Exchanges the two bytes of each 16-bit pixel in place, whatever its format. C has it as `blit_swap_bytes`.
#[derive(Clone, Copy)]
pub struct SwapBytes;

impl SwapBytes {
    #[inline(always)]
    pub fn run(blit: Blit<'_, impl Dispatch>) -> Result<(), Error> {
        blit.shade::<Rgb565>(Self)
    }
}

impl Mix for SwapBytes {
    const WORD_FORM: WordForm = WordForm::Short;

    #[inline(always)]
    fn pixel<P: Packing>(&self, _: u32, d: u32) -> u32 {
        (d as u16).swap_bytes().into()
    }

    #[inline(always)]
    fn word<P: Packing>(&self, _: Word, d: Word) -> Word {
        word::swap_bytes_of_halves(d)
    }

    #[inline(always)]
    fn vector<P: Packing, V: Lanes>(&self, _: V, d: V) -> V {
        d.swap_bytes()
    }
}
