//! The tables that result from layering packs, and reading them into Rust types.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::de::DeserializeOwned;

use crate::check::Checker;
use crate::deserialize::NodeReader;
use crate::limits::MAX_INHERITED_VALUES;
use crate::node::{Map, Node, Value, dotted, merge, table_to_json};
use crate::schema::schema_of;
use crate::{Edition, Pack, Preset, Problem, Problems, TABLE_NAMES, inherit, suggest, write};

/// Tables of rows, in which every value remembers the file and line that set it.
#[derive(Clone, Debug, Default)]
pub struct Tables {
    pub(crate) root: Map,
}

impl Tables {
    /// No tables at all.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// A preset's newest built-in tables with `packs` over them. Later packs win.
    pub fn load(preset: Preset, packs: &[Pack]) -> Result<Self, Problems> {
        Self::load_edition(Edition::NEWEST, preset, packs)
    }

    /// A preset's newest built-in tables. There are problems only if their files are edited badly.
    pub fn built_in(preset: Preset, problems: &mut Problems) -> Self {
        Self::of_edition(Edition::NEWEST, preset, problems)
    }

    /// Lays a pack over the tables.
    ///
    /// A row with a known id patches the fields that it gives, a new id adds a row, and
    /// `remove = true` removes one.
    pub fn layer(&mut self, pack: &Pack, problems: &mut Problems) {
        problems.append(pack.problems.clone());
        for file in &pack.files {
            if let Some(Node { value: Value::Table(rows), .. }) = self.root.get_mut("table") {
                file.replaces.iter().for_each(|id| drop(rows.remove(id)));
            }
            let mut file = file.tables.clone();
            file.retain(|name, node| is_table(name, node, problems));
            merge(&mut self.root, file, "", problems);
        }
    }

    /// Reads every row of `table`, by id, with `extends` resolved.
    ///
    /// A row that does not fit `T`'s schema is left out, and each of its mistakes is reported.
    pub fn rows<T: DeserializeOwned + JsonSchema>(
        &self,
        table: &str,
        problems: &mut Problems,
    ) -> BTreeMap<String, T> {
        let mut read = BTreeMap::new();
        self.check_rows(table, &schema_of::<T>, problems, &mut |id, row| {
            serde_json::from_value(row.to_json()).map(|row| drop(read.insert(id.to_owned(), row)))
        });
        read
    }

    /// As [`rows`](Self::rows) in less code, as a list in order of id, and checked by this schema.
    ///
    /// A struct is read only from a table, and a map's keys are text.
    #[doc(hidden)]
    pub fn rows_by<T: DeserializeOwned>(
        &self,
        table: &str,
        schema: &dyn Fn() -> serde_json::Value,
        problems: &mut Problems,
    ) -> Vec<(String, T)> {
        let mut read = Vec::new();
        self.check_rows(table, schema, problems, &mut |id, row| {
            T::deserialize(NodeReader(row)).map(|row| read.push((id.to_owned(), row)))
        });
        read
    }

    /// Not generic, so that it is compiled once and not for each type of row.
    fn check_rows(
        &self,
        table: &str,
        schema: &dyn Fn() -> serde_json::Value,
        problems: &mut Problems,
        take: &mut dyn FnMut(&str, &Node) -> serde_json::Result<()>,
    ) {
        let Some(rows) = self.root.get(table).and_then(Node::as_table) else { return };
        let schema = schema();
        let mut inherited = 0;
        for (id, written) in rows {
            if id.trim().is_empty() || id.contains(char::is_control) {
                let remedy = "use an id of letters, digits, `-` and `_`";
                problems.push(self.problem(&[table, id], "is not a usable id", remedy));
            }
            let Some(row) = inherit::resolve(table, rows, id, problems) else { continue };
            inherited += row.size().saturating_sub(written.size());
            if inherited > MAX_INHERITED_VALUES {
                let message = format!("inherits more than {MAX_INHERITED_VALUES} values");
                problems.push(self.problem(&[table], message, "extend smaller rows, or fewer"));
                break;
            }
            Checker::read(&schema, &row, &[table, id], problems, &mut |row| take(id, row));
        }
    }

    /// Reads the value at `path`: `None` if it is absent, or if it does not fit `T`'s schema.
    pub fn section<T: DeserializeOwned + JsonSchema>(
        &self,
        path: &[&str],
        problems: &mut Problems,
    ) -> Option<T> {
        let (node, mut read) = (self.node(path)?, None);
        Checker::read(&schema_of::<T>(), node, path, problems, &mut |value| {
            serde_json::from_value(value.to_json()).map(|value| read = Some(value))
        });
        read
    }

    /// This is to [`section`](Self::section) as [`rows_by`](Self::rows_by) is to `rows`.
    #[doc(hidden)]
    pub fn section_by<T: DeserializeOwned>(
        &self,
        path: &[&str],
        schema: &dyn Fn() -> serde_json::Value,
        problems: &mut Problems,
    ) -> Option<T> {
        let (node, mut read) = (self.node(path)?, None);
        Checker::read(&schema(), node, path, problems, &mut |value| {
            T::deserialize(NodeReader(value)).map(|value| read = Some(value))
        });
        read
    }

    /// Whether anything is written at `path`, valid or not.
    pub fn contains(&self, path: &[&str]) -> bool {
        self.node(path).is_some()
    }

    /// The keys under `path` in order, valid or not: the tables for `[]`, the ids for `[table]`.
    pub fn keys(&self, path: &[&str]) -> impl Iterator<Item = &str> + use<'_> {
        let map = if path.is_empty() {
            Some(&self.root)
        } else {
            self.node(path).and_then(Node::as_table)
        };
        map.into_iter().flatten().map(|(key, _)| key.as_str())
    }

    /// A problem with the value at `path`, placed where that value was written.
    ///
    /// `message` follows the path in a sentence. Array items are named by position, as `"0"`.
    pub fn problem(
        &self,
        path: &[&str],
        message: impl AsRef<str>,
        remedy: impl Into<String>,
    ) -> Problem {
        let problem = Problem::new(format!("`{}` {}", dotted(path), message.as_ref()), remedy);
        match (1..=path.len()).rev().find_map(|length| self.node(&path[..length])) {
            Some(node) => problem.at(&node.origin),
            None => problem,
        }
    }

    /// Gives each `(path, message, remedy)` of another crate's error its file and line.
    pub fn place(&self, faults: impl Into<Vec<(Vec<String>, String, String)>>) -> Problems {
        let mut problems = Problems::new();
        for (path, message, remedy) in faults.into() {
            let path: Vec<&str> = path.iter().map(String::as_str).collect();
            problems.push(self.problem(&path, message, remedy));
        }
        problems
    }

    /// Reads the [`rows`](Self::rows) of `table` and hands them to a constructor, such as
    /// `pcg_core::spawn::Spawner::new`. Every mistake that either finds has its file and line.
    pub fn build<T, Built, E>(
        &self,
        table: &str,
        constructor: impl FnOnce(BTreeMap<String, T>) -> Result<Built, E>,
    ) -> Result<Built, Problems>
    where
        T: DeserializeOwned + JsonSchema,
        E: Into<Vec<(Vec<String>, String, String)>>,
    {
        let mut problems = Problems::new();
        let rows = self.rows(table, &mut problems);
        constructor(problems.into_result(rows)?).map_err(|error| self.place(error))
    }

    /// Reports the value at `path` unless `id`, which it names, is a row of `table`.
    pub fn check_reference(&self, path: &[&str], table: &str, id: &str, problems: &mut Problems) {
        if !self.contains(&[table, id]) {
            problems.push_with(|| {
                let message = format!("names the {table} `{id}`, which does not exist");
                self.problem(path, message, suggest(id, self.keys(&[table])))
            });
        }
    }

    /// Takes a whole table out, and returns it alone.
    #[must_use]
    pub fn split_off(&mut self, table: &str) -> Self {
        Self { root: self.root.remove_entry(table).into_iter().collect() }
    }

    /// The tables as one TOML text that reads back the same. Equal tables give equal text.
    pub fn to_toml(&self) -> String {
        self.to_toml_under(&[])
    }

    /// As [`to_toml`](Self::to_toml), with `path` before every header.
    pub fn to_toml_under(&self, path: &[&str]) -> String {
        write::document(&self.root, path)
    }

    /// A copy of what is under `path`, as tables of its own.
    #[must_use]
    pub fn within(&self, path: &[&str]) -> Self {
        Self { root: self.node(path).and_then(Node::as_table).cloned().unwrap_or_default() }
    }

    /// The tables as one JSON object, with keys in order.
    pub fn to_json(&self) -> String {
        table_to_json(&self.root).to_string()
    }

    /// Every value, in a form for hashing that never changes. Numbers are written as their bits.
    pub fn to_canonical(&self) -> String {
        let mut text = String::new();
        write::canonical_table(&self.root, &mut text);
        text
    }

    /// Takes a pack as it is written, with no check of its tables' names and no patching.
    ///
    /// This reads documents that hold tables among other things, such as a saved world.
    pub fn from_document(pack: Pack, problems: &mut Problems) -> Self {
        problems.append(pack.problems);
        Self { root: pack.files.into_iter().flat_map(|file| file.tables).collect() }
    }

    pub(crate) fn node(&self, path: &[&str]) -> Option<&Node> {
        let (table, keys) = path.split_first()?;
        keys.iter().try_fold(self.root.get(table)?, |node, key| node.get(key))
    }
}

fn is_table(name: &str, node: &Node, problems: &mut Problems) -> bool {
    let known = TABLE_NAMES.contains(&name);
    if known && node.as_table().is_some() {
        return true;
    }
    problems.push_with(|| {
        let problem = if name == "world" {
            Problem::new("this is a saved world, not a pack", "open it as a world (`--world`)")
        } else if node.as_table().is_none() {
            let message = format!("`{name}` is not inside a row");
            Problem::new(message, "start each row with a header, such as [star.my-star]")
        } else {
            Problem::new(format!("there is no table `{name}`"), suggest(name, TABLE_NAMES))
        };
        problem.at(&node.origin)
    });
    false
}
