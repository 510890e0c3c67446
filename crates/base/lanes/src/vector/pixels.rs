//! What knows about pixels. It is the same for every instruction set.

use blit_pixels::packing::Packing;

use super::lanes::{ChannelTable, Lanes};
use crate::hints::{Word, opaque};

/// Every alpha has one. A `static` would be loaded again for every block.
const BYTE_WEIGHTS: &[u16; 256] = &super::exact_weights(255, 15);

impl<V: Lanes> PixelLanes for V {}

pub trait PixelLanes: Lanes {
    /// [`mul_low`](Lanes::mul_low) by a constant that the compiler cannot see. On x86 it would make two instructions of
    /// some, and on Helium it would spend one of the eight vectors.
    #[inline(always)]
    fn times(self, factor: u32) -> Self {
        self.mul_low(self.splat(opaque(factor as Word) as u32))
    }

    /// The nearest value to `self * amount / 255`, for words up to 255. Even words take the first amount.
    #[inline(always)]
    fn scaled(self, amounts: [u8; 2]) -> Self {
        if Self::HAS_MUL_ROUND {
            return self.scaled_signed(amounts);
        }
        self.mul_low(self.splat32(u32::from(amounts[1]) << 16 | u32::from(amounts[0]))).div255_round()
    }

    /// The same, for words within ±255.
    #[inline(always)]
    fn scaled_signed(self, [even, odd]: [u8; 2]) -> Self {
        let (even, odd) = (BYTE_WEIGHTS[usize::from(even)], BYTE_WEIGHTS[usize::from(odd)]);
        self.mul_round(self.splat32(u32::from(odd) << 16 | u32::from(even)))
    }

    /// [`scaled`](Self::scaled), with an amount for each byte of a 32-bit lane.
    #[inline(always)]
    fn scaled_bytes(self, amounts: u32) -> Self {
        let [first, second, third, fourth] = amounts.to_le_bytes();
        self.mask(0xFF).scaled([first, third]).insert_above(self.shr(8).scaled([second, fourth]), 8)
    }

    /// Blue, green and red of 16-bit pixels.
    #[inline(always)]
    fn unpack<P: Packing>(self) -> [Self; 3] {
        [self.mask(P::BLUE), self.mask(P::GREEN).shr(P::GREEN_SHIFT), self.mask(P::RED).shr(P::RED_SHIFT)]
    }

    /// How far blue and red of these 16-bit pixels lie above those of `d`, as signed numbers.
    #[inline(always)]
    fn outer_distances<P: Packing>(self, d: Self) -> [Self; 2] {
        if P::TOP == 0 {
            return [
                self.mask(P::BLUE).sub(d.mask(P::BLUE)),
                self.shr(P::RED_SHIFT).sub(d.shr(P::RED_SHIFT)),
            ];
        }
        // The spare bit holds red's sign, so one subtraction of bytes serves both.
        let outer = self.mask(P::RED | P::BLUE).sub_bytes(d.mask(P::RED | P::BLUE));
        [outer.signed_low_byte(), outer.shr_signed(P::RED_SHIFT)]
    }

    #[inline(always)]
    fn pack<P: Packing>([blue, green, red]: [Self; 3]) -> Self {
        blue.insert_above(green, P::GREEN_SHIFT).insert_above(red, P::RED_SHIFT)
    }

    /// Adds 16-bit pixels channel by channel, stopping at each maximum. The spare bit is cleared.
    #[inline(always)]
    fn add_saturating_channels<P: Packing>(self, other: Self) -> Self {
        // With every other bit set, a channel overflows exactly when its byte or word does.
        let outer = P::RED | P::BLUE;
        let red_and_blue = self.or(self.splat(!outer)).add_saturating_bytes(other.mask(outer));
        let green = self.or(self.splat(!P::GREEN)).add_saturating(other.mask(P::GREEN));
        red_and_blue.and(green).mask(P::COLOUR)
    }

    /// Rounds 8-bit channels to 4, 5 or 6 bits: exactly `(self * max + 127) / 255`.
    #[inline(always)]
    fn narrow_to(self, bits: u32) -> Self {
        self.mul_round(self.splat([1928, 3984, 8096][bits as usize - 4]))
    }

    /// Rounds 8-bit blue, green and red to the depths of 16-bit pixels.
    #[inline(always)]
    fn narrow<P: Packing>([blue, green, red]: [Self; 3]) -> [Self; 3] {
        [blue.narrow_to(P::OUTER_BITS), green.narrow_to(P::GREEN_BITS), red.narrow_to(P::OUTER_BITS)]
    }

    /// Joins the entries that the channels of each pixel index. Each table holds its channel in its place.
    #[inline(always)]
    fn look_up_placed<P: Packing>(self, blues: Self, greens: [Self; 2], reds: Self) -> Option<Self> {
        let green = self.shr(P::GREEN_SHIFT).look_up_words(greens, 1 << P::GREEN_BITS)?;
        let red = self.shr(P::RED_SHIFT).look_up_words([reds; 2], 32)?;
        Some(self.look_up_words([blues; 2], 32)?.or(green).or(red))
    }

    /// Applies a change that treats each colour channel alone, and keeps the spare bit. Where shuffles can read
    /// a table, the compiler makes that before the loop, from the change of every value.
    #[inline(always)]
    fn change_channels<P: Packing>(self, change: impl Fn(Self) -> Self) -> Self {
        if const { Self::BYTES != 64 } {
            return change(self);
        }
        let values =
            Self::load_widened(self.token(), &core::array::from_fn::<u8, 32, _>(|value| value as u8));
        let lower = change(Self::pack::<P>([values; 3]));
        let upper = change(values.add(self.splat(32)).shl(P::GREEN_SHIFT));
        match self.look_up_placed::<P>(
            lower.mask(P::BLUE),
            [lower.mask(P::GREEN), upper.mask(P::GREEN)],
            lower.mask(P::RED),
        ) {
            Some(colours) => colours.or(self.mask(P::TOP)),
            None => change(self),
        }
    }

    /// Replaces each colour channel by its table entry, and clears the spare bit. `None` if the instruction
    /// set has no shuffle that does it faster than a multiply would.
    #[inline(always)]
    fn look_up_channels<P: Packing>(self, table: &ChannelTable) -> Option<Self> {
        let green_entries = 1 << P::GREEN_BITS;
        if const { Self::BYTES == 64 } {
            let (lower, upper) =
                (Self::load_widened(self.token(), table), Self::load_widened(self.token(), &table[32..]));
            let greens = [lower.shl(P::GREEN_SHIFT), upper.shl(P::GREEN_SHIFT)];
            return self.look_up_placed::<P>(lower, greens, lower.shl(P::RED_SHIFT));
        }
        // Blue takes a word's low byte and red its high one, so one lookup serves both.
        let red_to_byte = P::RED_SHIFT - 8;
        let outer = self.mask(P::BLUE).or(self.mask(P::RED).shr(red_to_byte)).look_up_bytes(table, 32)?;
        let green = self.mask(P::GREEN).shr(P::GREEN_SHIFT).look_up_bytes(table, green_entries)?;
        Some(outer.mask(0xFF).insert_above(green, P::GREEN_SHIFT).or(outer.mask(0xFF00).shl(red_to_byte)))
    }
}
