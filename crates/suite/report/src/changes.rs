//! The tables of the gates on speed.

use blit_judge::Finding;
use blit_judge::saved_runs::{Change, SavedRuns};
use blit_judge::versus::{Estimate, PairedTimes};
use blit_measure::records::Measurement;
use blit_measure::timing::median;

use crate::table::{Cell, Sheet, Table};

fn percent(ratio: f64) -> Cell {
    Cell::Number(100.0 * (ratio - 1.0), 1)
}

/// With `shows_all`, unchanged cases get a row too.
pub fn of_builds(cases: &[PairedTimes], threshold_percent: f64, shows_all: bool) -> Sheet {
    let header = ["case", "µs old", "change %", "at least %", "at most %", "pairs", "verdict"];
    let mut table = Table::new("The new build's time against the old one's", header);
    for times in cases {
        let finding = times.finding(threshold_percent);
        if let Some(estimate) =
            Estimate::of(&times.ratios).filter(|_| shows_all || finding != Finding::Unchanged)
        {
            table.rows.push(vec![
                times.case.clone().into(),
                Cell::rounded(median(times.old_ns.clone()) / 1e3),
                percent(estimate.median),
                percent(estimate.low),
                percent(estimate.high),
                Cell::Number(times.ratios.len() as f64, 0),
                finding.word().into(),
            ]);
        }
    }
    let has_moved = cases.iter().any(|times| times.finding(threshold_percent) == Finding::Moved);
    let note = "A case that has moved runs the same instructions on as much memory, so it passes.";
    Sheet::new(vec![table], has_moved.then(|| note.into()).into_iter().collect())
}

/// With a row for each case that has changed, and each other one that `is_shown`.
pub fn of_runs(saved: &SavedRuns<'_>, is_shown: impl Fn(&Measurement) -> bool) -> Sheet {
    let header =
        ["kernel/format", "backend", "µs before", "µs after", "time %", "floor %", "rise %", "verdict"];
    let mut table =
        Table::new(format!("Before and after on {}", saved.runs[0].results.machine.name()), header);
    for change @ &Change { before, after, finding } in &saved.outcomes {
        if finding != Finding::Unchanged || is_shown(before) {
            table.rows.push(vec![
                before.work.label().into(),
                before.backend.clone().into(),
                Cell::rounded(before.microseconds()),
                after.map(|after| Cell::rounded(after.microseconds())).into(),
                after.map(|after| percent(after.median_ns / before.median_ns)).into(),
                after.map(|after| percent(after.floor_ns / before.floor_ns)).into(),
                change.rise().map(percent).into(),
                finding.word().into(),
            ]);
        }
    }
    let unreal =
        saved.runs.iter().filter_map(|run| Some(format!("{} is {}.", run.name, run.results.why_unranked()?)));
    let shared = saved.outcomes.iter().filter(|change| change.after.is_some()).count();
    let [time, floor] = saved.mean_changes().map(|ratio| 100.0 * (ratio - 1.0));
    let summary = format!(
        "Over {shared} shared cases, the times changed by {time:+.1}%, and their floors by {floor:+.1}%. {} new cases are left out. A rise is the change in time against the floor, or against the fixed arithmetic, where those slowed too.",
        saved.runs[1].results.measurements.len().saturating_sub(shared),
    );
    Sheet::new(vec![table], unreal.chain([summary]).collect())
}
