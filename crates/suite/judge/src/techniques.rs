//! The techniques that did like work in one run: one format, size, content, mode and method.

use blit_catalogue::facts;
use blit_measure::records::{Measurement, ROUNDS, ResultFile, Work};
use blit_measure::timing::Workload;
use blit_measure::{KernelFacts, PixelFormat, Role};

use crate::{Errors, Group, Groups};

/// What a reader chooses. `None` takes the first that the run has, `rgb565` into a third buffer if it can.
#[derive(Clone, Copy, Default)]
pub struct Setting<'a> {
    pub format: Option<&'a str>,
    pub in_place: Option<bool>,
    pub is_in_cache: bool,
}

/// Which of a group's times stands for the library.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pick<'a> {
    WithVectors,
    WithoutVectors,
    /// With vectors if those were timed.
    Shipped,
    Backend(&'a str),
}

impl Pick<'_> {
    pub fn of<'a>(self, group: &Group<'a>) -> Option<&'a Measurement> {
        match self {
            Self::WithVectors => group.with_vectors(),
            Self::WithoutVectors => group.without_vectors(),
            Self::Shipped => group.with_vectors().or(group.without_vectors()),
            Self::Backend(name) => group.by(name),
        }
    }
}

/// One way to blend or fade, with what it costs.
#[derive(Clone, Debug)]
pub struct Technique {
    /// A kernel's name, or that of a peer or a custom backend.
    pub name: String,
    pub role: Role,
    pub is_classic: bool,
    /// The peer or the custom backend, unless it is ours.
    pub rival: Option<String>,
    /// Which algorithm the figure is of, where a kernel has several.
    pub algorithm: String,
    /// The microseconds of a frame, or the count for a pixel.
    pub cost: f64,
    /// The median absolute deviation of the cost.
    pub deviation: f64,
    pub error: Option<f64>,
}

impl Technique {
    /// `None` for a kernel that is none of the techniques.
    pub(crate) fn of_kernel(facts: &KernelFacts, cost: f64, error: Option<f64>) -> Option<Self> {
        Some(Self {
            name: facts.name.into(),
            role: facts.role?,
            is_classic: facts.is_classic,
            rival: None,
            algorithm: String::new(),
            cost,
            deviation: 0.0,
            error,
        })
    }

    pub fn is_ours(&self) -> bool {
        self.rival.is_none()
    }

    pub fn full_name(&self) -> String {
        if self.algorithm.is_empty() {
            self.name.clone()
        } else {
            format!("{} ({})", self.name, self.algorithm)
        }
    }
}

pub struct Techniques<'a> {
    pub results: &'a ResultFile,
    /// The work of the first member. The others differ only in their kernel and its amount.
    pub work: &'a Work,
    pub members: Vec<(&'static KernelFacts, Group<'a>)>,
}

fn facts_of(work: &Work) -> Option<&'static KernelFacts> {
    facts::named(&work.kernel).filter(|facts| facts.role.is_some() && work.variant.is_empty())
}

impl<'a> Techniques<'a> {
    pub fn new(results: &'a ResultFile, groups: &Groups<'a>, setting: Setting<'_>) -> Option<Self> {
        let fits = |group: &&Group<'_>| {
            let work = group.work;
            let has_size =
                if setting.is_in_cache { work.workload == Workload::IN_CACHE.name } else { work.is_frame() };
            has_size
                && facts_of(work).is_some()
                && setting.format.is_none_or(|format| format == work.format)
                && setting.in_place.is_none_or(|in_place| in_place == work.in_place)
        };
        let unusualness = |group: &&Group<'_>| {
            let work = group.work;
            let is_exact = facts_of(work).is_some_and(|facts| facts.role == Some(Role::ExactBlend));
            (work.format != PixelFormat::Rgb565.name(), !is_exact, work.in_place, work.method != ROUNDS)
        };
        let work = groups.all.iter().filter(fits).min_by_key(unusualness)?.work;
        let conditions = |work: &'a Work| {
            (&work.format, work.width, work.height, work.in_place, &work.content, &work.method)
        };
        let alike = groups.all.iter().filter(fits).filter(|group| conditions(group.work) == conditions(work));
        let mut members: Vec<_> =
            alike.filter_map(|group| Some((facts_of(group.work)?, group.clone()))).collect();
        members.sort_by_key(|(facts, _)| facts::ALL.iter().position(|other| other.name == facts.name));
        Some(Self { results, work, members })
    }

    /// The same format and mode at another size.
    pub fn setting(&self, is_in_cache: bool) -> Setting<'a> {
        Setting { format: Some(&self.work.format), in_place: Some(self.work.in_place), is_in_cache }
    }

    pub fn group_of(&self, kernel: &str) -> Option<&Group<'a>> {
        self.members.iter().find(|(facts, _)| facts.name == kernel).map(|(_, group)| group)
    }

    /// The library's techniques on one backend, each followed by other code that does its job.
    pub fn on(&self, pick: Pick<'_>, errors: &Errors) -> Vec<Technique> {
        let mut techniques = Vec::new();
        for (facts, group) in &self.members {
            // A peer may use vectors, so it says nothing of a CPU that has none.
            let rivals = group.rivals().filter(|_| pick != Pick::WithoutVectors);
            for measurement in pick.of(group).into_iter().chain(rivals) {
                let error = errors.of(self.results, measurement);
                let Some(mut technique) = Technique::of_kernel(facts, measurement.microseconds(), error)
                else {
                    continue;
                };
                // A time that is not steady may be off by as much as it moved.
                let doubt = if measurement.is_steady() {
                    measurement.mad_ns
                } else {
                    measurement.spread() * measurement.median_ns
                };
                technique.deviation = doubt / 1e3;
                if measurement.is_ours() {
                    technique.algorithm.clone_from(&measurement.route);
                } else {
                    technique.name = format!("{}'s {}", measurement.backend, facts.name);
                    (technique.rival, technique.is_classic) = (Some(measurement.backend.clone()), false);
                }
                techniques.push(technique);
            }
        }
        techniques
    }

    /// Such as "640x480 rgb565 noise, into a third buffer".
    pub fn conditions(&self) -> String {
        format!("{}x{} {}", self.work.width, self.work.height, self.conditions_but_size())
    }

    pub fn conditions_but_size(&self) -> String {
        let Work { format, content, in_place, .. } = self.work;
        let mode = if *in_place { "in place" } else { "into a third buffer" };
        format!("{format} {content}, {mode}")
    }
}
