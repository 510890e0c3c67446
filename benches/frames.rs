//! `cargo bench`: criterion over the catalogue, on full frames. It ends with a summary and a result file.

use std::cell::OnceCell;
use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result};
use blit_catalogue::{Case, Job};
use blit_harness::check::{self, Depth, Failure};
use blit_harness::content::Content;
use blit_harness::results::Measurement;
use blit_harness::timing::{CHECK_SEED, Samples, Stage, Trial, plan};
use blit_harness::{Results, Settings, Suite};
use criterion::Criterion;

/// criterion's options that take a value, which is then no filter.
const VALUED_OPTIONS: &str = "-c -s -b --color --colour --save-baseline --baseline --baseline-lenient --format \
    --profile-time --load-baseline --sample-size --warm-up-time --measurement-time --nresamples \
    --noise-threshold --confidence-level --significance-level --plotting-backend --output-format";

/// criterion does the filtering, but does not tell whether it has a filter.
fn filter_among(arguments: &[String]) -> Option<&str> {
    let is_filter = |pair: &&[String]| {
        !pair[1].starts_with('-') && !VALUED_OPTIONS.split_whitespace().any(|option| option == pair[0])
    };
    arguments.windows(2).find(is_filter).map(|pair| &*pair[1])
}

/// `kernel/format/backend`. The variant and any content but noise make a fourth segment.
fn id(trial: &Trial<'_>, case: &Case) -> String {
    let id = trial.job.case_id(case);
    match (trial.content, trial.job.variant.is_empty()) {
        (Content::Noise, _) => id,
        _ if trial.job.is_prepared() => id,
        (content, true) => format!("{id}/{}", content.name()),
        (content, false) => format!("{id}-{}", content.name()),
    }
}

/// Runs `iterations` calls for criterion, and keeps a sample of the case and of the floor beside it.
fn sample(
    stage: &mut Stage<'_>,
    trial: &Trial<'_>,
    case: &Case,
    iterations: u64,
    kept: &mut (Samples, Vec<Samples>),
) -> Result<Duration> {
    let mut scene = stage.set(trial)?;
    let floor = scene.floor_routes();
    kept.1.resize(floor.len(), Samples::new());
    for (route, samples) in floor.iter().zip(&mut kept.1) {
        samples.push(scene.timer(route)?.best_of_round()?);
    }
    let mut timer = scene.timer(&case.routes[0])?;
    kept.0.push(timer.best_of_round()?);
    timer.total_of(iterations)
}

/// Benchmarks the cases that criterion selects. Their check runs when it asks for the first.
fn bench_trial(
    criterion: &mut Criterion,
    stage: &mut Stage<'_>,
    trial: &Trial<'_>,
    failures: &mut Vec<Failure>,
) -> Vec<Measurement> {
    let (checked, mut timed, mut floor) = (OnceCell::new(), Vec::new(), Vec::new());
    for &case in &trial.cases {
        let mut kept = (Samples::new(), floor);
        criterion.bench_function(&id(trial, case), |bencher| {
            let wrong: &Vec<Failure> = checked.get_or_init(|| {
                let job = Job { cases: trial.cases.iter().copied().cloned().collect(), ..trial.job.clone() };
                let mut wrong = check::run(&[job], CHECK_SEED, Depth::Quick).failures;
                wrong.extend(stage.set(trial).expect("generated content cannot fail").verify(&wrong));
                wrong
            });
            if let Some(failure) = wrong.iter().find(|failure| failure.id == trial.job.case_id(case)) {
                // criterion cannot skip a case that it has started.
                eprintln!(
                    "\nFAILED {}: {}\nIt is not timed, and the run ends here.",
                    failure.id, failure.detail
                );
                std::process::exit(1);
            }
            bencher.iter_custom(|iterations| {
                sample(stage, trial, case, iterations, &mut kept).expect("a checked case runs")
            });
        });
        timed.push((case, [kept.0]));
        floor = kept.1;
    }
    failures.extend(checked.into_inner().unwrap_or_default());
    timed.iter().filter_map(|(case, samples)| trial.measurement(case, samples, &floor, "criterion")).collect()
}

fn main() -> Result<ExitCode> {
    let mut criterion = Criterion::default()
        .warm_up_time(Duration::from_millis(40))
        .measurement_time(Duration::from_millis(250))
        .sample_size(30)
        .nresamples(2_000)
        .configure_from_args();
    let arguments: Vec<String> = std::env::args().collect();
    let filter = filter_among(&arguments);
    // The empty filter keeps the whole catalogue for criterion to choose from.
    let suite = if filter.is_some() { Suite::new().filter("")? } else { Suite::new() };
    let settings = Settings::default();
    let mut trials = plan(&suite, &settings)?;
    trials.retain(|trial| trial.workload.name == settings.frame().name);

    let (mut stage, mut failures) = (Stage::new(&trials, &settings), Vec::new());
    let bench = |trial: &Trial<'_>| bench_trial(&mut criterion, &mut stage, trial, &mut failures);
    let measurements: Vec<Measurement> = trials.iter().flat_map(bench).collect();
    criterion.final_summary();

    let has = |flag: &str| arguments.iter().any(|argument| argument == flag);
    if !has("--bench") || has("--list") || has("--test") || has("--load-baseline") {
        return Ok(ExitCode::SUCCESS);
    }
    anyhow::ensure!(!measurements.is_empty(), "no case matches the filter '{}'", filter.unwrap_or_default());
    let mut recorded = settings.recorded(&suite, None);
    recorded.filter = filter.map(Into::into);
    let results = Results::new(recorded, measurements, failures);
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("blitbench");
    std::fs::create_dir_all(&folder).with_context(|| format!("cannot create {}", folder.display()))?;
    let path = folder.join("bench.json");
    results.write(&path)?;
    println!("\n{results}\nWrote {}", path.display());
    Ok(if results.failures().is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
