use blit_lanes::op::word::times_byte;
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
}

impl Kernel for DimAlpha {}

impl<F: WithAlpha> Fade<F> for DimAlpha {
    #[inline]
    fn run(self, blit: Blit<'_, impl Dispatch, impl Key>) -> Result<(), Error> {
        let (amount, is_premultiplied) = (u32::from(self.amount), F::ID.is_premultiplied());
        match amount {
            0 if const { F::ID.is_premultiplied() } => blit.run(Clear::<0>),
            0 => blit.run(Clear::<{ FourBytes::COLOUR }>),
            _ if is_premultiplied => blit.shade::<Argb8888>(Factors(amount * 0x0101_0101)),
            _ => blit.shade::<Argb8888>(Factors(FourBytes::COLOUR | amount << 24)),
        }
    }
}

/// Keeps only these bits.
#[derive(Clone, Copy)]
struct Clear<const KEPT: u32>;

impl<const KEPT: u32> PixelOp for Clear<KEPT> {
    type Src = NoBytes;
    type Dst = FourBytes;
    const READS_DST: bool = KEPT != 0;
    const WORD_FORM: WordForm = WordForm::Short;

    #[inline(always)]
    fn pixel(&self, _: u32, d: u32, _: Phase) -> u32 {
        d & KEPT
    }

    #[inline(always)]
    fn word(&self, _: [Word; 2], d: Word) -> Word {
        d & word::each_32(KEPT)
    }
}

impl<const KEPT: u32> VectorOp for Clear<KEPT> {
    type SrcShape = Flat<NoBytes>;
    type DstShape = Flat<FourBytes>;

    #[inline(always)]
    fn vector<V: Lanes>(&self, _: V, d: V, _: Phase) -> V {
        d.and(d.splat32(KEPT))
    }
}

/// A factor for each byte of a 32-bit pixel, out of 255.
#[derive(Clone, Copy)]
struct Factors(u32);

impl Mix for Factors {
    /// The factors of the three colours are alike, so one multiply serves two of them.
    #[inline(always)]
    fn scalar<P: Packing>(&self, _: u32, d: u32) -> u32 {
        let (for_colours, for_alpha) = (self.0 & 0xFF, self.0 >> 24);
        let odd = times_byte(d >> 8 & 0xFF, for_colours) | times_byte(d >> 24, for_alpha) << 16;
        let rounded =
            |lanes: u32| word::to_pixel(word::div255_in_high_bytes(word::from_pixel(lanes + 0x80_0080)));
        rounded(times_byte(d & 0xFF_00FF, for_colours)) >> 8 & 0xFF_00FF | rounded(odd) & 0xFF00_FF00
    }

    #[inline(always)]
    fn pixel<P: Packing>(&self, _: u32, d: u32) -> u32 {
        Product.pixel::<P>(self.0, d)
    }

    #[inline(always)]
    fn vector<P: Packing, V: Lanes>(&self, _: V, d: V) -> V {
        d.scaled_bytes(self.0)
    }
}
