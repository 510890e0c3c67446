//! Names the linker scripts, lists the C kernels, and records how the firmware was built.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

/// Reads a variable, and has Cargo build again when it changes.
fn variable(name: &str) -> String {
    println!("cargo::rerun-if-env-changed={name}");
    env::var(name).unwrap_or_default()
}

/// Each line of `kernels` has a backend, a job as the end of a function's name, and the function.
fn table_of(kernels: &str) -> String {
    let row = |line: &str| {
        let [backend, job, function] = line.split(' ').collect::<Vec<_>>()[..] else { return None };
        let declared =
            format!("{{ unsafe extern \"C\" {{ fn {function}(blit: *const CBlit); }} {function} }}");
        Some(format!("({backend:?}, {job:?}, {declared}),"))
    };
    format!("&[{}]", kernels.lines().filter_map(row).collect::<String>())
}

fn main() -> std::io::Result<()> {
    let target = variable("TARGET");
    let (folder, scripts): (&str, &[&str]) = match &*variable("CARGO_CFG_TARGET_ARCH") {
        "arm" if target.starts_with("armv7") => ("armv7", &["link.x"]),
        "arm" => ("arm", &["link.x"]),
        "riscv32" => ("riscv32", &["memory.x", "link.x"]),
        _ => ("aarch64", &["image.ld", "memory.x"]),
    };
    println!("cargo::rerun-if-changed=memory");
    println!("cargo::rustc-link-search={}/memory/{folder}", variable("CARGO_MANIFEST_DIR"));
    scripts.iter().for_each(|script| println!("cargo::rustc-link-arg=-T{script}"));
    println!("cargo::rustc-check-cfg=cfg(cortex_m)");
    if folder == "arm" {
        println!("cargo::rustc-cfg=cortex_m");
    }
    for archive in variable("BLIT_ARCHIVES").split_terminator(':') {
        println!("cargo::rerun-if-changed={archive}");
        println!("cargo::rustc-link-arg-bin=blit-firmware={archive}");
    }
    for name in ["BLIT_C_COMPILER", "BLIT_WITHIN"] {
        println!("cargo::rustc-env={name}={}", variable(name));
    }
    println!("cargo::rerun-if-env-changed=BLIT_CORE");
    let rustc = Command::new(variable("RUSTC")).arg("--version").output()?.stdout;
    println!("cargo::rustc-env=BLIT_RUSTC={}", String::from_utf8_lossy(&rustc).trim());
    println!("cargo::rustc-env=BLIT_TARGET={target}");
    println!("cargo::rustc-env=BLIT_OPT_LEVEL={}", variable("OPT_LEVEL"));
    fs::write(Path::new(&variable("OUT_DIR")).join("c_kernels.rs"), table_of(&variable("BLIT_C_KERNELS")))
}
