//! Every kernel, format and backend of Blitbench, each with its reference.
//!
//! This crate is internal to the suite and has no stable API: use `blit-harness`. It stands apart so
//! that editing the harness does not recompile a thousand loops.
#![doc(hidden)]
#![forbid(unsafe_code)]

mod adapters;
mod call;
mod entries;
mod job;
mod kernel;
pub mod reference;
mod tables;

pub use blit_kernels::{Backend, PixelFormat, Rect};
pub use call::{Bound, Call, Frame, Layout, Params, Tables};
pub use entries::jobs;
pub use job::{Case, Job, Origin, Route};
pub use kernel::{Amount, Kernel};
