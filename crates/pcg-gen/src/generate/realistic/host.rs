//! What a system's planets orbit, one star or a close pair, and the room that it leaves them.

use pcg_astro::climate::frost_line_au;
use pcg_astro::constants::SUN_MASS_KG;
use pcg_astro::main_sequence::mean_dwarf;
use pcg_astro::stability::{circumbinary_limit_au, circumstellar_limit_au};
use pcg_astro::star::habitable_zone_au;
use pcg_core::Interval;

use super::Realistic;
use super::companions::radius_au;
use super::stars::birth_mass_sun;
use crate::records::{Evolution, Star};

pub(crate) struct Host {
    pub mass_sun: f64,
    /// Whether it is more than the primary star.
    pub is_multiple: bool,
    /// The radius of the star that its planets belong to.
    pub radius_au: f64,
    pub luminosity_sun: f64,
    /// The light of the stars that its planets do not circle, relative to Earth's.
    pub far_light_earth: f64,
    /// How much more of its light than of the Sun's is absorbed by cloud and ice.
    pub redness: f64,
    pub age_gyr: f64,
    /// The radiation dose from Earth's share of its light.
    pub dose: f64,
    pub habitable_zone_au: Interval,
    /// Where the frost line lay when the planets formed.
    pub frost_line_au: f64,
    /// The distances that an orbit must stay within.
    pub room_au: Interval,
    /// The kinds of planet that it can form, as one bit each.
    pub formable: u128,
}

impl Host {
    pub fn mass_kg(&self) -> f64 {
        self.mass_sun * SUN_MASS_KG
    }

    pub fn sunlight_earth(&self, distance_au: f64) -> f64 {
        self.luminosity_sun / (distance_au * distance_au) + self.far_light_earth
    }
}

impl Realistic {
    pub(super) fn dose_of(&self, star: &Star<'_>) -> f64 {
        let by_colour = self.rules.hazards.dose_by_star.at(star.temperature_k).max(0.0);
        star.row.activity.unwrap_or(1.0) * by_colour
    }

    pub(super) fn host(
        &self,
        star: &Star<'_>,
        evolution: Evolution,
        companions: &[Star<'_>],
    ) -> Host {
        let (rules, orbits) = (&self.rules.companions, &self.rules.orbits);
        let birth_mass_sun = birth_mass_sun(evolution.stage, star.mass_sun);
        let (mut mass_sun, mut luminosity_sun) = (star.mass_sun, star.luminosity_sun);
        let mut birth_light_sun = mean_dwarf(birth_mass_sun).luminosity_sun();
        let innermost_au = (orbits.clearance * radius_au(star)).max(star.row.cleared_au);
        let mut room_au = Interval::new(innermost_au, orbits.widest_au);
        for companion in companions {
            let Some(orbit) = &companion.orbit else { continue };
            let share = |others_sun: f64| companion.mass_sun / (others_sun + companion.mass_sun);
            if orbit.semi_major_axis_au < rules.close_pair_au {
                room_au.min =
                    room_au.min.max(rules.margin * circumbinary_limit_au(orbit, share(mass_sun)));
                mass_sun += companion.mass_sun;
                luminosity_sun += companion.luminosity_sun;
                birth_light_sun += mean_dwarf(companion.mass_sun).luminosity_sun();
            } else {
                room_au.max =
                    room_au.max.min(circumstellar_limit_au(orbit, share(mass_sun)) / rules.margin);
            }
        }
        room_au.min = room_au.min.max((luminosity_sun / orbits.most_sunlight_earth).sqrt());
        Host {
            mass_sun,
            is_multiple: mass_sun > star.mass_sun,
            luminosity_sun,
            age_gyr: evolution.age_gyr,
            radius_au: radius_au(star),
            far_light_earth: 0.0,
            redness: 1.0,
            dose: self.dose_of(star),
            habitable_zone_au: habitable_zone_au(luminosity_sun, star.temperature_k),
            frost_line_au: frost_line_au(birth_light_sun),
            room_au,
            formable: self.kinds.formable(
                self.maths(),
                star.seed,
                birth_mass_sun,
                evolution.metallicity_dex,
            ),
        }
    }
}
