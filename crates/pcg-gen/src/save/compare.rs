//! What differs in one system between two versions of a world.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use pcg_core::Gather;
use pcg_data::Tables;
use serde_json::Value as Json;

use super::alike::have_same_systems;
use super::editing::faults_in;
use super::rows::{changed_looks, changed_rolls};
use super::{Hit, Loss, society};
use crate::pipeline::World;
use crate::records::{FieldOwner, Member, RecordField, System, Target};

/// One field of one member that differs.
pub(super) struct FieldChange {
    pub name: String,
    pub before: Json,
    pub after: Json,
}

/// Each member's fields.
pub(super) type Records = BTreeMap<Member, BTreeMap<String, Json>>;

/// What a function of two versions of the tables gave, by their addresses in memory.
type Memo = RefCell<BTreeMap<[*const Tables; 2], BTreeSet<String>>>;

pub(super) struct Comparison<'w> {
    before: &'w World,
    after: &'w World,
    /// What rolls could read before. A new trait with such a name changes them.
    context_names: &'w BTreeSet<String>,
    /// Whether it is known that no system differs.
    is_alike: bool,
    looks: Memo,
    rolls: Memo,
}

impl<'w> Comparison<'w> {
    pub fn new(before: &'w World, after: &'w World, context_names: &'w BTreeSet<String>) -> Self {
        let is_alike = have_same_systems(before, after);
        Self {
            before,
            after,
            context_names,
            is_alike,
            looks: Memo::default(),
            rolls: Memo::default(),
        }
    }

    /// Gives each member of a system, with the fields that differ.
    pub fn members(&self, id: u64, take: &mut dyn FnMut(Member, Vec<FieldChange>)) {
        self.members_of(id, [self.before, self.after].map(|world| world.system(id).ok()), take);
    }

    /// Whether every value of a system stays, those of its removed members included.
    pub fn only_adds_to(&self, id: u64) -> bool {
        self.changed_fields(id, |world| world.whole_system(id).ok()).is_empty()
    }

    /// The edited, landmark and kept systems that change, in order of id.
    pub fn hits(&self) -> BTreeMap<u64, Hit> {
        let [old, new] = [self.before, self.after].map(|world| {
            let versions = world.overlay.kept.iter().chain([&world.overlay.present]);
            versions.map(|version| &version.content.tables)
        });
        let rolls_differ = |tables| recall(&self.rolls, tables, changed_rolls, |it| !it.is_empty());
        if self.is_alike && !old.zip(new).any(|tables| rolls_differ(tables.into())) {
            return BTreeMap::new();
        }
        let mut hits = protected(self.before);
        hits.retain(|&id, hit| {
            let worlds = [self.before, self.after];
            hit.fields = self.changed_fields(id, |world| world.system(id).ok());
            if rolls_differ(worlds.map(|world| world.spawn_tables_of(id))) {
                hit.fields.insert("rolls".to_owned());
            }
            !hit.fields.is_empty()
        });
        hits
    }

    /// The edited members and landmarks of a system that vanish, and what becomes impossible.
    pub fn losses(&self, id: u64) -> Vec<Loss> {
        let Self { before, after, is_alike, .. } = *self;
        if is_alike {
            return Vec::new();
        }
        let [old, new] = [before, after].map(|world| world.system(id).ok());
        let has = |system: &Option<System<'_>>, member| {
            system.as_ref().is_some_and(|system| system.object(member).is_ok())
        };
        let loss = |(_, member): Target, what: &str| {
            (has(&old, member) && !has(&new, member)).then(|| {
                let object = old.as_ref().and_then(|system| system.object(member).ok());
                let name = object.map(|object| object.name()).unwrap_or_default();
                Loss {
                    address: before.address(id, member),
                    message: format!("{name} vanishes, {what}"),
                }
            })
        };
        let edited = before.overlay.edits_in(id).filter_map(|(target, edits)| {
            let fields: Vec<String> = edits.to_table().into_keys().collect();
            loss(target, &format!("with its edited {}", fields.join(", ")))
        });
        let landmarks = before.overlay.landmarks.iter().filter(|(_, target)| target.0 == id);
        let landmarks = landmarks
            .filter_map(|(name, &target)| loss(target, &format!("and is the landmark `{name}`")));
        let earlier = faults_in(before, id);
        let faults = faults_in(after, id).into_iter().filter(|fault| !earlier.contains(fault));
        let address = before.address(id, Member::Star);
        let faults =
            faults.map(|it| Loss { address: address.clone(), message: it.message().into() });
        edited.chain(landmarks).chain(faults).collect()
    }

    /// The names of the fields that differ in any member, but for additions.
    fn changed_fields(
        &self,
        id: u64,
        system: impl Fn(&'w World) -> Option<System<'w>>,
    ) -> BTreeSet<String> {
        let mut names = BTreeSet::new();
        if self.is_alike {
            return names;
        }
        self.members_of(id, [self.before, self.after].map(system), &mut |member, changes| {
            let changes = changes.into_iter().filter(|it| !self.is_addition((id, member), it));
            names.extend(changes.map(|change| change.name));
        });
        names
    }

    /// Whether it is a trait or a field that the system's tables did not have.
    fn is_addition(
        &self,
        (id, member): Target,
        FieldChange { name, before, .. }: &FieldChange,
    ) -> bool {
        let content = &self.before.overlay.version_of(id).content;
        let owner = if member == Member::Star { FieldOwner::Star } else { FieldOwner::Body };
        let is_rolled_on = || {
            self.context_names.contains(name)
                || self.context_names.contains(&format!("star.{name}"))
        };
        if society::is_new(content, member, name, before) {
            return !is_rolled_on();
        }
        before.is_null()
            && match name.strip_prefix("traits.") {
                Some(id) => !content.tables.contains(&["trait", id]) && !is_rolled_on(),
                None => {
                    RecordField::named(owner, name).is_some_and(|it| !it.is_in(content.edition))
                }
            }
    }

    fn members_of(
        &self,
        id: u64,
        [old, new]: [Option<System<'_>>; 2],
        take: &mut dyn FnMut(Member, Vec<FieldChange>),
    ) {
        let tables = [self.before, self.after].map(|world| world.tables_of(id));
        let has_new_look = |blueprint: &str| {
            recall(&self.looks, tables, changed_looks, |it| it.contains(blueprint))
        };
        // Most systems do not change, and comparing them as text is many times quicker.
        let worlds = [self.before, self.after];
        if let Some((old, new)) = old.as_ref().zip(new.as_ref())
            && !worlds.iter().any(|world| society::has_more(&world.overlay.version_of(id).content))
            && !old.bodies().any(|body| has_new_look(body.blueprint))
            && (self.is_alike || serde_json::to_vec(old).ok() == serde_json::to_vec(new).ok())
        {
            let members = old.bodies().map(|body| body.member).chain([Member::Star]);
            return members.for_each(|member| take(member, Vec::new()));
        }
        let edited = self.before.overlay.edits_in(id).map(|((_, member), _)| member).gather();
        let records = |system: &System<'_>| {
            let mut records = records(system);
            society::add_records(system, &edited, &mut records);
            records
        };
        let [old, new] = [old, new].map(|system| system.as_ref().map(records).unwrap_or_default());
        for &member in old.keys().chain(new.keys()).gather::<BTreeSet<_>>() {
            let (Some(old), Some(new)) = (old.get(&member), new.get(&member)) else {
                let [before, after] = [&old, &new].map(|it| it.contains_key(&member).into());
                take(member, vec![FieldChange { name: "exists".to_owned(), before, after }]);
                continue;
            };
            let change = |name: &str, key: &str| {
                let [before, after] = [old, new].map(|it| it.get(key).cloned().unwrap_or_default());
                FieldChange { name: name.to_owned(), before, after }
            };
            let names: BTreeSet<&String> = old.keys().chain(new.keys()).gather();
            let differing = names.into_iter().filter(|&name| old.get(name) != new.get(name));
            let mut changes: Vec<_> = differing.map(|name| change(name, name)).collect();
            if old.get("blueprint").and_then(Json::as_str).is_some_and(has_new_look) {
                changes.push(change("look", "blueprint"));
            }
            take(member, changes);
        }
    }
}

/// The systems that a patch must not change unasked, each as a hit with no fields yet.
pub(super) fn protected(world: &World) -> BTreeMap<u64, Hit> {
    let hit = |id: u64| Hit {
        address: world.address(id, Member::Star),
        edited: world.overlay.edits_in(id).next().is_some(),
        landmarks: Vec::new(),
        fields: BTreeSet::new(),
    };
    let ids = world.overlay.edits().map(|((id, _), _)| id).chain(world.kept_ids());
    let mut hits: BTreeMap<u64, Hit> = ids.map(|id| (id, hit(id))).gather();
    for (name, &(id, _)) in &world.overlay.landmarks {
        hits.entry(id).or_insert_with(|| hit(id)).landmarks.push(name.clone());
    }
    hits
}

fn recall(
    memo: &Memo,
    [before, after]: [&Tables; 2],
    work_out: fn(&Tables, &Tables) -> BTreeSet<String>,
    ask: impl FnOnce(&BTreeSet<String>) -> bool,
) -> bool {
    let key = [before, after].map(std::ptr::from_ref);
    ask(memo.borrow_mut().entry(key).or_insert_with(|| work_out(before, after)))
}

/// Companions and belts count as fields of the primary star.
fn records(system: &System<'_>) -> Records {
    let mut whole = serde_json::to_value(system).unwrap_or_default();
    let mut star = whole["star"].take();
    star["companions"] = whole["companions"].take();
    star["belts"] = serde_json::json!(system.belts);
    let companions = star["companions"].as_array_mut().into_iter().flatten();
    let theirs = companions.filter_map(|companion| companion.as_object_mut()?.remove("planets"));
    let mut lists: Vec<Json> = std::iter::once(whole["planets"].take()).chain(theirs).collect();
    let planets = lists.iter_mut().filter_map(Json::as_array_mut).flatten().map(Json::take);
    let mut records = Records::from([(Member::Star, fields(star))]);
    for (planet, mut record) in system.all_planets().zip(planets) {
        let mut moons = std::mem::replace(&mut record["moons"], planet.moons.len().into());
        for (at, moon) in planet.moons.iter().enumerate() {
            records.insert(moon.member, fields(moons[at].take()));
        }
        records.insert(planet.member, fields(record));
    }
    records
}

pub(super) fn fields(record: Json) -> BTreeMap<String, Json> {
    let mut fields: BTreeMap<String, Json> = serde_json::from_value(record).unwrap_or_default();
    for table in ["traits", "fields"] {
        if let Some(Json::Object(own)) = fields.remove(table) {
            fields.extend(own.into_iter().map(|(id, value)| (format!("{table}.{id}"), value)));
        }
    }
    fields
}
