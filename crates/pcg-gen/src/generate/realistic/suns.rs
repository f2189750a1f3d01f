//! The surveyed method's host: any star of a system, with the light of all the others.

use pcg_astro::climate::frost_line_au;
use pcg_astro::main_sequence::mean_dwarf;
use pcg_astro::stability::{circumbinary_limit_au, circumstellar_limit_au, hill_radius_au};
use pcg_astro::star::habitable_zone_au;
use pcg_core::Interval;

use super::Realistic;
use super::companions::radius_au;
use super::host::Host;
use super::stars::birth_mass_sun;
use crate::records::Star;

const SUN_K: f64 = 5780.0;

/// A system's stars.
#[derive(Clone, Copy)]
pub(crate) struct Suns<'a, 'w> {
    pub primary: &'a Star<'w>,
    pub companions: &'a [Star<'w>],
}

/// Light from several stars. Each counts towards the limits of the habitable zone by its colour.
#[derive(Clone, Copy, Default)]
struct Light {
    plain: f64,
    /// Past 1, seas boil away.
    runaway: f64,
    /// Under 1, no greenhouse can thaw them.
    thawing: f64,
}

impl Light {
    fn add(&mut self, star: &Star<'_>, distance_au: f64) {
        let light = star.luminosity_sun / (distance_au * distance_au);
        let zone = habitable_zone_au(light, star.temperature_k);
        self.plain += light;
        self.runaway += zone.min * zone.min;
        self.thawing += zone.max * zone.max;
    }
}

/// How much more of a star's light than of the Sun's is absorbed by cloud and ice.
fn redness(temperature_k: f64) -> f64 {
    let ratio = habitable_zone_au(1.0, temperature_k).min / habitable_zone_au(1.0, SUN_K).min;
    ratio * ratio
}

/// The light in which a star's planets formed.
fn birth_light_sun(mass_sun: f64) -> f64 {
    let dwarf = mean_dwarf(mass_sun);
    dwarf.luminosity_sun() * redness(dwarf.temperature_k)
}

impl Realistic {
    /// The host of the planets of `sun`. The primary's also circle its companions within `within_au`.
    pub(super) fn host_among(
        &self,
        suns: Suns<'_, '_>,
        sun: &Star<'_>,
        within_au: f64,
    ) -> Option<Host> {
        let (evolution, orbits) = (sun.evolution?, &self.rules.orbits);
        let (margin, birth_mass_sun) =
            (self.rules.companions.margin, birth_mass_sun(evolution.stage, sun.mass_sun));
        let innermost_au = (orbits.clearance * radius_au(sun)).max(sun.row.cleared_au);
        let mut room_au = Interval::new(innermost_au, orbits.widest_au);
        let (mut near, mut far) = (Light::default(), Light::default());
        let (mut mass_sun, mut born_sun) = (sun.mass_sun, birth_light_sun(birth_mass_sun));
        near.add(sun, 1.0);

        let own_au = sun.orbit.map_or(0.0, |orbit| orbit.semi_major_axis_au);
        if sun.rank > 0 {
            far.add(suns.primary, own_au);
        }
        let mut inner_sun = suns.primary.mass_sun;
        for (star, orbit) in suns.companions.iter().filter_map(|it| Some((it, it.orbit?))) {
            let share = star.mass_sun / (inner_sun + star.mass_sun);
            if star.rank == sun.rank {
                // The fit ends at a tenth of the pair's mass, and the Hill sphere holds below that.
                let hill_au = hill_radius_au(&orbit, star.mass_sun, inner_sun);
                room_au.max = (room_au.max)
                    .min(circumstellar_limit_au(&orbit, 1.0 - share) / margin)
                    .min(self.rules.satellites.hill_share * hill_au);
            } else if sun.rank == 0 && orbit.semi_major_axis_au < within_au {
                room_au.min = room_au.min.max(margin * circumbinary_limit_au(&orbit, share));
                mass_sun += star.mass_sun;
                born_sun += birth_light_sun(star.mass_sun);
                near.add(star, 1.0);
            } else {
                if sun.rank == 0 {
                    room_au.max = room_au.max.min(circumstellar_limit_au(&orbit, share) / margin);
                }
                far.add(star, orbit.semi_major_axis_au.max(own_au));
            }
            inner_sun += star.mass_sun;
        }
        // Where the far stars alone give too much, the limit is at infinity.
        let reach_au = |near: f64, left: f64| (near / left.max(0.0)).sqrt();
        room_au.min = room_au.min.max(reach_au(near.plain, orbits.most_sunlight_earth - far.plain));
        Some(Host {
            mass_sun,
            is_multiple: mass_sun > sun.mass_sun,
            radius_au: radius_au(sun),
            luminosity_sun: near.plain,
            far_light_earth: far.plain,
            redness: redness(sun.temperature_k),
            age_gyr: evolution.age_gyr,
            dose: self.dose_of(sun),
            habitable_zone_au: Interval::new(
                reach_au(near.runaway, 1.0 - far.runaway),
                reach_au(near.thawing, 1.0 - far.thawing),
            ),
            frost_line_au: frost_line_au(born_sun),
            room_au,
            formable: self.kinds.formable(
                self.maths(),
                sun.seed,
                birth_mass_sun,
                evolution.metallicity_dex,
            ),
        })
    }
}
