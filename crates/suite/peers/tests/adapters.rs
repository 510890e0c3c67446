//! Each peer does the job that it is timed on, within its tolerance.

use blit_harness::{Settings, Suite};
use blit_measure::{Origin, Purpose};

fn peers() -> (Suite, blit_peers::LoadedPeers) {
    let mut jobs = blit_harness::jobs();
    let loaded = blit_peers::load();
    loaded.rivals.iter().for_each(|rival| jobs.iter_mut().for_each(|job| rival.join(job, Purpose::AnyFrame)));
    jobs.iter_mut().for_each(|job| job.cases.retain(|case| case.origin == Origin::Peer));
    jobs.retain(|job| !job.cases.is_empty());
    (Suite::from_jobs(jobs), loaded)
}

#[test]
fn the_peers_that_are_installed_pass_their_checks() {
    let (suite, loaded) = peers();
    assert!(loaded.versions.contains_key("tiny-skia"));
    assert_eq!(loaded.versions.len() + loaded.absent.len(), 6);
    let checked = blit_host::check::run(suite.jobs(), 1, blit_host::check::Depth::Quick);
    assert!(checked.passed(), "{checked}");

    let mut settings = Settings::default();
    (settings.size, settings.rounds) = (Some((320, 200)), Some(1));
    assert_eq!(suite.run(&settings).unwrap().failures(), [""; 0]);
}

#[test]
#[ignore = "it needs pixman, SDL 2, SDL 3 and libyuv, which .ci/run installs"]
fn every_peer_is_installed() {
    assert_eq!(peers().1.absent, [""; 0]);
}

#[test]
fn the_stated_versions_are_the_manifests() {
    let (versions, manifest) = (peers().1.versions, include_str!("../Cargo.toml"));
    let (number, instructions) = versions["tiny-skia"].split_once(", ").unwrap();
    assert!(
        manifest.contains(&format!("tiny-skia = {{ version = \"{number}\"")) && instructions.contains("AVX2")
    );
    assert!(manifest.contains(&format!("garb = {{ version = \"={}\"", versions["garb"])));
}

#[test]
#[ignore = "it needs SDL 3 and libyuv, which .ci/run installs"]
fn each_peer_offers_its_best_routes() {
    let (suite, _) = peers();
    let has = |id: &str, route: &str| {
        suite
            .cases()
            .any(|(job, case)| job.case_id(case) == id && case.routes.iter().any(|other| other.name == route))
    };
    assert!(has("scale/rgb888/libyuv", "InterpolatePlane"));
    assert!(has("copy/xrgb8888/sdl3/keyed", "as ARGB"));
    assert!(has("rotate/rgb565/libyuv/by-180", "MirrorUVPlane"));
    assert!(has("rotate/rgb565/libyuv", "SplitRotateUV, MergeUVPlane"));
    assert!(has("zoom/rgb565/libyuv", "MergeUVPlane_16 twice"));
    assert!(has("zoom/xrgb8888/libyuv/by-4", "ARGBScale by 2 twice, CopyPlane"));
    assert!(has("convert/rgb565/garb/from-xrgb8888", ""));
}

#[test]
#[ignore = "it needs SDL 2, which .ci/run installs"]
fn sdl_is_raced_on_a_games_keys_and_on_its_argb_screen() {
    use blit_harness::PixelFormat::{Argb8888, Rgb565};
    use blit_harness::{Blit, Image, Trace};

    let suite = blit_peers::load().rivals.into_iter().try_fold(Suite::new(), Suite::join).unwrap();
    let mut settings = Settings::default();
    settings.rounds = Some(1);
    for (format, opaque) in [(Rgb565, 0), (Argb8888, 0xFF00_0000)] {
        let sprite = || Image::from_fn(format, (8, 6), |x, y| opaque | ((x * y % 3) * 0x1234));
        let mut trace = Trace::new(Image::from_fn(format, (40, 20), |x, _| opaque | (x * 99))).unwrap();
        trace.push(Blit::draw("over", (4, 3), sprite()).keyed(0).amount(100_u8)).unwrap();
        trace.push(Blit::draw("over", (20, 9), sprite()).keyed(0)).unwrap();
        let file = suite.replay(vec![("frame".into(), trace)], &settings).unwrap().file;
        let sdl = file.measurements.iter().find(|time| time.backend == "sdl2").unwrap();
        assert!(sdl.parts.len() == 2 && sdl.plain_ns.is_some(), "{:?}", file.not_raced);
        let reasons = file.not_raced.iter().filter(|(id, _)| id.contains("/garb/"));
        assert_eq!(reasons.map(|(_, reason)| &**reason).collect::<Vec<_>>(), ["it has no such operation"; 2]);
    }
}
