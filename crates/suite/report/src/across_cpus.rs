//! Kernel by CPU, and a rank over the work that all share.

use super::{Run, geometric_mean, unranked_notes};
use crate::results::{Measurement, Work};
use crate::table::{Cell, Sheet, Table, unique};

/// A run's best backend for each piece of work.
fn bests(run: &Run) -> Vec<&Measurement> {
    run.results.contests().iter().filter_map(|contest| contest.best()).collect()
}

fn find<'a>(bests: &[&'a Measurement], work: &Work) -> Option<&'a Measurement> {
    bests.iter().copied().find(|best| best.work == *work)
}

/// Real runs, fastest first, by the geometric mean of their best times. It has no rows if they share nothing.
pub fn ranks(runs: &[Run]) -> Table {
    let ranked: Vec<(&Run, Vec<&Measurement>)> =
        runs.iter().filter(|run| run.results.why_unranked().is_none()).map(|run| (run, bests(run))).collect();
    let is_shared =
        |best: &&&Measurement| ranked.iter().all(|(_, others)| find(others, &best.work).is_some());
    let mut means: Vec<(&Run, f64, f64, usize)> = Vec::new();
    for (run, bests) in &ranked {
        let shared = || bests.iter().filter(is_shared);
        let time = geometric_mean(shared().map(|best| best.median_ns));
        let times_floor = geometric_mean(shared().map(|best| best.times_floor()));
        means.extend(
            time.zip(times_floor).map(|(time, times_floor)| (*run, time, times_floor, shared().count())),
        );
    }
    means.sort_by(|a, b| a.1.total_cmp(&b.1));
    let header = ["rank", "CPU", "time x the first's", "mean x floor", "shared cases"];
    let mut table = Table::new("Rank, by geometric mean over the cases that all share", header);
    for (rank, &(run, time, times_floor, shared)) in (1..).zip(&means) {
        table.rows.push(vec![
            Cell::Number(f64::from(rank), 0),
            run.name.clone().into(),
            Cell::Number(time / means[0].1, 2),
            Cell::Number(times_floor, 2),
            Cell::Number(shared as f64, 0),
        ]);
    }
    table
}

pub fn across_cpus(runs: &[Run]) -> Sheet {
    let bests: Vec<Vec<&Measurement>> = runs.iter().map(bests).collect();
    let columns = runs.iter().flat_map(|run| {
        [format!("{}: µs", run.name), format!("{}: backend", run.name), format!("{}: x floor", run.name)]
    });
    let mut table =
        Table::new("Each CPU's best backend", std::iter::once("kernel/format".into()).chain(columns));
    let mut left_out = Vec::new();
    for work in unique(bests.iter().flatten().map(|best| &best.work)) {
        let found: Vec<Option<&Measurement>> = bests.iter().map(|bests| find(bests, work)).collect();
        if found.iter().any(Option::is_none) {
            left_out.push(work.label());
        }
        let cells = found.iter().flat_map(|best| match best {
            Some(best) => [
                Cell::rounded(best.microseconds()),
                best.backend.clone().into(),
                Cell::Number(best.times_floor(), 2),
            ],
            None => [Cell::Empty, Cell::Empty, Cell::Empty],
        });
        table.rows.push(std::iter::once(work.label().into()).chain(cells).collect());
    }

    let mut notes = unranked_notes(runs);
    if !left_out.is_empty() {
        let count = left_out.len();
        let more = if count > 8 { ", and more" } else { "" };
        left_out.truncate(8);
        notes.push(format!("{count} cases are not in every file. The rank has left out those that a ranked file lacks: {}{more}.", left_out.join(", ")));
    }
    let backends =
        |run: &Run| unique(run.results.measurements.iter().map(|measurement| measurement.backend.clone()));
    notes.extend(runs.iter().map(|run| format!("{} has {}.", run.name, backends(run).join(", "))));
    notes.push("Peers and slower backends are left out of both tables.".into());
    Sheet::new(vec![table, ranks(runs)], notes)
}
