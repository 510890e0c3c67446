//! ARM: NEON, Helium and the DSP instructions.

pub mod dsp;
#[cfg(neon_vectors)]
mod neon;
#[cfg(neon_vectors)]
mod planes;
#[cfg(any(neon_32, helium))]
mod simd;

#[cfg(neon_vectors)]
pub(crate) use neon::Neon;
#[cfg(helium)]
pub(crate) use simd::Vector as Helium;
#[cfg(neon_32)]
pub(crate) use simd::Vector as Neon;
