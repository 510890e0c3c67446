//! Fixed-increment and proportional fades.
//!
//! Depend on `blit-kernels`, which re-exports this crate.
#![no_std]
#![forbid(unsafe_code)]

mod scale;
mod step;

pub use scale::Scale;
pub use step::{StepDown, StepUp};
