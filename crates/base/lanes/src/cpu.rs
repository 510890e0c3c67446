//! What this CPU can run. A token is proof of one instruction set, and only detection makes one.

use crate::placement::start_a_page;

/// Whether the build's own instruction set has vectors.
pub(crate) const BUILD_HAS_VECTORS: bool =
    cfg!(any(target_feature = "sse2", target_feature = "simd128", neon_vectors));

#[cfg(x86_vectors)]
pub(crate) use x86::{HasAvx2, HasAvx512, Level};

#[cfg(x86_vectors)]
mod x86 {
    use core::sync::atomic::{AtomicU8, Ordering};

    use super::start_a_page;

    // cpufeatures also checks that the OS saves the wide registers.
    cpufeatures::new!(
        level3, "sse3", "ssse3", "sse4.1", "sse4.2", "popcnt", "avx", "avx2", "bmi1", "bmi2", "fma", "lzcnt"
    );
    cpufeatures::new!(level4, "avx512f", "avx512bw", "avx512cd", "avx512dq", "avx512vl");
    cpufeatures::new!(ice_lake, "avx512vbmi");

    /// All that a blit asks about the CPU, in one byte, since a short row would feel three loads.
    #[derive(Clone, Copy, PartialEq, PartialOrd)]
    pub struct Level(u8);

    static DETECTED: AtomicU8 = AtomicU8::new(Level::UNKNOWN.0);

    impl Level {
        const UNKNOWN: Self = Self(0);
        const SSE2: Self = Self(1);
        const AVX2: Self = Self(2);
        const AVX512_WITHOUT_VBMI: Self = Self(3);
        const AVX512: Self = Self(4);

        #[cold]
        fn detect() -> Self {
            let level = match (level3::get(), level4::get(), ice_lake::get()) {
                (false, _, _) => Self::SSE2,
                (true, false, _) => Self::AVX2,
                (true, true, false) => Self::AVX512_WITHOUT_VBMI,
                (true, true, true) => Self::AVX512,
            };
            DETECTED.store(level.0, Ordering::Relaxed);
            level
        }

        #[inline(always)]
        pub(crate) fn get() -> Self {
            match Self(DETECTED.load(Ordering::Relaxed)) {
                Self::UNKNOWN => Self::detect(),
                known => known,
            }
        }

        #[inline(always)]
        pub(crate) fn avx2(self) -> Option<HasAvx2> {
            (self >= Self::AVX2).then_some(HasAvx2(()))
        }

        #[inline(always)]
        pub(crate) fn avx512(self) -> Option<HasAvx512> {
            (self >= Self::AVX512_WITHOUT_VBMI).then_some(HasAvx512(()))
        }

        /// Skylake and Cascade Lake run a tenth slower while 512-bit vectors are in use.
        #[inline(always)]
        pub(crate) fn has_clock_penalty(self) -> bool {
            self == Self::AVX512_WITHOUT_VBMI
        }
    }

    #[derive(Clone, Copy)]
    pub struct HasAvx2(());

    #[derive(Clone, Copy)]
    pub struct HasAvx512(());

    impl HasAvx2 {
        #[inline(always)]
        pub(crate) fn detect() -> Option<Self> {
            Level::get().avx2()
        }

        /// Runs `work`, which must be inlined, with the instructions enabled.
        #[inline(always)]
        pub(crate) fn vectorize(self, work: impl FnOnce()) {
            #[target_feature(enable = "avx2,bmi1,bmi2,fma,lzcnt,popcnt")]
            #[inline]
            fn enabled(work: impl FnOnce()) {
                start_a_page();
                work();
            }
            // SAFETY: `level3` covers these features and all that they imply.
            unsafe { enabled(work) }
        }
    }

    impl HasAvx512 {
        #[inline(always)]
        pub(crate) fn detect() -> Option<Self> {
            Level::get().avx512()
        }

        /// Runs `work`, which must be inlined, with the instructions enabled.
        #[inline(always)]
        pub(crate) fn vectorize(self, work: impl FnOnce()) {
            #[target_feature(enable = "avx512f,avx512bw,avx512cd,avx512dq,avx512vl,bmi1,bmi2,lzcnt,popcnt")]
            #[inline]
            fn enabled(work: impl FnOnce()) {
                start_a_page();
                work();
            }
            // SAFETY: `level3` and `level4` cover these features, and every CPU with them has all that they imply.
            unsafe { enabled(work) }
        }
    }
}

/// The build itself requires NEON, so there is nothing to detect.
#[cfg(neon_vectors)]
#[derive(Clone, Copy)]
pub struct HasNeon;

/// Runs `work`, which must be inlined, with the widest vectors that the CPU has enabled.
#[inline(always)]
pub(crate) fn with_widest_vectors(work: impl FnOnce()) {
    #[cfg(x86_vectors)]
    if let Some(token) = HasAvx512::detect() {
        return token.vectorize(work);
    } else if let Some(token) = HasAvx2::detect() {
        return token.vectorize(work);
    }
    start_a_page();
    work();
}
