//! The tracks of dwarfs and the radii of gaseous planets, against bodies that have been measured.

use pcg_astro::constants::EARTH_RADIUS_KM;
use pcg_astro::interior::{self, MakeUp};
use pcg_astro::main_sequence::{self, Photosphere, lifetime_gyr};
use pcg_astro::tracks::{dwarf, mass_at};
use pcg_astro::{envelope, star};
use pcg_core::Interval;
use proptest::prelude::*;

#[track_caller]
fn assert_near(value: f64, real: f64, tolerance: f64) {
    assert!((value / real - 1.0).abs() <= tolerance, "{value} is not within {tolerance} of {real}");
}

fn masses_sun() -> impl Iterator<Item = f64> {
    (0..=1000).map(|step| Interval::new(0.07, 150.0).log_at(f64::from(step) / 1000.0))
}

#[test]
fn the_sun_is_right_today_and_was_fainter_at_birth() {
    let sun = dwarf(1.0, 0.0, 4.57 / lifetime_gyr(1.0, 0.0));
    assert_near(sun.radius_sun, 1.0, 0.005);
    assert_near(sun.temperature_k, 5772.0, 0.002);
    assert_near(sun.luminosity_sun, 1.0, 0.01);
    assert_near(dwarf(1.0, 0.0, 0.0).luminosity_sun, 0.7, 0.03);
}

#[test]
fn nearby_stars_have_their_sizes() {
    // Mass, [Fe/H], age, radius and kelvin: Proxima, Alpha Centauri B and A, Procyon and Sirius.
    for (mass, metals, age_gyr, radius, kelvin) in [
        (0.122, 0.0, 5.3, 0.154, 2992.0),
        (0.909, 0.23, 5.3, 0.859, 5260.0),
        (1.079, 0.23, 5.3, 1.218, 5790.0),
        (1.48, 0.0, 1.9, 2.04, 6530.0),
        (2.06, 0.0, 0.24, 1.71, 9845.0),
    ] {
        let found = dwarf(mass, metals, age_gyr / lifetime_gyr(mass, metals));
        assert_near(found.radius_sun, radius, 0.07);
        assert_near(found.temperature_k, kelvin, 0.08);
    }
}

#[test]
fn heavier_dwarfs_are_hotter_and_older_ones_larger_and_brighter() {
    for step in 0..20 {
        let [now, later] = [step, step + 1].map(|step| f64::from(step) / 20.0);
        for (mass, heavier) in masses_sun().zip(masses_sun().skip(1)) {
            for spent in [now, later] {
                let [light, heavy] = [mass, heavier].map(|mass| dwarf(mass, 0.0, spent));
                assert!(heavy.temperature_k > light.temperature_k, "{mass} at {spent}");
                assert!(heavy.luminosity_sun > light.luminosity_sun, "{mass} at {spent}");
            }
            let [young, old] = [now, later].map(|spent| dwarf(mass, 0.0, spent));
            assert!(old.radius_sun > young.radius_sun, "{mass} at {now}");
            assert!(old.luminosity_sun > young.luminosity_sun, "{mass} at {now}");
        }
    }
}

#[test]
fn a_track_ends_where_the_subgiants_begin() {
    for mass in masses_sun().filter(|&mass| mass > 0.7) {
        for (metals, tolerance) in [(0.0, 0.01), (-1.0, 0.08), (0.4, 0.04)] {
            let end = Photosphere::from(dwarf(mass, metals, 1.0));
            let start = main_sequence::dwarf(mass, f64::INFINITY, metals);
            assert_near(end.radius_sun, start.radius_sun, tolerance);
            assert_near(end.temperature_k, start.temperature_k, tolerance);
        }
    }
}

#[test]
fn tracks_are_flat_beyond_their_ends() {
    assert_eq!(dwarf(0.01, -5.0, -1.0), dwarf(0.07, -1.2, 0.0));
    assert_eq!(dwarf(1000.0, 0.0, f64::INFINITY), dwarf(150.0, 0.0, 1.0));
    assert_eq!([0.0, 1e6].map(|kelvin| mass_at(kelvin, 0.0, 0.5)), [0.07, 150.0]);
}

#[test]
fn the_outer_planets_have_their_radii() {
    // Mass in Earths, water, envelope, sunlight and mean radius in km, from Jupiter to Neptune.
    for (mass, water, envelope, sunlight, real_km, tolerance) in [
        (317.8, 0.5, 0.92, 0.037, 69_911.0, 0.01),
        (95.2, 0.5, 0.75, 0.011, 58_232.0, 0.01),
        (14.54, 0.6, 0.1, 0.0027, 25_362.0, 0.02),
        (17.15, 0.6, 0.1, 0.0011, 24_622.0, 0.04),
    ] {
        let make_up = MakeUp { iron: 0.3, water, envelope };
        let radius = envelope::radius_earth(mass, make_up, sunlight, 4.57);
        assert_near(radius * EARTH_RADIUS_KM, real_km, tolerance);
    }
}

#[test]
fn hot_giants_are_inflated() {
    // Mass in Earths, kelvin at albedo 0, and radius in Earths, from the Open Exoplanet Catalogue.
    for (mass, kelvin, radius) in [
        (82.6, 964.0, 11.85),   // WASP-69 b
        (176.1, 812.0, 10.67),  // WASP-80 b
        (376.9, 1634.0, 14.81), // WASP-4 b
        (292.4, 2182.0, 20.51), // WASP-76 b
        (376.0, 2358.0, 20.25), // WASP-121 b
        (874.0, 2453.0, 15.86), // KELT-16 b
    ] {
        let ratio: f64 = kelvin / 278.33;
        let make_up = MakeUp { iron: 0.3, water: 0.5, envelope: 0.9 };
        let sunlight = ratio * ratio * ratio * ratio;
        assert_near(envelope::radius_earth(mass, make_up, sunlight, 4.0), radius, 0.2);
    }
}

proptest! {
    #[test]
    fn a_temperature_gives_back_its_mass(
        size in 0.0..1.0, metals in -3.0..0.6, spent in 0.0..=1.0,
    ) {
        let mass = Interval::new(0.07, 150.0).log_at(size);
        let found = dwarf(mass, metals, spent);
        assert_near(mass_at(found.temperature_k, metals, spent), mass, 1e-9);
        assert_near(star::temperature_k(found.radius_sun, found.luminosity_sun), found.temperature_k, 1e-12);
    }

    #[test]
    fn gas_and_heat_never_shrink_a_planet(
        size in 0.0..1.0, water in 0.0..0.7, gas in 0.0..1.0, light in 0.0..1.0, age in 0.0..13.0,
    ) {
        let mass = Interval::new(0.01, 4000.0).log_at(size);
        let share = Interval::new(1e-6, 0.999).log_at(gas);
        let light = Interval::new(1e-6, 1e5).log_at(light);
        let make_up = |envelope| MakeUp { iron: 0.3, water, envelope };
        let radius = |share, light| envelope::radius_earth(mass, make_up(share), light, age);
        let bare = |mass| envelope::radius_earth(mass, make_up(0.0), light, age);
        prop_assert!((bare(mass) / interior::solid_radius_earth(mass, 0.3, water) - 1.0).abs() < 1e-13);
        prop_assert!(radius(share, light) > bare(mass * (1.0 - share)));
        prop_assert!(radius(share, 2.0 * light) >= radius(share, light) - 1e-12);
        prop_assert!(radius(share, light) < 21.0);
    }
}
