use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use blit_catalogue::Origin;
use blit_harness::content::Content;
use blit_harness::timing::Workload;
use blit_harness::{Results, Settings, Suite, files, names};
use clap::Args;

use super::Selection;
use crate::output::{self, TableOption};
use crate::values::{self, Size};
use crate::{Verdict, pictures};

#[derive(Args)]
#[command(
    after_help = "With no FILTER it times the common cases, in about a minute. A filter reaches them all.

Examples:
  blitbench run --peers --record
  blitbench run '^lookup/' --src sky.png --dst city.jpg
  blitbench run 'over/rgb565' --in-place --workloads 16x16,frame --out after.json"
)]
pub struct Run {
    #[command(flatten)]
    selection: Selection,
    /// Time frames of this size alone [default: 640x480, and a sweep of sizes for lerp, scale and over]
    #[arg(long, value_name = "WxH", value_parser = values::size)]
    size: Option<Size>,
    /// Blend in place, not into a third buffer
    #[arg(long)]
    in_place: bool,
    /// Your own source picture, scaled to the frame
    #[arg(long, value_name = "PICTURE", requires = "dst")]
    src: Option<PathBuf>,
    /// Your own destination picture, scaled to the frame
    #[arg(long, value_name = "PICTURE", requires = "src")]
    dst: Option<PathBuf>,
    /// One kind of generated pixels for every case: noise, smooth or sprite
    #[arg(long, value_name = "KIND", conflicts_with = "src", value_parser = content)]
    content: Option<Content>,
    /// Any of 8x8, 16x16, 32x32, 64x64, l1, l2, frame, 1080p and 4k, for every case
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = workload)]
    workloads: Vec<Workload>,
    /// The number of rounds [default: as many as fit in 45 seconds, up to 120]
    #[arg(long, value_name = "N")]
    rounds: Option<usize>,
    /// Where to write the result file [default: blitbench-results.json, unless recording]
    #[arg(short, long, value_name = "FILE.json")]
    out: Option<PathBuf>,
    /// Keep the result as results/cpus/<cpu>.json, under the current folder
    #[arg(long)]
    record: bool,
    /// The name for this machine in tables, and in the recorded file's name [default: the CPU's]
    #[arg(long, value_name = "NAME")]
    label: Option<String>,
    #[command(flatten)]
    table: TableOption,
}

fn content(name: &str) -> Result<Content> {
    names::find("content", name, Content::GENERATED, Content::name)
}

fn workload(name: &str) -> Result<Workload> {
    names::find("workload", name, Workload::ALL, |workload| workload.name)
}

impl Run {
    pub fn run(self) -> Result<Verdict> {
        let (suite, peers) = self.selection.suite()?;
        let mut settings = Settings::default();
        (settings.size, settings.in_place, settings.rounds) = (self.size, self.in_place, self.rounds);
        (settings.content, settings.workloads) = (self.content, blit_harness::table::unique(self.workloads));
        if let (Some(src), Some(dst)) = (&self.src, &self.dst) {
            settings.pictures = Some([pictures::read_image(src)?, pictures::read_image(dst)?]);
        }
        let out = self.out.or_else(|| (!self.record).then(|| "blitbench-results.json".into()));
        out.as_deref().map(files::check_writable).transpose()?;
        let mut planned = Results::new(settings.recorded(&suite, None), Vec::new(), Vec::new());
        planned.label.clone_from(&self.label);
        let record = self.record.then(|| record_path(&planned)).transpose()?;

        output::note(format_args!("Checking, then timing, on {}.", planned.machine.name()));
        let mut results = suite.run(&settings)?;
        (results.label, results.peers, results.peer_errors) =
            (self.label, peers.versions, peer_errors(&suite)?);
        let passed = results.failures().is_empty();
        let paths: Vec<PathBuf> = out.into_iter().chain(record.filter(|_| passed)).collect();
        paths.iter().try_for_each(|path| results.write(path))?;
        self.table.print(&results.sheet())?;
        paths.iter().for_each(|path| output::note(format_args!("Wrote {}", path.display())));
        Ok(Verdict::passed_if(passed))
    }
}

/// The report plots these beside the peers' speed, on machines that may not have the peers.
fn peer_errors(suite: &Suite) -> Result<BTreeMap<String, f64>> {
    let mut jobs: Vec<_> = suite
        .jobs()
        .iter()
        .filter(|job| job.kernel.name == "lerp" && job.variant.is_empty())
        .cloned()
        .collect();
    jobs.iter_mut().for_each(|job| job.cases.retain(|case| case.origin == Origin::Peer));
    let entries = Suite::from_jobs(jobs).accuracy()?.entries.into_iter();
    Ok(entries
        .filter_map(|entry| Some((format!("{}/{}", entry.id(), entry.backend), entry.figures?.worst_error())))
        .collect())
}

/// Where to record a run like `planned`. It refuses to let a lesser run replace a full one.
fn record_path(planned: &Results) -> Result<PathBuf> {
    let mut name = planned.name().to_lowercase().replace("(r)", "").replace("(tm)", "");
    name.extend(planned.machine.emulated.then_some(" emulated"));
    let words: Vec<&str> =
        name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    ensure!(!words.is_empty(), "the label needs a letter or a digit");
    let folder = Path::new("results").join("cpus");
    let path = folder.join(words.join("-") + ".json");
    if path.exists() {
        let (old, file) = (Results::read(&path)?, path.display());
        let advice = "Use --out, or another --label";
        ensure!(
            planned.settings.complete || !old.settings.complete,
            "{file} is a full run, and this one is filtered or narrowed. {advice}"
        );
        if let (Some(reason), None) = (planned.why_unranked(), old.why_unranked()) {
            anyhow::bail!("{file} is a real result, and this run is {reason}. {advice}");
        }
    }
    std::fs::create_dir_all(&folder).with_context(|| format!("cannot create {}", folder.display()))?;
    files::check_writable(&path)?;
    Ok(path)
}
