//! The loops of their own that an opaque source in the destination's format has.

use blit_lanes::prelude::*;

/// A fade of the source, as a blend that ignores the destination. Under a key, not every fade gains from its word form.
#[derive(Clone, Copy)]
pub(crate) struct FromSource<M, const BY_WORDS: bool>(pub M);

impl<M: Mix, const BY_WORDS: bool> Mix for FromSource<M, BY_WORDS> {
    const WORD_FORM: WordForm = if BY_WORDS { M::WORD_FORM } else { WordForm::Missing };

    #[inline(always)]
    fn pixel<P: Packing>(&self, s: u32, _: u32) -> u32 {
        self.0.pixel::<P>(0, s)
    }

    #[inline(always)]
    fn scalar<P: Packing>(&self, s: u32, _: u32) -> u32 {
        self.0.scalar::<P>(0, s)
    }

    #[inline(always)]
    fn word<P: Packing>(&self, s: Word, _: Word) -> Word {
        self.0.word::<P>(0, s)
    }

    #[inline(always)]
    fn vector<P: Packing, V: Lanes>(&self, s: V, _: V) -> V {
        self.0.vector::<P, V>(s, s)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Sum;

impl Mix for Sum {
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
