use blit_lanes::prelude::*;

use crate::Clut;

/// The blue text box: each 16-bit pixel becomes a dark blue of its own brightness.
///
/// It computes the result, which suits vectors. On a CPU without them, use [`Tint::table`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Tint;

impl Tint {
    /// The same effect as a table in `storage`, for surfaces of format `F`.
    ///
    /// # Errors
    /// [`Error::BufferTooShort`] if it has fewer than [`Clut::ENTRIES`].
    pub fn table<F: SixteenBit>(storage: &mut [u16]) -> Result<Clut<'_>, Error> {
        let table = crate::claim::<_, { Clut::ENTRIES }>(storage)?;
        (0..).zip(table.iter_mut()).for_each(|(pixel, entry)| {
            *entry = Brightness::as_blue_of::<F>().pixel::<F::Packing>(0, pixel) as u16
        });
        Clut::new(table)
    }
}

impl Kernel for Tint {}

impl<F: SixteenBit> Fade<F> for Tint {
    #[inline]
    fn run(self, blit: Blit<'_, impl Dispatch, impl Key>) -> Result<(), Error> {
        blit.shade::<F>(Brightness::as_blue_of::<F>())
    }
}

#[derive(Clone, Copy)]
struct Brightness {
    /// The value of the darkest blue.
    unit: u32,
}

impl Brightness {
    #[inline(always)]
    fn as_blue_of<F: SixteenBit>() -> Self {
        Self { unit: if F::RED_IS_LOW { 1 << F::Packing::RED_SHIFT } else { 1 } }
    }
}

// Brightness is the channels' mean, each weighted by itself. Its halving joins the one division.
impl Mix for Brightness {
    #[inline(always)]
    fn pixel<P: Packing>(&self, _: u32, d: u32) -> u32 {
        let [blue, green, red] = P::unpack(d);
        let green = green >> (P::GREEN_BITS - 5);
        let (sum, squares) = (blue + green + red, blue * blue + green * green + red * red);
        (1 + (2 * squares + sum) / (4 * sum).max(1)) * self.unit
    }

    #[inline(always)]
    fn vector<P: Packing, V: Lanes>(&self, _: V, d: V) -> V {
        let ([blue, green, red], one) = (d.unpack::<P>(), d.splat(1));
        let green = green.shr(P::GREEN_BITS - 5);
        let sum = blue.add(green).add(red);
        let squares = blue.mul_low(blue).add(green.mul_low(green)).add(red.mul_low(red));
        let brightness = quotient(squares.shl(1).add(sum), sum.shl(2).sub_saturating(one).add(one));
        brightness.add(one).mul_low(d.splat(self.unit))
    }
}

/// Truncated, by a divisor above 0.
#[inline(always)]
fn quotient<V: Lanes>(dividend: V, divisor: V) -> V {
    let low_word = dividend.splat32(0xFFFF);
    let low = quotient32(dividend.and(low_word), divisor.and(low_word));
    low.or(quotient32(dividend.shr32(16), divisor.shr32(16)).shl32(16))
}

#[inline(always)]
fn quotient32<V: Lanes>(dividend: V, divisor: V) -> V {
    dividend.to_floats().div_floats(divisor.to_floats()).truncate_floats()
}
