//! What a result file says of the machine and the build. It holds no host name, user name or path.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use sysinfo::{CpuRefreshKind, RefreshKind, System};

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
    pub emulated: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Build {
    pub version: String,
    pub rustc: String,
    pub target: String,
    pub target_features: Vec<String>,
    pub commit: Option<String>,
    pub debug: bool,
}

impl Build {
    pub fn this_one() -> Self {
        Self {
            version: env!("CARGO_PKG_VERSION").into(),
            rustc: env!("BLIT_BUILD_RUSTC").into(),
            target: env!("BLIT_BUILD_TARGET").into(),
            target_features: env!("BLIT_BUILD_FEATURES").split_terminator(',').map(Into::into).collect(),
            commit: Some(env!("BLIT_BUILD_COMMIT").to_owned()).filter(|commit| !commit.is_empty()),
            debug: cfg!(debug_assertions) || env!("BLIT_BUILD_PROFILE") == "debug",
        }
    }
}

/// A file of Linux's `/sys` or `/proc`. Other systems have none, so their facts stay unknown.
fn told(path: &str) -> Option<String> {
    Some(std::fs::read_to_string(path).ok()?.trim_matches(['\n', '\0']).to_owned())
}

impl Machine {
    pub fn this_one() -> Self {
        let core = current_core().unwrap_or(0);
        let of_core = |file: &str| told(&format!("/sys/devices/system/cpu/cpu{core}/{file}"));
        let cache = |index: u32| {
            let fact = |name: &str| of_core(&format!("cache/index{index}/{name}"));
            Some((format!("L{} {}", fact("level")?, fact("type")?.to_lowercase()), fact("size")?))
        };
        let system = System::new_with_specifics(RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing()));
        let brand = system.cpus().get(core).map(|cpu| cpu.brand().trim()).filter(|brand| !brand.is_empty());
        let Identity { model, features, is_emulated } = identity();
        Self {
            cpu: brand.unwrap_or("unknown CPU").into(),
            cpu_model: model,
            arch: std::env::consts::ARCH.into(),
            features: features
                .into_iter()
                .filter(|feature| feature.1)
                .map(|feature| feature.0.into())
                .collect(),
            caches: (0..8).map_while(cache).collect(),
            core_type: hybrid_core_type(core)
                .or_else(|| Some(of_core("of_node/compatible")?.replace('\0', " "))),
            governor: of_core("cpufreq/scaling_governor"),
            os: System::long_os_version().unwrap_or_else(|| std::env::consts::OS.into()),
            emulated: is_emulated || shares_memory_with_emulator(),
        }
    }

    pub fn name(&self) -> String {
        self.cpu_model.as_ref().map_or_else(|| self.cpu.clone(), |model| format!("{} ({model})", self.cpu))
    }

    pub fn is_same_cpu(&self, other: &Self) -> bool {
        (self.name(), &self.arch, &self.core_type, self.emulated)
            == (other.name(), &other.arch, &other.core_type, other.emulated)
    }
}

fn current_core() -> Option<usize> {
    told("/proc/thread-self/stat")?.rsplit_once(')')?.1.split_whitespace().nth(36)?.parse().ok()
}

fn hybrid_core_type(core: usize) -> Option<String> {
    let holds_core = |range: &str| {
        let (first, last) = range.split_once('-').unwrap_or((range, range));
        matches!((first.parse(), last.parse()), (Ok(first), Ok(last)) if (first..=last).contains(&core))
    };
    let is_efficient = told("/sys/devices/cpu_atom/cpus")?.split(',').any(holds_core);
    Some(if is_efficient { "efficiency" } else { "performance" }.into())
}

/// A user-mode emulator lives in the process that it runs. QEMU hides itself from `/proc/self` alone.
fn shares_memory_with_emulator() -> bool {
    let is_emulator = |mapping: &str| {
        let file = mapping.rsplit('/').next().unwrap_or_default();
        ["qemu-", "vgpreload_", "box64", "FEXInterpreter", "rosetta"]
            .iter()
            .any(|name| file.starts_with(name))
    };
    told("/proc/thread-self/maps").is_some_and(|maps| maps.lines().any(is_emulator))
}

struct Identity {
    model: Option<String>,
    features: Vec<(&'static str, bool)>,
    is_emulated: bool,
}

#[cfg(target_arch = "x86_64")]
fn identity() -> Identity {
    let cpuid = raw_cpuid::CpuId::new();
    let is_qemu =
        cpuid.get_hypervisor_info().is_some_and(|info| info.identify() == raw_cpuid::Hypervisor::QEMU);
    let is_rosetta =
        cpuid.get_processor_brand_string().is_some_and(|brand| brand.as_str().contains("VirtualApple"));
    Identity {
        model: cpuid
            .get_feature_info()
            .map(|info| format!("family {} model {}", info.family_id(), info.model_id())),
        features: vec![
            ("sse2", is_x86_feature_detected!("sse2")),
            ("ssse3", is_x86_feature_detected!("ssse3")),
            ("avx2", is_x86_feature_detected!("avx2")),
            ("avx512bw", is_x86_feature_detected!("avx512bw")),
            ("avx512vbmi", is_x86_feature_detected!("avx512vbmi")),
        ],
        is_emulated: is_qemu || is_rosetta,
    }
}

#[cfg(not(target_arch = "x86_64"))]
fn identity() -> Identity {
    // Implementer 0 is reserved for software.
    let id = told("/sys/devices/system/cpu/cpu0/regs/identification/midr_el1");
    Identity {
        model: None,
        features: vec![("neon", blit_catalogue::Backend::Neon.is_available())],
        is_emulated: id.is_some_and(|id| id.starts_with("0x0000000000")),
    }
}
