use blit_harness::{Accuracy, Custom, Row, Suite};
use blit_measure::records::Figures;

use crate::{job, meddled};

fn measured(jobs: Vec<blit_measure::Job>) -> Accuracy {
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
    assert!(lerp.worst() < 0.5);
    assert_eq!((lerp.not_nearest_percent, lerp.level_gap, lerp.drift), (0.0, Some(0.0), Some(1.0)));

    // Half way down, a step of 128 has taken 128 to black, and a proportional fade leaves 63.75.
    assert_eq!(figures("step-down/rgb888").stray, Some(63.749));
    assert_eq!(figures("add/rgb565").psnr_db, None);
}

#[test]
fn every_kernel_is_rated_over_all_alphas() {
    let worst = ["lerp", "packed", "lookup", "shift16", "dim", "scale", "lookup-fade", "halve"]
        .map(|kernel| format!("{:.2}", figures(&format!("{kernel}/rgb565")).worst()));
    assert_eq!(worst, ["0.50", "1.82", "2.94", "5.02", "0.50", "1.10", "2.09", "1.00"]);
}

#[test]
fn a_change_names_the_job_and_both_figures() {
    let mut wrong = meddled("average/rgb565", |_, _, out| out[0] ^= 1);
    wrong.cases[0].origin = blit_measure::Origin::Library;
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
    assert_eq!(measured(vec![wrong]).disagreements.len(), 2);
}

fn adding(bias: u8) -> Accuracy {
    let add = move |row: Row<'_>| {
        row.dst.iter_mut().zip(row.src).for_each(|(d, s)| *d = d.saturating_add(*s).saturating_sub(bias))
    };
    let suite = Suite::new().register(Custom::new("add", "rgb888", "mine", add).within(2)).unwrap();
    suite.filter("/mine$").unwrap().accuracy().unwrap()
}

#[test]
fn a_users_own_output_is_gated_even_inside_its_tolerance() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.json");
    let (exact, darker) = (adding(0), adding(1));
    exact.write(&path).unwrap();
    let baseline = Accuracy::read(&path).unwrap();
    assert_eq!(exact.differences_from(&baseline), [""; 0]);
    assert!(
        darker.differences_from(&baseline).iter().any(|line| line.starts_with("add/rgb888/mine: digest was"))
    );
    assert!(exact.differences_from(&darker).concat().contains("is better: its error fell from 1.00 to 0.00"));
    assert_eq!(darker.figures("add/rgb888/mine").unwrap().lowest, -1.0);
    assert_ne!(darker.digest("add/rgb888/mine"), baseline.digest("add/rgb888/mine"));
}

#[test]
fn an_entry_that_the_filter_selects_cannot_vanish() {
    let mut baseline = measured(vec![job("halve/rgb565"), job("add/rgb565")]);
    let mut gone = baseline.entries[0].clone();
    gone.variant = "gone".into();
    baseline.entries.push(gone);
    let now = Suite::new().filter("^halve/rgb565/scalar($|/gone)").unwrap().accuracy().unwrap();
    assert_eq!(now.differences_from(&baseline), ["halve/rgb565/gone: only in the baseline"]);
}

#[test]
fn a_baseline_that_could_gate_nothing_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("base.json");
    let refusal = |entries: serde_json::Value| {
        std::fs::write(&path, serde_json::json!({ "schema": 1, "entries": entries }).to_string()).unwrap();
        format!("{:#}", Accuracy::read(&path).unwrap_err())
    };
    let entry = serde_json::json!({ "kernel": "add", "format": "rgb565", "digest": "0" });
    assert!(refusal(serde_json::json!([])).contains("no entries"));
    assert!(refusal(serde_json::json!([entry, entry])).contains("add/rgb565 twice"));
    assert!(measured(Vec::new()).write(&path).is_err());
}

#[test]
fn a_wrong_function_cannot_become_the_baseline() {
    let folder = tempfile::tempdir().unwrap();
    let wrong = adding(3);
    let refusal = wrong.write(folder.path().join("mine.json")).unwrap_err().to_string();
    assert!(refusal.contains("add/rgb888/mine is wrong") && refusal.contains("within 2"), "{refusal}");
    assert!(wrong.differences_from(&adding(0))[0].contains("FAILED add/rgb888/mine"));
}

#[test]
fn a_baseline_sees_geometry_and_a_released_one_holds_what_it_has() {
    let on_wide_rows = |is_wrong: bool| {
        let mut job = meddled("halve/rgb565", move |call, _, out| {
            out[0] ^= u8::from(is_wrong && call.out.width > 9999)
        });
        job.cases[0].origin = blit_measure::Origin::Library;
        measured(vec![job])
    };
    let mut baseline = on_wide_rows(false);
    assert!(on_wide_rows(true).differences_from(&baseline)[0].contains("geometry"));
    baseline.entries[0].geometry = None;
    assert_eq!(on_wide_rows(false).differences_from(&baseline), [""; 0]);
}
