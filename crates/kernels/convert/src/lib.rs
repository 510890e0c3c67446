//! Conversion between pixel formats, palettes, and the alpha bitmap file.
//!
//! Depend on `blit-kernels`, which re-exports this crate.
#![no_std]
#![forbid(unsafe_code)]

pub mod alpha_bitmap;
mod convert;
mod depth;
mod make_alpha;
mod palette;
#[doc(hidden)]
pub mod repack;
#[doc(hidden)]
pub mod swap;

pub use convert::Convert;
pub use make_alpha::{KeyToAlpha, MergeAlpha};
pub use palette::{Expand, Palette};
