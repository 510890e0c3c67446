//! Counts whole frames, one kind of blit at a time.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use anyhow::{Context, Result, anyhow};
use blit_measure::Backend;
use blit_measure::records::{Count, Part, TRACE};
use blit_measure::trace::{Canvas, Player, Trace};
use semihosting::io::Read;

use crate::counter::{self, Counter};
use crate::{c_kernels, jobs};

fn read_file(name: &str) -> Result<Vec<u8>> {
    let read = || {
        let mut file = semihosting::fs::File::open(alloc::ffi::CString::new(name).ok()?).ok()?;
        let (mut bytes, length) = (Vec::new(), file.metadata().ok()?.len() as usize);
        bytes.try_reserve_exact(length).ok()?;
        bytes.resize(length, 0);
        file.read_exact(&mut bytes).ok().map(|()| bytes)
    };
    read().ok_or(anyhow!("it cannot be read, or does not fit the core's memory"))
}

/// `scripts/firmware` has numbered the files, and has listed their names.
pub fn given() -> Result<impl Iterator<Item = Result<(String, Trace)>>> {
    let names: Vec<String> = String::from_utf8_lossy(&read_file("names")?).lines().map(Into::into).collect();
    Ok(names.into_iter().enumerate().map(|(index, stem)| {
        if let Some((_, draw)) =
            blit_catalogue::traces::ALL.iter().find(|(name, _)| stem.strip_prefix('/') == Some(name))
        {
            return Ok((stem[1..].into(), draw()?));
        }
        let trace = read_file(&format!("{index}")).and_then(|bytes| Trace::from_bytes(&bytes));
        let trace = trace.with_context(|| format!("cannot read the trace {stem}"))?;
        Ok((trace.name_in_results(&stem), trace))
    }))
}

pub fn count(name: &str, trace: &Trace, counter: &Counter) -> Result<Vec<Count>> {
    let player = Player::new(trace, &|request| Some(c_kernels::joined(jobs::job_for(request)?, true)))?;
    let (mut canvas, mut counts) = (Canvas::new(&player), Vec::new());
    // `default` is one of the named backends, and the others are slower.
    for backend in player.backends().into_iter().filter(|backend| Backend::from_name(backend).is_none()) {
        let mut replay = player.replay(player.choices(backend))?;
        let steps_off = replay.check(&mut canvas).with_context(|| format!("on {backend}"))?;
        let mut parts = Vec::new();
        for (kind, part) in replay.parts() {
            let cost = Counter::checked(replay.cost(&mut canvas, counter, Some(kind), counter::mark_piece))?;
            counter::mark_sample();
            parts.push(Part { cost, ..part });
        }
        let (width, height) = trace.frame().size();
        counts.extend((!parts.is_empty()).then(|| Count {
            kernel: TRACE.into(),
            format: trace.frame().format().name().into(),
            variant: name.into(),
            backend: backend.into(),
            width,
            height,
            amount: None,
            content: TRACE.into(),
            per_blit: parts.iter().map(|part| part.cost).sum(),
            modelled_cycles: None,
            error: None,
            steps_off: (!replay.is_library()).then_some(steps_off),
            parts,
        }));
    }
    Ok(counts)
}
