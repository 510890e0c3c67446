//! A job's error against the real-valued blend, and a digest of its output.

mod figures;

use core::hash::Hasher;

use anyhow::Result;
use twox_hash::XxHash3_64;

use crate::prelude::*;
use crate::random::Random;
use crate::records::{Entry, Figures};
use crate::reference::Reference;
use crate::sweep::Sweep;
use crate::{Call, Case, Frame, Job, Origin, Params, Picture, geometry, repack};
use figures::Tally;

/// The largest error of the reference itself, and so of every case that passes its check to the bit.
pub fn worst_error_of_reference(job: &Job) -> Option<f64> {
    let mut tally = Tally::new(job)?;
    let Ok(()) = Sweep::of_pairs(job, false).each(|src, dst, level, params| {
        let reference = Reference::new(job, params);
        tally.add_rows([src, dst], level, params.colour, |y, s, d, results| {
            reference.run((0, y), s, d, results)
        });
        Ok::<(), core::convert::Infallible>(())
    });
    tally.figures().worst_error
}

/// The largest error of one case, without its digests.
pub fn worst_error(job: &Job, case: &Case) -> Result<Option<f64>> {
    let Some(mut tally) = Tally::new(job) else { return Ok(None) };
    Sweep::of_pairs(job, case.origin == Origin::Peer).each(|src, dst, level, params| {
        let mut out = dst.clone();
        out.apply(case, src, dst.layout.whole(), params)
            .map(|()| tally.add([src, dst, &out], level, params.colour))
    })?;
    Ok(tally.figures().worst_error)
}

/// What [`measure`] found for one job.
#[derive(Default)]
pub struct Measured {
    pub entries: Vec<Entry>,
    /// A line for each of the library's backends whose output differs from its first one's.
    pub disagreements: Vec<String>,
}

pub fn measure(job: &Job) -> Result<Measured> {
    let (ours, others): (Vec<&Case>, Vec<&Case>) =
        job.cases.iter().partition(|case| case.origin == Origin::Library);
    let (mut entries, mut disagreements) = (Vec::new(), Vec::new());
    for cases in core::iter::once(&ours[..]).chain(others.chunks(1)).filter(|cases| !cases.is_empty()) {
        let (digests, figures) = measure_cases(job, cases)?;
        // Peers take only plain frames.
        let geometries =
            if cases[0].origin == Origin::Peer { Vec::new() } else { geometry_digests(job, cases)? };
        for digests in [&digests, &geometries] {
            for (case, digest) in cases.iter().zip(digests).filter(|(_, digest)| **digest != digests[0]) {
                let (id, first) = (job.case_id(case), &cases[0].backend);
                disagreements.push(format!("{id}: digest {digest}, but {first} gives {}", digests[0]));
            }
        }
        let is_ours = cases[0].origin == Origin::Library;
        entries.push(Entry {
            kernel: job.kernel.name.into(),
            format: job.format.name().into(),
            variant: job.variant.to_string(),
            backend: if is_ours { String::new() } else { cases[0].backend.clone() },
            digest: digests[0].clone(),
            geometry: geometries.first().cloned(),
            // The gap follows from the kernel's own levels, which other code need not have.
            figures: figures
                .map(|figures| Figures { level_gap: figures.level_gap.filter(|_| is_ours), ..figures }),
        });
    }
    Ok(Measured { entries, disagreements })
}

/// Each case's digest, and the first one's figures.
fn measure_cases(job: &Job, cases: &[&Case]) -> Result<(Vec<String>, Option<Figures>)> {
    let is_peer = cases[0].origin == Origin::Peer;
    let (mut hashers, mut out) = (vec![XxHash3_64::new(); cases.len()], Picture::default());
    // The first case runs last, so that its output is what stays.
    let mut run_all = |src: &Picture, dst: &Picture, params: &Params, out: &mut Picture| -> Result<()> {
        let (planes, regions) = (repack::planes(job, src.frame()), [dst.layout.whole()]);
        let call = Call::in_place(src.frame(), dst.layout, &regions, params).with_planes(&planes);
        for (case, hasher) in cases.iter().zip(&mut hashers).rev() {
            out.bytes.clone_from(&dst.bytes);
            out.layout = dst.layout;
            (case.routes[0].bind)(call)?(&mut out.bytes)?;
            hasher.write(&out.bytes);
        }
        Ok(())
    };

    let (mut random, levels) = (Random::new(job, 0, is_peer), job.kernel.checked_levels());
    let height = (256 / levels.len() as u32).max(8);
    for level in levels {
        let scene = random.scene((132, height), false, job.params_at(level));
        run_all(&scene.src, &scene.dst, &scene.params, &mut out)?;
    }
    let mut tally = Tally::new(job);
    if let Some(tally) = &mut tally {
        Sweep::of_pairs(job, is_peer).each(|src, dst, level, params| -> Result<()> {
            run_all(src, dst, params, &mut out)?;
            tally.add([src, dst, &out], level, params.colour);
            if level == job.kernel.amount.timed {
                tally.add_drift(cases[0], src, dst, params)?;
            }
            Ok(())
        })?;
    }
    Ok((in_hex(&hashers), tally.map(Tally::figures)))
}

fn in_hex(hashers: &[XxHash3_64]) -> Vec<String> {
    hashers.iter().map(|hasher| format!("{:016x}", hasher.finish())).collect()
}

/// Each case's digest on the frames of [`geometry`], padding and all.
fn geometry_digests(job: &Job, cases: &[&Case]) -> Result<Vec<String>> {
    let mut hashers = vec![XxHash3_64::new(); cases.len()];
    let (mut src_room, mut out_room) = (Vec::new(), Vec::new());
    geometry::each(job, cases[0].needs_aligned_pixels, |scene, [src_offset, out_offset]| -> Result<()> {
        let src = Frame { bytes: placed(&mut src_room, &scene.src.bytes, src_offset), ..scene.src.frame() };
        let (planes, regions) = (repack::planes(job, src), [scene.region]);
        let call = Call::in_place(src, scene.dst.layout, &regions, &scene.params).with_planes(&planes);
        for (case, hasher) in cases.iter().zip(&mut hashers) {
            let out = placed(&mut out_room, &scene.dst.bytes, out_offset);
            (case.routes[0].bind)(call)?(out)?;
            hasher.write(out);
        }
        Ok(())
    })?;
    Ok(in_hex(&hashers))
}

/// A copy of `bytes` in `room`, which starts `offset` bytes past an aligned address.
fn placed<'a>(room: &'a mut Vec<u8>, bytes: &[u8], offset: usize) -> &'a mut [u8] {
    room.resize(room.len().max(bytes.len() + 2 * geometry::ALIGNMENT), 0);
    let start = room.as_ptr().align_offset(geometry::ALIGNMENT) + offset;
    let copy = &mut room[start..][..bytes.len()];
    copy.copy_from_slice(bytes);
    copy
}
