//! The instruction sets. Each architecture's folder owns its vectors, its detection and its assembly.

pub mod arm;

#[cfg(portable_vectors)]
pub(crate) mod portable;
mod register;
pub mod vbmi;
#[cfg(x86_vectors)]
pub(crate) mod x86;

/// Whether the compiler may use vectors anywhere in the build. Where it may not, flash and stack are scarce too.
pub const BUILD_HAS_VECTORS: bool =
    cfg!(any(target_feature = "sse2", target_feature = "simd128", neon_vectors));

/// Whether to look at addresses at all: on a microcontroller, an unaligned pixel is moved byte by byte.
pub(crate) const STRICT_ALIGNMENT: bool =
    !cfg!(any(target_arch = "x86", target_arch = "x86_64", target_arch = "aarch64", target_arch = "wasm32"));

/// Whether a pixel at an odd address is one load too, so that a small loop needs no second form for even ones.
pub(crate) const LOADS_ODD_PIXELS: bool = !STRICT_ALIGNMENT || cfg!(arm_dsp);

/// With no operating system, `memcpy` moves a word at a time.
pub(crate) const VECTORS_BEAT_MEMCPY: bool = cfg!(all(any(helium, neon_32), target_os = "none"));

/// Whether several blocks of a wide source would not fit in the vector registers at once.
pub const HAS_FEW_VECTORS: bool = cfg!(target_arch = "arm");

/// Whether a constant in a vector register would push something else onto the stack.
pub const HAS_EIGHT_VECTORS: bool = cfg!(helium);

/// Whether kernels run the rows that they have in Thumb-1 assembly, for the Cortex-M0, M0+ and M23.
pub const IS_CORTEX_M0: bool = cfg!(cortex_m0);
