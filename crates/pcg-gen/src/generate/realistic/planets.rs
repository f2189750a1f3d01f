//! A system's planets: a chain in each zone, each body as far out as stability needs.

use pcg_astro::constants::EARTH_MASS_KG;
use pcg_astro::orbit::{period_days, semi_major_axis_au};
use pcg_core::{Draw, Interval, Label, Seed, SeldomSort, Stream};

use super::Realistic;
use super::bulk::{Bulk, Chain};
use super::draws::middling;
use super::finish::Surroundings;
use super::host::Host;
use super::kinds::Slot;
use super::rules::{MAX_ZONES, Zone};
use crate::records::{Bodies, Member, Star};
use crate::tables::Catalog;

const ZONE: Label = Label::new("zone");
pub(super) const PLANET: Label = Label::new("planet");

/// A zone that has planets in this system.
pub(super) struct Filled<'a> {
    pub zone: &'a Zone,
    pub seed: Seed,
    pub stream: Stream,
    pub start_au: f64,
}

impl Realistic {
    pub(super) fn add_planets<'w>(
        &'w self,
        catalog: &'w Catalog,
        star: &Star<'w>,
        host: &Host,
        planets: &mut Bodies<'w>,
    ) {
        let mut chain = Chain { host_mass_kg: host.mass_kg(), room_au: host.room_au, last: None };
        let mut next_au: f64 = 0.0;
        for Filled { zone, seed, mut stream, start_au } in
            self.zones(star, host).into_iter().flatten()
        {
            next_au = next_au.max(start_au);
            for slot in 0..stream.int(zone.count.min as i64..=zone.count.max as i64) {
                let mut spacing = zone.spacing.log_at(stream.unit());
                // A slot that a swollen star or a companion forbids is lost, not moved.
                if let Some(bulk) =
                    self.place_planet(seed.derive(PLANET, slot as u64), host, &mut chain, next_au)
                {
                    (next_au, spacing) =
                        (bulk.orbit.semi_major_axis_au, spacing.max(bulk.kind.clears));
                    let member = Member::Planet(planets.len() as u32 + 1);
                    let planet = planets.add(star.source, star.id, member, bulk.seed);
                    let surroundings = Surroundings { host, distance_au: next_au, planet: None };
                    self.finish_generated(catalog, &bulk, &surroundings, planet);
                    planet.host_mass_sun = host.is_multiple.then_some(host.mass_sun);
                    self.add_satellites(catalog, &bulk, host, planet);
                }
                next_au *= spacing;
            }
        }
    }

    /// The zones that have planets, from the innermost out.
    pub(super) fn zones(&self, star: &Star<'_>, host: &Host) -> [Option<Filled<'_>>; MAX_ZONES] {
        let mut zones = self.rules.zones.values().zip(&self.zone_labels).map(|(zone, &label)| {
            let seed = star.seed.child(ZONE).child(label);
            let mut stream = seed.stream();
            if !stream.chance(zone.chance) {
                return None;
            }
            let (period, distance) = (middling(&mut stream), stream.unit());
            let by_period_au = zone.first_period_days.map_or(0.0, |days| {
                semi_major_axis_au(days.by_ratio(self.maths(), period), host.mass_kg())
            });
            let by_frost_au = zone
                .first_frost_lines
                .map_or(0.0, |lines| lines.by_ratio(self.maths(), distance) * host.frost_line_au);
            Some(Filled { zone, seed, stream, start_au: by_period_au.max(by_frost_au) })
        });
        let mut filled = std::array::from_fn(|_| zones.next().flatten());
        let start_au = |zone: &Option<Filled<'_>>| zone.as_ref().map_or(0.0, |zone| zone.start_au);
        filled[..self.zone_labels.len()]
            .seldom_sort_by(|one, other| start_au(one).total_cmp(&start_au(other)));
        filled
    }

    fn place_planet(
        &self,
        seed: Seed,
        host: &Host,
        chain: &mut Chain,
        distance_au: f64,
    ) -> Option<Bulk<'_>> {
        if !host.room_au.contains(distance_au) {
            return None;
        }
        let slot = Slot {
            is_moon: false,
            distance_au,
            period_days: period_days(distance_au, host.mass_kg()),
            heaviest_earth: self.rules.orbits.heaviest_share * host.mass_kg() / EARTH_MASS_KG,
        };
        let kind = self.kinds.pick(seed, host, &slot)?;
        let masses_earth =
            Interval::new(kind.mass_earth.min, kind.mass_earth.max.min(slot.heaviest_earth));
        let mut bulk = self.draw_bulk(seed, kind, masses_earth);
        bulk.orbit.eccentricity *= self.tidal_rounding(slot.period_days);
        let fits =
            self.place(&mut bulk, chain, distance_au, |au| host.sunlight_earth(au), host.age_gyr);
        fits.then_some(bulk)
    }
}
