//! Each peer does the job that it is timed on, within its tolerance.

use blit_catalogue::Origin;
use blit_harness::{Settings, Suite};

fn peers() -> (Suite, blit_peers::Attendance) {
    let mut jobs = blit_catalogue::jobs();
    let attendance = blit_peers::join(&mut jobs);
    jobs.iter_mut().for_each(|job| job.cases.retain(|case| case.origin == Origin::Peer));
    jobs.retain(|job| !job.cases.is_empty());
    (Suite::from_jobs(jobs), attendance)
}

#[test]
fn the_peers_that_are_installed_pass_their_checks() {
    let (suite, attendance) = peers();
    assert!(attendance.versions.contains_key("tiny-skia"));
    assert_eq!(attendance.versions.len() + attendance.absent.len(), 5);
    let checked = blit_harness::check::run(suite.jobs(), 1, blit_harness::check::Depth::Quick);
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
fn tiny_skias_stated_version_is_the_manifests() {
    let version = &peers().1.versions["tiny-skia"];
    assert!(include_str!("../Cargo.toml").contains(&format!("tiny-skia = {{ version = \"{version}\"")));
}
