//! From the rounds of one route to its time.

use crate::prelude::*;

/// The fewest rounds that a time is taken from, if there are that many.
pub const QUIET_SAMPLES: usize = 5;

/// The middle value, or the upper of two. `values` must not be empty.
pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Other work on the machine only ever adds time, and often for seconds on end. A share of the rounds, and not a
/// number of them, keeps a long run from finding luckier ones than a short run does.
fn quietest(samples: &[f64], fewest: usize) -> Vec<f64> {
    let mut quiet = samples.to_vec();
    quiet.sort_by(f64::total_cmp);
    quiet.truncate(fewest.max(samples.len() / 4));
    quiet
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Summary {
    /// Of the quietest quarter of the samples.
    pub median: f64,
    /// Their median absolute deviation.
    pub deviation: f64,
    /// How far the times from the earlier and the later half of the samples are apart, as a share of the lesser.
    pub drift: f64,
}

impl Summary {
    /// The samples must be in the order in which they were taken, and there must be one.
    pub fn of(samples: &[f64]) -> Self {
        let quiet = quietest(samples, QUIET_SAMPLES);
        let typical = median(quiet.clone());
        let (earlier, later) = samples.split_at(samples.len() / 2);
        let time = |half: &[f64]| median(quietest(half, 1));
        Self {
            median: typical,
            deviation: median(quiet.iter().map(|sample| (sample - typical).abs()).collect()),
            drift: if earlier.is_empty() { 0.0 } else { drift_between(time(earlier), time(later)) },
        }
    }
}

/// It is rounded, as files hold it.
pub fn drift_between(first: f64, second: f64) -> f64 {
    libm::round(1e3 * (first - second).abs() / first.min(second).max(1.0)) / 1e3
}
