use blit_judge::{Advice, Errors, Run};
use blit_report::advice::recommendation;
use blit_report::answer;

use crate::support::{Timed, run};

fn answer_of(run: &Run) -> String {
    let sheet = answer(&run.results, &Errors::default());
    [sheet.advice, sheet.notes].concat().join("\n")
}

fn says(timed: &[Timed], parts: &[&str]) {
    let text = answer_of(&run("A", timed));
    parts.iter().for_each(|part| assert!(text.contains(part), "no '{part}' in {text}"));
}

/// A run of the default backend in which `lerp` takes 100 µs, and `float` too long to matter.
fn with_rivals(packed: f64, lookup: f64) -> Run {
    let timed = [("lerp", 100.0), ("packed", packed), ("lookup", lookup), ("float", 900.0)];
    run("A", &timed.map(|(kernel, microseconds)| (kernel, "default", 1e3 * microseconds, 1.0)))
}

#[test]
fn an_approximation_must_save_a_fifth_and_be_under_two_steps_off() {
    let advice = |packed: f64, lookup: f64| {
        recommendation(&Advice::of_run(&with_rivals(packed, lookup).results, &Errors::default()))
    };
    assert_eq!(
        advice(80.0, 10.0),
        "Use packed, the classic one-multiply blend. It takes 80.0 µs a frame, and is up to 1.82 steps off. \
         The exact lerp costs 1.25 times as much."
    );
    assert_eq!(
        advice(95.0, 10.0),
        "Use lerp, the exact blend. It takes 100 µs a frame, and is at most 0.50 of a step off. \
         The cheapest approximation, lookup, would save 90%, but is up to 2.94 steps off."
    );
    assert!(advice(81.0, 10.0).contains("packed would save about 19%"));
    assert!(advice(120.0, 130.0).ends_with("No approximation with a choice of alphas is cheaper."));
}

#[test]
fn the_advice_says_what_it_has_not_seen() {
    says(
        &[("lerp", "avx2", 9.0, 1.0)],
        &["Use lerp", "whether packed would pay: it was not", "This is for avx2"],
    );
    says(&[("packed", "default", 9.0, 1.0)], &["Use lerp", "lerp was not measured"]);
    let advises_packed = |mad_ns: f64| {
        let mut noisy = with_rivals(78.0, 90.0);
        noisy.results.measurements[1].mad_ns = mad_ns;
        ["Use packed", "too noisy to be sure"].map(|part| answer_of(&noisy).contains(part))
    };
    assert_eq!([500.0, 5000.0].map(advises_packed), [[true, false], [false, true]]);
}

#[test]
fn a_disturbed_run_says_so_first_whichever_time_moved() {
    let first_lines = |run: Run| {
        let (errors, results) = (Errors::default(), &run.results);
        let [answer, tables] = [answer(results, &errors), blit_report::run_sheet(results)];
        let overview = blit_report::overview(std::slice::from_ref(&run), &[], Default::default(), &errors);
        [answer, tables, overview]
            .map(|sheet| sheet.to_string().lines().next().unwrap().contains("was disturbed"))
    };
    assert_eq!(first_lines(with_rivals(50.0, 90.0)), [false; 3]);
    for place in 0..4 {
        let [mut drifting, mut spread] = [0; 2].map(|_| with_rivals(50.0, 90.0));
        drifting.results.measurements[place].drift = 0.11;
        spread.results.measurements[place].mad_ns = 0.24 * spread.results.measurements[place].median_ns;
        assert_eq!([drifting, spread].map(first_lines), [[true; 3]; 2]);
    }
    let mut drifting = with_rivals(50.0, 90.0);
    drifting.results.measurements[0].drift = 0.5;
    assert!(answer_of(&drifting).starts_with("Use lerp"), "an unsteady time cannot advise an approximation");
}

#[test]
fn the_recorded_files_advise_packed_only_with_a_fast_multiply_and_no_vectors() {
    let results = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../results");
    let recorded = blit_host::files::read_recorded(&[results.join("cpus"), results.join("counts")]).unwrap();
    let sheet =
        blit_report::overview(&recorded.runs, &recorded.counts, Default::default(), &Errors::default());
    assert!(sheet.tables[0].rows.len() >= recorded.runs.len());
    for (table, row) in sheet.tables.iter().flat_map(|table| table.rows.iter().map(move |row| (table, row))) {
        let advice = table.header.iter().position(|name| name == "use").unwrap();
        let cpu = row[0].to_string();
        let has_only_a_fast_multiply = ["RP2", "STM32"].iter().any(|name| cpu.starts_with(name));
        assert_eq!(
            row[advice].to_string(),
            if has_only_a_fast_multiply { "packed" } else { "lerp" },
            "{cpu}"
        );
    }
}

#[test]
fn another_format_alone_has_its_answer() {
    let mut swapped = with_rivals(50.0, 90.0);
    swapped
        .results
        .measurements
        .iter_mut()
        .for_each(|measurement| measurement.work.format = "rgb565be".into());
    assert!(answer_of(&swapped).starts_with("Use packed"));
}

#[test]
fn methods_and_modes_are_never_mixed() {
    let changes: [fn(&mut blit_measure::records::Work); 2] =
        [|work| work.method = "criterion".into(), |work| work.in_place = true];
    for change in changes {
        let mut mixed = with_rivals(50.0, 90.0);
        change(&mut mixed.results.measurements[1].work);
        assert!(answer_of(&mixed).contains("Cannot tell whether packed would pay"));
    }
}

#[test]
fn other_code_is_ranked_and_never_advised() {
    let mut raced = run(
        "A",
        &[("lerp", "default", 4e3, 1.0), ("lerp", "mine", 1e3, 1.0), ("packed", "default", 3e3, 1.0)],
    );
    raced.results.peer_errors.insert("lerp/rgb565/mine".into(), 0.75);
    assert_eq!(
        blit_report::plugin_standings(&raced.results),
        ["mine takes 0.25 times as long as the library on lerp/rgb565, with an error of 0.75."]
    );
    let text = answer_of(&raced);
    for part in ["Use packed", "mine 1.00, packed 3.00, lerp 4.00", "lerp 0.50, mine 0.75, packed 1.82"] {
        assert!(text.contains(part), "no '{part}' in {text}");
    }
}

#[test]
fn the_recorded_answers_fit_a_screen() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../results/cpus");
    let errors = Errors::default();
    for run in blit_host::files::read_recorded(&[folder]).unwrap().runs {
        let text = answer(&run.results, &errors).to_string();
        assert!(text.lines().count() <= 45 && text.lines().all(|line| line.chars().count() <= 100), "{text}");
    }
}

#[test]
fn other_code_alone_gets_no_table_of_techniques() {
    let own = run("A", &[("lerp", "mine", 9.0, 1.0)]);
    assert!(answer(&own.results, &Errors::default()).tables.is_empty());
    says(&[("lerp", "mine", 9.0, 1.0)], &["lerp was not measured", "by µs: mine"]);
}
