//! The surveyed method's planets: in each zone a family, alike in kind and size.

use pcg_astro::constants::EARTH_MASS_KG;
use pcg_astro::orbit::{period_days, semi_major_axis_au};
use pcg_core::math::quick;
use pcg_core::{Draw, Interval, Label, Seed};

use super::Realistic;
use super::bulk::{Bulk, Chain};
use super::draws::middling;
use super::finish::Surroundings;
use super::host::Host;
use super::kinds::Slot;
use super::planets::{Filled, PLANET};
use super::survey_rules::SurveyRules;
use crate::records::{Bodies, Body, Star};
use crate::tables::Catalog;

const ULTRA_SHORT: Label = Label::new("ultra-short");
const KIN: Label = Label::new("kin");

/// The most that `count_by_star` multiplies by, which bounds a system's cost.
const MOST_RICHNESS: f64 = 4.0;

/// No two planets pass closer than this many mutual Hill radii, which clears Gladman's 2 sqrt 3.
pub(crate) const CLOSEST_HILL_RADII: f64 = 3.6;

/// What is wanted of the next planet.
struct Wanted {
    seed: Seed,
    /// The seed that picks its kind.
    kin: Seed,
    distance_au: f64,
    /// How far through its kind's masses it is.
    size: f64,
    must_be_solid: bool,
    is_resonant: bool,
}

impl Realistic {
    /// Adds the planets of one star to the end of `planets`. None comes within the bands to `avoid`.
    pub(super) fn add_families<'w>(
        &'w self,
        (catalog, rules): (&'w Catalog, &SurveyRules),
        (sun, host): (&Star<'w>, &Host),
        avoid_au: &[Interval],
        planets: &mut Bodies<'w>,
    ) {
        let mut chain = Chain { host_mass_kg: host.mass_kg(), room_au: host.room_au, last: None };
        let mut count = 0;
        // Gives the least distance of the next planet, if this one has found a place.
        let mut add = |wanted: Wanted, spacing: f64| {
            let bulk = self.place_kin(rules, &wanted, host, &chain, avoid_au)?;
            let inner = &planets[planets.len() - count as usize..];
            if inner.iter().any(|inner| comes_too_near(&bulk, inner, chain.host_mass_kg)) {
                return None;
            }
            (count, chain.last) = (count + 1, Some((bulk.orbit, bulk.mass_kg)));
            let planet = planets.add(sun.source, sun.id, sun.member().satellite(count), bulk.seed);
            let distance_au = bulk.orbit.semi_major_axis_au;
            let surroundings = Surroundings { host, distance_au, planet: None };
            self.finish_generated(catalog, &bulk, &surroundings, planet);
            planet.host_mass_sun = host.is_multiple.then_some(host.mass_sun);
            self.add_satellites(catalog, &bulk, host, planet);
            Some(distance_au * spacing.max(bulk.kind.clears))
        };
        let mut next_au: f64 = 0.0;
        for Filled { zone, seed, mut stream, start_au } in
            self.zones(sun, host).into_iter().flatten()
        {
            let [size, extra, chain_draw, short_draw] = std::array::from_fn(|_| stream.unit());
            if let Some(short) = &zone.ultra_short
                && short_draw < short.chance.at(host.mass_sun)
            {
                let seed = seed.child(ULTRA_SHORT);
                let days = short.period_days.at(seed.stream().unit());
                let distance_au = semi_major_axis_au(days, host.mass_kg()).max(next_au);
                let wanted = Wanted {
                    seed,
                    kin: seed,
                    distance_au,
                    size,
                    must_be_solid: true,
                    is_resonant: false,
                };
                next_au = add(wanted, zone.spacing.min).unwrap_or(next_au);
            }
            next_au = next_au.max(start_au);
            let is_resonant = chain_draw < zone.resonant_chance;
            let richness = zone.count_by_star.as_ref().map_or(1.0, |it| it.at(host.mass_sun));
            let drawn = stream.int(zone.count.min as i64..=zone.count.max as i64);
            let slots = (drawn as f64 * richness.clamp(0.0, MOST_RICHNESS) + extra) as u64;
            for slot in 0..slots {
                if next_au > host.room_au.max {
                    return;
                }
                let (own, is_kin) = (seed.derive(PLANET, slot), stream.chance(rules.kinship));
                let stray = rules.size_spread * (2.0 * middling(&mut stream) - 1.0);
                let growth = rules.size_growth * (slot as f64 - 0.5 * (slots - 1) as f64);
                let [gap, offset] = [stream.unit(), stream.unit()];
                let spacing = match is_resonant {
                    true => {
                        let ratio =
                            rules.resonances[(gap * rules.resonances.len() as f64) as usize];
                        axis_ratio(ratio * (1.0 + rules.resonance_offset.at(offset)))
                    }
                    false => zone.spacing.by_ratio(self.maths(), 0.5 * (gap + offset)),
                };
                let wanted = Wanted {
                    seed: own,
                    kin: if is_kin { seed.child(KIN) } else { own },
                    distance_au: next_au,
                    size: reflected(size + stray + growth),
                    must_be_solid: false,
                    is_resonant,
                };
                // A slot that a swollen star or a companion forbids is lost, not moved.
                next_au = add(wanted, spacing).unwrap_or(next_au * spacing);
            }
        }
    }

    fn place_kin(
        &self,
        rules: &SurveyRules,
        wanted: &Wanted,
        host: &Host,
        chain: &Chain,
        avoid_au: &[Interval],
    ) -> Option<Bulk<'_>> {
        if !host.room_au.contains(wanted.distance_au) {
            return None;
        }
        let mut slot = Slot {
            is_moon: false,
            distance_au: wanted.distance_au,
            period_days: period_days(wanted.distance_au, host.mass_kg()),
            heaviest_earth: self.rules.orbits.heaviest_share * host.mass_kg() / EARTH_MASS_KG,
        };
        let kind = self.kinds.pick_where(wanted.kin, host, &slot, |kind| {
            !wanted.must_be_solid || kind.envelope_fraction.is_none()
        })?;
        let masses_earth =
            Interval::new(kind.mass_earth.min, kind.mass_earth.max.min(slot.heaviest_earth));
        let mut bulk = self.draw_sized_bulk(wanted.seed, kind, masses_earth, Some(wanted.size));
        bulk.orbit.eccentricity *= self.tidal_rounding(slot.period_days)
            * if wanted.is_resonant { rules.resonant_rounding } else { 1.0 };

        let stable_au = self.stable_au(&bulk, chain)?;
        if stable_au > slot.distance_au {
            let last = chain.last.filter(|_| wanted.is_resonant);
            let wider = last.into_iter().flat_map(|(inner, _)| {
                let offset = 1.0 + rules.resonance_offset.at(0.5);
                rules
                    .resonances
                    .iter()
                    .map(move |it| inner.semi_major_axis_au * axis_ratio(it * offset))
            });
            slot.distance_au =
                wider.filter(|&au| au >= stable_au).reduce(f64::min).unwrap_or(stable_au);
            slot.period_days = period_days(slot.distance_au, host.mass_kg());
            if !kind.is_found_in(&slot, host) {
                return None;
            }
        }
        let sunlight_earth = host.sunlight_earth(slot.distance_au);
        let fits = self.settle(&mut bulk, chain, slot.distance_au, sunlight_earth, host.age_gyr);
        let is_clear = |band: &Interval| {
            bulk.orbit.apoapsis_au() < band.min || bulk.orbit.periapsis_au() > band.max
        };
        (fits && avoid_au.iter().all(is_clear)).then_some(bulk)
    }
}

/// An eccentric giant can clear its neighbour and still disturb a heavier planet farther in.
fn comes_too_near(bulk: &Bulk<'_>, inner: &Body<'_>, host_mass_kg: f64) -> bool {
    let middle_au = 0.5 * (inner.orbit.semi_major_axis_au + bulk.orbit.semi_major_axis_au);
    let gap =
        (bulk.orbit.periapsis_au() - inner.orbit.apoapsis_au()) / (CLOSEST_HILL_RADII * middle_au);
    3.0 * host_mass_kg * gap * gap * gap < inner.mass_kg + bulk.mass_kg
}

/// The ratio of the sizes of two orbits whose years have this ratio.
fn axis_ratio(year_ratio: f64) -> f64 {
    quick::pow(year_ratio, 2.0 / 3.0)
}

/// Folds a number into 0 to 1, so that an even spread stays even.
fn reflected(value: f64) -> f64 {
    let folds = f64::from((0.5 * value.abs()) as i32);
    1.0 - (value.abs() - 2.0 * folds - 1.0).abs()
}
