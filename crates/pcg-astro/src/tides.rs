//! What a host's tides do to a body: stop its spin, and heat it.
//!
//! `softness` is the Love number over the quality factor, k2/Q: about 0.003 for rock, 0.015 for
//! Io and 1e-5 for a giant.

use std::f64::consts::{PI, TAU};

use pcg_core::math::polynomial;

use crate::constants::{AU_M, DAY_S, GRAVITATION, YEAR_DAYS};
use crate::orbit::Orbit;

/// A body in orbit, as the tides see it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tides {
    /// The body's orbit.
    pub orbit: Orbit,
    /// The body's mass.
    pub mass_kg: f64,
    /// The body's radius.
    pub radius_km: f64,
    /// The mass of what it orbits.
    pub host_mass_kg: f64,
    /// The body's k2/Q.
    pub softness: f64,
}

/// The turns in each orbit at which tides neither brake a body nor spin it up, from Hut 1981.
///
/// ```
/// # use pcg_astro::tides::balanced_turns;
/// assert_eq!(balanced_turns(0.0), 1.0);
/// assert!((balanced_turns(0.206) - 1.256).abs() < 0.001); // Mercury
/// ```
pub fn balanced_turns(eccentricity: f64) -> f64 {
    let square = eccentricity * eccentricity;
    let roundness = 1.0 - square;
    polynomial(&[5.0 / 16.0, 45.0 / 8.0, 7.5, 1.0], square)
        / (polynomial(&[3.0 / 8.0, 3.0, 1.0], square) * roundness * roundness.sqrt())
}

impl Tides {
    /// G M² R⁵ k2 / (Q a⁶), in joules.
    #[inline]
    fn torque(&self) -> f64 {
        let radius_m = 1000.0 * self.radius_km;
        let reach = radius_m / (self.orbit.semi_major_axis_au * AU_M);
        let pull = self.host_mass_kg * reach * reach * reach;
        GRAVITATION * pull * pull / radius_m * self.softness
    }

    /// The time to lock a body that starts with this day, from Gladman et al. 1996.
    #[inline]
    pub fn locking_time_gyr(&self, day_hours: f64) -> f64 {
        let inertia = 0.4 * self.mass_kg * 1e6 * self.radius_km * self.radius_km;
        let seconds = TAU / (3600.0 * day_hours) * inertia / (3.0 * self.torque());
        seconds / (1e9 * YEAR_DAYS * DAY_S)
    }

    /// The time in which tides in a locked body cut a small eccentricity by a factor of e, from
    /// Goldreich & Soter 1966.
    #[inline]
    pub fn rounding_time_gyr(&self) -> f64 {
        let axis_m = self.orbit.semi_major_axis_au * AU_M;
        let binding = GRAVITATION * self.host_mass_kg * self.mass_kg / axis_m;
        binding * self.orbit.period_days / (10.5 * TAU * self.torque()) / (1e9 * YEAR_DAYS)
    }

    /// The heat that an eccentric orbit kneads out of a locked body, for each m² of its surface.
    #[inline]
    pub fn heat_w_m2(&self) -> f64 {
        let (e, rate) = (self.orbit.eccentricity, TAU / (self.orbit.period_days * DAY_S));
        10.5 * self.torque() * rate * e * e / (4.0 * PI * 1e6 * self.radius_km * self.radius_km)
    }
}
