//! Pixel formats, borrowed surfaces, rectangles and errors.
//!
//! Depend on `blit-kernels`, which re-exports the stable part of this crate.
#![no_std]
#![forbid(unsafe_code)]

mod any_surface;
mod error;
mod format;
mod grid;
#[cfg(feature = "image")]
mod image_buffer;
mod marker;
#[doc(hidden)]
pub mod packing;
mod rect;
mod scroll;
mod sealed {
    pub trait Sealed {}
}
mod surface;
mod surface_mut;

pub use any_surface::{AnySurface, AnySurfaceMut};
pub use error::Error;
pub use format::{ChannelMasks, PixelFormat};
pub use marker::*;
#[doc(hidden)]
pub use rect::Clip;
pub use rect::Rect;
pub use surface::{Storage, Surface};
pub use surface_mut::SurfaceMut;
