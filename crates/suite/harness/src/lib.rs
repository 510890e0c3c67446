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
//! The items on this page are stable. The hidden modules serve the suite's other crates, and may change.

#[doc(hidden)]
pub mod accuracy;
#[doc(hidden)]
pub mod check;
#[doc(hidden)]
pub mod compare;
#[doc(hidden)]
pub mod content;
mod custom;
#[doc(hidden)]
pub mod files;
#[doc(hidden)]
pub mod names;
#[doc(hidden)]
pub mod picture;
mod progress;
#[doc(hidden)]
pub mod results;
mod suite;
mod sweep;
#[doc(hidden)]
pub mod table;
#[doc(hidden)]
pub mod timing;
mod verify;

#[doc(inline)]
pub use accuracy::Accuracy;
#[doc(inline)]
pub use check::Checked;
pub use custom::{Custom, Row};
#[doc(inline)]
pub use results::Results;
pub use suite::Suite;
#[doc(inline)]
pub use timing::Settings;
