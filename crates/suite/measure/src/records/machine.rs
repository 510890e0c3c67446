//! What a result file says of the machine and the build. It holds no host name, user name or path.

use alloc::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::prelude::*;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Machine {
    pub cpu: String,
    /// Family and model numbers, since a virtual machine's CPU name may not tell generations apart.
    pub cpu_model: Option<String>,
    pub arch: String,
    pub features: Vec<String>,
    pub caches: BTreeMap<String, String>,
    pub core_type: Option<String>,
    pub governor: Option<String>,
    pub os: String,
    /// Whether it is known to be a virtual machine.
    #[serde(rename = "virtual", skip_serializing_if = "core::ops::Not::not")]
    pub is_virtual: bool,
    pub emulated: bool,
    /// The board or device, where several share one kind of core.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub board: Option<String>,
    /// The browser that ran it as wasm. Such a run is never taken for a native one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub browser: Option<String>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Build {
    pub version: String,
    pub rustc: String,
    pub target: String,
    pub target_features: Vec<String>,
    /// The compiler's options for code generation that the user gave.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub flags: Vec<String>,
    pub commit: Option<String>,
    pub debug: bool,
    /// The [`KERNELS`](super::KERNELS) that it had. The first releases' files lack it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kernels: Option<u32>,
}

impl Machine {
    pub fn name(&self) -> String {
        if let Some(browser) = &self.browser {
            let device = self.board.as_ref().map(|device| format!("{device}: ")).unwrap_or_default();
            return format!("{device}{browser}, as wasm");
        }
        match self.board.as_ref().or(self.cpu_model.as_ref()) {
            Some(detail) => format!("{} ({detail})", self.cpu),
            None => self.cpu.clone(),
        }
    }

    /// Two runs with equal identities are from one kind of machine.
    pub fn identity(&self) -> String {
        let Self { cpu, cpu_model, arch, core_type, emulated, board, browser, .. } = self;
        format!("{:?}", (cpu, cpu_model, arch, core_type, emulated, board, browser))
    }

    /// A machine that cannot be named may be any machine, so it is the same as none.
    pub fn is_same_cpu(&self, other: &Self) -> bool {
        self.is_known() && self.identity() == other.identity()
    }

    /// A browser tells nothing of its device, unless the user names that.
    pub fn is_known(&self) -> bool {
        self.cpu != Self::UNKNOWN_CPU && self.browser.is_none()
            || self.cpu_model.is_some()
            || self.board.is_some()
    }

    pub const UNKNOWN_CPU: &str = "unknown CPU";
}
