//! Files are replaced whole, and writers who lock one take turns.

use std::fs;
use std::io::Write;
use std::path::Path;

use pcg_data::AtomicFile;

const STARTS: [fn(&Path) -> std::io::Result<AtomicFile>; 2] =
    [AtomicFile::create, AtomicFile::lock];

#[test]
fn the_old_file_stays_until_the_commit_and_nothing_is_left_beside_it() {
    for start in STARTS {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        fs::write(&path, "old").unwrap();
        for (commits, expected) in [(false, "old"), (true, "new")] {
            let mut file = start(&path).unwrap();
            file.write_all(b"new").and_then(|()| file.flush()).unwrap();
            assert_eq!(fs::read_to_string(&path).unwrap(), "old");
            if commits {
                file.commit().unwrap()
            } else {
                drop(file)
            }
            assert_eq!(fs::read_to_string(&path).unwrap(), expected);
            assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
        }
    }
}

#[test]
fn writers_who_lock_lose_no_change() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("count");
    fs::write(&path, "0").unwrap();
    for left in [".count.draft", ".count.new"] {
        fs::write(folder.path().join(left), "left by a writer that died").unwrap();
    }
    let add_one = || {
        let mut file = AtomicFile::lock(&path).unwrap();
        let count: u32 = fs::read_to_string(&path).unwrap().parse().unwrap();
        write!(file, "{}", count + 1).unwrap();
        file.commit().unwrap();
    };
    std::thread::scope(|scope| {
        for _ in 0..8 {
            scope.spawn(|| (0..5).for_each(|_| add_one()));
        }
    });
    assert_eq!(fs::read_to_string(&path).unwrap(), "40");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

/// On Windows, nobody else can read a file that is locked.
#[test]
fn the_file_that_is_locked_never_becomes_the_target() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("file");
    let mut file = AtomicFile::lock(&path).unwrap();
    // The first release waits on this name too.
    let locked = fs::File::open(folder.path().join(".file.draft")).unwrap();
    assert!(matches!(locked.try_lock(), Err(fs::TryLockError::WouldBlock)));
    file.write_all(b"new").and_then(|()| file.commit()).unwrap();
    assert_eq!([locked.metadata().unwrap().len(), fs::metadata(&path).unwrap().len()], [0, 3]);
}

#[test]
fn readers_see_a_whole_file_while_writers_replace_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("file");
    fs::write(&path, [0; 9000]).unwrap();
    let replace = |byte| {
        let mut file = AtomicFile::lock(&path).unwrap();
        file.write_all(&[byte; 9000]).and_then(|()| file.commit()).unwrap();
    };
    std::thread::scope(|scope| {
        let writers =
            [1, 11].map(|first| scope.spawn(move || (first..first + 10).for_each(replace)));
        while !writers.iter().all(|writer| writer.is_finished()) {
            let bytes = fs::read(&path).unwrap();
            assert_eq!(bytes, [bytes[0]; 9000]);
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
    });
}

#[cfg(unix)]
#[test]
fn links_and_permissions_are_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    for start in STARTS {
        let folder = tempfile::tempdir().unwrap();
        let [link, target] = ["link", "target"].map(|name| folder.path().join(name));
        symlink("target", &link).unwrap();
        start(&link).unwrap().commit().unwrap();
        fs::set_permissions(&target, PermissionsExt::from_mode(0o640)).unwrap();

        let mut file = start(&link).unwrap();
        file.write_all(b"new").and_then(|()| file.commit()).unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read_to_string(&target).unwrap(), "new");
        assert_eq!(fs::metadata(&target).unwrap().permissions().mode() & 0o777, 0o640);
    }
}
