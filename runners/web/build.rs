//! Cuts the recorded results down to what the page sets a device beside.

use std::path::Path;
use std::{env, fs};

use serde_json::Value;

fn is_shown(measurement: &Value) -> bool {
    let facts = [("format", "rgb565"), ("workload", "frame"), ("backend", "default"), ("content", "noise")];
    facts.iter().all(|(field, value)| measurement[field] == *value) && measurement["variant"].is_null()
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = "../../results/cpus";
    println!("cargo::rerun-if-changed={folder}");
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let mut file: Value = serde_json::from_slice(&fs::read(entry?.path())?)?;
        file["measurements"].as_array_mut().ok_or("a result file has measurements")?.retain(is_shown);
        files.push(file);
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("recorded.json"), serde_json::to_vec(&files)?)?)
}
