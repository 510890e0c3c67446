//! Tables as text, Markdown, CSV and JSON. In each of them a user's text stays text.

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::hash::Hash;

use anyhow::Result;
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
}

impl Table {
    pub fn new(title: impl Into<String>, header: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { title: title.into(), header: header.into_iter().map(Into::into).collect(), rows: Vec::new() }
    }

    /// Drops each column that is empty in every row.
    #[must_use]
    pub fn without_empty_columns(mut self) -> Self {
        let is_used: Vec<bool> = (0..self.header.len())
            .map(|column| self.rows.iter().any(|row| row[column] != Cell::Empty))
            .collect();
        let mut keep = is_used.iter().copied().cycle();
        self.header.retain(|_| keep.next() == Some(true));
        self.rows.iter_mut().for_each(|row| row.retain(|_| keep.next() == Some(true)));
        self
    }

    pub fn is_numeric(&self, column: usize) -> bool {
        self.rows.iter().any(|row| matches!(row.get(column), Some(Cell::Number(..))))
    }

    fn drawn(&self, look: &Look) -> String {
        let (mut table, escape) = (comfy_table::Table::new(), look.escape);
        table.load_style(look.borders).set_header((look.header)(&self.header));
        table.add_rows(self.rows.iter().map(|row| row.iter().map(move |cell| escape(&cell.to_string()))));
        for (index, column) in table.column_iter_mut().enumerate() {
            if self.is_numeric(index) {
                column.set_cell_alignment(CellAlignment::Right);
            }
        }
        format!("{}\n\n{}\n\n", escape(&self.title), table.trim_fmt())
    }
}

struct Look {
    borders: comfy_table::TableStyle,
    escape: fn(&str) -> String,
    header: fn(&[String]) -> Vec<String>,
    bullet: &'static str,
}

const TERMINAL: Look =
    Look { borders: presets::NOTHING, escape: terminal_text, header: stacked_header, bullet: "" };
const MARKDOWN: Look = Look {
    borders: presets::ASCII_MARKDOWN,
    escape: markdown_text,
    header: |names| names.iter().map(|name| markdown_text(name)).collect(),
    bullet: "- ",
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
    pub tables: Vec<Table>,
    pub notes: Vec<String>,
}

impl Sheet {
    pub fn new(mut tables: Vec<Table>, notes: Vec<String>) -> Self {
        tables.retain(|table| !table.rows.is_empty());
        Self { tables, notes }
    }

    /// CSV has no place for the notes.
    pub fn render(&self, style: Style) -> Result<String> {
        Ok(match style {
            Style::Text => self.to_string(),
            Style::Markdown => self.drawn(&MARKDOWN),
            Style::Csv => self.csv()?,
            Style::Json => serde_json::to_string_pretty(&self.json())? + "\n",
        })
    }

    fn drawn(&self, look: &Look) -> String {
        let Look { escape, bullet, .. } = look;
        let tables = self.tables.iter().map(|table| table.drawn(look));
        let note = |note: &String| {
            if bullet.is_empty() { wrapped(note) } else { format!("{bullet}{}\n", escape(note)) }
        };
        tables.chain(self.notes.iter().map(note)).collect()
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
        json!({ "tables": self.tables.iter().map(table).collect::<Vec<_>>(), "notes": self.notes })
    }
}

impl fmt::Display for Sheet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.drawn(&TERMINAL))
    }
}

/// The distinct items, in the order in which they first come.
pub fn unique<T: Clone + Eq + Hash>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut seen = HashSet::new();
    items.into_iter().filter(|item| seen.insert(item.clone())).collect()
}

/// The width that prose and the answer keep to.
pub const COLUMNS: usize = 100;

/// How the line that repeats a failure starts.
pub const REPLAY: &str = "\n  replay: ";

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
    let is_formula = text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    if is_formula { format!("'{text}") } else { text.into() }
}
