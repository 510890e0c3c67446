//! Reading and writing the suite's files.

mod output;
mod read;

pub use output::{Output, write_json};
pub(crate) use read::files_in;
pub use read::{Recorded, decode_text, read_json, read_recorded, read_results};

/// What a file is. One kind never replaces another of Blitbench's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Results,
    Baseline,
    Counts,
    Picture,
    Trace,
    /// A page or a chart.
    Report,
}

impl Kind {
    const JSON: [Self; 3] = [Self::Results, Self::Baseline, Self::Counts];

    fn name(self) -> &'static str {
        match self {
            Self::Results => "result file",
            Self::Baseline => "accuracy baseline",
            Self::Counts => "count file",
            Self::Picture => "picture",
            Self::Trace => "trace",
            Self::Report => "report",
        }
    }

    /// The top-level key that tells it from other JSON.
    fn key(self) -> &'static str {
        match self {
            Self::Results => "measurements",
            Self::Baseline => "entries",
            Self::Counts => "counts",
            Self::Picture | Self::Trace | Self::Report => "",
        }
    }
}
