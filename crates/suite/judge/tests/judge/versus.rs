use blit_judge::Finding;
use blit_judge::versus::{Code, PairedTimes};

#[test]
fn a_case_is_judged_by_its_interval() {
    let finding = |middle: f64, spread: f64, count: u32| {
        let ratios =
            (0..count).map(|index| middle + spread * (f64::from(index) / f64::from(count) - 0.5)).collect();
        PairedTimes { ratios, ..PairedTimes::default() }.finding(5.0)
    };
    assert_eq!(finding(1.10, 0.1, 40), Finding::Slower);
    assert_eq!(finding(0.90, 0.1, 40), Finding::Faster);
    assert_eq!([finding(1.03, 0.2, 40), finding(1.0, 0.6, 40)], [Finding::Unchanged, Finding::Unsure]);
    assert_eq!([finding(1.08, 0.9, 40), finding(2.0, 0.0, 3)], [Finding::Unsure; 2]);
}

#[test]
fn only_the_same_instructions_count_as_moved() {
    let finding = |ratio: f64, code: Code| {
        PairedTimes { ratios: vec![ratio; 20], code, ..PairedTimes::default() }.finding(5.0)
    };
    assert_eq!([finding(5.0, Code::Same), finding(2.25, Code::SameStart)], [Finding::Moved; 2]);
    let slower = [(4.0, Code::SameStart), (1.3, Code::Changed), (1.3, Code::CannotBeStepped)];
    assert_eq!(slower.map(|(ratio, code)| finding(ratio, code)), [Finding::Slower; 3]);
}
