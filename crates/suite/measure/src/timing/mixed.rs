//! Small blits of many kinds, timed as one case. Code often has a path of its own for each.

use anyhow::Result;

use super::{Clock, Timer};
use crate::prelude::*;
use crate::random::{Random, Scene};
use crate::{Call, Job, Layout, Picture, Rect, Route, repack};

/// A blit's size, its first column, and the pixels of padding after a source row and after a destination row.
type Shape = ((u32, u32), u32, [usize; 2]);

const ALIGNED: Shape = ((64, 8), 0, [0, 0]);
/// An odd width, rows that are all tail, one short row, an odd address, unlike alignments, and a wide row.
const AWKWARD: [Shape; 6] = [
    ((63, 8), 0, [1, 1]),
    ((7, 32), 0, [9, 9]),
    ((12, 1), 0, [0, 0]),
    ((64, 8), 1, [15, 15]),
    ((64, 8), 0, [1, 2]),
    ((2100, 1), 0, [0, 0]),
];

pub struct MixedBlits {
    blits: Vec<(Scene, [Picture; 2])>,
    out: Vec<u8>,
}

impl MixedBlits {
    pub const NAME: &str = "mixed blits";

    pub fn new(job: &Job) -> Self {
        let levels = job.kernel.checked_levels();
        let last = levels.len() - 1;
        let mut places =
            vec![0, 1.min(last), last / 4, last.div_ceil(2), 3 * last / 4, last.saturating_sub(1), last];
        places.dedup();
        let at_amounts = places.into_iter().map(|place| (ALIGNED, job.params_at(levels[place])));
        let mut random = Random::new(job, 0, false);
        let blit = |(((width, height), x, padding), params): (Shape, _)| {
            let layouts = [(job.source_bytes(), padding[0]), (job.format.bytes(), padding[1])].map(
                |(bytes, padding)| {
                    let tight = Layout::tight((x + width, height), bytes);
                    Layout { pitch: tight.pitch + padding * bytes, ..tight }
                },
            );
            let scene = Scene { region: Rect::new(x, 0, width, height), ..random.scene_on(layouts, params) };
            let planes = repack::planes(job, scene.src.frame());
            (scene, planes)
        };
        let blits: Vec<_> =
            at_amounts.chain(AWKWARD.map(|shape| (shape, job.timed_params()))).map(blit).collect();
        let out = vec![0; blits.iter().map(|(scene, _)| scene.dst.bytes.len()).max().unwrap_or(0)];
        Self { blits, out }
    }

    /// Gives `visit` a timer for each kind of blit.
    pub fn each<T>(
        &mut self,
        route: &Route,
        clock: &dyn Clock,
        mut visit: impl FnMut(&mut Timer<'_>) -> Result<T>,
    ) -> Result<Vec<T>> {
        let one = |(scene, planes): &(Scene, [Picture; 2])| {
            let regions = [scene.region];
            let call = Call::in_place(scene.src.frame(), scene.dst.layout, &regions, &scene.params);
            let call = Call { is_timed: true, ..call.with_planes(planes) };
            visit(&mut Timer::new(
                route,
                clock,
                call,
                scene.dst.frame(),
                &mut self.out[..scene.dst.bytes.len()],
            )?)
        };
        self.blits.iter().map(one).collect()
    }

    /// The geometric mean, so that the cheapest kind weighs as much as the dearest. With at most 13 kinds, one that
    /// takes four times as long adds 11% or more.
    pub fn time(&mut self, route: &Route, clock: &dyn Clock) -> Result<f64> {
        let logarithms =
            self.each(route, clock, |timer| Ok(libm::log(timer.sample()?.min(timer.sample()?))))?;
        Ok(libm::exp(logarithms.iter().sum::<f64>() / logarithms.len() as f64))
    }
}
