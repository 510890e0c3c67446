//! Sizes, pitches, alignments and amounts, which meet in every pair. None of it is left to the seed.

use blit_measure::{Layout, Params, special};

use super::guarded::Placement;
use super::inputs::{Inputs, Size};
use super::probe::{NoneLeft, Probe};

const WAYS: usize = 3;
/// For the source and for the destination. They differ, so that neither buffer's value serves for the other.
const PADDING_PIXELS: [usize; 2] = [3, 5];
const OFFSET_PIXELS: [usize; WAYS] = [0, 1, 6];

/// Tight, padded or bottom-up.
fn with_pitch(tight: Layout, way: usize, padding: usize) -> Layout {
    match way {
        0 => tight,
        1 => Layout { pitch: tight.pitch + padding * tight.pixel_bytes, ..tight },
        _ => Layout { bottom_up: true, ..tight },
    }
}

impl Inputs<'_> {
    /// Each size gets an orthogonal array, in whose nine rows any two of the pitches and the alignments meet in all nine
    /// ways. It also gets each amount, and each key and colour, which start one row later from size to size.
    pub(super) fn crossed(&mut self, sizes: &[Size]) -> Result<(), NoneLeft> {
        let (amounts, colours) = (special::amounts(self.job), special::keys_and_colours(self.job, false));
        for (turn, &size) in sizes.iter().enumerate() {
            for row in 0..amounts.len().max(WAYS * WAYS) {
                let (first, second) = (row % WAYS, row / WAYS % WAYS);
                let params = Params {
                    amount: amounts[(row + turn) % amounts.len()],
                    ..colours[(row + turn / 2) % colours.len()].clone()
                };
                self.one_crossing(size, [first, second], [first + second, first + 2 * second], params)?;
            }
        }
        Ok(())
    }

    /// A blit at the largest amount is often a copy, with loops of its own. So the main amounts meet every pair of pitches.
    pub(super) fn main_amounts_on_each_pitch(&mut self) -> Result<(), NoneLeft> {
        for params in self.main_params() {
            for row in 0..WAYS * WAYS {
                for size in [(16, 2), (19, 3)] {
                    self.one_crossing(size, [row % WAYS, row / WAYS], [0, 0], params.clone())?;
                }
            }
        }
        Ok(())
    }

    /// For a frame that is too large to cross: both buffers are padded, and neither is aligned.
    pub(super) fn untidy(&mut self, size: Size) -> Result<(), NoneLeft> {
        self.one_crossing(size, [1, 1], [1, 2], self.job.timed_params())
    }

    fn one_crossing(
        &mut self,
        size: Size,
        pitches: [usize; 2],
        offsets: [usize; 2],
        params: Params,
    ) -> Result<(), NoneLeft> {
        let tight = self.random.layouts(size, false);
        let layouts = [0, 1].map(|side| with_pitch(tight[side], pitches[side], PADDING_PIXELS[side]));
        let placements = [0, 1, 1]
            .map(|side| Placement::AfterGuard(OFFSET_PIXELS[offsets[side] % WAYS] * tight[side].pixel_bytes));
        let scene = self.random.scene_on(layouts, params);
        self.prober.probe(&Probe { placements, ..Probe::whole(&scene.src, &scene.dst, &scene.params, true) })
    }
}
