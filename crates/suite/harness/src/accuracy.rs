//! Each kernel's error against the real-valued blend, a digest of its output, and the baseline that keeps them.

use std::cmp::Ordering;
use std::collections::{HashMap, HashSet};
use std::fmt;
use std::path::Path;

use anyhow::{Result, bail, ensure};
use blit_host::check::{self, CHECK_SEED, Depth};
use blit_host::files::{self, Kind};
use blit_host::progress;
use blit_host::watch::Activity;
use blit_judge::{Outcome, Verdict};
use blit_measure::accuracy::Measured;
use blit_measure::records::{Entry, SCHEMA};
use blit_measure::verify::Failure;
use blit_measure::{Backend, Case, DEFAULT_BACKEND, Job, Origin};
use rayon::prelude::*;
use regex::Regex;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

/// The outcome of [`Suite::accuracy`](crate::Suite::accuracy), or a baseline. It prints as tables.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Accuracy {
    schema: u64,
    /// How many jobs the library had when this was measured. With fewer than today, it cannot hold the newer ones.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    library_jobs: Option<usize>,
    #[doc(hidden)]
    pub entries: Vec<Entry>,
    /// A line for each of the library's backends whose output differs from its first one's.
    #[doc(hidden)]
    #[serde(skip)]
    pub disagreements: Vec<String>,
    /// The functions that missed the tolerance that they state.
    #[serde(skip)]
    wrong: Vec<Failure>,
    /// The functions that state no tolerance, and missed a bit.
    #[serde(skip)]
    inexact: Vec<Failure>,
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
    /// The largest error over all 256 alphas, each at the kernel's nearest level. The other figures are at its own levels.
    pub worst: f64,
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

fn measure_each(jobs: &[Job]) -> Result<Vec<Measured>> {
    let bar = progress::bar("measuring accuracy", jobs.len());
    let measure_job = |job: &Job| blit_measure::accuracy::measure(&Activity::Accuracy.watched(job));
    jobs.par_iter().with_max_len(1).map(measure_job).inspect(|_| bar.inc(1)).collect()
}

/// A user's function is first held to its tolerance, and is not measured if it misses that. One that states
/// none is measured whatever its error, but only an exact one may be written to a baseline.
pub(crate) fn measure(jobs: &[Job], filters: Vec<Regex>) -> Result<Accuracy> {
    let failures = |has_tolerance: bool| {
        let is_kept =
            |case: &Case| case.origin == Origin::Custom && case.tolerance.is_some() == has_tolerance;
        check::run(&check::keeping(jobs, is_kept), CHECK_SEED, Depth::Full).failures
    };
    let (wrong, inexact) = (failures(true), failures(false));
    let mut right_jobs = jobs.to_vec();
    for (kept, job) in right_jobs.iter_mut().zip(jobs) {
        kept.cases.retain(|case| wrong.iter().all(|failure| failure.id != job.case_id(case)));
    }
    let peers = jobs.iter().flat_map(|job| &job.cases).filter(|case| case.origin == Origin::Peer);
    let peers = peers.map(|case| case.backend.clone()).collect();
    let mut accuracy = Accuracy {
        schema: SCHEMA,
        library_jobs: Some(crate::jobs().len()),
        entries: Vec::new(),
        disagreements: Vec::new(),
        wrong,
        inexact,
        filters,
        peers,
    };
    for job in measure_each(&right_jobs)? {
        accuracy.entries.extend(job.entries);
        accuracy.disagreements.extend(job.disagreements);
    }
    Ok(accuracy)
}

fn values(entry: &Entry) -> Map<String, Value> {
    let mut values = json!(entry.figures).as_object().cloned().unwrap_or_default();
    values.insert("digest".into(), json!(entry.digest));
    values.extend(entry.geometry.iter().map(|digest| ("the digest of its geometry".into(), json!(digest))));
    values
}

/// A line for each value that differs, and then whether that is better. An entry of an earlier release is held
/// only to the values that it has.
fn changes(old: &Entry, new: &Entry) -> Vec<String> {
    let after = values(new);
    let change = |(name, was): (String, Value)| {
        let is = after.get(&name).unwrap_or(&Value::Null);
        (was != *is).then(|| format!("{}: {name} was {was}, is now {is}", new.id()))
    };
    let mut lines: Vec<String> = values(old).into_iter().filter_map(change).collect();
    if let Some((was, is)) = old.figures.as_ref().zip(new.figures.as_ref()).filter(|_| !lines.is_empty()) {
        let (was, is) = (was.worst(), is.worst());
        let change = match is.total_cmp(&was) {
            Ordering::Less => format!("is better: its error fell from {was:.2} to {is:.2}"),
            Ordering::Equal => format!("has changed, and its error is still {is:.2}"),
            Ordering::Greater => format!("is worse: its error grew from {was:.2} to {is:.2}"),
        };
        lines.push(format!("{} {change}. To accept that, write the baseline again.", new.id()));
    }
    lines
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
    /// A function that misses its tolerance, a path that cannot be written, or nothing to write.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<()> {
        if let Some(Failure { id, detail }) = self.wrong.iter().chain(&self.inexact).next() {
            bail!("{id} is wrong, so it cannot become a baseline: {detail}");
        }
        let entries: Vec<Entry> = self.gated().cloned().collect();
        ensure!(!entries.is_empty(), "a baseline of these cases would be empty, since peers stay out of it");
        files::write_json(path.as_ref(), Kind::Baseline, &Self { entries, ..self.clone() })
    }

    /// The figures of `kernel/format` for the library, or of `kernel/format/name` for your function.
    /// A variant comes last. It is `None` for a job with no real-valued result.
    pub fn figures(&self, id: &str) -> Option<ErrorFigures> {
        let figures = self.entry(id)?.figures.as_ref()?;
        Some(ErrorFigures {
            worst: figures.worst(),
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

    /// A line for each function that misses its tolerance, each figure or digest that is not the baseline's, and
    /// each entry that only one side has. An entry of the baseline that the suite's filters leave out is no difference,
    /// and nor is a job of the library that a baseline from an earlier release lacks.
    pub fn differences_from(&self, baseline: &Self) -> Vec<String> {
        let verdict = self.judge(Some(baseline));
        let is_silent = verdict.outcome() != Outcome::Passed && verdict.alarms().is_empty();
        if is_silent { vec![verdict.summary()] } else { verdict.alarms() }
    }

    /// Holds each entry to its tolerance and to the other backends, and to a baseline if there is one.
    #[doc(hidden)]
    pub fn judge(&self, baseline: Option<&Self>) -> Verdict {
        let mut verdict = Verdict::new(if baseline.is_some() {
            "against the baseline"
        } else {
            "with no baseline to match"
        });
        self.wrong.iter().for_each(|failure| verdict.case([failure.to_string()]));
        self.disagreements.iter().for_each(|line| verdict.case([line.clone()]));
        let Some(baseline) = baseline else {
            self.entries.iter().for_each(|_| verdict.case([]));
            return verdict;
        };
        let mut old_entries: HashMap<String, &Entry> =
            baseline.gated().map(|entry| (entry.id().to_string(), entry)).collect();
        self.wrong.iter().for_each(|failure| _ = old_entries.remove(&failure.id));
        let mut newer = 0;
        for new in self.gated() {
            match old_entries.remove(&new.id().to_string()) {
                Some(old) => verdict.case(changes(old, new)),
                None if new.backend.is_empty() && baseline.library_jobs < self.library_jobs => newer += 1,
                None => verdict.case([format!("{}: not in the baseline", new.id())]),
            }
        }
        if newer > 0 {
            verdict.note(format!("The baseline is from an earlier release, and lacks {newer} of these jobs. To add them, write it again."));
        }
        let has_vanished =
            |entry: &&Entry| old_entries.contains_key(&entry.id().to_string()) && self.would_select(entry);
        for entry in baseline.gated().filter(has_vanished) {
            verdict.case([format!("{}: only in the baseline", entry.id())]);
        }
        verdict
    }

    /// Counts these failures, and those of the functions that state no tolerance, as a baseline must.
    #[doc(hidden)]
    #[must_use]
    pub fn held_strictly(mut self, failures: Vec<Failure>) -> Self {
        let newly_wrong = [std::mem::take(&mut self.inexact), failures].concat();
        self.entries.retain(|entry| newly_wrong.iter().all(|failure| failure.id != entry.id().to_string()));
        self.wrong.extend(newly_wrong);
        self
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
        let is_listed = || crate::jobs().iter().any(|job| job.id() == entry.id().to_string());
        let backends = Backend::ALL.iter().map(|backend| backend.name()).chain([DEFAULT_BACKEND]);
        cfg!(feature = "builtin")
            && backends.into_iter().any(is_kept)
            && (self.filters.is_empty() || !is_listed())
    }
}
