//! Each peer does the job that it is timed on, within its tolerance.

use blit_harness::{Settings, Suite};
use blit_measure::Origin;

fn peers() -> (Suite, blit_peers::LoadedPeers) {
    let mut jobs = blit_harness::jobs();
    let loaded = blit_peers::join(&mut jobs);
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
    assert!(has("copy/xrgb8888/sdl3/keyed", "sprite"));
    assert!(has("convert/rgb565/garb/from-xrgb8888", ""));
}
