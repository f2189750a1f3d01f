//! A row of the `element` table, which compositions refer to.

use schemars::JsonSchema;
use serde::Deserialize;

use super::JsonKey;

/// A substance that bodies and their air are made of.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct ElementRow {
    /// Its key in a body's `composition` and `atmosphere`.
    #[schemars(length(min = 1, max = 32))]
    pub symbol: String,
    /// Its density at room temperature and pressure, in kg/m³.
    #[schemars(range(min = 1e-6, max = 1e20))]
    pub density_kg_m3: f64,
    /// From 1, common, to 4, very rare.
    #[schemars(range(min = 1, max = 4))]
    pub rarity: u8,
    /// The mixtures that may hold it: any of "core", "atmosphere" and "gas".
    pub occurs_in: Vec<String>,
}

#[derive(Debug)]
pub(crate) struct Element {
    pub id: String,
    pub row: ElementRow,
    pub(super) json_key: JsonKey,
}

impl Element {
    pub fn new(id: String, row: ElementRow) -> Self {
        Self { id, json_key: JsonKey::new(&row.symbol), row }
    }
}
