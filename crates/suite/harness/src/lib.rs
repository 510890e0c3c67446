//! Checks, accuracy figures and timings for Blitbench's kernels, and for your own.
//!
//! [`Suite::register`] makes a row function one more backend of a kernel and format. It then gets
//! what the built-in ones get, and each outcome prints as a table.
//!
//! ```
//! use blit_harness::{Custom, Row, Suite};
//!
//! fn add(row: Row<'_>) {
//!     row.dst.iter_mut().zip(row.src).for_each(|(d, s)| *d = d.saturating_add(*s));
//! }
//!
//! let suite = Suite::new().register(Custom::new("add", "rgb888", "mine", add))?.filter("/mine$")?;
//! assert!(suite.check(1).passed());
//! # Ok::<(), anyhow::Error>(())
//! ```
//!
//! # Gating your function's output
//! Keep a baseline with [`Accuracy::write`], and have a test fail on any of
//! [`Accuracy::differences_from`] it. That catches a change of output even inside the tolerance.
//!
//! A function that crashes, exits or hangs for 30 seconds ends the process with status 1, and is named.
//!
//! # Timing a whole frame
//! A [`Trace`] is the list of one frame's blits. [`Suite::replay`] times it, and [`Trace::to_bytes`] gives the
//! file for `blitbench run --trace`.
//!
//! ```
//! use blit_harness::{Blit, Image, PixelFormat, Settings, Suite, Trace};
//!
//! let mut trace = Trace::new(Image::from_fn(PixelFormat::Rgb565, (320, 240), |_, _| 0))?;
//! trace.push(Blit::fade("fill", (0, 0), (320, 240)).colour(0x001F))?;
//! let glyph = Image::from_fn(PixelFormat::A8, (8, 12), |x, _| 36 * x);
//! trace.push(Blit::draw("mask", (10, 10), glyph).colour(0xFFFF))?;
//!
//! let mut settings = Settings::default();
//! settings.rounds = Some(5);
//! let results = Suite::new().replay(vec![("menu".into(), trace)], &settings)?;
//! assert!(results.timings().iter().any(|timing| timing.id == "trace/rgb565/default/menu"));
//! # Ok::<(), anyhow::Error>(())
//! ```
//!
//! # Features
//! `builtin`, on by default, has the library's own cases. With `default-features = false`, a suite
//! holds only what you register, and builds in a fraction of the time.

mod accuracy;
mod custom;
mod results;
mod settings;
mod suite;

pub use accuracy::{Accuracy, ErrorFigures};
#[doc(inline)]
pub use blit_host::check::Checked;
#[doc(inline)]
pub use blit_measure::PixelFormat;
#[doc(inline)]
pub use blit_measure::trace::{Blit, Image, Trace};
pub use custom::{Custom, Row};
pub use results::{Results, Timing};
pub use settings::Settings;
pub use suite::Suite;

use blit_catalogue::Family;
use blit_measure::Job;

/// A paint can do most jobs, so its families come last.
#[doc(hidden)]
#[cfg(feature = "builtin")]
pub const FAMILIES: &[Family] = &[
    blit_jobs_classics::family,
    blit_jobs_rare_classics::family,
    blit_jobs_fades::family,
    blit_jobs_rare_fades::family,
    blit_jobs_alpha::family,
    blit_jobs_rare_alpha::family,
    blit_jobs_conversions::family,
    blit_jobs_paints::family,
    blit_jobs_rare_paints::family,
];
#[doc(hidden)]
#[cfg(not(feature = "builtin"))]
pub const FAMILIES: &[Family] = &[];

#[doc(hidden)]
pub fn jobs() -> Vec<Job> {
    blit_catalogue::jobs(FAMILIES)
}
