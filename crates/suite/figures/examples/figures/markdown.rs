//! Tables whose cells are Markdown of our own.

use blit_report::table::{Cell, Table};

pub fn rounded(value: f64) -> String {
    Cell::rounded(value).to_string()
}

/// It is empty if there is none.
pub fn ratio(value: Option<f64>) -> String {
    value.map(|value| format!("{value:.2}")).unwrap_or_default()
}

pub fn table(header: &[&str], rows: &[Vec<String>]) -> String {
    let line = |cells: Vec<&str>| format!("| {} |\n", cells.join(" | ")).replace("  ", " ");
    let is_figure = |cell: &String| cell.chars().all(|letter| "0123456789.-() ".contains(letter));
    let rule = (0..header.len())
        .map(|column| if rows.iter().all(|row| is_figure(&row[column])) { "--:|" } else { "---|" });
    let body = rows.iter().map(|row| line(row.iter().map(String::as_str).collect()));
    format!("{}|{}\n{}", line(header.into()), rule.collect::<String>(), body.collect::<String>())
}

/// Without the columns that a terminal leaves out.
pub fn of(whole: &Table) -> String {
    let lean = whole.clone().keeping(|table, column| !table.extras.contains(&&*table.header[column]));
    let rows: Vec<Vec<String>> =
        lean.rows.iter().map(|row| row.iter().map(Cell::to_string).collect()).collect();
    table(&lean.header.iter().map(String::as_str).collect::<Vec<_>>(), &rows)
}
