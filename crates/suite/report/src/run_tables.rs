//! The full tables of one run.

use std::collections::HashMap;

use blit_judge::offsets::{self, AtOffset};
use blit_judge::{Group, Groups, unique};
use blit_measure::DEFAULT_BACKEND;
use blit_measure::records::{C_LIBRARY, Measurement, ResultFile, Work};
use blit_measure::timing::Workload;

use crate::answer::{algorithms, label};
use crate::rivals::{not_raced_table, rivals_table};
use crate::table::{Cell, Sheet, Table};
use crate::warnings;

fn microseconds(measurement: Option<&Measurement>) -> Cell {
    measurement.map(|measurement| Cell::rounded(measurement.microseconds())).into()
}

pub fn run_sheet(results: &ResultFile) -> Sheet {
    let groups = Groups::of(results);
    // The C library works only in place, so such a row is no repeat.
    let repeats_a_row = |group: &&Group<'_>| {
        group.work.in_place
            && !(group.work.is_frame() && group.by(C_LIBRARY).is_some())
            && groups.at(&Work { in_place: false, ..group.work.clone() }).is_some()
    };
    let shown: Vec<&Group<'_>> =
        groups.all.iter().filter(|group| !repeats_a_row(group) && !group.work.is_trace()).collect();
    let whole_frames: Vec<&Group<'_>> = shown.iter().copied().filter(|group| group.work.is_frame()).collect();
    let (slow_offsets, on_offsets) = slow_offsets(&groups);
    let is_sized =
        |group: &&Group<'_>| results.settings.filter.is_some() || !offsets::is_at_an_offset(group.work);
    let sized: Vec<&Group<'_>> = shown.iter().copied().filter(is_sized).collect();
    let tables = vec![
        frames(results, &whole_frames),
        sizes(&sized),
        slow_offsets,
        rivals_table(&groups),
        not_raced_table(results),
    ];
    let mut notes = vec![
        "Unless a row says otherwise: 640x480, noise, one thread, into a third buffer.".to_owned(),
        "Each case was checked against the reference first. The floor is the fastest loop that only moves the same bytes.".into(),
        format!("Rates, ratios and leads are those of the {DEFAULT_BACKEND} backend, which users get. x scalar is against the faster of scalar and swar."),
    ];
    if groups.all.iter().any(|group| group.best_rival().is_some()) {
        notes.push(match groups.has_leads {
            true => "Plain is a peer's documented call on the pixels as they are, where it has one. Best is its fastest route, with free set-up, and a lead is over the best of all. Set-up is free for us too: a case that ends in `as` has our time with that variant.".into(),
            false => why_no_leads(results),
        });
    }
    notes.extend(on_offsets);
    notes.extend(unique(whole_frames.iter().filter_map(|group| algorithms(group))));
    notes.extend(results.peers.iter().map(|(name, version)| format!("{name} is version {version}.")));
    notes.extend(
        results.why_no_result().map(|reason| format!("This run is {reason}: its times are not results.")),
    );
    Sheet { warnings: warnings::of_run(results), ..Sheet::new(tables, notes) }
}

pub fn why_no_leads(results: &ResultFile) -> String {
    let version = &results.build.version;
    format!(
        "This file is from version {version}, with earlier kernels and routes, so it has times and no leads."
    )
}

fn frames(results: &ResultFile, groups: &[&Group<'_>]) -> Table {
    let backends = Groups::backends(groups.iter().copied());
    let header = [&["kernel/format"], &backends[..], &["best", "frames/s", "x scalar", "x floor"]].concat();
    let mut table = Table::new(format!("µs per frame on {}", results.name()), header);
    table.extras = &["best", "frames/s"];
    for group in groups {
        let Some(shipped) = group.shipped() else { continue };
        let mut row = vec![label(group).into()];
        row.extend(backends.iter().map(|backend| microseconds(group.by(backend))));
        row.extend([
            group.best().map(|best| best.backend.clone()).into(),
            Cell::Number(1e9 / shipped.median_ns, 0),
            group
                .without_vectors()
                .map(|scalar| Cell::Number(scalar.median_ns / shipped.median_ns, 1))
                .into(),
            Cell::Number(shipped.times_floor(), 2),
        ]);
        table.rows.push(row);
    }
    table
}

/// Two rows for each job that was timed at several sizes.
fn sizes(groups: &[&Group<'_>]) -> Table {
    let series =
        |group: &Group<'_>| (group.work.id().to_string(), group.work.content.clone(), group.work.in_place);
    let swept = unique(groups.iter().filter(|group| !group.work.is_frame()).map(|group| series(group)));
    let found: HashMap<_, &Group<'_>> =
        groups.iter().map(|&group| ((series(group), &*group.work.workload), group)).collect();
    let mut workloads: Vec<&str> = Workload::all().iter().map(|workload| workload.name).collect();
    workloads.retain(|&workload| swept.iter().any(|wanted| found.contains_key(&(wanted.clone(), workload))));
    let mut table = Table::new(
        "The default backend by size of work",
        [&["kernel/format", "unit"], &workloads[..]].concat(),
    );
    table.extras = &["12x12", "48x48", "100x100"];
    type Figure = fn(&Measurement) -> f64;
    let figures: [(&str, Figure); 2] =
        [("pixels/ns", |best| best.work.pixels() / best.median_ns), ("x floor", Measurement::times_floor)];
    for wanted @ (job, content, in_place) in &swept {
        let label = format!("{job} {content}{}", if *in_place { " in place" } else { "" });
        for (unit, figure) in figures {
            let cell = |workload: &&str| {
                let group = found.get(&(wanted.clone(), *workload));
                group.and_then(|group| group.shipped()).map(|best| Cell::Number(figure(best), 2)).into()
            };
            table.rows.push(
                [label.clone().into(), unit.into()].into_iter().chain(workloads.iter().map(cell)).collect(),
            );
        }
    }
    table
}

/// Each case that is much slower with its buffers elsewhere, and a note on what was tried.
fn slow_offsets(groups: &Groups<'_>) -> (Table, Option<String>) {
    let (all, most) = (offsets::all(groups), offsets::MOST_RATIO);
    let title = format!("µs per frame where the buffers' places make it over {most} times as long");
    let mut table = Table::new(title, ["kernel/format", "usual", "workload", "there", "times as long"]);
    for pair @ AtOffset { usual, moved } in all.iter().filter(|pair| pair.ratio() > most) {
        let [there, ratio] = [microseconds(Some(moved)), Cell::Number(pair.ratio(), 2)];
        table.rows.push(vec![
            usual.work.label().into(),
            microseconds(Some(usual)),
            moved.work.workload.clone().into(),
            there,
            ratio,
        ]);
    }
    let note = (!all.is_empty()).then(|| {
        format!(
            "In offset-N, the output starts N bytes further into its page than the inputs. Of {} such times, {} took over {most} times the usual.",
            all.len(),
            table.rows.len()
        )
    });
    (table, note)
}
