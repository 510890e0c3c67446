//! What every runner shares: ids, jobs, the reference, verification, content, and sampling over a clock.
//!
//! It needs an allocator and nothing else, so a host, a microcontroller and a browser all run it. This
//! crate is internal to the suite and has no stable API: use `blit-harness`.
#![no_std]
#![doc(hidden)]

extern crate alloc;

pub mod accuracy;
pub mod c_kernel;
mod call;
pub mod content;
pub mod geometry;
mod id;
mod job;
mod kernel;
mod picture;
pub mod random;
pub mod records;
pub mod reference;
pub mod repack;
pub mod special;
pub mod sweep;
pub mod timing;
pub mod trace;
pub mod verify;
mod workload;

pub use blit_lanes::Backend;
pub use blit_lanes::rows::Probe;
pub use blit_pixels::{PixelFormat, Rect};
pub use call::{Bound, Call, Frame, Layout, Params};
pub use id::{DEFAULT_BACKEND, Id, Variant};
pub use job::{Case, Job, LoadedAs, Origin, Purpose, Rival, Route};
pub use kernel::{Amount, KernelFacts, Operation, Ramp, Role, Source};
pub use picture::{Picture, tamed};

/// What `std` would have put in scope.
mod prelude {
    pub use alloc::borrow::ToOwned;
    pub use alloc::boxed::Box;
    #[cfg(not(target_has_atomic = "ptr"))]
    pub use alloc::rc::Rc as Shared;
    pub use alloc::string::{String, ToString};
    #[cfg(target_has_atomic = "ptr")]
    pub use alloc::sync::Arc as Shared;
    pub use alloc::vec::Vec;
    pub use alloc::{format, vec};
}
