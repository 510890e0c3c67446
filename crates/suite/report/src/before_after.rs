//! Two saved runs on one CPU. Each case is set against a yardstick, so that a slow spell cancels out.

use std::collections::HashMap;

use anyhow::{Result, bail, ensure};
use blit_measure::records::{Measurement, Work};
use blit_measure::timing::median;

use crate::Run;
use crate::run::{geometric_mean, unranked_notes};
use crate::table::{Cell, Sheet, Table};

pub const DEFAULT_THRESHOLD_PERCENT: f64 = 30.0;
/// Code that takes more times the floor than this is bound by computing.
const BOUND_BY_COMPUTING: f64 = 1.5;
/// A noisy spell slows some cases and not others, so one case must outdo nearly all the rest.
const SHARE_THAT_NOISE_EXPLAINS: f64 = 0.95;
/// Fewer cases of other kernels than this say nothing of the noise.
const FEWEST_WITNESSES: usize = 20;

/// One case in two runs.
#[derive(Clone, Copy)]
struct Pair<'a> {
    from: &'a Measurement,
    to: &'a Measurement,
}

impl Pair<'_> {
    fn change(self) -> f64 {
        self.to.times_floor() / self.from.times_floor()
    }

    fn computes(self) -> bool {
        self.from.times_floor() > BOUND_BY_COMPUTING
    }

    /// How many times as long it took, less what its own floor, the typical floor or the fixed arithmetic explains.
    fn rise(self, floor_drift: f64) -> f64 {
        let compute_drift = self.to.compute_ns.zip(self.from.compute_ns).map(|(to, from)| to / from);
        let drift =
            compute_drift.filter(|_| self.computes()).map_or(floor_drift, |drift| drift.max(floor_drift));
        self.change().min(self.to.median_ns / self.from.median_ns / drift)
    }

    fn is_within_spread(self) -> bool {
        let spread = self.to.mad_ns / self.to.floor_ns + self.from.mad_ns / self.from.floor_ns;
        self.to.times_floor() - self.from.times_floor() <= spread
    }
}

fn quantile(mut values: Vec<f64>, share: f64) -> f64 {
    values.sort_by(f64::total_cmp);
    values[((values.len() as f64 * share) as usize).min(values.len() - 1)]
}

fn floor_drift(pairs: &[Pair<'_>]) -> f64 {
    median(pairs.iter().map(|pair| pair.to.floor_ns / pair.from.floor_ns).collect())
}

/// Which pairs took more than `limit` times as long.
///
/// The floor does not feel a busy neighbour, but other kernels that compute do, so they are a second
/// yardstick. One case must rise above nearly all of them. When a kernel's cases rise together, on one
/// backend or on all, that is no chance, and they need only rise above the typical one.
fn find_slower(pairs: &[Pair<'_>], limit: f64) -> Vec<bool> {
    let floor_drift = floor_drift(pairs);
    let rises: Vec<f64> = pairs.iter().map(|pair| pair.rise(floor_drift)).collect();
    let mut by_kernel: HashMap<&str, Vec<usize>> = HashMap::new();
    (0..)
        .zip(pairs)
        .for_each(|(index, pair)| by_kernel.entry(&pair.from.work.kernel).or_default().push(index));
    let mut is_slower = vec![false; pairs.len()];
    for (kernel, members) in by_kernel {
        let is_witness = |(pair, _): &(&Pair<'_>, &f64)| pair.computes() && pair.from.work.kernel != kernel;
        let witnesses: Vec<f64> =
            pairs.iter().zip(&rises).filter(is_witness).map(|(_, &rise)| rise).collect();
        let yardstick = |share: f64| {
            if witnesses.len() < FEWEST_WITNESSES { 1.0 } else { quantile(witnesses.clone(), share).max(1.0) }
        };
        let alone = limit * yardstick(SHARE_THAT_NOISE_EXPLAINS);
        let together = limit * yardstick(0.5);
        let rose_together =
            |group: Vec<f64>, share: f64| group.len() >= 3 && quantile(group, share) > together;
        let kernel_rose = rose_together(members.iter().map(|&index| rises[index]).collect(), 0.25);
        for &index in &members {
            let same_backend =
                members.iter().filter(|&&other| pairs[other].from.backend == pairs[index].from.backend);
            let group_rose =
                kernel_rose || rose_together(same_backend.map(|&other| rises[other]).collect(), 0.0);
            is_slower[index] = rises[index] > if group_rose { together } else { alone };
        }
    }
    is_slower
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Finding {
    Unchanged,
    Faster,
    Slower,
    /// It rose past the threshold, but its samples are too far apart to say so.
    Unsure,
    Missing,
}

struct Outcome<'a> {
    before: &'a Measurement,
    after: Option<&'a Measurement>,
    finding: Finding,
}

pub struct BeforeAfter<'a> {
    runs: [&'a Run; 2],
    outcomes: Vec<Outcome<'a>>,
    /// How many times as long the typical floor took in the later run.
    floor_drift: f64,
    threshold_percent: f64,
}

impl<'a> BeforeAfter<'a> {
    /// Fails for runs on different CPUs, or with no case in common.
    pub fn new(before: &'a Run, after: &'a Run, threshold_percent: f64) -> Result<Self> {
        let files = format!("{} and {}", before.path.display(), after.path.display());
        let (old, new) = (&before.results, &after.results);
        ensure!(
            old.machine.is_known() && new.machine.is_known(),
            "{files} do not both name their CPU, so they may be from different machines"
        );
        ensure!(
            old.machine.is_same_cpu(&new.machine),
            "{files} are from different CPUs: {} and {}",
            old.machine.name(),
            new.machine.name()
        );
        let later: HashMap<(&Work, &str), &Measurement> =
            new.measurements.iter().map(|new| ((&new.work, &*new.backend), new)).collect();
        let twin = |old: &'a Measurement| later.get(&(&old.work, &*old.backend)).copied();
        let pairs: Vec<Pair<'_>> =
            old.measurements.iter().filter_map(|from| Some(Pair { from, to: twin(from)? })).collect();
        ensure!(!pairs.is_empty(), "{files} have no case in common");
        let limit = 1.0 + threshold_percent / 100.0;
        let reversed: Vec<Pair<'_>> =
            pairs.iter().map(|pair| Pair { from: pair.to, to: pair.from }).collect();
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
            Outcome {
                before,
                after,
                finding: after.and_then(|_| findings.next()).unwrap_or(Finding::Missing),
            }
        };
        let outcomes = old.measurements.iter().map(outcome).collect();
        Ok(Self { runs: [before, after], outcomes, floor_drift: floor_drift(&pairs), threshold_percent })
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

    /// A line for each case that has become slower or gone missing, and for whatever keeps the gate from telling.
    pub fn alarms(&self) -> Vec<String> {
        let alarm = |&Outcome { before, after, finding }: &Outcome<'_>| {
            let case = format!("{} on {}", before.work.label(), before.backend);
            let Some(after) = after else { return Some(format!("Missing: {case}.")) };
            let change = format!(
                "{case} went from {:.2} to {:.2} times the floor",
                before.times_floor(),
                after.times_floor()
            );
            match finding {
                Finding::Slower => Some(format!("Regression: {change}.")),
                Finding::Unsure => {
                    Some(format!("Cannot tell: {change}, but its samples are as far apart. Run it again."))
                }
                _ => None,
            }
        };
        let mut alarms: Vec<String> = self.outcomes.iter().filter_map(alarm).collect();
        if self.floor_drift > 1.0 + self.threshold_percent.max(DEFAULT_THRESHOLD_PERCENT) / 100.0 {
            alarms.push(format!(
                "Cannot tell: the floors themselves took {:.2} times as long, so the machine or the whole build is slower. Run it again, or use `blitbench versus`.",
                self.floor_drift
            ));
        }
        alarms
    }

    /// With a row for each case that has changed, and each other one that `is_shown`.
    pub fn sheet(&self, is_shown: impl Fn(&Measurement) -> bool) -> Sheet {
        let header = [
            "kernel/format",
            "backend",
            "µs before",
            "µs after",
            "x floor before",
            "x floor after",
            "change %",
            "verdict",
        ];
        let mut table =
            Table::new(format!("Before and after on {}", self.runs[0].results.machine.name()), header);
        for &Outcome { before, after, finding } in &self.outcomes {
            let verdict = match finding {
                Finding::Unchanged if !is_shown(before) => continue,
                Finding::Unchanged => "",
                Finding::Faster => "faster",
                Finding::Slower => "SLOWER",
                Finding::Unsure => "UNSURE",
                Finding::Missing => "MISSING",
            };
            table.rows.push(vec![
                before.work.label().into(),
                before.backend.clone().into(),
                Cell::rounded(before.microseconds()),
                after.map(|after| Cell::rounded(after.microseconds())).into(),
                Cell::Number(before.times_floor(), 2),
                after.map(|after| Cell::Number(after.times_floor(), 2)).into(),
                after.map(|to| Cell::Number(100.0 * (Pair { from: before, to }.change() - 1.0), 1)).into(),
                verdict.into(),
            ]);
        }
        let pairs: Vec<Pair<'_>> = self
            .outcomes
            .iter()
            .filter_map(|outcome| Some(Pair { from: outcome.before, to: outcome.after? }))
            .collect();
        let percent = |of: fn(Pair<'_>) -> f64| {
            100.0 * (geometric_mean(pairs.iter().copied().map(of)).unwrap_or(1.0) - 1.0)
        };
        let mut notes = unranked_notes(self.runs);
        notes.push(format!(
            "Over {} shared cases, the times changed by {:+.1}%, and times the floor by {:+.1}%. {} new cases are left out.",
            pairs.len(),
            percent(|pair| pair.to.median_ns / pair.from.median_ns),
            percent(|pair| pair.change()),
            self.runs[1].results.measurements.len().saturating_sub(pairs.len()),
        ));
        let alarms = self.alarms();
        notes.extend(
            alarms
                .is_empty()
                .then(|| format!("No case is missing, or slower by more than {}%.", self.threshold_percent)),
        );
        notes.extend(alarms);
        Sheet::new(vec![table], notes)
    }
}
