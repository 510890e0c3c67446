//! How large the work is, and so where its data lives.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use crate::prelude::*;
use crate::{Rect, records};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Workload {
    pub name: &'static str,
    pub size: (u32, u32),
    /// The size of the scattered rectangles to blend, in place of the whole frame.
    pub piece: Option<(u32, u32)>,
    /// How many bytes further into its page the output starts than the inputs. Without it, the three buffers start a
    /// third of a page apart.
    pub offset: Option<usize>,
}

impl Workload {
    pub const FRAME: Self = Self::whole(records::FRAME.0, records::FRAME.1);
    /// Three 32-bit frames take 24 KiB.
    pub const IN_CACHE: Self = Self::whole("l1", (64, 32));
    pub const SPRITES: Self = Self::scattered("32x32", (32, 32));
    /// From the smallest to the largest.
    pub const SWEEP: &'static [Self] = &[
        Self::scattered("8x8", (8, 8)),
        Self::scattered("16x16", (16, 16)),
        Self::SPRITES,
        Self::scattered("64x64", (64, 64)),
        Self::IN_CACHE,
        Self::whole("l2", (160, 128)),
        Self::FRAME,
        Self::whole("1080p", (1920, 1080)),
        Self::whole("4k", (3840, 2160)),
    ];
    /// Only by name: a row of a letter, a whole letter, and sprites from a bullet to a ship.
    const PIECES: &'static [Self] = &[
        Self::scattered("12x1", (12, 1)),
        Self::scattered("10x14", (10, 14)),
        Self::scattered("12x12", (12, 12)),
        Self::scattered("48x48", (48, 48)),
        Self::scattered("100x100", (100, 100)),
    ];

    /// Whole frames at distances that `malloc` gives, at which a load may wait for a store to another buffer.
    pub const OFFSETS: &'static [Self] = &[
        Self::at_offset("offset-0", 0),
        Self::at_offset("offset-16", 16),
        Self::at_offset("offset-128", 128),
        Self::at_offset("offset-4080", 4080),
    ];

    pub fn all() -> Vec<Self> {
        [Self::PIECES, Self::SWEEP, Self::OFFSETS].concat()
    }

    pub const fn whole(name: &'static str, size: (u32, u32)) -> Self {
        Self { name, size, piece: None, offset: None }
    }

    const fn scattered(name: &'static str, piece: (u32, u32)) -> Self {
        Self { name, piece: Some(piece), ..Self::FRAME }
    }

    const fn at_offset(name: &'static str, offset: usize) -> Self {
        Self { name, offset: Some(offset), ..Self::FRAME }
    }

    pub fn pixels(self) -> usize {
        self.size.0 as usize * self.size.1 as usize
    }

    /// The whole frame, or up to 256 rectangles that do not overlap, at odd places and in no order.
    pub fn regions(self) -> Vec<Rect> {
        let Some((width, height)) = self.piece else {
            return vec![Rect::new(0, 0, self.size.0, self.size.1)];
        };
        let mut generator = Xoshiro256PlusPlus::seed_from_u64(width.into());
        let columns = self.size.0 / (width + width / 2);
        let rows = self.size.1 / (height + height / 2);
        let mut cells: Vec<u32> = (0..columns * rows).collect();
        cells.sort_by_cached_key(|_| generator.next_u32());
        let mut place =
            |index: u32, side: u32| index * (side + side / 2) + generator.next_u32() % (side / 2).max(1);
        let rect = |cell: &u32| {
            Rect::new(place(cell % columns, width), place(cell / columns, height), width, height)
        };
        cells.iter().take(256).map(rect).collect()
    }
}
