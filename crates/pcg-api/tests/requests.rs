//! Replies agree with the libraries, and bad requests get the right code.

use std::thread;
use std::time::Duration;

use pcg_api::{Cancel, Code, Error, Options, Reply, Session};
use pcg_gen::Record;
use pcg_surface::{
    Blueprints, MapKind, Overrides, StarLooks, StarOverrides, StarSurface, Surface, View,
};
use serde_json::{Value, json};

fn open(options: &Value) -> Result<Session, Error> {
    Session::open(&Options::from_json(&options.to_string())?)
}

fn small() -> Session {
    open(&json!({ "seed": 42, "stars": 2e3 })).unwrap()
}

fn call(session: &Session, request: &Value) -> Result<Reply, Error> {
    session.call(&request.to_string(), &Cancel::new())
}

fn ask(session: &Session, request: Value) -> Value {
    serde_json::from_str(call(session, &request).unwrap().json().unwrap()).unwrap()
}

#[test]
fn records_are_the_librarys() {
    let session = small();
    let world = session.world();
    let system = world.system(7).unwrap();
    let by_name = json!({ "op": "show", "address": system.star.name().to_string(), "at_days": 9 });
    assert_eq!(ask(&session, by_name), json!(Record::System(&system).at(9.0)));
    assert_eq!(ask(&session, json!({ "op": "star", "address": 7 })), json!(system.star));
    assert_eq!(ask(&session, json!({ "op": "systems", "first": 7, "count": 1 })), json!([system]));
    let last = ask(&session, json!({ "op": "stars", "first": 2000, "count": 5 }));
    assert_eq!(last, json!([world.star(2000).unwrap()]));

    let points = call(&session, &json!({ "op": "sample", "count": 7 })).unwrap();
    let bytes = points.into_bytes();
    let numbers: Vec<f64> = bytes.as_chunks().0.iter().copied().map(f64::from_le_bytes).collect();
    assert_eq!((numbers.len(), numbers[36]), (42, 7.0));
    assert_eq!(numbers[37..40], system.star.position_ly);
}

#[test]
fn packs_and_worlds_come_as_paths_or_texts() {
    let folder = tempfile::tempdir().unwrap();
    let (path, text) = (folder.path().join("pack.toml"), "star.x = { weight = 5, mass_sun = 1 }");
    std::fs::write(&path, text).unwrap();
    let saved =
        [json!({ "path": path }), json!({ "name": "pack.toml", "text": text })].map(|pack| {
            let session = open(&json!({ "seed": "hello", "packs": [pack] })).unwrap();
            assert_eq!(ask(&session, json!({ "op": "tables" }))["star"]["x"]["weight"], 5);
            ask(&session, json!({ "op": "world_text" }))
        });
    assert_eq!(saved[0], saved[1]);

    std::fs::write(&path, saved[0]["text"].as_str().unwrap()).unwrap();
    for world in [json!({ "path": path }), json!({ "name": "w", "text": saved[0]["text"] })] {
        let session = open(&json!({ "world": world })).unwrap();
        assert_eq!(ask(&session, json!({ "op": "world_text" })), saved[0]);
        assert_eq!(
            open(&json!({ "world": world, "seed": 1 })).unwrap_err().code(),
            Code::BadRequest
        );
    }
    let bad = json!({ "seed": 1, "packs": [{ "name": "bad.toml", "text": "star.x.weight = -1" }] });
    let error = open(&bad).unwrap_err();
    assert_eq!(error.code(), Code::BadData);
    assert!(error.message().contains("bad.toml:1"), "{error}");
}

#[test]
fn neighbours_and_routes_carry_their_distances() {
    let session = small();
    let near = ask(&session, json!({ "op": "near", "place": 7, "count": 4 }));
    assert_eq!((&near[0]["id"], &near[0]["distance_ly"]), (&json!(7), &json!(0.0)));
    let reach = &near[3]["distance_ly"];
    assert_eq!(ask(&session, json!({ "op": "near", "place": 7, "radius_ly": reach })), near);
    let route = json!({ "op": "route", "from": 7, "to": near[3]["position_ly"], "jump_ly": reach });
    assert_eq!(&ask(&session, route)[1]["jump_ly"], reach);
}

#[test]
fn a_search_in_pieces_equals_the_whole() {
    let (session, query) = (small(), "radius_km > 5000");
    let world = session.world();
    let whole: Vec<Value> =
        world.find(&world.query(query).unwrap(), 1..=2000).map(|address| json!(address)).collect();
    let (mut found, mut first) = (Vec::new(), json!(1));
    while !first.is_null() {
        let piece = ask(&session, json!({ "op": "find", "query": query, "first": first }));
        found
            .extend(piece["bodies"].as_array().unwrap().iter().map(|body| body["address"].clone()));
        first = piece["next"].clone();
    }
    assert!(!found.is_empty());
    assert_eq!(found, whole);
}

#[test]
fn maps_are_the_librarys() {
    let (session, of) = (small(), json!({ "blueprint": "terran", "seed": 5 }));
    let style =
        Blueprints::built_in().unwrap().typical_style("terran", 5.into(), &Overrides::new());
    let surface = Surface::new(&style.unwrap());
    let maps = surface.maps(View::equirectangular(128).unwrap());
    let bytes = |request: Value| call(&session, &request).unwrap().into_bytes();
    let (albedo, rings) = (maps.image(MapKind::Albedo), surface.rings(128));
    let raw = bytes(json!({ "op": "pixels", "of": of, "width": 128, "maps": ["albedo", "rings"] }));
    assert_eq!(raw, [albedo.bytes(), rings.bytes()].concat());
    let png = bytes(json!({ "op": "map", "of": of, "width": 128, "map": "albedo" }));
    assert_eq!(png, albedo.to_png().unwrap());
    let model = bytes(json!({ "op": "model", "of": of, "width": 128 }));
    assert_eq!(model, surface.to_glb(&maps).unwrap());
}

#[test]
fn a_stars_maps_are_the_librarys_from_its_address_or_its_values() {
    let session = small();
    let (world, looks) = (session.world(), StarLooks::built_in().unwrap());
    let mut systems = (1..=2000).map(|id| world.system(id).unwrap());
    let binary = systems.find(|system| !system.companions.is_empty()).unwrap();
    for star in [binary.star, binary.companions[0]] {
        let surface = StarSurface::new(&star.surface_style(&looks, &StarOverrides::new()).unwrap());
        let maps = surface.maps(View::equirectangular(96).unwrap());
        let by_address = json!({ "address": star.address() });
        let described = ask(&session, json!({ "op": "surface", "of": by_address }));
        assert_eq!(described["shading"]["temperature_k"], star.temperature_k);
        assert_eq!(described["shading"]["limb_darkening"], json!(surface.shading().limb_darkening));

        for of in [by_address, json!({ "overrides": described["values"] })] {
            let bytes = |request: Value| call(&session, &request).unwrap().into_bytes();
            let raw = bytes(json!({ "op": "pixels", "of": of, "width": 96, "maps": ["emission"] }));
            assert!(raw == maps.image(MapKind::Emission).bytes());
            let model = bytes(json!({ "op": "model", "of": of, "width": 96 }));
            assert!(model == surface.to_glb(&maps).unwrap());
        }
    }
}

#[test]
fn a_star_refuses_what_only_a_planet_has() {
    let session = small();
    let surface = |of: Value| json!({ "op": "surface", "of": of });
    for (request, words) in [
        (surface(json!({ "address": 7, "at_days": 3 })), "the same on every day"),
        (surface(json!({ "address": 7, "overrides": { "clouds": 1 } })), "no property `clouds`"),
        (surface(json!({ "address": 7, "overrides": { "blueprint": "ice" } })), "no blueprint"),
        (
            json!({ "op": "ground", "of": { "address": 7 }, "ask": { "op": "describe" } }),
            "7 is a star",
        ),
    ] {
        let error = call(&session, &request).unwrap_err();
        assert!(error.code() == Code::BadRequest && error.message().contains(words), "{error}");
    }
    assert!(session.surface(r#"{"address": 7}"#).unwrap_err().message().contains("is a star"));
    assert!(session.any_surface(r#"{"address": 7}"#).unwrap().shading().is_some());
}

#[test]
fn each_refusal_has_its_code() {
    let (session, of) = (small(), json!({ "blueprint": "terran" }));
    for (request, code) in [
        (json!("world"), Code::BadRequest),
        (json!({ "op": "fly" }), Code::BadRequest),
        (json!({ "op": "world", "extra": 1 }), Code::BadRequest),
        (json!({ "op": "stars", "count": 1.5 }), Code::BadRequest),
        (json!({ "op": "near", "place": [1e300, 0, 0], "count": 1 }), Code::BadRequest),
        (json!({ "op": "find", "query": "radius >" }), Code::BadRequest),
        (json!({ "op": "stats", "fields": ["knid"], "sample": 1 }), Code::BadRequest),
        (json!({ "op": "surface", "of": {} }), Code::BadRequest),
        (json!({ "op": "show", "address": 2001 }), Code::NotFound),
        (json!({ "op": "route", "from": 1, "to": 2, "jump_ly": 1e-6 }), Code::NoRoute),
        (json!({ "op": "stars", "count": 1e9 }), Code::TooLarge),
        (json!({ "op": "model", "of": of, "width": 8192 }), Code::TooLarge),
        (json!({ "op": "show", "address": "x".repeat(1 << 20) }), Code::TooLarge),
    ] {
        let error = call(&session, &request).unwrap_err();
        assert_eq!(error.code(), code, "{error}");
    }
}

#[test]
fn a_search_under_way_can_be_cancelled() {
    let (session, cancel) = (open(&json!({ "seed": 1, "stars": 4e11 })).unwrap(), Cancel::new());
    let request = json!({ "op": "find", "query": "radius_km < 0", "budget": 1e9 }).to_string();
    thread::scope(|scope| {
        let search = scope.spawn(|| session.call(&request, &cancel));
        thread::sleep(Duration::from_millis(100));
        cancel.cancel();
        assert_eq!(search.join().unwrap().unwrap_err().code(), Code::Cancelled);
    });
}

#[test]
fn sheets_are_read_as_the_options_say_and_their_notes_are_in_the_world() {
    let with = |sheets: Value| {
        let pack = json!({ "name": "loot.csv", "text": "Objet;Poids;Prix\npain;3;9" });
        open(&json!({ "seed": 1, "stars": 9, "packs": [pack], "sheets": sheets }))
    };
    let session = with(json!({ "columns": { "Objet": "item", "Poids": "weight" } })).unwrap();
    let tables = ask(&session, json!({ "op": "tables" }));
    assert_eq!(tables["table"]["loot"], json!({ "entries": { "pain": { "weight": 3 } } }));
    let world = ask(&session, json!({ "op": "world" }));
    assert!(world["notes"][0].as_str().unwrap().contains("columns not read: `Prix`"));
    assert_eq!(ask(&small(), json!({ "op": "world" })).get("notes"), None);

    for wrong in [json!({ "columns": { "Objet": "thing" } }), json!({ "colums": {} })] {
        assert_eq!(with(wrong).unwrap_err().code(), Code::BadRequest);
    }
}

#[test]
fn a_search_for_stars_finds_those_with_no_planets_too() {
    let session = small();
    let (world, query) = (session.world(), "star.type == 'white-dwarf'");
    let dwarfs = Vec::from_iter(world.stars().filter(|star| json!(star)["type"] == "white-dwarf"));
    assert!(dwarfs.iter().any(|star| world.system(star.id).unwrap().planets.is_empty()));
    let request = json!({ "op": "find", "query": query, "records": "stars", "limit": 2000 });
    assert_eq!(ask(&session, request), json!({ "stars": dwarfs, "next": null }));
}

#[test]
fn a_level_can_come_with_its_picture() {
    let session = small();
    let mut drawn = ask(&session, json!({ "op": "level", "recipe": "cave", "svg": true }));
    let svg = drawn.as_object_mut().unwrap().remove("svg").unwrap();
    assert!(svg.as_str().unwrap().contains("<svg"));
    assert_eq!(drawn, ask(&session, json!({ "op": "level", "recipe": "cave" })));
}

#[test]
fn a_token_says_how_far_a_map_has_come() {
    let request =
        json!({ "op": "map", "of": { "blueprint": "ice" }, "map": "albedo", "width": 256 });
    let cancel = Cancel::new();
    assert_eq!(cancel.progress(), 0.0);
    small().call(&request.to_string(), &cancel.clone()).unwrap();
    assert!((0.5..1.0).contains(&cancel.progress()));
}

#[test]
fn a_blueprints_own_seed_gives_way_only_to_one_that_is_asked_for() {
    let text = "[blueprint.dune]\nextends = 'desert'\nweight = 0\n\
        look.typical = { seed = '77', tidally_locked = true, star_color = '#ffaa00' }";
    let session =
        open(&json!({ "seed": 1, "packs": [{ "name": "p.toml", "text": text }] })).unwrap();
    let values = |of| ask(&session, json!({ "op": "surface", "of": of }))["values"].take();
    let own = values(json!({ "blueprint": "dune" }));
    let kept = ["seed", "tidally_locked", "star_color"].map(|key| &own[key]);
    assert_eq!(json!(kept), json!(["77", true, "#ffaa00"]));
    assert_eq!(values(json!({ "blueprint": "dune", "seed": 5 }))["seed"], "5");
    assert_eq!(values(json!({ "blueprint": "desert" }))["seed"], "1");
}
