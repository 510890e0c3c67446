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
    let results = replay(&Suite::new(), stored).unwrap();
    assert_eq!(results.failures(), [""; 0]);
    assert!(results.timings().iter().any(|timing| timing.id == "trace/rgb565/default/sample"));
}

#[test]
fn a_file_that_is_cut_short_or_newer_is_refused() {
    let mut bytes = sample().to_bytes().unwrap();
    (0..bytes.len()).for_each(|length| assert!(refusal(&bytes[..length]).contains("cut short"), "{length}"));
    assert!(refusal(&[&bytes[..], &[0]].concat()).contains("follow the end"));
    bytes[8] = 2;
    assert!(refusal(&bytes).contains("version 2 is newer"));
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
