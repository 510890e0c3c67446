use core::cell::Cell;
use core::fmt;
use core::marker::PhantomData;

use blit_lanes::prelude::*;
use blit_lanes::vector::ChannelTable;

/// The brightness of each level in percent. Levels `L` and `31 - L` add up to 100.
const PERCENT: [u8; 32] = [
    0, 3, 6, 9, 13, 17, 21, 24, 27, 31, 34, 37, 41, 44, 47, 49, 51, 53, 56, 59, 63, 66, 69, 73, 76, 79, 83,
    87, 91, 94, 97, 100,
];

static CHANNEL_TABLES: [ChannelTable; 32] = {
    let mut tables = [[0; 64]; 32];
    let mut entry = 0;
    while entry < 32 * 64 {
        tables[entry / 64][entry % 64] = (entry % 64 * PERCENT[entry / 64] as usize / 100) as u8;
        entry += 1;
    }
    tables
};

const PIXELS: usize = 1 << 16;

/// The classic table of every 16-bit pixel at each of 32 shades: 4 MiB of the caller's storage.
///
/// Only `scalar`, `swar` and `autovec` read it. The others hold small tables in registers, or multiply.
#[derive(Clone, Copy)]
pub struct ShadeTable<'a, F> {
    pub(crate) shades: &'a [[u16; PIXELS]],
    format: PhantomData<F>,
}

impl<'a, F: SixteenBit> ShadeTable<'a, F> {
    /// The `u16`s of storage that the table takes.
    pub const ENTRIES: usize = 32 * PIXELS;

    /// Fills `storage` with the table.
    ///
    /// # Errors
    /// [`Error::BufferTooShort`] if it has fewer than [`ENTRIES`](Self::ENTRIES).
    pub fn new(storage: &'a mut [u16]) -> Result<Self, Error> {
        let (shades, _) = crate::claim::<_, { 32 * PIXELS }>(storage)?.as_chunks_mut();
        for (level, shaded) in (0..).zip(shades.iter_mut()) {
            let shade = OneShade::new(level, None);
            (0..).zip(shaded).for_each(|(pixel, entry)| *entry = shade.of_pixel::<F::Packing>(pixel) as u16);
        }
        Ok(Self { shades, format: PhantomData })
    }
}

impl<F> fmt::Debug for ShadeTable<'_, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("ShadeTable")
    }
}

/// One level's tables.
#[derive(Clone, Copy)]
pub(crate) struct OneShade<'a> {
    channels: ChannelTable,
    pixels: Option<&'a [u16; PIXELS]>,
    /// The percentage in 16-bit fixed point, for instruction sets with no wide shuffle. 100% does not fit.
    factor: u32,
}

impl<'a> OneShade<'a> {
    /// For a level up to 31.
    #[inline(always)]
    pub fn new(level: u8, table: Option<&'a [[u16; PIXELS]]>) -> Self {
        let level = usize::from(level);
        let factor = (u32::from(PERCENT[level]) << 16).div_ceil(100);
        Self { channels: CHANNEL_TABLES[level], pixels: table.map(|shades| &shades[level]), factor }
    }

    #[inline(always)]
    pub fn has_pixels(&self) -> bool {
        self.pixels.is_some()
    }

    /// The spare bit is cleared.
    #[inline(always)]
    pub fn of_pixel<P: Packing>(&self, pixel: u32) -> u32 {
        match self.pixels {
            Some(pixels) => pixels[usize::from(pixel as u16)].into(),
            None => self.of_channels::<P>(pixel),
        }
    }

    #[inline(always)]
    pub fn of_channels<P: Packing>(&self, pixel: u32) -> u32 {
        P::map_channels(pixel, 0, |channel, _, _| self.channels[channel as usize].into())
    }

    #[inline(always)]
    pub fn of_vector<P: Packing, V: Lanes>(&self, pixels: V) -> V {
        if let Some(shaded) = pixels.look_up_channels::<P>(&self.channels) {
            return shaded;
        }
        // Each channel is scaled where it lies, and its fraction is masked off.
        let factor = pixels.splat(self.factor);
        let green = pixels.mask(P::GREEN).mul_high(factor).mask(P::GREEN);
        let red = pixels.mask(P::RED).mul_high(factor).mask(P::RED);
        pixels.mask(P::BLUE).mul_high(factor).or(green).or(red)
    }
}

/// Whether the backend that this `rgb565` blit gets would multiply, and not read small tables.
#[doc(hidden)]
pub fn lookup_multiplies(blit: Blit<'_, impl Dispatch>) -> Result<bool, Error> {
    #[derive(Clone, Copy)]
    struct Witness<'a>(&'a Cell<bool>);

    impl Mix for Witness<'_> {
        #[inline(always)]
        fn pixel<P: Packing>(&self, _: u32, d: u32) -> u32 {
            d
        }

        #[inline(always)]
        fn vector<P: Packing, V: Lanes>(&self, _: V, d: V) -> V {
            self.0.set(d.look_up_channels::<P>(&CHANNEL_TABLES[0]).is_none());
            d
        }
    }
    let multiplies = Cell::new(false);
    blit.shade::<Rgb565>(Witness(&multiplies))?;
    Ok(multiplies.get())
}
