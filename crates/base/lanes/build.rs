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
    let portable_vectors = architecture != "x86_64" || x86_vectors;
    let target = env::var("TARGET").unwrap_or_default();
    let is_thumb_1 =
        ["thumbv4", "thumbv5", "thumbv6", "thumbv8m.base"].iter().any(|old| target.starts_with(old));
    let cortex_m0 = ["thumbv6m", "thumbv8m.base"].iter().any(|name| target.starts_with(name));
    // These shift an operand within the instruction that uses it.
    let free_shifts = architecture == "arm" && !is_thumb_1;
    // Stable Rust does not show the feature `dsp`, so the target's name stands for it.
    let arm_dsp = ["thumbv7em", "thumbv7neon", "armv7"].iter().any(|name| target.starts_with(name));
    println!("cargo::rerun-if-changed=build.rs");
    for (name, applies) in [
        ("x86_vectors", x86_vectors),
        ("neon_vectors", neon_vectors),
        ("portable_vectors", portable_vectors),
        ("free_shifts", free_shifts),
        ("thumb_1", is_thumb_1),
        ("cortex_m0", cortex_m0),
        ("arm_dsp", arm_dsp),
        ("neon_32", false),
        ("helium", false),
    ] {
        println!("cargo::rustc-check-cfg=cfg({name})");
        if applies {
            println!("cargo::rustc-cfg={name}");
        }
    }
}
