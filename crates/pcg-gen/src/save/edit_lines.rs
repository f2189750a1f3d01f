//! The `[edits]` section of a world file, a line at a time.
//!
//! A document of 100,000 edits takes hundreds of megabytes to parse whole. So where the section is
//! laid out as it was written, it is cut out and each line is parsed alone.

use std::collections::BTreeMap;

use pcg_data::quoted;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::records::{SpeltTable, Table, Value, spell_text};

/// Each address's fields, by the address as it is written.
pub(super) type Edits = BTreeMap<String, SpeltTable>;

pub(super) const HEADER: &str = "\n[edits]\n";

/// One edit as a line.
pub(super) fn line(address: &str, fields: &Value) -> String {
    format!("{} = {fields}\n", quoted(address))
}

/// The text with its section emptied, and the lines that were in it.
pub(super) fn cut(text: &str) -> Option<(String, &str)> {
    let start = text.find(HEADER)? + HEADER.len();
    let (mut end, mut read) = (start, start);
    for line in text[start..].split_inclusive('\n').take_while(|line| !line.starts_with('[')) {
        read += line.len();
        match line.bytes().next() {
            Some(b'"') => end = read,
            // Those after the last edit belong to the next section.
            Some(b'#' | b'\n') => {}
            _ => return None,
        }
    }
    Some(([&text[..start], &text[end..]].concat(), &text[start..end]))
}

/// Undoes `cut`.
pub(super) fn put_back(text: &str, lines: &str) -> String {
    text.replacen(HEADER, &format!("{HEADER}{lines}"), 1)
}

/// `None` if any line is not a whole edit, a comment or blank.
pub(super) fn parse(lines: &str) -> Option<Edits> {
    let mut edits = Edits::new();
    for line in lines.lines() {
        for (address, item) in DeTable::parse(line).ok()?.into_inner() {
            // A dotted key makes a table too, which other lines may add to.
            let is_inline = line.get(item.span())?.starts_with('{');
            let (true, Value::Table(fields)) = (is_inline, value_of(item)?) else { return None };
            let address = address.into_inner().into_owned();
            edits.insert(address, SpeltTable::new(&fields)).is_none().then_some(())?;
        }
    }
    Some(edits)
}

/// `None` if it holds a date, or a number that is out of range.
fn value_of(toml: Spanned<DeValue<'_>>) -> Option<Value> {
    Some(match toml.into_inner() {
        DeValue::Boolean(flag) => Value::Flag(flag),
        DeValue::Integer(it) => Value::Integer(i64::from_str_radix(it.as_str(), it.radix()).ok()?),
        DeValue::Float(it) => {
            Value::Number(it.as_str().parse().ok().filter(|it: &f64| it.is_finite())?)
        }
        DeValue::String(text) => Value::Text(text.into_owned()),
        DeValue::Array(items) => {
            Value::List(items.into_iter().map(value_of).collect::<Option<_>>()?)
        }
        DeValue::Table(fields) => {
            let mut table = Table::new();
            for (key, value) in fields {
                table.insert(key.into_inner().into_owned(), value_of(value)?);
            }
            Value::Table(table)
        }
        DeValue::Datetime(_) => return None,
    })
}

/// Adds every value to a text for hashing, in a form that never changes.
pub(super) fn spell(edits: &Edits, text: &mut String) {
    for (address, fields) in edits {
        spell_text(address, text);
        text.push_str(fields.as_str());
    }
}
