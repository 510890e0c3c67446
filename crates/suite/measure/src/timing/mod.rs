//! Measures cases beside the floor, in interleaved rounds, on any clock.

mod arithmetic;
mod buffers;
pub mod floor;
mod mixed;
mod plan;
mod rounds;
mod timer;
mod traces;

pub use crate::workload::Workload;
pub use buffers::{Buffers, LoadedTrial};
pub use mixed::MixedBlits;
pub use plan::{Scope, Trial, plan};
pub use rounds::{QUIET_SAMPLES, Rounds, median, quiet_median};
pub use timer::{Clock, Timer};
pub use traces::TraceRounds;
