//! What the page shows once it has measured.

use std::collections::HashMap;

use anyhow::Result;
use blit_judge::{Advice, Errors, Groups, Panel, Pick, Setting, Techniques, named_runs, unique};
use blit_measure::DEFAULT_BACKEND;
use blit_measure::records::{Build, KERNELS, Machine, Measurement, ResultFile, RunSettings};
use blit_measure::timing::Summary;
use blit_report::table::{Cell, Table};
use blit_report::{advice, warnings};
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Deserialize)]
pub struct Session {
    browser: String,
    os: String,
    rustc: String,
    /// The user's name for the device. It may be empty.
    device: String,
    /// The measurements of each round that nothing disturbed.
    rounds: Vec<Vec<Measurement>>,
}

/// Each case by its quietest rounds, as on any other machine.
fn quietest(rounds: &[Vec<Measurement>]) -> Vec<Measurement> {
    let mut samples: HashMap<_, Vec<&Measurement>> = HashMap::new();
    let case = |sample: &Measurement| (sample.work.clone(), sample.backend.clone());
    rounds.iter().flatten().for_each(|sample| samples.entry(case(sample)).or_default().push(sample));
    let summary = |samples: &Vec<&Measurement>| {
        let quiet = |time: fn(&Measurement) -> f64| {
            Summary::of(&samples.iter().copied().map(time).collect::<Vec<_>>())
        };
        let (time, floor) = (quiet(|sample| sample.median_ns), quiet(|sample| sample.floor_ns));
        Measurement {
            parts: Vec::new(),
            steps_off: None,
            median_ns: time.median,
            // A round's own spread is the step of the clock.
            mad_ns: time.deviation.max(quiet(|sample| sample.mad_ns).median),
            floor_ns: floor.median,
            drift: time.drift,
            compute_ns: None,
            ..samples[0].clone()
        }
    };
    unique(rounds.iter().flatten().map(case)).iter().map(|case| summary(&samples[case])).collect()
}

fn result_file(Session { browser, os, rustc, device, rounds }: Session) -> ResultFile {
    let measurements = quietest(&rounds);
    let has_vectors = measurements.iter().any(|measurement| measurement.backend == DEFAULT_BACKEND);
    let label = Some(device).filter(|device| !device.is_empty());
    // The browser stands as the CPU too, so that no reader can take the run for a native one.
    let machine = Machine {
        cpu: format!("wasm in {browser}"),
        arch: "wasm32".into(),
        features: has_vectors.then(|| "simd128".into()).into_iter().collect(),
        os,
        board: label.clone(),
        browser: Some(browser),
        ..Machine::default()
    };
    let build = Build {
        version: env!("CARGO_PKG_VERSION").into(),
        rustc,
        target: "wasm32-unknown-unknown".into(),
        debug: cfg!(debug_assertions),
        kernels: Some(KERNELS),
        ..Build::default()
    };
    let settings = RunSettings { rounds: Some(rounds.len()), ..RunSettings::default() };
    ResultFile { label, ..ResultFile::new(machine, build, settings, measurements) }
}

/// The table of CPUs, with this device among them. A phone has room for the advised blend alone.
fn standing(own: &ResultFile, errors: &Errors) -> Result<Table> {
    let recorded: Vec<ResultFile> =
        serde_json::from_str(include_str!(concat!(env!("OUT_DIR"), "/recorded.json")))?;
    let runs = named_runs(
        recorded.into_iter().chain([own.clone()]).map(|file| (file.name().into(), file)).collect(),
    );
    let mut table = blit_report::overview(&runs, &[], Panel::default(), errors).tables.remove(0);
    table.title += ", here and in native code";
    Ok(table
        .keeping(|table, column| ["CPU", "version", "use", "ms", "error"].contains(&&*table.header[column])))
}

fn techniques(file: &ResultFile, errors: &Errors) -> Table {
    let mut table = Table::new(
        "µs for a 640x480 rgb565 frame, and the error in steps",
        ["technique", "error", "SIMD", "no SIMD"],
    );
    for (facts, group) in Techniques::new(file, &Groups::of(file), Setting::default())
        .iter()
        .flat_map(|techniques| &techniques.members)
    {
        let error = errors.of_kernel(facts.name, &group.work.format).map(|error| Cell::Number(error, 2));
        let [with, without] = [Pick::WithVectors, Pick::WithoutVectors]
            .map(|pick| pick.of(group).map(|timed| Cell::rounded(timed.microseconds())).into());
        table.rows.push(vec![facts.name.into(), error.into(), with, without]);
    }
    table.without_empty_columns()
}

pub fn of(session: Session) -> Result<Value> {
    let (file, errors) = (result_file(session), Errors::default());
    let advice = Advice::of_run(&file, &errors);
    let without_vectors = advice.without_vectors.as_ref().and_then(|plain| plain.blend.exact.as_ref());
    let gain = without_vectors
        .zip(advice.blend.exact.as_ref())
        .map(|(plain, fast)| plain.cost / fast.cost)
        .map(|gain| format!("SIMD makes the exact blend {gain:.1} times as fast here."));
    let text = |table: Table| {
        let rows: Vec<Vec<String>> =
            table.rows.iter().map(|row| row.iter().map(ToString::to_string).collect()).collect();
        json!({ "title": table.title, "header": table.header, "rows": rows })
    };
    let own_name = blit_judge::familiar_name(&file);
    let tables = [standing(&file, &errors)?, techniques(&file, &errors)].map(text);
    Ok(json!({
        "warnings": warnings::of_run(&file),
        "advice": advice::recommendation(&advice),
        "notes": gain.into_iter().chain(advice::asides(&advice)).collect::<Vec<_>>(),
        "tables": tables,
        "name": own_name,
        "file": serde_json::to_string_pretty(&file)?,
    }))
}
