//! When a blit waits for memory, so that wider vectors cannot speed it up.

/// How much arithmetic an op does on 256-bit vectors. It changes which backend runs, and never the result.
#[derive(Clone, Copy)]
pub enum Effort {
    /// A few additions or logical operations, as in `halve`.
    Slight,
    /// A few multiplications, as in `lerp`.
    Moderate,
    /// It takes longer than moving the pixels does, as in `float`.
    Great,
}

impl Effort {
    /// `Moderate` if the condition holds, and otherwise `Great`.
    pub const fn moderate_if(condition: bool) -> Self {
        if condition { Self::Moderate } else { Self::Great }
    }

    /// Whether moving these bytes takes as long as the arithmetic. The limits are those of a Skylake-SP,
    /// whose second-level cache holds 1 MiB.
    #[inline(always)]
    pub(crate) fn is_hidden_by(self, pixels: usize, bytes_a_pixel: usize) -> bool {
        let (fewest_bytes_a_pixel, fewest_bytes) = match self {
            Self::Slight => (3, 768 << 10),
            Self::Moderate => (6, 1536 << 10),
            Self::Great => return false,
        };
        bytes_a_pixel >= fewest_bytes_a_pixel && pixels * bytes_a_pixel >= fewest_bytes
    }
}
