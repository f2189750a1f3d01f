//! Where an orbit can last: Roche and Hill limits, spacing, and the zones of a binary star.

use pcg_core::math::{self, Maths};

use crate::orbit::Orbit;

/// The distance within which tides pull a fluid body apart, in the unit of its radius.
pub fn roche_limit(radius: f64, mass_kg: f64, host_mass_kg: f64) -> f64 {
    2.44 * radius * math::cbrt(host_mass_kg / mass_kg)
}

/// The radius within which a body, at its closest to its host, holds satellites.
pub fn hill_radius_au(orbit: &Orbit, mass_kg: f64, host_mass_kg: f64) -> f64 {
    hill_radius_au_by(Maths::Libm, orbit, mass_kg, host_mass_kg)
}

/// As [`hill_radius_au`], by either kind of maths.
#[inline]
pub fn hill_radius_au_by(maths: Maths, orbit: &Orbit, mass_kg: f64, host_mass_kg: f64) -> f64 {
    orbit.periapsis_au() * maths.cbrt(mass_kg / (3.0 * host_mass_kg))
}

/// The smallest orbit, of this eccentricity, that is stable outside `inner`.
///
/// The axes are kept `spacing` mutual Hill radii apart; about 10 lasts a billion years (Pu & Wu
/// 2015). The closest approach is kept 4 apart, which clears Gladman's 2 sqrt 3 for a pair.
/// `mass_ratio` is the two bodies' mass over their host's. `None` means that no orbit will do.
pub fn next_orbit_au(
    inner: &Orbit,
    eccentricity: f64,
    mass_ratio: f64,
    spacing: f64,
) -> Option<f64> {
    next_orbit_au_by(Maths::Libm, inner, eccentricity, mass_ratio, spacing)
}

/// As [`next_orbit_au`], by either kind of maths.
#[inline]
pub fn next_orbit_au_by(
    maths: Maths,
    inner: &Orbit,
    eccentricity: f64,
    mass_ratio: f64,
    spacing: f64,
) -> Option<f64> {
    let half_hill = 0.5 * maths.cbrt(mass_ratio / 3.0);
    let ratio = |radii: f64, inner_swing: f64, outer_swing: f64| {
        let room = 1.0 - outer_swing - radii * half_hill;
        (room > 0.0).then(|| (1.0 + inner_swing + radii * half_hill) / room)
    };
    let least = ratio(spacing, 0.0, 0.0)?.max(ratio(4.0, inner.eccentricity, eccentricity)?);
    Some(inner.semi_major_axis_au * least)
}

/// The largest stable orbit round one star of a binary, from Holman & Wiegert 1999.
///
/// `companion_share` is the other star's share of their mass. The fit holds to eccentricity 0.8.
pub fn circumstellar_limit_au(binary: &Orbit, companion_share: f64) -> f64 {
    let (share, e) = (companion_share.clamp(0.1, 0.9), binary.eccentricity);
    let terms = [0.150 - 0.198 * share, -0.631 + 0.586 * share, 0.464 - 0.380 * share];
    binary.semi_major_axis_au * math::polynomial(&terms, e).max(0.0)
}

/// The smallest stable orbit round both stars of a binary, from Holman & Wiegert 1999.
///
/// `companion_share` is either star's share of their mass. The fit holds to eccentricity 0.7.
pub fn circumbinary_limit_au(binary: &Orbit, companion_share: f64) -> f64 {
    let (share, e) = (companion_share.min(1.0 - companion_share).max(0.1), binary.eccentricity);
    let square = share * share;
    let terms = [-2.22 + 4.61 * square, 5.10 - 4.27 * share, 1.60 + 4.12 * share - 5.09 * square];
    binary.semi_major_axis_au * math::polynomial(&terms, e)
}
