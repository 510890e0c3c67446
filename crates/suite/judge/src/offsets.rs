//! The kernels whose time depends on where their buffers lie in their pages.

use blit_measure::DEFAULT_BACKEND;
use blit_measure::records::{FRAME, Measurement, Work};
use blit_measure::timing::Workload;

use crate::Groups;

/// A time over this many of the usual one is listed.
pub const MOST_RATIO: f64 = 1.5;

pub struct AtOffset<'a> {
    pub usual: &'a Measurement,
    pub moved: &'a Measurement,
}

impl AtOffset<'_> {
    pub fn ratio(&self) -> f64 {
        self.moved.median_ns / self.usual.median_ns
    }
}

pub fn is_at_an_offset(work: &Work) -> bool {
    Workload::OFFSETS.iter().any(|workload| workload.name == work.workload)
}

/// The default backend at each offset that was timed, the slowest first.
pub fn all<'a>(groups: &Groups<'a>) -> Vec<AtOffset<'a>> {
    let pair = |work: &Work| {
        let usual = groups.at(&Work { workload: FRAME.0.into(), ..work.clone() })?.by(DEFAULT_BACKEND)?;
        Some(AtOffset { usual, moved: groups.at(work)?.by(DEFAULT_BACKEND)? })
    };
    let works = groups.all.iter().map(|group| group.work).filter(|work| is_at_an_offset(work));
    let mut pairs: Vec<AtOffset<'a>> = works.filter_map(pair).collect();
    pairs.sort_by(|a, b| b.ratio().total_cmp(&a.ratio()));
    pairs
}
