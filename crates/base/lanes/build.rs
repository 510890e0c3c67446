//! Names the kinds of target that the code tells apart, so that each condition is written once.

use std::env;

fn main() {
    let setting = |name: &str| env::var(name).unwrap_or_default();
    let (architecture, target) = (setting("CARGO_CFG_TARGET_ARCH"), setting("TARGET"));
    let target_is = |names: &[&str]| names.iter().any(|name| target.starts_with(name));
    let has = |wanted: &str| setting("CARGO_CFG_TARGET_FEATURE").split(',').any(|feature| feature == wanted);
    let is_little_endian = setting("CARGO_CFG_TARGET_ENDIAN") == "little";
    // Kernels and boot loaders are built without vector registers, even on these architectures.
    let x86_vectors = architecture == "x86_64" && has("sse2");
    let neon_vectors = architecture == "aarch64" && has("neon") && is_little_endian;
    let reports_neon_32 = architecture == "arm" && has("neon");
    let portable_vectors = (architecture != "x86_64" || x86_vectors) && !reports_neon_32;
    let with_assembly = ["x86", "x86_64", "arm", "aarch64", "riscv32", "riscv64", "loongarch64", "s390x"];
    let is_thumb_1 = target_is(&["thumbv4", "thumbv5", "thumbv6", "thumbv8m.base"]);
    // These shift an operand within the instruction that uses it.
    let free_shifts = architecture == "arm" && !is_thumb_1;
    // Stable Rust shows neither `dsp` nor `mve`, so the target's name and the flags stand for them.
    let flags = setting("CARGO_ENCODED_RUSTFLAGS");
    let is_for = |cores: &[&str], feature: &str| {
        let names_core = cores.iter().any(|core| flags.contains(&format!("target-cpu=cortex-{core}")));
        let changes = || flags.split(['\x1f', '=', ',']);
        let is_added = changes().any(|change| change.starts_with(&format!("+{feature}")));
        // `-mve.fp` leaves integer Helium on.
        let is_removed = changes().any(|change| change == format!("-{feature}"));
        target_is(&["thumbv8m.main"]) && (names_core || is_added) && !is_removed
    };
    let is_cortex_a = target_is(&["armv7-", "armv7a", "thumbv7a", "thumbv7neon"]);
    let arm_dsp = is_cortex_a
        || target_is(&["thumbv7em", "armv7", "armv8r"])
        || is_for(&["m33", "m35p", "m52", "m55", "m85"], "dsp")
        || is_for(&[], "mve");
    let is_nightly = env::var_os("CARGO_FEATURE_NIGHTLY").is_some() && is_little_endian;
    let can_detect = matches!(setting("CARGO_CFG_TARGET_OS").as_str(), "linux" | "android");
    // The compiler crashes on NEON where floats are done in software.
    let has_soft_floats =
        target.contains("-linux-") && !target.ends_with("hf") && !target.contains("android");
    let neon_32 = is_nightly && is_cortex_a && !has_soft_floats && (can_detect || reports_neon_32);
    let slow_multiply = env::var_os("CARGO_FEATURE_SLOW_MULTIPLY").is_some()
        || architecture.starts_with("riscv") && !has("m") && !flags.contains("+zmmul");
    // The compiler refuses vector arguments unless it reports NEON, which it does for Helium only if the core is named.
    let helium = is_nightly && reports_neon_32 && is_for(&["m52", "m55", "m85"], "mve");
    println!("cargo::rerun-if-changed=build.rs");
    for (name, applies) in [
        ("x86_vectors", x86_vectors),
        ("neon_vectors", neon_vectors),
        ("portable_vectors", portable_vectors),
        ("inline_assembly", with_assembly.contains(&architecture.as_str())),
        ("free_shifts", free_shifts),
        ("thumb_1", is_thumb_1),
        ("cortex_m0", target_is(&["thumbv6m", "thumbv8m.base"])),
        ("arm_dsp", arm_dsp),
        ("neon_32", neon_32),
        ("helium", helium),
        ("slow_multiply", slow_multiply),
    ] {
        println!("cargo::rustc-check-cfg=cfg({name})");
        if applies {
            println!("cargo::rustc-cfg={name}");
        }
    }
}
