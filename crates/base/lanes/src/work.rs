//! What a blit must offer for a backend to be chosen for it.

use crate::vector::Lanes;

/// A blit that can run in ordinary registers.
pub trait RegisterWork {
    fn scalar(self);
    fn swar(self);
}

/// A blit whose per-pixel code the compiler may also vectorise.
pub trait PixelWork: RegisterWork {
    fn autovec(self);
}

/// A blit that can also run on vectors.
pub trait VectorWork: PixelWork {
    fn vector<V: Lanes>(self, token: V::Token);
    /// Whether its rows are so short that `Narrow` is faster than the vectors of twice its width.
    fn prefers<Narrow: Lanes>(&self) -> bool;
    /// Whether its rows of 32-bit pixels fill most of a block of `Wide`, but not all of it.
    fn needs_masks_on<Wide: Lanes>(&self) -> bool;
    /// Whether it would wait for memory even on 256-bit vectors.
    fn is_bound_by_memory(&self) -> bool;
}
