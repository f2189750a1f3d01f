//! The type of star, and the mass, that best explain what an author says of one.

use pcg_astro::main_sequence::Photosphere;
use pcg_astro::star::{spectral_class, temperature_k};
use pcg_astro::tracks::{dwarf, mass_at};
use pcg_core::{Interval, math};

use crate::author::revise_star::fitting_type;
use crate::generate::{ages_of, photosphere, stage_of};
use crate::records::{FieldValues, Key, Stage, StarType};

/// How far real stars stray from the model, as natural logarithms.
const MASS_SCATTER: f64 = 0.1;
const RADIUS_SCATTER: f64 = 0.15;
const TEMPERATURE_SCATTER: f64 = 0.06;
const LIGHT_SCATTER: f64 = 0.35;
/// The misfit of a wrong class or age. Each of the above counts its square.
const CONTRADICTION: f64 = 16.0;
/// A star is taken for a dwarf if that misfits by less than this.
const PLAUSIBLE: f64 = 5.0;
const MID_LIFE: f64 = 0.45;
/// A white dwarf or a brown dwarf is tried from this young to this old, in billions of years.
const COOLING_GYR: Interval = Interval::new(0.01, 12.0);

/// What an author's values show of a star.
#[derive(Clone, Copy)]
pub(super) struct Likeness<'w> {
    pub row: &'w StarType,
    /// Its mass, if that is not given and its light shows it.
    pub likely_sun: Option<f64>,
}

struct Clues<'a> {
    mass_sun: Option<f64>,
    radius_sun: Option<f64>,
    kelvin: Option<f64>,
    light_sun: Option<f64>,
    age_gyr: Option<f64>,
    class: Option<&'a str>,
    metallicity_dex: f64,
}

/// `None` if they show nothing.
pub(super) fn likeness<'w>(
    types: &'w [StarType],
    given: &FieldValues,
    metallicity_dex: f64,
) -> Option<Likeness<'w>> {
    let [mass_sun, radius_sun, kelvin, light_sun, age_gyr] =
        [Key::MassSun, Key::RadiusSun, Key::StarTemperature, Key::Luminosity, Key::Age]
            .map(|key| given.number(key));
    let kelvin = kelvin.or_else(|| Some(temperature_k(radius_sun?, light_sun?)));
    let class = given.text(Key::Class);
    let clues = Clues { mass_sun, radius_sun, kelvin, light_sun, age_gyr, class, metallicity_dex };
    let has_light = radius_sun.or(kelvin).or(light_sun).is_some();
    let of = |row: &'w StarType, mass: f64| Likeness {
        row,
        likely_sun: (has_light && mass_sun.is_none()).then_some(mass),
    };

    let named = types.iter().find(|row| Some(&*row.id) == given.text(Key::Type));
    let is_odd_class = |row: &&StarType| class.is_some() && row.class.as_deref() == class;
    if let Some(row) = named.or_else(|| types.iter().find(is_odd_class)) {
        return Some(of(row, if has_light { clues.best_mass(row).0 } else { 0.0 }));
    } else if !has_light && mass_sun.is_none() {
        return fitting_type(types, given).map(|row| of(row, 0.0));
    }
    let common = || types.iter().filter(|row| row.weight > 0.0);
    let best = |fits: &mut dyn Iterator<Item = (&'w StarType, (f64, f64))>| {
        let score =
            |&(row, (_, misfit)): &(&StarType, (f64, f64))| misfit - 0.5 * math::ln(row.weight);
        fits.min_by(|one, other| score(one).total_cmp(&score(other)))
    };
    let dwarf_sun = clues.dwarf_mass_sun();
    let is_dwarf = |row: &&StarType| {
        matches!(stage_of(row), Stage::MainSequence | Stage::BrownDwarf)
            && row.mass_sun.contains(dwarf_sun)
    };
    let as_dwarf = best(
        &mut common().filter(is_dwarf).map(|row| (row, (dwarf_sun, clues.misfit(row, dwarf_sun)))),
    );
    let found = (as_dwarf.filter(|(_, (_, misfit))| *misfit < PLAUSIBLE))
        .or_else(|| best(&mut common().map(|row| (row, clues.best_mass(row))).chain(as_dwarf)));
    found.map(|(row, (mass, _))| of(row, mass))
}

impl Clues<'_> {
    /// Its mass if it is a dwarf.
    fn dwarf_mass_sun(&self) -> f64 {
        let dex = self.metallicity_dex;
        let is_too_light = |mass_sun: f64| {
            let star = dwarf(mass_sun, dex, MID_LIFE);
            self.light_sun
                .map_or(Some(star.radius_sun) < self.radius_sun, |it| star.luminosity_sun < it)
        };
        let halve = |[light, heavy]: [f64; 2], _| {
            let middle = f64::sqrt(light * heavy);
            if is_too_light(middle) { [middle, heavy] } else { [light, middle] }
        };
        self.mass_sun.unwrap_or_else(|| match (self.light_sun, self.kelvin) {
            (None, Some(kelvin)) => mass_at(kelvin, dex, MID_LIFE),
            _ => (0..16).fold([0.075, 150.0], halve)[1],
        })
    }

    /// The mass at which a type misfits least, and that misfit.
    fn best_mass(&self, row: &StarType) -> (f64, f64) {
        const STEPS: u32 = 16;
        let steps = if self.mass_sun.is_some() { 0 } else { STEPS };
        let mass_at = |step: u32| {
            self.mass_sun.unwrap_or(row.mass_sun.log_at(f64::from(step) / f64::from(STEPS)))
        };
        // Of masses that fit alike, the commoner is the likelier.
        let rarity = |mass: f64| {
            0.5 * row.mass_slope * math::ln(row.mass_sun.clamp(mass) / row.mass_sun.min)
        };
        let fits =
            (0..=steps).map(mass_at).map(|mass| (mass, self.misfit(row, mass) + rarity(mass)));
        fits.min_by(|one, other| one.1.total_cmp(&other.1)).unwrap_or_default()
    }

    /// How badly a star of this type and mass explains the clues, at the age that does so best.
    fn misfit(&self, row: &StarType, mass_sun: f64) -> f64 {
        const MOMENTS: u32 = 24;
        let ages = ages_of(row, mass_sun, self.metallicity_dex);
        let age_at = |moment: u32| {
            let share = f64::from(moment) / f64::from(MOMENTS);
            match ages.max < COOLING_GYR.max {
                true => ages.at(share),
                false => (ages.min + COOLING_GYR.log_at(share)).min(ages.max),
            }
        };
        let at = |age_gyr: f64| {
            let within = |range: Option<Interval>, wanted: Option<f64>| {
                let share = |(range, value): (Interval, f64)| {
                    (range.clamp(value) - range.min)
                        / (range.max - range.min).max(f64::MIN_POSITIVE)
                };
                range.zip(wanted).map_or(0.5, share)
            };
            let draws =
                [within(row.radius_sun, self.radius_sun), within(row.temperature_k, self.kelvin)];
            self.surface_misfit(
                row,
                photosphere(row, mass_sun, age_gyr, self.metallicity_dex, draws),
            )
        };
        let by_light = match self.age_gyr {
            Some(age_gyr) => at(age_gyr) + if ages.contains(age_gyr) { 0.0 } else { CONTRADICTION },
            None => (0..=MOMENTS).map(age_at).map(at).fold(f64::INFINITY, f64::min),
        };
        by_light + square(Some(mass_sun), row.mass_sun.clamp(mass_sun), MASS_SCATTER)
    }

    fn surface_misfit(&self, row: &StarType, surface: Photosphere) -> f64 {
        let natural = spectral_class(self.kelvin.unwrap_or(surface.temperature_k)).0;
        let is_wrong_class =
            self.class.is_some_and(|it| it != row.class.as_deref().unwrap_or(natural));
        square(self.radius_sun, surface.radius_sun, RADIUS_SCATTER)
            + square(self.kelvin, surface.temperature_k, TEMPERATURE_SCATTER)
            + square(self.light_sun, surface.luminosity_sun(), LIGHT_SCATTER)
            + if is_wrong_class { CONTRADICTION } else { 0.0 }
    }
}

fn square(given: Option<f64>, modelled: f64, scatter: f64) -> f64 {
    let deviations = given.map_or(0.0, |given| math::ln(given / modelled) / scatter);
    deviations * deviations
}
