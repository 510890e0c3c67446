//! One trace on every backend, whether it was timed or counted.

use blit_measure::DEFAULT_BACKEND;
use blit_measure::records::{Count, CountFile, HOOKED, Measurement, Part, ResultFile};

use crate::unique;

/// What one backend spent on a trace.
#[derive(Clone, Copy)]
pub struct FrameCost<'a> {
    pub backend: &'a str,
    /// In nanoseconds, or in a count's best unit.
    pub total: f64,
    /// For a peer that was timed, through its plain calls.
    pub plain: Option<f64>,
    pub parts: &'a [Part],
    /// `None` for the library.
    pub steps_off: Option<u32>,
}

impl<'a> From<&'a Measurement> for FrameCost<'a> {
    fn from(time: &'a Measurement) -> Self {
        Self {
            backend: &time.backend,
            total: time.median_ns,
            plain: time.plain_ns,
            parts: &time.parts,
            steps_off: time.steps_off,
        }
    }
}

impl<'a> From<&'a Count> for FrameCost<'a> {
    fn from(count: &'a Count) -> Self {
        Self {
            backend: &count.backend,
            total: count.cost(),
            plain: None,
            parts: &count.parts,
            steps_off: count.steps_off,
        }
    }
}

impl FrameCost<'_> {
    pub fn part(&self, kind: &str) -> Option<&Part> {
        self.parts.iter().find(|part| part.kind == kind)
    }

    pub fn calls(&self) -> u64 {
        self.parts.iter().map(|part| part.calls).sum()
    }

    /// It says so if it lacks some of the blits of `whole`.
    pub fn share_of_frame(&self, whole: &Self) -> Option<String> {
        (self.calls() < whole.calls()).then(|| format!("{} of {} blits", self.calls(), whole.calls()))
    }

    /// The share of its total that goes on these kinds of blit.
    pub fn share_of(&self, is_counted: impl Fn(&Part) -> bool) -> f64 {
        let counted: f64 = self.parts.iter().filter(|part| is_counted(part)).map(Part::best_cost).sum();
        if self.parts.is_empty() {
            1.0
        } else {
            counted / self.parts.iter().map(Part::best_cost).sum::<f64>()
        }
    }

    /// How many times as fast as `other` it is, on the blits that both have.
    pub fn lead_over(&self, other: &Self) -> f64 {
        let shared = |of: &Self, with: &Self| of.total * of.share_of(|part| with.part(&part.kind).is_some());
        shared(other, self) / shared(self, other)
    }
}

pub struct Replays<'a> {
    pub name: &'a str,
    pub format: &'a str,
    pub all: Vec<FrameCost<'a>>,
}

impl<'a> Replays<'a> {
    pub fn of_run(results: &'a ResultFile) -> Vec<Self> {
        let times = results.measurements.iter().filter(|time| time.work.is_trace());
        Self::grouped(times.map(|time| ((&*time.work.variant, &*time.work.format), time.into())).collect())
    }

    pub fn of_counts(file: &'a CountFile) -> Vec<Self> {
        let counts = file.counts.iter().filter(|count| count.is_trace());
        Self::grouped(counts.map(|count| ((&*count.variant, &*count.format), count.into())).collect())
    }

    fn grouped(costs: Vec<((&'a str, &'a str), FrameCost<'a>)>) -> Vec<Self> {
        let group = |trace @ (name, format)| {
            let all = costs.iter().filter(|cost| cost.0 == trace).map(|cost| cost.1).collect();
            Self { name, format, all }
        };
        unique(costs.iter().map(|cost| cost.0)).into_iter().map(group).collect()
    }

    pub fn by(&self, backend: &str) -> Option<&FrameCost<'a>> {
        self.all.iter().find(|cost| cost.backend == backend)
    }

    /// Its name without the digest that tells two traces of one name apart.
    pub fn short_name(&self) -> &'a str {
        let is_digest = |end: &str| end.len() == 8 && end.bytes().all(|digit| digit.is_ascii_hexdigit());
        self.name.rsplit_once('-').filter(|(_, end)| is_digest(end)).map_or(self.name, |(name, _)| name)
    }

    /// Of the other code that drew the most of it, the fastest.
    pub fn rival_to_beat(&self) -> Option<&FrameCost<'a>> {
        let (ours, rivals) = (
            self.shipped(),
            self.all.iter().filter(|cost| cost.steps_off.is_some() && !cost.backend.ends_with(HOOKED)),
        );
        rivals.min_by(|a, b| b.calls().cmp(&a.calls()).then(ours.lead_over(a).total_cmp(&ours.lead_over(b))))
    }

    /// What users get, or else the first backend that a filter has left.
    pub fn shipped(&self) -> &FrameCost<'a> {
        self.by(DEFAULT_BACKEND).unwrap_or(&self.all[0])
    }
}
