use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use blit_host::{machine, progress};
use blit_judge::Outcome;
use blit_judge::versus::{Code, DEFAULT_THRESHOLD_PERCENT, Estimate, FEWEST_RATIOS, PairedTimes};
use blit_judge::{Finding, Verdict};
use clap::Args;
use regex::Regex;

use crate::output::{self, TableOption};
use crate::worker::{Assignment, Crashed, Worker};
use crate::{plugin, values};

/// Every case gets this many pairs of processes, if they fit in the time.
const PASSES_FOR_ALL: usize = 24;
/// No case fails on fewer ratios than this, and none gets more than the next.
const RATIOS_TO_FAIL: usize = 40;
const MOST_RATIOS: usize = 400;
/// When each stage ends, from the start: timing every case, timing those in doubt, and stepping through the slower.
const DEADLINES: [Duration; 3] = [Duration::from_secs(30), Duration::from_secs(65), Duration::from_secs(82)];
/// The path through `memcpy` and the like depends on where a process's stack and heap lie.
const TRIES_TO_MATCH_A_DIGEST: usize = 3;
/// A table with more rows than this shows only what changed.
const MOST_UNCHANGED_ROWS: usize = 40;

#[derive(Args)]
#[command(after_help = "Examples:
  blitbench versus ./blitbench-main ./blitbench-branch --table md
  blitbench versus old/libmine.so new/libmine.so --within 2

Exit status: 1 for a slower, wrong or missing case or if it cannot tell, and 2 for a binary that is too old to take part.")]
pub struct Versus {
    /// A blitbench binary, or a plug-in
    old: PathBuf,
    /// The same after the change
    new: PathBuf,
    /// A regular expression, searched for in each case's id [default: the common cases]
    filter: Option<Regex>,
    /// The rise in time that counts as slower
    #[arg(long, value_name = "PERCENT", default_value_t = DEFAULT_THRESHOLD_PERCENT, value_parser = values::percent, allow_negative_numbers = true)]
    threshold: f64,
    /// Let the plug-ins' channels miss the reference by this many steps
    #[arg(long, value_name = "STEPS")]
    within: Option<u32>,
    /// The core to time on, as the system numbers them [default: a fast one]
    #[arg(long, value_name = "N")]
    core: Option<usize>,
    /// Show every case [default: all of up to 40 cases, or else those that changed]
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    table: TableOption,
}

/// How to start one build's worker.
struct Side {
    binary: PathBuf,
    assignment: Assignment,
}

impl Side {
    fn start(&self) -> Result<Worker> {
        Worker::start(&self.binary, &self.assignment)
    }
}

/// A case that both builds have, and its place in each one's list.
struct Shared {
    places: [usize; 2],
    times: PairedTimes,
}

impl Versus {
    pub fn run(self) -> Result<Outcome> {
        let mut verdict = Verdict::new(format!("with a threshold of {}%", self.threshold));
        let paired = match self.paired(&mut verdict) {
            Err(error) if error.is::<Crashed>() => {
                verdict.case([error.to_string()]);
                Vec::new()
            }
            paired => paired?,
        };
        paired.iter().for_each(|times| times.judge(self.threshold, &mut verdict));
        let shows_all = paired.len() <= MOST_UNCHANGED_ROWS || self.all;
        self.table.conclude(blit_report::changes::of_builds(&paired, self.threshold, shows_all), &verdict)
    }

    /// Times the cases that both builds have and get right. The others go to the verdict at once.
    fn paired(&self, verdict: &mut Verdict) -> Result<Vec<PairedTimes>> {
        let are_plugins = plugin::is_library(&self.old);
        ensure!(
            are_plugins == plugin::is_library(&self.new),
            "OLD and NEW must be two binaries, or two plug-ins"
        );
        ensure!(are_plugins || self.within.is_none(), "--within is for plug-ins");
        let sides = [self.side(&self.old, are_plugins)?, self.side(&self.new, are_plugins)?];
        let deadlines = DEADLINES.map(|limit| Instant::now() + limit);
        let mut shared = self.checked_cases(&sides, verdict)?;
        output::note(format_args!("Timing {} cases in turns.", shared.len()));
        self.take_passes(&sides, &mut shared, [deadlines[0], deadlines[1]])?;
        self.step_through_slower_cases(&sides, &mut shared, deadlines[2])?;
        Ok(shared.into_iter().map(|case| case.times).collect())
    }

    fn side(&self, path: &Path, is_plugin: bool) -> Result<Side> {
        let file = path.canonicalize().with_context(|| format!("cannot find {}", path.display()))?;
        let assignment = Assignment {
            filter: self.filter.as_ref().map(ToString::to_string),
            plugin: is_plugin.then(|| file.clone()),
            plugin_name: plugin::backend_name(&self.new),
            within: self.within,
            core: machine::choose_core(self.core)?,
        };
        let binary = if is_plugin { std::env::current_exe()? } else { file };
        Worker::check_can_serve(&binary)?;
        Ok(Side { binary, assignment })
    }

    fn checked_cases(&self, [old, new]: &[Side; 2], verdict: &mut Verdict) -> Result<Vec<Shared>> {
        let (mut old, mut new) = (old.start()?, new.start()?);
        ensure!(!old.cases.is_empty(), "no case of {} matches the filter", self.old.display());
        let (of_old, of_new) = ask_both([&mut old, &mut new], |worker, _| worker.check());
        let wrong = [(&self.old, of_old?), (&self.new, of_new?)];
        for (path, failures) in &wrong {
            for (id, detail) in failures {
                verdict.case([format!("WRONG in {}: {id}: {detail}", path.display())]);
            }
        }
        let is_wrong = |case: &str| {
            wrong.iter().flat_map(|(_, failures)| failures).any(|(id, _)| case.starts_with(&format!("{id} ")))
        };
        let new_places: HashMap<&String, usize> = new.cases.iter().zip(0..).collect();
        let mut shared = Vec::new();
        for (old_place, case) in old.cases.iter().enumerate().filter(|(_, case)| !is_wrong(case)) {
            match new_places.get(case) {
                Some(&new_place) => shared.push(Shared {
                    places: [old_place, new_place],
                    times: PairedTimes { case: case.clone(), ..PairedTimes::default() },
                }),
                None => verdict.finding(Finding::Missing, || format!("{case}, from {}", self.new.display())),
            }
        }
        Ok(shared)
    }

    fn take_passes(&self, sides: &[Side; 2], shared: &mut [Shared], deadlines: [Instant; 2]) -> Result<()> {
        let bar = progress::bar("timing", PASSES_FOR_ALL);
        for pass in 0..PASSES_FOR_ALL {
            if shared.is_empty() || pass >= FEWEST_RATIOS && Instant::now() > deadlines[0] {
                break;
            }
            take_pass(sides, shared.iter_mut().collect())?;
            bar.inc(1);
        }
        loop {
            let has_time = Instant::now() < deadlines[1];
            let in_doubt: Vec<&mut Shared> =
                shared.iter_mut().filter(|case| self.needs_more(&case.times, has_time)).collect();
            if in_doubt.is_empty() {
                return Ok(());
            }
            take_pass(sides, in_doubt)?;
        }
    }

    fn needs_more(&self, times: &PairedTimes, has_time: bool) -> bool {
        let straddles = Estimate::of(&times.ratios)
            .is_some_and(|estimate| estimate.finding(self.threshold) == Finding::Unsure);
        let pairs = times.ratios.len();
        match times.finding(self.threshold) {
            Finding::Slower if pairs < RATIOS_TO_FAIL => true,
            Finding::Unsure => has_time && pairs < MOST_RATIOS,
            Finding::Slower => has_time && straddles && pairs < MOST_RATIOS,
            _ => has_time && straddles && pairs < RATIOS_TO_FAIL,
        }
    }

    /// Compares the instructions of each case that looks slower. Past the deadline, it stops once one case has
    /// changed, since that settles the verdict.
    fn step_through_slower_cases(
        &self,
        sides: &[Side; 2],
        shared: &mut [Shared],
        deadline: Instant,
    ) -> Result<()> {
        let (mut workers, mut has_changed) = (start_in_random_order(sides)?, false);
        for case in shared {
            let finding = case.times.finding(self.threshold);
            if !matches!(finding, Finding::Slower | Finding::Unsure)
                || has_changed && Instant::now() > deadline
            {
                continue;
            }
            case.times.code = compare_code(&mut workers, case.places);
            for _ in 1..TRIES_TO_MATCH_A_DIGEST {
                if case.times.code == Code::Changed {
                    workers = start_in_random_order(sides)?;
                    case.times.code = compare_code(&mut workers, case.places);
                }
            }
            has_changed |= case.times.finding(self.threshold) == Finding::Slower;
        }
        Ok(())
    }
}

/// Puts one request to both workers at once. `ask` is told which side it has.
fn ask_both<T: Send>([old, new]: [&mut Worker; 2], ask: impl Fn(&mut Worker, usize) -> T + Sync) -> (T, T) {
    std::thread::scope(|scope| {
        let before = scope.spawn(|| ask(old, 0));
        let after = ask(new, 1);
        (before.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)), after)
    })
}

fn compare_code(workers: &mut [Worker; 2], places: [usize; 2]) -> Code {
    let (old, new) = ask_both(workers.each_mut(), |worker, side| worker.digest(places[side]));
    let Some((old, new)) = old.zip(new) else { return Code::CannotBeStepped };
    match new.iter().zip(&old).all(|(new, &old)| new.is_like(old)) {
        true if new.iter().all(|digest| digest.is_whole) => Code::Same,
        true => Code::SameStart,
        false => Code::Changed,
    }
}

/// The worker that starts first tends to get the same freed pages each time, so neither side may always be it.
fn start_in_random_order([old, new]: &[Side; 2]) -> Result<[Worker; 2]> {
    if rand::random() {
        return Ok([old.start()?, new.start()?]);
    }
    let new_worker = new.start()?;
    Ok([old.start()?, new_worker])
}

/// Adds one ratio to each case, from two new processes. Where a process's pages land changes its speed,
/// so that is drawn again for every ratio.
fn take_pass(sides: &[Side; 2], cases: Vec<&mut Shared>) -> Result<()> {
    let mut workers = start_in_random_order(sides)?;
    for case in cases {
        let first = usize::from(rand::random::<bool>());
        let mut best = [f64::MAX; 2];
        // Each side has two turns in a row, since the first may only win the cache back from the other side.
        for side in [first, first, 1 - first, 1 - first] {
            best[side] = best[side].min(workers[side].time(case.places[side])?);
        }
        case.times.old_ns.push(best[0]);
        case.times.ratios.push(best[1] / best[0]);
    }
    Ok(())
}
