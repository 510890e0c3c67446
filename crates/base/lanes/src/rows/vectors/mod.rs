//! The loops on vectors.

pub(super) mod blocks;
mod inputs;
pub(super) mod masks;
pub(super) mod pieces;
mod runs;
#[cfg(x86_vectors)]
pub(super) mod stream;
