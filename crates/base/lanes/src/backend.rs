use core::fmt;

use crate::cpu;

/// The instructions that a kernel runs on. All give the same bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Backend {
    /// One pixel at a time, with vectorisation prevented.
    Scalar,
    /// The per-pixel code as the compiler vectorises it for this CPU's widest instruction set.
    Autovec,
    /// 128-bit vectors of whatever the build targets: SSE2, NEON or wasm SIMD. An x86-64 build
    /// without SSE2 lacks it.
    Portable,
    /// x86-64 with AVX2.
    Avx2,
    /// x86-64 with AVX-512 F, BW, CD, DQ and VL.
    Avx512,
    /// AArch64 NEON.
    Neon,
    /// Several pixels in an ordinary register: two 16-bit ones on a 32-bit CPU, and four on a 64-bit one.
    /// A kernel that gains nothing from that runs its per-pixel code.
    Swar,
}

impl Backend {
    /// Every backend, whether or not this CPU has it.
    pub const ALL: &'static [Self] =
        &[Self::Scalar, Self::Autovec, Self::Portable, Self::Avx2, Self::Avx512, Self::Neon, Self::Swar];

    /// The lower-case name that the command line and result files use.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Scalar => "scalar",
            Self::Autovec => "autovec",
            Self::Portable => "portable",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
            Self::Neon => "neon",
            Self::Swar => "swar",
        }
    }

    #[doc(hidden)]
    pub fn summary(self) -> &'static str {
        ""
    }

    /// The backend with this [`name`](Self::name).
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|backend| backend.name() == name)
    }

    /// Whether this CPU and its operating system can run the backend.
    pub fn is_available(self) -> bool {
        match self {
            Self::Scalar | Self::Swar | Self::Autovec => true,
            Self::Portable => cfg!(portable_vectors),
            #[cfg(x86_vectors)]
            Self::Avx2 => cpu::HasAvx2::detect().is_some(),
            #[cfg(x86_vectors)]
            Self::Avx512 => cpu::HasAvx512::detect().is_some(),
            #[cfg(not(x86_vectors))]
            Self::Avx2 | Self::Avx512 => false,
            Self::Neon => cfg!(neon_vectors),
        }
    }

    /// The backend that kernels use unless told otherwise. Where it is AVX-512, a blit that is faster on
    /// AVX2 uses that: one with short rows, or on Skylake one that only waits for memory.
    pub fn best() -> Self {
        let fallback = if cpu::BUILD_HAS_VECTORS { Self::Portable } else { Self::Swar };
        [Self::Avx512, Self::Avx2, Self::Neon]
            .into_iter()
            .find(|backend| backend.is_available())
            .unwrap_or(fallback)
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
