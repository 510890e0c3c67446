//! Blends and effects that read tables.
//!
//! Depend on `blit-kernels`, which re-exports this crate.
#![no_std]
#![forbid(unsafe_code)]

mod clut;
mod lookup;
mod lookup8;
mod shades;
mod tint;

pub use clut::Clut;
pub use lookup::{Lookup, LookupFade};
pub use lookup8::Lookup8;
pub use shades::{ShadeTable, lookup_multiplies};
pub use tint::Tint;

use blit_lanes::prelude::Error;

/// The first `N` entries of the caller's storage.
fn claim<T, const N: usize>(storage: &mut [T]) -> Result<&mut [T; N], Error> {
    let too_short = Error::BufferTooShort { needed: N * size_of::<T>(), actual: size_of_val(storage) };
    storage.first_chunk_mut().ok_or(too_short)
}
