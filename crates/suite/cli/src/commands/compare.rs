use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use blit_harness::compare::{BeforeAfter, DEFAULT_THRESHOLD_PERCENT, across_cpus, read_runs};
use clap::Args;

use crate::Verdict;
use crate::output::TableOption;

#[derive(Args)]
#[command(after_help = "Examples:
  blitbench compare results/cpus --table md
  blitbench compare before.json after.json --fail-on-regression")]
pub struct Compare {
    /// Result files, or folders of them. Two from one CPU are shown as before and after
    #[arg(required = true, value_name = "FILE.json")]
    files: Vec<PathBuf>,
    /// Exit 1 if a case of the first file is slower in the second, or missing from it
    #[arg(long)]
    fail_on_regression: bool,
    /// The rise in times the floor that counts as a regression
    #[arg(long, value_name = "PERCENT", default_value_t = DEFAULT_THRESHOLD_PERCENT, value_parser = percent, allow_negative_numbers = true)]
    threshold: f64,
    #[command(flatten)]
    table: TableOption,
}

fn percent(text: &str) -> Result<f64> {
    let number = text.trim_end_matches('%').parse().ok();
    number
        .filter(|number: &f64| number.is_finite() && *number >= 0.0)
        .context("expected a percentage of 0 or more")
}

impl Compare {
    pub fn run(self) -> Result<Verdict> {
        let runs = read_runs(&self.files)?;
        ensure!(runs.len() > 1 || self.files[0].is_dir(), "compare needs two or more files, or a folder");
        match &runs[..] {
            [before, after]
                if self.fail_on_regression || before.results.machine.is_same_cpu(&after.results.machine) =>
            {
                let change = BeforeAfter::new(before, after, self.threshold)?;
                self.table.print(&change.sheet())?;
                Ok(Verdict::passed_if(!self.fail_on_regression || change.alarms().is_empty()))
            }
            _ => {
                ensure!(
                    !self.fail_on_regression,
                    "--fail-on-regression needs two files, before and after, not {}",
                    runs.len()
                );
                self.table.print(&across_cpus(&runs))?;
                Ok(Verdict::Passed)
            }
        }
    }
}
