//! Tables as text, Markdown, CSV and JSON. In each of them a user's text stays text.

use std::collections::HashMap;
use std::fmt;

use anyhow::Result;
use blit_judge::{REPLAY, unique};
use comfy_table::{CellAlignment, presets};
use serde_json::{Map, Value, json};

#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    Empty,
    Text(String),
    /// A value and its decimal places.
    Number(f64, usize),
}

impl Cell {
    /// A number with about three significant digits.
    pub fn rounded(value: f64) -> Self {
        Self::Number(value, [100.0, 10.0, 0.1].into_iter().filter(|&limit| value.abs() < limit).count())
    }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl<T: Into<Cell>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Empty, Into::into)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => Ok(()),
            Self::Text(text) => f.write_str(text),
            Self::Number(value, decimals) => write!(f, "{value:.decimals$}"),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Table {
    pub title: String,
    pub header: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
    /// The columns that a terminal has no room for.
    pub extras: &'static [&'static str],
}

impl Table {
    pub fn new(title: impl Into<String>, header: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { title: title.into(), header: header.into_iter().map(Into::into).collect(), ..Self::default() }
    }

    /// Drops each column that is empty in every row.
    #[must_use]
    pub fn without_empty_columns(self) -> Self {
        self.keeping(|table, column| table.rows.iter().any(|row| row[column] != Cell::Empty))
    }

    #[must_use]
    pub fn keeping(mut self, is_kept: impl Fn(&Self, usize) -> bool) -> Self {
        let is_used: Vec<bool> = (0..self.header.len()).map(|column| is_kept(&self, column)).collect();
        let mut keep = is_used.iter().copied().cycle();
        self.header.retain(|_| keep.next() == Some(true));
        self.rows.iter_mut().for_each(|row| row.retain(|_| keep.next() == Some(true)));
        self
    }

    pub fn is_numeric(&self, column: usize) -> bool {
        self.rows.iter().any(|row| matches!(row.get(column), Some(Cell::Number(..))))
    }

    /// With its text broken into lines at these widths.
    fn laid_out(&self, look: &Look, widths: &[usize]) -> comfy_table::Table {
        let text = |(column, cell): (usize, &Cell)| {
            let text = (look.escape)(&cell.to_string());
            widths.get(column).map_or_else(|| text.clone(), |&width| folded(&text, width))
        };
        let mut table = comfy_table::Table::new();
        table.load_style(look.borders).set_header((look.header)(&self.header));
        table.add_rows(self.rows.iter().map(|row| row.iter().enumerate().map(text)));
        for (index, column) in table.column_iter_mut().enumerate() {
            if self.is_numeric(index) {
                column.set_cell_alignment(CellAlignment::Right);
            }
        }
        table
    }

    /// A table that is too wide loses its extras and half its gaps, and then its widest text is folded.
    fn for_terminal(&self) -> comfy_table::Table {
        let widths_of = |table: &comfy_table::Table| -> Vec<usize> {
            table.column_max_content_widths().into_iter().map(usize::from).collect()
        };
        let whole = self.laid_out(&TERMINAL, &[]);
        if widths_of(&whole).iter().map(|width| width + 2).sum::<usize>() <= COLUMNS {
            return whole;
        }
        let lean = self.clone().keeping(|table, column| !table.extras.contains(&&*table.header[column]));
        let mut widths = widths_of(&lean.laid_out(&TERMINAL, &[]));
        let texts: Vec<usize> = (0..widths.len()).filter(|&column| !lean.is_numeric(column)).collect();
        widths.iter_mut().for_each(|width| *width = COLUMNS.min(*width));
        while widths.iter().map(|width| width + 1).sum::<usize>() > COLUMNS {
            match texts.iter().copied().max_by_key(|&column| widths[column]) {
                Some(widest) if widths[widest] > NARROWEST_TEXT => widths[widest] -= 1,
                _ => break,
            }
        }
        let mut table = lean.laid_out(&TERMINAL, &widths);
        table.column_iter_mut().for_each(|column| _ = column.set_padding((1, 0)));
        table
    }
}

/// An id breaks after a slash.
fn folded(text: &str, width: usize) -> String {
    let words = textwrap::WordSeparator::Custom(|line| {
        Box::new(line.split_inclusive([' ', '/']).map(textwrap::core::Word::from))
    });
    textwrap::fill(text, textwrap::Options::new(width).word_separator(words))
}

struct Look {
    borders: comfy_table::TableStyle,
    escape: fn(&str) -> String,
    title: fn(&str) -> String,
    header: fn(&[String]) -> Vec<String>,
    table: fn(&Table) -> comfy_table::Table,
    paragraph: fn(&str) -> String,
}

static TERMINAL: Look = Look {
    borders: presets::NOTHING,
    escape: terminal_text,
    title: wrapped,
    header: stacked_header,
    table: Table::for_terminal,
    paragraph: wrapped,
};
static MARKDOWN: Look = Look {
    borders: presets::ASCII_MARKDOWN,
    escape: markdown_text,
    title: |text| markdown_text(text) + "\n",
    header: |names| names.iter().map(|name| markdown_text(name)).collect(),
    table: |table| table.laid_out(&MARKDOWN, &[]),
    paragraph: |text| format!("- {}\n", markdown_text(text)),
};

/// Columns named `group: column` show their group once, on a line above, which keeps them narrow.
fn stacked_header(names: &[String]) -> Vec<String> {
    let has_groups = names.iter().any(|name| name.contains(": "));
    let mut previous = "";
    let stacked = names.iter().map(|name| {
        let (group, column) = name.rsplit_once(": ").unwrap_or(("", name));
        let above = if std::mem::replace(&mut previous, group) == group { "" } else { group };
        let column = terminal_text(column);
        if has_groups { format!("{}\n{column}", terminal_text(above)) } else { column }
    });
    stacked.collect()
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Style {
    #[default]
    Text,
    Markdown,
    Csv,
    Json,
}

/// The tables that one command prints, and the notes under them.
#[derive(Clone, Debug, Default)]
pub struct Sheet {
    /// They come first.
    pub warnings: Vec<String>,
    pub tables: Vec<Table>,
    pub notes: Vec<String>,
    /// It comes last.
    pub advice: Vec<String>,
}

impl Sheet {
    pub fn new(mut tables: Vec<Table>, notes: Vec<String>) -> Self {
        tables.retain(|table| !table.rows.is_empty());
        Self { tables, notes, ..Self::default() }
    }

    pub fn append(&mut self, other: Self) {
        self.warnings = unique(self.warnings.drain(..).chain(other.warnings));
        self.tables.extend(other.tables);
        self.notes.extend(other.notes);
        self.advice.extend(other.advice);
    }

    /// CSV has no place for the warnings, the notes and the advice.
    pub fn render(&self, style: Style) -> Result<String> {
        Ok(match style {
            Style::Text => self.to_string(),
            Style::Markdown => self.drawn(&MARKDOWN),
            Style::Csv => self.csv()?,
            Style::Json => serde_json::to_string_pretty(&self.json())? + "\n",
        })
    }

    fn drawn(&self, look: &Look) -> String {
        let table =
            |table: &Table| format!("{}\n{}\n\n", (look.title)(&table.title), (look.table)(table).trim_fmt());
        let paragraphs =
            |texts: &[String]| texts.iter().map(|text| (look.paragraph)(text)).collect::<String>();
        let gap = if self.notes.is_empty() || self.advice.is_empty() { "" } else { "\n" };
        let warnings =
            if self.warnings.is_empty() { String::new() } else { paragraphs(&self.warnings) + "\n" };
        warnings
            + &self.tables.iter().map(table).collect::<String>()
            + &paragraphs(&self.notes)
            + gap
            + &paragraphs(&self.advice)
    }

    /// One rectangle, with the columns of all the tables.
    fn csv(&self) -> Result<String> {
        let columns = unique(self.tables.iter().flat_map(|table| &table.header));
        let mut writer = csv::Writer::from_writer(Vec::new());
        writer.write_record(columns.iter().map(|name| csv_text(name)).chain(["table".into()]))?;
        for table in &self.tables {
            let own_columns: HashMap<&String, usize> = table.header.iter().zip(0..).collect();
            for row in &table.rows {
                let field = |column: &&String| match own_columns.get(column).and_then(|&index| row.get(index))
                {
                    Some(Cell::Text(text)) => csv_text(text),
                    Some(cell) => cell.to_string(),
                    None => String::new(),
                };
                writer.write_record(columns.iter().map(field).chain([csv_text(&table.title)]))?;
            }
        }
        Ok(String::from_utf8(writer.into_inner()?)?)
    }

    fn json(&self) -> Value {
        let value = |cell: &Cell| match cell {
            Cell::Empty => Value::Null,
            Cell::Text(text) => json!(text),
            Cell::Number(number, _) => json!(number),
        };
        let table = |table: &Table| {
            let object = |row: &Vec<Cell>| table.header.iter().cloned().zip(row.iter().map(value)).collect();
            json!({ "title": table.title, "rows": table.rows.iter().map(object).collect::<Vec<Map<_, _>>>() })
        };
        json!({ "warnings": self.warnings, "tables": self.tables.iter().map(table).collect::<Vec<_>>(), "notes": self.notes, "advice": self.advice })
    }
}

impl fmt::Display for Sheet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.drawn(&TERMINAL))
    }
}

/// The width that a terminal's prose and tables keep to.
pub const COLUMNS: usize = 100;
const NARROWEST_TEXT: usize = 12;

/// A paragraph for a terminal. A command at its end stays in one piece, to be copied.
pub fn wrapped(text: &str) -> String {
    let options = textwrap::Options::new(COLUMNS).word_splitter(textwrap::WordSplitter::NoHyphenation);
    let (prose, command) = text.split_once(REPLAY).unzip();
    let command = command.map(|command| format!("{REPLAY}{}", terminal_text(command))).unwrap_or_default();
    textwrap::fill(&terminal_text(prose.unwrap_or(text)), options) + &command + "\n"
}

/// Text that any markup can hold: control characters become spaces.
pub fn terminal_text(text: &str) -> String {
    text.replace(|letter: char| letter.is_control() || matches!(letter, '\u{FFFE}' | '\u{FFFF}'), " ")
}

fn markdown_text(text: &str) -> String {
    let escaped = |letter: char| match letter {
        '<' => "&lt;".into(),
        '&' => "&amp;".into(),
        '\\' | '|' | '`' | '*' | '_' | '[' | '#' => format!("\\{letter}"),
        _ => letter.to_string(),
    };
    terminal_text(text).chars().map(escaped).collect()
}

/// A leading apostrophe stops a spreadsheet from running the text as a formula.
fn csv_text(text: &str) -> String {
    let is_formula = terminal_text(text).trim_start().starts_with(['=', '+', '-', '@']);
    format!("{}{}", if is_formula { "'" } else { "" }, terminal_text(text))
}
