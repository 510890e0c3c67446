//! The tables of traces.

use blit_judge::{CostUnit, FrameCost, Groups, Panel, Replays, Run, familiar_name, unique};
use blit_measure::records::{C_LIBRARY, CountFile, ResultFile};

use crate::overview::{core_name, usual_builds};
use crate::table::{Cell, Sheet, Table};

/// Both units are a thousand of those in the files.
fn sheet(traces: &[Replays<'_>], cpu: &str, unit: &str) -> Sheet {
    let thousands = |cost: f64| Cell::rounded(cost / 1e3);
    let mut tables = Vec::new();
    for trace in traces {
        let (ours, name) = (trace.shipped(), trace.name);
        let header = ["backend", unit, "plain", "lead", "error", "compared on"];
        let mut backends = Table::new(format!("The frame {name} on {cpu}, in {}", trace.format), header);
        for cost in &trace.all {
            backends.rows.push(vec![
                cost.backend.into(),
                thousands(cost.total),
                cost.plain.map(thousands).into(),
                Cell::Number(ours.lead_over(cost), 2),
                Cell::Number(cost.steps_off.unwrap_or(0).into(), 0),
                cost.share_of_frame(ours).into(),
            ]);
        }
        let rivals = || trace.all.iter().filter(|cost| cost.steps_off.is_some());
        let mut kinds = Table::new(
            format!("Each kind of blit in {name}, in {unit}"),
            ["kind", "calls", "pixels", "share %", ours.backend]
                .into_iter()
                .chain(rivals().map(|cost| cost.backend)),
        );
        for part in ours.parts {
            let is_this = |other: &blit_measure::records::Part| other.kind == part.kind;
            let figures = [part.calls as f64, part.pixels as f64, 100.0 * ours.share_of(is_this)];
            let cost = |of: &FrameCost<'_>| {
                of.part(&part.kind).map(|_| thousands(of.total * of.share_of(is_this))).into()
            };
            let row =
                [part.kind.clone().into()].into_iter().chain(figures.map(|figure| Cell::Number(figure, 0)));
            kinds.rows.push(row.chain([ours].into_iter().chain(rivals()).map(cost)).collect());
        }
        let mut routes = Table::new(format!("The best routes in {name}"), ["backend", "route", "kinds"]);
        for cost in trace.all.iter().filter(|cost| cost.steps_off.is_some() || cost.backend == C_LIBRARY) {
            for route in unique(cost.parts.iter().map(|part| &*part.route).filter(|route| !route.is_empty()))
            {
                let kinds: Vec<&str> =
                    cost.parts.iter().filter(|part| part.route == route).map(|part| &*part.kind).collect();
                routes.rows.push(vec![cost.backend.into(), route.into(), kinds.join(", ").into()]);
            }
        }
        tables.extend([kinds, routes, backends.without_empty_columns()]);
    }
    let note = traces.first().map(|trace| {
        format!(
            "The lead is a backend's cost over that of {}, on the blits that it has. A peer's cost is by its best routes with free set-up, and plain is by its documented calls on the pixels as they are. The error is the most steps by which any blit missed the reference.",
            trace.shipped().backend
        )
    });
    Sheet::new(tables, note.into_iter().collect())
}

pub fn trace_sheet(results: &ResultFile) -> Sheet {
    sheet(&Replays::of_run(results), &familiar_name(results), "µs")
}

pub fn counted_trace_sheet(file: &CountFile) -> Sheet {
    sheet(&Replays::of_counts(file), &file.name(), &format!("thousand {}", CostUnit::of_counts(file).name()))
}

/// A sentence for each trace.
pub fn trace_lines(results: &ResultFile) -> Vec<String> {
    let line = |trace: &Replays<'_>| {
        let ours = trace.shipped();
        let (calls, time) = (ours.calls(), Cell::rounded(ours.total / 1e3));
        format!("The trace {}, a whole frame of {calls} blits, takes {time} µs.", trace.name)
    };
    Replays::of_run(results).iter().map(line).collect()
}

/// Three or more traces whose names start with one word share a row.
const FEWEST_TO_SHARE: usize = 3;

/// Each trace's time on each CPU, and the lead over the fastest rival that drew the most of it. A trace keeps its own size.
pub fn traces_by_cpu(runs: &[Run], counts: &[CountFile], panel: Panel) -> Table {
    // A name, a kind of figure, the costs in a millisecond, the traces, and whether they give leads.
    let timed = runs.iter().map(|run| {
        (
            run.marked_name(),
            "measured",
            Some(1e6),
            Replays::of_run(&run.results),
            Groups::of(&run.results).has_leads,
        )
    });
    let counted = usual_builds(counts).map(|file| {
        let kind = if file.is_modelled() { "modelled" } else { file.unit.name() };
        // The table of CPUs has the usual clocks.
        let name = file
            .chip
            .as_ref()
            .filter(|_| panel.mhz.is_none())
            .map_or_else(|| core_name(file, panel), |chip| chip.name.clone());
        (name, kind, panel.clock(file).map(|mhz| mhz * 1e3), Replays::of_counts(file), true)
    });
    let cpus: Vec<_> = timed.chain(counted).collect();
    let names = unique(cpus.iter().flat_map(|cpu| &cpu.3).map(|trace| trace.name));
    let family = |name: &str| -> Vec<&str> {
        let alike: Vec<&str> =
            names.iter().copied().filter(|other| other.split('-').next() == name.split('-').next()).collect();
        if alike.len() >= FEWEST_TO_SHARE {
            alike
        } else {
            alike.into_iter().filter(|other| *other == name).collect()
        }
    };
    let has_namesake = |trace: &Replays<'_>| {
        cpus.iter()
            .flat_map(|cpu| &cpu.3)
            .any(|other| other.short_name() == trace.short_name() && other.name != trace.name)
    };
    let mut table =
        Table::new("Real frames", ["trace", "CPU", "time", "ms", "lead", "over", "its error", "compared on"]);
    for family in unique(names.iter().map(|name| family(name))) {
        for (cpu, kind, in_a_millisecond, traces, has_leads) in &cpus {
            let traces: Vec<&Replays<'_>> =
                traces.iter().filter(|trace| family.contains(&trace.name)).collect();
            let label = match traces[..] {
                [] => continue,
                [only] if has_namesake(only) => only.name.into(),
                [only] => only.short_name().into(),
                _ => format!("{}, mean of {}", family[0].split('-').next().unwrap_or_default(), traces.len()),
            };
            let ours: f64 = traces.iter().map(|trace| trace.shipped().total).sum();
            let rival = traces[0].rival_to_beat().filter(|_| *has_leads).map_or("", |rival| rival.backend);
            let scaled = |trace: &&Replays<'_>| {
                Some(trace.shipped().total * trace.shipped().lead_over(trace.by(rival)?))
            };
            let theirs: Option<f64> = traces.iter().map(scaled).sum();
            let steps_off = traces.iter().filter_map(|trace| trace.by(rival)?.steps_off).max();
            let calls = |of: &dyn Fn(&Replays<'_>) -> Option<u64>| {
                traces.iter().map(|trace| of(trace)).sum::<Option<u64>>()
            };
            let shares = calls(&|trace| Some(trace.by(rival)?.calls()))
                .zip(calls(&|trace| Some(trace.shipped().calls())));
            let part =
                shares.filter(|(some, all)| some < all).map(|(some, all)| format!("{some} of {all} blits"));
            table.rows.push(vec![
                label.into(),
                cpu.clone().into(),
                (*kind).into(),
                in_a_millisecond.map(|cost| Cell::rounded(ours / traces.len() as f64 / cost)).into(),
                theirs.map(|theirs| Cell::Number(theirs / ours, 2)).into(),
                theirs.map(|_| rival).into(),
                steps_off.map(|steps| Cell::Number(steps.into(), 0)).into(),
                part.into(),
            ]);
        }
    }
    table
}
