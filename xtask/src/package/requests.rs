//! The list of JSON requests, for those who have a package and not the sources.

use std::fs;
use std::path::{Path, PathBuf};

use crate::{Result, workspace};

const NAME: &str = "REQUESTS.md";

/// Writes it from the docs of `pcg-api`, and returns its path within the package.
pub fn write(package: &Path) -> Result<PathBuf> {
    let source = fs::read_to_string(workspace::root().join("crates/pcg-api/src/lib.rs"))?;
    let docs = source.lines().map_while(|line| line.strip_prefix("//!"));
    let lines = docs.skip_while(|line| *line != " # Requests");
    let text: String =
        lines.flat_map(|line| [line.strip_prefix(' ').unwrap_or(line), "\n"]).collect();
    if text.is_empty() {
        return Err("the docs of pcg-api have no heading `Requests`".into());
    }
    fs::write(package.join(NAME), without_links(&text))?;
    Ok(NAME.into())
}

/// The links lead to Rust's items, which a package does not have.
fn without_links(text: &str) -> String {
    let mut parts = text.split("[`");
    let start = parts.next().unwrap_or_default().to_owned();
    parts.fold(start, |plain, part| {
        let (name, rest) = part.split_once("`]").unwrap_or((part, ""));
        let after_target = rest.strip_prefix('(').and_then(|rest| rest.split_once(')'));
        format!("{plain}`{name}`{}", after_target.map_or(rest, |(_, rest)| rest))
    })
}
