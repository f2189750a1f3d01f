//! `System::write_json` gives the bytes of `serde_json`, whatever a world holds.

use pcg_gen::{Edit, Edition, Pack, Preset, Settings, World};

use crate::{systems, world};

fn check(world: &World) {
    let added = world.ids(world.star_count() + 1..world.list_length() + 1);
    for system in systems(world, 300).chain(added.map(|id| world.system(id).unwrap())) {
        let mut bytes = b"before,".to_vec();
        system.write_json(&mut bytes).unwrap();
        let expected = format!("before,{}", serde_json::to_string(&system).unwrap());
        assert_eq!(String::from_utf8(bytes).unwrap(), expected);
    }
}

#[test]
fn in_each_preset_and_edition() {
    for preset in [Preset::Realistic, Preset::Classic] {
        for edition in [Edition::FIRST, Edition::NEWEST] {
            check(&World::new(&Settings::new(42).preset(preset).edition(edition), &[]).unwrap());
        }
    }
}

#[test]
fn with_each_shipped_pack() {
    for name in Pack::shipped_names() {
        check(&World::new(&Settings::new(42).stars(2000), &[Pack::shipped(name)]).unwrap());
    }
}

#[test]
fn with_traits_edits_and_text_that_must_be_escaped() {
    let pack = r#"
        trait.mood = { on = "body", choices = { calm = 1 } }
        element.iron.symbol = "an \"iron\" of many, many letters\\"
    "#;
    let mut world = world(Preset::Realistic, pack);
    world.edit(&4.into(), &Edit::new().set("name", "A \"quoted\" sun")).unwrap();
    let edit = Edit::new().set("name", "Comma,").set("data.owner", "Ada,");
    world.edit(&"4.1".parse().unwrap(), &edit).unwrap();
    check(&world);
}
