//! Finding a pack's files on disk, and reading them within the limits.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::Problem;
use crate::limits::{MAX_DEPTH, MAX_PACK_BYTES, MAX_PACK_FILES};
use crate::sheet::{Format, Report, SheetFile};

pub(crate) fn too_large(name: &str) -> Problem {
    let message = format!("the pack is larger than the limit of {} MiB", MAX_PACK_BYTES >> 20);
    Problem::new(message, "split it into several packs").in_file(name, None)
}

fn problem_with(path: &Path, message: impl Into<String>, remedy: &str) -> Problem {
    Problem::new(message, remedy).in_file(&path.display().to_string(), None)
}

fn unreadable(path: &Path, error: &io::Error) -> Problem {
    problem_with(path, format!("cannot read this: {error}"), "check the path and permissions")
}

/// The name and bytes of each file. `report` is told of workbooks in a folder that are left out.
pub(crate) fn read_files(
    root: &Path,
    report: &mut Report,
) -> Result<Vec<(String, Vec<u8>)>, Problem> {
    if cfg!(all(target_family = "wasm", target_os = "unknown")) {
        let remedy = "give the pack's name and text";
        return Err(problem_with(root, "cannot read this: WebAssembly has no files", remedy));
    }
    let mut paths = Vec::new();
    if root.is_dir() {
        list_folder(root, 0, &mut 0, &mut paths)?;
        leave_out_workbooks(&mut paths, report);
        if paths.is_empty() {
            let remedy = "name a pack file, or the folder that holds them";
            let message =
                "the folder has no .toml files or .csv files, or workbooks that can be read";
            return Err(problem_with(root, message, remedy));
        }
    } else {
        paths.push(root.to_owned());
    }

    let mut room = MAX_PACK_BYTES;
    let mut files = Vec::new();
    for path in paths {
        let mut bytes = Vec::new();
        File::open(&path)
            .and_then(|file| file.take(room + 1).read_to_end(&mut bytes))
            .map_err(|error| unreadable(&path, &error))?;
        let name = path.display().to_string();
        room = room.checked_sub(bytes.len() as u64).ok_or_else(|| too_large(&name))?;
        files.push((name, bytes));
    }
    Ok(files)
}

/// A workbook beside its own CSV export, or one that cannot be read, does not stop the others.
fn leave_out_workbooks(paths: &mut Vec<PathBuf>, report: &mut Report) {
    let is_csv = |path: &&PathBuf| {
        SheetFile::named(&path.to_string_lossy()).is_some_and(|file| file.format == Format::Csv)
    };
    let exported = BTreeSet::from_iter(paths.iter().filter(is_csv).map(|it| it.with_extension("")));
    paths.retain(|path| {
        let name = path.display().to_string();
        let Some(file) = SheetFile::named(&name).filter(|file| file.format != Format::Csv) else {
            return true;
        };
        if exported.contains(&path.with_extension("")) {
            report.note(&name, "left out, as the CSV file of the same name is read in its place");
        } else if fs::metadata(path).is_ok_and(|file| file.len() > MAX_PACK_BYTES) {
            report.note(&name, format_args!("left out, as {}", too_large(&name).message()));
        } else if let Some(refusal) = file.refusal() {
            report.note(
                &name,
                format_args!("left out, as {}; {}", refusal.message(), refusal.remedy()),
            );
        } else {
            return true;
        }
        false
    });
}

fn list_folder(
    folder: &Path,
    depth: usize,
    seen: &mut usize,
    found: &mut Vec<PathBuf>,
) -> Result<(), Problem> {
    if depth > MAX_DEPTH {
        let message = format!("folders are nested past the limit of {MAX_DEPTH} levels");
        return Err(problem_with(folder, message, "look for a link that leads back up"));
    }
    let mut entries = Vec::new();
    for entry in fs::read_dir(folder).map_err(|error| unreadable(folder, &error))? {
        *seen += 1;
        if *seen > MAX_PACK_FILES {
            let message = format!("the pack has more than the limit of {MAX_PACK_FILES} files");
            return Err(problem_with(folder, message, "name the folder that holds only tables"));
        }
        let entry = entry.map_err(|error| unreadable(folder, &error))?;
        entries.push((entry.file_name().to_string_lossy().into_owned(), entry.path()));
    }
    entries.sort();
    for (name, path) in entries.into_iter().filter(|(name, _)| !name.starts_with('.')) {
        if path.is_dir() {
            list_folder(&path, depth + 1, seen, found)?;
        } else if is_pack_file(&name) {
            found.push(path);
        }
    }
    Ok(())
}

fn is_pack_file(name: &str) -> bool {
    // Excel keeps a lock file such as `~$loot.xlsx` beside a workbook while it is open.
    let is_sheet = |file: SheetFile| file.format == Format::Csv || !name.starts_with("~$");
    name.to_ascii_lowercase().ends_with(".toml") || SheetFile::named(name).is_some_and(is_sheet)
}
