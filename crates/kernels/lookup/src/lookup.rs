use blit_lanes::prelude::*;

use crate::ShadeTable;
use crate::shades::OneShade;

/// The classic 32-level table blend on 16-bit pixels. On `rgb565` it is up to 2.94 steps off, over all 256 alphas.
/// At its own levels it is never too bright.
#[derive(Clone, Copy, Debug)]
pub struct Lookup<'a, F> {
    shade: LookupFade<'a, F>,
}

/// The classic 32-level table fade on 16-bit pixels.
#[derive(Clone, Copy, Debug)]
pub struct LookupFade<'a, F> {
    level: u8,
    table: Option<ShadeTable<'a, F>>,
}

impl<'a, F: SixteenBit> Lookup<'a, F> {
    /// Level 0 gives the destination and 31 the source. More is an error when the kernel is used.
    pub const fn new(level: u8) -> Self {
        Self { shade: LookupFade::new(level) }
    }

    /// Reads whole pixels from `table`, on the backends that work a pixel at a time.
    #[must_use]
    pub const fn with_table(self, table: ShadeTable<'a, F>) -> Self {
        Self { shade: self.shade.with_table(table) }
    }
}

impl<'a, F: SixteenBit> LookupFade<'a, F> {
    /// Level 0 gives black and 31 the picture. More is an error when the kernel is used.
    pub const fn new(level: u8) -> Self {
        Self { level, table: None }
    }

    /// Reads whole pixels from `table`, on the backends that work a pixel at a time.
    #[must_use]
    pub const fn with_table(self, table: ShadeTable<'a, F>) -> Self {
        Self { table: Some(table), ..self }
    }

    /// The tables for this level, and for the level that makes it up to 100%.
    #[inline(always)]
    fn shades(self) -> Result<[OneShade<'a>; 2], Error> {
        Error::check_at_most("the lookup level", self.level.into(), 31)?;
        let table = self.table.map(|table| table.shades);
        Ok([OneShade::new(self.level, table), OneShade::new(31 - self.level, table)])
    }
}

impl<F: SixteenBit> Kernel for Lookup<'_, F> {}
impl<F: SixteenBit> Keyable for Lookup<'_, F> {}
impl<F: SixteenBit> Kernel for LookupFade<'_, F> {}

impl<F: SixteenBit> Ramp for Lookup<'_, F> {
    fn at(progress: Progress) -> Self {
        Self::new(progress.level(31) as u8)
    }
}

impl<F: SixteenBit> Ramp for LookupFade<'_, F> {
    fn at(progress: Progress) -> Self {
        Self::new(31 - progress.level(31) as u8)
    }
}

impl<F: SixteenBit> Blend<F> for Lookup<'_, F> {
    #[inline]
    fn run(self, blit: Blit<'_, impl Dispatch, impl Key>) -> Result<(), Error> {
        let [source, destination] = self.shade.shades()?;
        match self.shade.level {
            0 => blit.take_destination::<F>(),
            31 => blit.take_source::<F>(),
            _ => run_shades::<F, _, _>(TwoShades { source, destination }, blit),
        }
    }
}

#[inline(always)]
fn run_shades<F: SixteenBit, D: Dispatch, K: Key>(
    shades: TwoShades<'_>,
    mut blit: Blit<'_, D, K>,
) -> Result<(), Error> {
    if const { Blit::<D, K>::MAY_USE_REGISTERS } && blit.uses_registers() && !shades.source.has_pixels() {
        blit.mix_in_registers::<F>(SmallTables(&shades));
        return Ok(());
    }
    blit.mix::<F>(shades)
}

impl<F: SixteenBit> Fade<F> for LookupFade<'_, F> {
    #[inline]
    fn run(self, blit: Blit<'_, impl Dispatch, impl Key>) -> Result<(), Error> {
        let [shade, _] = self.shades()?;
        if self.level == 31 { blit.leave_unchanged() } else { blit.shade::<F>(shade) }
    }
}

#[derive(Clone, Copy)]
struct TwoShades<'a> {
    source: OneShade<'a>,
    destination: OneShade<'a>,
}

// The two shades add up to 100% and both round down, so the packed sum never carries.
impl Mix for TwoShades<'_> {
    #[inline(always)]
    fn pixel<P: Packing>(&self, s: u32, d: u32) -> u32 {
        self.source.of_pixel::<P>(s) + self.destination.of_pixel::<P>(d)
    }

    #[inline(always)]
    fn vector<P: Packing, V: Lanes>(&self, s: V, d: V) -> V {
        self.source.of_vector::<P, V>(s).add(self.destination.of_vector::<P, V>(d))
    }
}

/// Spares each pixel the question of which tables there are.
#[derive(Clone, Copy)]
struct SmallTables<'a>(&'a TwoShades<'a>);

impl Mix for SmallTables<'_> {
    #[inline(always)]
    fn pixel<P: Packing>(&self, s: u32, d: u32) -> u32 {
        self.0.source.of_channels::<P>(s) + self.0.destination.of_channels::<P>(d)
    }

    #[inline(always)]
    fn vector<P: Packing, V: Lanes>(&self, s: V, d: V) -> V {
        self.0.vector::<P, V>(s, d)
    }
}

impl Mix for OneShade<'_> {
    #[inline(always)]
    fn pixel<P: Packing>(&self, _: u32, d: u32) -> u32 {
        self.of_pixel::<P>(d) | d & P::TOP
    }

    #[inline(always)]
    fn vector<P: Packing, V: Lanes>(&self, _: V, d: V) -> V {
        self.of_vector::<P, V>(d).or(d.mask(P::TOP))
    }
}
