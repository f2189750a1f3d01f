//! Carrying one copy's edits over to another copy of the same world.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use pcg_core::Gather;
use pcg_data::{Problem, Problems};

use super::EditError;
use super::assemble::assemble;
use super::editing::faults_in;
use super::saved::Saved;
use crate::pipeline::World;
use crate::records::{SpeltTable, Table, Target, Value};

/// `into`, with the changes that `from` has had `since` an earlier clone of it.
pub(crate) fn merge_edits(into: &World, from: &World, since: &World) -> Result<World, EditError> {
    if from.settings != into.settings {
        let message =
            "these edits are of a world with another seed, preset, galaxy, count or edition";
        return Err(Problems::from(Problem::new(message, "save them in another file")).into());
    }
    let changed = changed_members(from, since);
    let mut saved = Saved::of(into);
    let mut edits: BTreeMap<_, _> = saved.edits.into_iter().gather();
    for &target @ (id, member) in &changed {
        if into.overlay.edits_at(target).is_empty() {
            // An entity may owe its existence to another of these edits.
            into.whole_system(id)?.reach(member.root(), true)?;
        }
        let [new, old] = [from, since].map(|world| world.overlay.edits_at(target).to_table());
        let address = into.overlay.saved_address(id, member);
        let own = edits.remove(&address).map(|own| own.to_table()).unwrap_or_default();
        let own = merge_fields([&old, &new, &own], "", &mut Vec::new());
        edits.extend((!own.is_empty()).then(|| (address, SpeltTable::new(&own))));
    }
    saved.edits = edits.into_iter().collect();
    let merged = assemble(&into.settings, Arc::clone(&into.overlay.present.content), saved)?;

    let mut problems = Problems::new();
    for id in changed.iter().map(|&(id, _)| id).gather::<BTreeSet<u64>>() {
        let (earlier, faults) = (faults_in(into, id), faults_in(&merged, id).into_iter());
        faults.filter(|fault| !earlier.contains(fault)).for_each(|fault| problems.push(fault));
    }
    Ok(problems.into_result(merged)?)
}

/// The members whose edits differ between two copies.
pub(super) fn changed_members(one: &World, other: &World) -> BTreeSet<Target> {
    let edited = one.overlay.edits().chain(other.overlay.edits()).map(|(target, _)| target);
    edited.filter(|&it| one.overlay.edits_at(it) != other.overlay.edits_at(it)).gather()
}

/// Merges `[base, first, second]` key by key. Where both copies have changed one field
/// differently, the first wins and the field is listed.
pub(super) fn merge_fields(
    versions: [&Table; 3],
    prefix: &str,
    clashes: &mut Vec<String>,
) -> Table {
    let (mut merged, empty) = (Table::new(), Table::new());
    for key in versions.into_iter().flat_map(Table::keys).gather::<BTreeSet<_>>() {
        let values @ [base, first, second] = versions.map(|table| table.get(key));
        let value = if base == second || first == second {
            first.cloned()
        } else if base == first {
            second.cloned()
        } else if let [base, Some(first), Some(second)] =
            values.map(|value| value.map_or(Some(&empty), Value::as_table))
        {
            let inner = [base.unwrap_or(&empty), first, second];
            let inner = merge_fields(inner, &format!("{prefix}{key}."), clashes);
            (!inner.is_empty()).then(|| inner.into())
        } else {
            clashes.push(format!("{prefix}{key}"));
            first.cloned()
        };
        merged.extend(value.map(|value| (key.clone(), value)));
    }
    merged
}
