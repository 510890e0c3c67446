use core::fmt;

use blit_convert::Palette;
use blit_lanes::op::key::Keying;
use blit_lanes::prelude::*;
use blit_lerp::exact;

/// Blends palette indices through a 64 KiB table in the caller's storage. It has no vector backends.
#[derive(Clone, Copy)]
pub struct Lookup8<'a> {
    table: &'a [u8; Lookup8::ENTRIES],
}

impl<'a> Lookup8<'a> {
    /// The bytes of storage that the table takes.
    pub const ENTRIES: usize = 1 << 16;

    /// Fills `storage` with the palette colour nearest to the exact blend of each pair of colours.
    /// This takes some milliseconds, so keep the result.
    ///
    /// # Errors
    /// [`Error::BufferTooShort`] if it has fewer than [`ENTRIES`](Self::ENTRIES).
    pub fn new(palette: &Palette, alpha: u8, storage: &'a mut [u8]) -> Result<Self, Error> {
        let table = crate::claim::<_, { Lookup8::ENTRIES }>(storage)?;
        for (pair, entry) in (0..=u16::MAX).zip(table.iter_mut()) {
            let [s, d] = pair.to_le_bytes().map(|index| palette.colour(index));
            *entry =
                palette.nearest(ThreeBytes::map_channels(s, d, |s, d, _| exact::channel(s, d, alpha.into())));
        }
        Ok(Self { table })
    }
}

impl fmt::Debug for Lookup8<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Lookup8")
    }
}

impl Kernel for Lookup8<'_> {}
impl Keyable for Lookup8<'_> {}

impl Blend<Index8> for Lookup8<'_> {
    #[inline]
    fn run(self, blit: Blit<'_, impl Dispatch, impl Key>) -> Result<(), Error> {
        match blit.key() {
            Some(key) => blit.run_per_pixel(Keying::new(self, key)),
            None => blit.run_per_pixel(self),
        }
    }
}

impl PixelOp for Lookup8<'_> {
    type Src = OneByte;
    type Dst = OneByte;

    #[inline(always)]
    fn pixel(&self, s: u32, d: u32, _: Phase) -> u32 {
        self.table[usize::from((s | d << 8) as u16)].into()
    }
}
