//! The tables of traces.

use blit_judge::{CostUnit, FrameCost, Panel, Replays, Run, familiar_name, unique};
use blit_measure::records::{CountFile, LVGL, ResultFile};

use crate::table::{Cell, Sheet, Table};

/// Both units are a thousand of those in the files.
fn sheet(traces: &[Replays<'_>], cpu: &str, unit: &str) -> Sheet {
    let thousands = |cost: f64| Cell::rounded(cost / 1e3);
    let mut tables = Vec::new();
    for trace in traces {
        let (ours, name) = (trace.shipped(), trace.name);
        let header = ["backend", unit, "lead", "error", "compared on"];
        let mut backends = Table::new(format!("The frame {name} on {cpu}, in {}", trace.format), header);
        for cost in &trace.all {
            let lacks_some = cost.parts.len() < ours.parts.len();
            backends.rows.push(vec![
                cost.backend.into(),
                thousands(cost.total),
                Cell::Number(ours.lead_over(cost), 2),
                Cell::Number(cost.steps_off.unwrap_or(0).into(), 0),
                lacks_some
                    .then(|| format!("the {} of {} calls that it has", cost.calls(), ours.calls()))
                    .into(),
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
        tables.extend([kinds, backends.without_empty_columns()]);
    }
    let note = traces.first().map(|trace| {
        format!(
            "The lead is a backend's cost over that of {}, on the blits that it has. The error is the most steps by which any blit missed the reference.",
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

/// Each trace's time on each CPU, and the lead over LVGL. A trace keeps its own size.
pub fn traces_by_cpu(runs: &[Run], counts: &[CountFile], panel: Panel) -> Table {
    // A name, a kind of figure, the costs in a millisecond, and the traces.
    let timed =
        runs.iter().map(|run| (run.marked_name(), "measured", Some(1e6), Replays::of_run(&run.results)));
    let counted = counts.iter().map(|file| {
        let clock = panel.clock(file);
        let name = clock.map_or_else(|| file.name(), |mhz| format!("{}, {mhz} MHz", file.name()));
        let kind = if file.is_modelled() { "modelled" } else { file.unit.name() };
        (name, kind, clock.map(|mhz| mhz * 1e3), Replays::of_counts(file))
    });
    let cpus: Vec<_> = timed.chain(counted).collect();
    let mut table = Table::new("Real frames", ["trace", "CPU", "time", "ms", "lead over LVGL", "its error"]);
    for name in unique(cpus.iter().flat_map(|cpu| &cpu.3).map(|trace| trace.name)) {
        for (cpu, kind, in_a_millisecond, traces) in &cpus {
            let Some(trace) = traces.iter().find(|trace| trace.name == name) else { continue };
            let (ours, lvgl) = (trace.shipped(), trace.by(LVGL));
            table.rows.push(vec![
                name.into(),
                cpu.clone().into(),
                (*kind).into(),
                in_a_millisecond.map(|cost| Cell::rounded(ours.total / cost)).into(),
                lvgl.map(|lvgl| Cell::Number(ours.lead_over(lvgl), 2)).into(),
                lvgl.and_then(|lvgl| lvgl.steps_off).map(|steps| Cell::Number(steps.into(), 0)).into(),
            ]);
        }
    }
    table
}
