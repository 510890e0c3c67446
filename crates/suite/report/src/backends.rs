//! One kernel's backends on each CPU.

use blit_judge::{CostUnit, Groups, Run, unique};
use blit_measure::content::Content;
use blit_measure::records::{Count, CountFile, FRAME, Work};
use blit_measure::{Backend, DEFAULT_BACKEND};

use crate::answer::algorithms;
use crate::overview::usual_builds;
use crate::table::{Cell, Sheet, Table};
use crate::warnings;

/// The backends whose gain is shown.
const GAINERS: [Backend; 4] = [Backend::Avx2, Backend::Avx512, Backend::Neon, Backend::Helium];

/// A CPU's name and version, with the cost on each backend that it has.
type Row<'a> = ([String; 2], Vec<(&'a str, f64)>);

fn table(title: String, rows: &[Row<'_>]) -> Table {
    let backends = || Backend::ALL.iter().map(|backend| backend.name()).chain([DEFAULT_BACKEND]);
    let costs = backends().map(|backend| format!("cost: {backend}"));
    let gains = GAINERS.map(|backend| format!("gain: {backend}"));
    let mut table = Table::new(title, ["CPU".into(), "version".into()].into_iter().chain(costs).chain(gains));
    for (names, costs) in rows {
        let cost = |backend: &str| costs.iter().find(|cost| cost.0 == backend).map(|cost| cost.1);
        let plain = [Backend::Scalar, Backend::Swar]
            .iter()
            .filter_map(|backend| cost(backend.name()))
            .reduce(f64::min);
        let gain = |backend: Backend| {
            plain.zip(cost(backend.name())).map(|(plain, fast)| Cell::Number(plain / fast, 1))
        };
        let names = names.iter().cloned().map(Cell::from);
        let costs = backends().map(|backend| cost(backend).map(Cell::rounded).into());
        table.rows.push(names.chain(costs).chain(GAINERS.map(|backend| gain(backend).into())).collect());
    }
    table.without_empty_columns()
}

/// `job` is an id with no backend, such as `lookup/rgb565`. The sheet has no table if no file has that job.
pub fn backends_by_cpu(runs: &[Run], counts: &[CountFile], job: &str) -> Sheet {
    let (mut timed, mut lines) = (Vec::new(), Vec::new());
    for run in runs {
        let groups = Groups::of(&run.results);
        let is_usual = |work: &Work| {
            work.id().to_string() == job && work.is_frame() && (work.width, work.height) == FRAME.1
        };
        let Some(group) = groups.all.iter().find(|group| is_usual(group.work)) else { continue };
        let costs = group.measurements.iter().map(|time| (&*time.backend, time.microseconds())).collect();
        timed.push((group.work.label(), ([run.marked_name(), run.results.build.version.clone()], costs)));
        lines.extend(algorithms(group).map(|line| (line, &*run.name)));
    }
    let mut counted = Vec::new();
    for file in usual_builds(counts) {
        let is_usual =
            |count: &&Count| count.id().to_string() == job && count.content == Content::Noise.name();
        let Some(first) = file.counts.iter().find(is_usual) else { continue };
        let alike = file.counts.iter().filter(|count| count.label() == first.label());
        let costs = alike.map(|count| (&*count.backend, count.cost() / count.pixels())).collect();
        counted.push((
            CostUnit::of_counts(file).name().to_owned(),
            ([file.name(), file.version.clone()], costs),
        ));
    }
    let tables_of = |rows: &[(String, Row<'_>)], title: &dyn Fn(&str) -> String| -> Vec<Table> {
        let alike = |kind: &String| -> Vec<Row<'_>> {
            rows.iter().filter(|row| row.0 == *kind).map(|row| row.1.clone()).collect()
        };
        unique(rows.iter().map(|row| &row.0))
            .into_iter()
            .map(|kind| table(title(kind), &alike(kind)))
            .collect()
    };
    let tables = [
        tables_of(&timed, &|label| format!("µs for a 640x480 frame of {label}")),
        tables_of(&counted, &|unit| format!("Counts of {unit} for one pixel of {job}, which are not times")),
    ];
    let mut notes = vec!["A gain is the cost of the faster of scalar and swar, over the backend's.".into()];
    for line in unique(lines.iter().map(|line| &line.0)) {
        let cpus: Vec<&str> = lines.iter().filter(|other| other.0 == *line).map(|other| other.1).collect();
        notes.push(format!("On {}, {line}", cpus.join(" and ")));
    }
    Sheet { warnings: warnings::of_runs(runs), ..Sheet::new(tables.concat(), notes) }
}
