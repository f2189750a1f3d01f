//! What a record asks of the world that it came from.

use std::any::Any;
use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::fmt::{self, Debug, Display};
use std::sync::Arc;

use pcg_core::Seed;
use pcg_data::Edition;

use super::{
    Address, Body, Entity, EntityKind, FieldValues, Member, Star, Subject, System, Territory, Value,
};

/// Keeps a star's generated name, if it has one, from one of its members' names to the next.
pub(crate) type GeneratedName = OnceCell<Option<String>>;

/// Names and traits cost more than a whole star does, so a record holds none and asks when it must.
pub(crate) trait Source: Any + Debug + Send + Sync {
    fn world_seed(&self) -> Seed;

    /// The edition of the tables that a system comes from.
    fn edition_of(&self, id: u64) -> Edition;

    fn address(&self, id: u64, member: Member) -> Address;

    fn write_code(&self, id: u64, member: Member, into: &mut fmt::Formatter<'_>) -> fmt::Result;

    fn write_name(
        &self,
        star: &GeneratedName,
        id: u64,
        member: Member,
        into: &mut fmt::Formatter<'_>,
    ) -> fmt::Result;

    /// What a star or body has been given, by its author or by edits.
    fn given(&self, id: u64, member: Member) -> &FieldValues;

    /// The liquid that a body's blueprint has in place of water, and the share that it would cover.
    fn other_liquid(&self, body: &Body<'_>) -> Option<(&str, f64)>;

    /// Generates a whole system, for a trait that reads more of it than is at hand.
    fn system(&self, id: u64) -> Option<System<'_>>;

    /// Those of a primary's companions that might have planets.
    fn other_suns<'w>(&'w self, primary: &Star<'w>) -> Vec<Star<'w>>;

    /// Whether such a member of this system can have any traits.
    fn has_traits(&self, id: u64, member: Member) -> bool;

    /// The traits of the subject's body, or else of its star.
    fn traits(&self, subject: &Subject<'_>) -> BTreeMap<&str, Value>;

    fn trait_value(&self, trait_id: &str, subject: &Subject<'_>) -> Option<Value>;

    /// The place of the system that an address is in.
    fn position_of(&self, address: &Address) -> Option<[f64; 3]>;

    /// `None` if the system's tables have no factions.
    fn territory(&self, id: u64, position_ly: [f64; 3]) -> Option<Territory<'_>>;

    fn has_regions(&self, id: u64) -> bool;

    fn region(&self, star: &Star<'_>) -> Option<String>;

    /// The kinds of entity in a system's tables, in order of id.
    fn entity_kinds(&self, id: u64) -> &[Arc<dyn EntityKind>];

    /// The name that its row gives it.
    fn entity_name(&self, entity: &Entity<'_>) -> String;

    /// The members of a system that edits have removed.
    fn removed_in(&self, id: u64) -> Vec<Member>;
}

impl dyn Source {
    pub fn code(&self, id: u64, member: Member) -> impl Display + use<'_> {
        fmt::from_fn(move |formatter| self.write_code(id, member, formatter))
    }

    pub fn name(&self, id: u64, member: Member) -> impl Display + use<'_> {
        fmt::from_fn(move |formatter| self.write_name(&OnceCell::new(), id, member, formatter))
    }

    pub fn name_after<'a>(
        &'a self,
        star: &'a GeneratedName,
        id: u64,
        member: Member,
    ) -> impl Display + use<'a> {
        fmt::from_fn(move |formatter| self.write_name(star, id, member, formatter))
    }
}
