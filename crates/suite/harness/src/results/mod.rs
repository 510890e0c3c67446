//! The result file.

mod machine;
mod summary;

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

use anyhow::{Result, ensure};
use blit_catalogue::Backend;
use serde::{Deserialize, Serialize};

use crate::check::Failure;
use crate::files::{self, SCHEMA};
use crate::timing::Workload;
pub use machine::{Build, Machine};

/// What was timed. Only measurements of equal work are ever compared.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Work {
    pub kernel: String,
    pub format: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub variant: String,
    pub width: u32,
    pub height: u32,
    pub in_place: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub amount: Option<f32>,
    #[serde(default)]
    pub content: String,
    #[serde(default)]
    pub workload: String,
    #[serde(default)]
    pub method: String,
}

impl Work {
    pub fn job_id(&self) -> String {
        format!("{}/{}/{}", self.kernel, self.format, self.variant).trim_end_matches('/').into()
    }

    pub fn is_frame(&self) -> bool {
        self.workload == Workload::FRAME.name || self.workload.is_empty()
    }

    pub fn pixels(&self) -> f64 {
        f64::from(self.width) * f64::from(self.height)
    }

    /// The job, then whatever differs from a 640x480 frame of noise into a third buffer.
    pub fn label(&self) -> String {
        let has_other_size = (self.width, self.height) != Workload::FRAME.size;
        let parts = [
            Some(self.job_id()),
            (!["noise", ""].contains(&&*self.content)).then(|| self.content.clone()),
            (!self.is_frame()).then(|| self.workload.clone()),
            (self.is_frame() && has_other_size).then(|| format!("{}x{}", self.width, self.height)),
            self.in_place.then(|| "in place".into()),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Measurement {
    #[serde(flatten)]
    pub work: Work,
    pub backend: String,
    /// Which of a peer's routes was the fastest.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub route: String,
    pub median_ns: f64,
    pub floor_ns: f64,
    pub mad_ns: f64,
}

impl Measurement {
    pub fn times_floor(&self) -> f64 {
        self.median_ns / self.floor_ns
    }

    pub fn microseconds(&self) -> f64 {
        self.median_ns / 1e3
    }

    pub fn is_ours(&self) -> bool {
        Backend::from_name(&self.backend).is_some()
    }
}

/// The measurements of one piece of work.
#[derive(Clone, Debug)]
pub struct Contest<'a> {
    pub work: &'a Work,
    pub entrants: Vec<&'a Measurement>,
}

impl<'a> Contest<'a> {
    pub fn by(&self, backend: &str) -> Option<&'a Measurement> {
        self.entrants.iter().copied().find(|entrant| entrant.backend == backend)
    }

    fn fastest(&self, is_ours: bool) -> Option<&'a Measurement> {
        let side = self.entrants.iter().copied().filter(|entrant| entrant.is_ours() == is_ours);
        side.min_by(|a, b| a.median_ns.total_cmp(&b.median_ns))
    }

    /// The library's fastest backend.
    pub fn best(&self) -> Option<&'a Measurement> {
        self.fastest(true)
    }

    /// The fastest peer or custom backend.
    pub fn best_rival(&self) -> Option<&'a Measurement> {
        self.fastest(false)
    }

    /// How many times as fast as its fastest rival the library is.
    pub fn lead(&self) -> Option<f64> {
        Some(self.best_rival()?.median_ns / self.best()?.median_ns)
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct RunSettings {
    pub filter: Option<String>,
    pub rounds: Option<usize>,
    /// Whether it is the whole default set, with nothing narrowed or swapped.
    pub complete: bool,
}

/// The outcome of [`Suite::run`](crate::Suite::run). It prints as tables.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Results {
    schema: u64,
    #[doc(hidden)]
    #[serde(default)]
    pub label: Option<String>,
    #[doc(hidden)]
    pub machine: Machine,
    #[doc(hidden)]
    #[serde(default)]
    pub build: Build,
    #[doc(hidden)]
    #[serde(default)]
    pub settings: RunSettings,
    /// Each peer's version.
    #[doc(hidden)]
    #[serde(default)]
    pub peers: BTreeMap<String, String>,
    /// The largest error of some peers' cases, in channel steps, by id.
    #[doc(hidden)]
    #[serde(default)]
    pub peer_errors: BTreeMap<String, f64>,
    #[doc(hidden)]
    pub measurements: Vec<Measurement>,
    #[serde(skip)]
    failures: Vec<String>,
}

impl Results {
    /// A line for each case that gave a wrong output, and so was not timed.
    pub fn failures(&self) -> &[String] {
        &self.failures
    }

    /// Writes a result file for `blitbench compare` and `blitbench report`, whole or not at all.
    ///
    /// # Errors
    /// A path that cannot be written.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<()> {
        files::write_json(path.as_ref(), self)
    }
}

#[doc(hidden)]
impl Results {
    pub fn new(settings: RunSettings, measurements: Vec<Measurement>, failures: Vec<Failure>) -> Self {
        Self {
            schema: SCHEMA,
            label: None,
            machine: Machine::this_one(),
            build: Build::this_one(),
            settings: RunSettings { complete: settings.complete && failures.is_empty(), ..settings },
            peers: BTreeMap::new(),
            peer_errors: BTreeMap::new(),
            measurements,
            failures: failures
                .iter()
                .map(|Failure { id, detail }| format!("FAILED {id}: {detail}"))
                .collect(),
        }
    }

    pub fn read(path: &Path) -> Result<Self> {
        let results: Self = files::read_json(path, "result file", "measurements")?;
        let file = path.display();
        ensure!(!results.measurements.is_empty(), "cannot read {file}: it has no measurements");
        for Measurement { work, backend, median_ns, floor_ns, mad_ns, .. } in &results.measurements {
            let fault =
                |what: String| format!("cannot read {file}: {} on {backend} has {what}", work.label());
            for (name, time) in [("median_ns", median_ns), ("floor_ns", floor_ns)] {
                ensure!(
                    (1e-3..1e15).contains(time),
                    fault(format!("{name} {time:?}, which is not a positive time in range"))
                );
            }
            ensure!(*mad_ns >= 0.0, fault(format!("the negative mad_ns {mad_ns}")));
            ensure!(work.pixels() > 0.0, fault("no pixels".into()));
        }
        Ok(results)
    }

    pub fn name(&self) -> String {
        self.label.clone().unwrap_or_else(|| self.machine.name())
    }

    /// Why the times say nothing of a real CPU's speed, if so.
    pub fn why_unranked(&self) -> Option<&'static str> {
        [(self.machine.emulated, "emulated"), (self.build.debug, "a debug build")]
            .into_iter()
            .find_map(|(applies, reason)| applies.then_some(reason))
    }

    pub fn contests(&self) -> Vec<Contest<'_>> {
        let mut contests: Vec<Contest<'_>> = Vec::new();
        for measurement in &self.measurements {
            match contests.iter_mut().rfind(|contest| *contest.work == measurement.work) {
                Some(contest) => contest.entrants.push(measurement),
                None => contests.push(Contest { work: &measurement.work, entrants: vec![measurement] }),
            }
        }
        contests
    }
}

impl fmt::Display for Results {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.sheet().fmt(f)
    }
}
