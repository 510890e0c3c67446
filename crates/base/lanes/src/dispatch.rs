//! Picks a backend, once per blit.

use blit_pixels::Error;

use crate::Backend;
use crate::vector::Lanes;
use crate::vector::portable::Portable;

pub(crate) const BUILD_HAS_VECTORS: bool = cfg!(any(
    target_feature = "sse2",
    target_feature = "simd128",
    all(target_arch = "aarch64", target_feature = "neon")
));

/// A blit that can run a pixel at a time. Both methods must be `#[inline(always)]`.
pub trait PixelWork {
    fn scalar(self);
    fn autovec(self);
}

/// A blit that can also run on vectors.
pub trait VectorWork: PixelWork {
    fn vector<V: Lanes>(self, token: V::Token);
}

/// How the backend is chosen. As a type, so that a program links only the backends it can reach.
pub trait Dispatch: Copy {
    fn run(self, work: impl VectorWork) -> Result<(), Error>;
    /// For kernels with no vector form.
    fn run_per_pixel(self, work: impl PixelWork) -> Result<(), Error>;
}

/// The fastest backend of this CPU.
#[derive(Clone, Copy)]
pub struct Fastest;

impl Dispatch for Fastest {
    #[inline(always)]
    fn run(self, work: impl VectorWork) -> Result<(), Error> {
        if let Some(work) = cpu::run_native(None, work) {
            if BUILD_HAS_VECTORS { work.vector::<Portable>(()) } else { work.autovec() }
        }
        Ok(())
    }

    #[inline(always)]
    fn run_per_pixel(self, work: impl PixelWork) -> Result<(), Error> {
        cpu::run_autovec(work);
        Ok(())
    }
}

impl Dispatch for Backend {
    #[inline(always)]
    fn run(self, work: impl VectorWork) -> Result<(), Error> {
        match self {
            Self::Scalar | Self::Autovec => return self.run_per_pixel(work),
            Self::Portable => work.vector::<Portable>(()),
            Self::Avx2 | Self::Avx512 | Self::Neon => {
                if cpu::run_native(Some(self), work).is_some() {
                    return Err(Error::BackendUnavailable(self.name()));
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn run_per_pixel(self, work: impl PixelWork) -> Result<(), Error> {
        match self {
            Self::Scalar => outlined(
                #[inline(always)]
                || work.scalar(),
            ),
            Self::Autovec => cpu::run_autovec(work),
            _ if self.is_available() => return Err(Error::BackendUnsupported(self.name())),
            _ => return Err(Error::BackendUnavailable(self.name())),
        }
        Ok(())
    }
}

/// Keeps a loop out of the dispatcher, whose other paths would pay for its registers and stack.
#[inline(never)]
pub(crate) fn outlined(work: impl FnOnce()) {
    work();
}

// In each `cpu`, `run_native` runs on the wanted backend, or on the widest one for `None`, and
// hands the work back if the CPU lacks it.

#[cfg(target_arch = "x86_64")]
pub(crate) mod cpu {
    use pulp::x86::{V3, V4};

    use super::{Backend, PixelWork, VectorWork, outlined};
    use crate::vector::{avx2::Avx2, avx512::Avx512};

    // Unlike pulp without std, cpufeatures also checks that the OS saves the wide registers.
    cpufeatures::new!(
        level3, "sse3", "ssse3", "sse4.1", "sse4.2", "popcnt", "avx", "avx2", "bmi1", "bmi2", "fma", "lzcnt"
    );
    cpufeatures::new!(level4, "avx512f", "avx512bw", "avx512cd", "avx512dq", "avx512vl");

    #[inline(always)]
    fn avx2() -> Option<V3> {
        // SAFETY: `level3` covers every feature of `V3` that x86-64 does not guarantee.
        level3::get().then(|| unsafe { V3::new_unchecked() })
    }

    #[inline(always)]
    fn avx512() -> Option<V4> {
        // SAFETY: `V4` is the features of `level3` and of `level4`.
        (level4::get() && level3::get()).then(|| unsafe { V4::new_unchecked() })
    }

    pub fn has(backend: Backend) -> bool {
        backend == Backend::Avx2 && avx2().is_some() || backend == Backend::Avx512 && avx512().is_some()
    }

    #[inline(always)]
    pub fn run_native<W: VectorWork>(wanted: Option<Backend>, work: W) -> Option<W> {
        if let (None | Some(Backend::Avx512), Some(token)) = (wanted, avx512()) {
            work.vector::<Avx512>(token);
        } else if let (None | Some(Backend::Avx2), Some(token)) = (wanted, avx2()) {
            work.vector::<Avx2>(token);
        } else {
            return Some(work);
        }
        None
    }

    #[inline(always)]
    pub fn run_autovec(work: impl PixelWork) {
        if let Some(token) = avx512() {
            token.vectorize(
                #[inline(always)]
                || work.autovec(),
            );
        } else if let Some(token) = avx2() {
            token.vectorize(
                #[inline(always)]
                || work.autovec(),
            );
        } else {
            outlined(
                #[inline(always)]
                || work.autovec(),
            );
        }
    }
}

#[cfg(not(target_arch = "x86_64"))]
pub(crate) mod cpu {
    use super::{Backend, PixelWork, VectorWork, outlined};

    #[cfg(target_arch = "aarch64")]
    cpufeatures::new!(advanced_simd, "neon");

    #[cfg(target_arch = "aarch64")]
    #[inline(always)]
    pub fn has(backend: Backend) -> bool {
        backend == Backend::Neon && advanced_simd::get()
    }

    #[cfg(not(target_arch = "aarch64"))]
    pub fn has(_: Backend) -> bool {
        false
    }

    #[cfg(target_arch = "aarch64")]
    #[inline(always)]
    pub fn run_native<W: VectorWork>(wanted: Option<Backend>, work: W) -> Option<W> {
        if !has(wanted.unwrap_or(Backend::Neon)) {
            return Some(work);
        }
        // SAFETY: `has` found NEON, the token's only feature.
        work.vector::<crate::vector::neon::Neon>(unsafe { pulp::aarch64::Neon::new_unchecked() });
        None
    }

    #[cfg(not(target_arch = "aarch64"))]
    #[inline(always)]
    pub fn run_native<W: VectorWork>(_: Option<Backend>, work: W) -> Option<W> {
        Some(work)
    }

    #[inline(always)]
    pub fn run_autovec(work: impl PixelWork) {
        outlined(
            #[inline(always)]
            || work.autovec(),
        );
    }
}
