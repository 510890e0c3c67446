//! The commands `apply`, `convert` and `transition`, which run kernels on pictures.
//!
//! This crate is internal to `blitbench` and has no stable API.
#![doc(hidden)]
#![forbid(unsafe_code)]

pub mod apply;
pub mod convert;
pub mod pictures;
pub mod transition;
pub mod values;
