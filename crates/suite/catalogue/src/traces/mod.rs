//! The built-in traces. Results name them without a digest, so a change to one needs a new name.

mod arcade;
mod art;
mod game;
mod panel;

use anyhow::Result;
use blit_measure::trace::Trace;
pub use panel::panel_in;

/// A name, and the function that draws the trace.
pub type BuiltIn = (&'static str, fn() -> Result<Trace>);

/// All are on `rgb565`.
pub const ALL: [BuiltIn; 3] =
    [("game", game::game), ("arcade", arcade::arcade), ("panel", || panel_in(panel::STRIP_ROWS))];
