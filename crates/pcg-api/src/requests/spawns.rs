//! Requests to spawn and loot tables: rolls and odds.

use std::collections::BTreeMap;

use pcg_core::spawn::{self, Dropped, SpawnError, SpawnState, Waits};
use pcg_gen::{Seed, World};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Answer;
use super::values::{JsonAddress, optional_count, optional_text};
use crate::error::within;
use crate::limits::{MAX_DROPS, MAX_ROLLS};
use crate::ops::{SpawnSource, Spawning};
use crate::{Cancel, Error, Reply, Session};

type Context = BTreeMap<String, spawn::Value<'static>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Roll {
    table: String,
    on: Option<JsonAddress>,
    #[serde(default)]
    context: Context,
    #[serde(default, deserialize_with = "optional_text")]
    seed: Option<String>,
    #[serde(default, deserialize_with = "optional_count")]
    times: Option<u64>,
    stable: Option<bool>,
    state: Option<SpawnState>,
}

#[derive(Serialize)]
struct Rolled {
    rolls: Vec<Drops>,
    state: SpawnState,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    notes: Vec<String>,
}

#[derive(Serialize)]
struct Drops {
    drops: Vec<Dropped>,
}

impl Roll {
    pub fn answer(self, session: &Session, cancel: &Cancel) -> Answer {
        let times = within("`times`", self.times.unwrap_or(1), MAX_ROLLS)?;
        let world = session.world();
        let (mut spawning, notes) = spawning(session, &world, self.on, &self.table, self.context)?;
        spawning.seed = self.seed.as_deref().map_or(spawning.seed, Seed::from_text);
        spawning.is_stable = self.stable.unwrap_or(spawning.is_stable);
        let source = spawning.source;
        let mut table = spawning.rolls(&self.table).map_err(|error| with_lines(source, &error))?;
        table.restore(self.state.unwrap_or_default());

        let (mut rolls, mut drop_count) = (Vec::new(), 0);
        for _ in 0..times {
            cancel.check()?;
            let drops = table.roll().map_err(|error| with_lines(source, &error))?;
            drop_count = within("the number of drops", drop_count + drops.len() as u64, MAX_DROPS)?;
            rolls.push(Drops { drops });
        }
        Reply::of(&Rolled { rolls, state: table.state(), notes })
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Odds {
    table: String,
    on: Option<JsonAddress>,
    #[serde(default)]
    context: Context,
    #[serde(default, deserialize_with = "optional_count")]
    rolls: Option<u64>,
    waits: Option<bool>,
}

impl Odds {
    pub fn answer(self, session: &Session) -> Answer {
        let rolls = within("`rolls`", self.rolls.unwrap_or(MAX_ROLLS), MAX_ROLLS)?;
        let world = session.world();
        let (Spawning { mut spawner, source, .. }, notes) =
            spawning(session, &world, self.on, &self.table, self.context)?;
        let odds = spawner.odds_within(&self.table, rolls);
        let odds = odds.map_err(|error| with_lines(source, &error))?;
        let waits =
            (self.waits == Some(true)).then(|| spawner.waits_within(&self.table, &[], rolls));
        let waits = waits.transpose().map_err(|error| with_lines(source, &error))?;
        let item = |odds: &spawn::ItemOdds| {
            let waits = waits.as_ref().and_then(|waits| waits.item(&odds.item));
            without_nulls(json!({
                "item": odds.item,
                "chance": odds.chance,
                "mean_count": odds.mean_count,
                "chance_error": odds.chance_error,
                "mean_count_error": odds.mean_count_error,
                "waits": waits.map(|it| BTreeMap::from_iter(Waits::NAMES.into_iter().zip(it))),
            }))
        };
        Reply::of(&without_nulls(json!({
            "table": self.table,
            "items": Value::from_iter(odds.items.iter().map(item)),
            "empty_chance": odds.empty_chance,
            "empty_chance_error": odds.empty_chance_error,
            "depends_on_state": odds.depends_on_state,
            "notes": (!notes.is_empty()).then_some(notes),
            "exact": odds.simulation.is_none(),
            "simulated_rolls": odds.simulation.as_ref().map(|simulation| simulation.rolls),
            "simulated_players": waits.as_ref().and_then(|waits| waits.simulated_players),
        })))
    }
}

fn without_nulls(mut object: Value) -> Value {
    if let Some(fields) = object.as_object_mut() {
        fields.retain(|_, value| !value.is_null());
    }
    object
}

/// Also gives a note for each name that the table does not read, since it may be misspelt.
fn spawning<'w>(
    session: &Session,
    world: &'w World,
    on: Option<JsonAddress>,
    table: &str,
    context: Context,
) -> Result<(Spawning<'w>, Vec<String>), Error> {
    let mut spawning = Spawning::from_cache(&session.cache, world, on.map(|on| on.0).as_ref())?;
    let read = (!context.is_empty()).then(|| spawning.spawner.context_names(table).ok()).flatten();
    let unread = context
        .keys()
        .filter(|name| read.as_ref().is_some_and(|read| !read.contains(name.as_str())));
    let notes = unread.map(|name| format!("`{table}` does not read `{name}`")).collect();
    context.into_iter().for_each(|(name, value)| spawning.spawner.set(&name, value));
    Ok((spawning, notes))
}

/// The spawner's error, with its files and lines.
fn with_lines(source: SpawnSource<'_>, error: &SpawnError) -> Error {
    let how_to_give =
        |name: &str| format!("set `{name}` in `context`, or give the table a `context` default");
    Error::bad_request(source.explain(error, how_to_give))
}
