//! What an author leaves out suits what they give, for every seed.

use pcg_astro::constants::{AU_KM, SUN_MASS_KG};
use pcg_core::math::cbrt;
use pcg_gen::{Body, Edit, Member, Pack, Settings, Stage, System, World};

use crate::{assert_near, json, try_world};

const SEEDS: u64 = 60;

fn pack(keys: &str) -> String {
    format!("[system.it]\nposition_ly = [9000, 0, 400]\n{keys}\n")
}

fn system_of(world: &World) -> System<'_> {
    world.system(world.added_ids()[0]).unwrap()
}

/// Runs a check on the system with these keys, under each seed.
#[track_caller]
fn for_each_seed(keys: &str, check: impl Fn(&System<'_>)) {
    let tables =
        try_world(&Settings::new(0), &pack(keys)).unwrap_or_else(|it| panic!("{keys}\n{it}"));
    for seed in 1..=SEEDS {
        let world = World::from_tables(&Settings::new(seed), tables.tables().clone());
        check(&system_of(&world.unwrap_or_else(|it| panic!("{keys}\nseed {seed}: {it}"))));
    }
}

#[track_caller]
fn refusal(keys: &str) -> String {
    try_world(&Settings::new(42), &pack(keys)).expect_err(keys).to_string()
}

fn assert_apart(bodies: &[Body<'_>]) {
    for pair in bodies.windows(2) {
        assert!(pair[0].orbit.apoapsis_au() < pair[1].orbit.periapsis_au(), "{pair:?}");
    }
}

#[test]
fn a_systems_stars_share_an_age_that_suits_each() {
    for keys in [
        "type = 'yellow-dwarf'\ncompanions = [{ type = 'orange-dwarf' }, { type = 'red-dwarf' }]",
        "type = 'red-dwarf'\ncompanions = [{ type = 'blue-white-star' }]",
        "type = 'giant'\ncompanions = [{ mass_sun = 1.9 }, { type = 'white-dwarf' }]",
        "companions = [{ type = 'subgiant', age_gyr = 6, metallicity_dex = -0.4 }, {}]",
    ] {
        for_each_seed(keys, |system| {
            let first = system.star.evolution.unwrap();
            for life in system.stars().map(|star| star.evolution.unwrap()) {
                assert_eq!(
                    (life.age_gyr, life.metallicity_dex),
                    (first.age_gyr, first.metallicity_dex)
                );
                assert!(life.lifetime_gyr.is_none_or(|end| life.age_gyr <= end), "{system:?}");
            }
        });
    }
    let message = refusal("type = 'blue-star'\ncompanions = [{ type = 'giant', mass_sun = 1 }]");
    assert!(message.contains("no one age suits it B"), "{message}");
}

#[test]
fn a_stars_type_follows_from_its_light() {
    for (keys, expected, size) in [
        ("radius_sun = 25\ntemperature_k = 4300\nluminosity_sun = 190", "giant", "III"),
        ("radius_sun = 760\ntemperature_k = 3600", "red-supergiant", "I"),
        ("luminosity_sun = 120000\ntemperature_k = 12100", "blue-supergiant", "I"),
        ("mass_sun = 1.02\nradius_sun = 0.0084\ntemperature_k = 25000", "white-dwarf", "D"),
        ("mass_sun = 1.08\nradius_sun = 1.22\ntemperature_k = 5790", "yellow-dwarf", "G2V"),
        ("temperature_k = 900", "brown-dwarf", "T6"),
        ("temperature_k = 4300", "orange-dwarf", "K6V"),
        ("luminosity_sun = 0.002", "red-dwarf", "V"),
        ("class = 'F'", "yellow-white-dwarf", "V"),
    ] {
        for_each_seed(keys, |System { star, .. }| {
            assert_eq!(star.type_id(), expected, "{keys}");
            assert!(star.spectral_type().to_string().ends_with(size), "{keys}: {star:?}");
        });
    }
}

#[test]
fn a_blank_star_is_weighed_against_the_others() {
    for keys in ["mass_sun = 0.15\ncompanions = [{}, {}]", "companions = [{ mass_sun = 3 }]"] {
        for_each_seed(keys, |system| {
            assert!(
                system.companions.iter().all(|it| it.mass_sun <= system.star.mass_sun),
                "{system:?}"
            );
        });
    }
}

#[test]
fn every_blueprint_gets_a_body_that_it_suits() {
    let blueprints = try_world(&Settings::new(0), "").unwrap();
    for id in blueprints.tables().keys(&["blueprint"]) {
        let suits = |key: &str| blueprints.tables().contains(&["blueprint", id, "suits", key]);
        assert!(suits("gaseous"));
        for_each_seed(&format!("planets = [{{}}, {{ blueprint = '{id}' }}, {{}}]"), |system| {
            let body = &system.planets[1];
            assert!(crate::never::look_suits(body), "{body:?}");
            assert!(body.temperature_k >= body.equilibrium_temperature_k, "{body:?}");
            assert_apart(&system.planets);
        });
    }
}

#[test]
fn a_terran_body_gets_the_light_for_a_mild_sea() {
    for keys in [
        "type = 'yellow-dwarf'\nplanets = [{ blueprint = 'terran' }]",
        "planets = [{}, {}, {}, { blueprint = 'terran' }, { blueprint = 'terran' }]",
        "planets = [{ blueprint = 'terran', semi_major_axis_au = 1 }]",
        "mass_sun = 1\nplanets = [{ moons = [{}, { blueprint = 'terran' }] }]",
    ] {
        for_each_seed(keys, |system| {
            let mut terrans =
                Vec::from_iter(system.bodies().filter(|it| it.blueprint == "terran")).into_iter();
            let is_sunlit =
                |it: &Body<'_>| (0.1..1.3).contains(&it.environment.unwrap().sunlight_earth);
            assert!(terrans.clone().count() > 0 && terrans.all(is_sunlit), "{keys}: {system:?}");
            assert!(system.bodies().all(crate::never::look_suits), "{keys}: {system:?}");
        });
    }
    let message =
        refusal("mass_sun = 1\nplanets = [{ blueprint = 'terran', semi_major_axis_au = 0.05 }]");
    assert!(message.contains("it.1 is too hot for the `terran` blueprint"), "{message}");
}

#[test]
fn an_orbit_suits_a_given_climate() {
    for_each_seed(
        "planets = [{ temperature_k = 700 }, { ocean_fraction = 0.5 }, { temperature_k = 60 }]",
        |system| {
            let [hot, wet, cold] = &system.planets[..] else { panic!() };
            assert!(
                hot.equilibrium_temperature_k > 150.0 && hot.equilibrium_temperature_k < 760.0,
                "{hot:?}"
            );
            assert!(!wet.gaseous && (255.0..647.0).contains(&wet.temperature_k), "{wet:?}");
            assert!(cold.equilibrium_temperature_k < 66.0, "{cold:?}");
        },
    );
}

#[test]
fn a_mass_and_a_radius_show_what_a_planet_is_made_of() {
    let planet = |km: u32, au: f64| {
        format!("{{ mass_kg = 3e25, radius_km = {km}, semi_major_axis_au = {au} }}")
    };
    let keys = format!("mass_sun = 1\nplanets = [{}, {}]", planet(9800, 0.2), planet(17000, 0.5));
    for_each_seed(&keys, |System { planets, .. }| {
        assert!(!planets[0].gaseous && planets[1].gaseous, "{planets:?}");
    });
}

#[test]
fn air_gravity_and_life_show_what_sort_of_world_is_meant() {
    let earth = "atmosphere = { N = 0.76, O = 0.23 }, gravity_m_s2 = 9.8";
    let keys = format!(
        "type = 'yellow-dwarf'\nplanets = [{{ air = 'none' }}, {{ air = 'thick-carbon-dioxide' }}, {{ {earth} }}]"
    );
    for_each_seed(&keys, |System { planets, .. }| {
        assert!(planets.iter().all(|planet| !planet.gaseous), "{planets:?}");
        let home = &planets[2];
        assert!(home.in_habitable_zone && home.environment.unwrap().biosphere > 0.0, "{home:?}");
        assert_near(pcg_astro::planet::gravity_m_s2(home.mass_kg, home.radius_km), 9.8, 1e-9);
        assert!((3000.0..9000.0).contains(&home.density_kg_m3()), "{home:?}");
    });
    for_each_seed("planets = [{ habitability = 0.95 }]", |System { planets, .. }| {
        assert_eq!(planets[0].environment.unwrap().air, Some("nitrogen-oxygen"));
        assert!((270.0..310.0).contains(&planets[0].temperature_k), "{planets:?}");
    });
    let endor = "planets = [{ gaseous = true, moons = [{ blueprint = 'terran', air = 'nitrogen-oxygen' }] }]";
    for_each_seed(&format!("mass_sun = 1\n{endor}"), |System { planets, .. }| {
        assert!(planets[0].moons[0].radius_km > 3000.0, "{planets:?}");
    });
}

#[test]
fn seas_and_a_year_are_held_to_physics() {
    let message =
        refusal("mass_sun = 1\nplanets = [{ ocean_fraction = 0.7, semi_major_axis_au = 0.05 }]");
    assert!(message.contains("it.1 is too hot for its seas"), "{message}");
    for_each_seed("planets = [{ year_days = 365.25, semi_major_axis_au = 1 }]", |system| {
        assert_near(system.star.mass_sun, 1.0, 1e-3);
    });
    let pair = "mass_sun = 0.69\ncompanions = [{ mass_sun = 0.2, year_days = 41.08, eccentricity = 0.16 }]";
    for_each_seed(
        &format!("{pair}\nplanets = [{{ blueprint = 'terran' }}]"),
        |System { planets, .. }| {
            assert!((0.62..1.0).contains(&planets[0].orbit.semi_major_axis_au), "{planets:?}");
        },
    );
}

#[test]
fn a_body_with_no_fitting_look_is_reported_and_gets_the_nearest() {
    let world = try_world(&Settings::new(42), "blueprint.lava.remove = true").unwrap();
    let gaps = world.look_gaps(3000);
    assert!(gaps.iter().map(|gap| gap.count).sum::<u64>() > 100);
    let is_cold =
        |gap: &pcg_gen::LookGap| ["hydrocarbon", "frost", "gas-giant"].contains(&&*gap.blueprint);
    assert!(!gaps.iter().any(|gap| is_cold(gap) && gap.count > 2), "{gaps:?}");
}

#[test]
fn a_forced_climate_outlasts_an_edit() {
    let keys = "mass_sun = 1\nplanets = [{ blueprint = 'terran', semi_major_axis_au = 30 }]";
    let mut world = try_world(&Settings::new(1), &pack(keys)).unwrap();
    world.edit(&"it.1".parse().unwrap(), &Edit::new().set("day_hours", 20.0)).unwrap();
    assert!(crate::never::look_suits(&system_of(&world).planets[0]));
}

#[test]
fn moons_stay_outside_rings_and_inside_the_hill_sphere() {
    let rings = "rings = [{ inner_km = 75000, outer_km = 330000, opacity = 0.9 }]";
    for moons in ["", ", moons = [{}, {}, {}]"] {
        let keys = format!(
            "mass_sun = 1\nplanets = [{{ kind = 'gas-giant', radius_km = 60000, {rings}{moons} }}]"
        );
        for_each_seed(&keys, |system| {
            let moons = &system.planets[0].moons;
            assert!(
                moons.iter().all(|moon| moon.orbit.periapsis_au() * AU_KM > 330_000.0),
                "{moons:?}"
            );
        });
    }
    let crowd = |au: f64| {
        format!(
            "mass_sun = 1\nplanets = [{{ mass_kg = 6e24, semi_major_axis_au = {au}, moons = [{{}}, {{}}, {{}}, {{}}] }}]"
        )
    };
    for_each_seed(&crowd(0.1), |system| {
        let planet = &system.planets[0];
        let hill_au = planet.orbit.periapsis_au() * cbrt(planet.mass_kg / (3.0 * SUN_MASS_KG));
        assert!(planet.moons.iter().all(|moon| moon.orbit.apoapsis_au() < 0.5 * hill_au));
        assert_apart(&planet.moons);
    });
    let message = refusal(&crowd(0.012));
    assert!(message.contains("no orbit was found for it.1.1"), "{message}");
}

#[test]
fn planets_keep_clear_of_given_belts_and_of_an_eccentric_giant() {
    let belts =
        "mass_sun = 1\nbelts = [{ kind = 'rock', inner_au = 0.3, outer_au = 1.5, mass_kg = 1e21 }]";
    for planets in ["", "planets = [{}, {}, {}, {}]"] {
        for_each_seed(&format!("{belts}\n{planets}"), |system| {
            let is_clear =
                |it: &Body<'_>| it.orbit.apoapsis_au() < 0.3 || it.orbit.periapsis_au() > 1.5;
            assert!(system.planets.iter().all(is_clear), "{system:?}");
        });
    }
    let giant = "{ mass_kg = 7.9e27, year_days = 111.4, eccentricity = 0.93 }";
    for_each_seed(&format!("mass_sun = 1\nplanets = [{giant}, {{}}, {{}}]"), |it| {
        assert_apart(&it.planets)
    });
}

#[test]
fn a_planet_and_a_companion_may_differ_by_one_capital() {
    for companion in ["name = 'Vesper B'", ""] {
        let keys = format!(
            "name = 'Vesper'\ncompanions = [{{ {companion} }}]\nplanets = [{{ name = 'Vesper b' }}, {{ name = 'Vesper c' }}]"
        );
        let world = try_world(&Settings::new(1), &pack(&keys)).unwrap();
        let member = |name: &str| world.resolve(&name.parse().unwrap()).unwrap().1;
        assert_eq!(member("vesper b"), Member::Planet(1));
        assert_eq!(member("VESPER B"), Member::Companion(1));
        assert_eq!(member("VESPER C"), Member::Planet(2));
        assert_eq!(member("Vesper B.1"), Member::CompanionPlanet(1, 1));
    }
}

#[test]
fn angles_wrap_and_open_orbits_are_explained() {
    for_each_seed("planets = [{ mean_anomaly_deg = 368.81 }]", |system| {
        assert_near(system.planets[0].orbit.mean_anomaly_deg, 8.81, 1e-9);
    });
    for keys in ["eccentricity = 1.2", "semi_major_axis_au = -1.27"] {
        assert!(
            refusal(&format!("planets = [{{ {keys} }}]")).contains("open orbits are not supported")
        );
    }
    assert!(
        refusal("planets = [{ eccentricity = -0.1 }]").contains("at least 0 and at most 0.999")
    );
}

#[test]
fn a_system_that_breaks_the_separation_is_reported() {
    let spaced = "[galaxy.spiral]\nstars = 200\nmin_separation_ly = 1500\n";
    let [x, y, z] = try_world(&Settings::new(42), spaced).unwrap().star(34).unwrap().position_ly;
    let crowdings = |ly: f64| {
        let pack = format!("{spaced}[system.relay]\nposition_ly = [{x}, {}, {z}]", y + ly);
        try_world(&Settings::new(42), &pack).unwrap().crowdings()
    };
    assert!(crowdings(100.0)[0].to_string().starts_with("relay is 100 ly from 34"));
    assert_eq!(crowdings(1e6), []);
}

#[test]
fn a_replaced_star_that_is_only_named_keeps_its_system() {
    let [plain, named] = ["", "system.it = { replaces = 4, data.flag = true }"]
        .map(|pack| json(&try_world(&Settings::new(42), pack).unwrap().system(4).unwrap()));
    assert_eq!(
        (&plain["planets"], &plain["companions"]),
        (&named["planets"], &named["companions"])
    );
}

#[test]
fn real_systems_are_as_published() {
    let tables =
        World::new(&Settings::new(0), &[Pack::shipped("real-systems")]).unwrap().tables().clone();
    for seed in 1..=SEEDS {
        let world = World::from_tables(&Settings::new(seed), tables.clone()).unwrap();
        let find = |name: &str| {
            let (id, member) = world.resolve(&name.parse().unwrap()).unwrap();
            let system = world.system(id).unwrap();
            let body = system.bodies().find(|body| body.member() == member).unwrap().clone();
            (*system.sun_of(&body), body)
        };
        // Published light, which the pack does not give.
        for (name, sunlight_earth) in [
            ("TRAPPIST-1 e", 0.646),
            ("Proxima Centauri b", 0.65),
            ("55 Cancri e", 2600.0),
            ("Kepler-16 b", 0.31),
        ] {
            assert_near(find(name).1.environment.unwrap().sunlight_earth, sunlight_earth, 0.08);
        }
        assert!(
            find("TRAPPIST-1 e").1.in_habitable_zone && !find("TRAPPIST-1 c").1.in_habitable_zone
        );
        assert!(find("TRAPPIST-1 b").1.environment.unwrap().tidally_locked);
        assert_near(find("Kepler-16 b").1.orbit.semi_major_axis_au, 0.7048, 0.002);
        assert!(find("Kepler-16 b").1.host_mass_sun.is_some());
        assert_eq!(find("55 Cancri e").1.blueprint, "lava");
        assert!(find("HD 80606 b").1.gaseous && find("55 Cancri b").1.gaseous);
        let (proxima, planet) = find("Proxima Centauri b");
        assert!(planet.in_habitable_zone && proxima.class() == "M");
        assert_eq!(proxima.evolution.unwrap().stage, Stage::MainSequence);
        assert_eq!(world.resolve(&"55 Cancri B".parse().unwrap()).unwrap().1, Member::Companion(1));
    }
}
