//! The 50% blends.
//!
//! Depend on `blit-kernels`, which re-exports this crate.
#![no_std]
#![forbid(unsafe_code)]

mod average;
mod halve;

pub use average::Average;
pub use halve::Halve;
