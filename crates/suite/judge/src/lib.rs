//! Turns measurements into verdicts, ranks and advice. It holds every statistic, and formats no table.
//!
//! This crate is internal to the suite and has no stable API.
#![doc(hidden)]
#![forbid(unsafe_code)]

mod advice;
pub mod counts;
mod cpu_names;
mod disturbance;
mod errors;
mod groups;
mod losses;
pub mod offsets;
mod panel;
mod rank;
mod runs;
pub mod saved_runs;
mod techniques;
mod traces;
mod verdict;
pub mod versus;

use std::collections::HashSet;
use std::hash::Hash;

pub use advice::{Advice, Choice, CostUnit, Doubt};
pub use disturbance::Disturbance;
pub use errors::Errors;
pub use groups::{Group, Groups};
pub use losses::{Loss, losses};
pub use panel::{Basis, Panel};
pub use rank::{Rank, ranks};
pub use runs::{Run, familiar_name, named_runs};
pub use techniques::{Pick, Setting, Technique, Techniques};
pub use traces::{FrameCost, Replays};
pub use verdict::{Finding, Outcome, REPLAY, Verdict};

/// The distinct items, in the order in which they first come.
pub fn unique<T: Clone + Eq + Hash>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut seen = HashSet::new();
    items.into_iter().filter(|item| seen.insert(item.clone())).collect()
}

fn geometric_mean(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.into_iter().fold((0.0, 0), |(sum, count), value| (sum + value.ln(), count + 1));
    (count > 0).then(|| (sum / f64::from(count)).exp())
}
