//! The loops on vectors.

pub(super) mod blocks;
pub(super) mod narrow;
#[cfg(x86_vectors)]
pub(super) mod stream;
