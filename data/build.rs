//! Lists the tables of every edition, and the shipped packs, so that a new file needs no Rust.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> Result<()> {
    for folder in ["tables", "editions", "packs"] {
        println!("cargo::rerun-if-changed={folder}");
    }
    let frozen = (1..).map(|number| format!("editions/{number}"));
    let mut folders: Vec<String> = frozen.take_while(|path| Path::new(path).is_dir()).collect();
    folders.push("tables".to_owned());

    let mut embedded = Embedded::default();
    let editions: Vec<String> =
        folders.iter().map(|folder| embedded.list(folder)).collect::<Result<_>>()?;
    let packs = embedded.list("packs")?;
    // Only a lean build reads these, so no other is made again when they change.
    let schemas = if cfg!(feature = "lean") {
        println!("cargo::rerun-if-changed=schemas.txt");
        embedded.add(fs::read("schemas.txt")?)
    } else {
        Range::default()
    };
    let code = format!(
        "pub(crate) const EDITION_COUNT: u32 = {};\n\
         pub(crate) static EDITIONS: &[Files] = &[{}];\npub(crate) static PACKS: Files = {packs};\n\
         const SCHEMAS: Range<usize> = {schemas:?};\n",
        folders.len(),
        editions.join(", "),
    );
    let contents = embedded.contents;
    #[cfg(feature = "lean")]
    let contents = miniz_oxide::deflate::compress_to_vec(&contents, 10);
    let folder = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(folder.join("contents"), contents)?;
    Ok(fs::write(folder.join("built_in.rs"), code)?)
}

/// A file that several editions share is embedded once.
#[derive(Default)]
struct Embedded {
    /// The files, one after another.
    contents: Vec<u8>,
    places: BTreeMap<Vec<u8>, Range<usize>>,
}

impl Embedded {
    /// Gives the file's place in the contents.
    fn add(&mut self, file: Vec<u8>) -> Range<usize> {
        let place = self.places.entry(file).or_insert_with_key(|file| {
            self.contents.extend(file);
            self.contents.len() - file.len()..self.contents.len()
        });
        place.clone()
    }

    /// The code of a list of the files under `folder`.
    fn list(&mut self, folder: &str) -> Result<String> {
        let mut names = Vec::new();
        find_toml(Path::new(folder), "", &mut names)?;
        names.sort();
        let mut code = String::from("&[\n");
        for name in names.into_iter().filter(|name| is_wanted(name)) {
            let place = self.add(fs::read(format!("{folder}/{name}"))?);
            writeln!(code, "({name:?}, {place:?}),")?;
        }
        Ok(code + "]")
    }
}

/// The top folder is the group, and its feature decides whether it is embedded.
fn is_wanted(name: &str) -> bool {
    let group = name.split_once('/').map(|(group, _)| group.to_uppercase());
    let has_feature = |group: &String| ["SPACE", "SPAWN", "LEVEL"].contains(&group.as_str());
    group.filter(has_feature).is_none_or(|group| env::var(format!("CARGO_FEATURE_{group}")).is_ok())
}

fn find_toml(folder: &Path, prefix: &str, names: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with('.') {
            continue;
        } else if entry.path().is_dir() {
            find_toml(&entry.path(), &format!("{prefix}{name}/"), names)?;
        } else if name.ends_with(".toml") {
            names.push(format!("{prefix}{name}"));
        }
    }
    Ok(())
}
