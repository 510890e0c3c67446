use blit_judge::Run;
use blit_judge::saved_runs::SavedRuns;

use crate::support::{lerp, run};

fn alarms(before: &Run, after: &Run, threshold: f64) -> Vec<String> {
    SavedRuns::new(before, after, threshold).unwrap().verdict().alarms()
}

/// One of the five runs in a stored sample.
fn real_run(sample: &str, index: usize) -> Run {
    let (mut made, pattern) = (run("A", &[]), lerp(1.0, 1.0).results.measurements.remove(0));
    for (width, line) in (1..).zip(sample.lines().filter(|line| !line.starts_with('#'))) {
        let (words, mut case): (Vec<&str>, _) = (line.split(' ').collect(), pattern.clone());
        let [median, floor, arithmetic] = [3, 4, 5].map(|at| words[at + 3 * index].parse().unwrap());
        [case.work.kernel, case.backend, case.work.workload] = [0, 1, 2].map(|at| words[at].into());
        (case.work.width, case.median_ns, case.floor_ns) = (width, median, floor);
        case.compute_ns = Some(arithmetic);
        made.results.measurements.push(case);
    }
    made
}

#[test]
fn real_runs_of_one_build_never_alarm_and_any_kernel_that_is_half_as_slow_again_does() {
    for sample in
        [include_str!("../stored/same-build-zen-4.txt"), include_str!("../stored/same-build-zen-5.txt")]
    {
        let runs = [0, 1, 2, 3, 4].map(|index| real_run(sample, index));
        for (before, after) in (0..5).flat_map(|before| (0..5).map(move |after| (before, after))) {
            assert_eq!(alarms(&runs[before], &runs[after], 30.0), [""; 0], "{before} to {after}");
        }
        let kernels = blit_judge::unique(runs[0].results.measurements.iter().map(|case| &case.work.kernel));
        assert!(kernels.len() > 15);
        for (index, kernel) in kernels.into_iter().enumerate() {
            let mut slowed = real_run(sample, (index + 1) % 5);
            let cases = slowed.results.measurements.iter_mut().filter(|case| case.work.kernel == *kernel);
            cases.for_each(|case| case.median_ns *= 1.5);
            let found = alarms(&runs[index % 5], &slowed, 30.0);
            assert!(!found.is_empty() && found.iter().all(|line| line.contains(kernel)), "{kernel}");
        }
    }
}

#[test]
fn a_rise_is_over_what_the_floor_or_the_arithmetic_explains() {
    let found = |median: f64, floor: f64, arithmetic: f64| {
        let (mut before, mut after) = (lerp(2000.0, 1000.0), lerp(median, floor));
        before.results.measurements[0].compute_ns = Some(100.0);
        after.results.measurements[0].compute_ns = Some(arithmetic);
        alarms(&before, &after, 25.0)
    };
    assert_eq!(found(3000.0, 1000.0, 100.0), ["Regression: lerp/rgb565 on avx2 rose by 50%."]);
    assert_eq!([found(2500.0, 1000.0, 100.0).len(), found(2510.0, 1000.0, 100.0).len()], [0, 1]);
    assert_eq!([found(3000.0, 1500.0, 100.0), found(3000.0, 1000.0, 130.0)], [[""; 0]; 2]);
    assert_eq!(found(3000.0, 1300.0, 100.0), ["Regression: lerp/rgb565 on avx2 rose by 30%."]);
    assert_eq!(found(2000.0, 500.0, 50.0), [""; 0]);
}

#[test]
fn one_case_fails_alone_only_as_a_whole_frame_on_default_or_a_plug_in() {
    let fails = |backend: &'static str, workload: &str| {
        let [before, after] = [2e3, 4e3].map(|median| {
            let mut made = run("A", &[median, 2e3, 2e3].map(|median| ("lerp", backend, median, 1e3)));
            (1..).zip(&mut made.results.measurements).for_each(|(width, case)| case.work.width = width);
            made.results.measurements[0].work.workload = workload.into();
            made.results.peers.insert("sdl3".into(), "3".into());
            made
        });
        !alarms(&before, &after, 30.0).is_empty()
    };
    assert!(fails("default", "frame") && fails("mine", "frame"));
    assert!(!fails("default", "8x8") && !fails("avx2", "frame") && !fails("sdl3", "frame"));
}

#[test]
fn a_debug_build_gates_nothing() {
    let (mut before, after) = (lerp(2.0, 1.0), lerp(2.0, 1.0));
    assert!(SavedRuns::new(&before, &after, 30.0).unwrap().check_fit_for_a_gate().is_ok());
    before.results.build.debug = true;
    assert!(SavedRuns::new(&before, &after, 30.0).unwrap().check_fit_for_a_gate().is_err());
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
