use std::path::PathBuf;

use anyhow::Result;
use blit_harness::{compare, files};
use clap::Args;

use crate::{Verdict, output};

#[derive(Args)]
#[command(after_help = "Example:\n  blitbench report results/cpus -o report.html")]
pub struct Report {
    /// Result files, or folders of them
    #[arg(required = true, value_name = "FILE.json")]
    files: Vec<PathBuf>,
    /// The page to write
    #[arg(short, long, value_name = "PAGE.html")]
    out: PathBuf,
    /// Also write the first file's headline chart on its own
    #[arg(long, value_name = "CHART.svg")]
    chart: Option<PathBuf>,
}

impl Report {
    pub fn run(self) -> Result<Verdict> {
        let runs = compare::read_runs(&self.files)?;
        let mut outputs = vec![(self.out, blit_report::page(&runs)?)];
        if let Some(path) = self.chart {
            files::check_writable(&path)?;
            outputs.push((path, blit_report::headline_chart(&runs[0])?));
        }
        for (path, text) in outputs {
            files::write(&path, text.as_bytes())?;
            output::note(format_args!("Wrote {}", path.display()));
        }
        Ok(Verdict::Passed)
    }
}
