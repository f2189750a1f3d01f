//! How a world answers what its records ask: names, given values and traits.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use pcg_core::Seed;
use pcg_data::Edition;

use super::World;
use crate::author::{Overlay, TableVersion};
use crate::records::{
    Address, Body, Entity, EntityKind, FieldValues, GeneratedName, Key, Member, Source, Star,
    Subject, System, Target, Territory, Value,
};

impl Source for World {
    fn world_seed(&self) -> Seed {
        self.overlay.seed
    }

    fn edition_of(&self, id: u64) -> Edition {
        self.overlay.version_of(id).content.edition
    }

    fn address(&self, id: u64, member: Member) -> Address {
        self.overlay.address(id, member)
    }

    fn write_code(&self, id: u64, member: Member, into: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.overlay.write_code(id, member, into)
    }

    fn write_name(
        &self,
        star: &GeneratedName,
        id: u64,
        member: Member,
        into: &mut fmt::Formatter<'_>,
    ) -> fmt::Result {
        self.overlay.write_name(star, id, member, into)
    }

    fn given(&self, id: u64, member: Member) -> &FieldValues {
        self.overlay.given(id, member)
    }

    fn other_liquid(&self, body: &Body<'_>) -> Option<(&str, f64)> {
        self.overlay.version_of(body.star_id).content.generator.catalog.blueprints.liquid_on(body)
    }

    fn system(&self, id: u64) -> Option<System<'_>> {
        Self::system(self, id).ok()
    }

    fn other_suns<'w>(&'w self, primary: &Star<'w>) -> Vec<Star<'w>> {
        let generator = &self.overlay.version_of(primary.id).content.generator;
        match (generator.surveyed(), self.overlay.custom(primary.id)) {
            (None, _) => Vec::new(),
            (Some(model), None) => model.possible_suns(&generator.catalog.stars, primary),
            _ => Self::system(self, primary.id).map(|it| it.companions).unwrap_or_default(),
        }
    }

    fn has_traits(&self, id: u64, member: Member) -> bool {
        self.overlay.version_of(id).content.traits.apply_to(member)
    }

    fn traits(&self, subject: &Subject<'_>) -> BTreeMap<&str, Value> {
        let traits = &self.overlay.version_of(subject.star.id).content.traits;
        traits.of(subject, &|rank, name, target| holds_unique(self, rank, name, target))
    }

    fn trait_value(&self, trait_id: &str, subject: &Subject<'_>) -> Option<Value> {
        let traits = &self.overlay.version_of(subject.star.id).content.traits;
        traits.value(trait_id, subject, &|rank, name, it| holds_unique(self, rank, name, it))
    }

    fn position_of(&self, address: &Address) -> Option<[f64; 3]> {
        Some(self.star(self.resolve(address).ok()?.0).ok()?.position_ly)
    }

    fn territory(&self, id: u64, position_ly: [f64; 3]) -> Option<Territory<'_>> {
        let version = self.overlay.version_of(id);
        let factions = Some(&version.content.society.factions).filter(|it| !it.0.is_empty())?;
        let mut territory = factions.territory_at(&version.territory.get()?.0, position_ly);
        if let Some(given) = self.overlay.given(id, Member::Star).text(Key::Faction) {
            let holder = factions.0.iter().map(|it| it.id.as_str()).find(|&it| it == given);
            (territory.conquered, territory.faction) = (holder != territory.faction, holder);
        }
        Some(territory)
    }

    fn has_regions(&self, id: u64) -> bool {
        !self.overlay.version_of(id).content.society.regions.is_empty()
    }

    fn region(&self, star: &Star<'_>) -> Option<String> {
        let TableVersion { content, territory, .. } = self.overlay.version_of(star.id);
        content.society.regions.name_at(&territory.get()?.1, star, content.names.as_ref())
    }

    fn entity_kinds(&self, id: u64) -> &[Arc<dyn EntityKind>] {
        &self.overlay.version_of(id).content.society.entities.shared
    }

    fn entity_name(&self, entity: &Entity<'_>) -> String {
        let content = &self.overlay.version_of(entity.host.system.star.id).content;
        content.society.entity_names.name(entity, &content.society.phrases, content.names.as_ref())
    }

    fn removed_in(&self, id: u64) -> Vec<Member> {
        let removed = self.overlay.edits_in(id).filter(|(_, edits)| edits.is_removed());
        removed.map(|((_, member), _)| member).collect()
    }
}

/// Whether a trait of this rank gives a unique drop to `target`.
fn holds_unique(world: &World, rank: usize, name: &str, target: Target) -> bool {
    let version = world.overlay.version_of(target.0);
    // A system that has the drop on earlier tables keeps it, so later tables give it to nobody.
    let is_kept_on = |earlier: &TableVersion| {
        let mut holders =
            (0..earlier.holders.len()).filter_map(|at| holder(world, earlier, at, name));
        holders.any(|(id, _)| std::ptr::eq(world.overlay.version_of(id), earlier))
    };
    let mut earlier = world.overlay.kept.iter().take_while(|&kept| !std::ptr::eq(kept, version));
    holder(world, version, rank, name) == Some(target) && !earlier.any(is_kept_on)
}

fn holder(world: &World, version: &TableVersion, rank: usize, name: &str) -> Option<Target> {
    let search = || {
        // The search sees no edits, so that an edit to one system cannot move a drop between others.
        let Overlay { seed, star_count, .. } = world.overlay;
        let mut overlay = Overlay::new(seed, star_count, version.clone());
        overlay.aliases.clone_from(&world.overlay.aliases);
        let bare = World { settings: world.settings.clone(), overlay };
        let is_free = |name: &str| (0..rank).all(|at| holder(world, version, at, name).is_none());
        version.content.traits.find_holders(rank, &bare, star_count, &is_free)
    };
    version.holders[rank].get_or_init(search).get(name).copied()
}

impl fmt::Debug for World {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("World").field("settings", &self.settings).finish_non_exhaustive()
    }
}
