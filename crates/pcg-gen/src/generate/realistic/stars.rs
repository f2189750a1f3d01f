//! A star's mass and age, fitted to each other and to its population, and what follows from them.

use pcg_astro::evolved::{self, GIANT_FROM, LIFE_ENDS};
use pcg_astro::main_sequence::{self, Photosphere, lifetime_gyr_by, turn_off_mass_sun};
use pcg_astro::tracks;
use pcg_core::{Draw, Interval, Label, Stream};

use super::draws::{middling, power_law_by};
use super::dwarfs::within_class;
use crate::records::{Evolution, Stage, Star, StarType};
use crate::tables::PopulationRow;

pub(super) const VALUES: Label = Label::new("values");

/// The lightest star that ends as a neutron star or black hole.
const SUPERNOVA_MASS_SUN: f64 = 8.2;

/// A type that names no stage is a giant if it is this many times as wide as a dwarf of its mass.
const GIANT_SWELLING: f64 = 3.0;

/// Gives a primary star of known type its values. A `vigour` stands in for the draw that does
/// most for its system's light. `unaged_sun` is the population's [`unaged_mass_sun`].
pub(crate) fn fill_star(
    star: &mut Star<'_>,
    population: &PopulationRow,
    [oldest_gyr, unaged_sun]: [f64; 2],
    vigour: Option<f64>,
) {
    let mut stream = star.seed.child(VALUES).stream();
    let (row, stage) = (star.row, stage_of(star.row));
    let metallicity_dex = population.metallicity_dex.at(middling(&mut stream))
        + population.enrichment_dex(star.position_ly);

    let (weight, youth) = if is_dark(stage) { (None, vigour) } else { (vigour, None) };
    let in_class = row.kept_class.as_ref().map(|kept| kept.masses_sun(metallicity_dex));
    // Most dwarfs are too light for the turn-off, which is slow to find, to matter.
    let heaviest = in_class.map_or(row.mass_sun.max, |masses| masses.max.max(row.mass_sun.max));
    let possible = match stage {
        Stage::MainSequence if heaviest < unaged_sun => Interval::new(0.0, unaged_sun),
        _ => masses_at(stage, population.age_gyr, metallicity_dex),
    };
    let masses = (in_class.and_then(|masses| overlap(masses, possible)))
        .or_else(|| overlap(row.mass_sun, possible))
        .unwrap_or(in_class.unwrap_or(row.mass_sun));
    let weight = weight.unwrap_or(stream.unit());
    star.mass_sun = power_law_by(row.maths(), masses, -row.mass_slope, weight);

    // A type that its population is the wrong age for still gets an age that fits the star.
    let life = Life::of(row, star.mass_sun, metallicity_dex);
    let fitting = life.ages_gyr();
    let ages = overlap(fitting, population.age_gyr)
        .or_else(|| overlap(fitting, Interval::new(0.0, oldest_gyr)))
        .unwrap_or(population.age_gyr);
    let drawn = stream.unit();
    let age_gyr = ages.at(youth.map_or(drawn, |youth| 1.0 - youth)).max(1e-6);
    life.shine(star, age_gyr, &mut stream);
    keep_class(star);
}

/// A mass under which the youngest stars of a population are all still dwarfs, whatever their metals.
pub(crate) fn unaged_mass_sun(population: &PopulationRow) -> f64 {
    /// More than a lack of metals shortens a life by.
    const MOST_HASTE: f64 = 2.0;
    0.999 * turn_off_mass_sun(MOST_HASTE * population.age_gyr.min, 0.0)
}

/// Whether a system's light is its companions', which are bright only while it is young.
pub(super) fn is_dark(stage: Stage) -> bool {
    matches!(stage, Stage::NeutronStar | Stage::BlackHole)
}

/// Sets what follows from a star's type, mass, age and metallicity.
pub(crate) fn shine(star: &mut Star<'_>, age_gyr: f64, metallicity_dex: f64, stream: &mut Stream) {
    shine_freely(star, age_gyr, metallicity_dex, stream);
    keep_class(star);
}

#[inline]
fn keep_class(star: &mut Star<'_>) {
    let Star { radius_sun, temperature_k, .. } = *star;
    let surface = within_class(star.row, Photosphere { radius_sun, temperature_k });
    (star.radius_sun, star.temperature_k) = (surface.radius_sun, surface.temperature_k);
    star.luminosity_sun = surface.luminosity_sun();
}

/// As `shine`, in whatever class that puts it.
pub(crate) fn shine_freely(
    star: &mut Star<'_>,
    age_gyr: f64,
    metallicity_dex: f64,
    stream: &mut Stream,
) {
    Life::of(star.row, star.mass_sun, metallicity_dex).shine(star, age_gyr, stream);
}

/// `draws` pick from the type's own ranges of radius and temperature, where it has them.
pub(crate) fn photosphere(
    row: &StarType,
    mass_sun: f64,
    age_gyr: f64,
    metallicity_dex: f64,
    draws: [f64; 2],
) -> Photosphere {
    Life::of(row, mass_sun, metallicity_dex).photosphere(row, age_gyr, draws)
}

/// A star's stage, with the lifetime that several of its values need and that is slow to find.
#[derive(Clone, Copy)]
struct Life {
    stage: Stage,
    mass_sun: f64,
    metallicity_dex: f64,
    main_sequence_gyr: f64,
}

impl Life {
    #[inline(always)]
    fn of(row: &StarType, mass_sun: f64, metallicity_dex: f64) -> Self {
        let stage = stage_of(row);
        let main_sequence_gyr =
            lifetime_gyr_by(row.maths(), birth_mass_sun(stage, mass_sun), metallicity_dex);
        Self { stage, mass_sun, metallicity_dex, main_sequence_gyr }
    }

    #[inline]
    fn ages_gyr(self) -> Interval {
        let span = span(self.stage);
        Interval::new(span.min * self.main_sequence_gyr, span.max * self.main_sequence_gyr)
    }

    #[inline(always)]
    fn shine(self, star: &mut Star<'_>, age_gyr: f64, stream: &mut Stream) {
        let Self { stage, metallicity_dex, .. } = self;
        let surface = self.photosphere(star.row, age_gyr, [stream.unit(), stream.unit()]);
        (star.radius_sun, star.temperature_k) = (surface.radius_sun, surface.temperature_k);
        star.luminosity_sun = surface.luminosity_sun();

        let burns = matches!(
            stage,
            Stage::MainSequence | Stage::Subgiant | Stage::Giant | Stage::Supergiant
        );
        let lifetime_gyr = burns.then_some(LIFE_ENDS * self.main_sequence_gyr);
        star.evolution = Some(Evolution { stage, age_gyr, lifetime_gyr, metallicity_dex });
    }

    #[inline(always)]
    fn photosphere(
        self,
        row: &StarType,
        age_gyr: f64,
        [radius, temperature]: [f64; 2],
    ) -> Photosphere {
        let (Self { stage, mass_sun, metallicity_dex, .. }, ages) = (self, self.ages_gyr());
        let progress = || ((age_gyr - ages.min) / (ages.max - ages.min)).clamp(0.0, 1.0);
        // One that no lone star could have left yet was stripped by a partner.
        let cooling_gyr = || if age_gyr > ages.min { age_gyr - ages.min } else { 0.5 * age_gyr };
        let natural = match stage {
            Stage::BrownDwarf => evolved::brown_dwarf_by(row.maths(), mass_sun, age_gyr),
            Stage::MainSequence if row.is_tracked => {
                tracks::dwarf(mass_sun, metallicity_dex, progress()).into()
            }
            Stage::MainSequence => main_sequence::dwarf(mass_sun, age_gyr, metallicity_dex),
            Stage::Subgiant => evolved::subgiant(mass_sun, metallicity_dex, progress()),
            Stage::Giant => evolved::giant(mass_sun, metallicity_dex, progress()),
            Stage::Supergiant => evolved::supergiant(mass_sun, metallicity_dex, progress()),
            Stage::WhiteDwarf => evolved::white_dwarf_by(row.maths(), mass_sun, cooling_gyr()),
            Stage::NeutronStar => evolved::neutron_star(cooling_gyr()),
            Stage::BlackHole => evolved::black_hole(mass_sun),
        };
        let surface = row.temperature_k.map_or(natural, |range| {
            Photosphere::shining(natural.luminosity_sun(), range.at(temperature))
        });
        Photosphere {
            radius_sun: row.radius_sun.map_or(surface.radius_sun, |range| range.at(radius)),
            temperature_k: surface.temperature_k.max(pcg_astro::constants::BACKGROUND_K),
        }
    }
}

#[inline]
pub(crate) fn stage_of(row: &StarType) -> Stage {
    let is_swollen = |radius_sun: Interval| {
        radius_sun.min > GIANT_SWELLING * main_sequence::mean_dwarf(row.mass_sun.max).radius_sun
    };
    match row.stage {
        Some(stage) => stage,
        None if row.radius_sun.is_some_and(is_swollen) => Stage::Giant,
        None => Stage::MainSequence,
    }
}

/// The mass that a star was born with.
#[inline]
pub(super) fn birth_mass_sun(stage: Stage, mass_sun: f64) -> f64 {
    match stage {
        Stage::WhiteDwarf => evolved::progenitor_mass_sun(mass_sun),
        Stage::NeutronStar | Stage::BlackHole => mass_sun.max(SUPERNOVA_MASS_SUN),
        _ => mass_sun,
    }
}

/// When a stage begins and ends, in main-sequence lifetimes.
#[inline]
fn span(stage: Stage) -> Interval {
    match stage {
        Stage::BrownDwarf => Interval::new(0.0, f64::INFINITY),
        Stage::MainSequence => Interval::new(0.0, 1.0),
        Stage::Subgiant => Interval::new(1.0, GIANT_FROM),
        Stage::Giant => Interval::new(GIANT_FROM, LIFE_ENDS),
        Stage::Supergiant => Interval::new(1.0, LIFE_ENDS),
        Stage::WhiteDwarf | Stage::NeutronStar | Stage::BlackHole => {
            Interval::new(LIFE_ENDS, f64::INFINITY)
        }
    }
}

/// The ages at which a star of this mass is in the stage of this type.
pub(crate) fn ages_of(row: &StarType, mass_sun: f64, metallicity_dex: f64) -> Interval {
    Life::of(row, mass_sun, metallicity_dex).ages_gyr()
}

/// The masses of the stars that are in this stage at one of these ages.
pub(crate) fn masses_at(stage: Stage, ages_gyr: Interval, metallicity_dex: f64) -> Interval {
    let span = span(stage);
    let lightest = || turn_off_mass_sun(ages_gyr.max / span.min, metallicity_dex);
    let heaviest = || turn_off_mass_sun(ages_gyr.min / span.max, metallicity_dex);
    match stage {
        Stage::BrownDwarf | Stage::NeutronStar | Stage::BlackHole => {
            Interval::new(0.0, f64::INFINITY)
        }
        Stage::MainSequence => Interval::new(0.0, heaviest()),
        Stage::Subgiant | Stage::Giant | Stage::Supergiant => Interval::new(lightest(), heaviest()),
        Stage::WhiteDwarf => {
            Interval::new(evolved::white_dwarf_mass_sun(lightest()), f64::INFINITY)
        }
    }
}

#[inline]
pub(crate) fn overlap(one: Interval, other: Interval) -> Option<Interval> {
    let both = Interval::new(one.min.max(other.min), one.max.min(other.max));
    (both.min <= both.max).then_some(both)
}
