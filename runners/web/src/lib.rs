//! The suite's core as wasm. The page sends one request as JSON, and gets one reply.

mod measure;

use anyhow::Result;
use blit_measure::records::Measurement;
use serde::Deserialize;
use serde_json::{Value, json};

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    safe fn milliseconds() -> f64;
    safe fn show_progress(share: f64);
    /// The page copies the bytes before it returns.
    safe fn reply(start: *const u8, length: usize);
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Request {
    Measure,
    #[cfg_attr(not(feature = "answer"), allow(dead_code, reason = "the other module answers"))]
    Answer {
        browser: String,
        os: String,
        rustc: String,
        measurements: Vec<Measurement>,
    },
}

/// Room for a request. It is never freed, since a module serves only a few.
#[unsafe(no_mangle)]
pub extern "C" fn reserve(length: usize) -> *mut u8 {
    vec![0; length].leak().as_mut_ptr()
}

/// # Safety
/// The bytes must come from [`reserve`].
#[unsafe(no_mangle)]
pub unsafe extern "C" fn serve(start: *const u8, length: usize) {
    // SAFETY: the caller's promise.
    let request = unsafe { std::slice::from_raw_parts(start, length) };
    let text = respond(request).unwrap_or_else(|error| json!({ "error": format!("{error:#}") })).to_string();
    reply(text.as_ptr(), text.len());
}

fn respond(request: &[u8]) -> Result<Value> {
    match serde_json::from_slice(request)? {
        Request::Measure => Ok(json!({ "measurements": measure::check_and_time()? })),
        #[cfg(feature = "answer")]
        Request::Answer { browser, os, rustc, measurements } => {
            use blit_measure::records::{Build, Machine, ResultFile, RunSettings};
            let has_vectors =
                measurements.iter().any(|measurement| measurement.backend == blit_measure::DEFAULT_BACKEND);
            let features = has_vectors.then(|| "simd128".into()).into_iter().collect();
            // The browser stands as the CPU too, so that no reader can take the run for a native one.
            let machine = Machine {
                cpu: format!("wasm in {browser}"),
                arch: "wasm32".into(),
                features,
                os,
                browser: Some(browser),
                ..Machine::default()
            };
            let build = Build {
                version: env!("CARGO_PKG_VERSION").into(),
                rustc,
                target: "wasm32-unknown-unknown".into(),
                debug: cfg!(debug_assertions),
                ..Build::default()
            };
            let file = ResultFile::new(machine, build, RunSettings::default(), measurements);
            let answer = blit_report::answer(&file, &blit_report::Errors::default());
            let text = |table: &blit_report::table::Table| {
                let rows: Vec<Vec<String>> =
                    table.rows.iter().map(|row| row.iter().map(ToString::to_string).collect()).collect();
                json!({ "title": table.title, "header": table.header, "rows": rows })
            };
            Ok(
                json!({ "tables": answer.tables.iter().map(text).collect::<Vec<_>>(), "notes": answer.notes, "file": serde_json::to_string_pretty(&file)? }),
            )
        }
        #[cfg(not(feature = "answer"))]
        Request::Answer { .. } => anyhow::bail!("this module only measures"),
    }
}
