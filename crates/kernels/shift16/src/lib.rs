//! Sixteenths by shifting and subtracting, with no multiply.
//!
//! Depend on `blit-kernels`, which re-exports this crate.
#![no_std]
#![forbid(unsafe_code)]

mod shadow;
mod shift16;
mod terms;

pub use shadow::Shadow;
pub use shift16::Shift16;
