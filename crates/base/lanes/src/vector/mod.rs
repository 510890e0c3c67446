//! The vocabulary that every instruction set implements, and the helpers for pixels that stand on it.

mod interleaved;
mod lanes;
mod pixels;
mod weights;

pub(crate) use interleaved::{Interleaved, Interleaving};
pub use lanes::{ChannelTable, Lanes, Quads, ZERO};
#[allow(unused_imports, reason = "not every instruction set needs each")]
pub(crate) use lanes::{bytes_of, read, shuffle_control, shuffled_by_shifts, write};
pub use pixels::PixelLanes;
pub use weights::exact_weights;
