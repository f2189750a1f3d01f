//! Rewriting a world file's values while keeping its comments and layout.

use std::collections::HashSet;

use pcg_data::{Problem, Problems, decode_text};
use toml_edit::{Decor, DocumentMut, Item, Key, RawString, Table, Value};

use super::file::RESTORE;
use super::{edit_lines, to_toml};
use crate::pipeline::World;

pub(crate) fn to_toml_over(world: &World, name: &str, earlier: &[u8]) -> Result<String, Problems> {
    rewrite(world, name, earlier, false)
}

/// `is_in_lines` says that the earlier edits are already known to parse a line at a time.
pub(super) fn rewrite(
    world: &World,
    name: &str,
    earlier: &[u8],
    is_in_lines: bool,
) -> Result<String, Problems> {
    let (old, new) = (decode_text(name, earlier)?, to_toml(world));
    // Edits with no comment among them have nothing to keep, and may be very many.
    let is_bare = |(_, lines): &(String, &str)| {
        !lines.contains('#') && (is_in_lines || edit_lines::parse(lines).is_some())
    };
    let (old_cut, new_cut) = (edit_lines::cut(&old).filter(is_bare), edit_lines::cut(&new));
    let is_cut = old_cut.is_some() && new_cut.is_some();
    let mut document = parse(name, old_cut.as_ref().filter(|_| is_cut).map_or(&old, |it| &it.0))?;
    let had_none = !document.contains_key("edits") && !old.contains(edit_lines::HEADER);
    let (new, lines) = new_cut.filter(|_| is_cut || had_none).unwrap_or_else(|| (new.clone(), ""));
    let mut orphans = String::new();
    update(&mut document, parse(name, &new)?.into_table(), &mut orphans);
    finish(&mut document, &orphans);
    Ok(with_line_ends_of(earlier, edit_lines::put_back(&document.to_string(), lines)))
}

/// `merged`, with the comments that `theirs` has gained since `base`.
pub(super) fn with_new_comments(
    name: &str,
    merged: String,
    [base, theirs]: [&[u8]; 2],
) -> Result<String, Problems> {
    let [base, theirs] = [decode_text(name, base)?, decode_text(name, theirs)?];
    let old_lines: HashSet<&str> = base.lines().collect();
    if !theirs.lines().any(|line| line.contains('#') && !old_lines.contains(line)) {
        return Ok(merged);
    }
    let [base, theirs, mut document] =
        [parse(name, &base)?, parse(name, &theirs)?, parse(name, &merged)?];
    let mut known = String::new();
    for document in [&base, &document] {
        entries(document).for_each(|(key, item)| gather(key, item, &mut known));
        gather_text(text_of(Some(document.trailing())), &mut known);
    }
    let (known, mut orphans) = (known.lines().collect(), String::new());
    carry(&mut document, &theirs, &known, &mut orphans);
    let mut last = String::new();
    gather_text(text_of(Some(theirs.trailing())), &mut last);
    finish(&mut document, &(orphans + &unknown(&last, &known)));
    Ok(with_line_ends_of(merged.as_bytes(), document.to_string().replace("\r\n", "\n")))
}

fn parse(name: &str, text: &str) -> Result<DocumentMut, Problem> {
    text.parse::<DocumentMut>().map_err(|error| {
        let message = format!("this is not valid TOML: {}", error.message());
        Problem::new(message, RESTORE).in_file(name, None)
    })
}

/// Puts `[end]` last, under the comments that have lost their place.
fn finish(document: &mut DocumentMut, orphans: &str) {
    if let Some(Item::Table(end)) = document.get_mut("end") {
        end.set_position(Some(isize::MAX));
        if !orphans.is_empty() {
            let prefix = format!("\n{orphans}{}", text_of(end.decor().prefix()));
            end.decor_mut().set_prefix(prefix);
        }
    }
    // A new table follows the one before it in the document, and that must not be `end`.
    if let Some((key, end)) = document.remove_entry("end") {
        document.insert_formatted(&key, end);
    }
}

fn with_line_ends_of(earlier: &[u8], text: String) -> String {
    let first_line = earlier.split(|&byte| byte == b'\n').next().unwrap_or_default();
    if first_line.contains(&b'\r') { text.replace('\n', "\r\n") } else { text }
}

/// Puts each comment of `from` that is not known above the same entry of `into`.
fn carry(into: &mut Table, from: &Table, known: &HashSet<&str>, orphans: &mut String) {
    for (key, item) in entries(from) {
        let (mut comments, mut own) = (String::new(), into.get_key_value_mut(key));
        match (&mut own, item) {
            (Some((_, Item::Table(inner))), Item::Table(table)) => {
                gather_around(table.decor(), &mut comments);
                carry(inner, table, known, orphans);
            }
            _ => gather(key, item, &mut comments),
        }
        let comments = unknown(&comments, known);
        let add =
            |decor: &mut Decor| decor.set_prefix(format!("{}{comments}", text_of(decor.prefix())));
        match own {
            _ if comments.is_empty() => {}
            Some((_, Item::Table(table))) if !table.is_implicit() => add(table.decor_mut()),
            Some((mut key, Item::Value(_))) => add(key.leaf_decor_mut()),
            _ => orphans.push_str(&comments),
        }
    }
}

fn unknown(comments: &str, known: &HashSet<&str>) -> String {
    comments.lines().filter(|line| !known.contains(line)).flat_map(|line| [line, "\n"]).collect()
}

fn entries(table: &Table) -> impl Iterator<Item = (&Key, &Item)> {
    table.iter().filter_map(|(key, _)| table.get_key_value(key))
}

/// Gives `old` the values of `new`, touching only those that differ.
fn update(old: &mut Table, new: Table, orphans: &mut String) {
    let gone: Vec<String> =
        old.iter().filter(|(key, _)| !new.contains_key(key)).map(|(key, _)| key.into()).collect();
    for (key, item) in gone.iter().filter_map(|key| old.remove_entry(key)) {
        gather(&key, &item, orphans);
    }
    for (key, mut item) in new {
        match (old.get_mut(&key), item) {
            (Some(Item::Table(old)), Item::Table(new)) => update(old, new, orphans),
            (Some(Item::Table(old)), Item::Value(Value::InlineTable(new))) => {
                old.set_implicit(false);
                update(old, new.into_table(), orphans);
            }
            (Some(Item::Value(old)), new) => {
                let Ok(mut new) = new.into_value() else { continue };
                if !is_same(old, &new) {
                    gather_inside(old, orphans);
                    *new.decor_mut() = old.decor().clone();
                    *old = new;
                }
            }
            (_, new) => {
                item = new;
                unplace(&mut item);
                if let Some((key, item)) = old.remove_entry(&key) {
                    gather(&key, &item, orphans);
                }
                old.insert(&key, item);
            }
        }
    }
    // A table with no header of its own would vanish with its last row.
    if old.is_empty() {
        old.set_implicit(false);
        old.set_dotted(false);
    }
}

/// Forgets where a table stood in the other document.
fn unplace(item: &mut Item) {
    if let Item::Table(table) = item {
        table.set_position(None);
        table.decor_mut().clear();
        table.iter_mut().for_each(|(_, inner)| unplace(inner));
    }
}

fn is_same(one: &Value, other: &Value) -> bool {
    match (one, other) {
        (Value::String(one), Value::String(other)) => one.value() == other.value(),
        (Value::Integer(one), Value::Integer(other)) => one.value() == other.value(),
        (Value::Float(one), Value::Float(other)) => one.value() == other.value(),
        (Value::Boolean(one), Value::Boolean(other)) => one.value() == other.value(),
        (Value::Array(one), Value::Array(other)) => {
            one.len() == other.len() && one.iter().zip(other).all(|(a, b)| is_same(a, b))
        }
        (Value::InlineTable(one), Value::InlineTable(other)) => {
            let has =
                |(key, value): (&str, &Value)| other.get(key).is_some_and(|b| is_same(value, b));
            one.len() == other.len() && one.iter().all(has)
        }
        _ => false,
    }
}

fn text_of(raw: Option<&RawString>) -> &str {
    raw.and_then(RawString::as_str).unwrap_or_default()
}

fn gather_text(text: &str, comments: &mut String) {
    for line in text.lines().map(str::trim).filter(|line| line.starts_with('#')) {
        comments.extend([line, "\n"]);
    }
}

fn gather_around(decor: &Decor, comments: &mut String) {
    gather_text(text_of(decor.prefix()), comments);
    gather_text(text_of(decor.suffix()), comments);
}

/// Adds every comment on or in an entry.
fn gather(key: &Key, item: &Item, comments: &mut String) {
    gather_around(key.leaf_decor(), comments);
    let mut gather_table = |table: &Table| {
        gather_around(table.decor(), comments);
        entries(table).for_each(|(key, item)| gather(key, item, comments));
    };
    match item {
        Item::Table(table) => gather_table(table),
        Item::ArrayOfTables(tables) => tables.iter().for_each(gather_table),
        Item::Value(value) => {
            gather_inside(value, comments);
            gather_around(value.decor(), comments);
        }
        Item::None => {}
    }
}

fn gather_inside(value: &Value, comments: &mut String) {
    match value {
        Value::Array(items) => {
            for item in items {
                gather_around(item.decor(), comments);
                gather_inside(item, comments);
            }
            gather_text(text_of(Some(items.trailing())), comments);
        }
        Value::InlineTable(table) => {
            let entries = table.iter().filter_map(|(key, _)| table.get_key_value(key));
            entries.for_each(|(key, item)| gather(key, item, comments));
            gather_text(text_of(Some(table.trailing())), comments);
        }
        _ => {}
    }
}
