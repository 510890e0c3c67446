use serde_json::Value;

use crate::Folder;

#[test]
fn a_trace_is_replayed_compared_and_gated() {
    let folder = Folder::new();
    let printed = folder.exits(0, "run /default/ --trace panel --trace game --rounds 2 -o a.json");
    assert!(printed.contains("mask/rgb565/opacity") && printed.contains("The frame game"), "{printed}");
    assert!(folder.exits(0, "compare a.json --size 480x272").contains("Real frames"));
    let namesakes =
        String::from_utf8(folder.read("a.json")).unwrap().replace(r#""panel""#, r#""my-0000000a""#);
    folder.write("namesakes.json", namesakes.replace(r#""game""#, r#""my-0000000b""#));
    let table = folder.exits(0, "compare namesakes.json --size 480x272");
    assert!(table.split_once("Real frames").unwrap().1.contains("my-0000000b"), "{table}");
    folder.edited("a.json", "a.json", |file| {
        (file["build"]["debug"], file["machine"]["emulated"]) = (false.into(), false.into())
    });
    folder.exits(0, "compare a.json a.json --fail-on-regression");

    let mut slower: Value = serde_json::from_slice(&folder.read("a.json")).unwrap();
    let time = &mut slower["measurements"][0]["median_ns"];
    *time = (2.0 * time.as_f64().unwrap()).into();
    folder.write("b.json", slower.to_string());
    let verdict = folder.exits(1, "compare a.json b.json --fail-on-regression");
    assert!(verdict.contains("Regression: trace/rgb565/panel"), "{verdict}");
}

#[test]
fn a_bad_trace_is_refused_with_the_cause() {
    let folder = Folder::new();
    folder.write("cut.trace", b"\x89TRACE\r\n\x01\0\0\0\x01");
    folder.write("text.trace", "no trace");
    folder.refuses("run --trace cut.trace", "cut.trace: the trace is cut short");
    folder.refuses("run --trace text.trace", "not a Blitbench trace");
    folder.refuses("run --trace game --rounds 1 -o cut.trace", "Blitbench trace, which would be lost");
    std::fs::File::create(folder.path("huge.trace")).unwrap().set_len(1 << 29).unwrap();
    folder.refuses("run --trace huge.trace", "at most 256 MiB");
}
