//! The gate on two saved runs from one CPU. It has one rule.
//!
//! A case's rise is its new time over what the machine explains. That is the largest of its old time, its old time plus
//! the nanoseconds that its floor gained, and its old time by the ratio of the fixed arithmetic.
//! The gate fails when the median rise of a kernel on a backend passes the threshold, or the rise of a whole frame
//! on `default` or a plug-in does.

use std::collections::{HashMap, HashSet};

use anyhow::{Result, bail, ensure};
use blit_measure::Backend;
use blit_measure::records::{Machine, Measurement, ResultFile, Work};
use blit_measure::timing::median;

use crate::{Finding, Run, Verdict, geometric_mean};

pub const DEFAULT_THRESHOLD_PERCENT: f64 = 30.0;

/// One case in two runs.
type Pair<'a> = (&'a Measurement, &'a Measurement);

fn rise((from, to): Pair<'_>) -> f64 {
    let arithmetic = to.compute_ns.zip(from.compute_ns).map_or(1.0, |(to, from)| to / from);
    let memory_ns = (to.floor_ns - from.floor_ns).max(0.0);
    to.median_ns / (from.median_ns + memory_ns).max(from.median_ns * arithmetic)
}

/// Which pairs the rule holds to be slower.
fn find_slower(pairs: &[Pair<'_>], results: &ResultFile, limit: f64) -> Vec<bool> {
    let mut rises: HashMap<(&str, &str), Vec<f64>> = HashMap::new();
    for &pair @ (case, _) in pairs {
        rises.entry((&case.work.kernel, &case.backend)).or_default().push(rise(pair));
    }
    let medians: HashMap<_, f64> = rises.into_iter().map(|(group, rises)| (group, median(rises))).collect();
    let is_slower = |&pair @ (case, _): &Pair<'_>| {
        let is_default_or_plugin =
            Backend::from_name(&case.backend).is_none() && !results.peers.contains_key(&case.backend);
        let stands_alone = is_default_or_plugin && (case.work.is_frame() || case.work.is_trace());
        rise(pair) > limit && (stands_alone || medians[&(&*case.work.kernel, &*case.backend)] > limit)
    };
    pairs.iter().map(is_slower).collect()
}

pub struct Change<'a> {
    pub before: &'a Measurement,
    pub after: Option<&'a Measurement>,
    pub finding: Finding,
}

impl Change<'_> {
    pub fn rise(&self) -> Option<f64> {
        Some(rise((self.before, self.after?)))
    }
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
        let pairs: Vec<Pair<'_>> =
            old.measurements.iter().filter_map(|old| Some((old, twin(old)?))).collect();
        ensure!(!pairs.is_empty(), "{files} have no case in common");

        let limit = 1.0 + threshold_percent / 100.0;
        let reversed: Vec<Pair<'_>> = pairs.iter().map(|&(from, to)| (to, from)).collect();
        let changes = find_slower(&pairs, old, limit).into_iter().zip(find_slower(&reversed, old, limit));
        let mut findings = changes.map(|change| match change {
            (true, _) => Finding::Slower,
            (_, true) => Finding::Faster,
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
        for change @ Change { before, finding, .. } in &self.outcomes {
            verdict.finding(*finding, || {
                let rise = change.rise().map(|rise| format!(" rose by {:.0}%", 100.0 * (rise - 1.0)));
                format!("{} on {}{}", before.work.label(), before.backend, rise.unwrap_or_default())
            });
        }
        let [old, new] = self.runs.map(|run| &run.results);
        let judged: HashSet<String> =
            self.pairs.iter().map(|(case, _)| case.work.id().on(&case.backend).to_string()).collect();
        // The first releases rated other code on another scale.
        for (id, was) in
            old.peer_errors.iter().filter(|_| old.build.kernels.is_some() && old.peers == new.peers)
        {
            if let Some(is) = new.peer_errors.get(id).filter(|&is| is > was && judged.contains(id)) {
                verdict.case([format!("Regression: the error of {id} went from {was:.2} to {is:.2} steps.")]);
            }
        }
        verdict
    }

    /// The geometric mean of the ratios of the times, and of the floors.
    pub fn mean_changes(&self) -> [f64; 2] {
        let mean = |of: fn(&Measurement) -> f64| {
            geometric_mean(self.pairs.iter().map(|(from, to)| of(to) / of(from))).unwrap_or(1.0)
        };
        [mean(|case| case.median_ns), mean(|case| case.floor_ns)]
    }
}
