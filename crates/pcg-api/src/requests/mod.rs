//! Every request, and the function that answers it.

mod edits;
mod ground;
mod levels;
mod records;
mod scenery;
mod search;
mod sky;
mod society;
mod spawns;
mod surfaces;
mod travel;
pub(crate) mod values;
mod world;

use std::cell::LazyCell;

use serde::Deserialize;
use serde::de::DeserializeOwned;
pub use sky::OpenSky;

use crate::error::within;
use crate::limits::MAX_REQUEST_BYTES;
use crate::parts::with;
use crate::{Cancel, Error, Reply, Session};

type Answer = Result<Reply, Error>;

pub(crate) fn parse<T: DeserializeOwned>(request: &str) -> Result<T, Error> {
    within("the size of the request in bytes", request.len(), MAX_REQUEST_BYTES)?;
    serde_json::from_str(request)
        .map_err(|error| Error::bad_request(format!("bad request: {error}")))
}

#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "snake_case", deny_unknown_fields)]
#[serde(expecting = "an object with an `op`")]
pub(crate) enum Request {
    World {},
    WorldText {},
    Check {},
    Tables {},
    Schema {},
    Edit(edits::Change),
    Edits(edits::List),
    Save {},
    Stars(records::List),
    Systems(records::List),
    Star(records::Primary),
    Show(records::Show),
    Sample(scenery::Sample),
    Glow(scenery::Glow),
    Near(travel::Near),
    Route(travel::Route),
    Lanes(travel::Lanes),
    Entities(society::Entities),
    Factions {},
    Market(society::Market),
    Describe(society::Describe),
    GalaxyMap(society::GalaxyMap),
    Find(search::Find),
    Stats(search::Stats),
    Surface(surfaces::Describe),
    Pixels(surfaces::Pixels),
    Map(surfaces::Map),
    Model(surfaces::Model),
    Ground(ground::Ask),
    Sky(sky::Ask),
    Roll(spawns::Roll),
    Odds(spawns::Odds),
    Level(levels::Level),
}

impl Request {
    pub fn answer(self, session: &Session, cancel: &Cancel) -> Answer {
        // Taken only if it is used: an edit copies a world that anything else holds.
        let world = &LazyCell::new(|| session.world());
        match self {
            Self::Edit(change) => with!(EDITS; change.answer(session)),
            Self::Edits(list) => with!(EDITS; list.answer(world)),
            Self::Save {} => with!(EDITS; session.save().and_then(|()| world::settings(session))),
            Self::World {} => world::settings(session),
            Self::WorldText {} => with!(EDITS; world::text(session)),
            Self::Check {} => with!(SURFACES, LOOT, LEVELS; world::check(session)),
            Self::Tables {} => Ok(Reply::of_json(world.tables().to_json())),
            Self::Schema {} => with!(SURFACES, LOOT, LEVELS; Ok(world::schema(world))),
            Self::Stars(list) => list.stars(world),
            Self::Systems(list) => list.systems(world),
            Self::Star(request) => request.answer(world),
            Self::Show(request) => request.answer(world),
            Self::Sample(request) => with!(ATLAS; request.answer(world, cancel)),
            Self::Glow(request) => with!(ATLAS; request.answer(world)),
            Self::Near(request) => request.answer(world),
            Self::Route(request) => request.answer(world, cancel),
            Self::Lanes(request) => with!(ATLAS; request.answer(world)),
            Self::Entities(request) => with!(ATLAS; request.answer(world)),
            Self::Factions {} => with!(ATLAS; society::factions(world)),
            Self::Market(request) => with!(ATLAS; request.answer(world)),
            Self::Describe(request) => with!(ATLAS; request.answer(world)),
            Self::GalaxyMap(request) => with!(ATLAS; request.answer(world)),
            Self::Find(request) => request.answer(world, cancel),
            Self::Stats(request) => with!(ATLAS; request.answer(world)),
            Self::Surface(request) => with!(SURFACES; request.answer(session)),
            Self::Pixels(request) => with!(SURFACES; request.answer(session, cancel)),
            Self::Map(request) => with!(SURFACES; request.answer(session, cancel)),
            Self::Model(request) => with!(SURFACES; request.answer(session, cancel)),
            Self::Ground(request) => with!(SURFACES; request.answer(session, cancel)),
            Self::Sky(request) => with!(SKY; request.answer(world, cancel)),
            Self::Roll(request) => with!(LOOT; request.answer(session, cancel)),
            Self::Odds(request) => with!(LOOT; request.answer(session)),
            Self::Level(request) => with!(LEVELS; request.answer(session, cancel)),
        }
    }
}
