//! What goes to standard error.

use std::fmt::Display;
use std::io::{Write, stderr};

use crate::table::terminal_text;

/// A file's text may be in the line, so its control characters stay out of the terminal.
pub fn note(line: impl Display) {
    note_whole(&(terminal_text(&line.to_string()) + "\n"));
}

pub fn note_whole(text: &str) {
    // There is nowhere left to report a failure.
    stderr().write_all(text.as_bytes()).unwrap_or_default();
}

pub fn warn(line: impl Display) {
    note(format_args!("warning: {line}"));
}
