//! Shared libraries, loaded for good.

use anyhow::{Context, Result};

pub(crate) struct Library(&'static libloading::Library);

impl Library {
    /// Takes the file's name on Linux, macOS and Windows.
    pub fn open([linux, macos, windows]: [&str; 3]) -> Result<Self> {
        let name = match std::env::consts::OS {
            "macos" => macos,
            "windows" => windows,
            _ => linux,
        };
        // SAFETY: these libraries' initialisers only detect the CPU, and they are never unloaded.
        let library =
            unsafe { libloading::Library::new(name) }.ok().with_context(|| format!("cannot load {name}"))?;
        Ok(Self(Box::leak(Box::new(library))))
    }

    /// # Safety
    /// `F` must be a pointer to the function's C signature.
    pub unsafe fn function<F: Copy>(&self, name: &str) -> Result<F> {
        // SAFETY: the caller's promise, and the library outlives every copy of the pointer.
        let symbol = unsafe { self.0.get::<F>(name) };
        Ok(*symbol.with_context(|| format!("it has no {name}"))?)
    }
}
