//! The vocabulary that every instruction set implements, and the helpers for pixels that stand on it.

mod lanes;
mod pixels;
pub(crate) mod quads;

pub use lanes::{ChannelTable, Lanes, ShortRows};
pub(crate) use lanes::{read, write};
pub use pixels::PixelLanes;
pub use quads::Quads;
