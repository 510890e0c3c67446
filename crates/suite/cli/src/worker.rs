//! One side of `versus`: a process that checks or times a case on request.
//!
//! Each request and each reply is one line of JSON.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use blit_harness::{Settings, Suite};
use blit_host::clock::{Effort, WallClock};
use blit_host::timing::{drop_wrong_cases, take_rounds};
use blit_host::watch::supervisor::StatusFile;
use blit_host::watch::{Activity, CrashReport, Running};
use blit_host::{check, machine};
use blit_measure::timing::{Buffers, MixedBlits, Timer, Trial, Workload};
use blit_measure::{Case, DEFAULT_BACKEND, Origin};
use clap::Args;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::call_digest::CallDigest;
use crate::output;
use crate::plugin::Plugin;
use crate::stepper::digest;

const GREETING: &str = "blitbench worker, protocol 1\n";
/// Small pictures repeat over a frame, so that a process starts quickly. This is one disc of the sprite.
const PICTURE_SIZE: (u32, u32) = (160, 160);

/// A step takes some microseconds. This is a whole blit in the cache at 150 instructions a pixel, and the start of a frame.
const MOST_STEPS: [usize; 2] = [300_000, 40_000];

/// What a worker is to offer. It is the first request, and the reply is the names of its cases.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Assignment {
    pub filter: Option<String>,
    pub plugin: Option<PathBuf>,
    /// The backend name that both plug-ins go by.
    pub plugin_name: String,
    pub within: Option<u32>,
    pub core: usize,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Request {
    /// The reply is the id and the fault of each wrong case.
    Check,
    /// The reply is the nanoseconds of the case at this place in the list.
    Time(usize),
    /// The reply is that case's digests, in the cache and at its own size.
    // Both builds of a `versus` must know the request by one name.
    #[serde(rename = "Trace")]
    CallDigest(usize),
}

#[derive(Args)]
pub struct Serve {
    #[arg(long)]
    greet: bool,
}

fn reply(value: &impl Serialize) -> Result<()> {
    output::print(serde_json::to_string(value)? + "\n")
}

fn suite_for(assignment: &Assignment) -> Result<Suite> {
    let mut suite = Suite::new();
    if let Some(path) = &assignment.plugin {
        let mut plugin = Plugin::load(path)?;
        plugin.name.clone_from(&assignment.plugin_name);
        let joined = plugin.join(suite, assignment.within)?;
        suite = Suite::from_jobs(check::keeping(joined.jobs(), |case| case.plugin.is_some()));
    }
    // Matching nothing is no error here, since the other build may have the cases.
    Ok(match &assignment.filter {
        Some(filter) => suite.filter(filter).unwrap_or_else(|_| Suite::from_jobs(Vec::new())),
        None => suite,
    })
}

/// What users run is timed on whole frames and on mixed blits. The other backends are timed in the cache alone.
fn is_shipped(case: &Case) -> bool {
    case.backend == DEFAULT_BACKEND || case.plugin.is_some()
}

/// A case on a trial's work, or on its job's mixed blits.
#[derive(Clone, Copy)]
struct Offer<'a> {
    trial: &'a Trial<'a>,
    case: &'a Case,
    is_mixed: bool,
}

impl Offer<'_> {
    fn name(&self) -> String {
        let Self { trial, case, .. } = self;
        let id = trial.job.case_id(case);
        match self.is_mixed {
            true => format!("{id} {}", MixedBlits::NAME),
            false => format!("{id} {} {}", trial.content.name(), trial.workload.name),
        }
    }

    fn crash_report(&self) -> Arc<CrashReport> {
        Activity::Timing { size: self.trial.workload.size }.crash_report(self.trial.job, self.case)
    }

    /// A plug-in is verified after each time on a trial, and a fault then ends the worker.
    fn time(&self, buffers: &mut Buffers<'_>) -> Result<f64> {
        let (report, route) = (self.crash_report(), &self.case.routes[0]);
        let _running = Running::new(&report);
        if self.is_mixed {
            return MixedBlits::new(self.trial.job).time(route, &WallClock);
        }
        let mut loaded = buffers.load(self.trial);
        if self.case.origin != Origin::Custom {
            return loaded.timer(route, &WallClock)?.best_of_round();
        }
        let timed = loaded.verified(self.case, route, &WallClock, |timer| timer.best_of_round());
        Ok(timed.unwrap_or_else(|failure| report.end_the_run(&failure.detail)))
    }

    fn digests(&self, buffers: &mut Buffers<'_>) -> Result<Option<Vec<CallDigest>>> {
        let (_running, route) =
            (Running::new(&self.crash_report()).with_no_time_limit(), &self.case.routes[0]);
        let step_through = |timer: &mut Timer<'_>, most_steps: usize| {
            // The first call may detect the CPU, or build a table.
            timer.sample()?;
            Ok(timer.watch_one_call(|call| digest(most_steps, call)))
        };
        if self.is_mixed {
            let digests = MixedBlits::new(self.trial.job)
                .each(route, &WallClock, |timer| step_through(timer, MOST_STEPS[1]));
            return Ok(digests?.into_iter().collect());
        }
        let mut workloads = vec![Workload::IN_CACHE, self.trial.workload];
        workloads.dedup();
        let mut digests = Vec::new();
        for (workload, most_steps) in workloads.into_iter().zip(MOST_STEPS) {
            let trial = Trial { workload, ..self.trial.clone() };
            digests.push(step_through(&mut buffers.load(&trial).timer(route, &WallClock)?, most_steps)?);
        }
        Ok(digests.into_iter().collect())
    }
}

fn offers<'a>(trials: &'a [Trial<'a>]) -> Vec<Offer<'a>> {
    let of_trial =
        |trial: &'a Trial<'a>| trial.cases.iter().map(move |&case| Offer { trial, case, is_mixed: false });
    let mut offers: Vec<Offer<'_>> = trials.iter().flat_map(of_trial).collect();
    let shipped = offers.iter().filter(|offer| is_shipped(offer.case));
    let mut mixed: Vec<Offer<'_>> = shipped.map(|&offer| Offer { is_mixed: true, ..offer }).collect();
    mixed.dedup_by_key(|offer| offer.name());
    offers.append(&mut mixed);
    offers
}

impl Serve {
    pub fn run(self) -> Result<()> {
        if self.greet {
            return output::print(GREETING);
        }
        let mut requests = std::io::stdin().lines();
        let assignment: Assignment = serde_json::from_str(&requests.next().context("no assignment came")??)?;
        let suite = suite_for(&assignment)?;
        let mut settings = Settings::default();
        settings.workloads = vec![Workload::IN_CACHE, Workload::FRAME];
        let mut trials = settings.plan(&suite)?;
        for trial in &mut trials {
            let is_in_cache = trial.workload == Workload::IN_CACHE;
            trial.cases.retain(|case| is_in_cache || is_shipped(case));
        }
        let offers = offers(&trials);
        reply(&offers.iter().map(Offer::name).collect::<Vec<_>>())?;

        let mut buffers = Buffers::new(&trials, PICTURE_SIZE, None)?;
        let mut is_pinned = false;
        for request in requests {
            let case_at = |place: usize| offers.get(place).context("no such case");
            match serde_json::from_str(&request?)? {
                Request::Check => {
                    let mut checked = trials.clone();
                    let mut failures = drop_wrong_cases(&mut checked);
                    failures.extend(
                        take_rounds(
                            &checked,
                            &mut buffers,
                            Effort { rounds: Some(1), time: Duration::ZERO },
                        )?
                        .0
                        .failures,
                    );
                    reply(
                        &failures.into_iter().map(|failure| (failure.id, failure.detail)).collect::<Vec<_>>(),
                    )?;
                }
                Request::Time(place) => {
                    if !std::mem::replace(&mut is_pinned, true) {
                        machine::pin_to(assignment.core);
                    }
                    reply(&case_at(place)?.time(&mut buffers)?)?;
                }
                Request::CallDigest(place) => reply(&case_at(place)?.digests(&mut buffers)?)?,
            }
        }
        Ok(())
    }
}

/// A case ended its worker, and has been named on standard error.
#[derive(Debug)]
pub struct Crashed;

impl std::fmt::Display for Crashed {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("FAILED: a case ended its worker. Standard error names it.")
    }
}

impl std::error::Error for Crashed {}

/// A running worker, as `versus` sees it.
pub struct Worker {
    process: Child,
    replies: BufReader<ChildStdout>,
    pub cases: Vec<String>,
    status_file: StatusFile,
}

impl Worker {
    pub fn check_can_serve(binary: &Path) -> Result<()> {
        let greeting = Command::new(binary).args(["worker", "--greet"]).stdin(Stdio::null()).output();
        let greeting = greeting.with_context(|| format!("cannot run {}", binary.display()))?.stdout;
        ensure!(
            greeting == GREETING.as_bytes(),
            "{} is too old to take part, or is no blitbench: it has no `versus` of its own",
            binary.display()
        );
        Ok(())
    }

    pub fn start(binary: &Path, assignment: &Assignment) -> Result<Self> {
        let mut command = Command::new(binary);
        let status_file =
            StatusFile::new(command.arg("worker").stdin(Stdio::piped()).stdout(Stdio::piped()))?;
        let mut process = command.spawn().with_context(|| format!("cannot run {}", binary.display()))?;
        let replies = BufReader::new(process.stdout.take().context("the worker has no output")?);
        let mut worker = Self { process, replies, cases: Vec::new(), status_file };
        worker.cases = worker.ask(assignment)?;
        Ok(worker)
    }

    fn ask<T: DeserializeOwned>(&mut self, request: &impl Serialize) -> Result<T> {
        let requests = self.process.stdin.as_mut().context("the worker has no input")?;
        // A worker that has ended shows below, by its silence.
        _ = requests.write_all((serde_json::to_string(request)? + "\n").as_bytes());
        let mut line = String::new();
        if self.replies.read_line(&mut line)? == 0 {
            let (status, crash_report) = self.status_file.read(self.process.wait()?);
            output::note_whole(&crash_report);
            ensure!(status != 2, "a worker refused its input");
            bail!(Crashed);
        }
        serde_json::from_str(&line).with_context(|| format!("a worker replied {line:?}"))
    }

    /// The id and the fault of each wrong case.
    pub fn check(&mut self) -> Result<Vec<(String, String)>> {
        self.ask(&Request::Check)
    }

    pub fn time(&mut self, place: usize) -> Result<f64> {
        self.ask(&Request::Time(place))
    }

    /// `None` if the worker cannot step through code.
    pub fn digest(&mut self, place: usize) -> Option<Vec<CallDigest>> {
        self.ask(&Request::CallDigest(place)).ok().flatten()
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}
