//! The loops of an indexed source. A small blit reads the palette where it lies, and a large one makes a table of it.

use blit_alpha::choices::{AsBytes, AsWords, Full, Order, SameOrder, SwappedOrder};
use blit_alpha::over::Composite;
use blit_convert::Expand;
use blit_lanes::arch::BUILD_HAS_VECTORS;
use blit_lanes::backends::with_widest_vectors;
use blit_lanes::op::mix::{Mixing, SOURCE};
use blit_lanes::op::shape::Registers;
use blit_lanes::prelude::*;

use crate::request::Request;

/// So many pixels repay a table. A microcontroller has no stack for one.
const FEWEST_FOR_A_TABLE: u64 = 768;

/// A palette of `argb8888` colours, whose key is clear. An index past the last shows black.
#[derive(Clone, Copy)]
pub(crate) struct Colours<'a> {
    entries: &'a [u32],
    /// No index has this value if there is no key.
    key: u32,
}

impl<'a> Colours<'a> {
    #[inline(always)]
    pub fn of(request: &Request<'a>) -> Self {
        Self { entries: request.palette, key: request.effects.key.unwrap_or(u32::MAX) }
    }

    #[inline(always)]
    fn entry(self, index: u32) -> u32 {
        *self.entries.get(index as usize).unwrap_or(&FourBytes::TOP)
    }

    #[inline(always)]
    fn colour(self, index: u32) -> u32 {
        core::hint::select_unpredictable(index == self.key, 0, self.entry(index))
    }

    #[inline(always)]
    fn repays_a_table(blit: &Blit<'_, impl Dispatch>) -> bool {
        BUILD_HAS_VECTORS && u64::from(blit.size().0) * u64::from(blit.size().1) >= FEWEST_FOR_A_TABLE
    }

    #[inline(always)]
    fn table(self) -> [u32; 256] {
        let (mut table, count) = ([FourBytes::TOP; 256], self.entries.len().min(256));
        table[..count].copy_from_slice(&self.entries[..count]);
        table
    }

    /// Writes the colours as `argb8888`.
    #[inline(always)]
    pub fn look_up(self, blit: Blit<'_, impl Dispatch>) -> Result<(), Error> {
        if !Self::repays_a_table(&blit) {
            return blit.run(LookUp(self, Mixing::<FourBytes, _, true>::new(SOURCE)));
        }
        let mut table = self.table();
        table.get_mut(self.key as usize).into_iter().for_each(|entry| *entry = 0);
        Expand::<Argb8888>::run_with(&table, blit)
    }

    /// Draws them on a screen by their alphas.
    #[inline(always)]
    pub fn draw<D: Blendable>(self, blit: Blit<'_, impl Dispatch>) -> Result<(), Error> {
        if Self::repays_a_table(&blit) && self.are_opaque() {
            Self::expand::<D>(self.entries, self.key, blit)
        } else if const { D::RED_IS_LOW } {
            self.blend::<D::Packing, SwappedOrder>(blit)
        } else {
            self.blend::<D::Packing, SameOrder>(blit)
        }
    }

    fn are_opaque(self) -> bool {
        let (before, rest) = self.entries.split_at((self.key as usize).min(self.entries.len()));
        before.iter().chain(rest.iter().skip(1)).fold(FourBytes::TOP, |all, entry| all & entry)
            == FourBytes::TOP
    }

    /// It takes the fields, since a struct would be copied through memory on the way to a small blit too.
    #[inline(never)]
    fn expand<D: Blendable>(
        entries: &'a [u32],
        key: u32,
        blit: Blit<'_, impl Dispatch>,
    ) -> Result<(), Error> {
        let mut table = Self { entries, key }.table();
        with_widest_vectors(
            false,
            #[inline(always)]
            || {
                for entry in &mut table {
                    let ordered = if D::RED_IS_LOW { swap_red_blue::<true>(*entry) } else { *entry };
                    *entry = D::Packing::pack(D::Packing::narrow_channels(ordered));
                }
            },
        );
        match key {
            u32::MAX => Expand::<D>::run_with(&table, blit.keeping_spare_bits::<D>()),
            key => Expand::<D>::run_with(&table, blit.keyed(key).keeping_spare_bits::<D>()),
        }
    }

    #[inline(always)]
    fn blend<P: Packing, R: Order>(self, blit: Blit<'_, impl Dispatch>) -> Result<(), Error> {
        if const { P::IS_WORD } {
            blit.run(LookUp(self, Composite::<P, AsWords, R>::new(Full)))
        } else {
            blit.run(LookUp(self, Composite::<P, AsBytes, R>::new(Full)))
        }
    }
}

/// An op of `argb8888` pixels, whose source is indices.
#[derive(Clone, Copy)]
struct LookUp<'a, O>(Colours<'a>, O);

impl<O: PixelOp> PixelOp for LookUp<'_, O> {
    type Src = OneByte;
    type Dst = O::Dst;
    const READS_DST: bool = O::READS_DST;
    const HAS_COVER: bool = O::HAS_COVER;
    const COVER_IS_ALPHA: bool = false;
    const IS_LONG: bool = true;

    #[inline(always)]
    fn pixel(&self, index: u32, d: u32, phase: Phase) -> u32 {
        self.1.pixel(self.0.colour(index), d, phase)
    }

    #[inline(always)]
    fn scalar(&self, index: u32, d: u32, phase: Phase) -> u32 {
        self.1.scalar(self.0.colour(index), d, phase)
    }

    #[inline(always)]
    fn is_clear(&self, index: u32) -> bool {
        self.1.is_clear(self.0.colour(index))
    }

    #[inline(always)]
    fn is_solid(&self, index: u32) -> bool {
        self.1.is_solid(self.0.colour(index))
    }

    #[inline(always)]
    fn solid(&self, index: u32, d: u32, phase: Phase) -> u32 {
        self.1.solid(self.0.colour(index), d, phase)
    }
}

impl<O: VectorOp> VectorOp for LookUp<'_, O> {
    type SrcShape = Indices<O::SrcShape>;
    type DstShape = O::DstShape;

    #[inline(always)]
    fn vector<V: Lanes>(
        &self,
        (words, indices): Registers<Self::SrcShape, V>,
        d: Registers<O::DstShape, V>,
        phase: Phase,
    ) -> Registers<O::DstShape, V> {
        let (mut pixels, length) = ([[0; 4]; 32], O::SrcShape::bytes::<V>());
        // A whole palette needs no test of each index.
        if let Some(entries) = self.0.entries.first_chunk::<256>() {
            let whole = Colours { entries, ..self.0 };
            for place in 0..length / 4 {
                pixels[place] = whole.colour(indices[place] as u32).to_le_bytes();
            }
        } else {
            for place in 0..length / 4 {
                pixels[place] = self.0.colour(indices[place] as u32).to_le_bytes();
            }
        }
        self.1.vector::<V>(O::SrcShape::load::<V>(words.token(), &pixels.as_flattened()[..length]), d, phase)
    }
}
