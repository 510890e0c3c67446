//! Every kernel of Blitbench: its facts, and its jobs on each format.
//!
//! A job's code is generic, so a runner compiles only the jobs that it asks for, in its own crate. This crate is internal
//! to the suite and has no stable API: use `blit-harness`.
#![no_std]
#![doc(hidden)]
#![forbid(unsafe_code)]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

pub mod adapters;
#[cfg(feature = "std")]
mod conversions;
#[cfg(feature = "std")]
mod entries;
pub mod facts;
pub mod modes;
mod public;
pub mod sources;
#[cfg(feature = "std")]
pub mod tables;
pub mod traces;

#[cfg(feature = "std")]
pub use entries::jobs;

/// Which jobs get the library's code as their cases. The others are only descriptions.
pub type Level = u8;
pub const NO_CODE: Level = 0;
/// What `cargo bench` times by default, or on a microcontroller what the firmware counts.
pub const COMMON: Level = 1;
pub const ALL: Level = 2;
