//! Each generated sentence is true for its input.

use blit_report::Finding;
use blit_report::versus::Duel;
use blit_report::{Contests, Errors, Run, answer};

use crate::comparison::{Timed, run};

fn answer_of(run: &Run) -> String {
    answer(&run.results, &Errors::default()).notes.join("\n")
}

fn says(timed: &[Timed], parts: &[&str]) {
    let text = answer_of(&run("A", timed));
    parts.iter().for_each(|part| assert!(text.contains(part), "no '{part}' in {text}"));
}

#[test]
fn lerp_alone_cannot_tell() {
    says(
        &[("lerp", "avx2", 9.0, 1.0)],
        &[
            "With vectors, on a frame: Cannot tell: no rival",
            "Without vectors, on a frame: Cannot tell: the exact",
        ],
    );
}

#[test]
fn the_best_trade_off_is_named_and_not_the_first() {
    let scalar = |kernel, time| (kernel, "scalar", time, 1.0);
    let timed = [
        scalar("lerp", 1313.0),
        scalar("shift16", 728.0),
        scalar("lookup", 341.0),
        scalar("float", 1509.0),
        scalar("halve", 181.0),
    ];
    says(
        &timed,
        &[
            "With vectors, on a frame: Cannot tell",
            "The best trade-off is lookup (4 MiB table) at 3.85 times the speed, for an error of up to 1.98",
            "halve has 7.25",
        ],
    );
}

#[test]
fn a_neon_run_and_a_small_gain() {
    says(
        &[("lerp", "neon", 100.0, 1.0), ("lerp", "portable", 1.0, 1.0), ("packed", "neon", 95.0, 1.0)],
        &["Use lerp: its fastest rival, packed, has 1.05 times"],
    );
}

#[test]
fn another_format_alone_has_its_answer() {
    let mut swapped = run("A", &[("lerp", "avx2", 2.0, 1.0), ("packed", "avx2", 1.0, 1.0)]);
    swapped
        .results
        .measurements
        .iter_mut()
        .for_each(|measurement| measurement.work.format = "rgb565be".into());
    assert!(answer_of(&swapped).contains("packed at 2.00 times"));
}

#[test]
fn methods_and_modes_are_never_mixed() {
    let changes: [fn(&mut blit_measure::records::Work); 2] =
        [|work| work.method = "criterion".into(), |work| work.in_place = true];
    for change in changes {
        let mut mixed = run("A", &[("lerp", "avx2", 2.0, 1.0), ("packed", "avx2", 1.0, 1.0)]);
        change(&mut mixed.results.measurements[1].work);
        assert!(answer_of(&mixed).contains("With vectors, on a frame: Cannot tell: no rival"));
    }
}

#[test]
fn other_code_is_ranked_and_can_be_the_best_trade_off() {
    let mut raced = run(
        "A",
        &[("lerp", "default", 4e3, 1.0), ("lerp", "mine", 1e3, 1.0), ("packed", "default", 3e3, 1.0)],
    );
    raced.results.peer_errors.insert("lerp/rgb565/mine".into(), 0.75);
    let text = answer_of(&raced);
    for part in [
        "The best trade-off is mine's lerp at 4.00",
        "mine 1.00, packed 3.00, lerp 4.00",
        "lerp 0.50, mine 0.75, packed 0.97",
    ] {
        assert!(text.contains(part), "no '{part}' in {text}");
    }
}

#[test]
fn a_lead_is_the_default_backends_with_its_best_route() {
    let mut raced = run(
        "A",
        &[
            ("over", "avx2", 1.0, 1.0),
            ("over", "default", 8.0, 1.0),
            ("over", "sdl3", 4.0, 1.0),
            ("over", "default", 2.0, 1.0),
        ],
    );
    raced.results.measurements[3].work.variant = "prepared".into();
    let lead = |run: &Run| {
        let contests = Contests::of(&run.results);
        contests.lead(&contests.all[0])
    };
    assert_eq!(lead(&raced), Some(2.0));
    raced.results.measurements.pop();
    assert_eq!(lead(&raced), Some(0.5));
}

#[test]
fn the_recorded_answers_fit_a_screen() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../results/cpus");
    let errors = Errors::default();
    for run in blit_harness::files::read_recorded(&[folder]).unwrap().runs {
        let text = answer(&run.results, &errors).to_string();
        assert!(text.lines().count() <= 45 && text.lines().all(|line| line.chars().count() <= 100), "{text}");
    }
}

#[test]
fn a_duel_is_judged_by_its_interval() {
    let finding = |middle: f64, spread: f64, count: u32| {
        let ratios =
            (0..count).map(|index| middle + spread * (f64::from(index) / f64::from(count) - 0.5)).collect();
        Duel { ratios, ..Duel::default() }.finding(5.0)
    };
    assert_eq!(finding(1.10, 0.1, 40), Finding::Slower);
    assert_eq!(finding(0.90, 0.1, 40), Finding::Faster);
    assert_eq!([finding(1.03, 0.2, 40), finding(1.0, 0.6, 40)], [Finding::Unchanged, Finding::Unsure]);
    assert_eq!([finding(1.08, 0.9, 40), finding(2.0, 0.0, 3)], [Finding::Unsure; 2]);
}

#[test]
fn other_code_alone_gets_no_table_of_techniques() {
    let own = run("A", &[("lerp", "mine", 9.0, 1.0)]);
    assert!(answer(&own.results, &Errors::default()).tables.is_empty());
    says(&[("lerp", "mine", 9.0, 1.0)], &["none of the built-in ones was timed", "by µs: mine"]);
}
