//! Names the linker scripts, and records how the firmware was built.

use std::env;
use std::process::Command;

fn main() {
    let variable = |name: &str| env::var(name).unwrap_or_default();
    let architecture = variable("CARGO_CFG_TARGET_ARCH");
    println!("cargo::rerun-if-changed=memory");
    println!("cargo::rustc-link-search={}/memory/{architecture}", variable("CARGO_MANIFEST_DIR"));
    let scripts: &[&str] = match &*architecture {
        "arm" => &["link.x"],
        "riscv32" => &["memory.x", "link.x"],
        _ => &["image.ld", "memory.x"],
    };
    scripts.iter().for_each(|script| println!("cargo::rustc-link-arg=-T{script}"));
    for name in ["BLIT_LVGL_ARCHIVES", "BLIT_C_COMPILER", "BLIT_CORE"] {
        println!("cargo::rerun-if-env-changed={name}");
    }
    for archive in variable("BLIT_LVGL_ARCHIVES").split_terminator(':') {
        println!("cargo::rerun-if-changed={archive}");
        println!("cargo::rustc-link-arg-bin=blit-firmware={archive}");
    }
    println!("cargo::rustc-env=BLIT_C_COMPILER={}", variable("BLIT_C_COMPILER"));
    let rustc =
        Command::new(variable("RUSTC")).arg("--version").output().expect("Cargo has just run rustc").stdout;
    println!("cargo::rustc-env=BLIT_RUSTC={}", String::from_utf8_lossy(&rustc).trim());
    println!("cargo::rustc-env=BLIT_TARGET={}", variable("TARGET"));
    println!("cargo::rustc-env=BLIT_OPT_LEVEL={}", variable("OPT_LEVEL"));
}
