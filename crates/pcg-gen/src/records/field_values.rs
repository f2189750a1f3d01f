//! The checked values that an edit or an author has given one star or body.

use std::sync::OnceLock;

use pcg_astro::orbit::{Orbit, period_days};
use pcg_core::Gather;
use pcg_core::SeldomSort;

use super::spelt::spell_value;
use super::{Form, Key, Member, RecordField, SpeltTable, Table, Value};

/// Values in order of key. Most members have one or two, so a scan is the quickest lookup.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct FieldValues(Vec<(Key, Stored)>);

/// A world may have a million edits and look at few, so tables stay spelt until they are read.
#[derive(Clone, Debug)]
enum Stored {
    Plain(Value),
    Spelt(SpeltTable, OnceLock<Box<Value>>),
}

impl Stored {
    fn new(mut value: Value) -> Self {
        if let Value::Table(table) = &value {
            return Self::Spelt(SpeltTable::new(table), OnceLock::new());
        }
        value.settle();
        Self::Plain(value)
    }

    fn get(&self) -> &Value {
        match self {
            Self::Plain(value) => value,
            Self::Spelt(_, read) => read.get_or_init(|| Box::new(self.to_value())),
        }
    }

    fn to_value(&self) -> Value {
        match self {
            Self::Plain(value) => value.clone(),
            Self::Spelt(spelt, _) => spelt.to_table().into(),
        }
    }

    fn spell(&self, text: &mut String) {
        match self {
            Self::Plain(value) => spell_value(value, text),
            Self::Spelt(spelt, _) => text.push_str(spelt.as_str()),
        }
    }
}

impl PartialEq for Stored {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Spelt(own, _), Self::Spelt(other, _)) => own == other,
            _ => self.get() == other.get(),
        }
    }
}

/// What has been given to the members of one system, in order of member.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct SystemValues(Vec<(Member, FieldValues)>);

static NOTHING: FieldValues = FieldValues(Vec::new());

impl FieldValues {
    pub fn nothing() -> &'static Self {
        &NOTHING
    }

    /// From a table that has passed its checks.
    pub fn new(member: Member, table: Table) -> Self {
        let keyed = |(name, value): (String, Value)| {
            let field = RecordField::givable(member, &name)?;
            let is_past_a_turn = |deg: &f64| field.form == Some(Form::Angle) && deg.abs() > 360.0;
            let wrapped = value.as_number().filter(is_past_a_turn).map(|deg| deg.rem_euclid(360.0));
            Some((field.key, Stored::new(wrapped.map_or(value, Value::Number))))
        };
        let mut values = Vec::with_capacity(table.len());
        values.extend(table.into_iter().filter_map(keyed));
        values.seldom_sort_by_key(|&(key, _)| key);
        Self(values)
    }

    pub fn to_table(&self) -> Table {
        self.0.iter().map(|(key, value)| (key.field().name.to_owned(), value.to_value())).gather()
    }

    /// The same as spelling [`to_table`](Self::to_table), without making the table.
    pub fn to_spelt(&self) -> SpeltTable {
        let mut named: Vec<_> = self.0.iter().map(|(key, it)| (key.field().name, it)).collect();
        named.seldom_sort_by_key(|&(name, _)| name);
        let entries = named.into_iter();
        SpeltTable::of_entries(entries.map(|(name, it)| (name, |text: &mut String| it.spell(text))))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn get(&self, key: Key) -> Option<&Value> {
        self.0.iter().find(|(other, _)| *other == key).map(|(_, value)| value.get())
    }

    /// Gives a key a value, in place of any that it had.
    pub fn set(&mut self, key: Key, value: Value) {
        match self.0.binary_search_by_key(&key, |&(other, _)| other) {
            Ok(at) => self.0[at].1 = Stored::Plain(value),
            Err(at) => self.0.insert(at, (key, Stored::Plain(value))),
        }
    }

    pub fn without(&self, keys: &[Key]) -> Self {
        Self(self.0.iter().filter(|(key, _)| !keys.contains(key)).cloned().collect())
    }

    pub fn has(&self, key: Key) -> bool {
        self.0.iter().any(|(other, _)| *other == key)
    }

    pub fn number(&self, key: Key) -> Option<f64> {
        self.get(key)?.as_number()
    }

    pub fn flag(&self, key: Key) -> Option<bool> {
        self.get(key)?.as_flag()
    }

    pub fn text(&self, key: Key) -> Option<&str> {
        self.get(key)?.as_text()
    }

    /// Puts the number in `field`, if it is given.
    pub fn pin(&self, key: Key, field: &mut f64) {
        *field = self.number(key).unwrap_or(*field);
    }

    pub fn position_ly(&self) -> Option<[f64; 3]> {
        self.vector(Key::Position)
    }

    pub fn vector(&self, key: Key) -> Option<[f64; 3]> {
        let [x, y, z] = self.get(key)?.as_list()? else { return None };
        Some([x.as_number()?, y.as_number()?, z.as_number()?])
    }

    pub fn is_removed(&self) -> bool {
        self.flag(Key::Removed) == Some(true)
    }

    /// Whether other values must be worked out again.
    pub fn has_effects(&self) -> bool {
        self.0.iter().any(|(key, _)| key.field().is_cause)
    }

    /// Sets an orbit's given elements, and the period that follows.
    pub fn pin_orbit(&self, orbit: &mut Orbit, total_mass_kg: f64) {
        self.pin(Key::Axis, &mut orbit.semi_major_axis_au);
        self.pin(Key::Eccentricity, &mut orbit.eccentricity);
        self.pin(Key::Inclination, &mut orbit.inclination_deg);
        self.pin(Key::Node, &mut orbit.ascending_node_deg);
        self.pin(Key::Periapsis, &mut orbit.periapsis_argument_deg);
        self.pin(Key::Anomaly, &mut orbit.mean_anomaly_deg);
        orbit.period_days = period_days(orbit.semi_major_axis_au, total_mass_kg);
        self.pin(Key::Year, &mut orbit.period_days);
    }

    /// These values with `later` ones over them. Tables merge key by key.
    fn under(&self, member: Member, later: &Self) -> Self {
        let mut table = self.to_table();
        for (name, value) in later.to_table() {
            match (table.get_mut(&name), value) {
                (Some(Value::Table(earlier)), Value::Table(more)) => earlier.extend(more),
                (_, value) => drop(table.insert(name, value)),
            }
        }
        Self::new(member, table)
    }
}

impl SystemValues {
    pub fn of(&self, member: Member) -> &FieldValues {
        self.0
            .binary_search_by_key(&member, |&(other, _)| other)
            .map_or(&NOTHING, |at| &self.0[at].1)
    }

    pub fn iter(&self) -> impl Iterator<Item = (Member, &FieldValues)> {
        self.0.iter().map(|(member, given)| (*member, given))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Replaces what a member has been given.
    pub fn set(&mut self, member: Member, given: FieldValues) {
        match (self.0.binary_search_by_key(&member, |&(other, _)| other), given.is_empty()) {
            (Ok(at), true) => drop(self.0.remove(at)),
            (Ok(at), false) => self.0[at].1 = given,
            (Err(_), true) => {}
            (Err(at), false) => {
                self.0.reserve_exact(1);
                self.0.insert(at, (member, given));
            }
        }
    }

    /// These values with `later` ones over them.
    pub fn under(&self, later: &Self) -> Self {
        let mut merged = self.clone();
        later
            .iter()
            .for_each(|(member, given)| merged.set(member, self.of(member).under(member, given)));
        merged
    }
}
