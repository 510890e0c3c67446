//! Results go to standard output, and all else to standard error.

use std::fmt::Display;
use std::io::{ErrorKind, Write};

use anyhow::{Context, Result};
use blit_judge::{Outcome, Verdict};
pub use blit_report::messages::{note, note_whole};
use blit_report::table::{Sheet, Style};
use clap::{Args, ValueEnum};

/// A reader that has stopped reading is no error.
pub fn print(text: impl Display) -> Result<()> {
    let mut output = blit_host::watch::standard_output();
    match output.write_all(text.to_string().as_bytes()).and_then(|()| output.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome.context("cannot write to standard output"),
    }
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
    /// How every gate ends.
    pub fn conclude(&self, mut sheet: Sheet, verdict: &Verdict) -> Result<Outcome> {
        sheet.notes.extend(verdict.lines());
        self.print_all([sheet])?;
        Ok(verdict.outcome())
    }

    /// Text has an empty line between them. CSV and JSON hold them all as one.
    pub fn print_all(&self, sheets: impl IntoIterator<Item = Sheet>) -> Result<()> {
        let style = match self.table {
            Form::Text => Style::Text,
            Form::Md => Style::Markdown,
            Form::Csv => Style::Csv,
            Form::Json => Style::Json,
        };
        if let Style::Text | Style::Markdown = style {
            let texts =
                sheets.into_iter().map(|sheet| sheet.render(style)).collect::<Result<Vec<String>>>()?;
            return print(texts.into_iter().filter(|text| !text.is_empty()).collect::<Vec<_>>().join("\n"));
        }
        let mut whole = Sheet::default();
        sheets.into_iter().for_each(|sheet| whole.append(sheet));
        if style == Style::Csv {
            whole.warnings.iter().chain(&whole.notes).chain(&whole.advice).for_each(note);
        }
        print(whole.render(style)?)
    }
}
