//! Two runs on one CPU, compared in times the floor so that a slow spell cancels out.

use anyhow::{Result, ensure};

use super::{Run, geometric_mean, unranked_notes};
use crate::results::Measurement;
use crate::table::{Cell, Sheet, Table};
use crate::timing::median;

pub const DEFAULT_THRESHOLD_PERCENT: f64 = 30.0;

pub struct BeforeAfter<'a> {
    runs: [&'a Run; 2],
    /// Each earlier measurement, and the later one of the same work on the same backend.
    pairs: Vec<(&'a Measurement, Option<&'a Measurement>)>,
    /// How many times as long the typical floor took in the later run.
    floor_drift: f64,
    threshold_percent: f64,
}

fn slowdown(before: &Measurement, after: &Measurement) -> f64 {
    after.times_floor() / before.times_floor()
}

impl<'a> BeforeAfter<'a> {
    /// Fails for runs on different CPUs, or with no case in common.
    pub fn new(before: &'a Run, after: &'a Run, threshold_percent: f64) -> Result<Self> {
        let files = format!("{} and {}", before.path.display(), after.path.display());
        let (old, new) = (&before.results, &after.results);
        ensure!(
            old.machine.is_same_cpu(&new.machine),
            "{files} are from different CPUs: {} and {}",
            old.machine.name(),
            new.machine.name()
        );
        let twin = |old: &Measurement| {
            new.measurements.iter().find(|new| new.backend == old.backend && new.work == old.work)
        };
        let pairs: Vec<_> = old.measurements.iter().map(|old| (old, twin(old))).collect();
        let drifts: Vec<f64> =
            pairs.iter().filter_map(|&(old, new)| Some(new?.floor_ns / old.floor_ns)).collect();
        ensure!(!drifts.is_empty(), "{files} have no case in common");
        Ok(Self { runs: [before, after], pairs, floor_drift: median(drifts), threshold_percent })
    }

    /// Whether `slow` takes more times the floor than `fast`, by the threshold and by more than their spread.
    ///
    /// A small blit's floor can be a third quicker by luck, so the typical floor must show the rise too.
    fn is_slower(&self, slow: &Measurement, fast: &Measurement, floor_drift: f64) -> bool {
        let spread = slow.mad_ns / slow.floor_ns + fast.mad_ns / fast.floor_ns;
        let rise = slowdown(fast, slow).min(slow.median_ns / fast.median_ns / floor_drift);
        rise > 1.0 + self.threshold_percent / 100.0 && slow.times_floor() - fast.times_floor() > spread
    }

    fn verdict(&self, before: &Measurement, after: Option<&Measurement>) -> &'static str {
        match after {
            None => "MISSING",
            Some(after) if self.is_slower(after, before, self.floor_drift) => "SLOWER",
            Some(after) if self.is_slower(before, after, self.floor_drift.recip()) => "faster",
            Some(_) => "",
        }
    }

    /// A line for each case that has become slower or gone missing.
    pub fn alarms(&self) -> Vec<String> {
        let alarm = |&(before, after): &(&Measurement, Option<&Measurement>)| {
            let case = format!("{} on {}", before.work.label(), before.backend);
            let Some(after) = after else { return Some(format!("Missing: {case}.")) };
            let (was, is) = (before.times_floor(), after.times_floor());
            self.is_slower(after, before, self.floor_drift)
                .then(|| format!("Regression: {case} went from {was:.2} to {is:.2} times the floor."))
        };
        self.pairs.iter().filter_map(alarm).collect()
    }

    pub fn sheet(&self) -> Sheet {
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
        for &(before, after) in &self.pairs {
            table.rows.push(vec![
                before.work.label().into(),
                before.backend.clone().into(),
                Cell::rounded(before.microseconds()),
                after.map(|after| Cell::rounded(after.microseconds())).into(),
                Cell::Number(before.times_floor(), 2),
                after.map(|after| Cell::Number(after.times_floor(), 2)).into(),
                after.map(|after| Cell::Number(100.0 * (slowdown(before, after) - 1.0), 1)).into(),
                self.verdict(before, after).into(),
            ]);
        }
        let slowdowns: Vec<f64> =
            self.pairs.iter().filter_map(|&(before, after)| Some(slowdown(before, after?))).collect();
        let (shared, threshold) = (slowdowns.len(), self.threshold_percent);
        let added = self.runs[1].results.measurements.len().saturating_sub(shared);
        let change = 100.0 * (geometric_mean(slowdowns).unwrap_or(1.0) - 1.0);
        let mut notes = unranked_notes(self.runs);
        notes.push(format!("Over {shared} shared cases, times the floor changed by {change:+.1}%. {added} new cases are left out."));
        let alarms = self.alarms();
        notes.extend(
            alarms.is_empty().then(|| format!("No case is missing, or slower by more than {threshold}%.")),
        );
        notes.extend(alarms);
        Sheet::new(vec![table], notes)
    }
}
