//! `pcg generate`, `stars`, `systems`, `show` and `data`, end to end.

use std::fs;
use std::io::Read;
use std::process::Stdio;

use serde_json::Value;

use crate::folder::Folder;

const SMALL: &str = "--stars 60 --picture-size 32";

#[test]
fn a_generated_world_reproduces_itself_and_is_not_overwritten() {
    let folder = Folder::new();
    fs::write(folder.path("pack.toml"), "star.odd = { weight = 50, mass_sun = 1 }").unwrap();
    let summary = folder.out(&format!("generate --seed hello --data pack.toml --out a/b {SMALL}"));
    assert!(summary.contains("Its 60 systems") && summary.contains("odd"), "{summary}");
    assert!(fs::read(folder.path("a/b/galaxy.png")).unwrap().starts_with(b"\x89PNG"));
    fs::remove_file(folder.path("pack.toml")).unwrap();
    assert_eq!(
        folder.out("stars --world a/b/world.toml --format csv"),
        folder.read("a/b/stars.csv")
    );
    assert_eq!(
        folder.out("systems --world a/b/world.toml --format jsonl"),
        folder.read("a/b/systems.jsonl")
    );

    let saved = folder.read("a/b/world.toml");
    assert!(folder.run(2, "generate --seed 2 --out a/b")[1].contains("--force"));
    assert!(folder.run(2, "stars --seed 2 --out a/b/world.toml")[1].contains("saved world"));
    // A later file that cannot be written must not leave a new world beside old stars.
    fs::remove_file(folder.path("a/b/galaxy.png")).unwrap();
    fs::create_dir(folder.path("a/b/galaxy.png")).unwrap();
    folder.run(2, &format!("generate --seed 2 --out a/b --force {SMALL}"));
    assert_eq!(folder.read("a/b/world.toml"), saved);
    let names = fs::read_dir(folder.path("a/b")).unwrap().map(|entry| entry.unwrap().file_name());
    assert!(names.into_iter().all(|name| !name.to_string_lossy().starts_with(".pcg-")));

    fs::remove_dir(folder.path("a/b/galaxy.png")).unwrap();
    let huge = "--stars 4e11 --max-stars 7 --max-systems 3 --picture-size 32";
    let summary = folder.out(&format!("generate --seed 2 --out a/b --force {huge}"));
    assert!(
        summary.contains("each star up to id 7") && folder.read("a/b/world.toml") != saved,
        "{summary}"
    );
    assert_eq!(folder.read("a/b/systems.jsonl").lines().count(), 3);
}

#[test]
fn threads_and_shards_never_change_the_output() {
    let folder = Folder::new();
    for list in ["stars --limit 2100", "systems --limit 70"] {
        for format in ["text", "json", "csv"] {
            let with = |threads| {
                folder.out(&format!("{list} --seed 1 --format {format} --threads {threads}"))
            };
            assert_eq!(with(1), with(3));
        }
        let whole = folder.out(&format!("{list} --seed 1 --format jsonl"));
        let shard =
            |index| folder.out(&format!("{list} --seed 1 --format jsonl --shard {index}/3"));
        assert_eq!((0..3).map(shard).collect::<String>(), whole);
        let lines: Vec<Value> =
            whole.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        assert_eq!(folder.json(&format!("{list} --seed 1")), Value::from(lines));
    }
    assert_eq!(folder.json("stars --seed 1 --limit 0"), Value::Array(Vec::new()));
}

#[test]
fn records_have_the_promised_fields() {
    let star_fields = "id code name type class color mass_sun radius_sun temperature_k luminosity_sun position_ly \
                       planet_count seed galaxy_seed";
    let body_fields = "address name seed kind blueprint radius_km mass_kg gravity_m_s2 semi_major_axis_au eccentricity \
        year_days day_hours albedo equilibrium_temperature_k temperature_k pressure_bar composition atmosphere volcanism \
        radiation biosphere_aggression explore_difficulty detection_difficulty in_habitable_zone population \
        explore_stage moons rings";
    let folder = Folder::new();
    for preset in ["realistic", "classic"] {
        let options = format!("--seed 042 --preset {preset}");
        let systems = folder.json(&format!("systems --limit 30 {options}"));
        let system = systems
            .as_array()
            .unwrap()
            .iter()
            .find(|system| system["planets"][0].is_object())
            .unwrap();
        let (star, planet) = (&system["star"], &system["planets"][0]);
        assert!(star_fields.split(' ').all(|field| !star[field].is_null()), "{star}");
        assert!(body_fields.split(' ').all(|field| !planet[field].is_null()), "{planet}");
        assert!(
            system["companions"].is_array()
                && system["belts"].is_array()
                && star["galaxy_seed"] == "42"
        );

        assert_eq!(
            &folder.json(&format!("show {} {options}", star["code"].as_str().unwrap())),
            system
        );
        let address = planet["address"].as_str().unwrap();
        assert_eq!(&folder.json(&format!("show {address} {options}")), planet);
        let at = |days: f64| {
            folder.json(&format!("show {address} {options} --at {days}"))["position_au"][0]
                .as_f64()
                .unwrap()
        };
        let year = planet["year_days"].as_f64().unwrap();
        assert!((at(-year) - at(0.0)).abs() < 1e-9 && at(0.5 * year) != at(0.0));
    }
}

#[test]
fn a_missing_seed_is_picked_and_printed() {
    let folder = Folder::new();
    let [out, note] = folder.run(0, "stars --limit 3");
    assert_eq!(
        folder.out(&format!("stars --limit 3 --seed {}", note.split_whitespace().last().unwrap())),
        out
    );
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let folder = Folder::new();
    let mut command = folder.command("stars --seed 1 --stars 4e11 --threads 3");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn a_users_text_never_becomes_a_formula_or_breaks_a_row() {
    let folder = Folder::new();
    let pack = "star.'=cmd()' = { weight = 1e12, mass_sun = 1, class = \" @a,\\\"b\\n\" }";
    fs::write(folder.path("pack.toml"), pack).unwrap();
    folder.out("stars --seed 1 --limit 20 --data pack.toml --out stars.csv");
    let mut reader = csv::Reader::from_path(folder.path("stars.csv")).unwrap();
    let rows: Vec<csv::StringRecord> = reader.records().map(Result::unwrap).collect();
    assert!(
        rows.len() == 20 && rows.iter().all(|row| (&row[3], &row[4]) == ("'=cmd()", "' @a,\"b\n"))
    );
    assert!(rows.iter().any(|row| row[10].parse::<f64>().unwrap() < 0.0));
}

#[test]
fn exported_tables_are_the_tables_in_use_and_edits_to_them_are_kept() {
    let folder = Folder::new();
    for preset in ["realistic", "classic"] {
        folder.out(&format!("data export {preset} --preset {preset}"));
        let systems = |more: &str| {
            folder.out(&format!("systems --seed 1 --limit 20 --preset {preset}{more}"))
        };
        assert_eq!(systems(&format!(" --data {preset}")), systems(""));
        let schema: Value =
            serde_json::from_str(&folder.out(&format!("data schema --preset {preset}"))).unwrap();
        assert!(schema["properties"][preset].is_object());
        assert_eq!(
            schema["properties"]["star"]["additionalProperties"]["properties"]["weight"]["minimum"],
            0
        );
    }
    fs::write(folder.path("classic/space/elements.toml"), "# mine").unwrap();
    assert!(folder.run(2, "data export classic --preset classic")[1].contains("--force"));
    assert_eq!(folder.read("classic/space/elements.toml"), "# mine");
}

#[test]
fn a_copy_of_a_shipped_pack_has_its_comments_and_its_effect() {
    let folder = Folder::new();
    folder.out("data copy frontier mine");
    assert!(folder.read("mine/frontier.toml").starts_with("# A first draft"));
    let systems =
        |pack: &str| folder.out(&format!("systems --seed 1 --limit 5 --format jsonl {pack}"));
    assert_eq!(systems("--data mine"), systems("--pack frontier"));
    fs::write(folder.path("mine/frontier.toml"), "# mine").unwrap();
    assert!(folder.run(2, "data copy frontier mine")[1].contains("--force"));
    assert!(folder.run(2, "data copy frontir mine")[1].contains("use one of frontier"));
    assert_eq!(folder.read("mine/frontier.toml"), "# mine");
}

#[test]
fn bad_input_exits_2_and_no_answer_exits_1() {
    let folder = Folder::new();
    fs::write(
        folder.path("bad.toml"),
        "[star.x]\nweight = -1\nmass_sun = [2, 1]\n[table.t.entries]\nrat = nan",
    )
    .unwrap();
    for (code, line, causes) in [
        (2, "data check bad.toml", &["3 problems", "bad.toml:2", "bad.toml:3", "bad.toml:5"][..]),
        (2, "stars --seed 1 --data bad.toml", &["3 problems"]),
        (2, "stars --seed 1 --data absent.toml", &["absent.toml"]),
        (2, "stars --seed 1 --galaxy spirl", &["did you mean `spiral`?"]),
        (2, "stars --seed 1 --preset clasic", &["did you mean `classic`?"]),
        (2, "stars --seed 1 --stars 1e16", &["9007199254740992"]),
        (2, "stars --seed 1 --stars -5", &["whole number"]),
        (2, "stars --seed 1 --shard 2/2", &["counted from 0"]),
        (2, "stars --seed 1 --world bad.toml", &["cannot be used with"]),
        (2, "stars --world bad.toml", &["not a world file"]),
        (2, "generate --seed 1 --picture-size 99999", &["4096"]),
        (2, "show 1", &["--seed"]),
        (2, "show 0 --seed 1", &["start at 1"]),
        (2, "show 1 --seed 1 --at nan", &["finite"]),
        (1, "show 11 --seed 1 --stars 10", &["stars 1 to 10"]),
        (1, "show 1.999 --seed 1", &["there is no 1.999"]),
    ] {
        let [out, errors] = folder.run(code, line);
        assert!(
            out.is_empty() && causes.iter().all(|cause| errors.contains(cause)),
            "pcg {line}: {errors}"
        );
    }
}

#[test]
fn the_smallest_galaxies_have_pictures_too() {
    for options in ["--stars 1", "--stars 1 --min-separation 9", "--stars 5 --min-separation 1e6"] {
        let folder = Folder::new();
        folder.out(&format!("generate --seed 1 --out o --picture-size 32 {options}"));
        assert!(folder.path("o/galaxy.png").exists());
    }
}
