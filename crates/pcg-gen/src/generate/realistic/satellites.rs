//! A planet's rings and moons, between its surface and a share of its Hill sphere.

use pcg_astro::constants::{AU_KM, EARTH_MASS_KG};
use pcg_astro::planet::volume_m3;
use pcg_astro::stability::{hill_radius_au_by, roche_limit};
use pcg_core::{Draw, Interval, Label};

use super::Realistic;
use super::bulk::{Bulk, Chain};
use super::finish::Surroundings;
use super::host::Host;
use super::kinds::Slot;
use super::rules::MoonPlane;
use super::stars::overlap;
use crate::records::{Body, Ring};
use crate::tables::Catalog;

const RINGS: Label = Label::new("rings");
const MOONS: Label = Label::new("moons");
const MOON: Label = Label::new("moon");

impl Realistic {
    /// A planet that already has rings keeps them.
    pub(super) fn add_satellites<'w>(
        &'w self,
        catalog: &'w Catalog,
        bulk: &Bulk<'_>,
        host: &Host,
        planet: &mut Body<'w>,
    ) {
        // The tides that stop a planet's spin also drag its satellites down.
        if planet.environment.is_none_or(|known| known.turns_per_orbit.is_some()) {
            return;
        }
        let rules = &self.rules.satellites;
        let outermost_au = rules.hill_share
            * hill_radius_au_by(self.maths(), &bulk.orbit, bulk.mass_kg, host.mass_kg());
        if planet.rings.is_empty() {
            planet.rings.extend(self.ring(bulk).filter(|it| it.outer_km < outermost_au * AU_KM));
        }
        let Some(moons) = &bulk.kind.moons else { return };

        let innermost_km = (planet.rings.iter().map(|ring| ring.outer_km))
            .fold(self.rules.orbits.clearance * bulk.radius_km, f64::max);
        let room_au = Interval::new(innermost_km / AU_KM, outermost_au);
        let mut chain = Chain { host_mass_kg: bulk.mass_kg, room_au, last: None };
        let mass_earth = bulk.mass_kg / EARTH_MASS_KG;
        let masses_earth =
            Interval::new(moons.mass_ratio.min * mass_earth, moons.mass_ratio.max * mass_earth);
        let distance_au = bulk.orbit.semi_major_axis_au;
        let slot = Slot {
            is_moon: true,
            distance_au,
            period_days: bulk.orbit.period_days,
            heaviest_earth: masses_earth.max,
        };
        let surroundings = Surroundings { host, distance_au, planet: Some(bulk) };

        let mut axis = None;
        let mut layout = bulk.seed.child(MOONS).stream();
        let mut next_au =
            moons.first_orbit_radii.by_ratio(self.maths(), layout.unit()) * bulk.radius_km / AU_KM;
        for at in 0..layout.int(moons.count.min as i64..=moons.count.max as i64) {
            let (seed, spacing) = (
                bulk.seed.derive(MOON, at as u64),
                rules.spacing.by_ratio(self.maths(), layout.unit()),
            );
            let kind = self.kinds.pick(seed, host, &slot);
            if let Some((kind, masses_earth)) =
                kind.and_then(|kind| Some((kind, overlap(kind.mass_earth, masses_earth)?)))
            {
                let mut moon = self.draw_bulk(seed, kind, masses_earth);
                if self.place(
                    &mut moon,
                    &mut chain,
                    next_au,
                    |_| host.sunlight_earth(distance_au),
                    host.age_gyr,
                ) {
                    next_au = moon.orbit.semi_major_axis_au;
                    let axis = *axis.get_or_insert_with(|| self.axis_of_moons(planet));
                    moon.orbit = axis.map_or(moon.orbit, |axis| moon.orbit.about_axis(axis));
                    let member = planet.member.satellite(planet.moons.len() as u32 + 1);
                    let body = planet.moons.add(planet.source, planet.star_id, member, seed);
                    self.finish_generated(catalog, &moon, &surroundings, body);
                }
            }
            next_au *= spacing;
        }
    }

    /// The axis about which a planet's moons orbit, if that is not Y.
    pub(super) fn axis_of_moons(&self, planet: &Body<'_>) -> Option<[f64; 3]> {
        (self.rules.satellites.method == MoonPlane::Equatorial).then(|| planet.spin_axis())
    }

    /// A ring lies within the Roche limit, where its particles cannot gather into a moon.
    fn ring(&self, planet: &Bulk<'_>) -> Option<Ring> {
        let rules = &self.rules.satellites;
        let mut stream = planet.seed.child(RINGS).stream();
        if !stream.chance(planet.kind.ring_chance) {
            return None;
        }
        let inner_km = planet.radius_km * rules.ring_inner_radii.at(stream.unit());
        let limit_km = roche_limit(1.0, rules.ring_density_kg_m3 * volume_m3(1.0), planet.mass_kg);
        let outer_km = Interval::new(inner_km, limit_km).at(rules.ring_reach.at(stream.unit()));
        (inner_km < outer_km).then(|| Ring {
            inner_km,
            outer_km,
            opacity: rules.ring_opacity.at(stream.unit()),
        })
    }
}
