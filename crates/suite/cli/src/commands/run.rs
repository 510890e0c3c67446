use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use blit_harness::Settings;
use blit_host::files::{self, Kind, Output};
use blit_host::{machine, names, traces};
use blit_judge::Outcome;
use blit_measure::content::{Content, OwnPictures};
use blit_measure::records::ResultFile;
use blit_measure::timing::{Buffers, Workload};
use blit_picture_tool::pictures;
use clap::Args;

use super::Selection;
use crate::output::{self, TableOption};
use crate::values::{self, Size};

#[derive(Args)]
#[command(
    after_help = "With no FILTER it times the common cases, in about a minute. A filter reaches them all.

Examples:
  blitbench run --peers --record
  blitbench run --trace frame.trace --peers
  blitbench run '^lookup/' --src sky.png --dst city.jpg
  blitbench run 'over/rgb565' --in-place --workloads 16x16,frame --out after.json"
)]
pub struct Run {
    #[command(flatten)]
    pub selection: Selection,
    /// Time frames of this size alone [default: 640x480, and a sweep of sizes for lerp, dim, scale and over]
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
    /// One kind of generated pixels for every case: noise, smooth, sprite, text, discs or canvas
    #[arg(long, value_name = "KIND", conflicts_with = "src", value_parser = content)]
    content: Option<Content>,
    /// Any of 12x1, 10x14, 12x12, 48x48, 100x100, 8x8, 16x16, 32x32, 64x64, l1, l2, frame, 1080p, 4k, offset-0, offset-16, offset-128 and offset-4080, for every case
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = workload)]
    workloads: Vec<Workload>,
    /// Replay a recorded frame in place of the kernels: a file, a folder of them, `game`, `arcade` or `panel`. With --record, it
    /// joins the full run
    #[arg(long, value_name = "FILE", conflicts_with_all = ["size", "in_place", "src", "content", "workloads"])]
    trace: Vec<PathBuf>,
    /// The number of rounds [default: as many as fit in 45 seconds]
    #[arg(long, value_name = "N")]
    rounds: Option<usize>,
    /// The core to time on, as the system numbers them [default: a fast one]
    #[arg(long, value_name = "N")]
    core: Option<usize>,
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
    names::find("workload", name, &Workload::all(), |workload| workload.name)
}

impl Run {
    pub fn run(self) -> Result<Outcome> {
        let trace_files = traces::files_in(&self.trace)?;
        let traces = traces::read_all(&trace_files)?;
        let (suite, peers) = self.selection.suite()?;
        let settings = self.settings()?;
        let out = self.out.clone().or_else(|| (!self.record).then(|| "blitbench-results.json".into()));
        let own_inputs = self.src.iter().chain(&self.dst).chain(&trace_files).map(PathBuf::as_path);
        let inputs: Vec<&Path> = self.selection.inputs().chain(own_inputs).collect();
        out.as_deref().map(|path| Output::new(path, Kind::Results, &inputs)).transpose()?;
        let this_machine = machine::this_one(machine::choose_core(self.core)?);
        let mut planned =
            ResultFile::new(this_machine, machine::this_build(), settings.recorded(&suite), Vec::new());
        planned.label.clone_from(&self.label);
        let record = self.record.then(|| record_path(&planned)).transpose()?;

        output::note(format_args!("Checking, then timing, on {}.", planned.machine.name()));
        let is_replay = !traces.is_empty() && !self.record;
        let mut results =
            if is_replay { suite.replay(traces, &settings)? } else { suite.run_with(traces, &settings)? };
        results.file.label = self.label;
        results.file.peers = peers.versions;
        let outcome = results.verdict.outcome();
        let has_times = !results.file.measurements.is_empty();
        // Neither the tables nor the file is lost because the other cannot be written.
        let printed = self.table.print_all([results.sheet(), results.answer()]);
        for path in out.into_iter().filter(|_| has_times).chain(record.filter(|_| outcome == Outcome::Passed))
        {
            results.write(&path)?;
            output::note(format_args!("Wrote {}", path.display()));
        }
        printed.map(|()| outcome)
    }

    fn settings(&self) -> Result<Settings> {
        let times_frames = self.workloads.is_empty() || self.workloads.contains(&Workload::FRAME);
        ensure!(
            self.size.is_none() || times_frames,
            "--size is that of the workload `frame`, which --workloads leaves out"
        );
        let mut settings = Settings::default();
        settings.size = self.size;
        settings.in_place = self.in_place;
        settings.rounds = self.rounds;
        settings.core = self.core;
        settings.content = self.content;
        for &workload in &self.workloads {
            if !settings.workloads.contains(&workload) {
                settings.workloads.push(workload);
            }
        }
        if let (Some(src), Some(dst)) = (&self.src, &self.dst) {
            let images = [pictures::read_image(src)?, pictures::read_image(dst)?];
            let digest =
                images.iter().fold(0, |seed, image| twox_hash::XxHash3_64::oneshot_with_seed(seed, image))
                    as u32;
            let [src, dst] =
                images.map(|image| pictures::scaled(&image, Buffers::picture_size(settings.frame_size())));
            settings.pictures = Some(OwnPictures { src: src?, dst: dst?, digest });
        }
        Ok(settings)
    }
}

/// Where to record a run like `planned`. It refuses to let another machine, or a lesser run, replace a record.
fn record_path(planned: &ResultFile) -> Result<PathBuf> {
    let mut name = planned.name().to_lowercase().replace("(r)", "").replace("(tm)", "");
    name.extend(planned.machine.emulated.then_some(" emulated"));
    let words: Vec<&str> =
        name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    ensure!(!words.is_empty(), "the label needs a letter or a digit");
    let folder = Path::new("results").join("cpus");
    let path = folder.join(words.join("-") + ".json");
    if path.exists() {
        let (old, file) = (files::read_results(&path)?, path.display());
        let advice = "Use --out, or another --label";
        let (there, here) = (old.machine.name(), planned.machine.name());
        // A label is the user's word that a machine with no name of its own is the same one.
        let is_same = old.machine.identity() == planned.machine.identity()
            && (old.machine.is_known() || planned.label.is_some());
        ensure!(is_same, "{file} is from another machine, {there}, and this is {here}. {advice}");
        ensure!(
            planned.settings.complete || !old.settings.complete,
            "{file} is a full run, and this one is filtered or narrowed. {advice}"
        );
        if let (Some(reason), None) = (planned.why_unranked(), old.why_unranked()) {
            bail!("{file} is a real result, and this run is {reason}. {advice}");
        }
    }
    std::fs::create_dir_all(&folder).with_context(|| format!("cannot create {}", folder.display()))?;
    Output::new(&path, Kind::Results, &[])?;
    Ok(path)
}
