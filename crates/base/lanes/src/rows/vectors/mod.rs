//! The loops on vectors.

pub(super) mod blocks;
mod inputs;
pub(super) mod masks;
pub(super) mod pieces;
pub(crate) mod runs;
#[cfg(x86_vectors)]
pub(super) mod stream;
