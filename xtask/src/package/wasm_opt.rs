//! Shrinking `pcg.wasm` with Binaryen's `wasm-opt`.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::{Result, workspace};

/// What Rust's target uses. A stripped library no longer says so itself.
const FEATURES: [&str; 7] = [
    "bulk-memory",
    "multivalue",
    "mutable-globals",
    "nontrapping-float-to-int",
    "reference-types",
    "sign-ext",
    "simd",
];

/// Low memory is the far end of Rust's stack. The second round finds more than the first could.
const PASSES: [&str; 3] = ["--low-memory-unused", "-Oz", "-Oz"];

/// Fails unless the program runs, so that nobody waits for a build first.
pub fn check() -> Result<()> {
    let remedy = "install Binaryen, or leave out --wasm-opt";
    let version = workspace::output(Command::new("wasm-opt").arg("--version"), "");
    version.map(drop).map_err(|error| format!("{error}; {remedy}").into())
}

/// Returns the path of a smaller copy.
pub fn shrink(library: &Path) -> Result<PathBuf> {
    let smaller = workspace::scratch("wasm-opt")?.join("pcg.wasm");
    let mut command = Command::new("wasm-opt");
    command.args(FEATURES.map(|feature| format!("--enable-{feature}"))).args(PASSES);
    workspace::run(command.arg(library).arg("-o").arg(&smaller))?;
    Ok(smaller)
}
