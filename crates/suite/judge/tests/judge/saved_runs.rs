use blit_judge::Run;
use blit_judge::saved_runs::SavedRuns;

use crate::support::{lerp, run};

fn alarms(before: &Run, after: &Run, threshold: f64) -> Vec<String> {
    SavedRuns::new(before, after, threshold).unwrap().verdict().alarms()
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
    let runs = [0, 1, 2, 3].map(|index| real(index, ""));
    for (before, after) in (0..4).flat_map(|before| (0..4).map(move |after| (before, after))) {
        assert_eq!(alarms(&runs[before], &runs[after], 30.0), [""; 0], "{before} to {after}");
        for kernel in ["lerp", "halve", "lookup", "float", "step-down", "mask", "convert"] {
            let found = alarms(&runs[before], &real(after, kernel), 30.0);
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
fn slower_or_faster_memory_alone_is_no_alarm_and_hides_no_slower_arithmetic() {
    let made = |frame_floor: f64, float: f64, cached_floor: f64| {
        let mut made = run(
            "A",
            &[
                ("lerp", "avx2", 200.0, cached_floor),
                ("copy", "avx2", frame_floor, frame_floor),
                ("dim", "avx2", 1450.0, frame_floor),
                ("float", "avx2", float, frame_floor),
            ],
        );
        made.results.measurements.iter_mut().for_each(|case| case.compute_ns = Some(100.0));
        made.results.measurements[0].work.workload = "l1".into();
        made
    };
    let (fast, slow) = (made(1000.0, 6000.0, 100.0), made(1400.0, 6000.0, 100.0));
    assert_eq!([alarms(&fast, &slow, 30.0), alarms(&slow, &fast, 30.0)], [[""; 0]; 2]);
    assert!(alarms(&fast, &made(1400.0, 9000.0, 100.0), 30.0)[0].starts_with("Regression: float"));
    assert!(alarms(&fast, &made(1400.0, 6000.0, 140.0), 30.0)[0].starts_with("Cannot tell"));
}

#[test]
fn a_debug_build_gates_nothing() {
    let (mut before, after) = (lerp(2.0, 1.0), lerp(2.0, 1.0));
    assert!(SavedRuns::new(&before, &after, 30.0).unwrap().check_fit_for_a_gate().is_ok());
    before.results.build.debug = true;
    assert!(SavedRuns::new(&before, &after, 30.0).unwrap().check_fit_for_a_gate().is_err());
}

#[test]
fn one_lucky_floor_is_no_change_but_a_lucky_machine_hides_none() {
    let timed = |median: f64, floor: f64, others: f64| {
        let steady = |kernel| (kernel, "avx2", 2.0 * others, others);
        run("A", &[("lerp", "avx2", median, floor), steady("add"), steady("copy")])
    };
    let verdicts = |before: &Run, after: &Run| {
        [(before, after), (after, before)]
            .map(|(first, second)| SavedRuns::new(first, second, 25.0).unwrap().outcomes[0].finding.word())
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
fn a_rise_within_the_spread_neither_fails_nor_passes() {
    let alarm = |mad: f64| {
        let (mut before, mut after) = (lerp(2000.0, 1000.0), lerp(4000.0, 1000.0));
        (before.results.measurements[0].mad_ns, after.results.measurements[0].mad_ns) = (mad, mad);
        alarms(&before, &after, 25.0).remove(0)
    };
    assert!(alarm(990.0).starts_with("Regression") && alarm(1000.0).starts_with("Cannot tell"));
}

#[test]
fn other_cpus_and_unlike_work_are_refused() {
    let refusal = |after: &Run| SavedRuns::new(&lerp(2.0, 1.0), after, 25.0).err().unwrap().to_string();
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
fn a_case_that_the_new_file_lacks_is_never_passed_over() {
    let before = run("A", &[("lerp", "avx2", 2e3, 1e3), ("copy", "avx2", 1e3, 1e3)]);
    assert_eq!(alarms(&before, &lerp(2e3, 1e3), 25.0), ["Missing: copy/rgb565 on avx2."]);
}
