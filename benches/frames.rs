//! `cargo bench`: the cases in rounds for the closing table, as `blitbench run` times them, and each through criterion.

mod arguments;
mod cases;
mod sampling;

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use blit_host::files::{self, Kind};
use blit_host::traces::Traces;
use blit_host::{machine, timing};
use blit_judge::{Errors, Outcome};
use blit_measure::records::{ResultFile, RunSettings};
use blit_measure::timing::{Buffers, Workload};
use criterion::Criterion;

use arguments::Arguments;

const TIME_FOR_ROUNDS: Duration = Duration::from_secs(8);

fn main() -> Result<()> {
    let arguments = Arguments::read()?;
    let is_filtered = arguments.filter.is_some();
    let mut criterion = Criterion::default()
        .warm_up_time(Duration::from_millis(15))
        .measurement_time(Duration::from_millis(if is_filtered { 500 } else { 90 }))
        .sample_size(if is_filtered { 30 } else { 10 })
        .nresamples(1_001)
        .configure_from_args();
    let jobs = cases::jobs();
    let trials = cases::trials(&jobs, arguments.filter.as_ref());
    let unbuilt = arguments.filter.as_ref().and_then(|filter| cases::unbuilt(&jobs, filter));
    if let Some(filter) = arguments.filter.as_ref().filter(|_| arguments.is_timing && trials.is_empty()) {
        bail!(unbuilt.unwrap_or(format!("no case matches the filter '{filter}'")));
    }

    let core = machine::choose_core(None)?;
    let mut buffers = Buffers::new(&trials, Workload::FRAME.size, None)?.with_spare_pages()?;
    if !arguments.is_timing {
        return sampling::offer(&mut criterion, &trials, &mut buffers, &mut []);
    }
    let traces = Traces {
        traces: if is_filtered { Vec::new() } else { cases::traces()? },
        job_for: &|request| cases::job_for(&jobs, request),
        filters: &[cases::on_default()?],
    };
    eprintln!("Checking the cases, and timing them in turns. criterion then times each on its own.");
    let settings =
        RunSettings { filter: arguments.filter.as_ref().map(ToString::to_string), ..RunSettings::default() };
    let mut timed = timing::run(trials.clone(), &traces, &mut buffers, core, settings, TIME_FOR_ROUNDS)?;
    ensure!(timed.verdict.outcome() == Outcome::Passed, timed.verdict.lines().join("\n"));
    machine::pin_to(core);
    sampling::offer(&mut criterion, &trials, &mut buffers, &mut timed.file.measurements)?;
    criterion.final_summary();
    conclude(&timed.file, unbuilt)
}

/// Writes the result file, and prints the closing table and the advice.
fn conclude(results: &ResultFile, hint: Option<String>) -> Result<()> {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("blitbench");
    std::fs::create_dir_all(&folder).with_context(|| format!("cannot create {}", folder.display()))?;
    let path = folder.join("bench.json");
    let written = files::write_json(&path, Kind::Results, results);

    let mut answer = blit_report::answer(results, &Errors::default());
    answer.advice.extend(blit_report::trace_lines(results));
    let recorded = Path::new(env!("CARGO_MANIFEST_DIR")).join("../results/cpus");
    answer.notes.extend(match files::read_recorded(&[path.clone(), recorded]) {
        Ok(recorded) => written.is_ok().then(|| blit_report::rank_among(&recorded.runs)).flatten(),
        Err(error) => Some(format!("This run is not ranked: {error:#}.")),
    });
    answer.notes.extend(hint);
    if written.is_ok() {
        eprintln!("Wrote {}\n`blitbench compare` on that file shows every case.\n", path.display());
    }
    if results.settings.filter.is_some() {
        println!("{}", blit_report::run_sheet(results));
    }
    print!("{answer}");
    written
}
