//! The `element` table.

use std::collections::BTreeMap;

use super::TableReader;
use crate::records::{Element, ElementRow};

/// In order of id, so that a new one changes the order of no others.
#[derive(Debug)]
pub(crate) struct Elements(pub Vec<Element>);

impl Elements {
    pub fn read(reader: &mut TableReader<'_>) -> Self {
        let rows = reader.rows::<ElementRow>("element");
        let mut owners = BTreeMap::new();
        for (id, row) in &rows {
            for (at, mixture) in row.occurs_in.iter().enumerate() {
                reader.refer(&["element", id, "occurs_in", &at.to_string()], "mixture", mixture);
            }
            if let Some(other) = owners.insert(&row.symbol, id) {
                for (id, other) in [(id, other), (other, id)] {
                    let message = format!("is \"{}\", which `{other}` has too", row.symbol);
                    reader.report(&["element", id, "symbol"], message, "give each its own symbol");
                }
            }
        }
        Self(rows.into_iter().map(|(id, row)| Element::new(id, row)).collect())
    }

    /// An element's position, after reporting the value at `path` if there is no such element.
    pub fn refer(&self, reader: &mut TableReader<'_>, path: &[&str], id: &str) -> usize {
        reader.refer(path, "element", id);
        self.0.partition_point(|element| element.id.as_str() < id)
    }
}
