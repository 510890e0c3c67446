//! What is timed, and on what. How long it takes is for the benchmarks.

use std::sync::{Arc, Mutex};

use blit_harness::{Settings, Suite};

use crate::{job, meddled};

fn brief(size: (u32, u32), in_place: bool) -> Settings {
    let mut settings = Settings::default();
    (settings.size, settings.in_place, settings.rounds) = (Some(size), in_place, Some(2));
    settings
}

#[test]
fn a_wrong_case_is_not_timed() {
    // The first is wrong at the width that is timed, and the second at another.
    for width in [333, 17] {
        let mut wrong = meddled("halve/rgb565", move |call, _, out| {
            out.iter_mut().filter(|_| call.regions[0].width == width).for_each(|byte| *byte ^= 1)
        });
        wrong.cases.extend(job("halve/rgb565").cases);
        let results = Suite::from_jobs(vec![wrong]).run(&brief((333, 5), false)).unwrap();
        assert!(results.failures().len() == 1 && results.failures()[0].contains("halve/rgb565/planted"));
        assert!(results.timings().len() == 1 && results.timings()[0].id == "halve/rgb565/default");
    }
}

#[test]
fn a_frame_blended_in_place_is_fresh_for_every_call() {
    let seen = Arc::new(Mutex::new(Vec::new()));
    let shared = Arc::clone(&seen);
    let spy = meddled("halve/rgb565", move |call, before, _| {
        if call.is_timed {
            shared.lock().unwrap().push(before.to_vec());
            // A call this long is never batched.
            std::thread::sleep(std::time::Duration::from_micros(20));
        }
    });
    Suite::from_jobs(vec![spy]).run(&brief((333, 5), true)).unwrap();
    let seen = seen.lock().unwrap();
    assert!(seen.len() > 4 && seen.iter().all(|frame| *frame == seen[0]));
}

#[test]
fn jobs_that_move_the_same_bytes_have_one_floor() {
    let jobs = ["lerp/rgb565", "halve/rgb555", "dim/rgb565"].map(job).into();
    let timings = Suite::from_jobs(jobs).run(&brief((333, 5), false)).unwrap().timings();
    assert!(
        timings.len() == 3 && timings[0].floor_nanoseconds == timings[1].floor_nanoseconds,
        "{timings:?}"
    );
}

#[test]
fn a_full_run_tries_other_pages_and_other_places_in_them() {
    let seen = Arc::new(Mutex::new(std::collections::BTreeSet::new()));
    let shared = Arc::clone(&seen);
    let mut spy = meddled("copy/rgb565", move |call, _, out| {
        let [src, out] = [call.src.bytes, out].map(|bytes| bytes.as_ptr().addr());
        shared.lock().unwrap().extend(call.is_timed.then_some((out.wrapping_sub(src) % 4096, out)));
    });
    spy.cases[0].backend = "default".into();
    let jobs = [spy];
    let mut trials = blit_measure::timing::plan(&jobs, &Default::default());
    let mut buffers =
        blit_measure::timing::Buffers::new(&trials, (64, 48), None).unwrap().with_spare_pages().unwrap();
    trials.retain(|trial| !trial.in_place);
    let effort = blit_host::clock::Effort { rounds: Some(2), time: Default::default() };
    blit_host::timing::take_rounds(&trials, &mut buffers, effort).unwrap();
    let distances: Vec<usize> = seen.lock().unwrap().iter().map(|place| place.0).collect();
    assert_eq!(distances, [0, 16, 128, 2688, 4080].map(|distance| [distance; 2]).concat());
}
