//! What generation promises, in one test program so that it is linked once.

mod addresses;
mod authoring;
mod bad_tables;
mod classic;
mod edits;
mod entities;
mod fitting;
mod galaxies;
mod json_bytes;
mod liquids;
mod never;
mod other_suns;
mod patches;
mod realistic;
mod saving;
mod spin;
mod starts;
mod territory;
mod trade;
mod words;

use pcg_gen::{Pack, Preset, Problems, Settings, System, World};

fn try_world(settings: &Settings, pack: &str) -> Result<World, Problems> {
    World::new(settings, &[Pack::from_text("pack.toml", pack)])
}

/// A world of a million stars.
fn world(preset: Preset, pack: &str) -> World {
    try_world(&Settings::new(42).preset(preset).stars(1_000_000), pack)
        .unwrap_or_else(|problems| panic!("{problems}"))
}

fn systems(world: &World, count: u64) -> impl Iterator<Item = System<'_>> {
    (1..=count).map(|id| world.system(id).unwrap())
}

fn json(record: &impl serde::Serialize) -> serde_json::Value {
    serde_json::to_value(record).unwrap()
}

/// A pack in which only the given rows of a table have weight.
fn only(preset: Preset, table: &str, rows: &str) -> String {
    let built_in = pcg_gen::Tables::load(preset, &[]).unwrap();
    let zeros: String =
        built_in.keys(&[table]).map(|id| format!("{table}.'{id}'.weight = 0\n")).collect();
    zeros + rows + "\n"
}

#[track_caller]
fn assert_near(value: f64, expected: f64, tolerance: f64) {
    assert!(
        (value - expected).abs() <= tolerance * expected.abs(),
        "{value} is not within {tolerance} of {expected}"
    );
}

/// A world of the `frontier` pack, with `pack` over it.
fn frontier(stars: u64, pack: &str) -> World {
    let packs = [Pack::shipped("frontier"), Pack::from_text("pack.toml", pack)];
    World::new(&Settings::new(42).stars(stars), &packs)
        .unwrap_or_else(|problems| panic!("{problems}"))
}

/// Each pack is refused on its last line, with a message that holds the words given.
#[track_caller]
fn assert_refused(cases: &[(&str, &str)]) {
    for (pack, words) in cases {
        let problems = try_world(&Settings::new(42).stars(300), pack).expect_err(pack);
        let is_it = |it: &pcg_gen::Problem| {
            it.to_string().contains(words)
                && (it.file(), it.line()) == (Some("pack.toml"), Some(pack.lines().count()))
        };
        assert!(problems.iter().any(is_it), "{pack}\n{problems}");
    }
}
