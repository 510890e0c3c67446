//! The charts and tables that the page shows for each CPU, and across them.

use anyhow::Result;
use blit_catalogue::Backend;
use blit_harness::compare::{Run, across_cpus, ranks};
use blit_harness::results::{Contest, Measurement};
use blit_harness::table::{Sheet, Table, unique};
use serde::Serialize;

use crate::answer::{self, Answer, frame_contest};
use crate::charts::{self, Bars, Point, Role};
use crate::errors::{EXACT, Errors, is_half_only};

/// Times within this factor are a tie.
const TIE: f64 = 1.05;
const CHARTED_FORMATS: [&str; 2] = ["rgb565", "xrgb8888"];
const CHARTED_KERNELS: [&str; 8] =
    ["lerp", "halve", "shift16", "lookup", "float", "scale", "step-down", "over"];
/// What games draw most, whoever wins it.
const HEADLINE_JOBS: [&str; 6] = [
    "lerp/rgb565",
    "lerp/xrgb8888",
    "over/rgb565",
    "over/xrgb8888",
    "over/rgb565/prepared",
    "over/xrgb8888/prepared",
];

/// A table as the template takes it.
#[derive(Serialize)]
struct Grid {
    title: String,
    header: Vec<String>,
    is_numeric: Vec<bool>,
    rows: Vec<Vec<String>>,
}

impl From<&Table> for Grid {
    fn from(table: &Table) -> Self {
        Self {
            title: table.title.clone(),
            header: table.header.clone(),
            is_numeric: (0..table.header.len()).map(|column| table.is_numeric(column)).collect(),
            rows: table.rows.iter().map(|row| row.iter().map(ToString::to_string).collect()).collect(),
        }
    }
}

fn grids(sheet: &Sheet) -> Vec<Grid> {
    sheet.tables.iter().map(Grid::from).collect()
}

fn svgs(charts: &[Bars]) -> Result<Vec<String>> {
    charts.iter().map(Bars::svg).collect()
}

#[derive(Serialize)]
pub(crate) struct Cpu {
    name: String,
    facts: String,
    unranked: Option<&'static str>,
    answers: Vec<Answer>,
    peer_charts: Vec<String>,
    shared_cases: usize,
    /// The cases that a peer wins by more than 5%, and the library's speed over the peer's.
    losses: Vec<(String, String, String)>,
    trade_offs: Vec<String>,
    backends: Vec<String>,
    throughput: Vec<String>,
    tables: Vec<Grid>,
}

impl Cpu {
    pub fn new(run: &Run, errors: &Errors) -> Result<Self> {
        let (results, contests) = (&run.results, run.results.contests());
        let (machine, build) = (&results.machine, &results.build);
        let mut facts =
            vec![machine.arch.clone(), machine.os.clone(), build.rustc.split(" (").take(1).collect()];
        facts.extend(results.peers.iter().map(|(name, version)| format!("{name} {version}")));
        facts.retain(|fact| !fact.is_empty());
        let loss = |contest: &Contest<'_>| {
            let lead = contest.lead().filter(|&lead| lead < 0.95)?;
            Some((contest.work.label(), contest.best_rival()?.backend.clone(), format!("{lead:.2}")))
        };
        Ok(Self {
            name: run.name.clone(),
            facts: facts.join(" · "),
            unranked: results.why_unranked(),
            answers: answer::answers(&contests, errors),
            peer_charts: svgs(&peer_bars(&contests))?,
            shared_cases: contests.iter().filter_map(Contest::lead).count(),
            losses: contests.iter().filter_map(loss).collect(),
            trade_offs: trade_offs(run, &contests, errors)?,
            backends: svgs(&backend_bars(&contests))?,
            throughput: throughput(&contests)?,
            tables: grids(&results.sheet()),
        })
    }
}

fn bars_with_floor(contest: &Contest<'_>, mut entrants: Vec<(&str, &Measurement, bool)>) -> Bars {
    entrants.sort_by(|a, b| a.1.median_ns.total_cmp(&b.1.median_ns));
    let floor = ("floor".to_owned(), contest.entrants[0].floor_ns / 1e3, Role::Floor);
    let bar = |(name, entrant, wins): (&str, &Measurement, bool)| {
        (name.to_owned(), entrant.microseconds(), if wins { Role::Winner } else { Role::Other })
    };
    Bars {
        title: contest.work.label(),
        bars: [floor].into_iter().chain(entrants.into_iter().map(bar)).collect(),
    }
}

pub(crate) fn peer_bars(contests: &[Contest<'_>]) -> Vec<Bars> {
    let bars = |job: &str| {
        let contest = contests.iter().find(|contest| {
            contest.work.job_id() == job
                && contest.work.is_frame()
                && contest.work.in_place
                && contest.lead().is_some()
        })?;
        let rivals = contest
            .entrants
            .iter()
            .filter(|entrant| !entrant.is_ours())
            .map(|rival| (&*rival.backend, *rival, false));
        Some(bars_with_floor(contest, rivals.chain([("blitbench", contest.best()?, true)]).collect()))
    };
    HEADLINE_JOBS.into_iter().filter_map(bars).collect()
}

pub(crate) fn backend_bars(contests: &[Contest<'_>]) -> Vec<Bars> {
    let jobs = CHARTED_KERNELS.into_iter().flat_map(|kernel| CHARTED_FORMATS.map(|format| (kernel, format)));
    let mut chosen: Vec<&Contest<'_>> =
        jobs.filter_map(|(kernel, format)| frame_contest(contests, kernel, format)).collect();
    if chosen.is_empty() {
        chosen.extend(contests.iter().take(12));
    }
    let bars = |contest: &Contest<'_>| {
        let best = contest.best()?;
        let ours = contest.entrants.iter().filter(|entrant| entrant.is_ours());
        Some(bars_with_floor(
            contest,
            ours.map(|&entrant| (&*entrant.backend, entrant, entrant.backend == best.backend)).collect(),
        ))
    };
    chosen.into_iter().filter_map(bars).collect()
}

/// A blend is a best trade-off if no other that offers as many alphas is as fast and as accurate, and better in one.
fn trade_offs(run: &Run, contests: &[Contest<'_>], errors: &Errors) -> Result<Vec<String>> {
    let mut charts = Vec::new();
    for format in crate::errors::FORMATS.map(|format| format.name()) {
        let Some(exact) = frame_contest(contests, EXACT, format) else { continue };
        let ours = answer::blends(contests, format)
            .into_iter()
            .filter_map(|blend| Some((&blend.work.kernel, blend, errors.worst(&blend.work.job_id())?)));
        let in_place = |contest: &&Contest<'_>| {
            *contest.work == blit_harness::results::Work { in_place: true, ..exact.work.clone() }
        };
        let peers =
            contests.iter().filter(in_place).flat_map(|contest| &contest.entrants).filter_map(|&peer| {
                Some((
                    &peer.backend,
                    peer,
                    *run.results.peer_errors.get(&format!("{EXACT}/{format}/{}", peer.backend))?,
                ))
            });
        let all: Vec<(&String, &Measurement, f64)> =
            ours.chain(peers).filter(|entry| entry.2 < 256.0).collect();
        let point = |&(name, blend, error): &(&String, &Measurement, f64)| {
            let beats_it = |&(other_name, other, other_error): &(&String, &Measurement, f64)| {
                let is_faster = other.median_ns * TIE < blend.median_ns;
                let is_better =
                    is_faster || other.median_ns < blend.median_ns * TIE && other_error < error - 0.01;
                let is_comparable = other.work.in_place == blend.work.in_place || !blend.is_ours();
                is_comparable
                    && (is_half_only(name) || !is_half_only(other_name))
                    && is_better
                    && other_error <= error + 0.01
            };
            Point {
                name: name.clone(),
                microseconds: blend.microseconds(),
                error,
                is_best: blend.is_ours() && !all.iter().any(beats_it),
            }
        };
        charts.push(charts::trade_offs(format, &all.iter().map(point).collect::<Vec<_>>())?);
    }
    Ok(charts)
}

fn throughput(contests: &[Contest<'_>]) -> Result<Vec<String>> {
    let swept = || contests.iter().filter(|contest| !contest.work.is_frame());
    let mut charts = Vec::new();
    for job in unique(swept().map(|contest| contest.work.job_id())) {
        let Some(first) = swept().find(|contest| contest.work.job_id() == job).map(|contest| contest.work)
        else {
            continue;
        };
        let is_member = |contest: &&Contest<'_>| {
            contest.work.job_id() == job
                && (contest.work.in_place, &contest.work.content) == (first.in_place, &first.content)
        };
        let series: Vec<&Contest<'_>> = contests.iter().filter(is_member).collect();
        let rates = |time: &dyn Fn(&Contest<'_>) -> Option<f64>| -> Vec<Option<f64>> {
            series.iter().map(|contest| Some(contest.work.pixels() / time(contest)?)).collect()
        };
        let vectors = Backend::ALL
            .iter()
            .rev()
            .filter(|&&backend| backend != Backend::Scalar)
            .map(|backend| backend.name());
        let mut lines: Vec<_> = vectors
            .map(|backend| (backend, rates(&|contest| Some(contest.by(backend)?.median_ns))))
            .collect();
        lines.retain(|line| line.1.iter().any(Option::is_some));
        lines.push(("floor", rates(&|contest| Some(contest.entrants[0].floor_ns))));
        let sizes: Vec<&str> = series.iter().map(|contest| &*contest.work.workload).collect();
        charts.push(charts::throughput(&job, &sizes, &lines)?);
    }
    Ok(charts)
}

#[derive(Serialize)]
pub(crate) struct Across {
    rank: Grid,
    charts: Vec<String>,
    tables: Vec<Grid>,
    notes: Vec<String>,
}

impl Across {
    pub fn new(runs: &[Run]) -> Result<Self> {
        let (mut sheet, contests) =
            (across_cpus(runs), runs.iter().map(|run| run.results.contests()).collect::<Vec<_>>());
        sheet.tables.truncate(1);
        let bars = |(kernel, format): (&str, &str)| {
            let work = contests.iter().find_map(|contests| frame_contest(contests, kernel, format))?.work;
            let bar = |(number, (run, contests)): (u32, (&Run, &Vec<Contest<'_>>))| {
                let best = contests.iter().find(|contest| contest.work == work)?.best()?;
                run.results
                    .why_unranked()
                    .is_none()
                    .then(|| (format!("CPU {number}"), best.microseconds(), Role::Winner))
            };
            let bars: Vec<_> = (1..).zip(runs.iter().zip(&contests)).filter_map(bar).collect();
            (bars.len() > 1).then(|| Bars { title: work.label(), bars })
        };
        let jobs = ["lerp", "scale", "over"]
            .into_iter()
            .flat_map(|kernel| CHARTED_FORMATS.map(|format| (kernel, format)));
        let charts = svgs(&jobs.filter_map(bars).collect::<Vec<_>>())?;
        Ok(Self { rank: Grid::from(&ranks(runs)), charts, tables: grids(&sheet), notes: sheet.notes })
    }
}
