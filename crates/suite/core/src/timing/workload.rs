//! How large the work is, and so where its data lives.

use blit_catalogue::Rect;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Workload {
    pub name: &'static str,
    pub size: (u32, u32),
    /// The side of the scattered squares to blend, in place of the whole frame.
    pub square: Option<u32>,
}

impl Workload {
    pub const FRAME: Self = Self::whole("frame", (640, 480));
    pub const ALL: &'static [Self] = &[
        Self::scattered("8x8", 8),
        Self::scattered("16x16", 16),
        Self::scattered("32x32", 32),
        Self::scattered("64x64", 64),
        // Three 32-bit frames take 24 KiB and 240 KiB.
        Self::whole("l1", (64, 32)),
        Self::whole("l2", (160, 128)),
        Self::FRAME,
        Self::whole("1080p", (1920, 1080)),
        Self::whole("4k", (3840, 2160)),
    ];

    const fn whole(name: &'static str, size: (u32, u32)) -> Self {
        Self { name, size, square: None }
    }

    const fn scattered(name: &'static str, side: u32) -> Self {
        Self { name, square: Some(side), ..Self::FRAME }
    }

    pub fn pixels(self) -> usize {
        self.size.0 as usize * self.size.1 as usize
    }

    /// The whole frame, or up to 256 squares that do not overlap, at odd places and in no order.
    pub fn regions(self) -> Vec<Rect> {
        let (width, height) = self.size;
        let Some(side) = self.square else { return vec![Rect::new(0, 0, width, height)] };
        let (mut generator, cell) = (Xoshiro256PlusPlus::seed_from_u64(side.into()), side + side / 2);
        let (columns, rows) = (width / cell, height / cell);
        let mut cells: Vec<u32> = (0..columns * rows).collect();
        cells.sort_by_cached_key(|_| generator.next_u32());
        let mut place = |index: u32| index * cell + generator.next_u32() % (side / 2);
        cells
            .iter()
            .take(256)
            .map(|index| Rect::new(place(index % columns), place(index / columns), side, side))
            .collect()
    }
}
