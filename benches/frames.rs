//! `cargo bench`: criterion over the catalogue on full frames, then the answer's cases in interleaved rounds.

mod arguments;

use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use blit_harness::timing::{WallClock, drop_wrong_cases, take_rounds};
use blit_harness::{Results, Settings, Suite, files, machine};
use blit_measure::Case;
use blit_measure::content::Content;
use blit_measure::records::{CRITERION, Measurement, ResultFile};
use blit_measure::timing::{QUIET_SAMPLES, RouteSamples, Stage, Trial, floor};
use criterion::Criterion;

use arguments::Arguments;

const TIME_FOR_ROUNDS: Duration = Duration::from_secs(20);

/// `kernel/format/backend`. The variant and any content but noise make a fourth segment.
fn id(trial: &Trial<'_>, case: &Case) -> String {
    let id = trial.job.case_id(case);
    match trial.content {
        Content::Noise => id,
        _ if trial.job.variant.is_prepared => id,
        content if trial.job.variant.is_plain() => format!("{id}/{}", content.name()),
        content => format!("{id}-{}", content.name()),
    }
}

/// criterion cannot skip a case that it has started, so a wrong one ends the run.
fn check_or_exit(stage: &mut Stage<'_>, trial: &Trial<'_>) {
    if let Some(failure) = drop_wrong_cases(&mut [trial.clone()], stage).first() {
        eprintln!("\nFAILED {}: {}\nIt is not timed, and the run ends here.", failure.id, failure.detail);
        std::process::exit(1);
    }
}

/// Benchmarks the cases that criterion selects. Their check runs when it asks for the first.
fn bench_trial(
    criterion: &mut Criterion,
    stage: &mut Stage<'_>,
    trial: &Trial<'_>,
) -> Result<Vec<Measurement>> {
    let mut is_checked = false;
    let mut samples = vec![RouteSamples::default(); trial.cases.len()];
    for (case, samples) in trial.cases.iter().zip(&mut samples) {
        criterion.bench_function(&id(trial, case), |bencher| {
            if !std::mem::replace(&mut is_checked, true) {
                check_or_exit(stage, trial);
            }
            let mut loaded = stage.load(trial);
            let mut timer = loaded.timer(&case.routes[0], &WallClock).expect("a checked case runs");
            bencher.iter_custom(|calls| {
                // This sample also finds a batch that is long enough for the clock.
                samples.push(0, timer.sample().expect("a checked case runs"));
                Duration::from_nanos(timer.total_of(calls).expect("a checked case runs") as u64)
            });
        });
    }
    let mut floor_samples = RouteSamples::default();
    for _ in (0..2 * QUIET_SAMPLES).filter(|_| is_checked) {
        floor_samples.take(&mut stage.load(trial), &floor::routes(trial.job, trial.workload), &WallClock)?;
    }
    let timed = trial.cases.iter().zip(&samples);
    Ok(timed
        .filter_map(|(case, samples)| samples.measurement(trial, case, &floor_samples, CRITERION))
        .collect())
}

/// The answer's trials, with the cases that criterion timed. `run` times these the same way, so the two rank together.
fn trials_in_answer<'a>(trials: &[Trial<'a>], timed: &[Measurement]) -> Vec<Trial<'a>> {
    let mut chosen: Vec<Trial<'a>> = trials.iter().filter(|trial| trial.is_in_answer()).cloned().collect();
    for trial in &mut chosen {
        let job = trial.job.id();
        trial.cases.retain(|case| {
            timed.iter().any(|done| done.backend == case.backend && done.work.id().to_string() == job)
        });
    }
    chosen.retain(|trial| !trial.cases.is_empty());
    chosen
}

/// Where this run stands among the results that the checkout has recorded.
fn standing(own_file: &Path) -> Option<String> {
    let recorded = Path::new(env!("CARGO_MANIFEST_DIR")).join("../results/cpus");
    match files::read_recorded(&[own_file.into(), recorded]) {
        Ok(recorded) => blit_report::standing_among(&recorded.runs),
        Err(error) => Some(format!("This run is not ranked: {error:#}.")),
    }
}

fn main() -> Result<ExitCode> {
    let arguments = Arguments::of_this_process();
    if let Some(status) = arguments.rerun_quietly()? {
        return Ok(status);
    }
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
    let settings = Settings::default();
    let mut trials = settings.plan(&suite)?;
    trials.retain(|trial| trial.work(CRITERION).is_frame() || trial.is_in_answer());
    let core = machine::choose_core(None)?;
    machine::pin_to(core);

    let mut stage = Stage::new(&trials, settings.frame_size(), None)?;
    let mut measurements = Vec::new();
    for trial in trials.iter().filter(|trial| trial.work(CRITERION).is_frame()) {
        measurements.extend(bench_trial(&mut criterion, &mut stage, trial)?);
    }
    criterion.final_summary();
    if !arguments.asks_for_results() {
        return Ok(ExitCode::SUCCESS);
    }
    ensure!(
        !measurements.is_empty(),
        "no case matches the filter '{}'",
        arguments.filter().unwrap_or_default()
    );

    let mut in_answer = trials_in_answer(&trials, &measurements);
    let failures = drop_wrong_cases(&mut in_answer, &mut stage);
    let (in_rounds, rounds) = take_rounds(&in_answer, &mut stage, None, TIME_FOR_ROUNDS)?;
    let mut recorded = settings.recorded(&suite, Some(rounds));
    recorded.filter = arguments.filter().map(Into::into);
    let file = ResultFile::new(
        machine::this_one(core),
        machine::this_build(),
        recorded,
        [in_rounds, measurements].concat(),
    );
    let results = Results::new(file, Default::default());
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("blitbench");
    std::fs::create_dir_all(&folder).with_context(|| format!("cannot create {}", folder.display()))?;
    let path = folder.join("bench.json");
    results.write(&path)?;
    let mut answer = results.answer();
    answer.notes.extend(standing(&path));
    print!("\n{}Wrote {}\n\n{answer}", results.sheet(), path.display());
    Ok(if failures.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
