//! Result files side by side.

mod across_cpus;
mod before_after;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::Results;
pub use across_cpus::{across_cpus, ranks};
pub use before_after::{BeforeAfter, DEFAULT_THRESHOLD_PERCENT};

/// A result file, and a name that tells it from the others.
pub struct Run {
    pub name: String,
    pub path: PathBuf,
    pub results: Results,
}

/// Reads files, and the `.json` files in folders.
pub fn read_runs(paths: &[PathBuf]) -> Result<Vec<Run>> {
    let mut runs: Vec<Run> = Vec::new();
    for path in paths {
        for path in if path.is_dir() { files_in(path)? } else { vec![path.clone()] } {
            let results = Results::read(&path)?;
            let namesakes = runs.iter().filter(|run| run.results.name() == results.name()).count();
            let name = if namesakes == 0 {
                results.name()
            } else {
                format!("{}, run {}", results.name(), namesakes + 1)
            };
            runs.push(Run { name, path, results });
        }
    }
    Ok(runs)
}

fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let listing = folder.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut files: Vec<PathBuf> = listing.with_context(|| format!("cannot read {}", folder.display()))?;
    files.retain(|path| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json")));
    files.sort();
    ensure!(!files.is_empty(), "the folder {} has no .json files", folder.display());
    Ok(files)
}

pub fn geometric_mean(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.into_iter().fold((0.0, 0), |(sum, count), value| (sum + value.ln(), count + 1));
    (count > 0).then(|| (sum / f64::from(count)).exp())
}

fn unranked_notes<'a>(runs: impl IntoIterator<Item = &'a Run>) -> Vec<String> {
    let note =
        |run: &Run| Some(format!("{} is {}, so it is not ranked.", run.name, run.results.why_unranked()?));
    runs.into_iter().filter_map(note).collect()
}
