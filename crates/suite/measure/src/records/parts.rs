//! What result files and count files hold of a trace, beside its total.

use serde::{Deserialize, Serialize};

use crate::prelude::*;

/// The kernel's name for a trace. The variant is the trace's own name.
pub const TRACE: &str = "trace";

/// One kind of blit in a trace.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Part {
    /// The job's id, and `at 255` if that was its amount.
    pub kind: String,
    /// Which of a peer's routes was the fastest.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub route: String,
    pub calls: u64,
    pub pixels: u64,
    /// Of all its calls, in nanoseconds or in the count file's unit.
    pub cost: f64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub modelled_cycles: Option<f64>,
}

impl Part {
    /// The best figure that it has.
    pub fn best_cost(&self) -> f64 {
        self.modelled_cycles.unwrap_or(self.cost)
    }
}
