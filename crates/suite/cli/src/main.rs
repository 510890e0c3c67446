//! The `blitbench` command.

mod commands;
mod memory;
mod output;
mod pictures;
mod plugin;
mod values;
mod worker;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use commands::{accuracy, apply, check, compare, convert, list, report, run, transition, versus};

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

Exit status: 0 on success, 1 for a failed check or a regression, 2 for bad usage or input."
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

/// How a command that could do its work came out.
enum Verdict {
    Passed,
    Failed,
}

impl Verdict {
    fn passed_if(all_is_well: bool) -> Self {
        if all_is_well { Self::Passed } else { Self::Failed }
    }
}

fn main() -> ExitCode {
    let verdict = match Arguments::parse().command {
        Command::List(command) => command.run(),
        Command::Check(command) => command.run(),
        Command::Run(command) => command.run(),
        Command::Accuracy(command) => command.run(),
        Command::Compare(command) => command.run(),
        Command::Versus(command) => command.run(),
        Command::Worker(command) => command.run(),
        Command::Report(command) => command.run(),
        Command::Apply(command) => command.run(),
        Command::Convert(command) => command.run(),
        Command::Transition(command) => command.run(),
    };
    match verdict {
        Ok(Verdict::Passed) => ExitCode::SUCCESS,
        Ok(Verdict::Failed) => ExitCode::from(1),
        Err(error) => {
            output::note(format_args!("error: {error:#}"));
            ExitCode::from(2)
        }
    }
}
