//! The files as they were read at one moment, and the worlds that drafts make of them.

use std::collections::{BTreeMap, VecDeque};
use std::sync::{Arc, Mutex};

use pcg_api::ops::WorldInputs;
use pcg_api::{Code, Error, Session};
use pcg_data::{Pack, Problems};
use pcg_gen::World;
use serde_json::{Value, json};

use crate::draft::{Draft, dotted};
use crate::files::{Files, Home};
use crate::{adoption, lock, pack_text, side_world};

/// A draft on show and another on its way, for two tabs. Each may hold a planet's valleys.
const KEPT_SESSIONS: usize = 4;

#[derive(Debug)]
pub struct Snapshot {
    /// Without the pack that is saved to, and with the settings of the side world.
    pub inputs: WorldInputs,
    /// The tables that those give.
    beneath: Value,
    pack_name: String,
    pub pack: Option<String>,
    pub side: Option<World>,
    pub tables_home: Home,
    sessions: Mutex<VecDeque<(Draft, Arc<Session>)>>,
}

impl Snapshot {
    pub fn read(files: &Files) -> Result<Self, Error> {
        let mut inputs = files.options.read()?;
        let side = files.side_world().map(|path| side_world::read(&path, &mut inputs.settings));
        // Opening a session reports the packs' problems, with all others.
        let beneath = pack_text::as_json(&inputs.tables(&mut Problems::new()));
        let pack_name =
            files.pack.as_ref().map_or("pack.toml".into(), |it| it.display().to_string());
        Ok(Self {
            inputs,
            beneath,
            pack_name,
            pack: files.read_pack()?,
            side: side.transpose()?.flatten(),
            tables_home: files.tables_home(),
            sessions: Mutex::default(),
        })
    }

    /// All that a page can change, as the files have it.
    pub fn document(&self) -> Result<Value, Error> {
        let edited = self.inputs.saved.iter().chain(&self.side).flat_map(World::edits);
        let edits = edited.map(|(address, fields)| (address.to_string(), json!(dotted(&fields))));
        let settings = &self.inputs.settings;
        Ok(json!({
            "settings": { "seed": settings.seed, "galaxy": settings.galaxy, "stars": settings.stars },
            "tables": pack_text::as_json(self.session(&Draft::default())?.world().tables()),
            "edits": BTreeMap::from_iter(edits),
        }))
    }

    /// The top pack as saving would leave it. Sessions are made from this same text, so what is
    /// saved is what was seen.
    pub fn pack_text(&self, draft: &Draft) -> Result<String, Error> {
        pack_text::change(self.pack.as_deref().unwrap_or_default(), &draft.changes, &self.beneath)
    }

    /// Every pack, with this text as the top one.
    pub fn inputs_under(&self, text: &str) -> WorldInputs {
        let mut inputs = self.inputs.clone();
        inputs.packs.push(Pack::from_text(&self.pack_name, text));
        inputs
    }

    pub fn session(&self, draft: &Draft) -> Result<Arc<Session>, Error> {
        if let Some((_, session)) = lock(&self.sessions).iter().find(|(known, _)| known == draft) {
            return Ok(Arc::clone(session));
        }
        let session = Arc::new(self.open(draft)?);
        let mut sessions = lock(&self.sessions);
        sessions.truncate(KEPT_SESSIONS - 1);
        sessions.push_front((draft.clone(), Arc::clone(&session)));
        Ok(session)
    }

    fn open(&self, draft: &Draft) -> Result<Session, Error> {
        if self.inputs.saved.is_some() && draft.has_settings() {
            let message = "a saved world has its own seed, galaxy and stars";
            return Err(Error::new(Code::BadRequest, message));
        }
        if self.tables_home == Home::World {
            return Session::new(adoption::world_to_save(self, draft)?);
        }
        let mut inputs = self.inputs_under(&self.pack_text(draft)?);
        inputs.settings = draft.settings_over(inputs.settings);
        let session = Session::from_inputs(inputs)?.edited(|world| match &self.side {
            Some(side) => draft.apply_edits_over(side, world),
            None => draft.apply_edits(world),
        })?;
        // A session has checked the space tables, and a slider need not wait for the rest.
        if draft.changes_tables_beyond_space() {
            session.check_packs()?;
        }
        Ok(session)
    }
}
