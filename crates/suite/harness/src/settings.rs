use anyhow::{Result, ensure};
use blit_measure::Origin;
use blit_measure::content::{Content, OwnPictures};
use blit_measure::records::RunSettings;
use blit_measure::timing::{Scope, Trial, Workload, plan};

use crate::Suite;

const LONGEST_SIDE: u32 = 16_384;
/// No fewer than fit in the default time, so asking for this many does not make a run a lesser one.
const ROUNDS_OF_A_FULL_RUN: usize = 20;

/// What [`Suite::run`] times. The default is 640x480, and a sweep of sizes for the main kernels.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Settings {
    /// One frame size, with no sweep.
    pub size: Option<(u32, u32)>,
    /// Whether to blend in place, and not into a third frame. A job with a backend that works only
    /// in place, such as a custom one, is timed in place too.
    pub in_place: bool,
    /// The number of rounds, in place of as many as fit in 45 seconds.
    pub rounds: Option<usize>,
    /// The core to time on, as the OS numbers them, in place of a fast one.
    pub core: Option<usize>,
    #[doc(hidden)]
    pub content: Option<Content>,
    #[doc(hidden)]
    pub pictures: Option<OwnPictures>,
    #[doc(hidden)]
    pub workloads: Vec<Workload>,
}

#[doc(hidden)]
impl Settings {
    pub fn frame_size(&self) -> (u32, u32) {
        self.size.unwrap_or(Workload::FRAME.size)
    }

    pub fn recorded(&self, suite: &Suite) -> RunSettings {
        let has_few_rounds = self.rounds.is_some_and(|rounds| rounds < ROUNDS_OF_A_FULL_RUN);
        let is_narrowed =
            self.size.is_some() || self.in_place || has_few_rounds || !self.workloads.is_empty();
        let has_own_content = self.content.is_some() || self.pictures.is_some();
        let complete =
            cfg!(feature = "builtin") && suite.filters.is_empty() && !is_narrowed && !has_own_content;
        RunSettings { filter: suite.filters.last().map(ToString::to_string), rounds: self.rounds, complete }
    }

    pub fn plan<'a>(&self, suite: &'a Suite) -> Result<Vec<Trial<'a>>> {
        let (width, height) = self.frame_size();
        let sides = 1..=LONGEST_SIDE;
        ensure!(
            sides.contains(&width) && sides.contains(&height),
            "each side must be from 1 to {LONGEST_SIDE}, not {width}x{height}"
        );
        ensure!(self.rounds != Some(0), "a run needs at least one round");
        let has_peers = suite.cases().any(|(_, case)| case.origin == Origin::Peer);
        ensure!(
            !has_peers || width % 4 == 0,
            "peers need aligned rows, so a width that is a multiple of 4, not {width}"
        );
        Ok(plan(&suite.jobs, &self.scope(suite)))
    }

    pub(crate) fn scope(&self, suite: &Suite) -> Scope<'_> {
        Scope {
            takes_all_jobs: !suite.filters.is_empty(),
            size: self.size,
            in_place: self.in_place,
            content: self.content,
            pictures: self.pictures.as_ref(),
            workloads: &self.workloads,
        }
    }
}
