//! Every kernel of Blitbench: its facts, and its jobs on each format.
//!
//! A job's code is generic, so a runner compiles only the jobs that it asks for. This crate is internal
//! to the suite and has no stable API: use `blit-harness`.
#![no_std]
#![doc(hidden)]
#![forbid(unsafe_code)]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

pub mod adapters;
#[cfg(feature = "list")]
mod conversions;
#[cfg(feature = "list")]
mod entries;
pub mod facts;
#[cfg(feature = "paints")]
pub mod modes;
mod public;
pub mod sources;
#[cfg(feature = "std")]
pub mod tables;
pub mod traces;

#[cfg(feature = "list")]
pub use entries::jobs;
