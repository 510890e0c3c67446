use blit_harness::PixelFormat::{A8, Argb8888, Rgb565};
use blit_harness::{Blit, Custom, Image, Results, Row, Settings, Suite, Trace};

/// With a blit of each kind of source, at odd places.
fn sample() -> Trace {
    let noise =
        |format, size| Image::from_fn(format, size, |x, y| (x * 977 + y * 31).wrapping_mul(0x9E37_79B1) >> 7);
    let mut trace = Trace::new(noise(Rgb565, (21, 9))).unwrap();
    let layer = trace.add_frame(noise(Argb8888, (5, 4))).unwrap();
    for blit in [
        Blit::fade("fill", (1, 1), (19, 7)).colour(0x1234).amount(90_u8),
        Blit::fade("fill", (0, 0), (3, 3)).colour(0x56_789A).on_frame(layer),
        Blit::draw("mask", (3, 2), noise(A8, (9, 5)).part((1, 1), (7, 3))).colour(0xFFFF),
        Blit::draw("mask", (5, 0), noise(A8, (5, 3))).colour(0x07E0).packed(4),
        Blit::draw("lerp", (9, 4), noise(Rgb565, (6, 5))).alphas(noise(A8, (6, 5))),
        Blit::draw("copy", (0, 3), noise(Rgb565, (4, 4))).keyed(0).mirrored_if(true),
        Blit::draw("screen", (13, 1), noise(Argb8888, (8, 3)))
            .modulate([9, 200, 255])
            .recolour([1, 2, 3], 77),
    ] {
        trace.push(blit).unwrap();
    }
    trace
}

fn replay(suite: &Suite, trace: Trace) -> anyhow::Result<Results> {
    let mut settings = Settings::default();
    settings.rounds = Some(1);
    suite.replay(vec![("sample".into(), trace)], &settings)
}

fn refusal(bytes: &[u8]) -> String {
    format!("{:#}", Trace::from_bytes(bytes).unwrap_err())
}

#[test]
fn a_trace_of_version_1_opens_whole_and_replays() {
    let stored = Trace::from_bytes(include_bytes!("../stored/sample-1.trace")).unwrap();
    assert_eq!(stored, sample());
    assert_eq!(stored.name_in_results("sample"), "sample-f3a8da66");
    let results = replay(&Suite::new(), stored).unwrap();
    assert_eq!(results.failures(), [""; 0]);
    assert!(results.timings().iter().any(|timing| timing.id == "trace/rgb565/default/sample"));
}

/// The C library recorded it, with a blit of each kind that version 1 lacks, and with some drawing of other code.
const RECORDED: &[u8] = include_bytes!("../stored/sample-2.trace");

#[test]
fn a_trace_of_version_2_opens_whole_and_replays() {
    let stored = Trace::from_bytes(RECORDED).unwrap();
    assert_eq!(stored.to_bytes().unwrap(), RECORDED);
    assert_eq!(replay(&Suite::new(), stored).unwrap().failures(), [""; 0]);
}

#[test]
fn a_replay_that_ends_in_other_pixels_than_the_program_drew_fails() {
    let mut trace = sample();
    trace.finish(vec![1, 2]);
    let results = replay(&Suite::new().filter("/default").unwrap(), trace).unwrap();
    assert!(results.failures()[0].contains("frame 0 does not end as the recorded program drew it"));
}

#[test]
fn a_source_is_stored_once_and_cells_of_an_atlas_lie_side_by_side() {
    let atlas: Vec<u8> =
        (0..4 * 2048 * 64_u32).map(|at| (at.wrapping_mul(0x9E37_79B1) >> 24) as u8).collect();
    let mut trace = Trace::new(Image::from_fn(Rgb565, (64, 64), |_, _| 0)).unwrap();
    for draw in 0..20_000 {
        // Each starts at a pixel of its own, and spans 256 KiB.
        let cell = Image::from_bytes(Argb8888, (4, 32), 4 * 2048, &atlas[4 * (draw % 10_000)..]).unwrap();
        trace.push(Blit::draw("over", (0, 0), cell)).unwrap();
    }
    assert!(trace.to_bytes().unwrap().len() < 10_000 * 700);
    assert_eq!(replay(&Suite::new().filter("/default").unwrap(), trace).unwrap().failures(), [""; 0]);
}

#[test]
fn a_rotation_replays_as_the_job_that_it_was() {
    let mut trace = Trace::new(Image::from_fn(Rgb565, (30, 30), |_, _| 0)).unwrap();
    let source = Image::from_fn(Rgb565, (9, 7), |x, y| 977 * x + 31 * y);
    for (degrees, zoom) in [(90, 1), (0, 3), (270, 2)] {
        trace.push(Blit::draw("over", (1, 2), source.clone()).moved(degrees, zoom)).unwrap();
    }
    let results = replay(&Suite::new().filter("/default").unwrap(), trace).unwrap();
    let text = results.to_string();
    for kind in ["rotate/rgb565", "zoom/rgb565/by-3", "over/rgb565/rotated-270-zoomed-2-from-rgb565"] {
        assert!(text.contains(kind), "{text}");
    }
}

#[test]
fn a_file_that_is_cut_short_or_newer_is_refused() {
    let mut bytes = sample().to_bytes().unwrap();
    (0..bytes.len()).for_each(|length| assert!(refusal(&bytes[..length]).contains("cut short"), "{length}"));
    assert!(refusal(&[&bytes[..], &[0]].concat()).contains("follow the end"));
    bytes[8] = 3;
    assert!(refusal(&bytes).contains("version 3 is newer"));
}

#[test]
fn no_damaged_byte_causes_a_panic() {
    let (bytes, suite) = (sample().to_bytes().unwrap(), Suite::new().filter("/default").unwrap());
    let mut refusals = Vec::new();
    for (at, change) in (0..bytes.len()).flat_map(|at| [(at, 0x10), (at, 0xFF)]) {
        let mut damaged = bytes.clone();
        damaged[at] ^= change;
        match Trace::from_bytes(&damaged) {
            Err(error) => refusals.push(format!("{error:#}")),
            // Most of the others only have another pixel.
            Ok(trace) if at < 30 || at % 16 == 0 => drop(replay(&suite, trace)),
            Ok(_) => {}
        }
    }
    assert!(refusals.iter().any(|cause| cause.starts_with("blit 1") && cause.contains("outside its frame")));
}

#[test]
fn the_limit_on_pixels_is_held() {
    let mut trace = Trace::new(Image::from_fn(Rgb565, (1024, 256), |_, _| 0)).unwrap();
    let fill = || Blit::fade("fill", (0, 0), (1024, 256));
    (0..1024).for_each(|_| trace.push(fill()).unwrap());
    assert!(trace.push(fill()).unwrap_err().to_string().contains("at most 268435456 pixels"));
}

#[test]
fn a_wrong_frame_is_not_timed() {
    let suite = Suite::new().register(Custom::new("fill", "rgb565", "idle", |_: Row<'_>| ())).unwrap();
    let results = replay(&suite, sample()).unwrap();
    assert!(results.failures()[0].contains("trace/rgb565/idle/sample: blit 1"), "{:?}", results.failures());
    assert!(results.timings().iter().all(|timing| !timing.id.contains("idle")));
}
