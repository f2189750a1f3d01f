//! Merging two branches of one world.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use pcg_core::Gather;
use pcg_data::{Problem, Problems};

use super::additions::Offer;
use super::assemble::{assemble, assemble_leniently, read_content};
use super::compare::{Comparison, protected};
use super::editing::{faults_in, stale_edits};
use super::merge_edits::{changed_members, merge_fields};
use super::rows::context_names;
use super::saved::{Saved, target_of};
use crate::author::Content;
use crate::pipeline::World;
use crate::records::{Address, Member, SpeltTable};
use crate::search::place_landmarks;
use crate::tables::Settings;

/// One of the two branches of a merge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// The branch that is merged into.
    Ours,
    /// The other.
    Theirs,
}

/// The result of [`World::merge`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Merged {
    /// The world with both branches' changes.
    pub world: World,
    /// The systems that one branch edited and the other's tables would have changed. They are kept.
    pub kept: Vec<Address>,
    /// The conflicts that the preferred side won.
    pub settled: Vec<String>,
}

/// Why two branches are not merged.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MergeError {
    /// Their changes cannot both hold.
    #[error(transparent)]
    Conflicts(Problems),
    /// They are not versions of one world, or a file cannot be read or written.
    #[error(transparent)]
    Invalid(#[from] Problems),
}

struct Merge<'w> {
    base: &'w World,
    /// The first wins conflicts.
    sides: [&'w World; 2],
    conflicts: Vec<String>,
}

pub(crate) fn merge(
    [base, ours, theirs]: [&World; 3],
    prefer: Option<Side>,
) -> Result<Merged, MergeError> {
    let identity = |world: &World| {
        let Settings { seed, preset, galaxy, .. } = world.settings.clone();
        (seed, preset, galaxy)
    };
    if identity(ours) != identity(base) || identity(theirs) != identity(base) {
        let message = "these are not versions of one world: the seed, preset or galaxy differs";
        return Err(Problems::from(Problem::new(message, "choose one of them")).into());
    }
    let sides = if prefer == Some(Side::Theirs) { [theirs, ours] } else { [ours, theirs] };
    let mut merge = Merge { base, sides, conflicts: Vec::new() };
    let outcome = merge.run();
    if prefer.is_none() && !merge.conflicts.is_empty() {
        let (mut problems, remedy) =
            (Problems::new(), "choose with `--prefer ours` or `--prefer theirs`");
        merge.conflicts.into_iter().for_each(|it| problems.push(Problem::new(it, remedy)));
        return Err(MergeError::Conflicts(problems));
    }
    let (world, kept) = outcome.map_err(MergeError::Conflicts)?;
    Ok(Merged { world, kept, settled: merge.conflicts })
}

impl Merge<'_> {
    fn run(&mut self) -> Result<(World, Vec<Address>), Problems> {
        let (base, [first, second]) = (self.base, self.sides);
        let count = self.choose("the star count", |world| world.star_count());
        let settings =
            first.settings.clone().stars(count).edition(first.edition().max(second.edition()));
        let (tables, clashes) = first.tables().merged(base.tables(), second.tables());
        self.conflicts
            .extend(clashes.iter().map(|path| both_change(&format!("`{}`", path.join(".")))));
        let content = read_content(&settings, (tables, Problems::new()))?;

        let mut saved =
            Saved { edits: self.edits(), landmarks: self.landmarks(), kept: Vec::new() };
        let mut sources = self.already_kept();
        let kept = self.protect(&settings, &content, &saved, &mut sources);
        self.add_kept(&mut saved, &sources);
        let context_names = &self.sides.into_iter().flat_map(context_names).collect();
        Offer { settings: &settings, tables: &content.tables, only: None, context_names }
            .make_to(&mut saved);
        let world = place_landmarks(assemble(&settings, content, saved)?)?;

        // Edits that are each possible may be impossible together.
        let mut problems = Problems::new();
        for id in protected(&world).into_keys() {
            let is_new =
                |fault: &Problem| self.sides.iter().all(|it| !faults_in(it, id).contains(fault));
            faults_in(&world, id).into_iter().filter(is_new).for_each(|fault| problems.push(fault));
            let was_stale =
                |target: &_| self.sides.iter().any(|it| stale_edits(it, id).contains(target));
            let entities =
                stale_edits(&world, id).into_iter().filter(|it| matches!(it.1, Member::Entity(_)));
            for (_, member) in entities.filter(|target| !was_stale(target)) {
                let address = world.address(id, member);
                let message = format!(
                    "one branch edits {address}, and the other's edits leave no such entity"
                );
                problems.push(Problem::new(message, "reset one of those edits, and merge again"));
            }
        }
        problems.into_result((world, kept))
    }

    /// The value of whichever side has changed it.
    fn choose<T: PartialEq>(&mut self, what: &str, value: impl Fn(&World) -> T) -> T {
        let [base, first, second] = [self.base, self.sides[0], self.sides[1]].map(value);
        if first == base {
            return second;
        }
        self.conflicts.extend((second != base && second != first).then(|| both_change(what)));
        first
    }

    fn edits(&mut self) -> Vec<(Address, SpeltTable)> {
        let worlds = [self.base, self.sides[0], self.sides[1]];
        let mut addresses = BTreeMap::new();
        for side in self.sides {
            addresses.extend(
                side.overlay
                    .edits()
                    .map(|((id, it), _)| ((id, it), side.overlay.saved_address(id, it))),
            );
        }
        let merge = |(target, address): (_, Address)| {
            let [base, first, second] =
                worlds.map(|world| world.overlay.edits_at(target).to_table());
            let mut clashes = Vec::new();
            let fields = merge_fields([&base, &first, &second], "", &mut clashes);
            self.conflicts
                .extend(clashes.iter().map(|it| both_change(&format!("`{it}` of {address}"))));
            (!fields.is_empty()).then(|| (address, SpeltTable::new(&fields)))
        };
        addresses.into_iter().filter_map(merge).collect()
    }

    fn landmarks(&mut self) -> BTreeMap<String, Address> {
        let names: BTreeSet<&String> =
            self.sides.iter().flat_map(|it| it.overlay.landmarks.keys()).gather();
        let place = |name: &String| {
            let address = |world: &World| {
                world.overlay.landmarks.get(name).map(|&(id, it)| world.address(id, it))
            };
            Some((name.clone(), self.choose(&format!("the landmark `{name}`"), address)?))
        };
        names.into_iter().filter_map(place).gather()
    }

    /// The systems that stay kept, each with the side whose tables it stays on.
    fn already_kept(&self) -> BTreeMap<u64, usize> {
        let [base, first, second] = [self.base, self.sides[0], self.sides[1]]
            .map(|it| it.kept_ids().gather::<BTreeSet<u64>>());
        let is_released =
            |id: &u64| base.contains(id) && !(first.contains(id) && second.contains(id));
        // A system that format 1 kept may have had its loot kept on one side only.
        let has_loot = |at: usize, id| {
            self.sides[at].overlay.custom(id).is_some_and(|it| it.loot_version.is_some())
        };
        let side = |id| usize::from(!first.contains(&id) || (has_loot(1, id) && !has_loot(0, id)));
        first.union(&second).filter(|id| !is_released(id)).map(|&id| (id, side(id))).gather()
    }

    /// Keeps each system that one side has worked on and the other side's tables would change.
    fn protect(
        &mut self,
        settings: &Settings,
        content: &Arc<Content>,
        merged: &Saved,
        sources: &mut BTreeMap<u64, usize>,
    ) -> Vec<Address> {
        let hits = self.sides.map(|side| {
            let mut saved = Saved { kept: Vec::new(), ..Saved::of(side) };
            self.add_kept(&mut saved, sources);
            let (after, _) = assemble_leniently(settings, Arc::clone(content), saved);
            Comparison::new(side, &after, &context_names(side)).hits()
        });
        let (touched, known) =
            (self.sides.map(|side| touched(self.base, side)), self.sides.map(protected));
        let places =
            merged.edits.iter().map(|(address, _)| address).chain(merged.landmarks.values());
        let mut kept = Vec::new();
        for id in places.map(|address| target_of(address).0).gather::<BTreeSet<u64>>() {
            let is_hit = [0, 1].map(|at| hits[at].contains_key(&id));
            let objects = |&at: &usize| is_hit[at] && (touched[at].contains(&id) || is_hit[1 - at]);
            let Some(side) = (0..2).find(objects) else { continue };
            let address = self.sides[side].address(id, Member::Star);
            if known[1 - side].contains_key(&id) {
                self.conflicts.push(format!("the branches have {address} on different tables"));
                if side != 0 {
                    continue;
                }
            }
            sources.insert(id, side);
            kept.push(address);
        }
        kept
    }

    fn add_kept(&self, saved: &mut Saved, sources: &BTreeMap<u64, usize>) {
        for (at, side) in self.sides.into_iter().enumerate() {
            let is_own = |id: u64| sources.get(&id) == Some(&at);
            let is_new = |id: &u64| side.overlay.custom(*id).is_none_or(|it| it.version.is_none());
            let mut own = Saved::of(side);
            own.keep(side, &sources.keys().copied().filter(is_new).collect());
            own.kept.iter_mut().for_each(|kept| kept.retain(is_own));
            saved.kept.append(&mut own.kept);
        }
    }
}

/// The systems in which a side has changed an edit, or placed a landmark.
fn touched(base: &World, side: &World) -> BTreeSet<u64> {
    let is_new = |(name, _): &(&String, _)| !base.overlay.landmarks.contains_key(*name);
    let landmarks = side.overlay.landmarks.iter().filter(is_new).map(|(_, &target)| target);
    changed_members(base, side).into_iter().chain(landmarks).map(|(id, _)| id).gather()
}

fn both_change(what: &str) -> String {
    format!("both branches change {what}")
}
