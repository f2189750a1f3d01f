//! A body's bulk and orbit, which are settled before anything else about it.

use pcg_astro::climate::jeans_parameter;
use pcg_astro::constants::{AU_KM, EARTH_MASS_KG, EARTH_RADIUS_KM};
use pcg_astro::envelope;
use pcg_astro::interior::{self, MakeUp};
use pcg_astro::orbit::{Orbit, period_days};
use pcg_astro::planet::{equilibrium_temperature_k, escape_speed_km_s, volume_m3};
use pcg_astro::stability::{next_orbit_au_by, roche_limit};
use pcg_core::{Draw, Interval, Label, Seed, math};

use super::Realistic;
use super::draws::oriented;
use super::kinds::Kind;

const BULK: Label = Label::new("bulk");
const ORBIT: Label = Label::new("orbit");

/// How many times heat may halve an envelope.
const MOST_STRIPPINGS: u32 = 8;

/// A little over the factor in `roche_limit`.
const SAFE_ROCHE_FACTOR: f64 = 2.5;

/// A body's mass, size, make-up and orbit.
pub(super) struct Bulk<'w> {
    pub seed: Seed,
    pub kind: &'w Kind,
    pub mass_kg: f64,
    pub make_up: MakeUp,
    pub orbit: Orbit,
    pub radius_km: f64,
}

/// The orbits round one star or planet, filled outward.
pub(super) struct Chain {
    pub host_mass_kg: f64,
    pub room_au: Interval,
    /// The orbit and mass of the last body placed.
    pub last: Option<(Orbit, f64)>,
}

impl Realistic {
    /// Draws a body's mass from `masses_earth`, its make-up, and its orbit's shape.
    pub(super) fn draw_bulk<'w>(
        &self,
        seed: Seed,
        kind: &'w Kind,
        masses_earth: Interval,
    ) -> Bulk<'w> {
        self.draw_sized_bulk(seed, kind, masses_earth, None)
    }

    /// As `draw_bulk`. A `size` says how far through those masses it is.
    pub(super) fn draw_sized_bulk<'w>(
        &self,
        seed: Seed,
        kind: &'w Kind,
        masses_earth: Interval,
        size: Option<f64>,
    ) -> Bulk<'w> {
        let mut stream = seed.child(BULK).stream();
        let [own_size, iron, water, gas] = std::array::from_fn(|_| stream.unit());
        let size = size.unwrap_or(own_size);
        let gas = math::lerp(gas, size, self.rules.make_up.envelope_follows_mass);
        let make_up = MakeUp {
            iron: kind.iron_fraction.at(iron),
            water: kind.water_fraction.by_ratio(self.maths(), water),
            envelope: kind.envelope_fraction.map_or(0.0, |range| range.by_ratio(self.maths(), gas)),
        };
        let mut stream = seed.child(ORBIT).stream();
        let inclination_deg =
            (self.rules.orbits.inclination_deg * stream.normal()).abs().min(180.0);
        let mut orbit = oriented(inclination_deg, &mut stream);
        let roundness = stream.unit();
        orbit.eccentricity = kind.eccentricity.at(match self.is_surveyed() {
            // The least of three is Beta(1, 3), close to what Kipping 2013 found for giants.
            true => roundness.min(stream.unit()).min(stream.unit()),
            false => roundness * roundness,
        });
        let mass_kg = self.maths().log_at(masses_earth, size) * EARTH_MASS_KG;
        Bulk { seed, kind, mass_kg, make_up, orbit, radius_km: 0.0 }
    }

    /// Puts a body at `wanted_au`, or as near outside it as is stable, and gives it its radius.
    ///
    /// Returns whether it fits. `sunlight_earth` gives the starlight at a distance.
    pub(super) fn place(
        &self,
        bulk: &mut Bulk<'_>,
        chain: &mut Chain,
        wanted_au: f64,
        sunlight_earth: impl Fn(f64) -> f64,
        age_gyr: f64,
    ) -> bool {
        let Some(stable_au) = self.stable_au(bulk, chain) else { return false };
        let distance_au = wanted_au.max(stable_au);
        let fits = self.settle(bulk, chain, distance_au, sunlight_earth(distance_au), age_gyr);
        if fits {
            chain.last = Some((bulk.orbit, bulk.mass_kg));
        }
        fits
    }

    /// The smallest orbit that a body could keep outside the last of a chain, if any.
    pub(super) fn stable_au(&self, bulk: &Bulk<'_>, chain: &Chain) -> Option<f64> {
        chain.last.map_or(Some(0.0), |(inner, inner_kg)| {
            let mass_ratio = (inner_kg + bulk.mass_kg) / chain.host_mass_kg;
            let spacing = self.rules.orbits.hill_spacing;
            next_orbit_au_by(self.maths(), &inner, bulk.orbit.eccentricity, mass_ratio, spacing)
        })
    }

    /// Puts a body at a distance and gives it its radius. Returns whether the chain has room for it.
    pub(super) fn settle(
        &self,
        bulk: &mut Bulk<'_>,
        chain: &Chain,
        distance_au: f64,
        sunlight_earth: f64,
        age_gyr: f64,
    ) -> bool {
        bulk.orbit.semi_major_axis_au = distance_au;
        bulk.orbit.period_days = period_days(distance_au, chain.host_mass_kg + bulk.mass_kg);
        self.size(bulk, sunlight_earth, age_gyr);
        if let Some(rules) = &self.rules.systems {
            self.wear(rules, bulk, chain.host_mass_kg, (sunlight_earth, age_gyr));
        }

        let radius_au = bulk.radius_km / AU_KM;
        let nearest_au = bulk.orbit.periapsis_au();
        // Most lie far outside the Roche limit, which their cubes show with no slow root.
        let radii = nearest_au / (SAFE_ROCHE_FACTOR * self.rules.orbits.clearance * radius_au);
        let roche_au = || roche_limit(radius_au, bulk.mass_kg, chain.host_mass_kg);
        let is_whole = radii * radii * radii * bulk.mass_kg > chain.host_mass_kg
            || nearest_au > self.rules.orbits.clearance * roche_au();
        is_whole
            && nearest_au > chain.room_au.min + radius_au
            && bulk.orbit.apoapsis_au() + radius_au < chain.room_au.max
    }

    /// Sets the radius, after heat has stripped whatever envelope the body cannot hold.
    pub(super) fn size(&self, bulk: &mut Bulk<'_>, sunlight_earth: f64, age_gyr: f64) {
        let rules = &self.rules.make_up;
        let heat_k = equilibrium_temperature_k(sunlight_earth, 1.0, 0.0, 1.0);
        let mass_earth = bulk.mass_kg / EARTH_MASS_KG;
        let radius_earth =
            if self.is_surveyed() { envelope::radius_earth } else { interior::radius_earth };
        for strippings in 0.. {
            bulk.radius_km =
                EARTH_RADIUS_KM * radius_earth(mass_earth, bulk.make_up, sunlight_earth, age_gyr);
            let escape_km_s = escape_speed_km_s(bulk.mass_kg, bulk.radius_km);
            let grip = jeans_parameter(escape_km_s, self.chemistry.envelope().molar_mass_g, heat_k);
            if bulk.make_up.envelope == 0.0 || grip >= rules.envelope_jeans {
                break;
            }
            bulk.make_up.envelope *= if strippings < MOST_STRIPPINGS { 0.5 } else { 0.0 };
        }
        let density_kg_m3 = bulk.mass_kg / volume_m3(bulk.radius_km);
        if !rules.density_kg_m3.contains(density_kg_m3) {
            bulk.radius_km *= math::cbrt(density_kg_m3 / rules.density_kg_m3.clamp(density_kg_m3));
        }
    }

    /// What tides multiply an eccentricity by, in an orbit with this year.
    pub(super) fn tidal_rounding(&self, period_days: f64) -> f64 {
        let ratio = (period_days / self.rules.orbits.rounded_within_days).min(1.0);
        ratio * ratio
    }
}
