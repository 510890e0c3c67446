//! The full tables of one run.

use std::collections::HashMap;

use blit_judge::{Group, Groups, OLDER, unique};
use blit_measure::records::{Measurement, ResultFile, Work};
use blit_measure::timing::Workload;
use blit_measure::{Backend, DEFAULT_BACKEND};

use crate::answer::algorithms;
use crate::table::{Cell, Sheet, Table};

fn microseconds(measurement: Option<&Measurement>) -> Cell {
    measurement.map(|measurement| Cell::rounded(measurement.microseconds())).into()
}

pub fn run_sheet(results: &ResultFile) -> Sheet {
    let groups = Groups::of(results);
    let repeats_a_row = |group: &&Group<'_>| {
        group.work.in_place && groups.at(&Work { in_place: false, ..group.work.clone() }).is_some()
    };
    let shown: Vec<&Group<'_>> =
        groups.all.iter().filter(|group| !repeats_a_row(group) && !group.work.is_trace()).collect();
    let whole_frames: Vec<&Group<'_>> = shown.iter().copied().filter(|group| group.work.is_frame()).collect();
    let tables = vec![frames(results, &whole_frames), sizes(&shown), rivals_table(&groups)];
    let mut notes = vec![
        "Unless a row says otherwise: 640x480, noise, one thread, into a third buffer.".to_owned(),
        "Each case was checked against the reference first. The floor is the fastest loop that only moves the same bytes.".into(),
        format!("Rates, ratios and leads are those of the {DEFAULT_BACKEND} backend, which users get. x scalar is against the faster of scalar and swar."),
    ];
    if groups.all.iter().any(|group| group.best_rival().is_some()) {
        notes.push(match groups.has_leads {
            true => "Set-up is free for both sides. A row that names a route has our time with that variant."
                .into(),
            false => format!("This file is from an {OLDER}, so it has times and no leads."),
        });
    }
    notes.extend(unique(whole_frames.iter().filter_map(|group| algorithms(group))));
    notes.extend(results.peers.iter().map(|(name, version)| format!("{name} is version {version}.")));
    notes.extend(
        results.why_no_result().map(|reason| format!("This run is {reason}: its times are not results.")),
    );
    Sheet::new(tables, notes)
}

fn frames(results: &ResultFile, groups: &[&Group<'_>]) -> Table {
    let backends = Groups::backends(groups.iter().copied());
    let header = [&["kernel/format"], &backends[..], &["best", "frames/s", "x scalar", "x floor"]].concat();
    let mut table = Table::new(format!("µs per frame on {}", results.name()), header);
    table.extras = &["best", "frames/s"];
    for group in groups {
        let Some(shipped) = group.shipped() else { continue };
        let mut row = vec![group.work.label().into()];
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

fn rivals_table(groups: &Groups<'_>) -> Table {
    let raced = || groups.all.iter().filter(|group| group.best_rival().is_some() && !group.work.is_trace());
    let rivals = unique(raced().flat_map(Group::rivals).map(|rival| &*rival.backend));
    let header = [&["kernel/format", "blitbench", "x floor"], &rivals[..], &["lead", "avx2 lead"]].concat();
    let mut table = Table::new("µs per blit against other code. A lead below 1 is a loss", header);
    table.extras = &["x floor"];
    for group in raced() {
        let ours = groups.best_route(group, Group::shipped);
        let route = ours.and_then(|ours| group.route_of(ours)).map(|route| format!(", as {route}"));
        let times_floor = ours.map(|ours| Cell::Number(ours.times_floor(), 2));
        let label = group.work.label() + &route.unwrap_or_default();
        let mut row = vec![label.into(), microseconds(ours), times_floor.into()];
        row.extend(rivals.iter().map(|rival| microseconds(group.by(rival))));
        row.push(groups.lead(group).map(|lead| Cell::Number(lead, 2)).into());
        let on_avx2 = groups.best_route(group, |group| group.by(Backend::Avx2.name()));
        row.push(
            groups
                .rival_to_beat(group)
                .zip(on_avx2)
                .map(|(rival, ours)| Cell::Number(rival.median_ns / ours.median_ns, 2))
                .into(),
        );
        table.rows.push(row);
    }
    table.without_empty_columns()
}
