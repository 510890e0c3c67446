use blit_judge::{Groups, Run};

use crate::support::run;

#[test]
fn a_lead_is_the_default_backends_with_its_best_route() {
    let mut raced = run(
        "A",
        &[
            ("over", "avx2", 1.0, 1.0),
            ("over", "default", 8.0, 1.0),
            ("over", "sdl3", 4.0, 1.0),
            ("over", "default", 2.0, 1.0),
        ],
    );
    raced.results.measurements[3].work.variant = "prepared".into();
    let lead = |run: &Run| {
        let groups = Groups::of(&run.results);
        groups.lead(&groups.all[0])
    };
    assert_eq!(lead(&raced), Some(2.0));
    let losses = blit_judge::losses(std::slice::from_ref(&raced), &[]);
    assert_eq!((losses[0].lead, losses[0].note.as_deref()), (0.5, Some("As prepared, the lead is 2.00")));
    raced.results.measurements.pop();
    assert_eq!(lead(&raced), Some(0.5));
    raced.results.build.kernels = Some(3);
    assert_eq!(lead(&raced), None);
}

#[test]
fn premultiplying_is_set_up_only_where_it_gives_the_same_bits() {
    let lead = |kernel: &'static str, format: &str| {
        let timed =
            [(kernel, "default", 8.0, 1.0), (kernel, "libyuv", 4.0, 1.0), (kernel, "default", 2.0, 1.0)];
        let mut raced = run("A", &timed);
        let variants = ["from-argb8888", "from-argb8888", "from-argb8888-premul"];
        for (time, variant) in raced.results.measurements.iter_mut().zip(variants) {
            (time.work.format, time.work.variant) = (format.into(), variant.into());
        }
        let groups = Groups::of(&raced.results);
        groups.lead(&groups.all[0])
    };
    let leads = [lead("add", "xrgb8888"), lead("add", "rgb565"), lead("over", "xrgb8888")];
    assert_eq!(leads, [Some(2.0), Some(0.5), Some(0.5)]);
}
