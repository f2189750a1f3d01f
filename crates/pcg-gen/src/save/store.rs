//! World files on disk: read whole, and replaced whole by one writer at a time.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use pcg_data::{AtomicFile, Pack, Problem, Problems};

use super::comments::{rewrite, with_new_comments};
use super::file::{Loaded, load};
use super::{MAX_WORLD_BYTES, MergeError, Merged, Side, from_toml, merge, to_toml};
use crate::pipeline::World;

pub(crate) fn open(path: &Path, packs: &[Pack]) -> Result<World, Problems> {
    from_toml(&name(path), &read(path)?, packs)
}

pub(crate) fn update<T, E: From<Problems>>(
    path: &Path,
    change: impl FnOnce(&mut World) -> Result<T, E>,
) -> Result<T, E> {
    let (file, earlier, (mut world, is_in_lines)) = lock_and_open(path)?;
    let outcome = change(&mut world)?;
    let text = rewrite(&world, &name(path), &earlier, is_in_lines)?;
    drop(world);
    if text.as_bytes() != earlier {
        commit(file, path, &text)?;
    }
    Ok(outcome)
}

pub(crate) fn save(world: &World, path: &Path) -> Result<(), Problems> {
    let file = lock(path)?;
    let opened = |bytes: Vec<u8>| Some((load("", &bytes).ok()?.1, bytes));
    let text = match read_if_present(path)?.and_then(opened) {
        Some((is_in_lines, earlier)) => rewrite(world, &name(path), &earlier, is_in_lines)?,
        None => to_toml(world),
    };
    commit(file, path, &text)
}

/// Writes the merge over `ours`. `check` may still refuse it.
pub(crate) fn merge_files(
    [base, ours, theirs]: [&Path; 3],
    prefer: Option<Side>,
    check: &dyn Fn(&World) -> Result<(), Problems>,
) -> Result<Merged, MergeError> {
    let (file, earlier, (own, is_in_lines)) = lock_and_open(ours)?;
    let [base_bytes, their_bytes] = [read(base)?, read(theirs)?];
    let base = from_toml(&name(base), &base_bytes, &[])?;
    let merged = merge([&base, &own, &from_toml(&name(theirs), &their_bytes, &[])?], prefer)?;
    check(&merged.world).map_err(MergeError::Conflicts)?;
    let text = rewrite(&merged.world, &name(ours), &earlier, is_in_lines)?;
    commit(file, ours, &with_new_comments(&name(theirs), text, [&base_bytes, &their_bytes])?)?;
    Ok(merged)
}

fn lock_and_open(path: &Path) -> Result<(AtomicFile, Vec<u8>, Loaded), Problems> {
    // Reading gives the better message for a path that is no file.
    if !path.is_file() {
        read(path)?;
    }
    let (file, bytes) = (lock(path)?, read(path)?);
    let loaded = load(&name(path), &bytes)?;
    Ok((file, bytes, loaded))
}

fn name(path: &Path) -> String {
    path.display().to_string()
}

fn problem(path: &Path, message: impl Into<String>, remedy: impl Into<String>) -> Problems {
    Problem::new(message, remedy).in_file(&name(path), None).into()
}

fn read(path: &Path) -> Result<Vec<u8>, Problems> {
    if path.is_dir() {
        let remedy = format!("name the file, such as {}", path.join("world.toml").display());
        return Err(problem(path, "this is a folder", remedy));
    }
    let mut bytes = Vec::new();
    let read =
        File::open(path).and_then(|file| file.take(MAX_WORLD_BYTES + 1).read_to_end(&mut bytes));
    read.map(|_| bytes).map_err(|error| {
        problem(path, format!("cannot read this: {error}"), "check the path and permissions")
    })
}

/// A file that is there but cannot be read is an error, since saving over it would lose its comments.
fn read_if_present(path: &Path) -> Result<Option<Vec<u8>>, Problems> {
    if matches!(path.try_exists(), Ok(false)) { Ok(None) } else { read(path).map(Some) }
}

fn cannot_save(path: &Path, error: &io::Error) -> Problems {
    let remedy = "nothing was changed; check the permissions and the free space, and try again";
    problem(path, format!("cannot save the world: {error}"), remedy)
}

fn lock(path: &Path) -> Result<AtomicFile, Problems> {
    AtomicFile::lock(path).map_err(|error| cannot_save(path, &error))
}

fn commit(mut file: AtomicFile, path: &Path, text: &str) -> Result<(), Problems> {
    // A file that would not open again must never replace one that does.
    from_toml(&name(path), text.as_bytes(), &[])?;
    let written = file.write_all(text.as_bytes());
    written.and_then(|()| file.commit()).map_err(|error| cannot_save(path, &error))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_missing_file_counts_as_no_earlier_save() {
        let unreadable = Path::new(env!("CARGO_MANIFEST_DIR"));
        assert!(read_if_present(unreadable).is_err());
        assert!(matches!(read_if_present(&unreadable.join("missing.toml")), Ok(None)));
    }
}
