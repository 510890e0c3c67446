//! Holds each case to the reference on the target, at every alignment and in narrow rows.

use alloc::format;
use alloc::vec::Vec;

use anyhow::{Result, anyhow};
use blit_measure::random::Random;
use blit_measure::verify::Verifier;
use blit_measure::{Call, Frame, Job, Origin};

const SEED: u64 = 1;
const WIDEST: u32 = 40;

fn at_offset(bytes: &[u8], offset: usize) -> Vec<u8> {
    [&[0; 8][..offset], bytes].concat()
}

pub fn on_random_frames(job: &Job) -> Result<()> {
    let mut random = Random::new(job, SEED, false);
    for turn in 0..2 * (WIDEST + 1) {
        random.is_aligned = turn % 3 != 0;
        let scene = random.small_scene(turn / 2);
        let step = if random.is_aligned { 2 } else { 1 };
        let [src_offset, out_offset] = [0; 2].map(|_| random.below(4) as usize * step);
        let src_bytes = at_offset(&scene.src.bytes, src_offset);
        let mut out_bytes = at_offset(&scene.dst.bytes, out_offset);
        let out = &mut out_bytes[out_offset..];
        let src = Frame { bytes: &src_bytes[src_offset..], ..scene.src.frame() };
        let regions = [scene.region];
        let third = (turn % 2 == 1).then(|| scene.dst.frame());
        let call = Call { dst: third, ..Call::in_place(src, scene.dst.layout, &regions, &scene.params) };
        let mut verifier = Verifier::new(job, call, scene.dst.frame());
        // The `default` case runs the code of one of these, but takes only top-down frames.
        for case in job.cases.iter().filter(|case| case.origin == Origin::Library && !case.in_place_only) {
            verifier.reset(out);
            (case.routes[0].bind)(call)?(out)?;
            let context = || {
                format!(
                    "{} at width {} and amount {}",
                    job.case_id(case),
                    scene.region.width,
                    scene.params.amount
                )
            };
            verifier.judge(out, None).map_err(|fault| anyhow!("{}: {fault}", context()))?;
        }
    }
    Ok(())
}
