//! The measurements of one piece of work, side by side.

use std::collections::HashMap;

use blit_catalogue::facts::{ADD, SUBTRACT};
use blit_measure::PixelFormat::{Argb8888, Argb8888Premul, Xrgb8888};
use blit_measure::records::{C_LIBRARY, KERNELS, Measurement, ResultFile, Work};
use blit_measure::{Backend, DEFAULT_BACKEND, Variant};

use crate::unique;

#[derive(Clone, Debug)]
pub struct Group<'a> {
    pub work: &'a Work,
    pub measurements: Vec<&'a Measurement>,
}

fn fastest<'a>(measurements: impl Iterator<Item = &'a Measurement>) -> Option<&'a Measurement> {
    measurements.min_by(|a, b| a.median_ns.total_cmp(&b.median_ns))
}

fn is_without_vectors(measurement: &Measurement) -> bool {
    Backend::from_name(&measurement.backend).is_some_and(Backend::is_without_vectors)
}

/// The variant that gives the same bits from a prepared sprite, or from a premultiplied one.
fn after_set_up(work: &Work) -> Option<Variant> {
    let [straight, premultiplied] = [Argb8888, Argb8888Premul].map(|source| Variant::PLAIN.from(source));
    // On 16 bits, premultiplying first would round differently.
    let saturates = [ADD.name, SUBTRACT.name].contains(&&*work.kernel) && work.format == Xrgb8888.name();
    let twins = [(Variant::PLAIN, Variant::PREPARED), (Variant::KEYED, Variant::KEYED_PREPARED)];
    let mut twins = twins.into_iter().chain(saturates.then_some((straight, premultiplied)));
    twins.find(|(plain, _)| plain.to_string() == work.variant).map(|(_, twin)| twin)
}

impl<'a> Group<'a> {
    /// The variant that `ours` ran, if that is not the group's own.
    pub fn route_of(&self, ours: &'a Measurement) -> Option<&'a str> {
        (ours.work.variant != self.work.variant).then_some(&*ours.work.variant)
    }

    pub fn by(&self, backend: &str) -> Option<&'a Measurement> {
        self.measurements.iter().copied().find(|measurement| measurement.backend == backend)
    }

    /// The library's fastest backend that has a name of its own.
    pub fn best(&self) -> Option<&'a Measurement> {
        let named = self
            .measurements
            .iter()
            .copied()
            .filter(|measurement| Backend::from_name(&measurement.backend).is_some());
        fastest(named).or_else(|| self.by(DEFAULT_BACKEND))
    }

    /// What users get. For a run that did not time the default path, it is the backend that the library
    /// would have picked from those that were timed.
    pub fn shipped(&self) -> Option<&'a Measurement> {
        let by_preference = Backend::ALL.iter().rev().map(|backend| backend.name());
        [DEFAULT_BACKEND].into_iter().chain(by_preference).find_map(|backend| self.by(backend))
    }

    /// [`shipped`](Self::shipped), if that has vectors.
    pub fn with_vectors(&self) -> Option<&'a Measurement> {
        self.shipped().filter(|measurement| !is_without_vectors(measurement))
    }

    /// The faster of `scalar` and `swar`.
    pub fn without_vectors(&self) -> Option<&'a Measurement> {
        fastest(self.measurements.iter().copied().filter(|measurement| is_without_vectors(measurement)))
    }

    /// The peers and the custom backends.
    pub fn rivals(&self) -> impl Iterator<Item = &'a Measurement> {
        self.measurements.iter().copied().filter(|measurement| !measurement.is_ours())
    }

    /// On a trace, the fastest of those that have all its blits.
    pub fn best_rival(&self) -> Option<&'a Measurement> {
        let kinds = self.measurements.iter().map(|measurement| measurement.parts.len()).max();
        fastest(self.rivals().filter(|rival| Some(rival.parts.len()) == kinds))
    }
}

/// All the groups of one file, in its order.
pub struct Groups<'a> {
    pub all: Vec<Group<'a>>,
    places: HashMap<&'a Work, usize>,
    /// The most rivals that each job has at any size, in place and not.
    most_rivals: HashMap<(String, bool), usize>,
    /// A file from older kernels has none: they have changed, and so have the rivals' routes.
    pub has_leads: bool,
}

impl<'a> Groups<'a> {
    pub fn of(results: &'a ResultFile) -> Self {
        let mut all: Vec<Group<'a>> = Vec::new();
        let mut places = HashMap::new();
        for measurement in &results.measurements {
            let place = *places.entry(&measurement.work).or_insert_with(|| {
                all.push(Group { work: &measurement.work, measurements: Vec::new() });
                all.len() - 1
            });
            all[place].measurements.push(measurement);
        }
        let mut most_rivals: HashMap<(String, bool), usize> = HashMap::new();
        for group in &all {
            let most = most_rivals.entry((group.work.id().to_string(), group.work.in_place)).or_default();
            *most = group.rivals().count().max(*most);
        }
        Self { all, places, most_rivals, has_leads: results.build.kernels >= Some(KERNELS) }
    }

    pub fn at(&self, work: &Work) -> Option<&Group<'a>> {
        self.places.get(work).map(|&place| &self.all[place])
    }

    /// Our fastest way to do a group's job on one backend. Set-up is free for a peer, so it is for us too.
    pub fn best_route(
        &self,
        group: &Group<'a>,
        backend: impl Fn(&Group<'a>) -> Option<&'a Measurement>,
    ) -> Option<&'a Measurement> {
        let twin = after_set_up(group.work);
        let prepared =
            twin.and_then(|twin| self.at(&Work { variant: twin.to_string(), ..group.work.clone() }));
        fastest([Some(group), prepared].into_iter().flatten().filter_map(backend))
    }

    /// The rival that a lead is stated over. There is none at a size that some of the job's rivals skipped.
    pub fn rival_to_beat(&self, group: &Group<'a>) -> Option<&'a Measurement> {
        let has_all =
            self.most_rivals[&(group.work.id().to_string(), group.work.in_place)] == group.rivals().count();
        group.best_rival().filter(|_| has_all && self.has_leads)
    }

    /// How many times as fast as the fastest rival the default backend is.
    pub fn lead(&self, group: &Group<'a>) -> Option<f64> {
        let ours = self.best_route(group, |group| group.by(DEFAULT_BACKEND))?;
        Some(self.rival_to_beat(group)?.median_ns / ours.median_ns)
    }

    /// The library's backends, from the plainest to the default, and then the calls from C.
    pub fn backends<'b>(groups: impl IntoIterator<Item = &'b Group<'a>>) -> Vec<&'a str>
    where
        'a: 'b,
    {
        let timed: Vec<&str> =
            unique(groups.into_iter().flat_map(|group| &group.measurements).map(|timed| &*timed.backend));
        let all = Backend::ALL.iter().map(|backend| backend.name()).chain([DEFAULT_BACKEND, C_LIBRARY]);
        all.filter(|name| timed.contains(name)).collect()
    }
}
