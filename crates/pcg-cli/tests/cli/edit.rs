//! `pcg edit`: what other commands then see, and that nothing is ever lost.

use std::fs;
use std::process::Stdio;

use serde_json::json;

use crate::folder::Folder;

const EDIT: &str = "edit --world world.toml";

fn first_planet(folder: &Folder) -> String {
    let found = folder.json("find is_planet&&!gaseous --limit 1 --world world.toml");
    found[0]["address"].as_str().unwrap().to_owned()
}

fn edit_count(folder: &Folder) -> usize {
    folder.json(&format!("{EDIT} --list")).as_array().unwrap().len()
}

#[test]
fn other_commands_see_edits_and_reset_undoes_them() {
    let folder = Folder::with_world("");
    let (before, planet) = (folder.read("world.toml"), first_planet(&folder));
    folder
        .out(&format!("{EDIT} {planet} name=Haven population=4_000 data.owner=Ada blueprint=lava"));
    folder.out(&format!("{EDIT} haven surface.clouds=0.125"));
    folder.out(&format!("{EDIT} 200 position_ly=9e5,0,0"));
    folder.out(&format!("{EDIT} 201 position_ly=900003,0,0"));

    let found = folder.json("find population>0 --world world.toml");
    assert_eq!((&found[0]["name"], &found[0]["data"]), (&json!("Haven"), &json!({"owner": "Ada"})));
    assert_eq!(folder.json("near 200 --radius 5 --world world.toml")[1]["distance_ly"], 3.0);
    assert_eq!(folder.json("route 200 201 --jump 4 --world world.toml")[1]["id"], 201);
    folder.out("texture HAVEN --world world.toml --size 32 --preview-size 16 --out maps");
    let surface: serde_json::Value =
        serde_json::from_str(&folder.read("maps/surface.json")).unwrap();
    assert_eq!((&surface["blueprint"], &surface["clouds"]), (&json!("lava"), &json!(0.125)));

    folder.out(&format!("{EDIT} 201 --remove"));
    assert!(folder.run(1, "show 201 --world world.toml")[1].contains("removed"));
    for address in ["Haven", "200", "201"] {
        folder.out(&format!("{EDIT} {address} --reset"));
    }
    assert_eq!(folder.read("world.toml"), before);
}

#[test]
fn a_bad_edit_names_its_cause_and_leaves_the_file_alone() {
    let folder = Folder::with_world("");
    folder.out(&format!("{EDIT} 7 name=Taken"));
    let (before, planet) = (folder.read("world.toml"), first_planet(&folder));
    for (fields, cause) in [
        ("populaton=3", "population"),
        ("name=Fine population=-1", "population"),
        ("radius_km=NaN", "radius_km"),
        ("blueprint=terren", "terran"),
        ("name=taken", "leads to 7"),
        ("name=12.3", "name"),
        ("semi_major_axis_au=1e-8", "inside"),
        ("surface.cloud=1", "clouds"),
        ("composition.Zz=0.5", "Zz"),
        ("mass_sun=2", "mass_sun"),
        ("population", "="),
    ] {
        let [_, said] = folder.run(2, &format!("{EDIT} {planet} {fields}"));
        assert!(said.contains(cause), "{fields}: {said}");
    }
    folder.run(1, &format!("{EDIT} 7.99 name=Nowhere"));
    let batch =
        r#"[{"address": "1", "fields": {"name": "Fine"}}, {"address": "2", "fields": {"x": 1}}]"#;
    folder.write("edits.json", batch);
    assert!(folder.run(2, &format!("{EDIT} --from edits.json"))[1].contains("edit 2"));
    assert_eq!(folder.read("world.toml"), before);
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 2);
}

#[test]
fn comments_and_line_ends_outlast_edits() {
    let folder = Folder::with_world("");
    folder.out(&format!("{EDIT} 7 name=First"));
    let text = folder.read("world.toml").replace("[world]", "# Ours\n[world]  # the head");
    let text = text.replace("[edits]\n", "[edits]\n# The capital\n") + "# The end\n";
    folder.write("world.toml", &text.replace('\n', "\r\n"));
    folder.write("more.toml", "star.carbon = { weight = 5, mass_sun = [1, 3] }");

    folder.out(&format!("{EDIT} 7 name=Second"));
    folder.out(&format!("{EDIT} 3 name=Third"));
    folder.out("data adopt more.toml --world world.toml");
    let text = folder.read("world.toml");
    for comment in ["# Ours\r\n[world]  # the head", "# The capital\r\n\"7\"", "# The end"] {
        assert!(text.contains(comment), "{comment}");
    }
    assert!(!text.replace("\r\n", "").contains('\n'));
}

#[test]
fn edits_at_once_all_land() {
    let folder = Folder::with_world("");
    let start =
        |id| folder.command(&format!("{EDIT} {id} data.n={id}")).stdout(Stdio::null()).spawn();
    let writers: Vec<_> = (1..=8).map(|id| start(id).unwrap()).collect();
    assert!(writers.into_iter().all(|mut writer| writer.wait().unwrap().success()));
    assert_eq!(edit_count(&folder), 8);
}

/// A limit on the size of files stops the write part way: with a fatal signal, or with an error.
#[test]
#[cfg(unix)]
fn a_write_that_is_killed_or_fails_loses_nothing() {
    let folder = Folder::with_world("");
    let (before, draft) = (folder.read("world.toml"), folder.path(".world.toml.new"));
    let edit_with = |set_up: &str| {
        let script = format!("{set_up}; ulimit -c 0; ulimit -f 8; exec \"$0\" {EDIT} 7 name=Lost");
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_pcg")]).current_dir(folder.path(""));
        shell.output().unwrap()
    };

    assert_eq!(edit_with(":").status.code(), None);
    assert!((1..before.len() as u64).contains(&fs::metadata(&draft).unwrap().len()));
    assert_eq!(folder.read("world.toml"), before);

    let failed = edit_with("trap '' XFSZ");
    assert_eq!(failed.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&failed.stderr).contains("nothing was changed"));
    assert_eq!((folder.read("world.toml"), draft.exists()), (before, false));

    folder.out(&format!("{EDIT} 7 name=Kept"));
    assert_eq!(edit_count(&folder), 1);
}

#[test]
fn a_list_of_edits_can_be_made_in_another_world() {
    let [from, to] = [(); 2].map(|()| Folder::with_world(""));
    from.out(&format!("{EDIT} {} name=Haven data.tags=[\"a\",1.5]", first_planet(&from)));
    from.out(&format!("{EDIT} 9 --remove"));
    to.write("edits.jsonl", &from.out(&format!("{EDIT} --list --format jsonl")));
    to.out(&format!("{EDIT} --from edits.jsonl"));
    assert_eq!(edit_count(&to), 2);
    let [made, original] = [to, from].map(|it| it.out("systems --world world.toml --format jsonl"));
    assert!(made == original);
}

#[test]
fn generating_a_world_in_place_keeps_an_edit_made_meanwhile() {
    let folder = Folder::with_world("");
    let line = "generate --world world.toml --out . --force --picture-size 32";
    let mut process = pcg_gen::World::update(folder.path("world.toml"), |world| {
        let mut process = folder.command(line).stdout(std::process::Stdio::null()).spawn().unwrap();
        // By the time that it starts on its pictures, it has read the world.
        while !folder.path("planets").exists() {
            assert!(process.try_wait().unwrap().is_none());
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        let edit = pcg_gen::Edit::new().set("name", "Base");
        world.edit(&"7".parse().unwrap(), &edit).map(|()| process)
    })
    .unwrap();
    assert!(process.wait().unwrap().success());
    assert_eq!(folder.json("show Base --world world.toml")["star"]["id"], 7);
}
