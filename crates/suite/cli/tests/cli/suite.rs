use std::process::Stdio;

use serde_json::Value;

use crate::Folder;

pub const BRIEF: &str = "--size 64x48 --rounds 2";

impl Folder {
    pub fn json(&self, name: &str) -> Value {
        serde_json::from_slice(&self.read(name)).unwrap()
    }

    pub fn edited(&self, from: &str, to: &str, edit: impl FnOnce(&mut Value)) {
        let mut file = self.json(from);
        edit(&mut file);
        self.write(to, file.to_string());
    }
}

#[test]
fn list_version_and_help() {
    let folder = Folder::new();
    let list: Value = serde_json::from_str(&folder.exits(0, "list --json")).unwrap();
    assert_eq!(list["backends"].as_array().unwrap()[..3], ["scalar", "swar", "autovec"]);
    assert_eq!(folder.exits(0, "list --cases ^tint/rgb565/scalar"), "tint/rgb565/scalar\n");
    assert!(folder.exits(0, "list").contains("step-down"));
    assert!(folder.exits(0, "--version").contains(env!("CARGO_PKG_VERSION")));
    assert!(folder.exits(0, "--help").contains("Examples:"));
}

#[test]
fn mistakes_get_suggestions() {
    let folder = Folder::new();
    folder.refuses("check lrep", "Did you mean 'lerp'?");
    folder.refuses("run lerp/rbg565", "Did you mean 'rgb565'?");
    folder.refuses("accuracy (", "malformed");
    folder.refuses("apply shfit16 a b -o c", "Did you mean 'shift16'?");
    folder.refuses("convert a -o b --format RGB565", "Did you mean 'rgb565'?");
    folder.refuses("run --size 0x4", "no pixels");
    folder.refuses("run --out missing/run.json", "missing/run.json");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let folder = Folder::new();
    let mut child =
        folder.command("list --json").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn check_states_its_seed() {
    assert!(
        Folder::new()
            .exits(0, "check ^halve/rgb565/scalar$ --seed 9")
            .ends_with("1 of 1 cases passed, with seed 9.\n")
    );
}

#[test]
fn a_baseline_catches_a_changed_figure() {
    let folder = Folder::new();
    folder.exits(0, "accuracy ^(halve|add)/rgb565/ --out base.json");
    folder.exits(0, "accuracy ^halve/rgb565/ --baseline base.json");
    folder.edited("base.json", "old.json", |file| file["entries"][0]["figures"]["bias"] = (-0.25).into());
    assert!(
        folder
            .exits(1, "accuracy ^halve/rgb565/ --baseline old.json")
            .contains("halve/rgb565: bias was -0.25, is now -0.5")
    );
    folder.refuses("accuracy ^halve/rgb565/ --out base.json", "stays as it is");
    folder.refuses("accuracy --baseline none.json", "none.json");
}

#[test]
fn run_compare_and_report() {
    let folder = Folder::new();
    assert!(
        folder
            .exits(0, &format!("run ^(lerp|halve)/rgb565/[a-z0-9]+$ {BRIEF} --out a.json"))
            .contains("x floor")
    );
    let text = String::from_utf8(folder.read("a.json")).unwrap();
    assert!(!text.contains(folder.0.path().to_str().unwrap()));
    for field in [
        "kernel",
        "format",
        "backend",
        "width",
        "height",
        "in_place",
        "median_ns",
        "floor_ns",
        "mad_ns",
        "content",
    ] {
        assert!(!folder.json("a.json")["measurements"][0][field].is_null(), "{field}");
    }

    folder.edited("a.json", "a.json", |file| file["build"]["debug"] = true.into());
    folder.refuses("compare a.json a.json --fail-on-regression", "a debug build");
    folder.edited("a.json", "a.json", |file| file["build"]["debug"] = false.into());
    folder.edited("a.json", "slow.json", |file| file["measurements"][0]["median_ns"] = 1e12.into());
    folder.edited("a.json", "short.json", |file| drop(file["measurements"].as_array_mut().unwrap().pop()));
    folder.edited("a.json", "other.json", |file| file["machine"]["cpu"] = "<script>alert(1)</script>".into());
    folder.exits(0, "compare a.json a.json --fail-on-regression");
    folder.exits(0, "compare a.json slow.json");
    assert!(
        folder.exits(1, "compare a.json slow.json --fail-on-regression").contains("Regression: lerp/rgb565")
    );
    assert!(
        folder.exits(1, "compare a.json short.json --fail-on-regression").contains("Missing: halve/rgb565")
    );
    folder.refuses("compare a.json other.json --fail-on-regression", "different CPUs");
    assert!(folder.exits(0, "compare a.json").contains("\nUse lerp"));
    let three = folder.exits(0, "compare a.json slow.json short.json");
    assert!(
        ["slow against a", "short against a", "time %"].iter().all(|part| three.contains(part)),
        "{three}"
    );
    assert!(!["FAILED", "Missing", "MISSING"].iter().any(|word| three.contains(word)), "{three}");
    folder.edited("a.json", "newer.json", |file| file["build"]["rustc"] = "rustc 9.9".into());
    assert!(
        folder.exits(0, "compare a.json newer.json").replace('\n', " ").contains("and newer has rustc 9.9.")
    );
    folder.refuses("compare a.json --kernel lrep", "Did you mean 'lerp'?");
    folder.refuses("compare a.json --kernel lerp", "none of these files has lerp/rgb565");
    assert!(!folder.exits(0, "compare a.json other.json --filter ^halve/").contains("lerp"));
    assert!(
        folder
            .exits(0, "compare a.json other.json --table csv")
            .contains("CPU,version,time,use,ms,error,lerp,")
    );
    folder.refuses("compare a.json other.json --filter nothing", "no case");
    folder.refuses("compare a.json other.json --threshold 5", "--threshold");
    assert!(folder.exits(0, "compare . --all --table md").contains("| lerp/rgb565"));

    folder.exits(0, "report other.json a.json -o page.html --chart chart.svg");
    for name in ["page.html", "chart.svg"] {
        let text = String::from_utf8(folder.read(name)).unwrap();
        assert!(text.contains("&lt;script&gt;") && !text.contains("<script>alert"), "{name}");
        assert!(!text.replace("http://www.w3.org/2000/svg", "").contains("://"), "{name} needs no network");
    }
}

#[test]
fn a_narrowed_run_never_replaces_a_full_one() {
    let (folder, recorded) = (Folder::new(), "results/cpus/my-box.json");
    let line = format!("run ^halve/rgb565/scalar$ {BRIEF} --record --label My/../Box");
    folder.exits(0, &line);
    assert_eq!(folder.json(recorded)["settings"]["complete"], false);
    folder.edited(recorded, recorded, |file| file["settings"]["complete"] = true.into());
    let full = folder.read(recorded);
    folder.refuses(&line, "is a full run");
    assert_eq!(folder.read(recorded), full);
}

#[test]
fn run_says_that_it_used_the_users_pictures() {
    let folder = Folder::new();
    image::RgbImage::new(5, 9).save(folder.path("a.png")).unwrap();
    assert!(
        folder
            .exits(0, &format!("run ^lookup/rgb565/scalar$ {BRIEF} --src a.png --dst a.png"))
            .contains("pictures-")
    );
    assert_eq!(folder.json("blitbench-results.json")["measurements"][0]["width"], 64);
}

#[test]
fn another_machine_never_replaces_a_record() {
    let (folder, recorded) = (Folder::new(), "results/cpus/box.json");
    let line = format!("run ^halve/rgb565/scalar$ {BRIEF} --record --label box");
    folder.exits(0, &line);
    folder.edited(recorded, recorded, |file| file["machine"]["board"] = "Another".into());
    folder.refuses(&line, "another machine");
    folder.refuses("run --core 99999", "core");
}

#[test]
fn versus_takes_a_binary_and_refuses_what_cannot_take_part() {
    let folder = Folder::new();
    let own = format!("own{}", std::env::consts::EXE_SUFFIX);
    std::fs::copy(env!("CARGO_BIN_EXE_blitbench"), folder.path(&own)).unwrap();
    // No noise reaches this threshold, so the test does not depend on time.
    let text =
        folder.exits(0, &format!("versus {own} {own} ^halve/rgb565/scalar$ --threshold 100000 --table md"));
    assert!(text.contains("| halve/rgb565/scalar noise l1") && text.contains("at least %"), "{text}");
    folder.refuses(&format!("versus {own} {own} nothing"), "no case");
    folder.refuses(&format!("versus {own} libmine.so"), "two binaries, or two plug-ins");
    // This test program runs, but knows nothing of `versus`.
    let mut command = folder.command("versus");
    let output = command.arg(std::env::current_exe().unwrap()).arg(&own).output().unwrap();
    assert!(output.status.code() == Some(2) && String::from_utf8_lossy(&output.stderr).contains("too old"));
}

#[test]
fn a_plugin_that_is_none_is_named() {
    let folder = Folder::new();
    folder.write("libtext.so", "text");
    folder.refuses("check --plugin libnone.so", "libnone.so");
    folder.refuses("check --plugin libtext.so", "not a shared library");
    folder.refuses("check --within 2", "--plugin");
}

/// A package has none.
fn recorded_results() -> Option<std::path::PathBuf> {
    let crate_folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    let is_a_package = crate_folder.join("Cargo.toml.orig").exists();
    (!is_a_package).then(|| crate_folder.join("../../../results"))
}

#[test]
fn every_cpu_fits_one_screen_and_every_table_a_terminal() {
    let Some(results) = recorded_results() else { return };
    let (folder, cpus) = (Folder::new(), results.join("cpus").read_dir().unwrap());
    let printed = |command: &str, paths: &[std::path::PathBuf]| {
        let text = String::from_utf8(folder.command(command).args(paths).output().unwrap().stdout).unwrap();
        assert!(!text.is_empty() && text.lines().all(|line| line.chars().count() <= 100), "{text}");
        text
    };
    assert!(printed("compare", &[results.join("cpus"), results.join("counts")]).lines().count() <= 100);
    for file in cpus.chain(results.join("counts").read_dir().unwrap()).map(|entry| entry.unwrap().path()) {
        assert!(printed("compare", std::slice::from_ref(&file)).contains("\nUse "));
        printed("compare --fail-on-regression", &[file.clone(), file]);
    }
    printed("list", &[]);
    printed("accuracy /rgb565/scalar", &[]);
}

#[test]
fn a_report_opens_with_the_answer_for_one_run_for_counts_alone_and_for_a_plug_in() {
    let Some(results) = recorded_results() else { return };
    let folder = Folder::new();
    for (name, file) in
        [("run.json", "cpus/amd-epyc-family-25-model-1.json"), ("m4.json", "counts/cortex-m4.json")]
    {
        folder.write(name, std::fs::read(results.join(file)).unwrap());
    }
    folder.edited("run.json", "plugin.json", |file| {
        file["build"]["kernels"] = blit_measure::records::KERNELS.into();
        let cases = file["measurements"].as_array_mut().unwrap().iter_mut();
        cases.filter(|case| case["backend"] == "lvgl").for_each(|case| case["backend"] = "mine".into());
    });
    for (file, advice, row) in [
        ("run.json", "Use lerp", "Zen 3"),
        ("m4.json", "Use packed", "STM32F407"),
        ("plugin.json", "Use lerp", "Zen 3"),
    ] {
        folder.exits(0, &format!("report {file} -o page.html"));
        let page = String::from_utf8(folder.read("page.html")).unwrap();
        // The browser tests hold the charts. This much shows with no script.
        let (answer, data) = page.split_once("<script").unwrap();
        assert!(
            [advice, row, "Milliseconds for a 640x480 frame"].iter().all(|part| answer.contains(part)),
            "{file}"
        );
        assert_eq!(data.contains("\"mine"), file == "plugin.json");
    }
    let lerp_time = |options: &str| {
        let sheet: Value =
            serde_json::from_str(&folder.exits(0, &format!("compare m4.json --table json {options}")))
                .unwrap();
        sheet["tables"][0]["rows"][0]["lerp"].as_f64().unwrap()
    };
    assert!(
        (lerp_time("--mhz 100 --size 640x480") / lerp_time("--mhz 200 --size 320x240") - 8.0).abs() < 0.1
    );
}

#[test]
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
fn asm_prints_the_loop_that_a_case_runs() {
    let folder = Folder::new();
    let listing = |case: &str| {
        let text = folder.exits(0, &format!("asm {case}"));
        let (_, inner) = text.split_once("An inner loop of").unwrap();
        let per_pixel: f64 = inner.split_whitespace().nth(3).unwrap().parse().unwrap();
        (inner.contains("psrlw"), per_pixel)
    };
    let [vectors, scalar] = ["halve/rgb565/portable", "halve/rgb565/scalar"].map(listing);
    assert!(vectors.0 && !scalar.0 && 2.0 * vectors.1 < scalar.1 && scalar.1 > 6.0, "{vectors:?} {scalar:?}");
    folder.refuses("asm halve/rgb565", "Name one");
}

#[test]
fn a_backend_that_falls_back_says_so() {
    let text = Folder::new()
        .exits(0, "run ^(float|halve)/rgb565/(scalar|swar)$ --size 640x480 --rounds 5 --out run.json");
    assert!(text.contains("float: scalar's loop on swar.") && !text.contains("halve: scalar's"), "{text}");
}
