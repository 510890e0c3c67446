//! criterion prints several lines for each of hundreds of cases, and has no way to be silent. So a plain
//! `cargo bench` runs it in a second process, whose output goes to a log.

use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::Command;

use anyhow::{Result, bail};
use indicatif::{ProgressBar, ProgressStyle};

/// How many of the log's last lines say why a run failed.
const LAST_LINES: usize = 8;

fn this_program(argument: &str) -> Result<Command> {
    let mut command = Command::new(std::env::current_exe()?);
    command.args(["--bench", argument]);
    Ok(command)
}

pub fn rerun(log_path: &Path) -> Result<()> {
    let listing = String::from_utf8(this_program("--list")?.output()?.stdout)?;
    let cases = listing.lines().filter(|line| line.ends_with(": benchmark")).count();
    eprintln!("Checking and timing {cases} cases through criterion. It takes about two minutes.");
    let bar = ProgressBar::new(cases as u64)
        .with_style(ProgressStyle::with_template("{msg} {wide_bar} {percent}% {elapsed}")?);
    let (output, input) = std::io::pipe()?;
    let mut child = this_program("--quiet")?.stdout(input.try_clone()?).stderr(input).spawn()?;
    let (mut log, mut lines) = (File::create(log_path)?, Vec::new());
    for line in BufReader::new(output).lines() {
        let line = line?;
        writeln!(log, "{line}")?;
        if line.contains("time:   [") {
            bar.inc(1);
            bar.set_message(if bar.position() < cases as u64 {
                "timing"
            } else {
                "timing the answer in rounds"
            });
            // Where no bar is drawn, as in a CI log, each quarter gets a line.
            if bar.is_hidden() && 4 * bar.position() as usize % cases < 4 {
                eprintln!("{} of {cases} cases are timed.", bar.position());
            }
        }
        lines.push(line);
    }
    bar.finish_and_clear();
    if !child.wait()?.success() {
        let reason = lines[lines.len().saturating_sub(LAST_LINES)..].join("\n");
        bail!("the run failed. {} ends with:\n{reason}", log_path.display());
    }
    Ok(())
}
