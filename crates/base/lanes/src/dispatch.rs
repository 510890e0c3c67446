//! Picks a backend, once per blit.

use blit_pixels::Error;

use crate::arch::BUILD_HAS_VECTORS;
use crate::backends::{Backend, PixelWork, VectorWork, run_on_fastest};
use crate::sealed::Sealed;

/// How the backend is chosen. As a type, so that a program links only the backends it can reach.
pub trait Dispatch: Sealed + Copy + Into<Chosen> {
    /// Whether the caller can have named a backend.
    const MAY_BE_CHOSEN: bool;

    /// The inverse of [`chosen`](Self::chosen).
    fn from_chosen(backend: Chosen) -> Self;

    /// The backend that the caller named, if any.
    #[inline(always)]
    fn chosen(self) -> Chosen {
        self.into()
    }

    #[inline(always)]
    fn run(self, work: impl VectorWork) -> Result<(), Error> {
        if const { Self::MAY_BE_CHOSEN }
            && let Some(backend) = self.chosen()
        {
            let Err(work) = backend.run_on_vectors(work) else { return Ok(()) };
            return self.run_per_pixel(work);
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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fastest;

/// A backend that the caller named, or with none the fastest.
pub type Chosen = Option<Backend>;

impl Sealed for Fastest {}
impl Sealed for Chosen {}

impl Dispatch for Fastest {
    const MAY_BE_CHOSEN: bool = false;

    #[inline(always)]
    fn from_chosen(_: Chosen) -> Self {
        Self
    }
}

impl Dispatch for Chosen {
    const MAY_BE_CHOSEN: bool = true;

    #[inline(always)]
    fn from_chosen(backend: Chosen) -> Self {
        backend
    }
}

impl From<Fastest> for Chosen {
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
