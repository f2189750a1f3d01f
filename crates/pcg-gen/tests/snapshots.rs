//! What the built-in tables generate. After editing them, run `cargo xtask snapshot` and review.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::{env, fs};

use pcg_core::spawn::Table;
use pcg_data::PackSchema;
use pcg_gen::{Pack, Preset, Settings, Tables, World};
use serde_json::{Value, json};

/// How many systems are searched for an example of each row.
const SYSTEMS_SEARCHED: u64 = 1000;

#[test]
fn a_lean_build_has_the_present_schemas() {
    let mut lines = BTreeSet::new();
    for &preset in Preset::ALL {
        let mut schema = PackSchema::new();
        pcg_gen::add_schema(&mut schema, preset);
        schema.add_rows::<Table>("table");
        for (table, type_name, mut checks) in schema.into_checks() {
            // It reads no looks.
            match table.as_str() {
                "scatter" | "star_look" => continue,
                "blueprint" => checks["properties"]["look"] = json!({ "type": "object" }),
                _ => {}
            }
            lines.insert(format!("{table} {type_name} {checks}\n"));
        }
    }
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../data/schemas.txt");
    let text = String::from_iter(lines);
    let is_current = fs::read_to_string(path).unwrap() == text;
    if !is_current {
        assert!(
            env::var("INSTA_UPDATE").is_ok_and(|mode| mode == "always"),
            "run `cargo xtask snapshot`"
        );
        fs::write(path, text).unwrap();
    }
}

#[test]
fn systems() {
    for &preset in Preset::ALL {
        let world =
            World::new(&Settings::new(42).preset(preset).stars(400_000_000_000), &[]).unwrap();
        let record = |id| serde_json::to_string_pretty(&world.system(id).unwrap()).unwrap();
        insta::assert_snapshot!(format!("{preset}-system"), record(400_000_000_000));

        let mut outline = String::new();
        for system in (1..=60).map(|id| world.system(id).unwrap()) {
            let star = &system.star;
            write!(outline, "{} {} {:.3}:", star.name(), star.type_id(), star.mass_sun).unwrap();
            system.planets.iter().for_each(|planet| {
                write!(outline, " {}/{}", planet.kind, planet.blueprint).unwrap()
            });
            outline.push('\n');
        }
        insta::assert_snapshot!(format!("{preset}-outline"), outline);
    }
}

#[test]
fn galaxies() {
    let mut positions = String::new();
    for &preset in Preset::ALL {
        for galaxy in Tables::load(preset, &[]).unwrap().keys(&["galaxy"]) {
            let world =
                World::new(&Settings::new(42).preset(preset).galaxy(galaxy).stars(1 << 53), &[])
                    .unwrap();
            for id in [1, 1 << 53] {
                writeln!(
                    positions,
                    "{preset} {galaxy} {id}: {:?}",
                    world.star(id).unwrap().position_ly
                )
                .unwrap();
            }
        }
    }
    insta::assert_snapshot!("positions", positions);
}

#[test]
fn rows() {
    for &preset in Preset::ALL {
        insta::assert_snapshot!(format!("{preset}-rows"), row_examples(preset, ""));
    }
}

#[test]
fn an_added_row_gives_a_short_difference() {
    for &preset in Preset::ALL {
        let before = row_examples(preset, "");
        for (row, fields) in [
            ("star.added", "weight = 5, class = 'C', mass_sun = [1, 3]"),
            (
                "element.added",
                "symbol = 'Zz', density_kg_m3 = 9e3, rarity = 3, occurs_in = ['core']",
            ),
            ("blueprint.added", "extends = 'desert', weight = 5"),
        ] {
            let after = row_examples(preset, &format!("{row} = {{ {fields} }}"));
            let is_new = |line: &&str| before.lines().all(|old| old != *line);
            let new: Vec<&str> = after.lines().filter(is_new).collect();
            assert!(
                new.iter().any(|line| line.starts_with(&format!("{row}: first in"))),
                "{new:?}"
            );
            assert!(new.len() <= before.lines().count() / 5, "{new:#?}");
        }
    }
}

/// A line for every star type, kind of planet, blueprint and element, with the first place that
/// has it. Unlike a count, a first place seldom changes when another row is added.
fn row_examples(preset: Preset, pack: &str) -> String {
    let packs = [Pack::from_text("added.toml", pack)];
    let world = World::new(&Settings::new(42).preset(preset), &packs).unwrap();
    let mut first_places = BTreeMap::new();
    let mut note = |table: &'static str, key: &str, address: &Value| {
        let address = || address.to_string().replace('"', "");
        first_places.entry((table, key.to_owned())).or_insert_with(address);
    };
    for id in 1..=SYSTEMS_SEARCHED {
        let system = serde_json::to_value(world.system(id).unwrap()).unwrap();
        note("star", system["star"]["type"].as_str().unwrap(), &system["star"]["id"]);
        for planet in system["planets"].as_array().unwrap() {
            for body in [planet].into_iter().chain(planet["moons"].as_array().unwrap()) {
                note("planet", body["kind"].as_str().unwrap(), &body["address"]);
                note("blueprint", body["blueprint"].as_str().unwrap(), &body["address"]);
                for mixture in ["composition", "atmosphere"] {
                    let symbols = body[mixture].as_object().unwrap().keys();
                    symbols.for_each(|symbol| note("element", symbol, &body["address"]));
                }
            }
        }
    }

    let tables: Value = serde_json::from_str(&world.tables().to_json()).unwrap();
    let mut text = String::new();
    for table in ["star", "planet", "blueprint", "element"] {
        for id in world.tables().keys(&[table]) {
            // Records name an element by its symbol.
            let key = tables[table][id]["symbol"].as_str().unwrap_or(id);
            match first_places.get(&(table, key.to_owned())) {
                Some(address) => writeln!(text, "{table}.{id}: first in {address}"),
                None => writeln!(text, "{table}.{id}: not in the first {SYSTEMS_SEARCHED} systems"),
            }
            .unwrap();
        }
    }
    text
}
