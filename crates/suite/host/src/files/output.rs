use std::fs;
use std::io::{BufWriter, Read, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::Serialize;
use tempfile::NamedTempFile;

use super::Kind;
use super::read::kind_of;
use crate::interrupt;

/// Linux gives up after as many.
const MOST_LINKS: usize = 40;

/// A path that was found fit to write, before the work that fills it.
#[derive(Debug)]
pub struct Output {
    /// As the user gave it.
    path: PathBuf,
    /// With every link followed.
    target: PathBuf,
}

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

impl Output {
    /// Refuses a path that cannot be written, is one of `inputs`, or holds another kind of file.
    pub fn new(path: &Path, kind: Kind, inputs: &[&Path]) -> Result<Self> {
        Self::checked(path, kind, inputs).with_context(|| format!("cannot write {}", path.display()))
    }

    fn checked(path: &Path, kind: Kind, inputs: &[&Path]) -> Result<Self> {
        let is_folder =
            path.is_dir() || path.as_os_str().to_string_lossy().ends_with(std::path::is_separator);
        ensure!(!is_folder, "it names a folder, and a file is needed");
        // Renaming over a device or a pipe would replace it.
        ensure!(!path.exists() || path.is_file(), "it is not a regular file");
        let output = Self { path: path.into(), target: resolved(path)? };
        if let Ok(existing) = output.target.metadata() {
            ensure!(!existing.permissions().readonly(), "it is read-only");
            ensure!(!inputs.iter().any(|input| output.is(input)), "it is also an input, which would be lost");
            if let Some(other) = kind_of(&output.target).filter(|&other| other != kind) {
                bail!("it is a Blitbench {}, which would be lost", other.name());
            }
            ensure!(
                existing.len() == 0 || output.may_be(kind)?,
                "it is no {}, and would be lost",
                kind.name()
            );
        }
        tempfile::tempfile_in(output.folder())?;
        Ok(output)
    }

    fn may_be(&self, kind: Kind) -> Result<bool> {
        let mut start = Vec::new();
        fs::File::open(&self.target)?.take(64).read_to_end(&mut start)?;
        Ok(match kind {
            // Its extension names a picture, and raw pixels can be any bytes.
            Kind::Picture => true,
            Kind::Report => start.trim_ascii_start().starts_with(b"<"),
            _ => kind_of(&self.target) == Some(kind),
        })
    }

    /// Whether `other` leads to the same file.
    pub fn is(&self, other: &Path) -> bool {
        resolved(other).is_ok_and(|other| other == self.target)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    fn folder(&self) -> &Path {
        self.target.parent().unwrap_or(Path::new("."))
    }

    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        self.replace(&mut { bytes }).with_context(|| format!("cannot write {}", self.path.display()))
    }

    /// For a long piece of work. It goes to a file with no name first, so that an interruption leaves nothing.
    pub fn write_with(&self, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        let write = || -> Result<()> {
            let mut writer = BufWriter::new(tempfile::tempfile_in(self.folder())?);
            fill(&mut writer)?;
            let mut filled = writer.into_inner().map_err(|error| error.into_error())?;
            filled.rewind()?;
            self.replace(&mut filled)
        };
        write().with_context(|| format!("cannot write {}", self.path.display()))
    }

    /// Whole or not at all. The file keeps its mode, and what a crash could leave is in plain sight.
    fn replace(&self, contents: &mut impl Read) -> Result<()> {
        interrupt::after(|| self.stage_and_rename(contents))
    }

    fn stage_and_rename(&self, contents: &mut impl Read) -> Result<()> {
        let create = |path: &Path| fs::File::options().write(true).create_new(true).open(path);
        let mut staged: NamedTempFile = tempfile::Builder::new()
            .prefix("blitbench-")
            .suffix(".partial")
            .make_in(self.folder(), create)?;
        std::io::copy(contents, staged.as_file_mut())?;
        if let Ok(existing) = self.target.metadata() {
            staged.as_file().set_permissions(existing.permissions())?;
        }
        staged.as_file().sync_all()?;
        staged.persist(&self.target)?;
        Ok(())
    }
}

pub fn write_json(path: &Path, kind: Kind, value: &impl Serialize) -> Result<()> {
    Output::new(path, kind, &[])?.write((serde_json::to_string_pretty(value)? + "\n").as_bytes())
}
