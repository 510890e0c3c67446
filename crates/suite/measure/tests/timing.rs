//! The floor, the workloads and the median.

use blit_measure::timing::{Summary, Workload, floor};
use blit_measure::{Call, Picture};

#[test]
fn the_floor_reads_and_writes_every_byte() {
    let ids = ["scale/rgb565", "lerp/rgb888", "mask/xrgb8888", "over/rgb565", "convert/rgb565/from-rgb888"];
    let mut jobs = blit_harness::jobs();
    jobs.retain(|job| ids.contains(&&*job.id()));
    assert_eq!(jobs.len(), ids.len());
    for (job, width) in jobs.iter().flat_map(|job| [1, 9, 20, 40, 203].map(|width| (job, width))) {
        let inputs = [job.source_bytes(), job.format.bytes()].map(|bytes| Picture::blank((width, 1), bytes));
        for route in floor::routes(floor::Traffic::of(job, Workload::all()[0])) {
            let output = |[src, dst]: &[Picture; 2]| {
                let (regions, params) = (&[dst.layout.whole()], &job.timed_params());
                let call = Call {
                    dst: Some(dst.frame()),
                    ..Call::in_place(src.frame(), dst.layout, regions, params)
                };
                let mut out = vec![7; dst.bytes.len()];
                (route.bind)(call).unwrap()(&mut out).unwrap();
                out
            };
            let plain = output(&inputs);
            assert!(!plain.contains(&7), "{}", job.id());
            for input in 0..1 + usize::from(job.reads_destination()) {
                // The last block overlaps the one before it, and may overwrite the trace of that one's bytes.
                let length = inputs[input].bytes.len();
                for at in (0..length.saturating_sub(256).max(1))
                    .chain([length.max(1) - 1])
                    .filter(|&at| at < length)
                {
                    let mut changed = inputs.clone();
                    changed[input].bytes[at] = 1;
                    assert_ne!(output(&changed), plain, "{} at width {width}, byte {at}", job.id());
                }
            }
        }
    }
}

#[test]
fn scattered_squares_do_not_overlap() {
    for workload in Workload::all().iter().filter(|workload| workload.piece.is_some()) {
        let squares = workload.regions();
        for (index, a) in squares.iter().enumerate() {
            assert!(a.x + a.width <= 640 && a.y + a.height <= 480);
            assert!(
                squares[..index]
                    .iter()
                    .all(|b| a.x.abs_diff(b.x) >= a.width || a.y.abs_diff(b.y) >= a.height)
            );
        }
    }
}

#[test]
fn slow_spells_do_not_move_the_median() {
    let samples: Vec<f64> = [10.0, 13.0, 11.0, 12.0, 14.0].into_iter().chain([30.0; 15]).collect();
    assert_eq!(Summary::of(&samples), Summary { median: 12.0, deviation: 1.0, drift: 1.727 });
    assert_eq!(Summary::of(&[5.0]), Summary { median: 5.0, deviation: 0.0, drift: 0.0 });
}

#[test]
fn more_rounds_do_not_find_a_luckier_time() {
    let samples =
        |count: usize| -> Vec<f64> { (0..count).map(|at| if at % 20 == 0 { 8.0 } else { 10.0 }).collect() };
    assert_eq!([20, 2000].map(|count| Summary::of(&samples(count)).median), [10.0; 2]);
}
