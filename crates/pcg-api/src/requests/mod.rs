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
use crate::parts::{self, with};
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
    World(NoKeys),
    WorldText(NoKeys),
    Check(NoKeys),
    Tables(NoKeys),
    Schema(NoKeys),
    #[serde(deserialize_with = "parts::edits")]
    Edit(edits::Change),
    #[serde(deserialize_with = "parts::edits")]
    Edits(edits::List),
    Save(NoKeys),
    Stars(records::List),
    Systems(records::List),
    Star(records::Primary),
    Show(records::Show),
    #[serde(deserialize_with = "parts::atlas")]
    Sample(scenery::Sample),
    #[serde(deserialize_with = "parts::atlas")]
    Glow(scenery::Glow),
    Near(travel::Near),
    #[serde(deserialize_with = "parts::search")]
    Route(travel::Route),
    #[serde(deserialize_with = "parts::atlas")]
    Lanes(travel::Lanes),
    #[serde(deserialize_with = "parts::atlas")]
    Entities(society::Entities),
    Factions(NoKeys),
    #[serde(deserialize_with = "parts::atlas")]
    Market(society::Market),
    #[serde(deserialize_with = "parts::atlas")]
    Describe(society::Describe),
    #[serde(deserialize_with = "parts::atlas")]
    GalaxyMap(society::GalaxyMap),
    #[serde(deserialize_with = "parts::search")]
    Find(search::Find),
    #[serde(deserialize_with = "parts::atlas")]
    Stats(search::Stats),
    #[serde(deserialize_with = "parts::surfaces")]
    Surface(surfaces::Describe),
    #[serde(deserialize_with = "parts::surfaces")]
    Pixels(surfaces::Pixels),
    #[serde(deserialize_with = "parts::surfaces")]
    Map(surfaces::Map),
    #[serde(deserialize_with = "parts::surfaces")]
    Model(surfaces::Model),
    #[serde(deserialize_with = "parts::surfaces")]
    Ground(ground::Ask),
    #[serde(deserialize_with = "parts::sky")]
    Sky(sky::Ask),
    #[serde(deserialize_with = "parts::loot")]
    Roll(spawns::Roll),
    #[serde(deserialize_with = "parts::loot")]
    Odds(spawns::Odds),
    #[serde(deserialize_with = "parts::levels")]
    Level(levels::Level),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct NoKeys {}

impl Request {
    pub fn answer(self, session: &Session, cancel: &Cancel) -> Answer {
        // Taken only if it is used: an edit copies a world that anything else holds.
        let world = &LazyCell::new(|| session.world());
        match self {
            Self::Edit(change) => with!(EDITS; change.answer(session)),
            Self::Edits(list) => with!(EDITS; list.answer(world)),
            Self::Save(_) => with!(EDITS; session.save().and_then(|()| world::settings(session))),
            Self::World(_) => world::settings(session),
            Self::WorldText(_) => with!(EDITS; world::text(session)),
            Self::Check(_) => with!(SURFACES, LOOT, LEVELS; world::check(session)),
            Self::Tables(_) => Ok(Reply::of_json(world.tables().to_json())),
            Self::Schema(_) => with!(SURFACES, LOOT, LEVELS; Ok(world::schema(world))),
            Self::Stars(list) => list.stars(world),
            Self::Systems(list) => list.systems(world),
            Self::Star(request) => request.answer(world),
            Self::Show(request) => request.answer(world),
            Self::Sample(request) => with!(ATLAS; request.answer(world, cancel)),
            Self::Glow(request) => with!(ATLAS; request.answer(world)),
            Self::Near(request) => request.answer(world),
            Self::Route(request) => with!(SEARCH; request.answer(world, cancel)),
            Self::Lanes(request) => with!(ATLAS; request.answer(world)),
            Self::Entities(request) => with!(ATLAS; request.answer(world)),
            Self::Factions(_) => with!(ATLAS; society::factions(world)),
            Self::Market(request) => with!(ATLAS; request.answer(world)),
            Self::Describe(request) => with!(ATLAS; request.answer(world)),
            Self::GalaxyMap(request) => with!(ATLAS; request.answer(world)),
            Self::Find(request) => with!(SEARCH; request.answer(world, cancel)),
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
