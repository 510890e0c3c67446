//! Checks the answer's kernels against the reference, and times them.

use std::cell::RefCell;

use anyhow::{Context, Result};
use blit_adapter::{blend, fade};
use blit_catalogue::facts::*;
use blit_catalogue::listing::plain;
use blit_jobs_classics::tables;
use blit_kernels::{Average, Dim, Float, Format, Halve, Lerp, Packed, Rgb565 as F, Scale, Shift16, StepDown};
use blit_measure::records::Measurement;
use blit_measure::timing::{Buffers, Clock, Rounds, Scope, Trial, Workload, plan};
use blit_measure::{Backend, Job};

use crate::milliseconds;

/// A browser's clock may step by a whole millisecond, so calls are batched until a step hardly counts.
struct BrowserClock {
    step_ns: f64,
}

impl BrowserClock {
    fn new() -> Self {
        let now = || milliseconds();
        let next_after = |time: f64| std::iter::repeat_with(now).find(|&now| now > time).unwrap_or(time);
        let step = || {
            let start = next_after(milliseconds());
            next_after(start) - start
        };
        Self { step_ns: 1e6 * (0..5).map(|_| step()).fold(f64::MAX, f64::min) }
    }
}

impl Clock for BrowserClock {
    fn measure(&self, work: &mut dyn FnMut()) -> f64 {
        let start = milliseconds();
        work();
        1e6 * (milliseconds() - start)
    }

    fn shortest_sample(&self) -> f64 {
        (20.0 * self.step_ns).max(3e6)
    }

    fn round(&self) -> f64 {
        0.0
    }

    fn step(&self) -> f64 {
        self.step_ns
    }
}

fn jobs() -> Vec<Job> {
    let job = |kernel| plain(kernel, F::ID);
    let mut jobs = vec![
        blend::<F, F, _>(&job(LERP), |p| Lerp::new(p.level())),
        blend::<F, F, _>(&job(PACKED), |p| Packed::new(p.level())),
        blend::<F, F, _>(&job(AVERAGE), |_| Average),
        blend::<F, F, _>(&job(HALVE), |_| Halve),
        blend::<F, F, _>(&job(SHIFT16), |p| Shift16::new(p.level())),
        tables::lookup::<F>(&job(LOOKUP)),
        blend::<F, F, _>(&job(FLOAT), |p| Float::new(p.amount)),
        fade::<F, _>(&job(DIM), |p| Dim::new(p.level())),
        fade::<F, _>(&job(SCALE), |p| Scale::new(p.amount as u16)),
        fade::<F, _>(&job(STEP_DOWN), |p| StepDown::new(p.level())),
    ];
    // wasm has no barrier to the vectoriser, so only a module without SIMD is sure to be scalar.
    let belongs_here = |backend: &str| {
        Backend::from_name(backend).is_some_and(Backend::is_without_vectors)
            != cfg!(target_feature = "simd128")
    };
    jobs.iter_mut().for_each(|job| {
        job.cases.retain(|case| belongs_here(&case.backend) && case.backend != Backend::Autovec.name())
    });
    jobs
}

struct Bench {
    trials: Vec<Trial<'static>>,
    buffers: Buffers<'static>,
    clock: BrowserClock,
}

thread_local!(static BENCH: RefCell<Option<Bench>> = const { RefCell::new(None) });

/// Returns the number of turns in a round.
pub fn prepare() -> Result<usize> {
    let mut trials = plan(jobs().leak(), &Scope { workloads: &[Workload::FRAME], ..Scope::default() });
    trials.retain(Trial::is_in_answer);
    let buffers = Buffers::new(&trials, Workload::FRAME.size, None)?;
    let turns = trials.len();
    BENCH.set(Some(Bench { trials, buffers, clock: BrowserClock::new() }));
    Ok(turns)
}

pub fn take_turn(index: usize) -> Result<Vec<Measurement>> {
    BENCH.with_borrow_mut(|bench| {
        let Bench { trials, buffers, clock } = bench.as_mut().context("nothing was prepared")?;
        let mut rounds = Rounds::new(trials.get(index..=index).context("there is no such turn")?);
        rounds.take_turn(0, buffers, clock, &mut |_| {})?;
        rounds.failures.pop().map_or(Ok(()), Err)?;
        Ok(rounds.measurements())
    })
}
