//! The most light that a system can have, which is how far off a search must look for it.
//!
//! Each type's light is tried over a grid of mass, metallicity and age. It is smooth between the
//! points, so a margin covers the rest, and tests hold generated stars to the result.

use std::sync::OnceLock;

use pcg_astro::evolved::GIANT_TIP_AT;
use pcg_astro::main_sequence::turn_off_mass_sun;
use pcg_astro::photometry::{MOST_VISIBLE_K, visual_light};
use pcg_core::{Interval, math};

use super::companions::MAX_COMPANIONS;
use super::draws::power_law;
use super::dwarfs::within_class;
use super::stars::{ages_of, is_dark, masses_at, photosphere, stage_of};
use crate::generate::stratified::{MOST_TIERS, Tier};
use crate::records::{Stage, StarType};
use crate::tables::{PopulationRow, Stars};

const MARGIN: f64 = 1.1;
const MASS_STEP: f64 = 1.03;
/// A tier whose light is this near to that of the type's brightest takes in all the rest.
const NEARLY_BRIGHTEST: f64 = 0.7;

/// The bounds for one population. Each type's are worked out when first needed.
#[derive(Debug)]
pub(crate) struct Brightest {
    population: usize,
    outer_ratio: f64,
    /// For each type: rising masses, each with the most light of any star up to that mass.
    envelopes: Vec<OnceLock<Vec<[f64; 2]>>>,
    tiers: Vec<OnceLock<Vec<TierLight>>>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct TierLight {
    pub tier: Tier,
    /// The most light of a whole system.
    pub system: f64,
    /// The most light of its companions together.
    pub companions: f64,
}

impl Brightest {
    pub fn new(stars: &Stars, population: usize, outer_ratio: f64) -> Self {
        Self {
            population,
            outer_ratio,
            envelopes: stars.types.iter().map(|_| OnceLock::new()).collect(),
            tiers: stars.types.iter().map(|_| OnceLock::new()).collect(),
        }
    }

    /// The tiers of the type at a position in the table, faintest first.
    pub fn tiers(&self, stars: &Stars, row: usize) -> &[TierLight] {
        self.tiers[row].get_or_init(|| {
            let brightest = self.of_tier(stars, row, Tier { rank: 0, is_last: true });
            let lesser = (0..MOST_TIERS)
                .map(|rank| self.of_tier(stars, row, Tier { rank, is_last: false }))
                .take_while(|light| light.system < NEARLY_BRIGHTEST * brightest.system);
            let mut tiers: Vec<TierLight> = lesser.collect();
            let tier = Tier { rank: tiers.len() as u32, is_last: true };
            tiers.push(TierLight { tier, ..brightest });
            tiers
        })
    }

    fn of_tier(&self, stars: &Stars, at: usize, tier: Tier) -> TierLight {
        let (row, population) = (&stars.types[at], &stars.populations[self.population].row);
        let (stage, vigour) = (stage_of(row), tier.share_below());
        let (weight, youth) = if is_dark(stage) { (1.0, vigour) } else { (vigour, 1.0) };
        let mass_sun = power_law(heaviest_masses(row, population), -row.mass_slope, weight);
        // A dead star is no younger than its population, and its companions are as old.
        let living_sun = match is_dark(stage) || stage == Stage::WhiteDwarf {
            true => turn_off_mass_sun(
                population.age_gyr.at(1.0 - youth),
                population.widest_metallicity_dex().max,
            ),
            false => f64::INFINITY,
        };
        let companion = |ratio: f64| {
            let of_type = |(at, row): (usize, &StarType)| match stage_of(row) {
                Stage::MainSequence | Stage::BrownDwarf => {
                    self.light(stars, at, ratio * mass_sun.min(living_sun))
                }
                Stage::WhiteDwarf => self.light(stars, at, mass_sun),
                _ => 0.0,
            };
            stars
                .types
                .iter()
                .enumerate()
                .filter(|(_, row)| row.companion)
                .map(of_type)
                .fold(0.0, f64::max)
        };
        let companions = companion(1.0) + (MAX_COMPANIONS - 1) as f64 * companion(self.outer_ratio);
        TierLight { tier, system: self.light(stars, at, mass_sun) + companions, companions }
    }

    /// The most light of a star of a type, up to a mass.
    fn light(&self, stars: &Stars, row: usize, mass_sun: f64) -> f64 {
        let (row, envelope) = (&stars.types[row], &self.envelopes[row]);
        if mass_sun * MASS_STEP < row.mass_sun.min {
            return 0.0;
        }
        let metallicity_dex = stars.populations[self.population].row.widest_metallicity_dex();
        let envelope = envelope.get_or_init(|| envelope_of(row, metallicity_dex));
        envelope[envelope.partition_point(|&[mass, _]| mass < mass_sun).min(envelope.len() - 1)][1]
    }
}

/// A range of masses, neither end of which is below that of the range for any metallicity.
fn heaviest_masses(row: &StarType, population: &PopulationRow) -> Interval {
    let Interval { min, max } = population.widest_metallicity_dex();
    let [poor, rich] = [min, max].map(|dex| masses_at(stage_of(row), population.age_gyr, dex));
    let may_not_fit = poor.max < row.mass_sun.min || rich.min > row.mass_sun.max;
    let heaviest = if may_not_fit { row.mass_sun.max } else { row.mass_sun.clamp(rich.max) };
    let in_class = row.kept_class.as_ref().map_or(0.0, |kept| kept.lightest_sun.at(max));
    Interval::new(row.mass_sun.clamp(rich.min).max(in_class.min(heaviest)), heaviest)
}

fn envelope_of(row: &StarType, metallicity_dex: Interval) -> Vec<[f64; 2]> {
    let (stage, mut envelope) = (stage_of(row), Vec::new());
    let even = |steps: u32| (0..=steps).map(move |at| f64::from(at) / f64::from(steps));
    // A giant's light doubles each time that it halves the way left to the tip.
    let to_tip = (0..40).map(|at| GIANT_TIP_AT * (1.0 - math::pow(0.7, at.into())));
    let moments: Vec<f64> = match stage {
        Stage::MainSequence => even(4).collect(),
        Stage::Subgiant | Stage::Supergiant => even(24).collect(),
        Stage::Giant => to_tip.chain([GIANT_TIP_AT + 1e-9, 1.0]).collect(),
        // The rest only cool.
        _ => vec![0.0],
    };
    // With its radius given the hottest is brightest, and with its luminosity the most visible.
    let warmth = match row.temperature_k {
        Some(range) if row.radius_sun.is_none() && range.max > range.min => {
            (range.clamp(MOST_VISIBLE_K) - range.min) / (range.max - range.min)
        }
        _ => 1.0,
    };
    let (mut mass_sun, mut most) = (row.mass_sun.min, 0.0f64);
    loop {
        for dex in even(4).map(|at| metallicity_dex.at(at)) {
            let ages = ages_of(row, mass_sun, dex);
            for &moment in &moments {
                let age_gyr = if moment > 0.0 { ages.at(moment) } else { ages.min.next_up() };
                let surface =
                    within_class(row, photosphere(row, mass_sun, age_gyr, dex, [1.0, warmth]));
                most = most.max(visual_light(surface.luminosity_sun(), surface.temperature_k));
            }
        }
        envelope.push([mass_sun, MARGIN * most]);
        if mass_sun >= row.mass_sun.max {
            return envelope;
        }
        mass_sun = (mass_sun * MASS_STEP).min(row.mass_sun.max);
    }
}
