//! What this CPU can run.

use core::sync::atomic::{AtomicU8, Ordering};

// cpufeatures also checks that the OS saves the wide registers.
cpufeatures::new!(
    level3, "sse3", "ssse3", "sse4.1", "sse4.2", "popcnt", "avx", "avx2", "bmi1", "bmi2", "fma", "lzcnt"
);
cpufeatures::new!(level4, "avx512f", "avx512bw", "avx512cd", "avx512dq", "avx512vl");
cpufeatures::new!(ice_lake, "avx512vbmi");

/// Each has all that those before it have.
#[derive(Clone, Copy)]
pub(crate) enum Level {
    Avx2 = 2,
    Avx512,
    Vbmi,
}

/// The CPU's level in one byte, since a short row would feel a load for each set of features. It is 0 until known.
static DETECTED: AtomicU8 = AtomicU8::new(0);

#[inline(always)]
pub(crate) fn has(level: Level) -> bool {
    let known = DETECTED.load(Ordering::Relaxed);
    known >= level as u8 || known == 0 && detect() >= level as u8
}

/// False until [`has`] is first asked. It spares a short row the registers that a call would cost.
#[inline(always)]
pub(crate) fn is_known_to_have(level: Level) -> bool {
    DETECTED.load(Ordering::Relaxed) >= level as u8
}

#[cold]
fn detect() -> u8 {
    let sets = [true, level3::get(), level4::get(), ice_lake::get()];
    let level = sets.into_iter().take_while(|&is_present| is_present).count() as u8;
    DETECTED.store(level, Ordering::Relaxed);
    level
}
