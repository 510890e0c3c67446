//! Per-pixel alpha and coverage masks.
//!
//! Depend on `blit-kernels`, which re-exports this crate.
#![no_std]
#![deny(unsafe_code)]

#[doc(hidden)]
pub mod choices;
#[cfg(target_arch = "arm")]
mod cortex_m0;
mod coverage;
#[doc(hidden)]
pub mod layer;
mod mask;
#[doc(hidden)]
pub mod masked;
#[doc(hidden)]
pub mod over;
mod over_premul;

pub use coverage::PackedCoverage;
pub use mask::Mask;
pub use over_premul::OverPremul;

#[doc(inline)]
pub use {masked::MaskedImage, over::Over};
