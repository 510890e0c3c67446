use blit_harness::{Custom, Row, Suite};
use blit_host::check::{self, Depth};
use blit_measure::{Call, Job};

use crate::meddled;

/// What the check prints for a job that must fail it.
fn complaint(job: Job, depth: Depth) -> String {
    let checked = check::run(&[job], 7, depth);
    assert!(!checked.passed(), "{checked}");
    checked.to_string()
}

/// The offset of the last pixel in the rectangle's first row.
fn last_pixel(call: &Call<'_>) -> Option<usize> {
    let rect = call.regions[0];
    (rect.width > 0 && rect.height > 0).then(|| call.out.offset(rect.x + rect.width - 1, rect.y))
}

#[test]
fn an_untouched_kernel_passes() {
    let checked = check::run(&[meddled("lerp/rgb565", |_, _, _| {})], 7, Depth::Full);
    assert_eq!(
        checked.to_string(),
        "ok     lerp            1 cases on planted\nVerdict: passed. 1 of 1 cases passed, with seed 7.\n"
    );
}

#[test]
fn a_check_of_nothing_does_not_pass() {
    assert_eq!(
        complaint(Job { cases: Vec::new(), ..crate::job("lerp/rgb565") }, Depth::Quick),
        "Verdict: CANNOT TELL. No case was judged.\n"
    );
}

#[test]
fn an_off_by_one_for_one_pair_at_one_amount() {
    let job = meddled("lerp/rgb565", |call, before, out| {
        let is_the_pair = |at: &usize| call.src.bytes[*at] & 31 == 13 && before[*at] & 31 == 22;
        if call.params.amount == 77.0 && call.out.width == 256 {
            (0..out.len()).step_by(2).filter(is_the_pair).for_each(|at| out[at] ^= 1);
        }
    });
    let text = complaint(job.clone(), Depth::Full);
    for part in [
        "FAILED lerp ",
        "FAILED lerp/rgb565/planted",
        "amount 77",
        "in place",
        "pixel (",
        " s ",
        " d ",
        "expected",
        "actual",
        "check(7)",
        "0 of 1",
    ] {
        assert!(text.contains(part), "no '{part}' in {text}");
    }
    assert!(check::run(&[job], 7, Depth::Quick).passed());
}

#[test]
fn a_skipped_tail() {
    for width in [1, 33, 200] {
        let job = meddled("scale/rgb888", move |call, before, out| {
            if let Some(at) = last_pixel(call).filter(|_| call.regions[0].width == width) {
                out[at..at + 3].copy_from_slice(&before[at..at + 3]);
            }
        });
        assert!(complaint(job, Depth::Quick).contains(&format!("\n  {width}x")));
    }
}

#[test]
fn a_write_past_the_row() {
    for in_place in [true, false] {
        let job = meddled("halve/rgb565", move |call, _, out| {
            let is_padded = call.out.pitch > 2 * call.out.width as usize && call.dst.is_none() == in_place;
            if let Some(byte) = last_pixel(call).filter(|_| is_padded).and_then(|at| out.get_mut(at + 2)) {
                *byte = 0;
            }
        });
        assert!(complaint(job, Depth::Quick).contains("wrote outside the rectangle"));
    }
}

#[test]
fn padding_copied_into_a_third_frame() {
    let job = meddled("halve/rgb565", |call, _, out| {
        let row = 2 * call.out.width as usize;
        if let Some(dst) =
            call.dst.filter(|dst| dst.layout.pitch.min(call.out.pitch) > row && row < out.len())
        {
            out[row] = dst.bytes[row];
        }
    });
    assert!(complaint(job, Depth::Quick).contains("into a third frame"));
}

#[test]
fn a_write_beside_the_frames_bytes() {
    for is_before in [true, false] {
        let job = meddled("halve/rgb565", move |_, _, out| {
            let bounds = out.as_mut_ptr_range();
            let stray = if is_before { bounds.start.wrapping_sub(1) } else { bounds.end };
            if !out.is_empty() && (1..4095).contains(&(stray.addr() % 4096)) {
                // SAFETY: not by Rust's rules: it is the fault under test. The byte shares a page with the frame.
                unsafe { stray.write_volatile(0) };
            }
        });
        assert!(complaint(job, Depth::Quick).contains("wrote outside the frame's bytes"));
    }
}

/// Runs as its own process, which the guard page ends.
#[test]
#[ignore = "it crashes on purpose"]
fn read_past_the_source() {
    let job = meddled("halve/rgb565", |call, _, _| {
        if !call.src.bytes.is_empty() {
            // SAFETY: it is not: this is the fault under test.
            unsafe { call.src.bytes.as_ptr_range().end.read_volatile() };
        }
    });
    check::run(&[job], 7, Depth::Quick);
}

#[test]
fn a_stray_read_hits_a_guard_page_and_names_its_case_and_seed() {
    let mut child = std::process::Command::new(std::env::current_exe().unwrap());
    let output = child.args(["--ignored", "--nocapture", "read_past_the_source"]).output().unwrap();
    let text = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1), "{text}");
    assert!(text.contains("FAILED halve/rgb565/planted") && text.contains("seed 7"), "{text}");
}

#[test]
fn a_fault_on_full_frames_alone() {
    for in_place in [true, false] {
        let job = meddled("scale/rgb565", move |call, _, out| {
            if (call.out.width, call.out.height) == (640, 480) && call.dst.is_none() == in_place {
                out[2 * (640 * 400 + 5)] ^= 1;
            }
        });
        assert!(complaint(job, Depth::Full).contains("pixel (5, 400)"));
    }
}

#[test]
fn a_changed_spare_bit_and_a_panic() {
    let sets_bit_15 =
        meddled("add/rgb555", |call, _, out| last_pixel(call).into_iter().for_each(|at| out[at + 1] |= 0x80));
    assert!(complaint(sets_bit_15, Depth::Quick).contains("1 step too high in the spare bits"));
    let panics = meddled("add/rgb555", |call, _, _| assert!(call.regions[0].width != 40));
    assert!(complaint(panics, Depth::Quick).contains("it panicked"));
}

#[test]
fn a_seed_replays_its_failure() {
    let job =
        meddled("lerp/rgb888/keyed", |call, _, out| last_pixel(call).into_iter().for_each(|at| out[at] ^= 1));
    let detail = |jobs: &[Job], seed: u64| check::run(jobs, seed, Depth::Quick).failures[0].detail.clone();
    let among_others = detail(&[crate::job("halve/rgb565"), job.clone()], 7);
    let alone = [job];
    assert_eq!(detail(&alone, 7), among_others);
    assert_ne!(detail(&alone, 8), among_others);
    assert!(among_others.contains("key "));
}

#[test]
fn a_tolerance_is_a_limit() {
    let two_too_dark =
        |row: Row<'_>| row.dst.iter_mut().zip(row.src).for_each(|(d, s)| *d = s.saturating_sub(2));
    let passes = |custom: Custom| {
        check::run(Suite::new().register(custom).unwrap().filter("/mine$").unwrap().jobs(), 1, Depth::Quick)
            .passed()
    };
    let mine = || Custom::new("copy", "rgb888", "mine", two_too_dark);
    assert_eq!([passes(mine()), passes(mine().within(1)), passes(mine().within(2))], [false, false, true]);
}

#[test]
fn a_tolerated_output_does_not_excuse_an_exact_case() {
    let mut job =
        meddled("copy/rgb888", |call, _, out| last_pixel(call).into_iter().for_each(|at| out[at] ^= 1));
    job.cases
        .insert(0, blit_measure::Case { backend: "lax".into(), tolerance: Some(1), ..job.cases[0].clone() });
    let failures = check::run(&[job], 1, Depth::Quick).failures;
    assert_eq!(failures.iter().map(|failure| &*failure.id).collect::<Vec<_>>(), ["copy/rgb888/planted"]);
}

#[test]
fn registering_names_what_is_wrong() {
    let error = |kernel: &str, format: &str, name: &str| {
        Suite::new().register(Custom::new(kernel, format, name, |_| {})).err().unwrap().to_string()
    };
    assert!(error("lrep", "rgb565", "mine").contains("Did you mean 'lerp'?"));
    assert!(error("lookup", "rgb888", "mine").contains("no job for rgb888"));
    assert!(error("lerp", "rgb565", "neon").contains("taken"));
    assert!(error("lerp", "rgb565", "a/b").contains("slash"));
}

#[test]
fn a_fault_for_one_pair_of_whole_pixels() {
    let job = meddled("halve/rgb565", |call, before, out| {
        if call.out.height == 256 && call.src.bytes[20..22] == [29, 0] && before[20..22] == [10, 0] {
            out[20] = 0;
        }
    });
    assert!(check::run(std::slice::from_ref(&job), 7, Depth::Pairs(19)).passed());
    let text = complaint(job, Depth::Pairs(20));
    assert!(text.contains("pixel (10, 0): s 001D, d 000A: expected 0013, actual 0000"), "{text}");
    assert!(text.contains("1 cases were each given 1310720 distinct pairs"), "{text}");
}

#[test]
fn pairs_go_to_plain_565_blends_alone() {
    let ids = [
        "halve/rgb565",
        "add/rgb565",
        "halve/rgb555",
        "halve/rgb565/keyed",
        "copy/rgb565",
        "stipple/rgb565",
        "shadow/rgb565",
        "lookup/rgb565/small-tables",
    ];
    assert!(
        check::run(&ids.map(crate::job), 7, Depth::Pairs(1))
            .to_string()
            .contains("\n2 cases were each given 65536 ")
    );
    assert_eq!(Depth::EXHAUSTIVE, Depth::Pairs(65_536));
}

#[test]
fn pixels_are_printed_at_their_formats_width() {
    let job = meddled("copy/xrgb8888", |call, _, out| {
        out.iter_mut().filter(|_| call.out.width == 640).for_each(|byte| *byte = 0)
    });
    assert!(complaint(job, Depth::Full).contains(", actual 00000000, which is "));
}
