use blit_harness::accuracy::Figures;
use blit_harness::{Accuracy, Suite};

use crate::{job, meddled};

fn measured(jobs: Vec<blit_catalogue::Job>) -> Accuracy {
    Suite::from_jobs(jobs).accuracy().unwrap()
}

fn figures(id: &str) -> Figures {
    measured(vec![job(id)]).entries.remove(0).figures.unwrap()
}

/// These were worked out apart from the harness.
#[test]
fn the_known_figures() {
    let lookup = figures("lookup/rgb555");
    assert_eq!(
        (figures("lookup/rgb565").min_error, lookup.max_error, (100.0 * lookup.bias).round()),
        (-1.98, 0.0, -90.0)
    );
    assert_eq!((lookup.endpoints_exact, lookup.self_blend_error), (Some(true), Some(1.0)));

    let halve = figures("halve/rgb888");
    assert_eq!((halve.min_error, halve.max_error, halve.mean_error, halve.bias), (-1.0, 0.0, 0.5, -0.5));
    // Errors of 0, 1/2, 1/2 and 1 are equally common.
    assert_eq!((halve.not_nearest_percent, halve.psnr_db, halve.level_gap), (25.0, Some(52.39), Some(127.5)));

    let shift16 = figures("shift16/rgb565");
    assert_eq!(
        (shift16.min_error, shift16.max_error, shift16.self_blend_error),
        (-3.0625, 3.0625, Some(0.0))
    );

    let lerp = figures("lerp/rgb565");
    assert!(lerp.worst_error() < 0.5);
    assert_eq!((lerp.not_nearest_percent, lerp.level_gap, lerp.drift), (0.0, Some(0.0), Some(1.0)));

    // Half way down, a step of 128 has taken 128 to black, and a proportional fade leaves 63.75.
    assert_eq!(figures("step-down/rgb888").stray, Some(63.749));
    assert_eq!(figures("add/rgb565").psnr_db, None);
}

#[test]
fn a_change_names_the_job_and_both_figures() {
    let mut wrong = meddled("average/rgb565", |_, _, out| out[0] ^= 1);
    wrong.cases[0].origin = blit_catalogue::Origin::Library;
    let (old, new) = (
        measured(vec![job("average/rgb565"), job("halve/rgb565")]),
        measured(vec![wrong.clone(), job("add/rgb565")]),
    );
    let differences = new.differences_from(&old).join("\n");
    for part in [
        "average/rgb565: digest was",
        "average/rgb565: max_error was 0.0, is now 1.0",
        "add/rgb565: not in",
        "halve/rgb565: only in",
    ] {
        assert!(differences.contains(part), "no '{part}' in {differences}");
    }
    assert_eq!(old.differences_from(&old), [""; 0]);

    wrong.cases.extend(job("average/rgb565").cases);
    assert_eq!(measured(vec![wrong]).disagreements.len(), 1);
}
