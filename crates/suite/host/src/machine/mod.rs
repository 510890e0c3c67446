//! Which machine this is, and which of its cores to time on.

pub mod linux;

use anyhow::{Result, bail};
use blit_measure::Backend;
use blit_measure::records::{Build, KERNELS, Machine};
use core_affinity::CoreId;
use sysinfo::{CpuRefreshKind, RefreshKind, System};

use linux::SystemFiles;

pub fn this_build() -> Build {
    Build {
        version: env!("CARGO_PKG_VERSION").into(),
        rustc: env!("BLIT_BUILD_RUSTC").into(),
        target: env!("BLIT_BUILD_TARGET").into(),
        target_features: env!("BLIT_BUILD_FEATURES").split_terminator(',').map(Into::into).collect(),
        flags: env!("BLIT_BUILD_FLAGS").split_whitespace().map(Into::into).collect(),
        commit: Some(env!("BLIT_BUILD_COMMIT").to_owned()).filter(|commit| !commit.is_empty()),
        debug: cfg!(debug_assertions) || env!("BLIT_BUILD_PROFILE") == "debug",
        kernels: Some(KERNELS),
    }
}

/// Other systems have none of these files, so their facts stay unknown.
fn real_files(path: &str) -> Option<String> {
    Some(String::from_utf8_lossy(&std::fs::read(path).ok()?).into_owned())
}

/// The core that the user named, or else the fastest that this process may use.
pub fn choose_core(wanted: Option<usize>) -> Result<usize> {
    let allowed: Vec<usize> =
        core_affinity::get_core_ids().unwrap_or_default().iter().map(|core| core.id).collect();
    match wanted {
        Some(_) if cfg!(target_vendor = "apple") => bail!("this system lets no program choose its core"),
        Some(core) if allowed.contains(&core) => Ok(core),
        Some(core) => bail!("this process may not use core {core}. It may use {allowed:?}"),
        None => Ok(SystemFiles(&real_files).fastest_core(&allowed)),
    }
}

/// Keeps this thread on one core, where the OS allows it. Apple's systems take it as a hint at most.
pub fn pin_to(core: usize) {
    core_affinity::set_for_current(CoreId { id: core });
}

/// Runs `work` on a thread of its own, so that the caller's threads stay free to move.
pub fn on_core<T: Send>(core: usize, work: impl FnOnce() -> T + Send) -> T {
    let pinned = || {
        pin_to(core);
        work()
    };
    std::thread::scope(|scope| scope.spawn(pinned).join())
        .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

pub fn this_one(core: usize) -> Machine {
    let system = System::new_with_specifics(RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing()));
    let brand = system.cpus().get(core).map(|cpu| cpu.brand().trim().to_owned());
    // Windows names an ARM CPU here.
    let brand =
        brand.filter(|brand| !brand.is_empty()).or_else(|| std::env::var("PROCESSOR_IDENTIFIER").ok());
    let known = Machine {
        cpu: brand.unwrap_or_else(|| Machine::UNKNOWN_CPU.into()),
        arch: std::env::consts::ARCH.into(),
        os: System::long_os_version().unwrap_or_else(|| std::env::consts::OS.into()),
        board: android_model(),
        ..Machine::default()
    };
    let mut machine = with_instruction_set(known);
    machine.features.extend(Backend::cpu_features().map(Into::into));
    SystemFiles(&real_files).describe(core, machine)
}

/// A phone hides its device tree from programs.
fn android_model() -> Option<String> {
    let property = |name: &str| {
        let output = std::process::Command::new("/system/bin/getprop").arg(name).output().ok()?;
        Some(String::from_utf8_lossy(&output.stdout).trim().to_owned()).filter(|value| !value.is_empty())
    };
    if cfg!(all(unix, target_arch = "aarch64")) { property("ro.product.model") } else { None }
}

#[cfg(target_arch = "x86_64")]
fn present(features: &[(&str, bool)]) -> Vec<String> {
    features.iter().filter(|feature| feature.1).map(|feature| feature.0.into()).collect()
}

#[cfg(target_arch = "x86_64")]
fn with_instruction_set(machine: Machine) -> Machine {
    use std::arch::x86_64::__cpuid;
    let signature = __cpuid(1).eax;
    let field = |shift: u32, bits: u32| signature >> shift & ((1 << bits) - 1);
    let family = if field(8, 4) == 15 { 15 + field(20, 8) } else { field(8, 4) };
    let model = if matches!(field(8, 4), 6 | 15) { field(16, 4) << 4 | field(4, 4) } else { field(4, 4) };
    let hypervisor = __cpuid(0x4000_0000);
    let is_qemu = [hypervisor.ebx, hypervisor.ecx, hypervisor.edx].map(u32::to_le_bytes).as_flattened()
        == b"TCGTCGTCGTCG";
    Machine {
        cpu_model: Some(format!("family {family} model {model}")),
        features: present(&[
            ("sse2", is_x86_feature_detected!("sse2")),
            ("ssse3", is_x86_feature_detected!("ssse3")),
            ("avx512vbmi", is_x86_feature_detected!("avx512vbmi")),
        ]),
        is_virtual: __cpuid(1).ecx >> 31 == 1,
        emulated: is_qemu || machine.cpu.contains("VirtualApple"),
        ..machine
    }
}

#[cfg(not(target_arch = "x86_64"))]
fn with_instruction_set(machine: Machine) -> Machine {
    machine
}
