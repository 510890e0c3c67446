//! `cargo bench`: criterion over the catalogue on full frames, and then the answer.

mod arguments;
mod quiet;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use blit_harness::{Results, Suite};
use criterion::Criterion;

use arguments::Arguments;

fn in_target_folder(name: &str) -> Result<PathBuf> {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("blitbench");
    std::fs::create_dir_all(&folder).with_context(|| format!("cannot create {}", folder.display()))?;
    Ok(folder.join(name))
}

fn through_criterion(arguments: &Arguments) -> Result<Option<Results>> {
    // There are hundreds of cases. With a filter, each can have longer.
    let milliseconds = if arguments.filter().is_some() { 250 } else { 50 };
    let mut criterion = Criterion::default()
        .warm_up_time(Duration::from_millis(milliseconds / 6))
        .measurement_time(Duration::from_millis(milliseconds))
        .sample_size(if arguments.filter().is_some() { 30 } else { 10 })
        .nresamples(1_001)
        .configure_from_args();
    // The empty filter keeps the whole catalogue for criterion to choose from.
    let suite = if arguments.filter().is_some() { Suite::new().filter("")? } else { Suite::new() };
    // criterion cannot skip a case that it has started, so a wrong one ends the run.
    let end_the_run = |error: anyhow::Error| -> Duration {
        eprintln!("\n{error:#}\nIt is not timed, and the run ends here.");
        std::process::exit(1)
    };
    let results = suite.bench(
        &mut |id, time| {
            criterion.bench_function(id, |bencher| {
                bencher.iter_custom(|calls| time(calls).unwrap_or_else(end_the_run))
            });
        },
        arguments.asks_for_results(),
    );
    criterion.final_summary();
    results
}

fn main() -> Result<ExitCode> {
    let arguments = Arguments::of_this_process();
    let path = in_target_folder("bench.json")?;
    if arguments.is_plain() {
        quiet::rerun(&in_target_folder("criterion.log")?)?;
    } else {
        let results = through_criterion(&arguments)?;
        let filter = arguments.filter().unwrap_or_default();
        ensure!(results.is_some() || !arguments.asks_for_results(), "no case matches the filter '{filter}'");
        let Some(mut results) = results else { return Ok(ExitCode::SUCCESS) };
        results.file.settings.filter = arguments.filter().map(Into::into);
        results.write(&path)?;
        print!("\n{}", results.tables());
        if !results.failures().is_empty() {
            return Ok(ExitCode::FAILURE);
        }
    }
    let recorded = Path::new(env!("CARGO_MANIFEST_DIR")).join("../results/cpus");
    println!("Wrote {}\n`blitbench compare` on that file shows every case.\n", path.display());
    print!("{}", Results::answer_among(&path, &recorded)?);
    Ok(ExitCode::SUCCESS)
}
