//! Records how the suite was built, for result files.

use std::env;
use std::process::Command;

fn output_of(program: &str, arguments: &[&str]) -> Option<String> {
    let output =
        Command::new(program).args(arguments).output().ok().filter(|output| output.status.success())?;
    Some(String::from_utf8_lossy(&output.stdout).trim().into())
}

/// Nothing for a copy that merely lies inside someone else's repository.
fn commit() -> Option<String> {
    output_of("git", &["ls-files", "--error-unmatch", "build.rs"])?;
    let log = output_of("git", &["rev-parse", "--git-path", "logs/HEAD"])?;
    if std::path::Path::new(&log).exists() {
        println!("cargo::rerun-if-changed={log}");
    }
    output_of("git", &["rev-parse", "--short=12", "HEAD"])
}

/// The options after `-C`. One that holds a path is left out, since a result file has none.
fn code_generation_flags(encoded: &str) -> String {
    let joined = encoded.replace("-C\x1f", "-C");
    let flags = joined.split('\x1f').filter(|flag| flag.starts_with("-C") && !flag.contains(['/', '\\']));
    flags.collect::<Vec<_>>().join(" ")
}

fn main() {
    let variable = |name: &str| env::var(name).unwrap_or_default();
    println!("cargo::rerun-if-changed=build.rs");
    for (name, value) in [
        ("RUSTC", output_of(&variable("RUSTC"), &["--version"]).unwrap_or_default()),
        ("TARGET", variable("TARGET")),
        ("FEATURES", variable("CARGO_CFG_TARGET_FEATURE")),
        ("FLAGS", code_generation_flags(&variable("CARGO_ENCODED_RUSTFLAGS"))),
        ("PROFILE", variable("PROFILE")),
        ("COMMIT", commit().unwrap_or_default()),
    ] {
        println!("cargo::rustc-env=BLIT_BUILD_{name}={value}");
    }
}
