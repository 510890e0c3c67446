use blit_report::table::{Cell, Style, Table};
use blit_report::{BeforeAfter, Errors, Run, best_backends as across_cpus, rank_table, techniques_by_cpu};
use serde_json::json;

/// A kernel, a backend, its median and its floor.
pub type Timed = (&'static str, &'static str, f64, f64);

pub fn run(cpu: &str, timed: &[Timed]) -> Run {
    let measurement = |&(kernel, backend, median, floor): &Timed| {
        json!({ "kernel": kernel, "format": "rgb565", "backend": backend, "width": 640, "height": 480,
                "in_place": false, "median_ns": median, "floor_ns": floor, "mad_ns": 0.0 })
    };
    let file = json!({ "schema": 1, "machine": { "cpu": cpu }, "measurements": timed.iter().map(measurement).collect::<Vec<_>>() });
    Run {
        name: cpu.into(),
        short_name: cpu.into(),
        path: format!("{cpu}.json").into(),
        results: serde_json::from_value(file).unwrap(),
    }
}

fn ranks(runs: &[Run]) -> Table {
    rank_table(runs, |run| &run.name)
}

fn lerp(median: f64, floor: f64) -> Run {
    run("A", &[("lerp", "avx2", median, floor)])
}

fn alarms(before: &Run, after: &Run, threshold: f64) -> Vec<String> {
    BeforeAfter::new(before, after, threshold).unwrap().judgement().alarms()
}

fn texts(row: &[Cell]) -> Vec<String> {
    row.iter().map(Cell::to_string).collect()
}

#[test]
fn a_slow_spell_that_the_floor_shares_is_no_regression_but_a_long_one_is_no_pass() {
    assert!(alarms(&lerp(2000.0, 1000.0), &lerp(2560.0, 1280.0), 25.0).is_empty());
    let twice = alarms(&lerp(2000.0, 1000.0), &lerp(4000.0, 2000.0), 25.0);
    assert!(twice.len() == 1 && twice[0].starts_with("Cannot tell: the floors themselves took 2.00 times"));
}

#[test]
fn a_busy_neighbour_that_the_fixed_arithmetic_feels_is_no_regression() {
    let count = |floor: f64, compute_after: f64| {
        let (mut before, mut after) = (lerp(9000.0, floor), lerp(14000.0, floor));
        before.results.measurements[0].compute_ns = Some(100.0);
        after.results.measurements[0].compute_ns = Some(compute_after);
        alarms(&before, &after, 30.0).len()
    };
    assert_eq!([count(1000.0, 150.0), count(1000.0, 100.0), count(9000.0, 150.0)], [0, 1, 1]);
}

#[test]
fn four_real_runs_of_one_build_never_alarm_and_a_slower_kernel_does() {
    let lines = include_str!("../stored/same-build.txt").lines().filter(|line| !line.starts_with('#'));
    let real = |index: usize, slowed: &str| {
        let mut made = run("Xeon", &[]);
        for (case, line) in (1..).zip(lines.clone()) {
            let words: Vec<&str> = line.split(' ').collect();
            let [median, floor, mad] =
                [0, 1, 2].map(|figure| words[2 + 3 * index + figure].parse::<f64>().unwrap());
            let mut measurement = lerp(median * if words[0] == slowed { 1.5 } else { 1.0 }, floor)
                .results
                .measurements
                .remove(0);
            (measurement.work.kernel, measurement.backend) = (words[0].into(), words[1].into());
            (measurement.work.width, measurement.mad_ns) = (case, mad);
            made.results.measurements.push(measurement);
        }
        made
    };
    for (before, after) in (0..4).flat_map(|before| (0..4).map(move |after| (before, after))) {
        assert_eq!(alarms(&real(before, ""), &real(after, ""), 30.0), [""; 0], "{before} to {after}");
        for kernel in ["lerp", "halve", "lookup", "float", "step-down", "mask", "convert"] {
            let found = alarms(&real(before, ""), &real(after, kernel), 30.0);
            assert!(
                !found.is_empty() && found.iter().all(|line| line.contains(kernel)),
                "{kernel}, {before} to {after}"
            );
        }
    }
}

#[test]
fn five_runs_on_a_zen_4_never_alarm_and_no_slowdown_excuses_itself() {
    let lines = include_str!("../stored/same-build-zen-4.txt").lines().filter(|line| !line.starts_with('#'));
    let real = |index: usize, factor: f64| {
        let mut made = run("Zen 4", &[]);
        for (case, line) in (1..).zip(lines.clone()) {
            let words: Vec<&str> = line.split(' ').collect();
            let [median, floor, mad, compute] =
                [0, 1, 2, 3].map(|figure| words[4 + 4 * index + figure].parse::<f64>().unwrap());
            let mut measurement = lerp(median * factor, floor).results.measurements.remove(0);
            let work = &mut measurement.work;
            [work.kernel, measurement.backend, work.content, work.workload] =
                [0, 1, 2, 3].map(|at| words[at].into());
            (work.width, measurement.mad_ns, measurement.compute_ns) = (case, mad, Some(compute));
            made.results.measurements.push(measurement);
        }
        made
    };
    let runs = [0, 1, 2, 3, 4].map(|index| real(index, 1.0));
    for before in &runs {
        runs.iter().for_each(|after| assert_eq!(alarms(before, after, 30.0), [""; 0]));
        assert!(alarms(before, &real(0, 1.5), 30.0).len() > before.results.measurements.len() * 9 / 10);
    }
}

#[test]
fn a_debug_build_gates_nothing() {
    let (mut before, after) = (lerp(2.0, 1.0), lerp(2.0, 1.0));
    assert!(BeforeAfter::new(&before, &after, 30.0).unwrap().check_fit_for_a_gate().is_ok());
    before.results.build.debug = true;
    assert!(BeforeAfter::new(&before, &after, 30.0).unwrap().check_fit_for_a_gate().is_err());
}

#[test]
fn the_recorded_cpus_fit_a_terminal_under_familiar_names() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../results/cpus");
    let text =
        techniques_by_cpu(&blit_harness::files::read_recorded(&[folder]).unwrap().runs, &Errors::default())
            .to_string();
    assert!(text.lines().all(|line| line.chars().count() <= 100), "{text}");
    for part in [
        "Zen 4 is AMD EPYC (family 25 model 17)",
        "Skylake-SP",
        "step-down *",
        "3.06",
        "Rank",
        "4 MiB table on scalar",
    ] {
        assert!(text.contains(part), "no '{part}' in {text}");
    }
}

#[test]
fn one_lucky_floor_is_no_change_but_a_lucky_machine_hides_none() {
    let timed = |median: f64, floor: f64, others: f64| {
        let steady = |kernel| (kernel, "avx2", 2.0 * others, others);
        run("A", &[("lerp", "avx2", median, floor), steady("add"), steady("copy")])
    };
    let verdicts = |before: &Run, after: &Run| {
        [(before, after), (after, before)].map(|(first, second)| {
            BeforeAfter::new(first, second, 25.0).unwrap().sheet(|_| true).tables[0].rows[0][7].to_string()
        })
    };
    let before = timed(2000.0, 1000.0, 1000.0);
    let (lucky_floor, lucky_machine) = (timed(2000.0, 600.0, 1000.0), timed(2000.0, 600.0, 600.0));
    assert_eq!(verdicts(&before, &lucky_floor), ["", ""]);
    assert_eq!(verdicts(&before, &lucky_machine), ["SLOWER", "faster"]);
    assert_eq!([lucky_floor, lucky_machine].map(|after| alarms(&before, &after, 25.0).len()), [0, 1]);
}

#[test]
fn the_threshold_is_a_rise_in_times_the_floor() {
    let before = lerp(2000.0, 1000.0);
    assert_eq!(
        alarms(&before, &lerp(3000.0, 1000.0), 25.0),
        ["Regression: lerp/rgb565 on avx2 went from 2.00 to 3.00 times the floor."]
    );
    let counts = [(2500.0, 25.0), (2510.0, 25.0), (2510.0, 30.0), (1000.0, 0.0)]
        .map(|(median, threshold)| alarms(&before, &lerp(median, 1000.0), threshold).len());
    assert_eq!(counts, [0, 1, 0, 0]);
}

#[test]
fn a_rise_within_the_spread_is_neither_accused_nor_passed() {
    let alarm = |mad: f64| {
        let (mut before, mut after) = (lerp(2000.0, 1000.0), lerp(4000.0, 1000.0));
        (before.results.measurements[0].mad_ns, after.results.measurements[0].mad_ns) = (mad, mad);
        alarms(&before, &after, 25.0).remove(0)
    };
    assert!(alarm(990.0).starts_with("Regression") && alarm(1000.0).starts_with("Cannot tell"));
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
    let sheet = BeforeAfter::new(&before, &after, 25.0).unwrap().sheet(|_| true);
    let rows: Vec<String> = sheet.tables[0].rows.iter().map(|row| texts(&row[6..]).join(" ")).collect();
    assert_eq!(rows, ["5300.0 SLOWER", "-50.0 faster", "0.0 ", " MISSING"]);
    assert_eq!(
        sheet.notes[0],
        "Over 3 shared cases, the times changed by +200.0%, and times the floor by +200.0%. 1 new cases are left out."
    );
    assert_eq!(alarms(&before, &after, 25.0)[1], "Missing: copy/rgb565 on avx2.");
}

#[test]
fn other_cpus_and_unlike_work_are_refused() {
    let refusal = |after: &Run| BeforeAfter::new(&lerp(2.0, 1.0), after, 25.0).err().unwrap().to_string();
    assert!(
        refusal(&run("B", &[("lerp", "avx2", 2.0, 1.0)]))
            .contains("A.json and B.json are from different CPUs")
    );
    let changes: [fn(&mut blit_measure::records::Work); 5] = [
        |work| work.in_place = true,
        |work| work.width = 320,
        |work| work.content = "smooth".into(),
        |work| work.amount = Some(3.0),
        |work| work.method = "criterion".into(),
    ];
    for change in changes {
        let mut after = lerp(2.0, 1.0);
        change(&mut after.results.measurements[0].work);
        assert!(refusal(&after).contains("no case in common"));
    }
}

#[test]
fn cpus_rank_by_their_best_backends_on_shared_work() {
    let x86 = run(
        "X",
        &[
            ("lerp", "avx2", 9e3, 1e3),
            ("lerp", "avx512", 1e3, 1e3),
            ("lerp", "sdl3", 5.0, 1e3),
            ("add", "avx2", 4e3, 1e3),
            ("copy", "avx2", 1e9, 1.0),
        ],
    );
    let arm = run("Arm", &[("lerp", "neon", 4e3, 2e3), ("add", "neon", 9e3, 2e3)]);
    let (mut emulated, mut debug) =
        (run("E", &[("lerp", "neon", 1.0, 1.0)]), run("D", &[("lerp", "neon", 1.0, 1.0)]));
    (emulated.results.machine.emulated, debug.results.build.debug) = (true, true);
    let runs = [arm, emulated, x86, debug];
    let rows: Vec<Vec<String>> = ranks(&runs).rows.iter().map(|row| texts(row)).collect();
    assert_eq!(rows, [["1", "X", "1.00", "2.00", "2"], ["2", "Arm", "3.00", "3.00", "2"]]);

    let sheet = across_cpus(&runs);
    assert_eq!(
        texts(&sheet.tables[0].rows[1][..10]),
        ["add/rgb565", "9.00", "neon", "4.50", "", "", "", "4.00", "avx2", "4.00"]
    );
    let notes = sheet.notes.join("\n");
    for part in [
        "E is emulated",
        "D is a debug build",
        "2 cases are not in every file",
        "copy/rgb565.",
        "X has avx2, avx512, sdl3.",
    ] {
        assert!(notes.contains(part), "no '{part}' in {notes}");
    }
}

#[test]
fn a_terminal_names_each_cpu_once_above_its_columns() {
    let runs = ["First", "Second"].map(|cpu| run(cpu, &[("lerp", "avx2", 2e3, 1e3)]));
    let text = across_cpus(&runs).to_string();
    let words =
        |line: usize| text.lines().nth(line).unwrap().split_whitespace().collect::<Vec<_>>().join(" ");
    assert_eq!(words(2), "First Second");
    assert_eq!(words(3), "kernel/format µs backend x floor µs backend x floor");
}

#[test]
fn names_stay_text() {
    let timed = [("lerp", "avx2", 2.0, 1.0)];
    let sheet = across_cpus(&["=1+1", "<script>|\u{1b}[2J", "@a,\"b\"\nc"].map(|name| run(name, &timed)));
    let csv = sheet.render(Style::Csv).unwrap();
    let records: Vec<csv::StringRecord> = csv::ReaderBuilder::new()
        .has_headers(false)
        .from_reader(csv.as_bytes())
        .records()
        .map(Result::unwrap)
        .collect();
    let fields = || records.iter().flatten();
    assert!(
        fields().all(|field| !field.starts_with(['=', '@'])) && fields().any(|field| field == "'@a,\"b\"\nc")
    );
    assert!(sheet.render(Style::Markdown).unwrap().contains("&lt;script>\\|"));
    assert!(!sheet.render(Style::Text).unwrap().contains('\u{1b}'));
    let json: serde_json::Value = serde_json::from_str(&sheet.render(Style::Json).unwrap()).unwrap();
    assert_eq!(json["tables"][1]["rows"][0]["CPU"], "=1+1");
}

#[test]
fn cpus_with_nothing_in_common_have_no_rank_and_a_short_note() {
    let kernels = ["a", "b", "c", "d", "e", "f", "g", "h"];
    let note = |count: usize| {
        let many: Vec<Timed> = kernels[..count].iter().map(|&kernel| (kernel, "neon", 2.0, 1.0)).collect();
        let runs = [run("Arm", &many), lerp(2.0, 1.0)];
        assert!(ranks(&runs).rows.is_empty());
        across_cpus(&runs).notes.remove(0)
    };
    assert!(note(7).ends_with("g/rgb565, lerp/rgb565.") && note(8).ends_with("h/rgb565, and more."));
}
