//! Several runs side by side, and a rank over the work that all share.

use std::collections::HashMap;

use blit_measure::records::{Measurement, Work};

use crate::answer::algorithms;
use crate::run::{geometric_mean, unranked_notes};
use crate::table::{Cell, Sheet, Table, unique};
use crate::{Contest, Contests, Errors, Lineup, Run, Setting, backend_columns};

fn contests_of(runs: &[Run]) -> Vec<Contests<'_>> {
    runs.iter().map(|run| Contests::of(&run.results)).collect()
}

pub struct Standing<'a> {
    pub run: &'a Run,
    /// Geometric means over the shared cases, on the default backend.
    pub time: f64,
    pub times_floor: f64,
    pub shared_cases: usize,
}

/// Real runs, fastest first. There are none if they share no work.
pub fn standings(runs: &[Run]) -> Vec<Standing<'_>> {
    let ranked = runs.iter().filter(|run| run.results.why_unranked().is_none());
    let ranked: Vec<(&Run, Vec<&Measurement>)> = ranked
        .map(|run| (run, Contests::of(&run.results).all.iter().filter_map(Contest::shipped).collect()))
        .collect();
    let mut files_with: HashMap<&Work, usize> = HashMap::new();
    for entrant in ranked.iter().flat_map(|(_, entrants)| entrants) {
        *files_with.entry(&entrant.work).or_default() += 1;
    }
    let mut standings = Vec::new();
    for (run, entrants) in &ranked {
        let shared: Vec<&&Measurement> =
            entrants.iter().filter(|entrant| files_with[&entrant.work] == ranked.len()).collect();
        let time = geometric_mean(shared.iter().map(|entrant| entrant.median_ns));
        let times_floor = geometric_mean(shared.iter().map(|entrant| entrant.times_floor()));
        standings.extend(time.zip(times_floor).map(|(time, times_floor)| Standing {
            run,
            time,
            times_floor,
            shared_cases: shared.len(),
        }));
    }
    standings.sort_by(|a, b| a.time.total_cmp(&b.time));
    standings
}

pub fn rank_table(runs: &[Run], name: fn(&Run) -> &String) -> Table {
    let standings = standings(runs);
    let header = ["rank", "CPU", "time x the first's", "mean x floor", "shared cases"];
    let mut table = Table::new("Rank, by geometric mean over the cases that all share", header);
    for (rank, standing) in (1..).zip(&standings) {
        table.rows.push(vec![
            Cell::Number(f64::from(rank), 0),
            name(standing.run).clone().into(),
            Cell::Number(standing.time / standings[0].time, 2),
            Cell::Number(standing.times_floor, 2),
            Cell::Number(standing.shared_cases as f64, 0),
        ]);
    }
    table
}

/// One case of one run, under the name of its row group.
struct Showing<'a> {
    case: String,
    error: Option<f64>,
    run: &'a Run,
    contest: Contest<'a>,
}

/// A row for each case and run, and a column for each backend, so that more runs make it no wider.
fn by_backend(title: String, runs: &[Run], mut showings: Vec<Showing<'_>>, mut notes: Vec<String>) -> Sheet {
    let places: HashMap<String, usize> =
        unique(showings.iter().map(|showing| showing.case.clone())).into_iter().zip(0..).collect();
    showings.sort_by_key(|showing| places[&showing.case]);
    let backends = backend_columns(showings.iter().map(|showing| &showing.contest));
    let is_one_cpu =
        runs.len() > 1 && runs.iter().all(|run| run.results.machine.is_same_cpu(&runs[0].results.machine));
    let header =
        [&["case", "error", if is_one_cpu { "file" } else { "CPU" }], &backends[..], &["x first"]].concat();
    let mut table = Table::new(title, header);
    for group in showings.chunk_by(|a, b| a.case == b.case) {
        let mut firsts: HashMap<String, (&Work, f64)> = HashMap::new();
        for (index, showing) in group.iter().enumerate() {
            let Showing { case, error, run, contest } = showing;
            let mut row: Vec<Cell> = match index {
                0 => vec![case.clone().into(), error.map(|error| Cell::Number(error, 2)).into()],
                _ => vec![Cell::Empty, Cell::Empty],
            };
            row.push(run.short_name.clone().into());
            row.extend(backends.iter().map(|backend| {
                contest.by(backend).map(|entrant| Cell::rounded(entrant.microseconds())).into()
            }));
            let time =
                contest.shipped().map(|shipped| shipped.median_ns).filter(|_| run.results.machine.is_known());
            let identity = run.results.machine.identity();
            let first =
                firsts.get(&identity).filter(|(work, _)| *work == contest.work).map(|&(_, time)| time);
            row.push(time.zip(first).map(|(time, first)| Cell::Number(time / first, 2)).into());
            if let Some(time) = time {
                firsts.entry(identity).or_insert((contest.work, time));
            }
            table.rows.push(row);
        }
    }
    let table = table.without_empty_columns();
    if table.header.last().is_some_and(|name| name == "x first") {
        notes.push(
            "x first is the default backend's time over that of the first file from the same CPU.".into(),
        );
    }
    let algorithm_notes = showings.iter().filter_map(|showing| {
        Some((
            algorithms(&showing.run.results, &showing.contest.work.kernel, &showing.contest)?,
            &showing.run.short_name,
        ))
    });
    let algorithm_notes: Vec<(String, &String)> = algorithm_notes.collect();
    for note in unique(algorithm_notes.iter().map(|(note, _)| note)) {
        let names =
            unique(algorithm_notes.iter().filter(|(other, _)| other == note).map(|(_, name)| name.as_str()));
        notes.push(if names.len() == runs.len() {
            note.clone()
        } else {
            format!("For {}, {note}", names.join(", "))
        });
    }
    let mut sheet = Sheet::new(vec![table], notes);
    sheet.append(ranked_cpus(runs));
    sheet
}

/// The rank of each run, and where it came from.
pub fn ranked_cpus(runs: &[Run]) -> Sheet {
    Sheet::new(vec![rank_table(runs, |run| &run.short_name)], runs.iter().map(Run::description).collect())
}

/// The classics and their exact rivals, by CPU and backend.
pub fn techniques_by_cpu(runs: &[Run], errors: &Errors) -> Sheet {
    let contests = contests_of(runs);
    let lineups = runs
        .iter()
        .zip(&contests)
        .filter_map(|(run, contests)| Lineup::new(&run.results, contests, Setting::default()));
    let Some(first) =
        lineups.min_by_key(|lineup| lineup.work.format != blit_measure::PixelFormat::Rgb565.name())
    else {
        return cases_by_cpu(runs, errors);
    };
    let mut notes = vec![
        "* A classic technique. The error is the largest, in steps of a colour channel; 0.50 is exact."
            .to_owned(),
    ];
    let mut showings = Vec::new();
    for (run, contests) in runs.iter().zip(&contests) {
        let lineup = Lineup::new(&run.results, contests, first.setting(false))
            .filter(|lineup| lineup.conditions() == first.conditions());
        let Some(lineup) = lineup else {
            notes.push(format!(
                "{} has none of these on {}. --all shows what it has.",
                run.short_name,
                first.conditions()
            ));
            continue;
        };
        if lineup.work.method != first.work.method {
            notes.push(format!("{} was timed by another method, {}.", run.short_name, lineup.work.method));
        }
        showings.extend(lineup.members.into_iter().map(|(facts, contest)| Showing {
            case: if facts.is_classic { format!("{} *", facts.name) } else { facts.name.into() },
            error: errors.of_kernel(facts.name, &contest.work.format),
            run,
            contest,
        }));
    }
    showings.sort_by_key(|showing| {
        blit_catalogue::facts::ALL.iter().position(|facts| facts.name == showing.contest.work.kernel)
    });
    by_backend(format!("µs per frame: {}", first.conditions()), runs, showings, notes)
}

/// Every case that the runs have, by CPU and backend.
pub fn cases_by_cpu(runs: &[Run], errors: &Errors) -> Sheet {
    let mut showings = Vec::new();
    for (run, contests) in runs.iter().zip(contests_of(runs)) {
        for contest in contests.all.iter().filter(|contest| !contests.is_superseded(contest)) {
            let Some(shipped) = contest.shipped() else { continue };
            showings.push(Showing {
                case: contest.work.label(),
                error: errors.of(&run.results, shipped),
                run,
                contest: contest.clone(),
            });
        }
    }
    let notes = vec!["Unless a row says otherwise: 640x480, noise, one thread, into a third buffer.".into()];
    by_backend("µs per blit".into(), runs, showings, notes)
}

/// The tables that CSV and JSON hold: three columns for each run.
pub fn best_backends(runs: &[Run]) -> Sheet {
    let contests = contests_of(runs);
    let columns = runs.iter().flat_map(|run| {
        [format!("{}: µs", run.name), format!("{}: backend", run.name), format!("{}: x floor", run.name)]
    });
    let mut table =
        Table::new("Each CPU's best backend", std::iter::once("kernel/format".into()).chain(columns));
    let mut left_out = Vec::new();
    let ours = contests.iter().flat_map(|contests| &contests.all).filter(|contest| contest.best().is_some());
    for work in unique(ours.map(|contest| contest.work)) {
        let found: Vec<Option<&Measurement>> =
            contests.iter().map(|contests| contests.at(work)?.best()).collect();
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
    notes.push(
        "Peers and slower backends are left out of both tables. The rank is by the default backend.".into(),
    );
    Sheet::new(vec![table, rank_table(runs, |run| &run.name)], notes)
}
