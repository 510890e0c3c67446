//! The loops in ordinary registers.

mod flat;
mod in_place;
pub(super) mod per_pixel;
pub(super) mod runs;
mod solid;
pub(super) mod words;
