//! Every view of Blitbench's results. Each figure and sentence is computed here once, so that the
//! terminal, the HTML page and the browser cannot disagree.
//!
//! This crate is internal to the suite and has no stable API.
#![doc(hidden)]
#![forbid(unsafe_code)]

mod accuracy_tables;
mod across_cpus;
mod advice;
mod answer;
mod before_after;
mod contest;
mod counts;
mod cpu_names;
mod errors;
mod judgement;
mod lineup;
mod losses;
mod overview;
mod run;
mod run_tables;
pub mod table;
pub mod versus;

pub use accuracy_tables::accuracy_sheet;
pub use across_cpus::{
    Standing, best_backends, cases_by_cpu, rank_table, ranked_cpus, standings, techniques_by_cpu,
};
pub use advice::Advice;
pub use answer::{answer, standing_among};
pub use before_after::{BeforeAfter, DEFAULT_THRESHOLD_PERCENT};
pub use contest::{Contest, Contests};
pub use counts::{COUNT_THRESHOLD_PERCENT, count_sheet, count_table, count_tables_for_people, judge_counts};
pub use errors::Errors;
pub use judgement::{Finding, Judgement, Outcome};
pub use lineup::{Entrant, Lineup, Pick, Setting};
pub use losses::losses;
pub use overview::overview;
pub use run::{Run, named_runs};
pub use run_tables::{backend_columns, rivals_table, run_sheet};
