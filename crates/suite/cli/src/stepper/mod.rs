//! Runs a call one instruction at a time. It works on x86-64 Linux alone, and finds nothing elsewhere.

#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
mod digest;
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
mod listing;
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
mod steps;

#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
pub use {digest::digest, listing::inner_loops};

#[cfg(not(all(target_os = "linux", target_arch = "x86_64")))]
pub fn digest(_most_steps: usize, _work: &mut dyn FnMut()) -> Option<crate::call_digest::CallDigest> {
    None
}

#[cfg(not(all(target_os = "linux", target_arch = "x86_64")))]
pub fn inner_loops(_pixels: usize, _work: &mut dyn FnMut()) -> anyhow::Result<String> {
    anyhow::bail!("`asm` steps through the code, which works only on x86-64 Linux")
}
