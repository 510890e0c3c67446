//! What this CPU can run. A token is proof of one instruction set, and only detection makes one.

use core::sync::atomic::{AtomicU8, Ordering};

use crate::arch::hints::start_a_page;

// cpufeatures also checks that the OS saves the wide registers.
cpufeatures::new!(
    level3, "sse3", "ssse3", "sse4.1", "sse4.2", "popcnt", "avx", "avx2", "bmi1", "bmi2", "fma", "lzcnt"
);
cpufeatures::new!(level4, "avx512f", "avx512bw", "avx512cd", "avx512dq", "avx512vl");
cpufeatures::new!(ice_lake, "avx512vbmi");

/// All that a blit asks about the CPU, in one byte, since a short row would feel three loads.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) struct Cpu(u8);

static DETECTED: AtomicU8 = AtomicU8::new(Cpu::UNKNOWN.0);

impl Cpu {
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
    pub(super) fn avx2(self) -> Option<HasAvx2> {
        (self >= Self::AVX2).then_some(HasAvx2(()))
    }

    #[inline(always)]
    pub(super) fn avx512(self) -> Option<HasAvx512> {
        (self >= Self::AVX512_WITHOUT_VBMI).then_some(HasAvx512(()))
    }

    /// Skylake and Cascade Lake slow the whole program by a tenth while 512-bit vectors are in use.
    #[inline(always)]
    pub(super) fn keeps_its_clock_on_512_bits(self) -> bool {
        self >= Self::AVX512
    }
}

#[derive(Clone, Copy)]
pub struct HasAvx2(());

#[derive(Clone, Copy)]
pub struct HasAvx512(());

#[target_feature(enable = "avx2,bmi1,bmi2,fma,lzcnt,popcnt")]
#[inline]
pub(super) fn with_avx2(work: impl FnOnce()) {
    start_a_page();
    work();
}

#[target_feature(enable = "avx512f,avx512bw,avx512cd,avx512dq,avx512vl,bmi1,bmi2,lzcnt,popcnt")]
#[inline]
pub(super) fn with_avx512(work: impl FnOnce()) {
    start_a_page();
    work();
}
