//! Shared libraries, loaded for good.

use anyhow::{Context, Result};

const HOMEBREW: [&str; 2] = ["/opt/homebrew/lib", "/usr/local/lib"];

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
        let load = |path: &str| unsafe { libloading::Library::new(path) };
        // The loader on macOS does not search where Homebrew installs.
        let in_homebrew = || {
            HOMEBREW
                .iter()
                .filter(|_| cfg!(target_os = "macos"))
                .find_map(|folder| load(&format!("{folder}/{name}")).ok())
        };
        let library = load(name)
            .or_else(|error| in_homebrew().ok_or(error))
            .with_context(|| format!("cannot load {name}"))?;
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
