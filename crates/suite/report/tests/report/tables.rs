use blit_judge::saved_runs::SavedRuns;
use blit_judge::{Errors, Panel, Run, ranks};
use blit_report::table::{Cell, Style};
use blit_report::{cases_on_panel, changes, overview};

use crate::support::{lerp, run};

fn texts(row: &[Cell]) -> Vec<String> {
    row.iter().map(Cell::to_string).collect()
}

#[test]
fn the_recorded_cpus_fit_a_terminal_under_familiar_names() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../results/cpus");
    let runs = blit_host::files::read_recorded(&[folder]).unwrap().runs;
    let text = overview(&runs, &[], Panel::default(), &Errors::default()).to_string();
    assert!(text.lines().all(|line| line.chars().count() <= 100), "{text}");
    for part in [
        "Skylake-SP",
        "version",
        "shift16",
        "lookup",
        "step-down",
        "1.82",
        "rgb565 noise, into a third buffer, in a virtual machine",
    ] {
        assert!(text.contains(part), "no '{part}' in {text}");
    }
}

#[test]
fn another_size_is_measured_or_scaled_down_and_never_scaled_up() {
    let mut sized = run("A", &[("lerp", "default", 4e6, 1.0), ("lerp", "default", 90e6, 1.0)]);
    let large = &mut sized.results.measurements[1].work;
    (large.width, large.height, large.workload) = (1920, 1080, "1080p".into());
    let runs = [sized];
    for (size, wanted) in [
        ((320, 240), ["scaled", "1.00"]),
        ((1920, 1080), ["measured", "90.0"]),
        ((3840, 2160), ["not measured", ""]),
    ] {
        let panel = Panel { size, mhz: None };
        let row = texts(&overview(&runs, &[], panel, &Errors::default()).tables[0].rows[0]);
        assert_eq!([&row[2], &row[4]], wanted);
        assert_eq!(texts(&cases_on_panel(&runs, &[], panel).tables[0].rows[0][2..]), wanted);
    }
}

#[test]
fn the_table_shows_each_verdict() {
    let before = run(
        "A",
        &[
            ("lerp", "avx2", 2e3, 1e3),
            ("lerp", "scalar", 8e3, 1e3),
            ("add", "avx2", 2e3, 1e3),
            ("copy", "avx2", 1e3, 1e3),
        ],
    );
    let after = run(
        "A",
        &[
            ("lerp", "scalar", 4e3, 1e3),
            ("lerp", "avx2", 108e3, 1e3),
            ("add", "avx2", 2e3, 1e3),
            ("new", "avx2", 1e3, 1e3),
        ],
    );
    let sheet = changes::of_runs(&[SavedRuns::new(&before, &after, 25.0).unwrap()], |_| true);
    let rows: Vec<String> = sheet.tables[0].rows.iter().map(|row| texts(&row[6..]).join(" ")).collect();
    assert_eq!(rows, ["5300.0 SLOWER", "-50.0 faster", "0.0 "]);
    let summary = "Over 3 shared cases, the times changed by +200.0%, and their floors by +0.0%. Only A has 1 more cases, and only A has 1.";
    assert_eq!(sheet.notes[0], summary);
}

#[test]
fn names_stay_text() {
    let timed = [("lerp", "avx2", 2.0, 1.0)];
    let runs = ["=1+1", "<script>|\u{1b}[2J", "@a,\"b\"\nc"].map(|name| run(name, &timed));
    let sheet = overview(&runs, &[], Panel::default(), &Errors::default());
    let csv = sheet.render(Style::Csv).unwrap();
    let records: Vec<csv::StringRecord> = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .from_reader(csv.as_bytes())
        .records()
        .map(Result::unwrap)
        .collect();
    let fields = || records.iter().flatten();
    assert!(
        fields().all(|field| !field.starts_with(['=', '@'])) && fields().any(|field| field == "'@a,\"b\" c")
    );
    assert!(sheet.render(Style::Markdown).unwrap().contains("&lt;script>\\|"));
    assert!(!sheet.render(Style::Text).unwrap().contains('\u{1b}'));
    let json: serde_json::Value = serde_json::from_str(&sheet.render(Style::Json).unwrap()).unwrap();
    assert_eq!(json["tables"][0]["rows"][0]["CPU"], "=1+1");
}

#[test]
fn real_runs_rank_by_their_own_code_on_shared_work() {
    let x86 = run(
        "X",
        &[
            ("lerp", "default", 1e3, 1e3),
            ("lerp", "sdl3", 5.0, 1e3),
            ("add", "default", 4e3, 1e3),
            ("copy", "default", 1e9, 1.0),
        ],
    );
    let arm = run("Arm", &[("lerp", "default", 4e3, 2e3), ("add", "default", 9e3, 2e3)]);
    let [mut emulated, mut debug] = ["E", "D"].map(|cpu| run(cpu, &[("lerp", "neon", 1.0, 1.0)]));
    (emulated.results.machine.emulated, debug.results.build.debug) = (true, true);
    let runs: [Run; 4] = [arm, emulated, x86, debug];
    let ranked: Vec<_> =
        ranks(&runs).iter().map(|rank| (&*rank.run.name, rank.time.round(), rank.shared_cases)).collect();
    assert_eq!(ranked, [("X", 2e3, 2), ("Arm", 6e3, 2)]);
}

#[test]
fn cpus_with_nothing_in_common_have_no_rank() {
    assert!(ranks(&[run("Arm", &[("add", "neon", 2.0, 1.0)]), lerp(2.0, 1.0)]).is_empty());
}

#[test]
fn a_lead_is_over_the_best_route_and_the_table_has_both_figures() {
    let mut raced =
        run("A", &[("over", "default", 2e3, 1e3), ("over", "pixman", 9e3, 1e3), ("over", "sdl2", 3e3, 1e3)]);
    let sdl = &mut raced.results.measurements[2];
    (sdl.plain_ns, sdl.route) = (Some(8e3), "run-length coded".into());
    raced.results.not_raced.insert("over/rgb565/garb".into(), "it has no such operation".into());
    let tables = blit_report::run_sheet(&raced.results).tables;
    let rows: Vec<String> =
        tables[1..].iter().flat_map(|table| &table.rows).map(|row| texts(row).join("|")).collect();
    assert_eq!(
        rows,
        [
            "over/rgb565|2.00|sdl2|8.00|3.00|run-length coded|1.50",
            "over/rgb565|2.00|pixman||9.00||",
            "garb|1|over/rgb565|it has no such operation"
        ]
    );
}

#[test]
fn only_an_offset_that_takes_half_as_long_again_is_listed() {
    let mut moved = run("A", &[2e3, 2.9e3, 21e3].map(|time| ("copy", "default", time, 1e3)));
    for (time, workload) in moved.results.measurements.iter_mut().zip(["frame", "offset-0", "offset-16"]) {
        time.work.workload = workload.into();
    }
    let tables = blit_report::run_sheet(&moved.results).tables;
    assert_eq!(
        tables[1].rows.iter().map(|row| texts(row).join("|")).collect::<Vec<_>>(),
        ["copy/rgb565|2.00|offset-16|21.0|10.50"]
    );
}

#[test]
fn a_kernels_gain_is_over_the_faster_backend_without_vectors() {
    let timed =
        [("lookup", "scalar", 60e3, 1.0), ("lookup", "swar", 90e3, 1.0), ("lookup", "avx2", 20e3, 1.0)];
    let table = &blit_report::backends_by_cpu(&[run("A", &timed)], &[], "lookup/rgb565").tables[0];
    assert_eq!(
        (table.header.last().unwrap().as_str(), texts(&table.rows[0]).join("|")),
        ("gain: avx2", "A||60.0|90.0|20.0|3.0".into())
    );
}
