//! Each kernel's error against the real-valued blend, a digest of its output, and the baseline that keeps them.

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::path::Path;

use anyhow::{Result, ensure};
use blit_measure::records::{Entry, SCHEMA};
use blit_measure::{Backend, DEFAULT_BACKEND, Job, Origin};
use blit_report::table::unique;
use rayon::prelude::*;
use regex::Regex;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::files::{self, Kind};
use crate::{crash, progress};

/// The outcome of [`Suite::accuracy`](crate::Suite::accuracy), or a baseline. It prints as tables.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Accuracy {
    schema: u64,
    #[doc(hidden)]
    pub entries: Vec<Entry>,
    /// A line for each of the library's backends whose output differs from its first one's.
    #[doc(hidden)]
    #[serde(skip)]
    pub disagreements: Vec<String>,
    #[serde(skip)]
    filters: Vec<Regex>,
    /// The peers' names. Their output depends on their version, so no baseline holds it.
    #[serde(skip)]
    peers: HashSet<String>,
}

/// How far one job's output is from the real-valued result, in steps of a colour channel.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ErrorFigures {
    /// The error that is farthest below the true value, as a negative number.
    pub lowest: f64,
    /// The error that is farthest above it.
    pub highest: f64,
    /// The mean size of the errors.
    pub mean: f64,
    /// The mean of the errors with their signs.
    pub bias: f64,
    /// The percentage of results that are not the nearest value.
    pub not_nearest_percent: f64,
}

impl fmt::Display for Accuracy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        blit_report::accuracy_sheet(&self.entries).fmt(f)
    }
}

pub(crate) fn measure(jobs: &[Job], filters: Vec<Regex>) -> Result<Accuracy> {
    let bar = progress::bar("measuring accuracy", jobs.len());
    let measure_job =
        |job: &Job| blit_measure::accuracy::measure(&crash::named(job, "while its accuracy was measured"));
    let measured = jobs.par_iter().with_max_len(1).map(measure_job).inspect(|_| bar.inc(1));
    let peers = jobs.iter().flat_map(|job| &job.cases).filter(|case| case.origin == Origin::Peer);
    let peers = peers.map(|case| case.backend.clone()).collect();
    let mut accuracy =
        Accuracy { schema: SCHEMA, entries: Vec::new(), disagreements: Vec::new(), filters, peers };
    for job in measured.collect::<Result<Vec<_>>>()? {
        accuracy.entries.extend(job.entries);
        accuracy.disagreements.extend(job.disagreements);
    }
    Ok(accuracy)
}

fn values(entry: &Entry) -> Map<String, Value> {
    let mut values = json!(entry.figures).as_object().cloned().unwrap_or_default();
    values.insert("digest".into(), json!(entry.digest));
    values
}

impl Accuracy {
    /// Reads a baseline.
    ///
    /// # Errors
    /// A file that is no baseline, has no entries, or has one entry twice.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        let baseline: Self = files::read_json(path.as_ref(), Kind::Baseline)?;
        let file = path.as_ref().display();
        ensure!(
            !baseline.entries.is_empty(),
            "cannot read {file}: it has no entries, so it would gate nothing"
        );
        let mut seen = HashSet::new();
        for id in baseline.entries.iter().map(|entry| entry.id().to_string()) {
            ensure!(seen.insert(id.clone()), "cannot read {file}: it has {id} twice");
        }
        Ok(baseline)
    }

    /// Writes the figures and digests as a baseline, whole or not at all. Peers stay out of it.
    ///
    /// # Errors
    /// A path that cannot be written, or nothing to write.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<()> {
        let entries: Vec<Entry> = self.gated().cloned().collect();
        ensure!(!entries.is_empty(), "a baseline of these cases would be empty, since peers stay out of it");
        files::write_json(path.as_ref(), Kind::Baseline, &Self { entries, ..self.clone() })
    }

    /// The figures of `kernel/format` for the library, or of `kernel/format/name` for your function.
    /// A variant comes last. It is `None` for a job with no real-valued result.
    pub fn figures(&self, id: &str) -> Option<ErrorFigures> {
        let figures = self.entry(id)?.figures.as_ref()?;
        Some(ErrorFigures {
            lowest: figures.min_error,
            highest: figures.max_error,
            mean: figures.mean_error,
            bias: figures.bias,
            not_nearest_percent: figures.not_nearest_percent,
        })
    }

    /// The digest of a job's output for fixed inputs, by the same id as for [`figures`](Self::figures).
    pub fn digest(&self, id: &str) -> Option<&str> {
        Some(&self.entry(id)?.digest)
    }

    /// A line for each figure or digest that is not the baseline's, and for each entry that only one side
    /// has. An entry of the baseline that the suite's filters leave out is no difference.
    pub fn differences_from(&self, baseline: &Self) -> Vec<String> {
        let mut old_entries: HashMap<String, &Entry> =
            baseline.gated().map(|entry| (entry.id().to_string(), entry)).collect();
        let mut lines = self.disagreements.clone();
        lines.extend(
            self.gated().next().is_none().then(|| "nothing was measured that a baseline holds".into()),
        );
        for new in self.gated() {
            let id = new.id().to_string();
            let Some(old) = old_entries.remove(&id) else {
                lines.push(format!("{id}: not in the baseline"));
                continue;
            };
            let (old, new) = (values(old), values(new));
            for name in unique(old.keys().chain(new.keys())) {
                let [was, is] = [&old, &new].map(|values| values.get(name).unwrap_or(&Value::Null));
                if was != is {
                    lines.push(format!("{id}: {name} was {was}, is now {is}"));
                }
            }
        }
        let has_vanished =
            |entry: &&Entry| old_entries.contains_key(&entry.id().to_string()) && self.would_select(entry);
        lines.extend(
            baseline
                .gated()
                .filter(has_vanished)
                .map(|entry| format!("{}: only in the baseline", entry.id())),
        );
        lines
    }

    /// Whether it has every entry of `other`.
    #[doc(hidden)]
    pub fn covers(&self, other: &Self) -> bool {
        let ids: HashSet<String> = self.gated().map(|entry| entry.id().to_string()).collect();
        other.gated().all(|old| ids.contains(&old.id().to_string()))
    }

    fn entry(&self, id: &str) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.id().to_string() == id)
    }

    fn gated(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(|entry| !self.peers.contains(&entry.backend))
    }

    /// Whether the filters would have kept a case of this entry.
    fn would_select(&self, entry: &Entry) -> bool {
        let is_kept = |backend: &str| {
            self.filters.iter().all(|filter| filter.is_match(&entry.id().on(backend).to_string()))
        };
        if !entry.backend.is_empty() {
            return is_kept(&entry.backend);
        }
        // Some jobs have only a few backends, so a job that is still listed has not vanished.
        let is_listed = || blit_catalogue::jobs().iter().any(|job| job.id() == entry.id().to_string());
        let backends = Backend::ALL.iter().map(|backend| backend.name()).chain([DEFAULT_BACKEND]);
        cfg!(feature = "builtin")
            && backends.into_iter().any(is_kept)
            && (self.filters.is_empty() || !is_listed())
    }
}
