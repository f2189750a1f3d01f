//! The checker and the schema of a whole pack, for the command, C and the page alike.
//!
//! [`TableKind::ALL`](pcg_data::TableKind::ALL) puts each table in a group, and this module gives
//! each group its checker and schema.

use pcg_core::Seed;
use pcg_core::spawn::{Director, Pacing, Table};
use pcg_data::{PackSchema, Preset, Problems, TableGroup, Tables};
use pcg_surface::{Blueprints, StarLooks};

use crate::parts::{LEVELS, LOOT, SURFACES};

/// The JSON Schema of a pack for worlds of this preset. It is the same in every edition.
#[must_use]
pub fn schema(preset: Preset) -> PackSchema {
    let mut schema = PackSchema::new();
    pcg_gen::add_schema(&mut schema, preset);
    schema.add_rows::<Table>("table");
    schema.add_rows::<Pacing>("director");
    pcg_level::add_schema(&mut schema);
    schema
}

/// Reports every mistake in the tables but those that making a [`World`](pcg_gen::World) reports.
pub fn check(tables: &Tables, problems: &mut Problems) {
    check_groups(tables, &|_| true, problems);
}

/// As [`check`], for the groups that `is_wanted` accepts.
pub fn check_groups(
    tables: &Tables,
    is_wanted: &dyn Fn(TableGroup) -> bool,
    problems: &mut Problems,
) {
    if SURFACES.is_built && is_wanted(TableGroup::Space) {
        check_looks(tables, problems);
    }
    if LOOT.is_built && is_wanted(TableGroup::Spawn) {
        check_spawns(tables, problems);
    }
    if LEVELS.is_built && is_wanted(TableGroup::Level) {
        pcg_level::check_tables(tables, problems);
    }
}

fn check_looks(tables: &Tables, problems: &mut Problems) {
    problems.append(Blueprints::new(tables).err().unwrap_or_default());
    problems.append(StarLooks::new(tables).err().unwrap_or_default());
}

fn check_spawns(tables: &Tables, problems: &mut Problems) {
    let pacings = tables.rows::<Pacing>("director", problems);
    let spawner = match pcg_gen::spawner(tables) {
        Ok(spawner) => spawner,
        Err(more) => return problems.append(more),
    };
    for (id, pacing) in pacings {
        if let Err(error) = Director::new(&id, pacing, &spawner, Seed::default()) {
            problems.append(tables.place(error));
        }
    }
}
