use std::io::{BufWriter, Read, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use blit_output::Target;
use serde::Serialize;

use super::Kind;
use super::read::kind_of;
use crate::interrupt;

/// A path that was found fit to write, before the work that fills it.
#[derive(Debug)]
pub struct Output {
    /// As the user gave it.
    path: PathBuf,
    target: Target,
}

impl Output {
    /// Refuses a path that cannot be written, is one of `inputs`, or holds another kind of file.
    pub fn new(path: &Path, kind: Kind, inputs: &[&Path]) -> Result<Self> {
        Self::checked(path, kind, inputs).with_context(|| format!("cannot write {}", path.display()))
    }

    fn checked(path: &Path, kind: Kind, inputs: &[&Path]) -> Result<Self> {
        let target = Target::new(path)?;
        if target.path().exists() {
            ensure!(!inputs.iter().any(|input| target.is(input)), "it is also an input, which would be lost");
            let (found, start) = (kind_of(target.path()), target.start()?);
            if let Some(other) = found.filter(|&other| other != kind) {
                bail!("it is a Blitbench {}, which would be lost", other.name());
            }
            let may_be_of_kind = match kind {
                // Its extension names a picture, and raw pixels can be any bytes.
                Kind::Picture => true,
                Kind::Report => start.trim_ascii_start().starts_with(b"<"),
                _ => found == Some(kind),
            };
            ensure!(start.is_empty() || may_be_of_kind, "it is no {}, and would be lost", kind.name());
        }
        Ok(Self { path: path.into(), target })
    }

    /// Whether `other` leads to the same file.
    pub fn is(&self, other: &Path) -> bool {
        self.target.is(other)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        self.replace(&mut { bytes }).with_context(|| format!("cannot write {}", self.path.display()))
    }

    /// For a long piece of work. It goes to a file with no name first, so that an interruption leaves nothing.
    pub fn write_with(&self, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        let write = || -> Result<()> {
            let mut writer = BufWriter::new(self.target.scratch_file()?);
            fill(&mut writer)?;
            let mut filled = writer.into_inner().map_err(|error| error.into_error())?;
            filled.rewind()?;
            self.replace(&mut filled)
        };
        write().with_context(|| format!("cannot write {}", self.path.display()))
    }

    fn replace(&self, contents: &mut impl Read) -> Result<()> {
        interrupt::after(|| self.target.replace(contents))
    }
}

pub fn write_json(path: &Path, kind: Kind, value: &impl Serialize) -> Result<()> {
    Output::new(path, kind, &[])?.write((serde_json::to_string_pretty(value)? + "\n").as_bytes())
}
