//! A source that no loop can read where it lies: it is unpacked, mirrored, rotated and zoomed, a tile at a time.

mod bits;
mod enlarge;
mod geometry;
mod moves;
mod picture;
mod tiles;
mod transpose;

pub use bits::Bits;
pub use geometry::Geometry;
pub use picture::Picture;
pub use tiles::Staging;
pub(crate) use tiles::TileRows;
