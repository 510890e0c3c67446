//! The row loops. They use raw pointers so that one loop serves both in place and into a third surface.
//!
//! `frame`, `masked` and `spans` each pick the loops for one kind of source. The loops are in `vectors` and `registers`.

pub(crate) mod copy;
mod frame;
pub(crate) mod layout;
pub(crate) mod masked;
mod prepared;
mod registers;
mod spans;
mod vectors;

pub(crate) use frame::FrameWork;
pub use layout::{Plane, Probe, Rows};
pub use masked::Alphas;
pub(crate) use masked::MaskedWork;
pub use prepared::PreparedRows;
pub use spans::{Span, SpanWork};
