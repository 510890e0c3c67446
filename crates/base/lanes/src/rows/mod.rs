//! The row loops. They use raw pointers so that one loop serves both in place and into a third surface.

mod bits;
mod copy;
mod enlarge;
mod flat;
mod frame;
mod geometry;
mod in_place;
mod layout;
mod masked;
mod moves;
mod narrow;
mod per_pixel;
mod picture;
mod runs;
mod solid;
mod spans;
#[cfg(x86_vectors)]
mod stream;
mod tiles;
mod transpose;
mod vectors;
mod words;

pub use bits::Bits;
pub(crate) use frame::FrameWork;
pub use geometry::Geometry;
pub use layout::{Plane, Rectangle, Rows};
pub use masked::Alphas;
pub(crate) use masked::MaskedWork;
pub use picture::Picture;
pub use spans::{Span, SpanWork};
pub use tiles::Staging;
pub(crate) use tiles::TileRows;
