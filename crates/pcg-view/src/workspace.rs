//! Keeps the last good snapshot of the files, and saves drafts into them.

use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{SystemTime, UNIX_EPOCH};

use pcg_api::{Code, Error};
use pcg_data::{Problems, Tables};
use pcg_gen::World;
use serde_json::{Value, json};

use crate::draft::Draft;
use crate::files::{self, Files, Stamp};
use crate::snapshot::Snapshot;
use crate::{adoption, lock};

type Check = fn(&Tables, &mut Problems);

/// How many saves an undo can cross and still bring back the pack's very text.
const KEPT_TEXTS: usize = 32;

#[derive(Debug)]
pub struct Workspace {
    pub files: Files,
    check: Check,
    /// Held while files are read or written. Requests for the world never wait for it.
    disk: Mutex<Disk>,
    good: Mutex<Arc<Snapshot>>,
}

#[derive(Debug)]
struct Disk {
    stamp: Stamp,
    /// Rises with each good snapshot. It starts from the time, so a page notices a restart.
    revision: u64,
    /// Why the files as they now are cannot be used.
    error: Option<Error>,
    /// The pack before each save, back to when someone else last wrote it.
    earlier_texts: Vec<String>,
}

fn read_checked(files: &Files, check: Check) -> Result<Arc<Snapshot>, Error> {
    let (snapshot, mut problems) = (Snapshot::read(files)?, Problems::new());
    check(snapshot.session(&Draft::default())?.world().tables(), &mut problems);
    Ok(problems.into_result(Arc::new(snapshot))?)
}

impl Workspace {
    pub fn open(files: Files, check: Check) -> Result<Self, Error> {
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
        let (stamp, revision) = (files.stamp(), now.as_millis() as u64);
        let disk = Mutex::new(Disk { stamp, revision, error: None, earlier_texts: Vec::new() });
        let good = Mutex::new(read_checked(&files, check)?);
        Ok(Self { files, check, disk, good })
    }

    pub fn snapshot(&self) -> Arc<Snapshot> {
        Arc::clone(&lock(&self.good))
    }

    /// Takes in any change on disk, and says whether there was one.
    pub fn status(&self) -> Value {
        let disk = self.up_to_date();
        json!({ "revision": disk.revision, "error": disk.error.as_ref().map(Error::message) })
    }

    /// What the files hold, and which they are.
    pub fn read(&self) -> Result<Value, Error> {
        self.describe(&self.up_to_date())
    }

    /// `seen` is the revision that the draft was made over.
    pub fn save_pack(&self, draft: &Draft, seen: Option<u64>) -> Result<Value, Error> {
        let path = self.files.pack.as_deref().ok_or_else(|| not_given("pack"))?;
        let mut disk = self.up_to_date();
        files::update(path, || {
            // A file's time can be too coarse to show a change, and nobody's change may be lost.
            if self.files.read_pack()? != self.snapshot().pack {
                self.reload(&mut disk);
            }
            disk.check(seen).map_err(|cause| files::cannot("save to", path, cause))?;
            let snapshot = self.snapshot();
            snapshot.session(draft)?.check_packs()?;
            // Files that make no world could not be opened again to mend them.
            snapshot.session(&draft.tables_alone()).map_err(|error| {
                let cause = "the saved seed, galaxy and edits do not fit these tables; \
                    save the changes to those first";
                files::cannot("save to", path, format!("{cause}\n{error}"))
            })?;
            let text = snapshot.pack_text(draft)?;
            // After an undo, this brings back the comments of a row that had been removed.
            let tables = |text: &str| {
                snapshot.inputs_under(text).tables(&mut Problems::new()).to_canonical()
            };
            let wanted = tables(&text);
            Ok(disk.earlier_texts.iter().rfind(|it| tables(it) == wanted).cloned().unwrap_or(text))
        })?;
        let mut texts = std::mem::take(&mut disk.earlier_texts);
        texts.push(self.snapshot().pack.clone().unwrap_or_default());
        self.reload(&mut disk);
        disk.earlier_texts = texts.split_off(texts.len().saturating_sub(KEPT_TEXTS));
        self.describe(&disk)
    }

    pub fn save_world(&self, draft: &Draft, seen: Option<u64>) -> Result<Value, Error> {
        let path = self.files.world_home().ok_or_else(|| not_given("world file"))?;
        let (mut disk, refuse) =
            (self.up_to_date(), |cause| files::cannot("save to", &path, cause));
        disk.check(seen).map_err(refuse)?;
        let snapshot = self.snapshot();
        let session = snapshot.session(draft)?;
        let (read, fresh) = match &snapshot.inputs.saved {
            Some(saved) => (Some(saved), adoption::world_to_save(&snapshot, draft)?),
            None => (
                snapshot.side.as_ref(),
                session.check_packs().map(|()| (*session.world()).clone())?,
            ),
        };
        let Some(read) = read else {
            files::update(&path, || Ok(fresh.to_toml()))?;
            self.reload(&mut disk);
            return self.describe(&disk);
        };
        let outcome = World::update(&path, |world| match world.to_toml() == read.to_toml() {
            true => {
                *world = fresh;
                Ok(())
            }
            false => Err(refuse(CHANGED.into())),
        });
        self.reload(&mut disk);
        outcome.and_then(|()| self.describe(&disk))
    }

    fn up_to_date(&self) -> MutexGuard<'_, Disk> {
        let mut disk = lock(&self.disk);
        if disk.stamp != self.files.stamp() {
            self.reload(&mut disk);
        }
        disk
    }

    fn reload(&self, disk: &mut Disk) {
        // The stamp comes first, so that a write during the reading is noticed next time.
        disk.stamp = self.files.stamp();
        let outcome = read_checked(&self.files, self.check).map(|snapshot| {
            if snapshot.pack != self.snapshot().pack {
                disk.earlier_texts.clear();
            }
            *lock(&self.good) = snapshot;
            disk.revision += 1;
        });
        disk.error = outcome.err();
    }

    fn describe(&self, disk: &Disk) -> Result<Value, Error> {
        let (snapshot, options) = (self.snapshot(), &self.files.options);
        let present = snapshot.session(&Draft::default())?.world();
        let is_behind =
            |side: &World| side.tables().to_canonical() != present.tables().to_canonical();
        let asked = options.settings().ok();
        Ok(json!({
            "revision": disk.revision,
            "error": disk.error.as_ref().map(Error::message),
            "document": snapshot.document()?,
            "pack": self.files.pack.as_ref().map(|path| path.display().to_string()),
            "world": self.files.world_home().map(|path| path.display().to_string()),
            "folder": std::env::current_dir().ok().map(|path| path.display().to_string()),
            "preset": present.settings().preset.name(),
            "tables_home": snapshot.tables_home,
            "is_saved": options.world.is_some(),
            "side": snapshot.side.as_ref().map(|side| json!({ "is_behind": is_behind(side) })),
            "asked": asked.filter(|_| !self.files.is_seed_picked)
                .map(|it| json!({ "seed": it.seed, "galaxy": it.galaxy, "stars": it.stars })),
        }))
    }
}

const CHANGED: &str =
    "the files have just changed on disk; look at what is unsaved, and save again";

impl Disk {
    fn check(&self, seen: Option<u64>) -> Result<(), String> {
        match &self.error {
            Some(error) => Err(format!("mend the files first: {error}")),
            None if seen.is_some_and(|seen| seen != self.revision) => Err(CHANGED.into()),
            None => Ok(()),
        }
    }
}

fn not_given(what: &str) -> Error {
    Error::new(Code::BadRequest, format!("the explorer was given no {what} to save to"))
}
