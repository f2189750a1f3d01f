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

/// Drops the links to Rust's items, which a package does not have.
fn without_links(text: &str) -> String {
    let mut parts = text.split('[');
    let start = parts.next().unwrap_or_default().to_owned();
    parts.fold(start, |plain, part| {
        let (words, rest) = part.split_once(']').unwrap_or_default();
        match rest.strip_prefix('(').and_then(|rest| rest.split_once(')')) {
            Some((target, rest)) if !target.starts_with('#') => plain + words + rest,
            None if words.starts_with('`') && words.ends_with('`') => plain + words + rest,
            _ => plain + "[" + part,
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_links_to_items_go() {
        let text = "[`limits`], a [record](ops::Record), [`a`](b::c), `[x, y]` and [sky](#skies)";
        assert_eq!(without_links(text), "`limits`, a record, `a`, `[x, y]` and [sky](#skies)");
    }
}
