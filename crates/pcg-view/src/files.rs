//! The files that the explorer was given: which it may write, and whether any has changed.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use pcg_api::{Code, Error, Options, Source};
use pcg_data::AtomicFile;
use pcg_data::limits::{MAX_DEPTH, MAX_PACK_BYTES, MAX_PACK_FILES};
use serde::Serialize;

#[derive(Debug)]
pub struct Files {
    /// Without the pack that is saved to.
    pub options: Options,
    /// The pack that is saved to. It lies over all others.
    pub pack: Option<PathBuf>,
    /// Whether the seed of the options is one that nobody asked for.
    pub is_seed_picked: bool,
}

/// Where changes to the tables are saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Home {
    Pack,
    World,
    Download,
}

/// The path, size and time of every file. It differs whenever one has been written.
pub type Stamp = Vec<(PathBuf, u64, Option<SystemTime>)>;

impl Files {
    pub fn new(mut options: Options, save_pack: Option<PathBuf>) -> Result<Self, Error> {
        let last = options.packs.last().and_then(path_of).map(Path::to_owned);
        let pack = save_pack.or_else(|| last.clone().filter(|it| is_toml(it) && it.is_file()));
        if let Some(pack) = &pack {
            if !is_toml(pack) || fs::metadata(pack).is_ok_and(|found| !found.is_file()) {
                return Err(cannot("save to", pack, "name a file that ends in .toml"));
            }
            if last.is_some_and(|last| real(&last) == real(pack)) {
                options.packs.pop();
            }
            let mut others = options.packs.iter().chain(&options.world).filter_map(path_of);
            if let Some(other) = others.find(|other| real(pack).starts_with(real(other))) {
                let cause = format!("it would be read twice, as part of {} too", other.display());
                return Err(cannot("save to", pack, cause));
            }
        }
        Ok(Self { options, pack, is_seed_picked: false })
    }

    /// The file that edits are saved to, which need not exist yet.
    pub fn world_home(&self) -> Option<PathBuf> {
        self.options.world.as_ref().and_then(path_of).map(Path::to_owned).or(self.side_world())
    }

    /// With no world given, one beside the pack. It is no `.toml`, which a folder of packs would read.
    pub fn side_world(&self) -> Option<PathBuf> {
        let pack = self.pack.as_ref().filter(|_| self.options.world.is_none());
        pack.map(|pack| pack.with_extension("world"))
    }

    /// A world takes changes in only if no pack lies over it, which could hide them again.
    pub fn tables_home(&self) -> Home {
        match self.pack {
            Some(_) => Home::Pack,
            None if self.options.packs.is_empty() && self.world_home().is_some() => Home::World,
            None => Home::Download,
        }
    }

    pub fn stamp(&self) -> Stamp {
        let (mut stamp, world) = (Stamp::new(), self.world_home());
        let packs = self.options.packs.iter().filter_map(path_of);
        for path in packs.chain(self.pack.as_deref()).chain(world.as_deref()) {
            add_stamps(path, 0, &mut (MAX_PACK_FILES + 1), &mut stamp);
        }
        stamp.sort();
        stamp
    }

    /// The text of the pack that is saved to, if it exists yet.
    pub fn read_pack(&self) -> Result<Option<String>, Error> {
        let Some(path) = &self.pack else { return Ok(None) };
        let mut bytes = Vec::new();
        match File::open(path).and_then(|it| it.take(MAX_PACK_BYTES + 1).read_to_end(&mut bytes)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(error) => Err(cannot("read", path, error)),
            Ok(length) if length as u64 > MAX_PACK_BYTES => {
                Err(cannot("read", path, format!("the limit is {} MiB", MAX_PACK_BYTES >> 20)))
            }
            Ok(_) => Ok(Some(pcg_data::decode_text(&path.display().to_string(), &bytes)?)),
        }
    }
}

/// Replaces a file with the text that `make` gives. Other writers wait from before it is called.
pub fn update(path: &Path, make: impl FnOnce() -> Result<String, Error>) -> Result<(), Error> {
    let refusal = |error| cannot("save to", path, error);
    let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
    let mut file = folder.and_then(|()| AtomicFile::lock(path)).map_err(refusal)?;
    file.write_all(make()?.as_bytes()).and_then(|()| file.commit()).map_err(refusal)
}

pub fn cannot(verb: &str, path: &Path, cause: impl Display) -> Error {
    Error::new(Code::BadData, format!("cannot {verb} {}: {cause}", path.display()))
}

fn path_of(source: &Source) -> Option<&Path> {
    if let Source::Path { path } = source { Some(path) } else { None }
}

fn is_toml(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
}

/// A path with its links followed, as far as it exists.
fn real(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    fs::canonicalize(&path).unwrap_or_else(|_| match path.parent().zip(path.file_name()) {
        Some((folder, name)) => real(folder).join(name),
        None => path.clone(),
    })
}

fn add_stamps(path: &Path, depth: usize, room: &mut usize, stamp: &mut Stamp) {
    let Ok(metadata) = fs::metadata(path) else { return };
    if !metadata.is_dir() {
        return stamp.push((path.to_owned(), metadata.len(), metadata.modified().ok()));
    }
    for entry in fs::read_dir(path).into_iter().flatten().flatten() {
        if depth > MAX_DEPTH || *room == 0 {
            return;
        }
        *room -= 1;
        if !entry.file_name().as_encoded_bytes().starts_with(b".") {
            add_stamps(&entry.path(), depth + 1, room, stamp);
        }
    }
}
