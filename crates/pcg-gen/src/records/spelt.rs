//! A table of values as one short text, which takes a tenth of the table's memory.
//!
//! A world file's hash covers this text, so its form never changes.

use std::fmt::Write;

use super::{Table, Value};

/// Whole numbers come back as integers, so equal tables have equal texts.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SpeltTable(Box<str>);

impl SpeltTable {
    pub fn new(table: &Table) -> Self {
        Self::written(|text| spell_table(table, text))
    }

    /// From each key, in order, and what spells its value.
    pub(super) fn of_entries<'a>(
        entries: impl Iterator<Item = (&'a str, impl FnOnce(&mut String))>,
    ) -> Self {
        Self::written(|text| spell_entries(entries, text))
    }

    fn written(write: impl FnOnce(&mut String)) -> Self {
        let mut text = String::with_capacity(128);
        write(&mut text);
        // A copy, since shrinking in place would leave a gap after every table.
        Self(text.as_str().into())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn to_table(&self) -> Table {
        match read_value(&mut self.as_str()) {
            Some(Value::Table(table)) => table,
            _ => unreachable!("only this module writes the text"),
        }
    }
}

pub(crate) fn spell_text(value: &str, text: &mut String) {
    let _ = write!(text, "s{}:", value.len());
    text.push_str(value);
}

fn spell_entries<'a>(
    entries: impl Iterator<Item = (&'a str, impl FnOnce(&mut String))>,
    text: &mut String,
) {
    text.push('{');
    for (key, spell) in entries {
        spell_text(key, text);
        spell(text);
    }
    text.push('}');
}

fn spell_table(table: &Table, text: &mut String) {
    let entries = table.iter();
    spell_entries(
        entries.map(|(key, it)| (&**key, |text: &mut String| spell_value(it, text))),
        text,
    );
}

pub(super) fn spell_value(value: &Value, text: &mut String) {
    match value {
        Value::Flag(flag) => text.push(if *flag { 't' } else { 'f' }),
        Value::Text(value) => spell_text(value, text),
        Value::Table(fields) => spell_table(fields, text),
        Value::List(items) => {
            text.push('[');
            items.iter().for_each(|item| spell_value(item, text));
            text.push(']');
        }
        Value::Integer(_) | Value::Number(_) => {
            // 5.0 is the same value as 5.
            let mut number = value.clone();
            number.settle();
            let _ = match number {
                Value::Number(number) => write!(text, "n{:x};", number.to_bits()),
                whole => write!(text, "i{whole};"),
            };
        }
    }
}

/// Takes a value off the front of `rest`. A closing bracket is taken too, and gives `None`.
fn read_value(rest: &mut &str) -> Option<Value> {
    Some(match take(rest, 1) {
        "t" => Value::Flag(true),
        "f" => Value::Flag(false),
        "i" => Value::Integer(take_until(rest, b';')?.parse().ok()?),
        "n" => {
            Value::Number(f64::from_bits(u64::from_str_radix(take_until(rest, b';')?, 16).ok()?))
        }
        "s" => {
            let length = take_until(rest, b':')?.parse().ok()?;
            take(rest, length).into()
        }
        "[" => Value::List(std::iter::from_fn(|| read_value(rest)).collect()),
        "{" => {
            let mut table = Table::new();
            while let Some(Value::Text(key)) = read_value(rest) {
                table.insert(key, read_value(rest)?);
            }
            Value::Table(table)
        }
        _ => return None,
    })
}

fn take<'a>(rest: &mut &'a str, length: usize) -> &'a str {
    let taken;
    (taken, *rest) = rest.split_at(length);
    taken
}

fn take_until<'a>(rest: &mut &'a str, end: u8) -> Option<&'a str> {
    let length = rest.bytes().position(|byte| byte == end)?;
    Some(&take(rest, length + 1)[..length])
}

#[cfg(test)]
mod tests {
    use proptest::collection::{btree_map, vec};
    use proptest::prelude::*;

    use super::*;

    const TEXT: &str = "[stfin0-9:;{}\\[\\]é\n]{0,6}";

    fn values() -> impl Strategy<Value = Value> {
        let plain = prop_oneof![
            any::<bool>().prop_map(Value::Flag),
            any::<i64>().prop_map(Value::Integer),
            any::<f64>().prop_map(Value::Number),
            TEXT.prop_map(Value::Text),
        ];
        plain.prop_recursive(4, 30, 4, |inner| {
            let table = btree_map(TEXT, inner.clone(), 0..4).prop_map(Value::Table);
            prop_oneof![vec(inner, 0..4).prop_map(Value::List), table]
        })
    }

    proptest! {
        #[test]
        fn a_table_comes_back_with_its_numbers_settled(mut table in btree_map(TEXT, values(), 0..4)) {
            let spelt = SpeltTable::new(&table);
            table.values_mut().for_each(Value::settle);
            prop_assert_eq!(spelt.to_table(), table);
        }
    }
}
