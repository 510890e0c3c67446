//! Draws any source on any destination, with blend modes and effects.
//!
//! Depend on `blit-kernels`, which re-exports this crate.
//!
//! A draw looks in a table for a path: one loop that does all that it needs. If there is none, the table's stages meet its
//! needs one by one, a tile at a time, until a path does the rest. So code grows with the sum of the formats, and not with
//! their product.
#![no_std]
#![forbid(unsafe_code)]

mod effects;
mod fused;
mod indexed;
mod mode;
mod named;
#[doc(hidden)]
pub mod needs;
mod on_layer;
mod on_screen;
mod paint;
mod palette;
#[doc(hidden)]
pub mod paths;
mod plan;
mod request;
mod row;
#[doc(hidden)]
pub mod stages;
#[doc(hidden)]
pub mod table;

pub use indexed::IndexedImage;
pub use mode::{Mode, ModeChoice};
pub use named::{Add, Multiply};
pub use paint::Paint;
#[doc(hidden)]
pub use request::Input;
