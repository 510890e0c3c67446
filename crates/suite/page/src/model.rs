//! What the page's template and script are given. They only lay it out.

use std::collections::BTreeMap;

use blit_catalogue::facts;
use blit_judge::{Advice, Errors, Group, Groups, Panel, Pick, Run, Setting, Technique, Techniques, unique};
use blit_measure::records::{CountFile, Measurement};
use blit_measure::timing::Workload;
use blit_measure::{DEFAULT_BACKEND, Role};
use blit_report::advice;
use blit_report::table::{Cell, Table};
use serde::Serialize;

pub(crate) fn figure(value: f64) -> String {
    Cell::rounded(value).to_string()
}

#[derive(Serialize)]
pub(crate) struct Grid {
    title: String,
    header: Vec<String>,
    /// Whether each column holds figures.
    figures: Vec<bool>,
    rows: Vec<Vec<String>>,
}

impl From<Table> for Grid {
    fn from(table: Table) -> Self {
        let rows = table.rows.iter().map(|row| row.iter().map(Cell::to_string).collect()).collect();
        let figures = (0..table.header.len()).map(|column| table.is_numeric(column)).collect();
        Self { title: table.title, header: table.header, figures, rows }
    }
}

/// The rows of the table of CPUs, at each size that a run has measured.
pub(crate) fn times_by_size(
    runs: &[Run],
    counts: &[CountFile],
    errors: &Errors,
) -> BTreeMap<String, Vec<Vec<String>>> {
    let frames = runs.iter().flat_map(|run| &run.results.measurements).filter(|time| time.work.is_frame());
    let swept =
        Workload::SWEEP.iter().filter(|workload| workload.piece.is_none()).map(|workload| workload.size);
    let sizes = frames
        .filter(|time| time.work.kernel == facts::LERP.name)
        .map(|time| (time.work.width, time.work.height));
    let rows = |size @ (width, height): (u32, u32)| {
        let mut tables =
            blit_report::overview(runs, counts, Panel { size, mhz: None }, errors).tables.into_iter();
        let times = tables.find(|table| table.header.iter().any(|name| name == "ms"))?;
        Some((format!("{width}x{height}"), Grid::from(times).rows))
    };
    unique(swept.chain(sizes)).into_iter().filter_map(rows).collect()
}

#[derive(Serialize)]
struct Bar {
    kernel: String,
    name: String,
    kind: &'static str,
    time: f64,
    shown: String,
    error: Option<f64>,
}

impl From<&Technique> for Bar {
    fn from(technique: &Technique) -> Self {
        let kind = match (technique.is_ours, technique.is_classic) {
            (false, _) => "other",
            (true, true) => "classic",
            (true, false) => "modern",
        };
        let time = technique.cost;
        Self {
            kernel: technique.name.clone(),
            name: technique.full_name() + if technique.role == Role::HalfBlend { " †" } else { "" },
            kind,
            time,
            shown: figure(time),
            error: technique.error,
        }
    }
}

/// The techniques for one choice in the menu.
#[derive(Serialize)]
struct View {
    format: String,
    backend: String,
    mode: &'static str,
    conditions: String,
    advice: String,
    exact: Option<Bar>,
    blends: Vec<Bar>,
    fades: Vec<Bar>,
}

pub(crate) fn mode_name(in_place: bool) -> &'static str {
    if in_place { "in place" } else { "into a third buffer" }
}

fn pick(backend: &str) -> Pick<'_> {
    if backend == DEFAULT_BACKEND { Pick::Shipped } else { Pick::Backend(backend) }
}

impl View {
    fn new(techniques: &Techniques<'_>, backend: &str, errors: &Errors) -> Self {
        let all = techniques.on(pick(backend), errors);
        let bars = |are_fades: bool| {
            all.iter().filter(|technique| technique.role.is_fade() == are_fades).map(Bar::from).collect()
        };
        Self {
            format: techniques.work.format.clone(),
            backend: backend.into(),
            mode: mode_name(techniques.work.in_place),
            conditions: techniques.conditions(),
            advice: advice::lines(&Advice::on(techniques, pick(backend), errors)).join(" "),
            exact: all
                .iter()
                .find(|technique| technique.is_ours && technique.role == Role::ExactBlend)
                .map(Bar::from),
            blends: bars(false),
            fades: bars(true),
        }
    }
}

/// One piece of work. Each time is for the backend at the same place in [`Cpu::backends`].
#[derive(Serialize)]
struct Case {
    label: String,
    format: String,
    mode: &'static str,
    times: Vec<Option<f64>>,
    /// For the lead, the time of our fastest route, and its variant if that is not the case's own.
    best_routes: Vec<Option<(f64, Option<String>)>>,
    floor: f64,
    rival: Option<Rival>,
}

#[derive(Serialize)]
struct Rival {
    name: String,
    route: String,
    best: f64,
    plain: Option<f64>,
}

#[derive(Serialize)]
pub(crate) struct Cpu {
    name: String,
    description: String,
    is_ranked: bool,
    /// Why it has no leads, if it has rivals.
    why_no_leads: Option<String>,
    peers: Vec<String>,
    backends: Vec<String>,
    views: Vec<View>,
    cases: Vec<Case>,
}

impl Cpu {
    pub fn new(run: &Run, errors: &Errors) -> Self {
        let results = &run.results;
        let groups = Groups::of(results);
        let named = Groups::backends(groups.all.iter());
        let has_vectors = groups.all.iter().any(|group| group.with_vectors().is_some());
        let backends = unique(has_vectors.then_some(DEFAULT_BACKEND).into_iter().chain(named));
        let mut views = Vec::new();
        for format in unique(groups.all.iter().map(|group| &*group.work.format)) {
            for in_place in [false, true] {
                let techniques = Techniques::new(
                    results,
                    &groups,
                    Setting { format: Some(format), in_place: Some(in_place), is_in_cache: false },
                );
                views.extend(techniques.iter().flat_map(|techniques| {
                    backends.iter().map(move |backend| View::new(techniques, backend, errors))
                }));
            }
        }
        let microseconds = |technique: Option<&Measurement>| technique.map(Measurement::microseconds);
        let case = |group: &Group<'_>| Case {
            label: blit_measure::records::Work { in_place: false, ..group.work.clone() }.label(),
            format: group.work.format.clone(),
            mode: mode_name(group.work.in_place),
            times: backends.iter().map(|backend| microseconds(pick(backend).of(group))).collect(),
            best_routes: backends
                .iter()
                .map(|backend| {
                    let ours = groups.best_route(group, |group| pick(backend).of(group))?;
                    Some((ours.microseconds(), group.route_of(ours).map(Into::into)))
                })
                .collect(),
            floor: group.measurements[0].floor_ns / 1e3,
            rival: groups.rival_to_beat(group).map(|rival| Rival {
                name: rival.backend.clone(),
                route: rival.route.clone(),
                best: rival.microseconds(),
                plain: rival.plain_ns.map(|time| time / 1e3),
            }),
        };
        let cases = groups.all.iter().map(case).collect();
        let has_rivals = groups.all.iter().any(|group| group.best_rival().is_some());
        Self {
            name: run.marked_name(),
            description: blit_report::description(run),
            is_ranked: results.why_unranked().is_none(),
            why_no_leads: has_rivals.then(|| match groups.has_leads {
                true => "Other code was timed on this CPU, but not in this format and mode.".into(),
                false => blit_report::why_no_leads(results),
            }),
            peers: results.peers.iter().map(|(name, version)| format!("{name} {version}")).collect(),
            backends: backends.into_iter().map(Into::into).collect(),
            views,
            cases,
        }
    }
}

#[derive(Serialize)]
pub(crate) struct Core {
    name: String,
    advice: String,
    summary: Vec<Grid>,
    tables: Vec<Grid>,
}

impl Core {
    pub fn new(file: &CountFile, errors: &Errors) -> Self {
        let own_rows =
            blit_report::overview(&[], std::slice::from_ref(file), Panel::default(), errors).tables;
        let traces = blit_report::traces_by_cpu(&[], std::slice::from_ref(file), Panel::default());
        let tables = blit_report::count_tables(file).into_iter();
        Self {
            name: file
                .chip
                .as_ref()
                .map_or_else(|| file.name(), |chip| format!("{} ({})", chip.name, file.name())),
            advice: advice::lines(&Advice::of_counts(file, errors)).join(" "),
            summary: own_rows.into_iter().chain([traces]).map(Grid::from).collect(),
            tables: tables.map(Grid::from).collect(),
        }
    }
}
