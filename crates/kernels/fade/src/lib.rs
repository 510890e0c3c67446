//! Fades, fills and tints of one frame.
//!
//! Depend on `blit-kernels`, which re-exports this crate.
#![no_std]
#![deny(unsafe_code)]

#[cfg(target_arch = "arm")]
mod cortex_m0;
mod dim;
mod dim_alpha;
#[doc(hidden)]
pub mod fill;
#[doc(hidden)]
pub mod modulate;
mod registers;
mod scale;
mod set;
mod step;

pub use dim::Dim;
pub use dim_alpha::DimAlpha;
pub use scale::Scale;
pub use set::SetPixels;
pub use step::{StepDown, StepUp};
#[doc(inline)]
pub use {fill::Fill, modulate::Modulate};
