//! Companion stars, each orbiting all those within it.

use pcg_astro::constants::{AU_M, SUN_MASS_KG, SUN_RADIUS_M};
use pcg_astro::main_sequence::turn_off_mass_sun;
use pcg_astro::orbit::period_days;
use pcg_astro::stability::roche_limit;
use pcg_core::{Draw, Interval, Label, RandomBits, Seed, SeldomSort, Stream};

use super::draws::{any_tilt_deg, oriented, power_law, power_law_by};
use super::dwarfs::lightened_sun;
use super::stars::{VALUES, masses_at, overlap, shine, stage_of};
use super::{BARREN, Realistic};
use crate::records::{Evolution, Stage, Star, StarType};
use crate::tables::Stars;

pub(super) const MAX_COMPANIONS: usize = 4;
const COMPANIONS: Label = Label::new("companions");
const COMPANION: Label = Label::new("companion");
const TYPE: Label = Label::new("type");

impl Realistic {
    pub fn add_companions<'w>(
        &self,
        types: &'w Stars,
        primary: &Star<'w>,
        evolution: Evolution,
        companions: &mut Vec<Star<'w>>,
    ) {
        let (rules, mass_sun) = (&self.rules.companions, primary.mass_sun);
        let mut layout = primary.seed.child(COMPANIONS).stream();
        let mut separations_au = [0.0; MAX_COMPANIONS];
        let (mut count, mut chance) = (0, rules.chance.at(mass_sun));
        while count < MAX_COMPANIONS && layout.chance(chance) {
            let spread =
                self.maths().pow(10.0, rules.separation_spread_dex.at(mass_sun) * layout.normal());
            separations_au[count] =
                (rules.separation_au.at(mass_sun) * spread).min(rules.widest_au);
            (count, chance) = (count + 1, rules.further_chance.at(mass_sun));
        }
        separations_au[..count].seldom_sort_by(f64::total_cmp);

        let (mut inner_mass_sun, mut reach_au) = (mass_sun, radius_au(primary));
        for (slot, &wanted_au) in (0..).zip(&separations_au[..count]) {
            let Some((mut star, mut stream)) = self.companion_in(slot, types, primary, evolution)
            else {
                continue;
            };
            star.rank = companions.len() as u8 + 1;
            let mass_sun = star.mass_sun;

            let total_kg = (inner_mass_sun + mass_sun) * SUN_MASS_KG;
            let closest_au = (rules.hierarchy * (reach_au + radius_au(&star))).max(
                self.rules.orbits.clearance
                    * roche_limit(radius_au(&star), mass_sun, inner_mass_sun),
            );
            let wanted_au = wanted_au.max(closest_au);
            let mut orbit = oriented(any_tilt_deg(stream.unit()), &mut stream);
            orbit.eccentricity = rules.eccentricity.at(stream.unit())
                * self.tidal_rounding(period_days(wanted_au, total_kg));
            orbit.semi_major_axis_au = wanted_au.max(closest_au / (1.0 - orbit.eccentricity));
            orbit.period_days = period_days(orbit.semi_major_axis_au, total_kg);
            if orbit.semi_major_axis_au > rules.widest_au {
                break;
            }
            if orbit.semi_major_axis_au < rules.close_pair_au {
                // The planets will circle this pair, so it lies in their plane.
                orbit.inclination_deg = 0.0;
            }
            (inner_mass_sun, reach_au) =
                (inner_mass_sun + mass_sun, orbit.apoapsis_au() + radius_au(&star));
            companions.push(Star { orbit: Some(orbit), ..star });
        }
    }

    /// The star of a slot, with no rank or orbit yet, and the stream that its orbit comes from.
    #[inline]
    fn companion_in<'w>(
        &self,
        slot: u64,
        types: &'w Stars,
        primary: &Star<'w>,
        evolution: Evolution,
    ) -> Option<(Star<'w>, Stream)> {
        let seed = primary.seed.derive(COMPANION, slot);
        let mut stream = seed.child(VALUES).stream();
        let (row, mass_sun) =
            self.pick_companion(types, primary, evolution, slot, seed, &mut stream)?;
        let mut star = Star { row, seed, mass_sun, ..*primary };
        shine(&mut star, evolution.age_gyr, evolution.metallicity_dex, &mut stream);
        Some((star, stream))
    }

    /// Every companion that has planets, among a few that do not or that never form.
    ///
    /// A search asks this of each star, so it works out no orbits.
    #[inline]
    pub fn possible_suns<'w>(&self, types: &'w Stars, primary: &Star<'w>) -> Vec<Star<'w>> {
        let (mut suns, rules) = (Vec::new(), &self.rules.companions);
        let Some((systems, evolution)) = self.rules.systems.as_ref().zip(primary.evolution) else {
            return suns;
        };
        let mut layout = primary.seed.child(COMPANIONS).stream();
        for slot in 0..MAX_COMPANIONS as u8 {
            let chances = if slot == 0 { &rules.chance } else { &rules.further_chance };
            if !layout.chance(chances.at(primary.mass_sun)) {
                break;
            }
            // `add_companions` makes this draw a separation.
            layout.next_bits();
            let mut fertility = primary.seed.derive(COMPANION, slot.into()).child(BARREN).stream();
            if fertility.chance(systems.companion_planet_chance)
                && let Some((star, _)) = self.companion_in(slot.into(), types, primary, evolution)
            {
                // An earlier slot may have stayed empty.
                suns.extend((1..=slot + 1).map(|rank| Star { rank, ..star }));
            }
        }
        suns
    }

    pub fn outer_ratio(&self) -> f64 {
        self.rules.companions.outer_ratio.unwrap_or(1.0)
    }

    /// A companion's type and mass. It is no heavier than its primary, and fits the system's age.
    pub(crate) fn pick_companion<'w>(
        &self,
        types: &'w Stars,
        primary: &Star<'_>,
        evolution: Evolution,
        slot: u64,
        seed: Seed,
        stream: &mut Stream,
    ) -> Option<(&'w StarType, f64)> {
        let Evolution { age_gyr, metallicity_dex, .. } = evolution;
        let rules = &self.rules.companions;
        let pick = |suits: &dyn Fn(&StarType) -> bool| {
            types.pick_where(seed.child(TYPE), |row| row.companion && suits(row))
        };
        let (is_dead, fraction) = (stream.chance(rules.white_dwarf_chance), stream.unit());
        if is_dead {
            let old_enough =
                masses_at(Stage::WhiteDwarf, Interval::new(age_gyr, age_gyr), metallicity_dex);
            let masses = |row: &StarType| {
                overlap(row.mass_sun, Interval::new(old_enough.min, primary.mass_sun))
                    .filter(|_| stage_of(row) == Stage::WhiteDwarf)
            };
            if let Some(row) = pick(&|row| masses(row).is_some()) {
                return Some((row, power_law(masses(row)?, -row.mass_slope, fraction)));
            }
        }
        let power = rules.ratio_power.at(primary.mass_sun).clamp(-10.0, 10.0);
        let ratio =
            power_law_by(self.maths(), Interval::new(rules.least_ratio, 1.0), power, fraction);
        let ratio = if slot == 0 { ratio } else { ratio * self.outer_ratio() };
        let mass_sun = ratio * primary.mass_sun.min(turn_off_mass_sun(age_gyr, metallicity_dex));
        let is_alive =
            |row: &StarType| matches!(stage_of(row), Stage::MainSequence | Stage::BrownDwarf);
        let row = pick(&|row| row.mass_sun.contains(mass_sun) && is_alive(row))?;
        Some((row, lightened_sun(row, mass_sun, metallicity_dex)))
    }
}

pub(super) fn radius_au(star: &Star<'_>) -> f64 {
    star.radius_sun * (SUN_RADIUS_M / AU_M)
}
