//! What checking and timing need from an operating system: threads, guard pages, signals, a clock and files.
//!
//! This crate is internal to the suite and has no stable API: use `blit-harness`.
#![allow(missing_docs, reason = "it is internal")]

pub mod check;
pub mod clock;
pub mod files;
pub mod interrupt;
pub mod machine;
pub mod names;
pub mod progress;
pub mod timing;
pub mod traces;
pub mod watch;
