//! What tides do under the surveyed method: round orbits, dry moons, and hold spins in resonance.

use pcg_astro::tides::{Tides, balanced_turns};
use pcg_core::math::quick;
use pcg_core::{Draw, Label};

use super::Realistic;
use super::bulk::Bulk;
use super::survey_rules::SurveyRules;
use crate::records::{Body, Environment};

const FORCED: Label = Label::new("forced");

/// Tides that would take this many times a system's age have done nothing worth working out.
const IDLE_AGES: f64 = 1000.0;

impl Realistic {
    #[inline]
    pub(super) fn tides_on(&self, bulk: &Bulk<'_>, host_mass_kg: f64) -> Tides {
        let rules = &self.rules.spin;
        let Bulk { orbit, mass_kg, radius_km, .. } = *bulk;
        let is_gaseous = bulk.make_up.envelope > 0.0;
        let softness = if is_gaseous { rules.gas_softness } else { rules.solid_softness };
        Tides { orbit, mass_kg, radius_km, host_mass_kg, softness }
    }

    /// Rounds off the orbit of a body that has its size.
    pub(super) fn round_off(
        &self,
        rules: &SurveyRules,
        bulk: &mut Bulk<'_>,
        host_mass_kg: f64,
        age_gyr: f64,
    ) {
        let (born, rounding_gyr) =
            (bulk.orbit.eccentricity, self.tides_on(bulk, host_mass_kg).rounding_time_gyr());
        if rounding_gyr < IDLE_AGES * age_gyr {
            let forced = rules.forced_eccentricity.at(bulk.seed.child(FORCED).stream().unit());
            bulk.orbit.eccentricity =
                (born * quick::exp(-age_gyr / rounding_gyr)).max(forced.min(born));
        }
    }

    /// As `round_off`, and dries a moon that stays hot.
    pub(super) fn wear(
        &self,
        rules: &SurveyRules,
        bulk: &mut Bulk<'_>,
        host_mass_kg: f64,
        (sunlight_earth, age_gyr): (f64, f64),
    ) {
        self.round_off(rules, bulk, host_mass_kg, age_gyr);
        let is_wet_moon = bulk.kind.moon && bulk.make_up.water > rules.baked_water;
        if is_wet_moon && self.tides_on(bulk, host_mass_kg).heat_w_m2() > rules.baking_heat_w_m2 {
            bulk.make_up.water = rules.baked_water;
            self.size(bulk, sunlight_earth, age_gyr);
        }
    }
}

/// Gives a body that tides have braked its spin. On an eccentric orbit a solid one is caught at a
/// whole or half number of turns, as Mercury is, and a gaseous one where the tides balance.
pub(super) fn catch_spin(rules: &SurveyRules, body: &mut Body<'_>, known: &mut Environment<'_>) {
    let eccentricity = body.orbit.eccentricity;
    if eccentricity > rules.locked_eccentricity {
        let balanced = balanced_turns(eccentricity);
        let turns = if body.gaseous { balanced } else { (0.5 * (2.0 * balanced).round()).max(1.5) };
        (known.tidally_locked, known.turns_per_orbit) = (false, Some(turns));
        body.day_hours /= turns;
    }
}
