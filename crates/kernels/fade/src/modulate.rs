//! Each channel times another, as shares of its maximum.

use blit_lanes::prelude::*;

/// Tints a frame: the nearest value to `colour * d / max` on each channel. Spare and alpha bits stay.
#[derive(Clone, Copy, Debug)]
pub struct Modulate {
    colour: u32,
}

impl Modulate {
    /// `colour` is a pixel value of the surface's format. White changes nothing.
    pub const fn new(colour: u32) -> Self {
        Self { colour }
    }
}

impl Kernel for Modulate {}

impl<F: Blendable> Fade<F> for Modulate {
    #[inline]
    fn run(self, blit: Blit<'_, impl Dispatch, impl Key>) -> Result<(), Error> {
        Error::check_pixel("the colour", self.colour, F::ID)?;
        if const { F::Packing::BYTES == 3 } {
            blit.mix_with_colour(self.colour, Product)
        } else {
            blit.shade::<F>(self)
        }
    }
}

/// Adding 1 before a high multiply by `65536 / max` makes it an exact division.
#[inline(always)]
pub fn product(s: u32, d: u32, max: u32) -> u32 {
    ((s * d + max / 2 + 1) * (65536 / max)) >> 16
}

#[inline(always)]
pub fn products<V: Lanes>(s: V, d: V, max: u32) -> V {
    s.mul_low(d).add(s.splat(max / 2 + 1)).mul_high(s.splat(65536 / max))
}

/// The product of a source and a destination.
#[derive(Clone, Copy)]
pub struct Product;

impl Mix for Product {
    #[inline(always)]
    fn pixel<P: Packing>(&self, s: u32, d: u32) -> u32 {
        P::map_channels(s, d, product)
    }

    #[inline(always)]
    fn vector<P: Packing, V: Lanes>(&self, s: V, d: V) -> V {
        if !P::IS_WORD {
            return s.mul_div255_bytes(d);
        }
        let (s, d, max) = (s.unpack::<P>(), d.unpack::<P>(), P::unpack(P::COLOUR));
        V::pack::<P>([
            products(s[0], d[0], max[0]),
            products(s[1], d[1], max[1]),
            products(s[2], d[2], max[2]),
        ])
    }
}

/// [`product`] for a channel of `bits` in each 16-bit lane.
#[inline(always)]
fn products_in_lanes(factor: u32, lanes: Word, bits: u32) -> Word {
    let max = each_16((1 << bits) - 1);
    let biased = (lanes & max) * word::from_pixel(factor) + each_16(1 << (bits - 1));
    (biased + (biased >> bits & max)) >> bits & max
}

impl Mix for Modulate {
    const WORD_FORM: WordForm = WordForm::Long;

    /// A weight with 16 bits of fraction makes a channel one multiply. The compiler finds it before the loop.
    #[inline(always)]
    fn scalar<P: Packing>(&self, _: u32, d: u32) -> u32 {
        if !P::IS_WORD {
            return self.pixel::<P>(0, d);
        }
        P::map_colours(self.colour, d, |s, d, max| (d * ((s * ((1 << 24) / max)) >> 8) + 0x8000) >> 16)
    }

    #[inline(always)]
    fn word<P: Packing>(&self, _: Word, d: Word) -> Word {
        if !P::IS_WORD {
            let pixel_at =
                |shift: u32| word::from_pixel(self.pixel::<P>(0, word::to_pixel(d >> shift))) << shift;
            return (0..Word::BITS).step_by(32).map(pixel_at).fold(0, |word, pixel| word | pixel);
        }
        let [blue, green, red] = P::unpack(self.colour);
        products_in_lanes(blue, d, P::OUTER_BITS)
            | products_in_lanes(green, d >> P::GREEN_SHIFT, P::GREEN_BITS) << P::GREEN_SHIFT
            | products_in_lanes(red, d >> P::RED_SHIFT, P::OUTER_BITS) << P::RED_SHIFT
            | d & each_16(P::TOP)
    }

    #[inline(always)]
    fn pixel<P: Packing>(&self, _: u32, d: u32) -> u32 {
        P::map_colours(self.colour, d, product)
    }

    #[inline(always)]
    fn vector<P: Packing, V: Lanes>(&self, _: V, d: V) -> V {
        if P::IS_WORD {
            d.change_channels::<P>(
                #[inline(always)]
                |d| Product.vector::<P, V>(d.splat(self.colour), d).or(d.mask(P::TOP)),
            )
        } else {
            d.scaled_bytes(self.colour | P::TOP)
        }
    }
}
