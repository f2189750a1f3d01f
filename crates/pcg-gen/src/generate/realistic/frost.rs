//! How much of each gas in an air stays aloft in the cold.

use std::f64::consts::LN_10;

use pcg_core::SeldomSort;
use pcg_core::math::{self, quick};

use super::chemistry::Recipe;
use super::survey_rules::Vapour;
use super::weather::Weather;

/// A gas that is rarer than this, by volume, is not in the air at all.
const LEAST_SHARE: f64 = 1e-9;

#[derive(Debug)]
pub(super) struct Gas {
    /// By volume.
    pub share: f64,
    pub greenhouse: f64,
    pub vapour: Option<Vapour>,
    /// The mass of each element in a mole of it.
    pub grams: Recipe,
}

/// The gases of one air, the commonest first.
#[derive(Debug)]
pub(super) struct Gases {
    all: Vec<Gas>,
    /// Nothing freezes out above this temperature, up to this pressure.
    mild: (f64, f64),
}

impl Vapour {
    fn pressure_bar(self, kelvin: f64) -> f64 {
        quick::exp(LN_10 * (self.log_bar - self.slope_k / kelvin))
    }

    fn frost_point_k(self, bar: f64) -> f64 {
        self.slope_k / (self.log_bar - math::log10(bar)).max(f64::MIN_POSITIVE)
    }
}

impl Gases {
    pub fn new(mut all: Vec<Gas>, most_bar: f64) -> Self {
        all.seldom_sort_by(|one, other| other.share.total_cmp(&one.share));
        let points =
            all.iter().filter_map(|gas| Some(gas.vapour?.frost_point_k(gas.share * most_bar)));
        Self { mild: (points.fold(0.0, f64::max), most_bar), all }
    }

    #[inline]
    pub fn may_freeze(&self, kelvin: f64, bar: f64) -> bool {
        kelvin <= self.mild.0 || bar > self.mild.1
    }

    /// The pressure past which the commonest gas lies on the ground, and takes the rest with it.
    pub fn most_bar(&self, kelvin: f64) -> f64 {
        let most = |gas: &Gas| Some(gas.vapour?.pressure_bar(kelvin) / gas.share);
        // A hair under, so that no rounding leaves the air below its frost point.
        self.all.first().and_then(most).map_or(f64::INFINITY, |bar| bar * (1.0 - 1e-9))
    }

    /// Each gas, with the share of the air that it makes once the lesser ones have frozen out.
    fn aloft(&self, kelvin: f64, bar: f64) -> impl Iterator<Item = (&Gas, f64)> {
        self.all.iter().enumerate().map(move |(at, gas)| {
            let vapour = gas.vapour.filter(|_| at > 0);
            (gas, vapour.map_or(gas.share, |it| gas.share.min(it.pressure_bar(kelvin) / bar)))
        })
    }

    pub fn optical_depth(&self, kelvin: f64, bar: f64) -> f64 {
        let gases = self.aloft(kelvin, bar).map(|(gas, share)| (share, gas.greenhouse));
        pcg_astro::climate::optical_depth(bar, gases)
    }

    /// The pressure that would bring a body with this weather to a temperature.
    pub fn warming_bar(&self, weather: &Weather<'_>, kelvin: f64) -> f64 {
        let warming = kelvin / weather.equilibrium_temperature_k;
        let wanted_depth =
            (((warming * warming) * (warming * warming) - 1.0) / 0.75).max(LEAST_SHARE);
        // The depth is nearly in proportion to the pressure, so this soon settles.
        let refine =
            |bar: f64, _| bar * wanted_depth / self.optical_depth(kelvin, bar).max(LEAST_SHARE);
        (0..3).fold(weather.thawed_bar, refine)
    }

    /// Each element's share of the mass of what stays aloft, in the order of the element table.
    pub fn recipe(&self, kelvin: f64, bar: f64) -> impl Iterator<Item = (usize, f64)> + use<> {
        let mut grams: Vec<(usize, f64)> = Vec::with_capacity(8);
        for (gas, share) in self.aloft(kelvin, bar).filter(|&(_, share)| share >= LEAST_SHARE) {
            for &(element, part) in &gas.grams {
                match grams.binary_search_by_key(&element, |&(other, _)| other) {
                    Ok(at) => grams[at].1 += share * part,
                    Err(at) => grams.insert(at, (element, share * part)),
                }
            }
        }
        let total: f64 = grams.iter().map(|&(_, part)| part).sum();
        grams.into_iter().map(move |(element, part)| (element, part / total))
    }
}
