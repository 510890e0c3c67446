use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use blit_harness::files::{Kind, Output};
use clap::Args;

use super::Selection;
use crate::Verdict;
use crate::output::{self, TableOption};

#[derive(Args)]
#[command(after_help = "Examples:
  blitbench accuracy '/rgb565/' --peers
  blitbench accuracy --baseline results/accuracy.json    exit 1 if anything changed
  blitbench accuracy --out results/accuracy.json         accept the change")]
pub struct Accuracy {
    #[command(flatten)]
    selection: Selection,
    /// Exit 1 if a figure or a digest differs from this file's
    #[arg(long, value_name = "FILE.json")]
    baseline: Option<PathBuf>,
    /// Write the figures and digests as a baseline. Peers stay out of it
    #[arg(short, long, value_name = "FILE.json")]
    out: Option<PathBuf>,
    #[command(flatten)]
    table: TableOption,
}

impl Accuracy {
    pub fn run(self) -> Result<Verdict> {
        let (suite, _) = self.selection.suite()?;
        let baseline = self.baseline.as_deref().map(blit_harness::Accuracy::read).transpose()?;
        let inputs: Vec<&Path> = self.selection.inputs().chain(self.baseline.as_deref()).collect();
        self.out.as_deref().map(|path| Output::new(path, Kind::Baseline, &inputs)).transpose()?;
        let accuracy = suite.accuracy()?;

        let faults = match &baseline {
            Some(baseline) => accuracy.differences_from(baseline),
            None => accuracy.disagreements.clone(),
        };
        if let Some(path) = self.out.as_deref().filter(|_| accuracy.disagreements.is_empty()) {
            let would_lose = blit_harness::Accuracy::read(path).is_ok_and(|old| !accuracy.covers(&old));
            ensure!(
                self.selection.filter.is_none() || !would_lose,
                "{} has entries that this filter leaves out, so it stays as it is",
                path.display()
            );
            accuracy.write(path)?;
            output::note(format_args!("Wrote {}", path.display()));
        }
        let mut sheet = blit_report::accuracy_sheet(&accuracy.entries);
        sheet.notes.extend(faults.iter().map(|fault| format!("CHANGED {fault}")));
        sheet.notes.extend(
            baseline
                .filter(|_| faults.is_empty())
                .map(|_| "Every figure and digest matches the baseline.".into()),
        );
        self.table.print(&sheet)?;
        Ok(Verdict::passed_if(faults.is_empty()))
    }
}
