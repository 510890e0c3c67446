//! Every case of several files, side by side.

use std::collections::HashMap;

use blit_judge::{Basis, Errors, Groups, Panel, Run, unique};
use blit_measure::DEFAULT_BACKEND;
use blit_measure::records::{CountFile, ResultFile};

use crate::answer::algorithms;
use crate::table::{Cell, Sheet, Table};
use crate::warnings;

/// A run's full name, and what else a reader must know before comparing its times.
pub fn description(run: &Run) -> String {
    let (name, ResultFile { machine, build, .. }) = (&run.name, &run.results);
    let commit = build.commit.as_ref().map(|commit| format!(" at commit {commit:.7}")).unwrap_or_default();
    let subject = if machine.name() == *name {
        format!("{name} was")
    } else {
        format!("{name} is {},", machine.name())
    };
    let unranked = run.results.why_unranked().map(|reason| format!(" It is {reason}."));
    format!("{subject} timed by version {}{commit}.{}", build.version, unranked.unwrap_or_default())
}

/// Sorts rows by their first cell, in the order in which those first come.
fn grouped_by_case(table: &mut Table) {
    let cases = unique(table.rows.iter().map(|row| row[0].to_string()));
    let places: HashMap<String, usize> = cases.into_iter().zip(0..).collect();
    table.rows.sort_by_cached_key(|row| places[&row[0].to_string()]);
}

/// A row for each case and run, and a column for each backend, so that more runs make it no wider.
pub fn cases_by_cpu(runs: &[Run], errors: &Errors) -> Sheet {
    let groups: Vec<Groups<'_>> = runs.iter().map(|run| Groups::of(&run.results)).collect();
    let backends = Groups::backends(groups.iter().flat_map(|groups| &groups.all));
    let mut table = Table::new("µs per blit", [&["case", "error", "CPU"], &backends[..]].concat());
    let mut notes =
        vec!["Unless a row says otherwise: 640x480, noise, one thread, into a third buffer.".into()];
    for (run, groups) in runs.iter().zip(&groups) {
        for group in &groups.all {
            let Some(shipped) = group.shipped() else { continue };
            let error = errors.of(&run.results, shipped).map(|error| Cell::Number(error, 2));
            let time =
                |backend: &&str| group.by(backend).map(|time| Cell::rounded(time.microseconds())).into();
            let names = [group.work.label().into(), error.into(), run.marked_name().into()];
            table.rows.push(names.into_iter().chain(backends.iter().map(time)).collect());
            notes.extend(algorithms(group).filter(|_| group.work.is_frame()));
        }
    }
    grouped_by_case(&mut table);
    Sheet {
        warnings: warnings::of_runs(runs),
        ..Sheet::new(vec![table.without_empty_columns()], unique(notes))
    }
}

/// The default backend's time for each case, as a whole frame on the panel.
pub fn cases_on_panel(runs: &[Run], counts: &[CountFile], panel: Panel) -> Sheet {
    let (width, height) = panel.size;
    let title = format!("Milliseconds for a {width}x{height} frame, on the default backend");
    let mut table = Table::new(title, ["case", "CPU", "time", "ms"]);
    let mut add = |case: String, cpu: String, time: Option<(Basis, f64)>| {
        let basis = time.map_or("not measured", |time| time.0.name());
        table.rows.push(vec![
            case.into(),
            cpu.into(),
            basis.into(),
            time.map(|time| Cell::rounded(time.1)).into(),
        ]);
    };
    for run in runs {
        let groups = Groups::of(&run.results);
        for group in groups.all.iter().filter(|group| group.work.is_frame() && group.shipped().is_some()) {
            add(group.work.label(), run.marked_name(), panel.of_run(&groups, group.work));
        }
    }
    for (file, mhz) in counts.iter().filter_map(|file| Some((file, panel.clock(file)?))) {
        let ours = file.counts.iter().filter(|count| count.backend == DEFAULT_BACKEND && !count.is_trace());
        for count in ours.filter(|count| count.height > 1) {
            add(count.label(), format!("{}, {mhz} MHz", file.name()), panel.of_count(file, count));
        }
    }
    grouped_by_case(&mut table);
    let note = "A scaled time is a larger frame's, in proportion to the pixels. A core works in place, in blits of the size that its row names, with no wait states.";
    Sheet { warnings: warnings::of_runs(runs), ..Sheet::new(vec![table], vec![note.into()]) }
}
