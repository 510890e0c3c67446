//! `cargo bench`: criterion over the catalogue on full frames, and then the table and the advice.

mod sampling;

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use blit_host::files::{self, Kind};
use blit_judge::Errors;
use blit_measure::{Backend, DEFAULT_BACKEND, Job};
use criterion::Criterion;
use regex::Regex;

fn main() -> Result<()> {
    // criterion does not tell its filter. An argument that is no option or number, and matches an id, is taken for it.
    let arguments: Vec<String> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let has_word = |argument: &&String| !argument.starts_with('-') && argument.parse::<f64>().is_err();
    let filters: Vec<Regex> = arguments.iter().filter(has_word).flat_map(|word| Regex::new(word)).collect();

    let mut criterion = Criterion::default()
        .warm_up_time(Duration::from_millis(15))
        .measurement_time(Duration::from_millis(if filters.is_empty() { 80 } else { 250 }))
        .sample_size(if filters.is_empty() { 10 } else { 30 })
        .nresamples(1_001)
        .configure_from_args();
    // criterion cannot skip a case that it has started, so a wrong one ends the run.
    let end_the_run = |error: anyhow::Error| -> Duration {
        eprintln!("\n{error:#}\nIt is not timed, and the run ends here.");
        std::process::exit(1)
    };
    let jobs = blit_catalogue::jobs::<{ sampling::LEVEL }>();
    let is_filter = |id: &str| filters.iter().any(|filter| filter.is_match(id));
    let is_wanted = |job: &&Job| {
        Backend::ALL
            .iter()
            .map(|backend| backend.name())
            .chain([DEFAULT_BACKEND])
            .any(|name| is_filter(&job.id_on(name)))
    };
    let unbuilt = jobs.iter().filter(|job| job.cases.is_empty()).filter(is_wanted).count();
    let hint = format!(
        "The filter matches {unbuilt} jobs that are built only with `cargo bench --features all-cases`."
    );
    let mut results = sampling::time_cases(&jobs, &is_filter, &mut |id, time| {
        criterion.bench_function(id, |bencher| {
            bencher.iter_custom(|calls| time(calls).unwrap_or_else(end_the_run))
        });
    })?;
    criterion.final_summary();

    let is_test =
        !std::env::args().any(|argument| argument == "--bench") || arguments.contains(&"--test".into());
    if results.measurements.is_empty() || is_test {
        let has_option = arguments.iter().any(|argument| argument.starts_with('-'));
        ensure!(unbuilt == 0 || is_test, hint);
        ensure!(has_option || is_test, "no case matches the filter '{}'", arguments.join(" "));
        return Ok(());
    }
    if filters.is_empty() {
        results.measurements.extend(sampling::time_traces(&jobs)?);
    }
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("blitbench");
    std::fs::create_dir_all(&folder).with_context(|| format!("cannot create {}", folder.display()))?;
    let path = folder.join("bench.json");
    let written = files::write_json(&path, Kind::Results, &results);

    let mut answer = blit_report::answer(&results, &Errors::default());
    answer.advice.extend(blit_report::trace_lines(&results));
    let recorded = Path::new(env!("CARGO_MANIFEST_DIR")).join("../results/cpus");
    answer.notes.extend(match files::read_recorded(&[path.clone(), recorded]) {
        Ok(recorded) => written.is_ok().then(|| blit_report::rank_among(&recorded.runs)).flatten(),
        Err(error) => Some(format!("This run is not ranked: {error:#}.")),
    });
    answer.notes.extend((unbuilt > 0).then_some(hint));
    if !filters.is_empty() {
        println!("{}", blit_report::run_sheet(&results));
    }
    if written.is_ok() {
        println!("Wrote {}\n`blitbench compare` on that file shows every case.\n", path.display());
    }
    print!("{answer}");
    written
}
