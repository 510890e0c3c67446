//! Measures cases beside the floor, in interleaved rounds, on any clock.

mod arithmetic;
mod buffers;
pub mod floor;
mod mixed;
mod plan;
mod rounds;
mod samples;
mod timer;
mod traces;

pub use crate::workload::Workload;
pub use buffers::{Buffers, LoadedTrial};
pub use mixed::MixedBlits;
pub use plan::{Scope, Trial, plan};
pub use rounds::Rounds;
pub use samples::{QUIET_SAMPLES, Summary, drift_between, median};
pub use timer::{Clock, Timer};
pub use traces::TraceRounds;
