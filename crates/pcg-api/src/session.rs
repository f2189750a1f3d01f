//! An open world that answers requests.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, RwLock};

use pcg_data::{Problems, Tables};
use pcg_gen::{EditError, World};

use crate::cache::TableCache;
use crate::ops::{Checks, WorldInputs};
use crate::parts::SURFACES;
use crate::requests::{Request, parse};
use crate::{Cancel, Code, Error, Options, Reply, Source, tables};

/// A world, and what its tables compile to. Threads may share it, and none waits for another's search.
#[derive(Debug)]
pub struct Session {
    /// Each request takes the world as it then is, so an edit never changes one under way.
    present: RwLock<Version>,
    /// The file, and the version that was last read from it or written to it.
    saved: Mutex<Option<(PathBuf, Version)>>,
    pub(crate) cache: TableCache,
    /// The saved tables beneath the packs, which are none for a new world. `None` if the session
    /// has its world just as it was given.
    beneath: Option<Tables>,
    notes: Vec<String>,
}

#[derive(Clone, Debug)]
struct Version {
    world: Arc<World>,
    edit_count: u64,
}

impl Session {
    /// Opens the world that the options describe. One that comes from a file is saved to that file.
    pub fn open(options: &Options) -> Result<Self, Error> {
        let session = Self::from_inputs(options.read()?)?;
        Ok(match &options.world {
            Some(Source::Path { path }) => session.opened_from(path),
            _ => session,
        })
    }

    /// As [`open`](Self::open), once the files are read. The session has no file.
    pub fn from_inputs(inputs: WorldInputs) -> Result<Self, Error> {
        let (beneath, is_new) = match &inputs.saved {
            None => (Some(Tables::new()), true),
            Some(saved) => ((!inputs.packs.is_empty()).then(|| saved.tables().clone()), false),
        };
        let notes = inputs.notes();
        let world = inputs.open(Checks::WorldTables)?;
        let world = if is_new { world.place_landmarks()? } else { world };
        Ok(Self { beneath, notes, ..Self::new(world)? })
    }

    /// A session for a world that is already open. It has no file.
    pub fn new(world: World) -> Result<Self, Error> {
        let cache = TableCache::default();
        if SURFACES.is_built {
            cache.blueprints(&world, world.tables())?;
        }
        let present = RwLock::new(Version { world: Arc::new(world), edit_count: 0 });
        Ok(Self { present, saved: Mutex::new(None), cache, beneath: None, notes: Vec::new() })
    }

    /// Changes the world that the session starts from. These edits do not count as unsaved.
    pub fn edited(
        mut self,
        edit: impl FnOnce(&mut World) -> Result<(), Error>,
    ) -> Result<Self, Error> {
        let present = self.present.get_mut().unwrap_or_else(PoisonError::into_inner);
        edit(Arc::make_mut(&mut present.world))?;
        Ok(self)
    }

    /// What to tell the packs' author about how their spreadsheets were read.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Fails if a pack has brought a mistake into any table. Call it before storing those tables.
    ///
    /// A group of tables that was already wrong in a saved world is passed over, so that a game
    /// which does not use them can go on saving that world.
    pub fn check_packs(&self) -> Result<(), Error> {
        let Some(beneath) = &self.beneath else { return Ok(()) };
        let was_sound = |group| {
            let mut earlier = Problems::new();
            tables::check_groups(beneath, &|other| other == group, &mut earlier);
            earlier.is_empty()
        };
        let mut problems = Problems::new();
        tables::check_groups(self.world().tables(), &was_sound, &mut problems);
        Ok(problems.into_result(())?)
    }

    /// Names the file that the world came from, for [`save`](Self::save).
    fn opened_from(self, path: impl AsRef<Path>) -> Self {
        *self.saved() = Some((anchored(path.as_ref()), self.present()));
        self
    }

    /// The world as it is now, for calls that need no JSON.
    pub fn world(&self) -> Arc<World> {
        self.present().world
    }

    /// Answers one [request](crate#requests).
    pub fn call(&self, request: &str, cancel: &Cancel) -> Result<Reply, Error> {
        let request: Request = parse(request)?;
        cancel.check()?;
        request.answer(self, cancel)
    }

    /// The file that [`save`](Self::save) writes to.
    pub fn file(&self) -> Option<PathBuf> {
        self.saved().as_ref().map(|(path, _)| path.clone())
    }

    /// Whether it has been edited since it was opened or saved.
    pub(crate) fn has_unsaved_edits(&self) -> bool {
        let saved = self.saved().as_ref().map_or(0, |(_, version)| version.edit_count);
        saved != self.present().edit_count
    }

    /// Adds the unsaved edits to the session's file.
    ///
    /// The file keeps its tables, its comments and whatever others have edited meanwhile.
    pub fn save(&self) -> Result<(), Error> {
        let (mut saved, present) = (self.saved(), self.present());
        let Some((path, earlier)) = &mut *saved else {
            let remedy = "open it from one, or keep the reply to `world_text`";
            return Err(Error::bad_request(format!("this world has no file; {remedy}")));
        };
        World::update(path, |file| file.merge_edits(&present.world, &earlier.world))
            .map_err(|error: EditError| Error::new(Code::BadData, error))?;
        *earlier = present;
        Ok(())
    }

    /// `change` must leave the world as it was if it fails.
    pub(crate) fn change<T>(
        &self,
        change: impl FnOnce(&mut World) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let mut present = self.present.write().unwrap_or_else(PoisonError::into_inner);
        let outcome = change(Arc::make_mut(&mut present.world))?;
        present.edit_count += 1;
        Ok(outcome)
    }

    fn present(&self) -> Version {
        self.present.read().unwrap_or_else(PoisonError::into_inner).clone()
    }

    fn saved(&self) -> MutexGuard<'_, Option<(PathBuf, Version)>> {
        self.saved.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The host may change its working folder before it saves.
fn anchored(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
}
