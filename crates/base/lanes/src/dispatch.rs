//! Picks a backend, once per blit.

use blit_pixels::Error;

use crate::Backend;
use crate::cpu::BUILD_HAS_VECTORS;
use crate::sealed::Sealed;
#[cfg(portable_vectors)]
use crate::vector::portable::Portable;
use crate::work::{PixelWork, RegisterWork, VectorWork};
#[cfg(any(x86_vectors, neon_vectors))]
use crate::{cpu, vector};

/// How the backend is chosen. As a type, so that a program links only the backends it can reach.
pub trait Dispatch: Sealed + Copy {
    /// Whether `scalar` or `swar` can be reached at all.
    const MAY_USE_REGISTERS: bool = true;
    /// Whether the caller can have named a backend.
    const MAY_BE_CHOSEN: bool = true;

    /// The backend that the caller named, if any.
    fn chosen(self) -> Option<Backend>;
    fn run(self, work: impl VectorWork) -> Result<(), Error>;
    /// For kernels with no vector form.
    fn run_per_pixel(self, work: impl PixelWork) -> Result<(), Error>;

    /// Whether the backend is `scalar` or `swar`.
    #[inline(always)]
    fn uses_registers(self) -> bool {
        match self.chosen() {
            Some(backend) => matches!(backend, Backend::Scalar | Backend::Swar),
            None => !BUILD_HAS_VECTORS,
        }
    }

    /// For when [`uses_registers`](Self::uses_registers) holds.
    #[inline(always)]
    fn run_in_registers(self, work: impl RegisterWork) {
        if self.chosen() == Some(Backend::Scalar) { work.scalar() } else { work.swar() }
    }

    /// Refuses a backend that the CPU lacks, for a short cut that would not notice.
    #[inline(always)]
    fn check(self) -> Result<(), Error> {
        match self.chosen() {
            Some(backend) if !backend.is_available() => Err(Error::BackendUnavailable(backend.name())),
            _ => Ok(()),
        }
    }
}

/// The fastest backend of this CPU for the blit at hand.
#[derive(Clone, Copy)]
pub struct Fastest;

impl Sealed for Fastest {}
impl Sealed for Backend {}
impl Sealed for Option<Backend> {}

#[inline(always)]
pub(crate) fn run_on_fastest(work: impl VectorWork) {
    #[cfg(x86_vectors)]
    {
        let level = cpu::Level::get();
        if let Some(avx512) = level.avx512().filter(|_| gains_from_512_bits(&work, level)) {
            return work.vector::<vector::avx512::Avx512>(avx512);
        } else if let Some(avx2) = level.avx2() {
            return work.vector::<vector::avx2::Avx2>(avx2);
        }
    }
    #[cfg(neon_vectors)]
    work.vector::<vector::neon::Neon>(cpu::HasNeon);
    #[cfg(not(neon_vectors))]
    {
        #[cfg(portable_vectors)]
        if BUILD_HAS_VECTORS {
            return work.vector::<Portable>(());
        }
        work.swar();
    }
}

#[cfg(x86_vectors)]
#[inline(always)]
fn gains_from_512_bits(work: &impl VectorWork, level: cpu::Level) -> bool {
    let gains_little = || work.needs_masks_on::<vector::avx512::Avx512>() || work.is_bound_by_memory();
    let values_the_clock = || cfg!(feature = "steady-clock") || gains_little();
    !(work.prefers::<vector::avx2::Avx2>() || level.has_clock_penalty() && values_the_clock())
}

impl Dispatch for Fastest {
    const MAY_USE_REGISTERS: bool = !BUILD_HAS_VECTORS;
    const MAY_BE_CHOSEN: bool = false;

    #[inline(always)]
    fn chosen(self) -> Option<Backend> {
        None
    }

    #[inline(always)]
    fn run(self, work: impl VectorWork) -> Result<(), Error> {
        run_on_fastest(work);
        Ok(())
    }

    #[inline(always)]
    fn run_per_pixel(self, work: impl PixelWork) -> Result<(), Error> {
        if BUILD_HAS_VECTORS {
            work.autovec()
        } else {
            work.swar()
        }
        Ok(())
    }

    #[inline(always)]
    fn run_in_registers(self, work: impl RegisterWork) {
        work.swar();
    }
}

impl Dispatch for Backend {
    #[inline(always)]
    fn chosen(self) -> Option<Backend> {
        Some(self)
    }

    #[inline(always)]
    fn run(self, work: impl VectorWork) -> Result<(), Error> {
        match self {
            #[cfg(portable_vectors)]
            Self::Portable => work.vector::<Portable>(()),
            #[cfg(x86_vectors)]
            Self::Avx2 => match cpu::HasAvx2::detect() {
                Some(token) => work.vector::<vector::avx2::Avx2>(token),
                None => return Err(refusal(self)),
            },
            #[cfg(x86_vectors)]
            Self::Avx512 => match cpu::HasAvx512::detect() {
                Some(token) => work.vector::<vector::avx512::Avx512>(token),
                None => return Err(refusal(self)),
            },
            #[cfg(neon_vectors)]
            Self::Neon => work.vector::<vector::neon::Neon>(cpu::HasNeon),
            _ => return self.run_per_pixel(work),
        }
        Ok(())
    }

    #[inline(always)]
    fn run_per_pixel(self, work: impl PixelWork) -> Result<(), Error> {
        match self {
            Self::Scalar => work.scalar(),
            Self::Swar => work.swar(),
            Self::Autovec => work.autovec(),
            _ => return Err(refusal(self)),
        }
        Ok(())
    }
}

/// For the suite, which reaches the default and every named backend through one instance of a kernel.
impl Dispatch for Option<Backend> {
    #[inline(always)]
    fn chosen(self) -> Option<Backend> {
        self
    }

    #[inline(always)]
    fn run(self, work: impl VectorWork) -> Result<(), Error> {
        match self {
            None => Fastest.run(work),
            Some(backend) => backend.run(work),
        }
    }

    #[inline(always)]
    fn run_per_pixel(self, work: impl PixelWork) -> Result<(), Error> {
        match self {
            None => Fastest.run_per_pixel(work),
            Some(backend) => backend.run_per_pixel(work),
        }
    }
}

#[cold]
fn refusal(backend: Backend) -> Error {
    if backend.is_available() {
        Error::BackendUnsupported(backend.name())
    } else {
        Error::BackendUnavailable(backend.name())
    }
}
