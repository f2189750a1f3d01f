//! The schemas that tables are checked by.
//!
//! The code that derives them is far larger than they are, so a lean build reads stored ones.

use pcg_data::{Problems, Tables, schema_of, stored_schema};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde_json::Value as Json;

use super::IS_LEAN;

/// The valid rows of a table, in order of id.
pub(crate) fn read_rows<T: DeserializeOwned + JsonSchema>(
    tables: &Tables,
    table: &str,
    problems: &mut Problems,
) -> Vec<(String, T)> {
    tables.rows_by(table, &|| schema::<T>(table), problems)
}

/// A table of settings, if it is there and valid.
pub(crate) fn read_section<T: DeserializeOwned + JsonSchema>(
    tables: &Tables,
    table: &str,
    problems: &mut Problems,
) -> Option<T> {
    tables.section_by(&[table], &|| schema::<T>(table), problems)
}

/// A part of a world file that is no table. These have no limits, so a schema only words their errors.
pub(crate) fn read_plain<T: DeserializeOwned + JsonSchema>(
    document: &Tables,
    path: &[&str],
    problems: &mut Problems,
) -> Option<T> {
    let schema = || if IS_LEAN { Json::Bool(true) } else { schema_of::<T>() };
    document.section_by(path, &schema, problems)
}

fn schema<T: JsonSchema>(table: &str) -> Json {
    if IS_LEAN {
        stored_schema(table, &T::schema_name())
            .expect("`add_schema` lists each table with its type")
    } else {
        schema_of::<T>()
    }
}
