//! The row loops. They use raw pointers so that one loop serves both in place and into a third surface.
//!
//! `frame` picks the loop for a rectangle, and `spans` gives it the runs of a prepared sprite. The loops are in `vectors` and `registers`.

pub(crate) mod copy;
mod frame;
pub(crate) mod layout;
mod prepared;
mod registers;
mod spans;
mod vectors;

pub(crate) use frame::FrameWork;
pub use layout::{Probe, Rows};
pub use prepared::PreparedRows;
pub use spans::Span;
pub(crate) use spans::SpanWork;

pub use crate::op::plane::{Alphas, Plane};
