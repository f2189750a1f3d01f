//! Replacing a file whole or not at all.
//!
//! A writer fills a temporary file beside the target and renames it into place, so readers need no
//! lock. Writers that must take turns lock a second file meanwhile. One that dies leaves only
//! those two, which the next one takes over.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::lock::{Lock, patiently};

/// The longest chain of links that is followed, as on Linux.
const MAX_LINKS: usize = 40;

/// The new contents of a file. Readers see the old file until [`commit`](Self::commit), and
/// dropping this leaves the old file as it was.
///
/// A link is followed, so that its target is replaced and the link stays. The file keeps its
/// permissions. Its folder must exist.
///
/// ```
/// use std::io::Write;
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("visits.txt");
/// # std::fs::write(&path, "")?;
///
/// let mut file = pcg_data::AtomicFile::lock(&path)?;
/// let visits = std::fs::read_to_string(&path)?;
/// writeln!(file, "{visits}one more")?;
/// file.commit()?;
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug)]
pub struct AtomicFile {
    writer: BufWriter<File>,
    target: PathBuf,
    /// `None` once committed, and for a device or pipe, which is written directly.
    temporary: Option<PathBuf>,
    /// Last, so that the turn ends after the temporary file is closed.
    lock: Option<Lock>,
}

impl AtomicFile {
    /// Starts a file that owes nothing to the old one. Of several writers, the last to commit wins.
    ///
    /// A device or a pipe is written directly.
    pub fn create(path: &Path) -> io::Result<Self> {
        static COUNT: AtomicU64 = AtomicU64::new(0);

        if fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
            return Ok(Self::new(File::options().write(true).open(path)?, path.into(), None, None));
        }
        let target = follow_links(path)?;
        let file = loop {
            let count = COUNT.fetch_add(1, Ordering::Relaxed);
            let temporary = target.with_file_name(format!(".pcg-{}-{count}", process::id()));
            match File::create_new(&temporary) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                file => break Self::new(file?, target, Some(temporary), None),
            }
        };
        if let Ok(metadata) = fs::metadata(&file.target) {
            file.writer.get_ref().set_permissions(metadata.permissions())?;
        }
        Ok(file)
    }

    /// Starts a file that is made from the old one: read that after this returns.
    ///
    /// Others who lock the same file, in any process, wait until this is committed or dropped. The
    /// commit is refused if the file is read-only.
    pub fn lock(path: &Path) -> io::Result<Self> {
        let target = follow_links(path)?;
        let beside = |ending: &str| {
            let mut name = OsString::from(".");
            name.extend([target.file_name().unwrap_or_default(), ending.as_ref()]);
            target.with_file_name(name)
        };
        // Every release locks `.draft`, so that different releases take turns too.
        let (lock, temporary) = (beside(".draft"), beside(".new"));
        for found in [&target, &lock, &temporary] {
            if fs::symlink_metadata(found).is_ok_and(|metadata| !metadata.is_file()) {
                return Err(io::Error::other(format!("{} is not a plain file", found.display())));
            }
        }
        let lock = Lock::wait(lock)?;
        let file = Self::new(File::create(&temporary)?, target, Some(temporary), Some(lock));
        // The others could not open files that were read-only.
        if let Ok(metadata) = fs::metadata(&file.target)
            && !metadata.permissions().readonly()
        {
            for own in file.lock.iter().map(|lock| &lock.file).chain([file.writer.get_ref()]) {
                own.set_permissions(metadata.permissions())?;
            }
        }
        Ok(file)
    }

    /// Puts what has been written in place of the old file, once it is safely on the disk.
    pub fn commit(mut self) -> io::Result<()> {
        self.writer.flush()?;
        let Some(temporary) = &self.temporary else { return Ok(()) };
        if self.lock.is_some()
            && fs::metadata(&self.target).is_ok_and(|it| it.permissions().readonly())
        {
            return Err(io::Error::other("the file is read-only"));
        }
        self.writer.get_ref().sync_all()?;
        patiently(|| fs::rename(temporary, &self.target))?;
        self.temporary = None;
        // This makes the rename outlast a power cut, on the systems that can open a folder.
        if self.lock.is_some()
            && let Some(Ok(folder)) = self.target.parent().map(File::open)
        {
            folder.sync_all().ok();
        }
        Ok(())
    }

    fn new(file: File, target: PathBuf, temporary: Option<PathBuf>, lock: Option<Lock>) -> Self {
        Self { writer: BufWriter::new(file), target, temporary, lock }
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

impl Drop for AtomicFile {
    fn drop(&mut self) {
        if let Some(temporary) = &self.temporary {
            fs::remove_file(temporary).ok();
        }
    }
}

/// The file that a path stands for, whether or not that exists yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MAX_LINKS {
        let Ok(link) = fs::read_link(&path) else { return Ok(path) };
        path.pop();
        path.push(link);
    }
    Err(io::Error::other("its links lead round in a circle"))
}
