//! Every view of Blitbench's results. The terminal, the HTML page and the browser share these tables and
//! sentences, so they cannot disagree. `blit-judge` decides what they say.
//!
//! This crate is internal to the suite and has no stable API.
#![doc(hidden)]
#![forbid(unsafe_code)]

mod accuracy_tables;
mod across_cpus;
pub mod advice;
mod answer;
mod backends;
pub mod changes;
mod counts;
pub mod messages;
mod overview;
mod rivals;
mod run_tables;
pub mod table;
mod traces;
pub mod warnings;

pub use accuracy_tables::accuracy_sheet;
pub use across_cpus::{cases_by_cpu, cases_on_panel, description};
pub use answer::{answer, marked_name, plugin_standings, rank_among};
pub use backends::backends_by_cpu;
pub use counts::{count_sheet, count_tables};
pub use overview::{advice_in_all, headline_run, overview};
pub use run_tables::{run_sheet, why_no_leads};
pub use traces::{counted_trace_sheet, trace_lines, trace_sheet, traces_by_cpu};
