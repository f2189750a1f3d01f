//! Stars, systems, bodies and addresses as plain data, and the one list of their fields.
//!
//! Records serialise with the field names of the `pcg` command.

mod address;
mod bodies;
mod body;
mod composition;
mod datum;
mod declaration;
mod element;
mod entity;
mod entity_id;
mod field_values;
mod fields;
mod json;
mod json_key;
mod not_found;
mod object;
mod serialize;
mod serialize_entities;
mod source;
mod spelt;
mod spin;
mod star;
mod star_type;
mod subject;
mod system;
mod territory;
mod value;

pub use address::{Address, AddressError, MAX_STARS, Member, SystemName};
pub(crate) use address::{
    CODE_PREFIX, Target, fold, fold_but_letter, is_usable_name, split_companion, split_path,
};
pub use bodies::Bodies;
pub(crate) use body::Origin;
pub use body::{Body, Environment, Ring};
pub use composition::Composition;
pub use datum::{Datum, Written};
pub(crate) use declaration::{BODY, COMPANION, ENTITY, Form, NONE, PRIMARY, owner_of};
pub use declaration::{FieldOwner, FieldType, RecordField};
pub(crate) use element::{Element, ElementRow};
pub use entity::{Entity, Placement};
pub(crate) use entity::{EntityKind, HostKind, KindOutline};
pub use entity_id::EntityId;
pub(crate) use entity_id::{KindKey, MAX_ENTITY_DEPTH, is_kind_id, path_steps};
pub(crate) use field_values::{FieldValues, SystemValues};
pub(crate) use fields::Key;
use json_key::JsonKey;
pub use not_found::NotFound;
pub use object::Object;
pub(crate) use source::{GeneratedName, Source};
pub(crate) use spelt::{SpeltTable, spell_text};
pub use star::{Evolution, Stage, Star, distance};
pub(crate) use star_type::{KeptClass, StarType};
pub use subject::{Scope, Subject};
pub use system::{Belt, Record, System};
pub use territory::{Faction, Territory};
pub(crate) use value::Table;
pub use value::Value;
