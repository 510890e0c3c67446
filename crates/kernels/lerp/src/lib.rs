//! The blends to use at one alpha, and the exact blend's arithmetic for the kernels that build on it.
//!
//! Depend on `blit-kernels`, which re-exports this crate.
#![no_std]
#![deny(unsafe_code)]

mod average;
#[cfg(target_arch = "arm")]
mod cortex_m0;
#[doc(hidden)]
pub mod exact;
mod lerp;
#[doc(hidden)]
pub mod registers;
#[doc(hidden)]
pub mod share;
mod straight;
#[doc(hidden)]
pub mod table;
mod vbmi;

pub use average::Average;
pub use lerp::Lerp;
#[doc(hidden)]
pub use lerp::Weighted;
