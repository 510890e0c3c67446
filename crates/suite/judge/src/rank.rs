//! CPUs in the order of their speed on the work that all share.

use std::collections::HashMap;

use blit_measure::records::{Measurement, Work};

use crate::{Group, Groups, Run, geometric_mean};

pub struct Rank<'a> {
    pub run: &'a Run,
    /// The geometric mean over the shared cases, on the default backend.
    pub time: f64,
    pub shared_cases: usize,
}

/// Whatever the method, a time is the median of the five best rounds. So `cargo bench` ranks with `run`.
fn default_times(run: &Run) -> HashMap<Work, &Measurement> {
    let groups = Groups::of(&run.results);
    let times = groups.all.iter().filter_map(Group::shipped);
    times.map(|time| (Work { method: String::new(), ..time.work.clone() }, time)).collect()
}

/// Real runs, fastest first. There are none if they share no work.
pub fn ranks(runs: &[Run]) -> Vec<Rank<'_>> {
    let real = runs.iter().filter(|run| run.results.why_unranked().is_none());
    let real: Vec<_> = real.map(|run| (run, default_times(run))).collect();
    let mut files_with: HashMap<&Work, usize> = HashMap::new();
    real.iter().flat_map(|(_, times)| times).for_each(|(work, _)| *files_with.entry(work).or_default() += 1);
    let mut ranks = Vec::new();
    for (run, times) in &real {
        let shared = || times.iter().filter(|(work, _)| files_with[work] == real.len()).map(|(_, time)| time);
        let time = geometric_mean(shared().map(|time| time.median_ns));
        ranks.extend(time.map(|time| Rank { run, time, shared_cases: shared().count() }));
    }
    ranks.sort_by(|a, b| a.time.total_cmp(&b.time));
    ranks
}
