//! Each kernel's check and its accuracy, on every backend that this CPU has. `cargo test --test kernels halve` runs one.

use std::path::Path;

use blit_harness::{Accuracy, Suite};
use blit_host::check::{self, Depth};
use regex::Regex;

/// Other formats share these ones' arithmetic, and so do the keyed and mirrored variants. A mode from another source, or
/// on a layer, is made of loops that these cover.
const MAIN_CASES: &str = "^[^/]+/(rgb565|rgb555|xrgb8888|argb8888|argb8888-premul|index8)/[^/]+(/opacity|/small-tables|/masked|/.-bit)?$\
    |^(convert|over-premul)/(rgb565|rgb555|xrgb8888|argb8888|argb8888-premul)/[^/]+/from-\
    |^over/(rgb565|rgb555|xrgb8888)/[^/]+/from-abgr8888$\
    |^[^/]+/rgb565/[^/]+/from-argb8888$\
    |^(over|fill|mask|lerp)/argb8888(-premul)?/[^/]+/layered$";

fn is_right_and_as_accurate_as_its_baseline(kernel: &str) {
    let suite = Suite::new().filter(&format!("^{}/", kernel.replace('_', "-"))).unwrap();
    let main = Regex::new(MAIN_CASES).unwrap();
    let (main, others): (Vec<_>, Vec<_>) =
        suite.jobs().iter().cloned().partition(|job| main.is_match(&job.id_on("default")));
    // The main cases get every pair of values, and the others random frames.
    for (jobs, depth) in [(main, Depth::Full), (others, Depth::Quick)] {
        let checked = check::run(&jobs, 1, depth);
        assert!(jobs.is_empty() || checked.passed(), "{checked}");
    }

    let baseline =
        Accuracy::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../results/accuracy.json")).unwrap();
    // The check holds every other backend to the same bits.
    let jobs = suite.jobs().to_vec();
    let accuracy = suite.filter("/default(/|$)|/small-tables$").unwrap().accuracy().unwrap();
    let mut changes = accuracy.differences_from(&baseline);
    changes.extend((!baseline.covers(&accuracy)).then(|| "A job is not in the baseline.".into()));
    // A backend that is wrong must be named, and never accepted.
    if !changes.is_empty() {
        let checked = check::run(&jobs, 1, Depth::Full);
        assert!(checked.passed(), "{checked}");
    }
    let accept = "cargo run --release -- accuracy --out results/accuracy.json";
    assert!(
        changes.is_empty(),
        "{}\nEvery backend agrees with the reference. If that has changed on purpose, run `{accept}`.",
        changes.join("\n")
    );
}

// A macro, because a filter can pick a test only by its name.
macro_rules! tests {
    ($($kernel:ident)*) => {
        $(#[test]
        fn $kernel() {
            is_right_and_as_accurate_as_its_baseline(stringify!($kernel));
        })*

        #[test]
        fn every_kernel_has_a_test() {
            let kernels: Vec<String> = blit_catalogue::facts::ALL.iter().map(|kernel| kernel.name.replace('-', "_")).collect();
            assert_eq!(kernels, [$(stringify!($kernel)),*]);
        }
    };
}

tests! {
    lerp packed average halve shift16 lookup float dim scale step_down step_up lookup_fade palette_fade dim_alpha modulate
    copy add subtract multiply screen darken lighten difference stipple shadow fill set_pixels mask over over_premul
    merge_alpha key_to_alpha clut tint lookup8 convert swap_bytes rotate zoom
}
