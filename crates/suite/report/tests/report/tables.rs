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
    for part in ["Skylake-SP", "step-down", "1.82", "rgb565 noise, into a third buffer, in a virtual machine"]
    {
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
        assert_eq!([&row[1], &row[3]], wanted);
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
    let sheet = changes::of_runs(&SavedRuns::new(&before, &after, 25.0).unwrap(), |_| true);
    let rows: Vec<String> = sheet.tables[0].rows.iter().map(|row| texts(&row[6..]).join(" ")).collect();
    assert_eq!(rows, ["5300.0 SLOWER", "-50.0 faster", "0.0 ", " MISSING"]);
    let summary = "Over 3 shared cases, the times changed by +200.0%, and their floors by +0.0%. 1 new cases";
    assert!(sheet.notes[0].starts_with(summary));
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
