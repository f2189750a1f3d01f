//! From looks, facts and overrides to a style.

mod common;

use common::{BLUEPRINTS, style};
use pcg_data::{Pack, Preset, Problems, Tables};
use pcg_surface::terrain::Landforms;
use pcg_surface::{Blueprints, Facts, Overrides, Surface, View};
use serde_json::{Map, Value};

fn with_pack(text: &str) -> Result<Blueprints, Problems> {
    Blueprints::new(&Tables::load(Preset::default(), &[Pack::from_text("mod.toml", text)])?)
}

fn values(style: &pcg_surface::Style) -> Map<String, Value> {
    serde_json::from_str(&style.to_json()).unwrap()
}

#[test]
fn an_override_moves_nothing_else() {
    let plain = values(&style("terran", 5, ""));
    for (setting, key) in
        [("mountains=0.123", "mountains"), ("colors.sea=#010203,#040506", "colors.sea")]
    {
        let changed = values(&style("terran", 5, setting));
        let moved: Vec<&String> = plain.keys().filter(|&key| plain[key] != changed[key]).collect();
        assert_eq!(moved, [key]);
    }
}

#[test]
fn written_values_read_back_whatever_the_planet() {
    for id in BLUEPRINTS.ids() {
        let original = style(id, u64::MAX, "tidally_locked=true star_color=#ffaa66");
        let mut overrides = Overrides::new();
        overrides.set_json(&original.to_json()).unwrap();
        assert_eq!(BLUEPRINTS.style("barren", &Facts::default(), &overrides).unwrap(), original);
    }
}

#[test]
fn the_look_follows_the_record() {
    for (id, property, low, high) in [
        ("terran", "sea", "ocean_fraction=0.2", "ocean_fraction=0.8"),
        ("terran", "ice", "temperature_k=300", "temperature_k=260"),
        ("terran", "cities", "population=0", "population=1e9"),
        ("barren", "craters", "pressure_bar=2", "pressure_bar=0"),
        ("lava", "cracks", "volcanism=0.1", "volcanism=1"),
    ] {
        let [low, high] = [low, high].map(|fact| style(id, 3, fact).property(property).unwrap());
        assert!(low + 0.2 < high, "{id} {property}: {low} and {high}");
    }
}

#[test]
fn a_pack_makes_a_new_look_by_extending_one() {
    let pack = r##"
        [blueprint.candy]
        extends = "desert"
        look.dunes = [0.1, 0.2]
        look.palettes.pink = { weight = 1e12, ground = ["#ff80c0"] }
    "##;
    let blueprints = with_pack(pack).unwrap();
    let candy = blueprints.typical_style("candy", 9.into(), &Overrides::new()).unwrap();
    assert_eq!(candy.palette(), Some("pink"));
    assert!((0.1..=0.2).contains(&candy.property("dunes").unwrap()));
    assert_eq!(candy.property("mountains"), style("desert", 9, "").property("mountains"));
}

#[test]
fn mistakes_in_a_look_are_placed_and_explained() {
    for (line, words) in [
        ("cratres = 1", "did you mean `craters`?"),
        ("craters = [0, 2]", "at most 1"),
        ("craters = { by = \"presure_bar\" }", "did you mean `pressure_bar`?"),
        ("lakes = 1\nmethod = \"winds\"", "whose method is `winds`"),
        ("colors.sea = []", "at least 1"),
        ("palettes.x = { weight = 1, sea = [\"blue\"] }", "#rrggbb"),
        ("palettes.x = { weight = 0 }", "all have weight 0"),
    ] {
        let error = with_pack(&format!("[blueprint.new.look]\n{line}")).unwrap_err().to_string();
        assert!(error.contains("mod.toml:2") && error.contains(words), "{error}");
    }
}

#[test]
fn bad_overrides_are_explained_and_change_nothing() {
    let mut overrides = Overrides::new();
    for (setting, words) in [
        ("cluods=1", "did you mean `clouds`"),
        ("clouds=2", "from 0 to 1"),
        ("clouds=NaN", "from 0 to 1"),
        ("clouds", "key=value"),
        ("colors.sea=blue", "colours"),
        ("seed=-1", "whole number"),
    ] {
        let error = overrides.set(setting).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
    assert_eq!(overrides.set_json(r#"{"clouds": 1, "x": 1, "sea": "wet"}"#).unwrap_err().len(), 2);
    assert_eq!(overrides, Overrides::new());
    let error = BLUEPRINTS.typical_style("teran", 1.into(), &overrides).unwrap_err();
    assert!(error.remedy().contains("`terran`"));
}

#[test]
fn every_number_works_at_both_of_its_limits() {
    let schema = schemars::schema_for!(pcg_surface::Look).to_value();
    let (properties, facts) =
        (&schema["properties"], &schema["properties"]["typical"]["properties"]);
    let mut tried = 0;
    for (key, rule) in [properties, facts].into_iter().flat_map(|all| all.as_object().unwrap()) {
        for limit in ["minimum", "maximum"].iter().filter_map(|end| rule["anyOf"][0][end].as_f64())
        {
            let is_landform = Landforms::FIELDS.iter().any(|field| field.name == key);
            let planets = [("terran", ""), ("terran", "method=noise"), ("gas-giant", "")];
            for (id, method) in &planets[..if is_landform { 1 } else { 3 }] {
                let surface = Surface::new(&style(id, 2, &format!("{method} {key}={limit}")));
                let (maps, [low, high]) =
                    (surface.maps(View::equirectangular(16).unwrap()), surface.height_range_m());
                assert!(maps.heights_m().iter().all(|h| (low..=high).contains(h)), "{key}={limit}");
                assert_eq!(surface.preview(8).unwrap().height(), 8);
                tried += 1;
            }
        }
    }
    assert!(tried > 200);
}
