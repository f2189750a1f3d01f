//! Writers taking turns, by locking a file that exists only during a turn.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::PathBuf;
use std::thread;
use std::time::Duration;

use same_file::Handle;

/// A writer gives up once another has held the lock for about a minute.
const TRIES: u32 = 6000;
/// A refusal from Windows is believed after about a second.
const TRIES_IF_DENIED: u32 = 100;
const PAUSE: Duration = Duration::from_millis(10);

/// A turn. Dropping it deletes its file, and the next turn has a new one.
///
/// The file holds no data, because on Windows a lock also stops everyone else from reading.
#[derive(Debug)]
pub(crate) struct Lock {
    pub file: File,
    path: PathBuf,
}

impl Lock {
    pub fn wait(path: PathBuf) -> io::Result<Self> {
        let open = || File::options().write(true).create(true).truncate(false).open(&path);
        'turns: loop {
            let file = patiently(open)?;
            let opened = Handle::from_file(file.try_clone()?)?;
            let is_current = || match Handle::from_path(&path) {
                Err(error) if error.kind() == ErrorKind::NotFound => Ok(false),
                Err(error) if is_denied_for_now(&error) => Ok(false),
                present => present.map(|present| present == opened),
            };
            for _ in 0..TRIES {
                match try_lock(&file) {
                    Ok(()) if is_current()? => return Ok(Self { file, path }),
                    Ok(()) => continue 'turns,
                    Err(TryLockError::Error(error)) => return Err(error),
                    Err(TryLockError::WouldBlock) => thread::sleep(PAUSE),
                }
                if !is_current()? {
                    continue 'turns;
                }
            }
            return Err(io::Error::other("another writer has held it for a minute"));
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        fs::remove_file(&self.path).ok();
    }
}

/// Windows may deny access to a file that is deleted or replaced, until everyone has closed it.
fn is_denied_for_now(error: &io::Error) -> bool {
    cfg!(windows) && error.kind() == ErrorKind::PermissionDenied
}

/// Repeats what Windows denies while another program has the file open for a moment.
pub(crate) fn patiently<T>(attempt: impl Fn() -> io::Result<T>) -> io::Result<T> {
    for _ in 0..TRIES_IF_DENIED {
        match attempt() {
            Err(error) if is_denied_for_now(&error) => thread::sleep(PAUSE),
            outcome => return outcome,
        }
    }
    attempt()
}

#[cfg(not(any(target_os = "android", target_os = "emscripten", all(test, target_os = "linux"))))]
fn try_lock(file: &File) -> Result<(), TryLockError> {
    file.try_lock()
}

/// These systems have `flock`, but std answers `Unsupported` on them.
#[cfg(any(target_os = "android", target_os = "emscripten", all(test, target_os = "linux")))]
fn try_lock(file: &File) -> Result<(), TryLockError> {
    use rustix::fs::{FlockOperation, flock};

    flock(file, FlockOperation::NonBlockingLockExclusive).map_err(|error| match error.kind() {
        ErrorKind::WouldBlock => TryLockError::WouldBlock,
        _ => TryLockError::Error(error.into()),
    })
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn androids_lock_keeps_others_out_until_it_is_dropped() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("lock");
        let turn = Lock::wait(path.clone()).unwrap();
        let other = File::open(&path).unwrap();
        assert!(matches!(try_lock(&other), Err(TryLockError::WouldBlock)));
        assert!(matches!(other.try_lock(), Err(TryLockError::WouldBlock)));
        drop(turn);
        assert!(try_lock(&other).is_ok() && !path.exists());
    }
}
