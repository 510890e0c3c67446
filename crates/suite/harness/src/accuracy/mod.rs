//! Each kernel's error against the real-valued blend, and a digest of its output.

mod baseline;
mod figures;
mod sheet;

use std::fmt;

use anyhow::Result;
use blit_catalogue::{Case, Job, Origin, Params};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use crate::check::random::Random;
use crate::files::SCHEMA;
use crate::picture::Picture;
use crate::progress;
use crate::sweep::Sweep;
pub use figures::Figures;
use figures::Tally;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub kernel: String,
    pub format: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub variant: String,
    /// A peer's or a custom backend's name. The library's backends share an entry that has none.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub backend: String,
    pub digest: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub figures: Option<Figures>,
}

impl Entry {
    pub fn id(&self) -> String {
        format!("{}/{}/{}", self.kernel, self.format, self.variant).trim_end_matches('/').into()
    }
}

/// The outcome of [`Suite::accuracy`](crate::Suite::accuracy). It prints as tables.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Accuracy {
    schema: u64,
    #[doc(hidden)]
    pub entries: Vec<Entry>,
    /// A line for each of the library's backends whose output differs from its first one's.
    #[doc(hidden)]
    #[serde(skip)]
    pub disagreements: Vec<String>,
    #[serde(skip)]
    is_filtered: bool,
}

impl fmt::Display for Accuracy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.sheet().fmt(f)
    }
}

pub(crate) fn measure(jobs: &[Job], is_filtered: bool) -> Result<Accuracy> {
    let bar = progress::bar("measuring accuracy", jobs.len());
    let measured = jobs.par_iter().with_max_len(1).map(measure_job).inspect(|_| bar.inc(1));
    let (entries, disagreements): (Vec<_>, Vec<_>) =
        measured.collect::<Result<Vec<_>>>()?.into_iter().unzip();
    Ok(Accuracy {
        schema: SCHEMA,
        entries: entries.concat(),
        disagreements: disagreements.concat(),
        is_filtered,
    })
}

fn measure_job(job: &Job) -> Result<(Vec<Entry>, Vec<String>)> {
    let (ours, others): (Vec<&Case>, Vec<&Case>) =
        job.cases.iter().partition(|case| case.origin == Origin::Library);
    let (mut entries, mut disagreements) = (Vec::new(), Vec::new());
    for cases in std::iter::once(&ours[..]).chain(others.chunks(1)).filter(|cases| !cases.is_empty()) {
        let (digests, figures) = measure_cases(job, cases)?;
        for (case, digest) in cases.iter().zip(&digests).filter(|(_, digest)| **digest != digests[0]) {
            let (id, first) = (job.case_id(case), &cases[0].backend);
            disagreements.push(format!("{id}: digest {digest}, but {first} gives {}", digests[0]));
        }
        let is_ours = cases[0].origin == Origin::Library;
        entries.push(Entry {
            kernel: job.kernel.name.into(),
            format: job.format.name().into(),
            variant: job.variant.clone(),
            backend: if is_ours { String::new() } else { cases[0].backend.clone() },
            digest: digests[0].clone(),
            // The gap follows from the kernel's own levels, which other code need not have.
            figures: figures
                .map(|figures| Figures { level_gap: figures.level_gap.filter(|_| is_ours), ..figures }),
        });
    }
    Ok((entries, disagreements))
}

/// Each case's digest, and the first one's figures.
fn measure_cases(job: &Job, cases: &[&Case]) -> Result<(Vec<String>, Option<Figures>)> {
    let is_peer = cases[0].origin == Origin::Peer;
    let (mut hashers, mut out) = (vec![Xxh3::new(); cases.len()], Picture::default());
    // The first case runs last, so that its output is what stays.
    let mut run_all = |src: &Picture, dst: &Picture, params: &Params, out: &mut Picture| -> Result<()> {
        for (case, hasher) in cases.iter().zip(&mut hashers).rev() {
            out.bytes.clone_from(&dst.bytes);
            out.layout = dst.layout;
            out.apply(case, src, dst.layout.whole(), params)?;
            hasher.update(&out.bytes);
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
    Ok((
        hashers.iter().map(|hasher| format!("{:016x}", hasher.digest())).collect(),
        tally.map(Tally::figures),
    ))
}
