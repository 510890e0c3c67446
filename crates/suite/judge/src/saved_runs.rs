//! Two saved runs on one CPU. Each case is set against code that is not under test, so that a slow spell cancels out.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;

use anyhow::{Result, bail, ensure};
use blit_catalogue::facts;
use blit_measure::content::Content;
use blit_measure::records::{Machine, Measurement, Work};
use blit_measure::timing::{Workload, median};

use crate::{Finding, Run, Verdict, geometric_mean};

pub const DEFAULT_THRESHOLD_PERCENT: f64 = 30.0;
/// Code that takes more times the floor than this is bound by computing.
const BOUND_BY_COMPUTING: f64 = 1.5;
/// Among this many cases, a noisy spell is sure to hit a few and miss the rest.
const MANY_CASES: usize = 100;
/// Fewer cases than this can rise together by chance.
const SMALLEST_GROUP: usize = 3;

/// On a quiet machine, a floor repeats within this ratio, and a case's samples lie within this share of it.
const STEADY_FLOOR: f64 = 1.1;
const STEADY_SPREAD: f64 = 0.04;

/// One case in two runs.
#[derive(Clone, Copy)]
struct Pair<'a> {
    from: &'a Measurement,
    to: &'a Measurement,
    /// What slower memory has added to the case and to its floor, if [`has_slower_memory`] holds for the runs.
    memory_ns: f64,
}

impl Pair<'_> {
    fn time_drift(self) -> f64 {
        self.to.median_ns / (self.from.median_ns + self.memory_ns)
    }

    fn floor_drift(self) -> f64 {
        self.to.floor_ns / (self.from.floor_ns + self.memory_ns)
    }

    fn computes(self) -> bool {
        self.from.times_floor() > BOUND_BY_COMPUTING
    }

    /// How many times as long it took, less what its own floor, the typical floor or the fixed arithmetic explains.
    fn rise(self, floor_drift: f64) -> f64 {
        // Faster memory need not speed up a case, since its arithmetic may then be the limit.
        let compute_drift =
            self.compute_drift().map(|drift| if self.computes() { drift } else { drift.min(1.0) });
        self.time_drift() / self.floor_drift().max(floor_drift).max(compute_drift.unwrap_or(0.0))
    }

    fn compute_drift(self) -> Option<f64> {
        self.to.compute_ns.zip(self.from.compute_ns).map(|(to, from)| to / from)
    }

    /// Whether two runs of one build can differ by a half in it. How well a process predicts the branches of small
    /// letters is chance, and so is where a table lies. A first-release file has no fixed arithmetic to show a busy
    /// neighbour. A floor that has moved, or samples that lie far apart, show that the machine differed for this case.
    fn is_unsteady(self) -> bool {
        let is_small_text = self.from.work.content == Content::Text.name() && !self.from.work.is_frame();
        let reads_table = facts::named(&self.from.work.kernel).is_some_and(|facts| facts.reads_large_table);
        let has_floor_moved = (self.to.floor_ns / self.from.floor_ns).ln().abs() > STEADY_FLOOR.ln();
        let is_scattered =
            [self.from, self.to].iter().any(|case| case.mad_ns > STEADY_SPREAD * case.median_ns);
        is_small_text
            || has_floor_moved
            || is_scattered
            || self.computes() && (reads_table || self.compute_drift().is_none())
    }

    fn is_within_spread(self) -> bool {
        let spread = self.to.mad_ns / self.to.floor_ns + self.from.mad_ns / self.from.floor_ns;
        self.to.times_floor() * (1.0 - self.floor_drift() / self.time_drift()) <= spread
    }
}

fn quantile(mut values: Vec<f64>, share: f64) -> f64 {
    values.sort_by(f64::total_cmp);
    values[((values.len() as f64 * share) as usize).min(values.len() - 1)]
}

/// How many times as long the floors took, at this share of the way from the best to the worst.
fn floor_drift(pairs: &[Pair<'_>], share: f64) -> f64 {
    quantile(pairs.iter().map(|pair| pair.floor_drift()).collect(), share)
}

fn compute_drift(pairs: &[Pair<'_>]) -> f64 {
    median(pairs.iter().map(|pair| pair.compute_drift().unwrap_or(1.0)).collect())
}

/// Whether the floors slowed past the default threshold, while the fixed arithmetic and the floors in the first-level
/// cache did not. A shared cache does that for minutes on end.
fn has_slower_memory(pairs: &[Pair<'_>]) -> bool {
    let limit = 1.0 + DEFAULT_THRESHOLD_PERCENT / 100.0;
    let in_cache: Vec<Pair<'_>> =
        pairs.iter().copied().filter(|pair| pair.from.work.workload == Workload::IN_CACHE.name).collect();
    (limit..limit * limit).contains(&floor_drift(pairs, 0.5))
        && !in_cache.is_empty()
        && floor_drift(&in_cache, 0.5).max(compute_drift(pairs)) < STEADY_FLOOR
}

/// For each pair, whether all but `spared_share` of those in its group rose past the limit.
fn rose_together<'a, Group: Eq + Hash>(
    pairs: &[Pair<'a>],
    limit: f64,
    spared_share: f64,
    group_of: impl Fn(&'a Measurement) -> Group,
) -> Vec<bool> {
    let drift = floor_drift(pairs, 0.5);
    let mut rises: HashMap<Group, Vec<f64>> = HashMap::new();
    pairs.iter().for_each(|pair| rises.entry(group_of(pair.from)).or_default().push(pair.rise(drift)));
    let has_risen = |rises: Vec<f64>| rises.len() >= SMALLEST_GROUP && quantile(rises, spared_share) > limit;
    let risen: HashMap<Group, bool> =
        rises.into_iter().map(|(group, rises)| (group, has_risen(rises))).collect();
    pairs.iter().map(|pair| risen[&group_of(pair.from)] && pair.rise(drift) > limit).collect()
}

/// Which pairs took more than `limit` times as long. Only the reference loops can explain a slowdown.
///
/// In a large run, a case that rises alone must also outdo nearly all the floors, and if it is unsteady,
/// pass the limit twice over. When a kernel's or a backend's cases rise together, that is no chance.
fn find_slower(pairs: &[Pair<'_>], limit: f64) -> Vec<bool> {
    let is_large = pairs.len() >= MANY_CASES;
    let drift = floor_drift(pairs, if is_large { 0.95 } else { 0.5 });
    let rose_alone = |pair: Pair<'_>| {
        pair.rise(drift) > if is_large && pair.is_unsteady() { limit * limit } else { limit }
    };
    let groups = [
        rose_together(pairs, limit, 0.25, |case| &case.work.kernel),
        rose_together(pairs, limit, 0.25, |case| &case.backend),
        rose_together(pairs, limit, 0.0, |case| (&case.work.kernel, &case.backend)),
    ];
    (0..pairs.len()).map(|index| rose_alone(pairs[index]) || groups.iter().any(|rose| rose[index])).collect()
}

pub struct Change<'a> {
    pub before: &'a Measurement,
    pub after: Option<&'a Measurement>,
    pub finding: Finding,
}

pub struct SavedRuns<'a> {
    pub runs: [&'a Run; 2],
    pub outcomes: Vec<Change<'a>>,
    pairs: Vec<Pair<'a>>,
    threshold_percent: f64,
}

impl<'a> SavedRuns<'a> {
    /// Fails for runs on different CPUs, or with no case in common.
    pub fn new(before: &'a Run, after: &'a Run, threshold_percent: f64) -> Result<Self> {
        // Asked to, it takes two runs in one kind of browser for runs on one device.
        let is_named = |machine: &Machine| machine.is_known() || machine.browser.is_some();
        let files = format!("{} and {}", before.path.display(), after.path.display());
        let (old, new) = (&before.results, &after.results);
        ensure!(
            is_named(&old.machine) && is_named(&new.machine),
            "{files} do not both name their CPU, so they may be from different machines"
        );
        ensure!(
            old.machine.identity() == new.machine.identity(),
            "{files} are from different CPUs: {} and {}",
            old.machine.name(),
            new.machine.name()
        );
        let later: HashMap<(&Work, &str), &Measurement> =
            new.measurements.iter().map(|new| ((&new.work, &*new.backend), new)).collect();
        let twin = |old: &'a Measurement| later.get(&(&old.work, &*old.backend)).copied();
        let mut pairs: Vec<Pair<'_>> = old
            .measurements
            .iter()
            .filter_map(|from| Some(Pair { from, to: twin(from)?, memory_ns: 0.0 }))
            .collect();
        ensure!(!pairs.is_empty(), "{files} have no case in common");
        if has_slower_memory(&pairs) {
            pairs
                .iter_mut()
                .for_each(|pair| pair.memory_ns = (pair.to.floor_ns - pair.from.floor_ns).max(0.0));
        }
        let limit = 1.0 + threshold_percent / 100.0;
        let reversed: Vec<Pair<'_>> =
            pairs.iter().map(|pair| Pair { from: pair.to, to: pair.from, memory_ns: 0.0 }).collect();
        let changes = find_slower(&pairs, limit).into_iter().zip(find_slower(&reversed, limit));
        let mut findings =
            changes.zip(pairs.iter().zip(&reversed)).map(|(change, (pair, reversed))| match change {
                (true, _) if pair.is_within_spread() => Finding::Unsure,
                (true, _) => Finding::Slower,
                (_, true) if !reversed.is_within_spread() => Finding::Faster,
                _ => Finding::Unchanged,
            });
        let outcome = |before: &'a Measurement| {
            let after = twin(before);
            Change { before, after, finding: after.and_then(|_| findings.next()).unwrap_or(Finding::Missing) }
        };
        let outcomes = old.measurements.iter().map(outcome).collect();
        Ok(Self { runs: [before, after], outcomes, pairs, threshold_percent })
    }

    /// A gate on times that are not results could pass anything.
    pub fn check_fit_for_a_gate(&self) -> Result<()> {
        for run in self.runs {
            if let Some(reason) = run.results.why_no_result() {
                bail!("{} is {reason}, so its times cannot show a regression", run.path.display());
            }
        }
        Ok(())
    }

    pub fn verdict(&self) -> Verdict {
        let mut verdict = Verdict::new(format!("with a threshold of {}%", self.threshold_percent));
        for &Change { before, after, finding } in &self.outcomes {
            verdict.finding(finding, || {
                let change = after.map(|after| {
                    format!(
                        " went from {:.2} to {:.2} times the floor",
                        before.times_floor(),
                        after.times_floor()
                    )
                });
                format!("{} on {}{}", before.work.label(), before.backend, change.unwrap_or_default())
            });
        }
        let [old, new] = self.runs.map(|run| &run.results);
        let judged: HashSet<String> =
            self.pairs.iter().map(|pair| pair.from.work.id().on(&pair.from.backend).to_string()).collect();
        // An earlier release rated other code on another scale.
        for (id, was) in
            old.peer_errors.iter().filter(|_| old.build.kernels.is_some() && old.peers == new.peers)
        {
            if let Some(is) = new.peer_errors.get(id).filter(|&is| is > was && judged.contains(id)) {
                verdict.case([format!("Regression: the error of {id} went from {was:.2} to {is:.2} steps.")]);
            }
        }
        // A reference loop that has moved this far could hide anything.
        let limit = 1.0 + self.threshold_percent.max(DEFAULT_THRESHOLD_PERCENT) / 100.0;
        for (reference, drift, most) in [
            ("the floors themselves", floor_drift(&self.pairs, 0.5), limit),
            ("the fixed arithmetic", compute_drift(&self.pairs), limit * limit),
        ] {
            if drift > most {
                verdict.doubt(format!(
                    "{reference} took {drift:.2} times as long, so the machine or the whole build is slower. Run it again, or use `blitbench versus`"
                ));
            }
        }
        let unsteady = self.pairs.iter().filter(|pair| pair.is_unsteady()).count();
        if self.pairs.len() >= MANY_CASES && unsteady > 0 {
            let percent = 100.0 * ((1.0 + self.threshold_percent / 100.0).powi(2) - 1.0);
            verdict.note(format!(
                "{unsteady} cases are unsteady between runs, so one that rises alone may do so by {percent:.0}%. `blitbench versus` sees less than that."
            ));
        }
        verdict
    }

    /// The geometric mean of the changes in time, and in times the floor.
    pub fn mean_changes(&self) -> [f64; 2] {
        let mean = |of: fn(&Pair<'_>) -> f64| geometric_mean(self.pairs.iter().map(of)).unwrap_or(1.0);
        [
            mean(|pair| pair.to.median_ns / pair.from.median_ns),
            mean(|pair| pair.to.times_floor() / pair.from.times_floor()),
        ]
    }
}
