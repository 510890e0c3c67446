//! The figures from the accuracy baseline.

use anyhow::{Context, Result};
use serde_json::Value;

use crate::markdown::{ratio, table};

const KERNELS: [&str; 11] = [
    "lerp",
    "float",
    "average",
    "halve",
    "packed",
    "lookup",
    "shift16",
    "dim",
    "scale",
    "lookup-fade",
    "step-down",
];
const COLUMNS: [(&str, &str); 6] = [
    ("error", "worst_error"),
    ("bias", "bias"),
    ("level gap", "level_gap"),
    ("with itself", "self_blend_error"),
    ("drift", "drift"),
    ("stray", "stray"),
];

pub fn errors(baseline: &Value) -> Result<String> {
    let row = |kernel: &str| {
        let is_its = |entry: &&Value| {
            entry["kernel"] == kernel && entry["format"] == "rgb565" && entry["variant"].is_null()
        };
        let figures = &baseline["entries"].as_array()?.iter().find(is_its)?["figures"];
        Some(
            [format!("`{kernel}`")]
                .into_iter()
                .chain(COLUMNS.map(|(_, field)| ratio(figures[field].as_f64())))
                .collect(),
        )
    };
    let rows: Vec<Vec<String>> =
        KERNELS.map(row).into_iter().collect::<Option<_>>().context("the baseline lacks a kernel")?;
    Ok(table(&[&["kernel"][..], &COLUMNS.map(|column| column.0)].concat(), &rows))
}
