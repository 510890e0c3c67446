//! ARM: NEON, Helium, the DSP instructions and the Cortex-M0's assembly.
//!
//! `cortex_m0` and `dsp` offer kernels a tuned way on some cores, and `None` everywhere else.

pub mod cortex_m0;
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
