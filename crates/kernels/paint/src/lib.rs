//! Draws any source on any destination, with blend modes and effects.
//!
//! Depend on `blit-kernels`, which re-exports this crate.
//!
//! A draw looks for a row of [`paths`] whose one loop does all that it needs. If there is none, `stages` meets its needs
//! one by one, a tile at a time, until a row does the rest. So code grows with the sum of the formats, and not with
//! their product.
#![no_std]
#![forbid(unsafe_code)]

mod effects;
mod fused;
mod indexed;
mod mode;
#[doc(hidden)]
pub mod needs;
mod on_layer;
mod on_screen;
mod paint;
#[doc(hidden)]
pub mod paths;
mod request;
mod stages;

pub use fused::{Add, Multiply};
pub use indexed::IndexedImage;
pub use mode::{Mode, ModeChoice};
pub use paint::Paint;
#[doc(hidden)]
pub use request::Input;
