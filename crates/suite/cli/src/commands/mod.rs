pub mod accuracy;
pub mod asm;
pub mod check;
pub mod compare;
pub mod list;
pub mod report;
pub mod run;
pub mod versus;

use std::path::{Path, PathBuf};

use anyhow::Result;
use blit_harness::Suite;
use blit_peers::LoadedPeers;
use clap::Args;

use crate::output;
use crate::plugin::Plugin;

/// Which cases a command works on.
#[derive(Args)]
pub struct Selection {
    /// A regular expression, searched for in each case's id: kernel/format/backend[/variant]
    filter: Option<String>,
    /// Include pixman, SDL, libyuv, tiny-skia and garb, where they are installed
    #[arg(long)]
    peers: bool,
    /// Add a shared library's blitbench_KERNEL_FORMAT functions as a backend. libmine.so is `mine`
    #[arg(long, value_name = "FILE")]
    plugin: Vec<PathBuf>,
    /// Let a plug-in's channels miss the reference by this many steps [default: every bit must match]
    #[arg(long, value_name = "STEPS", requires = "plugin")]
    within: Option<u32>,
}

impl Selection {
    fn suite(&self) -> Result<(Suite, LoadedPeers)> {
        let mut loaded = if self.peers { blit_peers::load() } else { LoadedPeers::default() };
        loaded.absent.iter().for_each(output::note);
        let mut suite = loaded.rivals.drain(..).try_fold(Suite::new(), Suite::join)?;
        for path in &self.plugin {
            let plugin = Plugin::load(path)?;
            suite = plugin.join(suite, self.within)?;
            loaded.versions.extend(plugin.peer_version.map(|version| (plugin.name, version)));
        }
        Ok((self.filter.iter().try_fold(suite, |suite, filter| suite.filter(filter))?, loaded))
    }

    pub fn inputs(&self) -> impl Iterator<Item = &Path> {
        self.plugin.iter().map(PathBuf::as_path)
    }
}
