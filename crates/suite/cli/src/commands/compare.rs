use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use blit_host::files::{self, Recorded};
use blit_host::names;
use blit_judge::Outcome;
use blit_judge::saved_runs::{self, SavedRuns};
use blit_judge::{Advice, Errors, Panel, Run, counts};
use blit_measure::records::{CountFile, Measurement, Unit};
use blit_measure::{Id, PixelFormat};
use blit_report::table::Sheet;
use blit_report::{advice, changes};
use clap::Args;
use regex::Regex;

use crate::output::TableOption;
use crate::values;

#[derive(Args)]
#[command(after_help = "Examples:
  blitbench compare results/cpus
  blitbench compare results/cpus results/counts --kernel lookup
  blitbench compare results/cpus --filter '^over/rgb565/' --table md
  blitbench compare results/counts --mhz 240 --size 320x240 --filter '^(fill|mask|over)/'
  blitbench compare before.json after.json --fail-on-regression")]
pub struct Compare {
    /// Result files, count files, or folders of them. Runs from one CPU are each shown against the first
    #[arg(required = true, value_name = "FILE.json")]
    files: Vec<PathBuf>,
    /// Only the cases whose id holds a match for this regular expression [default: the classics and their rivals]
    #[arg(long, value_name = "REGEX")]
    filter: Option<Regex>,
    /// Show one kernel's backends on each CPU, with the gain of vectors. Its format is rgb565 unless it names one
    #[arg(long, value_name = "KERNEL[/FORMAT]", conflicts_with_all = ["filter", "all", "mhz", "size", "fail_on_regression", "threshold"])]
    kernel: Option<String>,
    /// Show every case
    #[arg(long, conflicts_with = "filter")]
    all: bool,
    /// Give the time of a frame on each core at this clock [default: a well-known chip's]
    #[arg(long, value_name = "N", value_parser = values::megahertz, allow_negative_numbers = true, conflicts_with = "fail_on_regression")]
    mhz: Option<f64>,
    /// Give the time of a frame of this size [default: 640x480]
    #[arg(long, value_name = "WxH", value_parser = values::size, conflicts_with = "fail_on_regression")]
    size: Option<values::Size>,
    /// Exit 1 if a case of the first file is slower in the second, or missing from it
    #[arg(long)]
    fail_on_regression: bool,
    /// The rise that counts as a regression [default: 30 for times, and 2 for counts]
    #[arg(long, value_name = "PERCENT", value_parser = values::percent, allow_negative_numbers = true)]
    threshold: Option<f64>,
    #[command(flatten)]
    table: TableOption,
}

fn details(runs: &[Run], counts: &[CountFile], errors: &Errors) -> Sheet {
    let mut details =
        if runs.is_empty() { Sheet::default() } else { blit_report::cases_by_cpu(runs, errors) };
    if !counts.is_empty() {
        details.append(blit_report::count_sheet(counts, errors));
    }
    details
}

impl Compare {
    pub fn run(self) -> Result<Outcome> {
        let mut recorded = files::read_recorded(&self.files)?;
        self.apply_filter(&mut recorded)?;
        if let Some(kernel) = &self.kernel {
            return self.backends_of(kernel, &recorded).map(|()| Outcome::Passed);
        }
        let errors = Errors::default();
        let is_one_cpu =
            |runs: &[Run]| runs.iter().all(|run| run.results.machine.is_same_cpu(&runs[0].results.machine));
        match (&recorded.runs[..], &recorded.counts[..]) {
            (runs @ [_, _], []) if self.fail_on_regression => self.times_before_and_after(runs),
            ([], [before, after]) if self.fail_on_regression => self.counts_before_and_after(before, after),
            _ if self.fail_on_regression => {
                bail!(
                    "--fail-on-regression needs two files of one kind, before and after, not {} of times and {} of counts",
                    recorded.runs.len(),
                    recorded.counts.len()
                )
            }
            (runs @ [_, _, ..], []) if !self.is_for_a_panel() && is_one_cpu(runs) => {
                self.times_before_and_after(runs)
            }
            (runs, counts) => {
                ensure!(self.threshold.is_none(), "--threshold is for files from one CPU, before and after");
                self.side_by_side(runs, counts, &errors)?;
                Ok(Outcome::Passed)
            }
        }
    }

    fn backends_of(&self, wanted: &str, Recorded { runs, counts, .. }: &Recorded) -> Result<()> {
        let (kernel, rest) = wanted.split_once('/').unwrap_or((wanted, PixelFormat::Rgb565.name()));
        let job = format!("{}/{rest}", names::kernel(kernel)?.name);
        let sheet = blit_report::backends_by_cpu(runs, counts, &job);
        ensure!(
            !sheet.tables.is_empty(),
            "none of these files has {job} on a 640x480 frame, or a count of it"
        );
        self.table.print_all([sheet])
    }

    fn apply_filter(&self, Recorded { runs, counts, .. }: &mut Recorded) -> Result<()> {
        let Some(filter) = &self.filter else { return Ok(()) };
        let matches = |id: Id<'_>| filter.is_match(&id.to_string());
        for run in &mut *runs {
            run.results
                .measurements
                .retain(|measurement| matches(measurement.work.id().on(&measurement.backend)));
        }
        for file in &mut *counts {
            file.counts.retain(|count| matches(count.id().on(&count.backend)));
        }
        let sizes = runs
            .iter()
            .map(|run| run.results.measurements.len())
            .chain(counts.iter().map(|file| file.counts.len()));
        sizes
            .max()
            .filter(|&most| most > 0)
            .map(drop)
            .with_context(|| format!("no case in these files matches the filter '{filter}'"))
    }

    fn shows_all(&self) -> bool {
        self.all || self.filter.is_some()
    }

    fn side_by_side(&self, runs: &[Run], counts: &[CountFile], errors: &Errors) -> Result<()> {
        let has_cycles = counts.iter().any(|file| file.is_modelled() || file.unit == Unit::Cycles);
        ensure!(self.mhz.is_none() || has_cycles, "--mhz is for files that have cycles, and these have none");
        ensure!(
            self.size.is_none() || has_cycles || !runs.is_empty(),
            "--size is for files that have times or cycles, and these have none"
        );
        let panel = Panel { size: self.size.unwrap_or(Panel::default().size), mhz: self.mhz };
        let mut overview = blit_report::overview(runs, counts, panel, errors);
        let traces = Sheet::new(vec![blit_report::traces_by_cpu(runs, counts, panel)], Vec::new());
        let is_one_file = self.files.len() == 1 && !self.files[0].is_dir();
        let sheets = match (runs, counts) {
            _ if self.is_for_a_panel() && self.shows_all() => {
                vec![blit_report::cases_on_panel(runs, counts, panel), traces]
            }
            _ if self.is_for_a_panel() => vec![overview, traces],
            ([only], _) if is_one_file => {
                let results = &only.results;
                vec![
                    blit_report::run_sheet(results),
                    blit_report::answer(results, errors),
                    blit_report::trace_sheet(results),
                ]
            }
            (_, [only]) if is_one_file => {
                let has_kernels = only.counts.iter().any(|count| !count.is_trace());
                let advice =
                    if has_kernels { advice::lines(&Advice::of_counts(only, errors)) } else { Vec::new() };
                vec![blit_report::count_sheet(counts, errors), Sheet { advice, ..overview }]
            }
            // What a filter has left is too little to advise on.
            _ if self.filter.is_some() => vec![details(runs, counts, errors)],
            _ if self.all => vec![overview, Sheet { warnings: Vec::new(), ..details(runs, counts, errors) }],
            _ => {
                overview.notes.extend(runs.iter().map(blit_report::description));
                overview.notes.push("--all shows every build, case and backend.".into());
                vec![overview, traces]
            }
        };
        self.table.print_all(sheets)
    }

    fn is_for_a_panel(&self) -> bool {
        self.mhz.is_some() || self.size.is_some()
    }

    /// There must be two runs or more.
    fn times_before_and_after(&self, runs: &[Run]) -> Result<Outcome> {
        let (before, threshold) = (&runs[0], self.threshold.unwrap_or(saved_runs::DEFAULT_THRESHOLD_PERCENT));
        let pairs: Vec<SavedRuns<'_>> =
            runs[1..].iter().map(|after| SavedRuns::new(before, after, threshold)).collect::<Result<_>>()?;
        let is_technique = |measurement: &Measurement| {
            let work = &measurement.work;
            let has_role =
                blit_catalogue::facts::named(&work.kernel).is_some_and(|facts| facts.role.is_some());
            work.is_trace()
                || has_role
                    && work.is_frame()
                    && work.variant.is_empty()
                    && work.format == PixelFormat::Rgb565.name()
        };
        let shows_all =
            self.shows_all() || !runs.iter().all(|run| run.results.measurements.iter().any(is_technique));
        let sheet = changes::of_runs(&pairs, |measurement| shows_all || is_technique(measurement));
        if !self.fail_on_regression {
            return self.table.print_all([sheet]).map(|()| Outcome::Passed);
        }
        pairs[0].check_fit_for_a_gate()?;
        self.table.conclude(sheet, &pairs[0].verdict())
    }

    fn counts_before_and_after(&self, before: &CountFile, after: &CountFile) -> Result<Outcome> {
        let verdict =
            counts::judge(before, after, self.threshold.unwrap_or(counts::DEFAULT_THRESHOLD_PERCENT))?;
        self.table
            .conclude(blit_report::count_sheet(std::slice::from_ref(after), &Errors::default()), &verdict)
    }
}
