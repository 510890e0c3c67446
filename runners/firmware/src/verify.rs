//! Holds each case to the reference on the target, at every alignment and in narrow rows.

use alloc::vec::Vec;
use core::hint::black_box;

use anyhow::{Result, anyhow};
use blit_measure::random::{Random, Scene};
use blit_measure::verify::{Verifier, WROTE_TO_SOURCE};
use blit_measure::{Call, Case, DEFAULT_BACKEND, Frame, Job, Origin, Params, Probe, repack, special};

const SEED: u64 = 1;
const WIDEST: u32 = 40;

fn at_offset(bytes: &[u8], offset: usize) -> Vec<u8> {
    [&[0; 8][..offset], bytes].concat()
}

/// Holds these cases to the reference on one scene, whose frames start at these offsets.
fn judge(
    job: &Job,
    cases: &[&Case],
    scene: &Scene,
    [src_offset, out_offset]: [usize; 2],
    in_place: bool,
) -> Result<()> {
    let src_bytes = at_offset(&scene.src.bytes, src_offset);
    let mut out_bytes = at_offset(&scene.dst.bytes, out_offset);
    let out = &mut out_bytes[out_offset..];
    let src = Frame { bytes: &src_bytes[src_offset..], ..scene.src.frame() };
    let regions = [scene.region];
    let third = (!in_place).then(|| scene.dst.frame());
    let planes = repack::planes(job, src);
    let call = Call {
        dst: third,
        probe: Some(&Probe { always_streams: scene.region.width % 2 == 1, ..Probe::default() }),
        ..Call::in_place(src, scene.dst.layout, &regions, &scene.params).with_planes(&planes)
    };
    let verifier = Verifier::new(job, Call { src: scene.src.frame(), ..call }, scene.dst.frame());
    let inputs = call.inputs().map(<[u8]>::to_vec);
    for case in cases {
        verifier.reset(out);
        (case.routes[0].bind)(call)?(out)?;
        let is_source_intact = black_box(call.inputs()) == inputs;
        let outcome =
            if is_source_intact { verifier.judge(out, case.tolerance) } else { Err(WROTE_TO_SOURCE.into()) };
        let (width, amount) = (scene.region.width, scene.params.amount);
        outcome.map_err(|fault| {
            anyhow!("{} at width {width} and amount {amount}: {fault}", job.case_id(case))
        })?;
    }
    Ok(())
}

pub fn library_on_random_frames(job: &Job) -> Result<()> {
    let mut random = Random::new(job, SEED, false);
    // The `default` case runs the code of one of the others, but takes only top-down frames.
    let cases =
        job.cases.iter().filter(|case| case.origin == Origin::Library && case.backend != DEFAULT_BACKEND);
    let cases: Vec<&Case> = cases.collect();
    for turn in 0..2 * (WIDEST + 1) {
        random.is_aligned = turn % 3 != 0;
        let scene = random.small_scene(turn / 2);
        let step = if random.is_aligned { 2 } else { 1 };
        let offsets = [0; 2].map(|_| random.below(4) as usize * step);
        judge(job, &cases, &scene, offsets, turn % 2 == 0 || cases.iter().any(|case| case.in_place_only))?;
    }
    Ok(())
}

/// Holds a user's function to its tolerance at every narrow width and every amount, and returns the least
/// tolerance with which it passes. It is 0 for other cases.
pub fn plugin_on_random_frames(job: &Job, case: &Case) -> Result<u32> {
    if case.origin != Origin::Custom {
        return Ok(0);
    }
    let within = |tolerance: Option<u32>| {
        let cases = [&Case { tolerance, ..case.clone() }];
        let mut random = Random::new(job, SEED, false);
        random.is_aligned = true;
        for width in 0..=WIDEST {
            let offsets =
                [job.source_bytes(), job.format.bytes()].map(|bytes| bytes * random.below(2) as usize);
            judge(job, &cases, &random.small_scene(width), offsets, true)?;
        }
        for params in special::keys_and_colours(job, false) {
            for (amount, &size) in special::amounts(job)
                .into_iter()
                .flat_map(|amount| special::ODD_SIZES.iter().map(move |size| (amount, size)))
            {
                let layouts = random.layouts(size, true);
                judge(
                    job,
                    &cases,
                    &random.scene_on(layouts, Params { amount, ..params.clone() }),
                    [0, 0],
                    true,
                )?;
            }
        }
        job.kernel.checked_levels().into_iter().try_for_each(|level| {
            judge(job, &cases, &random.scene((67, 3), true, job.params_at(level)), [0, 0], true)
        })
    };
    within(case.tolerance)?;
    let most = case.tolerance.unwrap_or(0);
    Ok((0..most).find(|&steps| within(Some(steps)).is_ok()).unwrap_or(most))
}
