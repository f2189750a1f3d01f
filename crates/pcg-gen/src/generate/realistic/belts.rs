//! Belts of rubble, in the gaps between planets and beyond the last.

use pcg_astro::constants::EARTH_MASS_KG;
use pcg_astro::stability::hill_radius_au_by;
use pcg_core::{Draw, Interval, Label};

use super::Realistic;
use super::host::Host;
use crate::records::{Belt, Body, Star};

const BELT: Label = Label::new("belt");

impl Realistic {
    pub(super) fn add_belts(
        &self,
        star: &Star<'_>,
        host: &Host,
        planets: &[Body<'_>],
        belts: &mut Vec<Belt<'_>>,
    ) {
        let rules = &self.rules.belts;
        let swept_au = |planet: &Body<'_>| {
            let hill_au =
                hill_radius_au_by(self.maths(), &planet.orbit, planet.mass_kg, host.mass_kg());
            let (near_au, far_au) =
                (planet.orbit.periapsis_au() - hill_au, planet.orbit.apoapsis_au() + hill_au);
            Interval::new(near_au / rules.clearance, far_au * rules.clearance)
        };
        // Each gap is named after the number of planets within it. The first has no belt.
        for gap in planets.len().min(1)..=planets.len() {
            let mut stream = star.seed.derive(BELT, gap as u64).stream();
            if !stream.chance(rules.chance) {
                continue;
            }
            let (width, parents) = (self.maths().log_at(rules.width, stream.unit()), stream.unit());
            let from_au =
                planets[..gap].last().map_or(host.room_au.min, |planet| swept_au(planet).max);
            let (inner_au, limit_au) = match planets.get(gap).map(|planet| swept_au(planet).min) {
                Some(to_au) => ((from_au * to_au / width).sqrt(), to_au),
                None => (
                    from_au.max(
                        self.maths().log_at(rules.outer_frost_lines, parents) * host.frost_line_au,
                    ),
                    host.room_au.max,
                ),
            };
            let outer_au = inner_au * width;
            if inner_au >= from_au && outer_au <= limit_au {
                let kind = if inner_au < host.frost_line_au { "rock" } else { "ice" };
                let mass_kg = self.maths().log_at(rules.mass_earth, stream.unit()) * EARTH_MASS_KG;
                belts.push(Belt { kind, inner_au, outer_au, mass_kg });
            }
        }
    }
}
