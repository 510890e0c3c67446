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
    println!("cargo::rerun-if-changed=build.rs");
    for (name, applies) in [("x86_vectors", x86_vectors), ("neon_vectors", neon_vectors)] {
        println!("cargo::rustc-check-cfg=cfg({name})");
        if applies {
            println!("cargo::rustc-cfg={name}");
        }
    }
}
