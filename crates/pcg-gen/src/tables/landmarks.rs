//! The `landmark` table: places that a game needs.

use std::collections::BTreeMap;

use pcg_core::Gather;
use pcg_data::PackSchema;
use schemars::JsonSchema;
use serde::Deserialize;

use super::TableReader;
use crate::expr::{Field, Fields, Query};
use crate::records::{Member, RecordField, Scope, Table, Value, fold, is_usable_name};

const MAX_LANDMARKS: usize = 1000;

/// A place that every world must have. Its id is then an address.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct LandmarkRow {
    /// A query. If it reads a body's field the landmark is a planet or moon, and otherwise a star.
    pub when: String,
    /// The nearest match to this is taken: [x, y, z], an address, or another landmark. Left out,
    /// the match with the lowest id.
    pub near: Option<Near>,
    /// The farthest that it may be from `near`, in light years.
    #[schemars(range(min = 0))]
    pub within_ly: Option<f64>,
    /// The nearest that it may be. Above 0, this keeps it out of the system of `near`.
    #[serde(default)]
    #[schemars(range(min = 0))]
    pub beyond_ly: f64,
    /// The most systems to look at. Left out, 200,000.
    #[schemars(range(min = 1, max = 1_000_000))]
    pub search: Option<u64>,
    /// How many there are, each in a system of its own. They are called `ID-1`, `ID-2` and so on.
    #[schemars(range(min = 1, max = 64))]
    pub count: Option<u32>,
    /// The fewest jumps between any two of them, along the default lanes.
    #[schemars(range(min = 1, max = 100_000))]
    pub apart_jumps: Option<u32>,
    /// Keeps them alike in what lies near them.
    pub balance: Option<Balance>,
    /// Edits to make where too few match, with fields as `pcg edit` takes them.
    #[schemars(with = "Option<BTreeMap<String, serde_json::Value>>")]
    pub ensure: Option<Table>,
}

/// What several landmarks must have about as much of.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Balance {
    /// A number, summed over the stars or the planets and moons that have it; or a condition, counted.
    pub of: String,
    /// The systems within this many jumps of a landmark count as its own.
    #[schemars(range(max = 20))]
    pub within_jumps: u32,
    /// The richest has at most this share more than the poorest: 0.15 is 15%.
    #[schemars(range(min = 0, max = 2))]
    pub tolerance: f64,
}

impl LandmarkRow {
    /// An `ensure` that `when` cannot notice would never be made, so its values are asked for too.
    fn implied_query(&self, given: &Query, fields: &Fields) -> Option<Query> {
        let is_of_bodies = given.scope() == Scope::Body;
        let (member, prefix) =
            if is_of_bodies { (Member::Planet(1), "") } else { (Member::Star, "star.") };
        let wanted = |(name, value): (&String, &Value)| {
            let is_unnoticed =
                !RecordField::givable(member, name)?.is_cause && !self.when.contains(name);
            is_unnoticed.then(|| format!(" && {prefix}{name} == {value}"))
        };
        let wanted: String = self.ensure.as_ref()?.iter().map(wanted).collect::<Option<_>>()?;
        let clauses: Vec<String> = given.conditions().iter().map(|it| format!("({it})")).collect();
        Query::new(&(clauses.join(" && ") + &wanted), fields).ok()
    }

    /// What its places are called.
    pub fn names(&self, id: &str) -> Vec<String> {
        let numbered = |count| (1..=count).map(|number| format!("{id}-{number}")).collect();
        self.count.map_or_else(|| vec![id.to_owned()], numbered)
    }
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "[x, y, z], an address or a star's id")]
pub(crate) enum Near {
    Position([f64; 3]),
    Star(u64),
    Address(String),
}

#[derive(Debug)]
pub(crate) struct Landmark {
    pub row: LandmarkRow,
    pub query: Query,
    /// The field that `balance` names.
    pub balanced: Option<Field>,
}

impl Landmark {
    /// The folded names of the places that must be known before it is sought.
    fn needs(&self) -> impl Iterator<Item = String> {
        let near = if let Some(Near::Address(text)) = &self.row.near { Some(text) } else { None };
        let balanced = self.balanced.iter().flat_map(|field| field.places.iter());
        let places = near.into_iter().chain(self.query.places.iter()).chain(balanced);
        places.map(|text| fold(text.split('.').next().unwrap_or(text)))
    }
}

pub(crate) fn add_schema(schema: &mut PackSchema) {
    schema.add_rows::<LandmarkRow>("landmark");
}

/// The landmarks, each after those that it is near or measures from.
pub(crate) fn read_landmarks(
    reader: &mut TableReader<'_>,
    fields: impl FnOnce() -> Fields,
) -> Vec<(String, Landmark)> {
    if reader.tables.keys(&["landmark"]).next().is_none() {
        return Vec::new();
    }
    let (fields, mut waiting) = (fields(), BTreeMap::new());
    for (id, row) in reader.at_most::<LandmarkRow>("landmark", MAX_LANDMARKS) {
        let path = |key: &'static str| ["landmark", &id, key];
        if !is_usable_name(&id) {
            reader.report(
                &path("")[..2],
                "could be taken for an address",
                "start its id with a letter",
            );
        }
        if row.near.is_none() && (row.within_ly.is_some() || row.beyond_ly > 0.0) {
            reader.report(&path("near"), "is missing", "say what the distance is measured from");
        }
        let spacing =
            [("apart_jumps", row.apart_jumps.is_some()), ("balance", row.balance.is_some())];
        for (key, _) in spacing.into_iter().filter(|&(_, is_given)| is_given && row.count.is_none())
        {
            reader.report(&path(key), "compares several places", "give the landmark a `count`");
        }
        let of = ["landmark", &id, "balance", "of"];
        let balanced = row.balance.as_ref().and_then(|it| reader.measure(&of, &it.of, &fields));
        let Some(query) = reader.query(&path("when"), &row.when, &fields) else { continue };
        let query = row.implied_query(&query, &fields).unwrap_or(query);
        if let Some((other, _)) =
            waiting.insert(fold(&id), (id.clone(), Landmark { row, query, balanced }))
        {
            let message = format!("differs from `{other}` only in letter case");
            reader.report(&path("")[..2], message, "rename one");
        }
    }
    let names_of = |(key, (_, landmark)): (&String, &(String, Landmark))| {
        landmark.row.names(key).into_iter().map(|name| (name, key.clone())).collect::<Vec<_>>()
    };
    let row_of: BTreeMap<String, String> = waiting.iter().flat_map(names_of).gather();
    let mut ordered = Vec::new();
    while let Some((first, _)) = waiting.values().next() {
        let is_waiting =
            |name: String| row_of.get(&name).is_some_and(|row| waiting.contains_key(row));
        let is_ready = |landmark: &Landmark| !landmark.needs().any(is_waiting);
        let ready = waiting.iter().find(|(_, (_, landmark))| is_ready(landmark));
        let Some(key) = ready.map(|(key, _)| key.clone()) else {
            let remedy = "put one of them near a position or a star";
            reader.report(&["landmark", first, "near"], "leads to a circle of landmarks", remedy);
            break;
        };
        ordered.extend(waiting.remove(&key));
    }
    ordered
}
