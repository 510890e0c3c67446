//! Times each case through criterion. A sample is taken as a round is: on its own pages, once the machine has settled, and
//! by its fastest call.

use std::time::Duration;

use anyhow::Result;
use blit_host::clock::WallClock;
use blit_measure::records::Measurement;
use blit_measure::timing::{Buffers, Clock, Trial, drift_between};
use criterion::Criterion;

use crate::cases;

/// criterion's figure is a second time of the same code, so it adds to the drift of each of `measurements`.
pub fn offer(
    criterion: &mut Criterion,
    trials: &[Trial<'_>],
    buffers: &mut Buffers<'_>,
    measurements: &mut [Measurement],
) -> Result<()> {
    for (trial, case) in trials.iter().flat_map(|trial| trial.cases.iter().map(move |case| (trial, case))) {
        let work = trial.work();
        let measurement =
            measurements.iter_mut().find(|other| other.work == work && other.backend == case.backend);
        let usual = measurement.as_ref().map(|measurement| measurement.median_ns);
        let (mut samples, mut all_calls, mut total, mut outcome) = (0, 0.0, 0.0, Ok(()));
        let mut sample = |calls: u64| -> Result<f64> {
            samples += 1;
            let mut loaded = buffers.load_for_round(trial, samples);
            let mut timer = loaded.timer(&case.routes[0], &WallClock)?;
            timer.settle(usual, WallClock.patience())?;
            let cost = timer.least_of(calls)? * calls as f64;
            (all_calls, total) = (all_calls + calls as f64, total + cost);
            Ok(cost)
        };
        criterion.bench_function(&cases::id(trial, case), |bencher| {
            bencher.iter_custom(|calls| {
                // criterion cannot leave a case that it has started.
                let cost = sample(calls).map_err(|error| outcome = Err(error));
                Duration::from_nanos(cost.unwrap_or(1e9) as u64)
            });
        });
        outcome?;
        if let Some(measurement) = measurement.filter(|_| samples > 0) {
            measurement.drift =
                measurement.drift.max(drift_between(total / all_calls, measurement.median_ns));
        }
    }
    Ok(())
}
