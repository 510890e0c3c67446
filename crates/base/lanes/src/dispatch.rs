//! Picks a backend, once per blit.

use blit_pixels::Error;

use crate::arch::BUILD_HAS_VECTORS;
use crate::backends::{Backend, PixelWork, VectorWork, run_on_fastest};
use crate::sealed::Sealed;

/// How the backend is chosen. As a type, so that a program links only the backends it can reach.
pub trait Dispatch: Sealed + Copy + Into<Option<Backend>> {
    /// Whether the caller can have named a backend.
    const MAY_BE_CHOSEN: bool = true;

    /// The backend that the caller named, if any.
    #[inline(always)]
    fn chosen(self) -> Option<Backend> {
        self.into()
    }

    #[inline(always)]
    fn run(self, work: impl VectorWork) -> Result<(), Error> {
        if const { Self::MAY_BE_CHOSEN }
            && let Some(backend) = self.chosen()
        {
            let Err(work) = backend.run_on_vectors(work) else { return Ok(()) };
            return backend.run_per_pixel(work);
        }
        run_on_fastest(work);
        Ok(())
    }

    /// For kernels with no vector form.
    #[inline(always)]
    fn run_per_pixel(self, work: impl PixelWork) -> Result<(), Error> {
        if const { Self::MAY_BE_CHOSEN }
            && let Some(backend) = self.chosen()
        {
            match backend {
                Backend::Scalar => work.scalar(),
                Backend::Swar => work.swar(),
                Backend::Autovec => work.autovec(true),
                _ => return Err(refusal(backend)),
            }
        } else if BUILD_HAS_VECTORS {
            work.autovec(false);
        } else {
            work.swar();
        }
        Ok(())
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

impl Dispatch for Fastest {
    const MAY_BE_CHOSEN: bool = false;
}
impl Dispatch for Backend {}
/// For the suite, which reaches the default and every named backend through one instance of a kernel.
impl Dispatch for Option<Backend> {}

impl From<Fastest> for Option<Backend> {
    #[inline(always)]
    fn from(_: Fastest) -> Self {
        None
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
