use blit_lanes::prelude::*;

/// Adds the source to the destination, stopping at each channel's maximum: light and fire.
#[derive(Clone, Copy, Debug, Default)]
pub struct Add;

impl Kernel for Add {}
impl Keyable for Add {}

impl<F: Blendable> Blend<F> for Add {
    #[inline]
    fn run(self, blit: Blit<'_, impl Dispatch, impl Key>) -> Result<(), Error> {
        blit.mix::<F>(self)
    }
}

impl Mix for Add {
    const WORD_FORM: WordForm = WordForm::Long;

    #[inline(always)]
    fn pixel<P: Packing>(&self, s: u32, d: u32) -> u32 {
        P::map_channels(s, d, |s, d, max| (s + d).min(max))
    }

    #[inline(always)]
    fn word<P: Packing>(&self, s: Word, d: Word) -> Word {
        let channels = each_pixel::<P>(P::BLENDED);
        word::saturating_sum::<P>(s & channels, d & channels)
    }

    #[inline(always)]
    fn vector<P: Packing, V: Lanes>(&self, s: V, d: V) -> V {
        if P::IS_WORD { s.add_saturating_channels::<P>(d) } else { s.add_saturating_bytes(d) }
    }
}
