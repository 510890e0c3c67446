//! Backends, CPU detection, the lane vocabulary and the row loops.
//!
//! Depend on `blit-kernels`, which re-exports the stable part of this crate.
#![no_std]
#![cfg_attr(not(portable_vectors), allow(dead_code, unreachable_code, reason = "there is no vector backend"))]

#[cfg(target_arch = "arm")]
#[doc(hidden)]
pub mod arm;
mod backend;
#[doc(hidden)]
pub mod blit;
mod cpu;
#[doc(hidden)]
pub mod dispatch;
mod effort;
mod kernel;
#[doc(hidden)]
pub mod key;
#[doc(hidden)]
pub mod mix;
#[doc(hidden)]
pub mod op;
mod placement;
#[doc(hidden)]
pub mod rows;
#[doc(hidden)]
pub mod shape;
#[doc(hidden)]
pub mod vector;
#[doc(hidden)]
pub mod word;
#[doc(hidden)]
pub mod work;

/// What the row loops' pointer arithmetic trusts must be implemented here alone.
mod sealed {
    pub trait Sealed {}
}

pub use backend::Backend;
pub use kernel::{Blend, Fade, Kernel, Keyable, Keyed, Mirrored, On, Progress, Ramp};

/// What a kernel's file needs.
#[doc(hidden)]
pub mod prelude {
    pub use blit_pixels::packing::*;
    pub use blit_pixels::*;

    pub use crate::blit::{Blit, Key};
    pub use crate::dispatch::Dispatch;
    pub use crate::effort::Effort;
    pub use crate::mix::{Mix, Shade};
    pub use crate::op::{Phase, PixelOp, VectorOp, WordForm};
    pub use crate::shape::{Absent, Flat, Grouped, Split, Tripled, Widened};
    pub use crate::vector::{Lanes, Quads};
    pub use crate::word::{self, LOW_BYTES, Word, each_16, each_pixel};
    pub use crate::{Blend, Fade, Kernel, Keyable, Progress, Ramp};
}
