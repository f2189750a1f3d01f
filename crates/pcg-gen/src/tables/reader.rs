//! The checks that all of the space tables share.

use pcg_core::{SeldomSort, StableTable};
use pcg_data::{Preset, Problems, Tables};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;

use super::{read_rows, read_section};
use crate::expr::{Field, Fields, Query};

/// The most rows in a table. Every object that picks a row looks at all of them.
const MAX_ROWS: usize = 10_000;

pub(crate) struct TableReader<'a> {
    pub tables: &'a Tables,
    pub problems: &'a mut Problems,
    /// Every place that the rules read so far measure a distance from.
    pub places: Vec<PlaceUse>,
}

/// An address in `distance(...)`, and the path of the value that holds it.
#[derive(Clone, Debug)]
pub(crate) struct PlaceUse {
    pub path: Vec<String>,
    pub place: String,
}

impl TableReader<'_> {
    pub fn report(&mut self, path: &[&str], message: impl AsRef<str>, remedy: impl Into<String>) {
        self.problems.push_with(|| self.tables.problem(path, message, remedy));
    }

    /// Checks the query at `path`.
    pub fn query(&mut self, path: &[&str], text: &str, fields: &Fields) -> Option<Query> {
        match Query::new(text, fields) {
            Ok(query) => {
                self.note_places(path, &query.places);
                return Some(query);
            }
            Err(error) => {
                let message = format!("is not a valid query: {}", error.message());
                self.report(path, message, error.remedy());
            }
        }
        None
    }

    /// The field that the value at `path` names, if it is a number or a condition.
    pub fn measure(&mut self, path: &[&str], name: &str, fields: &Fields) -> Option<Field> {
        match fields.find(name) {
            Some(field) if field.type_name() != "text" => {
                self.note_places(path, &field.places);
                return Some(field);
            }
            Some(_) => self.report(path, format!("names `{name}`, which is text"), "name a number"),
            None => {
                let message = format!("names the field `{name}`, which does not exist");
                self.report(path, message, fields.remedy_for(name));
            }
        }
        None
    }

    pub fn note_places(&mut self, path: &[&str], places: &[String]) {
        for place in places {
            let path = path.iter().map(|&key| key.to_owned()).collect();
            self.places.push(PlaceUse { path, place: place.clone() });
        }
    }

    /// Each of `places` once.
    pub fn place_names(&self) -> Vec<String> {
        let mut names: Vec<String> = self.places.iter().map(|it| it.place.clone()).collect();
        names.seldom_sort_by(Ord::cmp);
        names.dedup();
        names
    }

    /// As `at_most`, for a table that may be absent.
    pub fn optional<T: DeserializeOwned + JsonSchema>(
        &mut self,
        table: &str,
        limit: usize,
    ) -> Vec<(String, T)> {
        if self.has_rows(table) { self.at_most(table, limit) } else { Vec::new() }
    }

    pub fn has_rows(&self, table: &str) -> bool {
        self.tables.keys(&[table]).next().is_some()
    }

    /// Reports the value at `path` unless `id` is a row of `table`.
    pub fn refer(&mut self, path: &[&str], table: &str, id: &str) {
        self.tables.check_reference(path, table, id, self.problems);
    }

    /// The valid rows of a table that must not be empty, in order of id.
    pub fn rows<T: DeserializeOwned + JsonSchema>(&mut self, table: &str) -> Vec<(String, T)> {
        self.at_most(table, MAX_ROWS)
    }

    /// As `rows`, with a lower limit on their number.
    pub fn at_most<T: DeserializeOwned + JsonSchema>(
        &mut self,
        table: &str,
        limit: usize,
    ) -> Vec<(String, T)> {
        if self.has_sound_count(table, limit) {
            read_rows(self.tables, table, self.problems)
        } else {
            Vec::new()
        }
    }

    fn has_sound_count(&mut self, table: &str, limit: usize) -> bool {
        match self.tables.keys(&[table]).count() {
            0 => self.report(&[table], "has no rows left", "keep or add at least one"),
            count if count > limit => {
                let message = format!("has {count} rows, and the limit is {limit}");
                self.report(&[table], message, "remove some");
            }
            _ => return true,
        }
        false
    }

    /// A table of settings that must be there.
    pub fn section<T: DeserializeOwned + JsonSchema>(&mut self, table: &str) -> Option<T> {
        if !self.tables.contains(&[table]) {
            self.report(&[table], "is missing", "do not remove this table");
        }
        read_section(self.tables, table, self.problems)
    }

    /// Reports the tables that only another preset reads, which would otherwise do nothing.
    pub fn has_other_presets_tables(&mut self, preset: Preset) -> bool {
        const OWNERS: [(&str, Preset); 4] = [
            ("classic", Preset::Classic),
            ("realistic", Preset::Realistic),
            ("air", Preset::Realistic),
            ("substance", Preset::Realistic),
        ];
        let tables = self.tables;
        let strays = OWNERS
            .into_iter()
            .filter(|&(table, owner)| owner != preset && tables.contains(&[table]));
        let report = |(table, owner): (&str, Preset)| {
            let message = format!("is a table of the {owner} preset, and this world is {preset}");
            self.report(&[table], message, format!("use this pack with `--preset {owner}`"));
        };
        strays.map(report).count() > 0
    }

    /// The stable pick among a table's valid rows.
    pub fn race<I: AsRef<str>, T>(
        &mut self,
        table: &str,
        rows: impl IntoIterator<Item = (I, T, f64)>,
    ) -> Option<StableTable<T>> {
        let rows: Vec<(I, T, f64)> = rows.into_iter().collect();
        // With a row left out or none at all, the cause has been reported already.
        let complete = !rows.is_empty() && rows.len() == self.tables.keys(&[table]).count();
        let race = StableTable::new(rows).ok();
        if race.is_none() && complete {
            let message = "has no row that can be picked: every weight is 0";
            self.report(&[table], message, "give a row a weight above 0");
        }
        race
    }
}
