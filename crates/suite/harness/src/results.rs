//! The outcome of a run.

use std::fmt;
use std::path::Path;

use anyhow::Result;
use blit_host::files::{self, Kind};
use blit_host::timing::Timed;
use blit_judge::{Errors, Verdict};
use blit_measure::records::{Measurement, ResultFile};
use blit_report::table::Sheet;
use serde::{Deserialize, Serialize};

/// The outcome of [`Suite::run`](crate::Suite::run). It prints as tables, and ends with the answer.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Results {
    #[doc(hidden)]
    pub file: ResultFile,
    #[serde(skip)]
    failures: Vec<String>,
    #[doc(hidden)]
    #[serde(skip)]
    pub verdict: Verdict,
}

/// The time of one case on one piece of work.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Timing {
    /// `kernel/format/backend`, then the variant if there is one.
    pub id: String,
    /// The width and the height of one blit.
    pub size: (u32, u32),
    /// Whether the destination was also the output.
    pub in_place: bool,
    /// What the pixels were, such as `noise`.
    pub content: String,
    /// The nanoseconds of one blit.
    pub nanoseconds: f64,
    /// The nanoseconds of the fastest loop that only moves the same bytes.
    pub floor_nanoseconds: f64,
}

impl Results {
    /// A line for each case that gave a wrong output, and so was not timed.
    pub fn failures(&self) -> &[String] {
        &self.failures
    }

    /// Every time that was taken.
    pub fn timings(&self) -> Vec<Timing> {
        let timing = |measurement: &Measurement| Timing {
            id: measurement.work.id().on(&measurement.backend).to_string(),
            size: (measurement.work.width, measurement.work.height),
            in_place: measurement.work.in_place,
            content: measurement.work.content.clone(),
            nanoseconds: measurement.median_ns,
            floor_nanoseconds: measurement.floor_ns,
        };
        self.file.measurements.iter().map(timing).collect()
    }

    /// Writes a result file for `blitbench compare` and `blitbench report`, whole or not at all.
    ///
    /// # Errors
    /// A path that cannot be written, or that holds another kind of Blitbench file.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<()> {
        files::write_json(path.as_ref(), Kind::Results, self)
    }

    pub(crate) fn new(Timed { file, verdict }: Timed) -> Self {
        Self { file, failures: verdict.alarms(), verdict }
    }

    /// The full tables, and how the cases' checks came out.
    #[doc(hidden)]
    pub fn sheet(&self) -> Sheet {
        let has_kernels = self.file.measurements.iter().any(|measurement| !measurement.work.is_trace());
        let mut sheet = blit_report::run_sheet(&self.file);
        if !has_kernels {
            sheet.notes.clear();
        }
        sheet.notes.extend(self.verdict.lines());
        sheet
    }

    #[doc(hidden)]
    pub fn answer(&self) -> Sheet {
        let mut answer = blit_report::answer(&self.file, &Errors::default());
        answer.append(blit_report::trace_sheet(&self.file));
        answer.advice.extend(blit_report::plugin_standings(&self.file));
        let count = self.failures.len();
        answer.notes.extend(
            (count > 0).then(|| {
                format!("FAILED: {count} cases were wrong and were not timed. They are named above.")
            }),
        );
        answer
    }
}

impl fmt::Display for Results {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n{}", self.sheet(), self.answer())
    }
}
