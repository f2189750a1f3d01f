//! What the commands print. After editing the tables, run `cargo xtask snapshot` and review.

mod fields;
mod keys;

use std::process::Command;
use std::{env, fs};

use pcg_gen::FieldOwner;

#[test]
fn text_and_csv() {
    for (name, line) in [
        ("stars-text", "stars --limit 8"),
        ("stars-csv", "stars --limit 3 --format csv"),
        ("systems-text", "systems --limit 5"),
        ("systems-csv", "systems --limit 1 --format csv"),
        ("system-at", "show 42 --at 100 --preset classic"),
    ] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_pcg"));
        let output = command.args(line.split(' ')).args(["--seed", "42"]).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        insta::assert_snapshot!(name, String::from_utf8(output.stdout).unwrap());
    }
}

#[test]
fn the_manual_lists_every_key() {
    let [realistic, classic] = ["realistic", "classic"].map(|preset| {
        pcg_api::tables::schema(preset.parse().unwrap()).to_string().parse().unwrap()
    });
    assert_file("docs/keys.md", |_| keys::page(&realistic, &classic));
}

#[test]
fn the_manual_and_the_wrappers_list_every_field() {
    assert_file("docs/fields.md", |_| fields::page());
    assert_file("crates/pcg-py/python/pcg/_fields.py", |_| fields::python());
    for (path, declare) in [
        ("crates/pcg-ffi/unity/Runtime/Records.cs", fields::c_sharp as fn(_) -> _),
        ("crates/pcg-ffi/js/src/records.js", fields::javascript),
    ] {
        let splice = |text: String, owner| fields::spliced(&text, owner, &declare(owner));
        assert_file(path, |text| {
            [FieldOwner::Star, FieldOwner::Body].into_iter().fold(text, splice)
        });
    }
}

/// Checks that a file is what `write` makes of it. `cargo xtask snapshot` makes it so.
fn assert_file(path: &str, write: impl FnOnce(String) -> String) {
    let path = format!("{}/../../{path}", env!("CARGO_MANIFEST_DIR"));
    let text = write(fs::read_to_string(&path).unwrap_or_default());
    if env::var("INSTA_UPDATE").is_ok_and(|mode| mode == "always") {
        fs::write(&path, &text).unwrap();
    }
    assert!(fs::read_to_string(&path).unwrap() == text, "run `cargo xtask snapshot` for {path}");
}
