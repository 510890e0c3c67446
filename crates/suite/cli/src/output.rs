//! Results go to standard output, and all else to standard error.

use std::fmt::Display;
use std::io::{ErrorKind, Write, stderr, stdout};

use anyhow::{Context, Result};
use blit_report::table::{Sheet, Style};
use clap::{Args, ValueEnum};

/// A reader that has stopped reading is no error.
pub fn print(text: impl Display) -> Result<()> {
    match write!(stdout(), "{text}").and_then(|()| stdout().flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome.context("cannot write to standard output"),
    }
}

pub fn note(line: impl Display) {
    // There is nowhere left to report a failure.
    writeln!(stderr(), "{line}").unwrap_or_default();
}

pub fn warn(line: impl Display) {
    note(format_args!("warning: {line}"));
}

#[derive(Clone, Copy, ValueEnum)]
enum Form {
    Text,
    Md,
    Csv,
    Json,
}

#[derive(Args)]
pub struct TableOption {
    /// The form of the tables
    #[arg(long, value_name = "FORM", default_value = "text")]
    table: Form,
}

impl TableOption {
    /// CSV and JSON are read by programs, so their tables stay as they are.
    pub fn is_for_people(&self) -> bool {
        matches!(self.table, Form::Text | Form::Md)
    }

    pub fn print(&self, sheet: &Sheet) -> Result<()> {
        let style = match self.table {
            Form::Text => Style::Text,
            Form::Md => Style::Markdown,
            Form::Csv => Style::Csv,
            Form::Json => Style::Json,
        };
        print(sheet.render(style)?)?;
        if style == Style::Csv {
            sheet.notes.iter().for_each(|line| note(blit_report::table::terminal_text(line)));
        }
        Ok(())
    }
}
