//! Writes changes into a pack's text, and leaves its comments and layout alone.

mod removal;

use pcg_api::{Code, Error};
use pcg_data::Tables;
use pcg_data::limits::MAX_DEPTH;
use serde_json::{Map, Value as Json, json};
use toml_edit::{DocumentMut, InlineTable, Item, Table, TableLike, Value};

use crate::draft::Change;

pub fn as_json(tables: &Tables) -> Json {
    serde_json::from_str(&tables.to_json()).expect("tables give JSON")
}

/// `text` with the changes made. `beneath` holds the tables that the pack is laid over.
pub fn change(text: &str, changes: &[Change], beneath: &Json) -> Result<String, Error> {
    if changes.is_empty() {
        return Ok(text.to_owned());
    }
    if changes.iter().any(|(path, _)| !(2..=MAX_DEPTH).contains(&path.len())) {
        return Err(Error::bad_request(format!("a change has a path of 2 to {MAX_DEPTH} keys")));
    }
    let plain = text.replace("\r\n", "\n");
    let mut document = parse(&plain)?;
    changes.iter().for_each(|(path, value)| spell_out_weight(&mut document, path, value.is_some()));
    // A number or text is set where it stands, with its comments. All else is written afresh.
    let afresh = changes.iter().filter(|(_, value)| value.as_ref().is_none_or(Json::is_object));
    let paths = Vec::from_iter(afresh.map(|(path, _)| path.as_slice()));
    let rest = removal::without(document, &plain, &paths);

    let (mut heading, mut document) = (String::new(), parse(&rest)?);
    // Comments with no row below them would end up beneath the new rows.
    if document.is_empty() && !rest.trim().is_empty() {
        (heading, document) = (format!("{}\n\n", rest.trim_end()), DocumentMut::new());
    }
    for (path, value) in changes {
        let under = path.iter().try_fold(beneath, |table, key| table.get(key));
        if let Some(patch) = patch_for(value.as_ref(), under) {
            set(document.as_item_mut(), &Vec::from_iter(path.iter().map(String::as_str)), &patch)?;
        }
    }
    let changed = heading + &document.to_string();
    Ok(if text.contains("\r\n") { changed.replace('\n', "\r\n") } else { changed })
}

fn parse(text: &str) -> Result<DocumentMut, Error> {
    text.parse().map_err(|error| Error::new(Code::BadData, error))
}

/// What a pack must say to turn `under` into `wanted`, if anything.
fn patch_for(wanted: Option<&Json>, under: Option<&Json>) -> Option<Json> {
    let (Some(Json::Object(wanted)), Some(Json::Object(under))) = (wanted, under) else {
        return wanted.cloned().or(under.map(|_| json!({ "remove": true })));
    };
    let differs = |key: &&String| !is_same(wanted.get(*key), under.get(*key));
    let patch = |key: &String| Some((key.clone(), patch_for(wanted.get(key), under.get(key))?));
    let patch = Map::from_iter(wanted.keys().chain(under.keys()).filter(differs).filter_map(patch));
    (!patch.is_empty()).then(|| patch.into())
}

/// A page cannot tell 1.0 from 1.
fn is_same(one: Option<&Json>, other: Option<&Json>) -> bool {
    match (one, other) {
        (Some(Json::Number(one)), Some(Json::Number(other))) => one.as_f64() == other.as_f64(),
        (Some(Json::Array(one)), Some(Json::Array(other))) => {
            let mut pairs = one.iter().zip(other);
            one.len() == other.len() && pairs.all(|(one, other)| is_same(Some(one), Some(other)))
        }
        _ => one == other,
    }
}

/// A spawn table's `rat = 70` becomes `rat = { weight = 70 }` before it is given any other key.
fn spell_out_weight(document: &mut DocumentMut, path: &[String], is_set: bool) {
    let Some(at) = path.iter().position(|key| key == "entries") else { return };
    let Some((entry, keys)) = path.split_at_checked(at + 2) else { return };
    let item = (entry.iter())
        .try_fold(document.as_item_mut(), |item, key| item.as_table_like_mut()?.get_mut(key));
    let needs_keys = !(keys.is_empty() || (keys == ["weight"] && is_set));
    if let Some(Item::Value(weight)) = item.filter(|item| needs_keys && is_number(item)) {
        let decor = std::mem::take(weight.decor_mut());
        *weight = InlineTable::from_iter([("weight", weight.clone())]).into();
        *weight.decor_mut() = decor;
    }
}

fn is_number(item: &Item) -> bool {
    item.is_integer() || item.is_float()
}

fn as_table(item: &mut Item) -> &mut dyn TableLike {
    if !item.is_table_like() {
        let mut table = Table::new();
        table.set_implicit(true);
        *item = Item::Table(table);
    }
    item.as_table_like_mut().expect("it was just made a table")
}

/// An object merges key by key, as it does between packs.
fn set(item: &mut Item, path: &[&str], value: &Json) -> Result<(), Error> {
    let [key, rest @ ..] = path else {
        return match value {
            Json::Object(fields) => {
                if let (true, Some(table)) = (fields.is_empty(), item.as_table_mut()) {
                    table.set_implicit(false);
                }
                fields.iter().try_for_each(|(key, value)| set(item, &[key], value))
            }
            _ => replace(item, value),
        };
    };
    if let ("entries", [id, "weight"], true) = (*key, rest, value.is_number()) {
        let entry = item.get(key).and_then(|entries| entries.get(id));
        if entry.is_none_or(is_number) {
            return set(item, &path[..2], value);
        }
    }
    let is_inline = item.is_inline_table();
    let table = as_table(item);
    table.remove("remove");
    let needs_table = !rest.is_empty() || value.is_object();
    let is_table = table.get(key).map(Item::is_table_like);
    if is_table != Some(needs_table) {
        // A key keeps the spacing of its old form, so it is made anew.
        table.remove(key);
        let mut fresh = Item::Value(false.into());
        if needs_table && is_inline {
            fresh = Item::Value(InlineTable::new().into());
        } else if needs_table {
            as_table(&mut fresh);
        }
        table.insert(key, fresh);
        if is_inline {
            table.fmt();
        }
    }
    set(table.get_mut(key).expect("it was just put there"), rest, value)
}

fn replace(item: &mut Item, value: &Json) -> Result<(), Error> {
    let mut value = to_toml(value)?;
    if let Some(old) = item.as_value() {
        *value.decor_mut() = old.decor().clone();
    }
    *item = Item::Value(value);
    Ok(())
}

fn to_toml(value: &Json) -> Result<Value, Error> {
    Ok(match value {
        Json::Null => return Err(Error::bad_request("a table cannot hold null")),
        Json::Bool(flag) => (*flag).into(),
        Json::String(text) => text.into(),
        Json::Number(number) => match number.as_i64() {
            Some(whole) => whole.into(),
            None => number.as_f64().unwrap_or_default().into(),
        },
        Json::Array(items) => Value::Array(items.iter().map(to_toml).collect::<Result<_, _>>()?),
        Json::Object(fields) => {
            let pairs = fields.iter().map(|(key, value)| Ok((key, to_toml(value)?)));
            Value::InlineTable(pairs.collect::<Result<_, Error>>()?)
        }
    })
}

#[cfg(test)]
mod tests;
