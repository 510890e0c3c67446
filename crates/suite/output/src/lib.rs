//! Writes a file whole or not at all. This crate is internal to the suite and has no stable API.
#![doc(hidden)]
#![forbid(unsafe_code)]

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

/// Linux gives up after as many.
const MOST_LINKS: usize = 40;

/// A path that was found fit to write, with every link followed.
#[derive(Debug)]
pub struct Target(PathBuf);

/// The file that a path leads to, which need not exist yet.
fn resolved(path: &Path) -> Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else { bail!("it names no file") };
        let folder = folder.canonicalize().context("its folder cannot be found")?;
        match fs::read_link(&path) {
            Ok(next) => path = folder.join(next),
            Err(_) => return Ok(path.canonicalize().unwrap_or(folder.join(name))),
        }
    }
    bail!("its links go round in a circle")
}

impl Target {
    pub fn new(path: &Path) -> Result<Self> {
        let is_folder =
            path.is_dir() || path.as_os_str().to_string_lossy().ends_with(std::path::is_separator);
        ensure!(!is_folder, "it names a folder, and a file is needed");
        // Renaming over a device or a pipe would replace it.
        ensure!(!path.exists() || path.is_file(), "it is not a regular file");
        let target = Self(resolved(path)?);
        ensure!(
            !target.0.metadata().is_ok_and(|existing| existing.permissions().readonly()),
            "it is read-only"
        );
        target.scratch_file()?;
        Ok(target)
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Whether `other` leads to the same file.
    pub fn is(&self, other: &Path) -> bool {
        resolved(other).is_ok_and(|other| other == self.0)
    }

    /// The first bytes of the file that would be replaced. There are none if it does not exist.
    pub fn start(&self) -> Result<Vec<u8>> {
        let mut start = Vec::new();
        if self.0.exists() {
            fs::File::open(&self.0)?.take(64).read_to_end(&mut start)?;
        }
        Ok(start)
    }

    fn folder(&self) -> &Path {
        self.0.parent().unwrap_or(Path::new("."))
    }

    /// A file with no name, in the same folder.
    pub fn scratch_file(&self) -> Result<fs::File> {
        Ok(tempfile::tempfile_in(self.folder())?)
    }

    /// The file keeps its mode, and what a crash could leave is in plain sight.
    pub fn replace(&self, contents: &mut impl Read) -> Result<()> {
        let create = |path: &Path| fs::File::options().write(true).create_new(true).open(path);
        let mut staged = tempfile::Builder::new()
            .prefix("blitbench-")
            .suffix(".partial")
            .make_in(self.folder(), create)?;
        std::io::copy(contents, staged.as_file_mut())?;
        if let Ok(existing) = self.0.metadata() {
            staged.as_file().set_permissions(existing.permissions())?;
        }
        staged.as_file().sync_all()?;
        staged.persist(&self.0)?;
        Ok(())
    }
}
