//! The measurements of one piece of work, side by side.

use std::collections::HashMap;

use blit_measure::records::{CRITERION, Measurement, ROUNDS, ResultFile, Work};
use blit_measure::{Backend, DEFAULT_BACKEND, Variant};

#[derive(Clone, Debug)]
pub struct Contest<'a> {
    pub work: &'a Work,
    pub entrants: Vec<&'a Measurement>,
}

fn fastest<'a>(entrants: impl Iterator<Item = &'a Measurement>) -> Option<&'a Measurement> {
    entrants.min_by(|a, b| a.median_ns.total_cmp(&b.median_ns))
}

impl<'a> Contest<'a> {
    pub fn by(&self, backend: &str) -> Option<&'a Measurement> {
        self.entrants.iter().copied().find(|entrant| entrant.backend == backend)
    }

    /// The library's fastest backend that has a name of its own.
    pub fn best(&self) -> Option<&'a Measurement> {
        let named =
            self.entrants.iter().copied().filter(|entrant| Backend::from_name(&entrant.backend).is_some());
        fastest(named).or_else(|| self.by(DEFAULT_BACKEND))
    }

    /// What users get. For a run that did not time the default path, it is the backend that the library
    /// would have picked from those that were timed.
    pub fn shipped(&self) -> Option<&'a Measurement> {
        let by_preference = Backend::BY_PREFERENCE.iter().map(|backend| backend.name());
        [DEFAULT_BACKEND].into_iter().chain(by_preference).find_map(|backend| self.by(backend))
    }

    /// [`shipped`](Self::shipped), if that has vectors.
    pub fn with_vectors(&self) -> Option<&'a Measurement> {
        self.shipped().filter(|entrant| {
            !matches!(Backend::from_name(&entrant.backend), Some(Backend::Scalar | Backend::Swar))
        })
    }

    /// The faster of `scalar` and `swar`.
    pub fn without_vectors(&self) -> Option<&'a Measurement> {
        fastest([Backend::Scalar, Backend::Swar].into_iter().filter_map(|backend| self.by(backend.name())))
    }

    /// The peers and the custom backends.
    pub fn rivals(&self) -> impl Iterator<Item = &'a Measurement> {
        self.entrants.iter().copied().filter(|entrant| !entrant.is_ours())
    }

    pub fn best_rival(&self) -> Option<&'a Measurement> {
        fastest(self.rivals())
    }
}

/// All the contests of one file, in its order.
pub struct Contests<'a> {
    pub all: Vec<Contest<'a>>,
    places: HashMap<&'a Work, usize>,
}

impl<'a> Contests<'a> {
    pub fn of(results: &'a ResultFile) -> Self {
        let mut all: Vec<Contest<'a>> = Vec::new();
        let mut places = HashMap::new();
        for measurement in &results.measurements {
            let place = *places.entry(&measurement.work).or_insert_with(|| {
                all.push(Contest { work: &measurement.work, entrants: Vec::new() });
                all.len() - 1
            });
            all[place].entrants.push(measurement);
        }
        Self { all, places }
    }

    pub fn at(&self, work: &Work) -> Option<&Contest<'a>> {
        self.places.get(work).map(|&place| &self.all[place])
    }

    /// Whether the same work was also timed in rounds, which are steadier.
    pub fn is_superseded(&self, contest: &Contest<'_>) -> bool {
        contest.work.method == CRITERION
            && self.at(&Work { method: ROUNDS.into(), ..contest.work.clone() }).is_some()
    }

    /// Our fastest way to do a contest's job on one backend. Set-up is free for a peer's run-length
    /// sprites, so it is for a prepared sprite too.
    pub fn best_route(
        &self,
        contest: &Contest<'a>,
        backend: impl Fn(&Contest<'a>) -> Option<&'a Measurement>,
    ) -> Option<&'a Measurement> {
        let twins = [(Variant::PLAIN, Variant::PREPARED), (Variant::KEYED, Variant::KEYED_PREPARED)];
        let prepared = twins.iter().find(|(plain, _)| plain.to_string() == contest.work.variant);
        let prepared = prepared
            .and_then(|(_, variant)| self.at(&Work { variant: variant.to_string(), ..contest.work.clone() }));
        fastest([Some(contest), prepared].into_iter().flatten().filter_map(backend))
    }

    /// How many times as fast as the fastest rival the default backend is.
    pub fn lead(&self, contest: &Contest<'a>) -> Option<f64> {
        Some(contest.best_rival()?.median_ns / self.best_route(contest, Contest::shipped)?.median_ns)
    }
}
