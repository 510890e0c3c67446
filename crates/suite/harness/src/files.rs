//! Reading and writing the suite's files.

use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use atomic_write_file::AtomicWriteFile;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

/// The version of both the result file and the accuracy baseline.
pub const SCHEMA: u64 = 1;

/// A file that takes its name only when it is committed.
fn stage(path: &Path, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<AtomicWriteFile> {
    let staged = || -> Result<AtomicWriteFile> {
        // Renaming over a device or a pipe would replace it.
        ensure!(!path.exists() || path.is_file(), "it is not a regular file");
        let mut writer = BufWriter::new(AtomicWriteFile::open(path)?);
        fill(&mut writer)?;
        Ok(writer.into_inner().map_err(|error| error.into_error())?)
    };
    staged().with_context(|| format!("cannot write {}", path.display()))
}

/// Finds out before a long run whether its result could be saved.
pub fn check_writable(path: &Path) -> Result<()> {
    stage(path, |_| Ok(())).map(drop)
}

/// Writes the file whole or not at all.
pub fn write_with(path: &Path, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    stage(path, fill)?.commit().with_context(|| format!("cannot write {}", path.display()))
}

pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    write_with(path, |writer| Ok(writer.write_all(bytes)?))
}

pub fn write_json(path: &Path, value: &impl Serialize) -> Result<()> {
    write(path, (serde_json::to_string_pretty(value)? + "\n").as_bytes())
}

/// Reads a file of some `kind`, which its top-level `key` tells from other JSON.
pub fn read_json<T: DeserializeOwned>(path: &Path, kind: &str, key: &str) -> Result<T> {
    let read = || -> Result<T> {
        let bytes = std::fs::read(path)?;
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        ensure!(!text.trim().is_empty(), "the file is empty");
        let value: Value = match serde_json::from_str(&text) {
            Err(error) if error.is_eof() => bail!("the file is truncated: {error}"),
            parsed => parsed.context("the file is not JSON")?,
        };
        match value["schema"].as_u64() {
            Some(SCHEMA) if value.get(key).is_some() => {}
            Some(newer) if newer > SCHEMA => {
                bail!("its schema {newer} is newer than {SCHEMA}: upgrade blitbench")
            }
            _ => bail!("it is not a Blitbench {kind}, which has \"schema\": {SCHEMA} and \"{key}\""),
        }
        serde_json::from_str(&text).with_context(|| format!("it is not a valid {kind}"))
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}
