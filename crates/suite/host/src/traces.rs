//! Reading and timing traces.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use blit_catalogue::traces;
use blit_measure::Job;
use blit_measure::records::Measurement;
use blit_measure::timing::TraceRounds;
use blit_measure::trace::{Player, Request, Trace};
use blit_measure::verify::Failure;
use regex::Regex;

use crate::clock::{Effort, WallClock};
use crate::files;
use crate::watch::{CrashReport, Running};

/// The trace in a file, or the built-in one of that name, and its name in results.
fn read(path: &Path) -> Result<(String, Trace)> {
    if let Some((name, draw)) = traces::ALL.into_iter().find(|(name, _)| path.as_os_str() == *name) {
        return Ok((name.into(), draw()?));
    }
    let facts = path.metadata()?;
    ensure!(facts.is_file(), "it is not a regular file");
    Trace::check_length(facts.len())?;
    let trace = Trace::from_bytes(&std::fs::read(path)?)?;
    Ok((trace.name_in_results(&path.file_stem().unwrap_or_default().to_string_lossy()), trace))
}

/// The paths, with each folder's `.trace` files in its place.
pub fn files_in(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let is_folder =
        |path: &Path| path.is_dir() && traces::ALL.iter().all(|(name, _)| path.as_os_str() != *name);
    let expanded = paths
        .iter()
        .map(|path| if is_folder(path) { files::files_in(path, "trace") } else { Ok(vec![path.clone()]) });
    Ok(expanded.collect::<Result<Vec<_>>>()?.concat())
}

pub fn read_all(paths: &[PathBuf]) -> Result<Vec<(String, Trace)>> {
    paths.iter().map(|path| read(path).with_context(|| format!("cannot read {}", path.display()))).collect()
}

/// Named traces, and the code that may draw them.
pub struct Traces<'a> {
    pub traces: Vec<(String, Trace)>,
    pub job_for: &'a (dyn Fn(&Request<'_>) -> Option<Job> + Sync),
    /// Each must match a case's id.
    pub filters: &'a [Regex],
}

#[derive(Default)]
pub struct Replayed {
    pub measurements: Vec<Measurement>,
    pub failures: Vec<Failure>,
    pub not_raced: Vec<(String, String)>,
}

impl Traces<'_> {
    /// Each trace gets the whole effort.
    pub fn time(&self, effort: Effort) -> Result<Replayed> {
        let mut replayed = Replayed::default();
        for (index, (name, trace)) in self.traces.iter().enumerate() {
            ensure!(
                self.traces[..index].iter().all(|other| other.0 != *name),
                "the trace {name} is given twice"
            );
            self.time_one(name, trace, effort, &mut replayed)
                .with_context(|| format!("cannot replay {name}"))?;
        }
        Ok(replayed)
    }

    fn time_one(&self, name: &str, trace: &Trace, effort: Effort, replayed: &mut Replayed) -> Result<()> {
        let player = Player::new(trace, self.job_for)?;
        let mut rounds = TraceRounds::new(name, trace, &player, &WallClock)?;
        let id = rounds.id().to_string();
        let watch = |backend: &str| {
            let mut cases = player.kinds.iter().flat_map(|kind| &kind.job.cases);
            let is_plugin = cases.any(|case| case.backend == backend && case.plugin.is_some());
            Running::new(&CrashReport::new(
                &format!("{id} on {backend}"),
                "in a trace",
                "the same command",
                is_plugin,
            ))
        };
        for backend in player.backends() {
            if self.filters.iter().all(|filter| filter.is_match(&rounds.id().on(backend).to_string())) {
                let _running = watch(backend);
                rounds.enter(backend);
            }
        }
        let mut running = None;
        effort.spend(|is_retake| {
            let is_needed = !(is_retake && rounds.measurements().iter().all(Measurement::is_steady));
            if is_needed {
                rounds.take_round(&mut |backend| {
                    running = None;
                    running = Some(watch(backend));
                });
            }
            Ok(is_needed)
        })?;
        replayed.measurements.extend(rounds.measurements());
        replayed.failures.append(&mut rounds.failures);
        replayed.not_raced.append(&mut rounds.not_raced);
        Ok(())
    }
}
