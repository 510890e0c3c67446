//! Names the kinds of target that the code tells apart, so that each condition is written once.

use std::env;

fn main() {
    let architecture = env::var("CARGO_CFG_TARGET_ARCH").unwrap_or_default();
    let features = env::var("CARGO_CFG_TARGET_FEATURE").unwrap_or_default();
    let has = |wanted: &str| features.split(',').any(|feature| feature == wanted);
    let is_little_endian = env::var("CARGO_CFG_TARGET_ENDIAN").is_ok_and(|order| order == "little");
    // Kernels and boot loaders are built without vector registers, even on these architectures.
    let x86_vectors = architecture == "x86_64" && has("sse2");
    let neon_vectors = architecture == "aarch64" && has("neon") && is_little_endian;
    let reports_neon_32 = architecture == "arm" && has("neon");
    let portable_vectors = (architecture != "x86_64" || x86_vectors) && !reports_neon_32;
    let target = env::var("TARGET").unwrap_or_default();
    let is_thumb_1 =
        ["thumbv4", "thumbv5", "thumbv6", "thumbv8m.base"].iter().any(|old| target.starts_with(old));
    let cortex_m0 = ["thumbv6m", "thumbv8m.base"].iter().any(|name| target.starts_with(name));
    // These shift an operand within the instruction that uses it.
    let free_shifts = architecture == "arm" && !is_thumb_1;
    // Stable Rust shows neither `dsp` nor `mve`, so the target's name and the flags stand for them.
    let flags = env::var("CARGO_ENCODED_RUSTFLAGS").unwrap_or_default();
    let is_for = |cores: &[&str], feature: &str| {
        let names_core = cores.iter().any(|core| flags.contains(&format!("target-cpu=cortex-{core}")));
        let is_named = names_core || flags.contains(&format!("+{feature}"));
        target.starts_with("thumbv8m.main") && is_named && !flags.contains(&format!("-{feature}"))
    };
    let is_cortex_a =
        ["armv7-", "armv7a", "thumbv7a", "thumbv7neon"].iter().any(|name| target.starts_with(name));
    let arm_dsp = is_cortex_a
        || ["thumbv7em", "armv7", "armv8r"].iter().any(|name| target.starts_with(name))
        || is_for(&["m33", "m35p", "m52", "m55", "m85"], "dsp");
    let is_nightly = env::var_os("CARGO_FEATURE_NIGHTLY").is_some() && is_little_endian;
    let can_detect =
        env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "linux" || system == "android");
    let neon_32 = is_nightly && is_cortex_a && (can_detect || reports_neon_32);
    let helium = is_nightly && is_for(&["m52", "m55", "m85"], "mve");
    println!("cargo::rerun-if-changed=build.rs");
    for (name, applies) in [
        ("x86_vectors", x86_vectors),
        ("neon_vectors", neon_vectors),
        ("portable_vectors", portable_vectors),
        ("free_shifts", free_shifts),
        ("thumb_1", is_thumb_1),
        ("cortex_m0", cortex_m0),
        ("arm_dsp", arm_dsp),
        ("neon_32", neon_32),
        ("helium", helium),
    ] {
        println!("cargo::rustc-check-cfg=cfg({name})");
        if applies {
            println!("cargo::rustc-cfg={name}");
        }
    }
}
