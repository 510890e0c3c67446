//! Two builds that were timed in turns. Each case is judged by its paired ratios.

use crate::{Finding, Verdict};

pub const DEFAULT_THRESHOLD_PERCENT: f64 = 5.0;
/// In standard deviations. It is wide because hundreds of cases are judged, and some of them again and again.
const CONFIDENCE: f64 = 3.0;
/// With fewer ratios than this, the interval would be all of them.
pub const FEWEST_RATIOS: usize = 10;

/// Where only the start of a call was stepped through, the rest may have changed. So a rise past this still fails.
const MOST_PERCENT_FOR_A_START: f64 = 200.0;

/// The median of a case's ratios, and the interval that holds the true one.
#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    pub low: f64,
    pub median: f64,
    pub high: f64,
}

impl Estimate {
    /// The interval lies between two order statistics, so it assumes nothing of the noise's shape.
    pub fn of(ratios: &[f64]) -> Option<Self> {
        let mut sorted = ratios.to_vec();
        sorted.sort_by(f64::total_cmp);
        let count = sorted.len();
        let outside = ((count as f64 - CONFIDENCE * (count as f64).sqrt()) / 2.0).max(0.0) as usize;
        let median = (sorted.get(count / 2)? * sorted[(count - 1) / 2]).sqrt();
        Some(Self { low: sorted[outside], median, high: sorted[count - 1 - outside] })
    }

    pub fn finding(self, threshold_percent: f64) -> Finding {
        let limit = 1.0 + threshold_percent / 100.0;
        match self {
            Self { low, .. } if low > limit => Finding::Slower,
            Self { high, .. } if high < 1.0 / limit => Finding::Faster,
            Self { high, .. } if high <= limit => Finding::Unchanged,
            _ => Finding::Unsure,
        }
    }

    /// When no more rounds can be taken. It is slower if it is surely slower at all, and most likely past the
    /// threshold. It is unchanged if it is most likely within the threshold, and surely within twice that.
    pub fn final_finding(self, threshold_percent: f64) -> Finding {
        let limit = 1.0 + threshold_percent / 100.0;
        let twice_the_limit = 1.0 + 2.0 * threshold_percent / 100.0;
        match self.finding(threshold_percent) {
            Finding::Unsure if self.median > limit && self.low > limit.sqrt() => Finding::Slower,
            Finding::Unsure if self.median <= limit && self.high < twice_the_limit => Finding::Unchanged,
            finding => finding,
        }
    }
}

/// What stepping through a case in both builds has shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Code {
    #[default]
    NotStepped,
    /// The same instructions ran, on as much memory and with as many accesses that split a cache line.
    Same,
    /// That holds as far as a long call was followed.
    SameStart,
    Changed,
    /// The system, or one of the builds, cannot step through code.
    CannotBeStepped,
}

/// One case in both builds.
#[derive(Clone, Debug, Default)]
pub struct PairedTimes {
    pub case: String,
    pub old_ns: Vec<f64>,
    /// The new build's time over the old one's, once for each pair of processes.
    pub ratios: Vec<f64>,
    pub code: Code,
}

impl PairedTimes {
    pub fn finding(&self, threshold_percent: f64) -> Finding {
        let estimate = Estimate::of(&self.ratios).filter(|_| self.ratios.len() >= FEWEST_RATIOS);
        let at = |percent: f64| estimate.map_or(Finding::Unsure, |estimate| estimate.final_finding(percent));
        match at(threshold_percent) {
            Finding::Slower | Finding::Unsure if self.code == Code::Same => Finding::Moved,
            Finding::Slower | Finding::Unsure if self.code == Code::SameStart => {
                match at(threshold_percent.max(MOST_PERCENT_FOR_A_START)) {
                    Finding::Unchanged => Finding::Moved,
                    too_large => too_large,
                }
            }
            finding => finding,
        }
    }

    pub fn judge(&self, threshold_percent: f64, verdict: &mut Verdict) {
        let percent = |ratio: f64| 100.0 * (ratio - 1.0);
        let cause = match self.code {
            Code::Same | Code::SameStart => {
                ". It starts with the same instructions, so look at the rest of it"
            }
            Code::Changed => ". Its instructions or the memory that they touch have changed",
            Code::NotStepped | Code::CannotBeStepped => {
                ". It could not be stepped through, so time alone decides, and the code may only have moved"
            }
        };
        verdict.finding(self.finding(threshold_percent), || match Estimate::of(&self.ratios) {
            Some(Estimate { low, high, .. }) => {
                format!(
                    "{} changed by between {:+.1}% and {:+.1}%{cause}",
                    self.case,
                    percent(low),
                    percent(high)
                )
            }
            None => self.case.clone(),
        });
    }
}
