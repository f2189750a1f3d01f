//! A world as it is stored and changed: the file, edits, patches, upgrades and merges.

mod additions;
mod alike;
mod assemble;
mod comments;
mod compare;
mod edit_lines;
mod editing;
mod file;
mod kept_sections;
mod merge;
mod merge_edits;
mod patch;
mod report;
mod rows;
mod saved;
mod society;
mod store;
mod tally;

pub(crate) use assemble::{create, layered, with_seed};
pub(crate) use comments::to_toml_over;
pub use editing::{BatchError, EditError};
pub(crate) use editing::{edit_all, stale_edits};
pub use file::MAX_WORLD_BYTES;
pub(crate) use file::{from_toml, to_toml};
pub(crate) use merge::merge;
pub use merge::{MergeError, Merged, Side};
pub(crate) use merge_edits::merge_edits;
pub use patch::Patch;
pub(crate) use patch::{release, with_packs};
pub use report::{Change, Changes, Example, FieldChanges, Hit, LaneChanges, Loss, PatchReport};
pub(crate) use store::{merge_files, open, save, update};
pub(crate) use tally::{notes, report};
