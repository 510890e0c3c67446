pub mod accuracy;
pub mod apply;
pub mod check;
pub mod compare;
pub mod convert;
pub mod list;
pub mod report;
pub mod run;
pub mod transition;

use anyhow::Result;
use blit_harness::Suite;
use blit_peers::Attendance;
use clap::Args;

use crate::output;

/// Which cases a command works on.
#[derive(Args)]
struct Selection {
    /// A regular expression, searched for in each case's id: kernel/format/backend[/variant]
    filter: Option<String>,
    /// Include pixman, SDL, libyuv and tiny-skia, where they are installed
    #[arg(long)]
    peers: bool,
}

impl Selection {
    fn suite(&self) -> Result<(Suite, Attendance)> {
        let mut jobs = blit_catalogue::jobs();
        let attendance = if self.peers { blit_peers::join(&mut jobs) } else { Attendance::default() };
        attendance.absent.iter().for_each(output::note);
        let suite = Suite::from_jobs(jobs);
        Ok((self.filter.iter().try_fold(suite, |suite, filter| suite.filter(filter))?, attendance))
    }
}
