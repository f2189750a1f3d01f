//! The page's questions about a world: most go to `pcg-api`, and a few are the explorer's own.

mod map;
mod sky;

use pcg_api::{Cancel, Code, Error, Session};
use pcg_gen::{Scope, World};
use serde::Deserialize;
use serde_json::{Value, json};

/// The requests of `pcg-api` that the page needs. None changes a session or touches a file.
const SHARED: &[&str] = &[
    "describe",
    "edits",
    "entities",
    "find",
    "glow",
    "ground",
    "level",
    "map",
    "market",
    "model",
    "near",
    "odds",
    "pixels",
    "roll",
    "route",
    "sample",
    "schema",
    "show",
    "sky",
    "star",
    "stats",
    "surface",
    "tables",
    "world",
    "world_text",
];

#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "snake_case", deny_unknown_fields)]
enum Own {
    Atlas {},
    Territory {},
    LaneEnds {},
    Night { star: u64, count: usize },
    Daylight { of: Value },
    RecordsFor { query: String },
}

/// A media type, and bytes of that type.
pub type Answer = (&'static str, Vec<u8>);

pub fn of_json(value: &Value) -> Answer {
    ("application/json", value.to_string().into_bytes())
}

fn of_numbers(numbers: &[f64]) -> Answer {
    ("application/octet-stream", numbers.iter().flat_map(|it| it.to_le_bytes()).collect())
}

pub fn answer(session: &Session, request: &Value, cancel: &Cancel) -> Result<Answer, Error> {
    if SHARED.iter().any(|known| request["op"] == *known) {
        let reply = session.call(&request.to_string(), cancel)?;
        return Ok((reply.media_type(), reply.into_bytes()));
    }
    let unknown = |error| Error::new(Code::BadRequest, format!("not for the explorer: {error}"));
    let world = &*session.world();
    Ok(match Own::deserialize(request).map_err(unknown)? {
        Own::Atlas {} => of_json(&map::atlas(world)),
        Own::Territory {} => of_numbers(&map::territory(world, cancel)?),
        Own::LaneEnds {} => of_numbers(&map::lane_ends(world, cancel)?),
        Own::Night { star, count } => of_numbers(&sky::night(session, (star, count), cancel)?),
        Own::Daylight { of } => of_json(&sky::daylight(session, &of)?),
        Own::RecordsFor { query } => of_json(&json!(records_for(world, &query)?)),
    })
}

/// What a query is about: stars if it reads no body's field, or else bodies, or else the first kind
/// of entity that has all of its fields.
fn records_for<'w>(world: &'w World, query: &str) -> Result<&'w str, Error> {
    match world.query(query) {
        Ok(query) => Ok(if query.scope() == Scope::Body { "bodies" } else { "stars" }),
        Err(mistake) => (world.entity_kinds())
            .find(|kind| world.entity_query(kind, query).is_ok())
            .ok_or_else(|| mistake.into()),
    }
}
