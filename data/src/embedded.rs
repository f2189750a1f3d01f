//! The files that the build embeds: every edition's tables, and the shipped packs.

use std::ops::Range;

/// Each file's path within its folder, and its place in `contents`.
type Files = &'static [(&'static str, Range<usize>)];

include!(concat!(env!("OUT_DIR"), "/built_in.rs"));

const STORED: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/contents"));

/// The path and bytes of each of these files.
pub(crate) fn read(files: Files) -> impl Iterator<Item = (&'static str, &'static [u8])> {
    files.iter().map(|(path, place)| (*path, &contents()[place.clone()]))
}

/// The schema that `schemas.txt` has for a table read as this type. Only a `lean` build has any.
///
/// Each line has a table, a type's name and a schema. `cargo xtask snapshot` writes them.
#[must_use]
pub fn stored_schema(table: &str, type_name: &str) -> Option<serde_json::Value> {
    let (text, start) =
        (str::from_utf8(&contents()[SCHEMAS]).ok()?, format!("{table} {type_name} "));
    text.lines().find_map(|line| line.strip_prefix(&start))?.parse().ok()
}

#[cfg(not(feature = "lean"))]
fn contents() -> &'static [u8] {
    STORED
}

#[cfg(feature = "lean")]
fn contents() -> &'static [u8] {
    static INFLATED: std::sync::LazyLock<Vec<u8>> = std::sync::LazyLock::new(|| {
        miniz_oxide::inflate::decompress_to_vec(STORED).expect("the build deflated it")
    });
    &INFLATED
}
