//! Made-up runs for tests, here and in `blit-report`.

use blit_judge::Run;
use serde_json::json;

/// A kernel, a backend, its median and its floor.
pub type Timed = (&'static str, &'static str, f64, f64);

pub fn run(cpu: &str, timed: &[Timed]) -> Run {
    let measurement = |&(kernel, backend, median, floor): &Timed| {
        json!({ "kernel": kernel, "format": "rgb565", "backend": backend, "width": 640, "height": 480,
                "in_place": false, "median_ns": median, "floor_ns": floor, "mad_ns": 0.0 })
    };
    let file = json!({ "schema": 1, "machine": { "cpu": cpu }, "build": { "kernels": blit_measure::records::KERNELS },
                       "measurements": timed.iter().map(measurement).collect::<Vec<_>>() });
    Run {
        name: cpu.into(),
        path: format!("{cpu}.json").into(),
        results: serde_json::from_value(file).unwrap(),
    }
}

pub fn lerp(median: f64, floor: f64) -> Run {
    run("A", &[("lerp", "avx2", median, floor)])
}
