//! Result files, named so that they can stand side by side.

use std::collections::HashMap;
use std::path::PathBuf;

use blit_measure::records::ResultFile;

use crate::cpu_names;

pub struct Run {
    /// The label or a familiar name, or the file's own name if others would share that.
    pub name: String,
    pub path: PathBuf,
    pub results: ResultFile,
}

pub fn familiar_name(results: &ResultFile) -> String {
    results.label.clone().unwrap_or_else(|| cpu_names::short_name(&results.machine))
}

fn tally(names: impl Iterator<Item = String>) -> HashMap<String, usize> {
    let mut counts = HashMap::new();
    names.for_each(|name| *counts.entry(name).or_default() += 1);
    counts
}

pub fn named_runs(files: Vec<(PathBuf, ResultFile)>) -> Vec<Run> {
    let stem = |path: &PathBuf| path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let familiar = tally(files.iter().map(|(_, results)| familiar_name(results)));
    let stems = tally(files.iter().map(|(path, _)| stem(path)));
    let named = |(path, results): (PathBuf, ResultFile)| {
        let name = match familiar_name(&results) {
            only if familiar[&only] == 1 => only,
            _ if stems[&stem(&path)] == 1 => stem(&path),
            _ => path.display().to_string(),
        };
        Run { name, path, results }
    };
    files.into_iter().map(named).collect()
}

impl Run {
    /// The name, and why its times do not stand level with the others, if so.
    pub fn marked_name(&self) -> String {
        match self.results.why_unranked() {
            Some(reason) => format!("{} ({reason})", self.name),
            None => self.name.clone(),
        }
    }
}
