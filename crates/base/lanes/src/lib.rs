//! Instruction sets, backends and row loops.
//!
//! Depend on `blit-kernels`, which re-exports the stable part of this crate.
#![no_std]
#![cfg_attr(not(portable_vectors), allow(dead_code, unreachable_code, reason = "a backend is missing"))]
#![cfg_attr(any(neon_32, helium), feature(portable_simd, link_llvm_intrinsics, abi_unadjusted, simd_ffi))]
#![cfg_attr(any(neon_32, helium), allow(internal_features))]
#![cfg_attr(neon_32, feature(arm_target_feature))]

// Each module imports only from those above it.

/// What the row loops' pointer arithmetic trusts must be implemented here alone.
mod sealed {
    pub trait Sealed {}
}

mod hints;

#[doc(hidden)]
pub mod vector;

#[doc(hidden)]
pub mod arch;

#[doc(hidden)]
pub mod backends;

#[doc(hidden)]
pub mod op;

#[doc(hidden)]
pub mod rows;

#[doc(hidden)]
pub mod dispatch;

#[doc(hidden)]
pub mod staging;

#[doc(hidden)]
pub mod blit;

mod kernel;

pub use backends::Backend;
pub use kernel::{Blend, Fade, Kernel, Keyable, Keyed, On, Progress, Ramp, Transformed};

/// What a kernel's file needs.
#[doc(hidden)]
pub mod prelude {
    pub use blit_pixels::packing::*;
    pub use blit_pixels::*;

    pub use crate::arch::IS_CORTEX_M0;
    pub use crate::blit::{Blit, Key, Tile};
    pub use crate::dispatch::{Chosen, Dispatch, Fastest};
    pub use crate::op::forms::{Clear, Phase, PixelOp, Stage, VectorOp, WordForm};
    pub use crate::op::mix::Mix;
    pub use crate::op::shape::{Flat, Grouped, Indices, Planar, Shape, Split, Tripled, Widened};
    pub use crate::op::word::{self, LOW_BYTES, Word, each_16, each_pixel};
    pub use crate::staging::{Geometry, Picture, Staging};
    pub use crate::vector::{Lanes, PixelLanes, Quads};
    pub use crate::{Blend, Fade, Kernel, Keyable, Progress, Ramp};
}
