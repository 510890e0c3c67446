//! What a reader must know before any figure.

use blit_judge::{Disturbance, Run, unique};
use blit_measure::records::{Build, ResultFile};

pub fn of_run(results: &ResultFile) -> Vec<String> {
    let warning = |Disturbance { count, worst }: Disturbance<'_>| {
        format!(
            "This run was disturbed: {count} of its {} times moved by over a tenth when they were taken again. The worst is {} on {}, \
             by {:.0}%. Close other programs, and run it again.",
            results.measurements.len(),
            worst.work.label(),
            worst.backend,
            100.0 * worst.spread()
        )
    };
    Disturbance::of(results).map(warning).into_iter().collect()
}

pub fn of_runs<'a>(runs: impl IntoIterator<Item = &'a Run>) -> Vec<String> {
    let part = |run: &Run| {
        Some(format!(
            "{} of {} on {}",
            Disturbance::of(&run.results)?.count,
            run.results.measurements.len(),
            run.name
        ))
    };
    let parts = runs.into_iter().filter_map(part).reduce(|all, part| format!("{all}, {part}"));
    let warning = |parts: String| {
        format!(
            "A run was disturbed if any of its times moved by over a tenth when it was taken again. These did: {parts}."
        )
    };
    parts.map(warning).into_iter().collect()
}

/// A line for each thing that differs between the builds of runs from one CPU.
pub fn of_builds(runs: &[&Run]) -> Vec<String> {
    type Fact = fn(&Build) -> String;
    let facts: [(&str, Fact); 4] = [
        ("compilers", |build| build.rustc.clone()),
        ("targets", |build| build.target.clone()),
        ("flags", |build| build.flags.join(" ")),
        ("target features", |build| build.target_features.join(",")),
    ];
    let line = |(name, fact): (&str, Fact)| {
        let has = |run: &&Run| match fact(&run.results.build) {
            value if value.is_empty() => format!("{} has none", run.name),
            value => format!("{} has {value}", run.name),
        };
        (unique(runs.iter().map(|run| fact(&run.results.build))).len() > 1).then(|| {
            format!("The {name} differ: {}.", runs.iter().map(has).collect::<Vec<_>>().join(", and "))
        })
    };
    facts.into_iter().filter_map(line).collect()
}
