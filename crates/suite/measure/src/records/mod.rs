//! What runners record. These are the stored formats, so a field is never renamed or removed.

mod accuracy;
mod counts;
mod machine;
mod parts;
mod times;

pub use accuracy::{Entry, Figures};
pub use counts::{C_LIBRARY, Chip, Count, CountFile, HOOKED, LVGL, Unit};
pub use machine::{Build, Machine};
pub use parts::{Part, TRACE};
pub use times::{FRAME, Measurement, ROUNDS, ResultFile, RunSettings, Work};

/// The version of every kind of file.
pub const SCHEMA: u64 = 1;

/// The revision of the kernels. Raise it when tuning changes their speed, or a peer gains a route, so that older files give no leads.
pub const KERNELS: u32 = 7;
