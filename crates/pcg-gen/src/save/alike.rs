//! Proof, from their inputs alone, that two versions of a world have the same systems.

use std::collections::BTreeSet;

use pcg_data::{TableGroup, TableKind, Tables};
use serde_json::Value as Json;

use super::rows::{changed_rolls, each_nested_table, resolved};
use crate::author::{CustomSystem, TableVersion};
use crate::pipeline::World;

/// The tables whose rules may roll a spawn table.
const ROLLING: [&str; 2] = ["trait", "entity"];

/// Whether all that a system is generated from is the same in both. If not, they may still agree.
pub(super) fn have_same_systems(before: &World, after: &World) -> bool {
    let (old, new) = (&before.overlay, &after.overlay);
    let is_same = |(id, own): (&u64, &CustomSystem)| {
        new.custom(*id).is_some_and(|other| {
            (own.version, own.loot_version) == (other.version, other.loot_version)
                && own.edits == other.edits
        })
    };
    before.settings == after.settings
        && (&old.landmarks, &old.aliases, &old.names) == (&new.landmarks, &new.aliases, &new.names)
        && (old.kept.len(), old.systems.len()) == (new.kept.len(), new.systems.len())
        && generate_alike(&old.present, &new.present)
        && old.kept.iter().zip(&new.kept).all(|(old, new)| generate_alike(old, new))
        && old.systems.iter().all(is_same)
}

fn generate_alike(before: &TableVersion, after: &TableVersion) -> bool {
    let (old, new) = (&before.content.tables, &after.content.tables);
    let is_unread = |kind: &TableKind| matches!(kind.group, TableGroup::Spawn | TableGroup::Level);
    before.content.edition == after.content.edition
        && TableKind::ALL.iter().all(|kind| is_unread(kind) || old.agrees_at(new, &[kind.name]))
        && rules_roll_alike(old, new)
}

/// Whether the spawn tables that traits and entities roll give the same in both.
fn rules_roll_alike(before: &Tables, after: &Tables) -> bool {
    let mut rolled = BTreeSet::new();
    for row in ROLLING.into_iter().flat_map(|table| resolved(before, table).into_values()) {
        each_nested_table(&row, &mut |id| rolled.extend([id.to_owned()]));
    }
    if rolled.is_empty() || before.agrees_at(after, &["table"]) {
        return true;
    }
    let (changed, Ok(spawner)) = (changed_rolls(before, after), crate::tables::spawner(before))
    else {
        return false;
    };
    // Once any table has a formula over a name, no table can be rolled without a value for it.
    let [old, new] = [before, after].map(|tables| resolved(tables, "table"));
    let mut in_formulas = BTreeSet::new();
    for (id, row) in old.iter().chain(&new) {
        if old.get(id) != new.get(id) {
            add_formula_names(row, &mut in_formulas);
        }
    }
    rolled.iter().all(|id| {
        !changed.contains(&format!("table.{id}"))
            && spawner.context_names(id).is_ok_and(|names| names.is_disjoint(&in_formulas))
    })
}

fn add_formula_names<'a>(value: &'a Json, names: &mut BTreeSet<&'a str>) {
    names.extend(value.get("by").and_then(Json::as_str));
    let items = value.as_array().into_iter().flatten();
    let inner = items.chain(value.as_object().into_iter().flat_map(|fields| fields.values()));
    inner.for_each(|inner| add_formula_names(inner, names));
}

#[cfg(test)]
mod tests {
    use pcg_data::Pack;

    use super::*;
    use crate::author::Edit;
    use crate::tables::Settings;

    #[test]
    fn only_a_change_that_no_system_reads_spares_the_comparison() {
        let pack = |text: &str| [Pack::from_text("pack.toml", text)];
        let rules = "trait.faith = { on = 'star', cases = [{ table = 'faiths' }] }
            table.faiths.entries = { sun.when = 'star.mass_sun > 1', other.table = 'cults' }
            table.cults.entries.moon = 1
            table.junk.entries.tin = 1";
        let mut world = World::new(&Settings::new(1).stars(50), &pack(rules)).unwrap();
        world.edit(&7.into(), &Edit::new().set("data.owner", "Ada")).unwrap();
        let curve = |by: &str| {
            format!("table.new.entries.a.scale = [{{ by = '{by}', points = [[0, 1], [1, 2]] }}]")
        };
        for (text, is_unread) in [
            ("table.junk.entries.coin = 1", true),
            (&curve("level"), true),
            (&curve("star.mass_sun"), false),
            ("table.faiths.entries.void = 1", false),
            ("table.cults.entries.void = 1", false),
            ("trait.rich = { on = 'star', chance = 0.5 }", false),
        ] {
            let after = world.with_packs(&pack(text)).unwrap();
            assert_eq!(have_same_systems(&world, &after), is_unread, "{text}");
        }
        for (id, owner) in [(7, "Bo"), (8, "Ada")] {
            let mut edited = world.clone();
            edited.edit(&id.into(), &Edit::new().set("data.owner", owner)).unwrap();
            assert!(!have_same_systems(&world, &edited) && !have_same_systems(&edited, &world));
        }
    }
}
