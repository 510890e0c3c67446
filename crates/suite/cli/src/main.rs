//! The `blitbench` command.

mod call_digest;
mod commands;
mod memory;
mod output;
mod plugin;
mod stepper;
mod values;
mod worker;

use anyhow::Result;
use blit_host::watch::supervisor::{self, StatusFile};
use blit_host::{interrupt, watch};
use blit_judge::Outcome;
use blit_picture_tool::{apply, convert, transition};
use clap::{Parser, Subcommand};

use commands::{accuracy, asm, check, compare, list, report, run, versus};

/// Check, time and compare software blending kernels, and apply them to pictures
#[derive(Parser)]
#[command(
    name = "blitbench",
    version,
    after_help = "\
Examples:
  blitbench check                        hold every kernel to the reference
  blitbench run 'lerp/rgb565' --peers    time one kernel beside SDL and pixman
  blitbench compare before.json after.json --fail-on-regression
  blitbench versus ./blitbench-main ./blitbench-branch
  blitbench check /mine --plugin libmine.so
  blitbench apply lerp a.png b.png -o mix.png --format rgb565 --amount 128

Exit status: 0 on success, 1 for a gate that failed or cannot tell, 2 for bad usage or input."
)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// List the kernels, their formats, and the backends that this CPU runs
    List(list::List),
    /// Hold every case to the reference, bit for bit
    Check(check::Check),
    /// Time the cases beside the memory floor, and write a result file
    Run(run::Run),
    /// Measure each kernel's error against the real-valued blend
    Accuracy(accuracy::Accuracy),
    /// Compare result files: across CPUs, or before and after on one
    Compare(compare::Compare),
    /// Time two builds, or two plug-ins, in turns, and say what became slower
    Versus(versus::Versus),
    /// Print the inner loop that a case runs, with its instructions for each pixel
    Asm(asm::Asm),
    /// Write one self-contained HTML page from result files
    Report(report::Report),
    /// Run a kernel on pictures or raw frames
    Apply(apply::Apply),
    /// Convert a picture to another pixel format, or give it an alpha channel
    Convert(convert::Convert),
    /// Write a cross-fade or a fade as an animated PNG or numbered frames
    Transition(transition::Transition),
    #[command(hide = true)]
    Worker(worker::Serve),
}

impl Command {
    fn run(self) -> Result<Outcome> {
        let done = |()| Outcome::Passed;
        match self {
            Self::Check(command) => command.run(),
            Self::Run(command) => command.run(),
            Self::Accuracy(command) => command.run(),
            Self::Compare(command) => command.run(),
            Self::Versus(command) => command.run(),
            Self::List(command) => command.run().map(done),
            Self::Asm(command) => command.run().map(done),
            Self::Worker(command) => command.run().map(done),
            Self::Report(command) => command.run().map(done),
            Self::Apply(command) => command.run().map(done),
            Self::Convert(command) => command.run().map(done),
            Self::Transition(command) => command.run().map(done),
        }
    }

    fn loads_plugin(&self) -> bool {
        let selection = match self {
            Self::List(command) => &command.selection,
            Self::Check(command) => &command.selection,
            Self::Run(command) => &command.selection,
            Self::Accuracy(command) => &command.selection,
            Self::Asm(command) => &command.selection,
            _ => return false,
        };
        selection.inputs().next().is_some()
    }
}

/// Runs the same command in a second process, which a plug-in may end in any way.
fn supervise() -> Result<u8> {
    let mut command = std::process::Command::new(std::env::current_exe()?);
    let mut status_file = StatusFile::new(&mut command)?;
    let (status, crash_report) = status_file.read(command.args(std::env::args_os().skip(1)).status()?);
    output::note_whole(&crash_report);
    Ok(status)
}

fn status_of(command: Command) -> Result<u8> {
    interrupt::install()?;
    if !supervisor::is_supervised()? && command.loads_plugin() {
        return supervise();
    }
    Ok(u8::from(command.run()? != Outcome::Passed))
}

fn main() {
    let status = status_of(Arguments::parse().command).unwrap_or_else(|error| {
        output::note(format_args!("error: {error:#}"));
        2
    });
    supervisor::sign_off(status);
    watch::exit_at_once(status)
}
