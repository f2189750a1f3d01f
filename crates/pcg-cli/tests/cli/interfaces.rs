//! The command and the JSON interface, which C and the page use, give the same answers.

use pcg_api::{Cancel, Code, Error, Options, Session};
use pcg_data::{Preset, TableKind};
use serde_json::{Value, json};

use crate::folder::Folder;

const MISSPELT: &str = "[level.cave]\nsizee = [40, 20]";

fn open(options: Value) -> Result<Session, Error> {
    Session::open(&Options::from_json(&options.to_string())?)
}

fn ask(session: &Session, request: Value) -> Result<Value, Error> {
    let reply = session.call(&request.to_string(), &Cancel::new())?;
    Ok(serde_json::from_str(reply.json().unwrap()).unwrap())
}

#[test]
fn records_and_rolls_are_the_same() {
    let options = json!({ "seed": 42, "edition": 1, "packs": [{ "shipped": "solar-system" }] });
    let (folder, session) = (Folder::new(), open(options).unwrap());
    for (line, request) in [
        ("show sol", json!({ "op": "show", "address": "sol" })),
        ("near sol.3 --count 9", json!({ "op": "near", "place": "sol.3", "count": 9 })),
        (
            "near 7 --count 900 --radius 3000",
            json!({ "op": "near", "place": 7, "count": 900, "radius_ly": 3000 }),
        ),
        (
            "route 7 0,0,0 --jump 5000",
            json!({ "op": "route", "from": 7, "to": [0, 0, 0], "jump_ly": 5000 }),
        ),
        (
            "roll space-loot --times 9 --set luck=3",
            json!({ "op": "roll", "table": "space-loot", "times": 9, "context": { "luck": 3 } }),
        ),
        (
            "roll space-loot --times 9 --on sol.4",
            json!({ "op": "roll", "table": "space-loot", "times": 9, "on": "sol.4" }),
        ),
        ("level rhythm --speed 7", json!({ "op": "level", "recipe": "rhythm", "speed": 7 })),
    ] {
        let reply = ask(&session, request).unwrap();
        let printed = folder.json(&format!("{line} --seed 42 --edition 1 --pack solar-system"));
        assert_eq!(reply.get("rolls").unwrap_or(&reply), &printed, "{line}");
    }
}

#[test]
fn both_describe_every_kind_of_table() {
    let (folder, mut described) = (Folder::new(), Vec::new());
    for preset in Preset::ALL {
        let session = open(json!({ "seed": 1, "preset": preset.name() })).unwrap();
        let schema = ask(&session, json!({ "op": "schema" })).unwrap();
        let printed = folder.out(&format!("data schema --preset {preset}"));
        let shared = pcg_api::tables::schema(*preset);
        assert_eq!(schema, shared.to_string().parse::<Value>().unwrap());
        assert!(printed.trim_end() == pcg_data::PackSchema::for_editors([shared]));
        described.extend(schema["properties"].as_object().unwrap().keys().cloned());
    }
    described.sort();
    described.dedup();
    assert_eq!(described, pcg_data::TABLE_NAMES);
}

#[test]
fn neither_saves_a_mistake_in_any_kind_of_table() {
    let folder = Folder::new();
    for TableKind { name, .. } in TableKind::ALL {
        folder.write("pack.toml", &format!("[{name}.mine]\nsizee = [true]"));
        let options = json!({ "seed": 1, "packs": [{ "path": folder.path("pack.toml") }] });
        let saved = open(options).and_then(|session| ask(&session, json!({ "op": "world_text" })));
        let refusal = saved.expect_err(name);
        assert!(refusal.code() == Code::BadData && refusal.message().contains("pack.toml:"));
        let mut command = folder.command("generate --seed 1 --data");
        let said = command.arg(folder.path("pack.toml")).output().unwrap().stderr;
        assert_eq!(String::from_utf8(said).unwrap(), format!("error: {refusal}\n"));
    }
}

#[test]
fn a_world_that_was_saved_with_a_mistake_still_serves_a_game() {
    let folder = Folder::with_world(MISSPELT);
    let world = json!({ "path": folder.path("world.toml") });
    let pack = |text: &str| json!([{ "name": "pack.toml", "text": text }]);
    for packs in [json!([]), pack("table.chest.entries.coin = 1")] {
        let session = open(json!({ "world": world, "packs": packs })).unwrap();
        for request in [
            json!({ "op": "roll", "table": "space-loot" }),
            json!({ "op": "edit", "address": 7, "set": { "name": "Base" } }),
            json!({ "op": "save" }),
            json!({ "op": "world_text" }),
        ] {
            ask(&session, request).unwrap();
        }
        for request in [json!({ "op": "check" }), json!({ "op": "level", "recipe": "cave" })] {
            assert!(ask(&session, request).unwrap_err().message().contains("sizee"));
        }
    }
    let session = open(json!({ "world": world, "packs": pack("table.chest.rollz = 1") })).unwrap();
    assert!(ask(&session, json!({ "op": "world_text" })).unwrap_err().message().contains("rollz"));

    folder.write("mend.toml", "level.cave.sizee.remove = true");
    folder.run(2, "show Base --world world.toml");
    folder.out("data adopt mend.toml --world world.toml --no-keep");
    folder.out("show Base --world world.toml");
}

#[test]
fn absent_spawn_and_level_tables_are_empty() {
    let mut tables = pcg_gen::Tables::load(Preset::default(), &[]).unwrap();
    for kind in TableKind::ALL.iter().filter(|kind| kind.group != pcg_data::TableGroup::Space) {
        drop(tables.split_off(kind.name));
    }
    let world = pcg_gen::World::from_tables(&pcg_gen::Settings::new(1), tables).unwrap();
    let folder = Folder::new();
    folder.write("world.toml", &world.to_toml());
    assert_eq!(folder.json("level --world world.toml"), json!({ "recipes": [] }));
    ask(&Session::new(world).unwrap(), json!({ "op": "check" })).unwrap();
}

#[test]
fn json_options_refuse_a_wrong_edition_or_pack() {
    let folder = Folder::with_world("");
    let world = json!({ "path": folder.path("world.toml") });
    let session = open(json!({ "world": world })).unwrap();
    let edition = ask(&session, json!({ "op": "world" })).unwrap()["edition"].take();
    assert_eq!(edition, pcg_gen::Edition::NEWEST.number());
    for (options, cause) in [
        (json!({ "world": world, "edition": 1 }), "pcg data upgrade"),
        (json!({ "seed": 1, "edition": 99 }), "no edition `99`"),
        (json!({ "seed": 1, "packs": [{ "shipped": "solar" }] }), "solar-system"),
        (json!({ "world": { "shipped": "gardens" } }), "`packs`"),
    ] {
        let refusal = open(options).unwrap_err();
        assert!(refusal.message().contains(cause), "{refusal}");
    }
}
