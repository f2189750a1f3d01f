//! Which rows differ between two versions of the tables, and which looks and rolls that changes.

use std::collections::{BTreeMap, BTreeSet};

use pcg_core::Gather;
use pcg_core::spawn::Spawner;
use pcg_data::{Problems, Tables};
use serde_json::Value as Json;

use super::Change;
use crate::pipeline::World;

/// The keys of a blueprint that say which bodies get it, and not how they look.
const CHOICE_KEYS: [&str; 2] = ["weight", "suits"];

pub(super) fn changed_rows(before: &Tables, after: &Tables) -> BTreeMap<String, Change> {
    let rows = [before, after].into_iter().flat_map(rows_of).gather::<BTreeSet<_>>();
    let change = |path: [&str; 2]| match [before, after].map(|tables| tables.contains(&path)) {
        [false, _] => Some(Change::Added),
        [_, false] => Some(Change::Removed),
        _ => (!before.agrees_at(after, &path)).then_some(Change::Changed),
    };
    rows.into_iter().filter_map(|path| Some((path.join("."), change(path)?))).gather()
}

/// Each row's table and id.
pub(super) fn rows_of(tables: &Tables) -> impl Iterator<Item = [&str; 2]> {
    tables.keys(&[]).flat_map(|table| tables.keys(&[table]).map(move |id| [table, id]))
}

/// The blueprints of `before` that are drawn differently.
pub(super) fn changed_looks(before: &Tables, after: &Tables) -> BTreeSet<String> {
    // Even a new layer is a change: it could put a boulder in the middle of a player's base.
    if !before.agrees_at(after, &["scatter"]) {
        return before.keys(&["blueprint"]).map(str::to_owned).gather();
    }
    if before.agrees_at(after, &["blueprint"]) {
        return BTreeSet::new();
    }
    let [old, new] =
        [before, after].map(|tables| without(&CHOICE_KEYS, resolved(tables, "blueprint")));
    old.into_iter().filter(|(id, look)| new.get(id) != Some(look)).map(|(id, _)| id).gather()
}

/// The spawn tables and directors of `before` that are changed or gone, or that roll one that is.
pub(super) fn changed_rolls(before: &Tables, after: &Tables) -> BTreeSet<String> {
    const TABLES: [&str; 2] = ["table", "director"];
    if TABLES.iter().all(|table| before.agrees_at(after, &[table])) {
        return BTreeSet::new();
    }
    let (mut pending, mut users) = (Vec::new(), BTreeMap::<String, Vec<String>>::new());
    for table in TABLES {
        let [old, new] =
            [before, after].map(|tables| without(&["description"], resolved(tables, table)));
        for (id, row) in old {
            let name = format!("{table}.{id}");
            each_nested_table(&row, &mut |nested| {
                users.entry(format!("table.{nested}")).or_default().push(name.clone());
            });
            pending.extend((new.get(&id) != Some(&row)).then_some(name));
        }
    }
    let mut changed = BTreeSet::new();
    while let Some(name) = pending.pop() {
        pending.extend(users.remove(&name).unwrap_or_default());
        changed.insert(name);
    }
    changed
}

/// Every context name that a roll anywhere in the world can read.
pub(super) fn context_names(world: &World) -> BTreeSet<String> {
    let versions = world.overlay.kept.iter().chain([&world.overlay.present]);
    let spawners = versions.filter_map(|it| crate::tables::spawner(&it.content.tables).ok());
    let names = |spawner: Spawner| -> Vec<String> {
        spawner.all_context_names().into_iter().map(Into::into).collect()
    };
    spawners.flat_map(names).gather()
}

pub(super) fn resolved(tables: &Tables, table: &str) -> BTreeMap<String, Json> {
    tables.rows(table, &mut Problems::new())
}

fn without(keys: &[&str], mut rows: BTreeMap<String, Json>) -> BTreeMap<String, Json> {
    for row in rows.values_mut().filter_map(Json::as_object_mut) {
        row.retain(|key, _| !keys.contains(&key.as_str()));
    }
    rows
}

/// Gives the id of each table that a row rolls: an entry's, a director's or a rule's, or an item's parts.
pub(super) fn each_nested_table(value: &Json, take: &mut dyn FnMut(&str)) {
    value.as_array().into_iter().flatten().for_each(|item| each_nested_table(item, take));
    for (key, inner) in value.as_object().into_iter().flatten() {
        match (key.as_str(), inner) {
            ("table", Json::String(id)) => take(id),
            ("parts", Json::Object(parts)) => {
                parts.values().filter_map(Json::as_str).for_each(&mut *take)
            }
            _ => {}
        }
        each_nested_table(inner, take);
    }
}
