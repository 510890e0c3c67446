//! The one table of backends. Dispatch, the floor, the reports and a machine's identity all read it.

use core::fmt;

use crate::arch;
use crate::vector::Lanes;

/// A blit that can run a pixel or a word at a time.
pub trait PixelWork {
    fn scalar(self);
    fn swar(self);
    fn autovec(self, is_named: bool);
}

/// A blit that can also run on vectors.
pub trait VectorWork: PixelWork {
    fn vector<V: Lanes>(self, token: V::Token);
    /// Whether its rows are long enough for `V` to beat the next backend of the table.
    fn suits<V: Lanes>(&self) -> bool;
}

struct Facts {
    name: &'static str,
    summary: &'static str,
    vector_bytes: usize,
    cpu_feature: &'static str,
}

// A macro, because a row declares a variant and names a type.
macro_rules! backends {
    (
        vectors { $(
            #[doc = $doc:literal]
            $vector:ident, $name:literal, $bytes:literal, $feature:literal, $cfg:meta => $lanes:ty;
        )* }
        per_pixel { $(#[doc = $plain_doc:literal] $plain:ident, $plain_name:literal;)* }
    ) => {
        /// The instructions that a kernel runs on. All give the same bits.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Backend {
            $(#[doc = $doc] $vector,)*
            $(#[doc = $plain_doc] $plain,)*
        }

        impl Backend {
            /// Every backend, whether or not this CPU has it, from the plainest to the most preferred.
            pub const ALL: &'static [Self] = &{
                let mut all = [$(Self::$vector,)* $(Self::$plain,)*];
                all.reverse();
                all
            };

            const fn facts(self) -> Facts {
                match self {
                    $(Self::$vector => Facts { name: $name, summary: $doc, vector_bytes: $bytes, cpu_feature: $feature },)*
                    $(Self::$plain => Facts { name: $plain_name, summary: $plain_doc, vector_bytes: 0, cpu_feature: "" },)*
                }
            }

            /// Whether this CPU and its operating system can run the backend.
            pub fn is_available(self) -> bool {
                match self {
                    $(#[cfg($cfg)] Self::$vector => <$lanes>::detect().is_some(),)*
                    _ => self.vector_bytes() == 0,
                }
            }

            /// The backend that kernels use unless told otherwise. Short rows may get a narrower one. The few
            /// kernels that say that they have no vector backends use a per-pixel one, and refuse this in `on`.
            #[inline]
            pub fn best() -> Self {
                $(#[cfg($cfg)] if <$lanes>::is_default() && Self::$vector.is_available() {
                    return Self::$vector;
                })*
                Self::Swar
            }

            /// Gives the work back if this is no vector backend of this CPU.
            #[inline(always)]
            pub(crate) fn run_on_vectors<W: VectorWork>(self, work: W) -> Result<(), W> {
                $(#[cfg($cfg)] if self == Self::$vector && let Some(token) = <$lanes>::detect() {
                    work.vector::<$lanes>(token);
                    return Ok(());
                })*
                Err(work)
            }
        }

        #[inline(always)]
        pub(crate) fn run_on_fastest(work: impl VectorWork) {
            $(#[cfg($cfg)] if <$lanes>::is_default()
                && let Some(token) = <$lanes>::detect()
                && work.suits::<$lanes>()
            {
                return work.vector::<$lanes>(token);
            })*
            if const { !arch::BUILD_HAS_VECTORS } {
                work.swar();
            }
        }

        /// Runs `work`, which must be inlined, with the CPU's widest vectors enabled. Unless a backend is named, no wider than the default's.
        #[inline(always)]
        #[allow(unused_variables, reason = "a build may have no vectors")]
        pub fn with_widest_vectors(is_named: bool, work: impl FnOnce()) {
            $(#[cfg($cfg)] if (is_named || <$lanes>::is_default()) && let Some(token) = <$lanes>::detect() {
                return <$lanes>::vectorize(token, work);
            })*
            work();
        }
    };
}

// The most preferred comes first. After the variant come its name, the bytes of its vectors, its name among a
// machine's features, and which builds have which type for it.
backends! {
    vectors {
        /// x86-64 with AVX-512 F, BW, CD, DQ and VL. On Skylake and Cascade Lake it runs only by name.
        Avx512, "avx512", 64, "avx512bw", x86_vectors => arch::x86::avx512::Avx512;
        /// x86-64 with AVX2.
        Avx2, "avx2", 32, "avx2", x86_vectors => arch::x86::avx2::Avx2;
        /// ARM's NEON. On 32-bit ARM it needs the feature `nightly`.
        Neon, "neon", 16, "neon", any(neon_vectors, neon_32) => arch::arm::Neon;
        /// The vectors of the Cortex-M55 and M85. It needs the feature `nightly`.
        Helium, "helium", 16, "mve", helium => arch::arm::Helium;
        /// 128-bit vectors of whatever the build targets: SSE2, NEON or wasm SIMD.
        Portable, "portable", 16, "", portable_vectors => arch::portable::Portable;
    }
    per_pixel {
        /// The per-pixel code as the compiler vectorises it for this CPU's widest instruction set.
        Autovec, "autovec";
        /// Several pixels in an ordinary register, where a kernel gains from that.
        Swar, "swar";
        /// One pixel at a time, with vectorisation prevented.
        Scalar, "scalar";
    }
}

impl Backend {
    /// The lower-case name that the command line and result files use.
    pub const fn name(self) -> &'static str {
        self.facts().name
    }

    /// The backend with this [`name`](Self::name).
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|backend| backend.name() == name)
    }

    #[doc(hidden)]
    pub const fn summary(self) -> &'static str {
        self.facts().summary.trim_ascii_start()
    }

    /// It is 0 for a backend that runs the per-pixel code.
    #[doc(hidden)]
    pub const fn vector_bytes(self) -> usize {
        self.facts().vector_bytes
    }

    /// Whether it uses no vector instruction, not even one that the compiler chose.
    #[doc(hidden)]
    pub const fn is_without_vectors(self) -> bool {
        matches!(self, Self::Scalar | Self::Swar)
    }

    /// Whether it has AVX-512's permutes across a whole vector. Some CPUs lower their clock for it.
    #[doc(hidden)]
    pub const fn is_avx512(self) -> bool {
        matches!(self, Self::Avx512)
    }

    /// The names of what this CPU has that a backend needs.
    #[doc(hidden)]
    pub fn cpu_features() -> impl Iterator<Item = &'static str> {
        let available = Self::ALL.iter().filter(|backend| backend.is_available());
        available.map(|backend| backend.facts().cpu_feature).filter(|feature| !feature.is_empty())
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
