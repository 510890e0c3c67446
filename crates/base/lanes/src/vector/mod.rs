//! The vocabulary that every instruction set implements, and the helpers for pixels that stand on it.

mod lanes;
mod pixels;
mod quads;
mod weights;

pub use lanes::{ChannelTable, Lanes, ShortRows, ZERO};
#[allow(unused_imports, reason = "not every instruction set needs each")]
pub(crate) use lanes::{bytes_of, read, shuffle_control, shuffled_by_shifts, write};
pub use pixels::PixelLanes;
pub use quads::Quads;
pub(crate) use quads::{Interleaved, Interleaving};
pub use weights::exact_weights;
