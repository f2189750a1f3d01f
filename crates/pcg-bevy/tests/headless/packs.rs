use std::fs;

use bevy::prelude::*;
use pcg_bevy::pcg_gen::{Edit, Pack, World};
use pcg_bevy::prelude::*;
use pcg_bevy::{PackAsset, WorldSource};

use crate::game::Game;

fn home(name: &str) -> String {
    format!("[system.home]\nname = \"{name}\"\nposition_ly = [0, 9000, 0]\n")
}

fn name_of(game: &Game, address: &str) -> String {
    let world = game.get::<PcgWorld>();
    world.star(world.resolve(&address.parse().unwrap()).unwrap().0).unwrap().name().to_string()
}

fn rename(game: &mut Game, id: u64, name: &str) {
    game.world_mut()
        .resource_mut::<PcgWorld>()
        .edit(&id.into(), &Edit::new().set("name", name))
        .unwrap();
}

fn set_pack(game: &mut Game, name: &str, text: &str) {
    let pack =
        game.world_mut().resource_mut::<Assets<PackAsset>>().add(Pack::from_text(name, text));
    game.world_mut().resource_mut::<WorldSource>().packs = vec![pack];
}

#[test]
fn saving_a_pack_remakes_the_world_and_a_mistake_in_it_loses_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("home.toml");
    fs::write(&path, home("Haven")).unwrap();
    let mut game =
        Game::with(PcgPlugin::new(Settings::new(42)).with_pack("home.toml"), Some(folder.path()));
    game.go(Place::new(Frame::at([1.0, 9000.0, 0.0])));
    game.settle();
    assert_eq!(name_of(&game, "home"), "Haven");
    rename(&mut game, 7, "Mine");

    fs::write(&path, home("Haven") + "mass_sum = 1\n").unwrap();
    game.until(|game| !game.errors.is_empty());
    game.settle();
    game.expect_one_error(&["home.toml:4", "mass_sun"]);
    assert_eq!(name_of(&game, "home"), "Haven");

    fs::write(&path, home("Harbour")).unwrap();
    game.until(|game| game.all::<Name>().iter().any(|(_, name)| name.as_str() == "Harbour"));
    assert_eq!([name_of(&game, "home"), name_of(&game, "7")], ["Harbour", "Mine"]);
}

#[test]
fn a_missing_pack_is_an_error_and_not_a_world_without_it() {
    let mut game = Game::with(PcgPlugin::new(Settings::new(42)).with_pack("absent.toml"), None);
    game.settle();
    game.expect_one_error(&["absent.toml"]);
    assert!(!game.world().contains_resource::<PcgWorld>());
}

#[test]
fn a_spreadsheet_is_a_pack_and_loot_is_checked() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("crate.csv"), "item,weight\ngold,3\ngem,1\n").unwrap();
    let mut game =
        Game::with(PcgPlugin::new(Settings::new(42)).with_pack("crate.csv"), Some(folder.path()));
    game.settle();
    assert!(game.get::<PcgWorld>().tables().contains(&["table", "crate"]));

    set_pack(&mut game, "loot.toml", "table.crate.entries = { gold = -3 }");
    game.settle();
    game.expect_one_error(&["loot.toml"]);
}

#[test]
fn a_saved_worlds_edits_and_those_made_during_a_reload_are_all_kept() {
    let mut saved = World::new(&Settings::new(42), &[]).unwrap();
    saved.edit(&1.into(), &Edit::new().set("name", "Saved")).unwrap();
    let mut game = Game::with(PcgPlugin::new(saved), None);
    game.settle();
    rename(&mut game, 2, "Before");
    set_pack(&mut game, "home.toml", &home("Haven"));
    game.step();
    rename(&mut game, 3, "During");
    game.settle();
    set_pack(&mut game, "home.toml", &home("Harbour"));
    game.settle();
    assert_eq!(
        ["1", "2", "3", "home"].map(|it| name_of(&game, it)),
        ["Saved", "Before", "During", "Harbour"]
    );

    game.world_mut().resource_mut::<WorldSource>().base = Settings::new(43).into();
    game.settle();
    assert_eq!(
        (game.get::<PcgWorld>().seed(), game.get::<PcgWorld>().edits().count()),
        (43.into(), 0)
    );
}

#[test]
fn a_reload_that_would_lose_an_edit_is_refused() {
    let mut game = Game::with(PcgPlugin::new(Settings::new(42)), None);
    set_pack(&mut game, "home.toml", &home("Haven"));
    game.settle();
    let (id, _) = game.get::<PcgWorld>().resolve(&"home".parse().unwrap()).unwrap();
    rename(&mut game, id, "Mine");
    set_pack(&mut game, "home.toml", "");
    game.settle();
    game.expect_one_error(&["an edit would be lost"]);
    assert_eq!(name_of(&game, "home"), "Mine");
}
