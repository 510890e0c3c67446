//! The count file, which firmware writes. It holds no times.

use serde::{Deserialize, Serialize};

use super::{Part, TRACE};
use crate::Id;
use crate::prelude::*;

/// The backend name of LVGL's blender. That of an earlier release is `lvgl-9.5`.
pub const LVGL: &str = "lvgl";
/// What follows either name, with the library hooked into it.
pub const HOOKED: &str = "-hooked";
/// The backend name of the library, called from C.
pub const C_LIBRARY: &str = "blit-c";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Unit {
    /// Counted under an emulator.
    Instructions,
    /// Counted on a board.
    Cycles,
}

impl Unit {
    pub fn name(self) -> &'static str {
        match self {
            Self::Instructions => "instructions",
            Self::Cycles => "cycles",
        }
    }
}

/// One case in place, on one kind of content.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Count {
    pub kernel: String,
    pub format: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub variant: String,
    pub backend: String,
    pub width: u32,
    pub height: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub amount: Option<f32>,
    pub content: String,
    pub per_blit: f64,
    /// The cycles of one blit by a model of the core, with no wait states.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub modelled_cycles: Option<f64>,
    /// For a plug-in, and for LVGL's blend of two frames, the largest error over all alphas.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error: Option<f64>,
    /// For another project's code, the most steps by which it missed the reference on these pixels.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub steps_off: Option<u32>,
    /// For a trace, each kind of blit that the backend has. The count is the sum of these.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub parts: Vec<Part>,
}

impl Count {
    pub fn is_trace(&self) -> bool {
        self.kernel == TRACE
    }

    pub fn is_hooked(&self) -> bool {
        self.backend.starts_with(LVGL) && self.backend.ends_with(HOOKED)
    }

    pub fn pixels(&self) -> f64 {
        f64::from(self.width) * f64::from(self.height)
    }

    /// A figure for one blit, over its pixels. One row is mostly the call around it, so that is not divided.
    pub fn per_pixel_or_row(&self, total: f64) -> f64 {
        if self.height == 1 || self.is_trace() { total } else { total / self.pixels() }
    }

    /// The best figure that it has for one blit.
    pub fn cost(&self) -> f64 {
        self.modelled_cycles.unwrap_or(self.per_blit)
    }

    pub fn id(&self) -> Id<'_> {
        Id { kernel: &self.kernel, format: &self.format, backend: "", variant: &self.variant }
    }

    /// Equal for counts of equal work.
    pub fn label(&self) -> String {
        let id = self.id();
        if self.is_trace() {
            return id.to_string();
        }
        let amount = self.amount.map(|amount| format!(" at {amount}")).unwrap_or_default();
        format!("{id}{amount} {} {}x{}", self.content, self.width, self.height)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CountFile {
    pub schema: u64,
    /// Of Blitbench.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub version: String,
    pub core: String,
    pub unit: Unit,
    pub target: String,
    pub rustc: String,
    pub opt_level: String,
    /// The C compiler and the version of LVGL, if its blender took part.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lvgl: Option<String>,
    /// The [`KERNELS`](super::KERNELS) that it had. The first releases' files lack it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub kernels: Option<u32>,
    /// The chip that the modelled cycles stand for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub chip: Option<Chip>,
    pub counts: Vec<Count>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Chip {
    pub name: String,
    /// Its usual clock.
    pub mhz: f64,
}

impl CountFile {
    pub fn is_modelled(&self) -> bool {
        self.counts.iter().any(|count| count.modelled_cycles.is_some())
    }

    pub fn name(&self) -> String {
        if self.opt_level == "3" {
            self.core.clone()
        } else {
            format!("{}, opt-level {}", self.core, self.opt_level)
        }
    }
}
