//! The row loops. They use raw pointers so that one loop serves both in place and into a third surface.

mod bits;
mod copy;
mod flat;
mod frame;
mod layout;
mod masked;
mod mirror;
mod narrow;
mod per_pixel;
mod runs;
mod solid;
mod spans;
#[cfg(x86_vectors)]
mod stream;
mod tiles;
mod vectors;
mod words;

pub use bits::Bits;
pub(crate) use frame::FrameWork;
pub use layout::{Plane, Rectangle, Rows};
pub use masked::Alphas;
pub(crate) use masked::MaskedWork;
pub use spans::{Span, SpanWork};
pub(crate) use tiles::TileRows;
