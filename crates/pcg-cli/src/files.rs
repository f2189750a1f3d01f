//! The files that commands read and write. Each is replaced whole, and errors name it.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use pcg_data::AtomicFile;

use crate::failure::{Failure, Result};

/// A file being written. Dropping it leaves the destination as it was.
pub struct NewFile {
    path: PathBuf,
    file: AtomicFile,
}

impl NewFile {
    /// Starts a file, and any folders above it. A saved world is never replaced this way.
    pub fn create(path: &Path) -> Result<Self> {
        if holds_world(path).map_err(|error| Failure::cannot_write(path, error))? {
            return Err(Failure::cannot_write(path, "it holds a saved world; choose another name"));
        }
        Self::start(path, AtomicFile::create)
    }

    /// Starts a file whose contents depend on what is there. Other runs wait until it is finished.
    pub fn lock(path: &Path) -> Result<Self> {
        // A device such as /dev/null keeps nothing, so there is nothing to wait for.
        let is_device = fs::metadata(path).is_ok_and(|metadata| !metadata.is_file());
        Self::start(path, if is_device { AtomicFile::create } else { AtomicFile::lock })
    }

    fn start(path: &Path, start: fn(&Path) -> io::Result<AtomicFile>) -> Result<Self> {
        let file = path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| start(path));
        let file = file.map_err(|error| Failure::cannot_write(path, error))?;
        Ok(Self { path: path.to_owned(), file })
    }

    /// Puts the file in place, over any that is there.
    pub fn finish(mut self) -> Result {
        self.flush()?;
        self.file.commit().map_err(|error| Failure::cannot_write(&self.path, error))
    }

    fn named(&self, error: &io::Error) -> io::Error {
        io::Error::new(error.kind(), format!("{}: {error}", self.path.display()))
    }
}

impl Write for NewFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes).map_err(|error| self.named(&error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush().map_err(|error| self.named(&error))
    }
}

/// Writes a whole file.
pub fn write_file(path: &Path, bytes: &[u8]) -> Result {
    let mut file = NewFile::create(path)?;
    file.write_all(bytes)?;
    file.finish()
}

/// Reads a whole file of at most `limit` bytes. `-` is stdin.
pub fn read_input(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let wrong = |fault: String| Failure::bad_input(format!("{}: {fault}", path.display()));
    let mut bytes = Vec::new();
    let mut read = |input: &mut dyn Read| input.take(limit + 1).read_to_end(&mut bytes);
    let outcome = if path == Path::new("-") {
        read(&mut io::stdin())
    } else {
        File::open(path).and_then(|mut file| read(&mut file))
    };
    if outcome.map_err(|error| wrong(format!("cannot be read: {error}")))? as u64 > limit {
        return Err(wrong(format!("is larger than the limit of {limit} bytes")));
    }
    Ok(bytes)
}

fn holds_world(path: &Path) -> io::Result<bool> {
    if !path.is_file() {
        return Ok(false);
    }
    let mut start = Vec::new();
    File::open(path)?.take(1 << 16).read_to_end(&mut start)?;
    // Dropping zero bytes reads UTF-16 too.
    start.retain(|&byte| byte != 0);
    Ok(String::from_utf8_lossy(&start).lines().any(|line| line.trim().ends_with("[world]")))
}
