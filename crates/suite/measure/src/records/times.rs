//! The result file.

use alloc::collections::BTreeMap;
use core::hash::{Hash, Hasher};

use serde::{Deserialize, Serialize};

use super::{Build, C_LIBRARY, Machine, Part, SCHEMA, TRACE};
use crate::prelude::*;
use crate::{Backend, DEFAULT_BACKEND, Id};

/// The name and the size of the workload that is one whole frame.
pub const FRAME: (&str, (u32, u32)) = ("frame", (640, 480));
/// The method by which a time is taken.
pub const ROUNDS: &str = "rounds";
/// A time is steady if taking it again moves it by no more than this share.
const MOST_SPREAD: f64 = 0.1;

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

// An amount is never NaN: JSON has no such number, and no kernel takes it.
impl Eq for Work {}

impl Hash for Work {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.kernel, &self.format, &self.variant, &self.content, self.width, self.in_place).hash(state);
    }
}

impl Work {
    pub fn id(&self) -> Id<'_> {
        Id { kernel: &self.kernel, format: &self.format, backend: "", variant: &self.variant }
    }

    pub fn is_trace(&self) -> bool {
        self.kernel == TRACE
    }

    pub fn is_frame(&self) -> bool {
        self.workload == FRAME.0 || self.workload.is_empty()
    }

    pub fn pixels(&self) -> f64 {
        f64::from(self.width) * f64::from(self.height)
    }

    /// The job, then whatever differs from a 640x480 frame of noise into a third buffer.
    pub fn label(&self) -> String {
        if self.is_trace() {
            return self.id().to_string();
        }
        let has_other_size = (self.width, self.height) != FRAME.1;
        let parts = [
            Some(self.id().to_string()),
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
    /// Which of a peer's routes was the fastest, or which of a kernel's algorithms ran.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub route: String,
    pub median_ns: f64,
    /// For a peer, the time of the call that a program would plainly make, if it has one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub plain_ns: Option<f64>,
    pub floor_ns: f64,
    pub mad_ns: f64,
    /// The largest share by which any of these times moved when it was taken again.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub drift: f64,
    /// The time of a fixed piece of arithmetic, taken beside this one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub compute_ns: Option<f64>,
    /// For a trace, each kind of blit that the backend has. The time is that of these alone.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub parts: Vec<Part>,
    /// For other code on a trace, the most steps by which a blit missed the reference.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub steps_off: Option<u32>,
}

impl Measurement {
    pub fn times_floor(&self) -> f64 {
        self.median_ns / self.floor_ns
    }

    /// How far the same code's times were apart, as a share of its time.
    pub fn spread(&self) -> f64 {
        self.drift.max(self.mad_ns / self.median_ns)
    }

    pub fn is_steady(&self) -> bool {
        self.spread() <= MOST_SPREAD
    }

    pub fn microseconds(&self) -> f64 {
        self.median_ns / 1e3
    }

    pub fn is_ours(&self) -> bool {
        [DEFAULT_BACKEND, C_LIBRARY].contains(&&*self.backend) || Backend::from_name(&self.backend).is_some()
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

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ResultFile {
    pub schema: u64,
    #[serde(default)]
    pub label: Option<String>,
    pub machine: Machine,
    #[serde(default)]
    pub build: Build,
    #[serde(default)]
    pub settings: RunSettings,
    /// Each peer's version.
    #[serde(default)]
    pub peers: BTreeMap<String, String>,
    /// The largest error of some cases that are not the library's, in channel steps, by id.
    #[serde(default)]
    pub peer_errors: BTreeMap<String, f64>,
    /// Why a peer or a plug-in has no time for a job, by the id that the case would have.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub not_raced: BTreeMap<String, String>,
    pub measurements: Vec<Measurement>,
}

impl ResultFile {
    pub fn new(
        machine: Machine,
        build: Build,
        settings: RunSettings,
        measurements: Vec<Measurement>,
    ) -> Self {
        Self {
            schema: SCHEMA,
            label: None,
            machine,
            build,
            settings,
            peers: BTreeMap::new(),
            peer_errors: BTreeMap::new(),
            not_raced: BTreeMap::new(),
            measurements,
        }
    }

    pub fn name(&self) -> String {
        self.label.clone().unwrap_or_else(|| self.machine.name())
    }

    /// Why the times say nothing of a real CPU's speed, if so.
    pub fn why_no_result(&self) -> Option<&'static str> {
        [(self.machine.emulated, "emulated"), (self.build.debug, "a debug build")]
            .into_iter()
            .find_map(|(applies, reason)| applies.then_some(reason))
    }

    /// Why the times are not ranked with those of native runs, if so.
    pub fn why_unranked(&self) -> Option<&'static str> {
        self.why_no_result().or(self.machine.browser.as_ref().map(|_| "a run in a browser"))
    }
}

fn is_zero(value: &f64) -> bool {
    *value == 0.0
}
