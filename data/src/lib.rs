//! The built-in tables, and the loader that layers packs over them.
//!
//! A *pack* is TOML, or a spreadsheet of spawn tables. Its rows patch, add to or remove from the
//! [`Tables`] beneath. The crates that use a table read it into their own types with
//! [`Tables::rows`], which checks every value against the type's JSON Schema and reports each
//! mistake with its file and line.
//!
//! ```
//! use pcg_data::{Pack, Problems, Tables};
//!
//! #[derive(serde::Deserialize, schemars::JsonSchema)]
//! #[serde(deny_unknown_fields)]
//! struct Star {
//!     #[schemars(range(min = 0))]
//!     weight: f64,
//! }
//!
//! let mut tables = Tables::new();
//! let mut problems = Problems::new();
//! tables.layer(&Pack::from_text("base.toml", "star.red.weight = 9"), &mut problems);
//! tables.layer(&Pack::from_text("mod.toml", "star.blue.weight = -1"), &mut problems);
//!
//! let stars = tables.rows::<Star>("star", &mut problems);
//! assert_eq!(stars["red"].weight, 9.0);
//! assert!(problems.to_string().contains("mod.toml:1"));
//! ```

mod atomic;
mod built_in;
mod check;
mod deserialize;
mod edition;
mod editor_schema;
mod embedded;
mod encoding;
mod folder;
mod inherit;
pub mod limits;
mod lock;
mod map;
mod node;
mod pack;
mod parse;
mod problem;
mod registry;
mod schema;
mod sheet;
mod source;
mod tables;
mod versions;
mod write;

pub use atomic::AtomicFile;
pub use built_in::Preset;
pub use edition::Edition;
#[doc(hidden)]
pub use embedded::stored_schema;
pub use encoding::decode_text;
pub use pack::Pack;
pub use problem::{Problem, Problems, suggest};
pub use registry::{TABLE_NAMES, TableGroup, TableKind};
pub use schema::PackSchema;
#[doc(hidden)]
pub use schema::schema_of;
pub use sheet::{Places, SheetOptions};
pub use tables::Tables;
pub use versions::{Difference, KeyPath};
pub use write::{key, quoted};
