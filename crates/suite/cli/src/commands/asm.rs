use anyhow::{Context, Result, bail};
use blit_host::clock::WallClock;
use blit_measure::content::Content;
use blit_measure::timing::{Buffers, Trial, Workload};
use clap::Args;

use super::Selection;
use crate::values::{self, Size};
use crate::{output, stepper};

#[derive(Args)]
#[command(
    mut_arg("filter", |case| case.required(true).value_name("CASE").help("A case's id, or a regular expression that matches one case")),
    after_help = "\
Examples:
  blitbench asm halve/rgb565/default
  blitbench asm lerp/rgb565/avx2/keyed --size 8x8
  blitbench asm lerp/rgb565/mine --plugin libmine.so

It steps through one call in place, on noise. That works on x86-64 Linux."
)]
pub struct Asm {
    #[command(flatten)]
    pub selection: Selection,
    /// The size of the blit
    #[arg(long, value_name = "WxH", value_parser = values::size, default_value = "640x8")]
    size: Size,
}

impl Asm {
    pub fn run(self) -> Result<()> {
        let ((suite, _), wanted) = (self.selection.suite()?, self.selection.filter.unwrap_or_default());
        let cases: Vec<_> = suite.cases().collect();
        let ids: Vec<String> = cases.iter().map(|(job, case)| job.case_id(case)).collect();
        let (job, case) = match (ids.iter().position(|id| *id == wanted), &ids[..]) {
            (Some(place), _) => cases[place],
            (None, [_]) => cases[0],
            (None, [first, ..]) => bail!("'{wanted}' matches {} cases. Name one, such as {first}", ids.len()),
            (None, []) => bail!("'{wanted}' matches only a trace. Name one of its kernels"),
        };
        let workload = Workload::whole("asm", self.size);
        let trials = [Trial {
            job,
            cases: vec![case],
            workload,
            content: Content::Noise,
            pictures_digest: None,
            in_place: true,
        }];
        let mut buffers = Buffers::new(&trials, self.size, None)?;
        let mut loaded = buffers.load(&trials[0]);
        let route = case.routes.iter().find(|route| route.is_plain).or(case.routes.first());
        let mut timer = loaded.timer(route.context("the case has no code")?, &WallClock)?;
        // The first call may detect the CPU, or build a table.
        timer.sample()?;
        let listing = timer.watch_one_call(|call| stepper::inner_loops(workload.pixels(), call))?;
        output::print(format_args!(
            "{} on {}x{} pixels. {listing}",
            job.case_id(case),
            self.size.0,
            self.size.1
        ))
    }
}
