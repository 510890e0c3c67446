//! The tables of the gates on speed.

use blit_judge::saved_runs::{Change, SavedRuns};
use blit_judge::versus::{Estimate, PairedTimes};
use blit_judge::{Finding, Run};
use blit_measure::records::Measurement;
use blit_measure::timing::median;

use crate::table::{Cell, Sheet, Table};
use crate::warnings;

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

/// Each later run against one first run. A shared case has a row if it has changed, or if it `is_shown`.
pub fn of_runs(saved: &[SavedRuns<'_>], is_shown: impl Fn(&Measurement) -> bool) -> Sheet {
    let runs: Vec<&Run> =
        saved.iter().take(1).map(|pair| pair.runs[0]).chain(saved.iter().map(|pair| pair.runs[1])).collect();
    let mut sheet = Sheet {
        warnings: [warnings::of_runs(runs.iter().copied()), warnings::of_builds(&runs)].concat(),
        ..Sheet::default()
    };
    sheet.notes.extend(
        runs.iter().filter_map(|run| Some(format!("{} is {}.", run.name, run.results.why_unranked()?))),
    );
    saved.iter().for_each(|pair| sheet.append(of_pair(pair, &is_shown)));
    sheet.notes.push("A rise is the change in time against the floor, or against the fixed arithmetic, where those slowed too.".into());
    sheet
}

fn of_pair(saved: &SavedRuns<'_>, is_shown: impl Fn(&Measurement) -> bool) -> Sheet {
    let [old, new] = saved.runs;
    let header =
        ["kernel/format", "backend", "µs before", "µs after", "time %", "floor %", "rise %", "verdict"];
    let mut table =
        Table::new(format!("{} against {}, on {}", new.name, old.name, old.results.machine.name()), header);
    let mut shared = 0;
    for change @ &Change { before, after, finding } in &saved.outcomes {
        let Some(after) = after else { continue };
        shared += 1;
        if finding != Finding::Unchanged || is_shown(before) {
            table.rows.push(vec![
                before.work.label().into(),
                before.backend.clone().into(),
                Cell::rounded(before.microseconds()),
                Cell::rounded(after.microseconds()),
                percent(after.median_ns / before.median_ns),
                percent(after.floor_ns / before.floor_ns),
                change.rise().map(percent).into(),
                finding.word().into(),
            ]);
        }
    }
    let [time, floor] = saved.mean_changes().map(|ratio| 100.0 * (ratio - 1.0));
    let [only_old, only_new] = [old, new].map(|run| run.results.measurements.len().saturating_sub(shared));
    let summary = format!(
        "Over {shared} shared cases, the times changed by {time:+.1}%, and their floors by {floor:+.1}%. Only {} has {only_old} more cases, and only {} has {only_new}.",
        old.name, new.name
    );
    Sheet::new(vec![table], vec![summary])
}
