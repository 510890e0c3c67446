use core::fmt;

use crate::dispatch::cpu;

/// The instructions that a kernel runs on. All give the same bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Backend {
    /// One pixel at a time, with vectorisation prevented.
    Scalar,
    /// The per-pixel code as the compiler vectorises it for this CPU's widest instruction set.
    Autovec,
    /// 128-bit vectors of whatever the build targets: SSE2, NEON or wasm SIMD.
    Portable,
    /// x86-64 with AVX2.
    Avx2,
    /// x86-64 with AVX-512 F, BW, CD, DQ and VL.
    Avx512,
    /// AArch64 NEON.
    Neon,
}

impl Backend {
    /// Every backend, whether or not this CPU has it.
    pub const ALL: &'static [Self] =
        &[Self::Scalar, Self::Autovec, Self::Portable, Self::Avx2, Self::Avx512, Self::Neon];

    /// The lower-case name that the command line and result files use.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Scalar => "scalar",
            Self::Autovec => "autovec",
            Self::Portable => "portable",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
            Self::Neon => "neon",
        }
    }

    /// The backend with this [`name`](Self::name).
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|backend| backend.name() == name)
    }

    /// Whether this CPU and its operating system can run the backend.
    pub fn is_available(self) -> bool {
        matches!(self, Self::Scalar | Self::Autovec | Self::Portable) || cpu::has(self)
    }

    /// The backend that kernels use unless told otherwise.
    pub fn best() -> Self {
        let fallback = if crate::dispatch::BUILD_HAS_VECTORS { Self::Portable } else { Self::Autovec };
        [Self::Avx512, Self::Avx2, Self::Neon]
            .into_iter()
            .find(|&backend| cpu::has(backend))
            .unwrap_or(fallback)
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
