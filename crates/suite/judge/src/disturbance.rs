//! The one rule for a disturbed run: some time in it is not steady.

use blit_measure::records::{Measurement, ResultFile};

pub struct Disturbance<'a> {
    /// How many of the run's times are not steady.
    pub count: usize,
    pub worst: &'a Measurement,
}

impl<'a> Disturbance<'a> {
    pub fn of(results: &'a ResultFile) -> Option<Self> {
        let unsteady = || results.measurements.iter().filter(|time| !time.is_steady());
        let worst = unsteady().max_by(|a, b| a.spread().total_cmp(&b.spread()))?;
        Some(Self { count: unsteady().count(), worst })
    }
}
