//! What a page has changed and not yet saved.

use std::collections::BTreeMap;

use pcg_api::{Code, Error};
use pcg_data::{TableGroup, TableKind};
use pcg_gen::{Address, Edit, Seed, Settings, Value, World};
use serde::{Deserialize, Deserializer};

/// A key's path in the tables, and the whole of its new value. `None` takes the key out.
pub type Change = (Vec<String>, Option<serde_json::Value>);

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Draft {
    seed: Option<String>,
    galaxy: Option<String>,
    /// Null gives the count back to the galaxy's row.
    #[serde(deserialize_with = "even_if_null")]
    stars: Option<Option<u64>>,
    pub changes: Vec<Change>,
    /// Fields by address. `None` gives a field back to the generator.
    edits: BTreeMap<String, BTreeMap<String, Option<Value>>>,
}

fn even_if_null<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Option<u64>>, D::Error> {
    Option::deserialize(from).map(Some)
}

impl Draft {
    /// What is left of it if only the pack is saved.
    pub fn tables_alone(&self) -> Self {
        Self { changes: self.changes.clone(), ..Self::default() }
    }

    pub fn has_settings(&self) -> bool {
        self.seed.is_some() || self.galaxy.is_some() || self.stars.is_some()
    }

    pub fn changes_tables_beyond_space(&self) -> bool {
        let mut kinds = self.changes.iter().filter_map(|(path, _)| TableKind::named(path.first()?));
        kinds.any(|kind| kind.group != TableGroup::Space)
    }

    pub fn settings_over(&self, mut settings: Settings) -> Settings {
        settings.seed = self.seed.as_deref().map_or(settings.seed, Seed::from_text);
        settings.galaxy = self.galaxy.clone().unwrap_or(settings.galaxy);
        settings.stars = self.stars.unwrap_or(settings.stars);
        settings
    }

    /// The words by which its edits may name rows: `dune` as a blueprint, `faith` in `traits.faith`.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let given = self.edits.values().flatten();
        let given = given.filter_map(|(field, value)| Some((field, value.as_ref()?)));
        given.flat_map(|(field, value)| field.split('.').chain(value.as_text()))
    }

    pub fn apply_edits(&self, world: &mut World) -> Result<(), Error> {
        edit_all(world, &self.edits_where(|_| true)?)
    }

    /// Only gives fields back to the generator. What is left need not be possible yet.
    pub fn apply_unsets(&self, world: &mut World) -> Result<(), Error> {
        let unsets = self.edits_where(Option::is_none)?.into_iter();
        edit_all(world, &Vec::from_iter(unsets.map(|(at, edit)| (at, edit.unchecked()))))
    }

    /// Makes the edits of `earlier` again, in a world of other tables, with the draft's over them.
    pub fn apply_edits_over(&self, earlier: &World, world: &mut World) -> Result<(), Error> {
        let (mut edits, mut own) = (Vec::new(), self.clone());
        for (address, fields) in earlier.edits() {
            let (key, none) = (address.to_string(), BTreeMap::new());
            let changed = self.edits.get(&key).unwrap_or(&none);
            // After a change of seed, such an address may lead nowhere.
            let is_dropped = changed.values().all(Option::is_none)
                && dotted(&fields).keys().all(|field| changed.contains_key(field));
            if is_dropped {
                own.edits.remove(&key);
                continue;
            }
            let fields = fields.as_table().into_iter().flatten();
            let edit = fields.fold(Edit::new(), |edit, (field, it)| edit.set(field, it.clone()));
            edits.push((address, edit.unchecked()));
        }
        edit_all(world, &edits)?;
        own.apply_edits(world)
    }

    fn edits_where(
        &self,
        is_wanted: fn(&Option<Value>) -> bool,
    ) -> Result<Vec<(Address, Edit)>, Error> {
        let mut edits = Vec::new();
        for (address, fields) in self.edits.iter().filter(|it| it.1.values().any(is_wanted)) {
            let fields = fields.iter().filter(|(_, value)| is_wanted(value));
            let edit = fields.fold(Edit::new(), |edit, (field, value)| match value {
                Some(value) => edit.set(field, value.clone()),
                None => edit.unset(field),
            });
            edits.push((address.parse().map_err(|it| Error::new(Code::BadRequest, it))?, edit));
        }
        Ok(edits)
    }
}

fn edit_all(world: &mut World, edits: &[(Address, Edit)]) -> Result<(), Error> {
    let outcome = world.edit_all(edits.iter().map(|(address, edit)| (address, edit)));
    outcome.map_err(|refusal| Error::new(Code::BadRequest, refusal.error))
}

/// Each field of an address's edits by the name that sets it, as in `surface.clouds`.
pub fn dotted(fields: &Value) -> BTreeMap<String, &Value> {
    let mut flat = BTreeMap::new();
    for (key, value) in fields.as_table().into_iter().flatten() {
        match value.as_table() {
            Some(_) => {
                flat.extend(dotted(value).into_iter().map(|(at, it)| (format!("{key}.{at}"), it)));
            }
            None => drop(flat.insert(key.clone(), value)),
        }
    }
    flat
}
