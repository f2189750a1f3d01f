//! Requests that run a query: matches, and statistics.

use pcg_gen::{Body, Finder, World};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::Answer;
use super::records::{first_id, ids_from};
use super::values::{count, optional_count, radius};
use crate::error::within;
use crate::limits::{MAX_BUDGET, MAX_FIELDS, MAX_RECORDS, MAX_SAMPLE};
use crate::ops::{self, Location};
use crate::{Cancel, Error, Reply};

const DEFAULT_LIMIT: u64 = 100;
const DEFAULT_BUDGET: u64 = 1_000_000;
/// However low the limit, this many entities of the last system are listed, so that few are cut short.
const ONE_SYSTEM: usize = 100;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Find {
    query: String,
    /// The search stops after the system that reaches this many, so that `next` skips nothing.
    #[serde(default, deserialize_with = "optional_count")]
    limit: Option<u64>,
    #[serde(default, deserialize_with = "optional_count")]
    first: Option<u64>,
    #[serde(default, deserialize_with = "optional_count")]
    budget: Option<u64>,
    near: Option<Location>,
    radius_ly: Option<f64>,
    /// `bodies`, `stars` or a kind of entity.
    records: Option<String>,
}

#[derive(Serialize)]
struct Found<'w> {
    bodies: Vec<Body<'w>>,
    next: Option<u64>,
}

impl Find {
    pub fn answer(&self, world: &World, cancel: &Cancel) -> Answer {
        let limit = within("`limit`", self.limit.unwrap_or(DEFAULT_LIMIT), MAX_RECORDS)? as usize;
        let budget = within("`budget`", self.budget.unwrap_or(DEFAULT_BUDGET), MAX_BUDGET)?;
        let records = self.records.as_deref().unwrap_or("bodies");
        if !["bodies", "stars"].contains(&records) {
            return self.entities(world, records, (limit, budget), cancel);
        }
        let query = world.query(&self.query)?;
        let mut finder = Finder::new(world, &query);
        if records == "stars" {
            let (stars, next) = self.gather(world, (limit, budget), cancel, |id, stars| {
                stars.extend(finder.matches(id).then(|| world.star(id)).into_iter().flatten());
            })?;
            return Reply::of(&json!({ "stars": stars, "next": next }));
        }
        let (bodies, next) = self.gather(world, (limit, budget), cancel, |id, bodies| {
            bodies.extend(finder.bodies(id).map(|(_, body)| body.clone()));
        })?;
        Reply::of(&Found { bodies, next })
    }

    /// What `add` finds in one system after another, and the id at which to go on.
    fn gather<T>(
        &self,
        world: &World,
        (limit, budget): (usize, u64),
        cancel: &Cancel,
        mut add: impl FnMut(u64, &mut Vec<T>),
    ) -> Result<(Vec<T>, Option<u64>), Error> {
        let mut found = Vec::new();
        for (spent, id) in (0..).zip(self.ids(world)?) {
            if spent == budget || found.len() >= limit {
                return Ok((found, Some(id)));
            }
            cancel.check()?;
            add(id, &mut found);
        }
        Ok((found, None))
    }

    /// One system can hold millions. If the list ends within one, `cut_short` is the first left out.
    fn entities(
        &self,
        world: &World,
        kind: &str,
        (limit, budget): (usize, u64),
        cancel: &Cancel,
    ) -> Answer {
        let query = world.entity_query(kind, &self.query)?;
        let mut cut_short = None;
        let (found, next) = self.gather(world, (limit, budget), cancel, |id, found| {
            let Some(system) = query.candidate(world, id) else { return };
            let mut matches = query.matches_in(&system);
            found.extend(matches.by_ref().take(limit.max(ONE_SYSTEM)).map(|entity| json!(entity)));
            cut_short = matches.next().map(|entity| entity.address());
        })?;
        Reply::of(&json!({ "entities": found, "next": next, "cut_short": cut_short }))
    }

    fn ids<'w>(&self, world: &'w World) -> Result<Box<dyn Iterator<Item = u64> + 'w>, Error> {
        let first = first_id(self.first)?;
        match (&self.near, self.radius_ly) {
            (None, None) => Ok(Box::new(ids_from(world, first))),
            (Some(place), Some(radius_ly)) => {
                let ids = ops::ids_near(world, place.position_ly(world)?, radius(radius_ly)?)?;
                Ok(Box::new(ids.into_iter().filter(move |&id| id >= first)))
            }
            _ => Err(Error::bad_request("give `near` and `radius_ly` together")),
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stats {
    fields: Vec<String>,
    #[serde(deserialize_with = "count")]
    sample: u64,
    query: Option<String>,
}

impl Stats {
    pub fn answer(&self, world: &World) -> Answer {
        within("the number of `fields`", self.fields.len() as u64, MAX_FIELDS)?;
        let sample = within("`sample`", self.sample, MAX_SAMPLE)?;
        let query = self.query.as_ref().map(|text| world.query(text)).transpose()?;
        let names = Vec::from_iter(self.fields.iter().map(String::as_str));
        let known = ops::fields_with(world, &names)?;
        Reply::of(&world.survey(&ops::named_fields(&known, &names)?, sample, query.as_ref()))
    }
}
