//! The index of the systems that are not simply generated: edited, authored or kept.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::{BuildHasherDefault, Hasher};
use std::sync::{Arc, OnceLock};

use pcg_core::{Seed, SeldomSort, mix};

use super::{Authored, Plan, TableVersion};
use crate::expr::Fields;
use crate::generate::StarTree;
use crate::records::{FieldValues, Key, Member, SystemValues, Target};

/// A world's tables, and the index of what is laid over them.
///
/// Hash maps keep lookups as quick with many edits as with none. Whatever lists one sorts it.
#[derive(Clone)]
pub(crate) struct Overlay {
    pub seed: Seed,
    pub star_count: u64,
    pub present: TableVersion,
    /// The earlier tables that some systems are kept on, oldest first.
    pub kept: Vec<TableVersion>,
    pub systems: HashMap<u64, CustomSystem, BuildHasherDefault<IdHasher>>,
    /// The systems whose primary is not as generated. Most edits are to planets, so it stays small.
    changed_stars: HashSet<u64, BuildHasherDefault<IdHasher>>,
    /// Given names, folded but for a last letter.
    pub names: HashMap<String, Target>,
    /// The ids of authored systems and landmarks, folded.
    pub aliases: HashMap<String, Target>,
    pub landmarks: BTreeMap<String, Target>,
    /// The ids of the authored systems that replace no star, in order.
    pub added: Vec<u64>,
    /// Built by the first search after a change.
    pub placed: OnceLock<Arc<Placed>>,
}

/// A system that is authored, edited or kept.
#[derive(Clone, Default)]
pub(crate) struct CustomSystem {
    pub edits: SystemValues,
    /// For an authored system, the author's values with the edits over them.
    pub merged: Option<Box<SystemValues>>,
    /// For an authored system, what it leaves out, if that is fitted by the surveyed method.
    pub plan: Option<Arc<Plan>>,
    /// The position in `Overlay::kept` of the tables that it is generated from.
    pub version: Option<u32>,
    /// The same for its rolls. A system that the first release kept has a `version` and not this.
    pub loot_version: Option<u32>,
    /// Whether it may be somewhere other than where the galaxy puts it.
    pub is_displaced: bool,
}

/// The stars that are not where the galaxy puts them.
pub(crate) struct Placed {
    pub ids: Vec<u64>,
    pub tree: StarTree,
    pub is_any_displaced: bool,
}

#[derive(Default)]
pub(crate) struct IdHasher(u64);

impl Hasher for IdHasher {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    #[inline]
    fn write_u64(&mut self, id: u64) {
        self.0 = mix(self.0 ^ id);
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}

impl CustomSystem {
    pub fn given(&self) -> &SystemValues {
        self.merged.as_deref().unwrap_or(&self.edits)
    }

    /// Brings the rest up to date with `edits`, and says whether the primary is not as generated.
    fn refresh(&mut self, authored: Option<&Authored>) -> bool {
        let written = |authored: &Authored| match &self.plan {
            Some(plan) if !plan.forced.is_empty() => plan.forced.under(&authored.given),
            _ => authored.given.clone(),
        };
        self.merged = authored.map(|authored| Box::new(written(authored).under(&self.edits)));
        let star = self.given().of(Member::Star);
        let is_moved = star.has(Key::Position) || star.is_removed() || self.version.is_some();
        let changes_star = is_moved || star.has_effects() || authored.is_some();
        self.is_displaced = is_moved;
        changes_star
    }
}

impl Overlay {
    /// Tables with nothing over them yet.
    pub fn new(seed: Seed, star_count: u64, present: TableVersion) -> Self {
        Self {
            seed,
            star_count,
            present,
            kept: Vec::new(),
            systems: HashMap::default(),
            changed_stars: HashSet::default(),
            names: HashMap::new(),
            aliases: HashMap::new(),
            landmarks: BTreeMap::new(),
            added: Vec::new(),
            placed: OnceLock::new(),
        }
    }

    /// Changes a system's entry, making one if there is none.
    pub fn change(&mut self, id: u64, change: impl FnOnce(&mut CustomSystem)) {
        let custom = self.systems.entry(id).or_default();
        let was_displaced = custom.is_displaced;
        change(custom);
        let version = custom.version.map_or(&self.present, |at| &self.kept[at as usize]);
        match custom.refresh(version.content.authored.get(&id)) {
            true => self.changed_stars.insert(id),
            false => self.changed_stars.remove(&id),
        };
        if was_displaced || custom.is_displaced {
            self.placed.take();
        }
        let is_kept = custom.version.or(custom.loot_version).is_some();
        if custom.edits.is_empty() && custom.merged.is_none() && !is_kept {
            self.systems.remove(&id);
        }
    }

    #[inline]
    pub fn custom(&self, id: u64) -> Option<&CustomSystem> {
        self.systems.get(&id)
    }

    /// A system's entry, if its primary is not simply generated.
    #[inline]
    pub fn of_changed_star(&self, id: u64) -> Option<&CustomSystem> {
        self.changed_stars.contains(&id).then(|| self.systems.get(&id))?
    }

    /// Whether a system is generated or authored, removed or not.
    pub fn has_system(&self, id: u64) -> bool {
        (1..=self.star_count).contains(&id) || self.added.binary_search(&id).is_ok()
    }

    /// What a star or body has been given, by its author or by edits.
    #[inline]
    pub fn given(&self, id: u64, member: Member) -> &FieldValues {
        self.custom(id).map_or(FieldValues::nothing(), |custom| custom.given().of(member))
    }

    /// What edits alone have given it.
    pub fn edits_at(&self, (id, member): Target) -> &FieldValues {
        self.custom(id).map_or(FieldValues::nothing(), |custom| custom.edits.of(member))
    }

    /// Every edited member of one system, in order, with its edits.
    pub fn edits_in(&self, id: u64) -> impl Iterator<Item = (Target, &FieldValues)> {
        let members = self.custom(id).into_iter().flat_map(|custom| custom.edits.iter());
        members.map(move |(member, edits)| ((id, member), edits))
    }

    /// As `edits_in`, for every system in order.
    pub fn edits(&self) -> impl Iterator<Item = (Target, &FieldValues)> {
        let mut ids: Vec<u64> = self.systems.keys().copied().collect();
        ids.seldom_sort_by(Ord::cmp);
        ids.into_iter().flat_map(|id| self.edits_in(id))
    }

    /// The fields of one system: those of the tables that it comes from, and the keys of its `data`.
    pub fn fields_in(&self, id: u64) -> Fields {
        let mut fields = self.version_of(id).content.fields();
        fields.add_given(self.custom(id).into_iter().flat_map(|custom| custom.given().iter()));
        fields
    }

    /// As `fields_in`, with those of one member if it is a belt or an entity.
    pub fn fields_at(&self, (id, member): Target) -> Fields {
        let (mut fields, society) = (self.fields_in(id), &self.version_of(id).content.society);
        match member {
            Member::Belt(_) => society.entities.add_all_fields(&mut fields),
            Member::Entity(entity) => {
                let kind = society.entities.chain(entity.kind).and_then(<[_]>::last);
                kind.map(|kind| society.add_entity_fields(kind, &mut fields));
            }
            _ => {}
        }
        fields
    }

    /// The tables and galaxy that a system comes from.
    #[inline]
    pub fn version_of(&self, id: u64) -> &TableVersion {
        self.version(self.custom(id).and_then(|custom| custom.version))
    }

    /// The tables that rolls in a system use.
    pub fn loot_version_of(&self, id: u64) -> &TableVersion {
        self.version(self.custom(id).and_then(|custom| custom.loot_version))
    }

    #[inline]
    fn version(&self, kept: Option<u32>) -> &TableVersion {
        kept.map_or(&self.present, |at| &self.kept[at as usize])
    }
}
