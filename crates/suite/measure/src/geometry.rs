//! Fixed frames of every awkward shape, pitch and alignment. Baselines hold a digest of them, so they never change.

use crate::picture::poison;
use crate::prelude::*;
use crate::random::{Random, Scene};
use crate::{Job, Layout, Params, Picture};

/// Frames start at every distance from a multiple of this.
pub const ALIGNMENT: usize = 64;
/// The pixels that the frames repeat. It is a prime, so no row repeats another in step.
const POOL_PIXELS: u32 = 4099;
/// Each passes what a counter of 12 or 16 bits can hold, in its width, its height or its area.
const LARGE: [((u32, u32), Pitch); 7] = [
    ((4101, 3), Pitch::Padded),
    ((4101, 2), Pitch::Negative),
    ((65_541, 1), Pitch::Tight),
    ((3, 4101), Pitch::Padded),
    ((2, 4101), Pitch::Negative),
    ((1, 65_541), Pitch::Tight),
    ((331, 211), Pitch::Padded),
];

#[derive(Clone, Copy)]
enum Pitch {
    Tight,
    Padded,
    Negative,
    NegativeSource,
    NegativeDestination,
}

impl Pitch {
    const ALL: [Self; 5] =
        [Self::Tight, Self::Padded, Self::Negative, Self::NegativeSource, Self::NegativeDestination];

    /// The units of padding and whether the rows run bottom-up, for the source and for the destination.
    fn of_frames(self) -> [(usize, bool); 2] {
        match self {
            Self::Tight => [(0, false), (0, false)],
            Self::Padded => [(3, false), (5, false)],
            Self::Negative => [(0, true), (0, true)],
            Self::NegativeSource => [(1, true), (0, false)],
            Self::NegativeDestination => [(0, false), (2, true)],
        }
    }
}

/// An endless run of one frame's random pixels.
struct Pool {
    pixels: Picture,
    next_byte: usize,
    /// The bytes that addresses and pitches must be multiples of.
    unit: usize,
}

impl Pool {
    fn new(pixels: Picture, is_aligned: bool) -> Self {
        let bytes = pixels.layout.pixel_bytes;
        Self { pixels, next_byte: 0, unit: if is_aligned && bytes.is_power_of_two() { bytes } else { 1 } }
    }

    fn picture(&mut self, size: (u32, u32), (padding, bottom_up): (usize, bool)) -> Picture {
        let tight = Layout::tight(size, self.pixels.layout.pixel_bytes);
        if tight.pixel_bytes == 0 {
            return Picture { bytes: Vec::new(), layout: tight };
        }
        let layout = Layout { pitch: tight.pitch + padding * self.unit, bottom_up, ..tight };
        let mut bytes: Vec<u8> = (0..layout.length()).map(poison).collect();
        let run_bytes = if padding == 0 { bytes.len() } else { tight.pitch };
        for row in bytes.chunks_mut(layout.pitch.max(run_bytes)) {
            self.fill(&mut row[..run_bytes]);
        }
        Picture { bytes, layout }
    }

    fn fill(&mut self, mut rest: &mut [u8]) {
        while !rest.is_empty() {
            let ahead = &self.pixels.bytes[self.next_byte..];
            let (piece, after) = rest.split_at_mut(rest.len().min(ahead.len()));
            piece.copy_from_slice(&ahead[..piece.len()]);
            self.next_byte = (self.next_byte + piece.len()) % self.pixels.bytes.len();
            rest = after;
        }
    }
}

/// Calls `visit` until it fails, with a scene and how far past [`ALIGNMENT`] its source and its destination start.
/// With `is_aligned`, every row is aligned for its pixels.
pub fn each<E>(
    job: &Job,
    is_aligned: bool,
    mut visit: impl FnMut(&Scene, [usize; 2]) -> Result<(), E>,
) -> Result<(), E> {
    let Scene { src, dst, params, .. } =
        Random::new(job, 0, false).scene((POOL_PIXELS, 1), false, job.timed_params());
    let [mut sources, mut destinations] = [src, dst].map(|pixels| Pool::new(pixels, is_aligned));
    let units = [sources.unit, destinations.unit];
    let mut show = |size: (u32, u32), pitch: Pitch, offsets: [usize; 2], level: u32| {
        let [src_pitch, dst_pitch] = pitch.of_frames();
        let (src, dst) = (sources.picture(size, src_pitch), destinations.picture(size, dst_pitch));
        let params = Params { amount: job.kernel.amount.at(level), ..params.clone() };
        let offsets = [0, 1].map(|frame| offsets[frame] * units[frame] % ALIGNMENT);
        visit(&Scene { src, region: dst.layout.whole(), dst, params }, offsets)
    };
    let amount = job.kernel.amount;
    for pitch in Pitch::ALL {
        for width in (1..=35).chain([63, 64, 65, 129, 257]) {
            show((width, 2 + width % 3), pitch, [0, 0], amount.timed)?;
        }
        // The ends of the range take short cuts, which have loops of their own.
        for level in [amount.min, amount.max] {
            show((67, 3), pitch, [0, 0], level)?;
        }
    }
    for (size, pitch) in LARGE {
        show(size, pitch, [0, 0], amount.timed)?;
    }
    for offset in 0..ALIGNMENT / units[1] {
        for src_offset in [0, offset, offset + 1] {
            show((67, 1), Pitch::Tight, [src_offset, offset], amount.timed)?;
        }
    }
    Ok(())
}
