//! What this CPU can run. A token is proof of one instruction set, and only detection makes one.

/// Whether the build's own instruction set has vectors.
pub(crate) const BUILD_HAS_VECTORS: bool =
    cfg!(any(target_feature = "sse2", target_feature = "simd128", neon_vectors));

#[cfg(x86_vectors)]
pub(crate) use x86::{HasAvx2, HasAvx512};

#[cfg(x86_vectors)]
mod x86 {
    // cpufeatures also checks that the OS saves the wide registers.
    cpufeatures::new!(
        level3, "sse3", "ssse3", "sse4.1", "sse4.2", "popcnt", "avx", "avx2", "bmi1", "bmi2", "fma", "lzcnt"
    );
    cpufeatures::new!(level4, "avx512f", "avx512bw", "avx512cd", "avx512dq", "avx512vl");
    cpufeatures::new!(ice_lake, "avx512vbmi");

    #[derive(Clone, Copy)]
    pub struct HasAvx2(());

    #[derive(Clone, Copy)]
    pub struct HasAvx512(());

    impl HasAvx2 {
        #[inline(always)]
        pub(crate) fn detect() -> Option<Self> {
            if level3::get() { Some(Self(())) } else { None }
        }

        /// Runs `work`, which must be inlined, with the instructions enabled.
        #[inline(always)]
        pub(crate) fn vectorize(self, work: impl FnOnce()) {
            #[target_feature(enable = "avx2,bmi1,bmi2,fma,lzcnt,popcnt")]
            #[inline]
            fn enabled(work: impl FnOnce()) {
                work();
            }
            // SAFETY: `level3` covers these features and all that they imply.
            unsafe { enabled(work) }
        }
    }

    impl HasAvx512 {
        /// Skylake and Cascade Lake, the CPUs without VBMI, run a tenth slower while 512-bit vectors are in use.
        #[inline(always)]
        pub(crate) fn lowers_the_clock(self) -> bool {
            !ice_lake::get()
        }

        #[inline(always)]
        pub(crate) fn detect() -> Option<Self> {
            if level4::get() && level3::get() { Some(Self(())) } else { None }
        }

        /// Runs `work`, which must be inlined, with the instructions enabled.
        #[inline(always)]
        pub(crate) fn vectorize(self, work: impl FnOnce()) {
            #[target_feature(enable = "avx512f,avx512bw,avx512cd,avx512dq,avx512vl,bmi1,bmi2,lzcnt,popcnt")]
            #[inline]
            fn enabled(work: impl FnOnce()) {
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
    work();
}
