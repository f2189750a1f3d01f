//! What makes an authored or edited system impossible.

use pcg_astro::constants::{AU_KM, SUN_RADIUS_M};
use pcg_data::{Problem, Tables};

use crate::records::{Address, Body, FieldValues, Key, Star, System};

/// Whether these values could make a system impossible.
pub(crate) fn needs_checks(given: &FieldValues) -> bool {
    given.has_effects() || given.has(Key::Surface)
}

/// `tables` are those that the system comes from.
#[cfg_attr(not(feature = "surface"), expect(unused_variables, reason = "only looks need them"))]
pub(crate) fn faults(system: &System<'_>, tables: &Tables) -> Vec<Problem> {
    let radius_km = |star: &Star<'_>| star.radius_sun * SUN_RADIUS_M / 1000.0;
    let mut faults = Vec::new();
    let mut check = |address: Address, numbers: &[f64], host: Option<(Address, f64)>| {
        if !numbers.iter().all(|number| number.is_finite() && *number > 0.0) {
            let message = format!("{address} would have values that the model cannot work out");
            faults.push(Problem::new(message, "use less extreme values, or another type or kind"));
        } else if let Some((host, _)) = host.filter(|&(_, gap_km)| gap_km <= 0.0) {
            let remedy = format!("give {address} a wider `semi_major_axis_au`, or remove it");
            faults.push(Problem::new(format!("{address} would pass inside {host}"), remedy));
        }
    };
    let primary = &system.star;
    for star in system.stars() {
        let gap_km = |au: f64| au * AU_KM - radius_km(star) - radius_km(primary);
        let host = star.orbit.map(|orbit| (primary.address(), gap_km(orbit.periapsis_au())));
        check(star.address(), &[star.radius_sun, star.temperature_k, star.luminosity_sun], host);
    }
    let mut check_body = |body: &Body<'_>, host: Address, host_km: f64| {
        let gap_km = body.orbit.periapsis_au() * AU_KM - body.radius_km - host_km;
        let Body { radius_km, mass_kg, gravity_m_s2, temperature_k, day_hours, .. } = *body;
        let numbers = [radius_km, mass_kg, gravity_m_s2, temperature_k, day_hours];
        check(body.address(), &numbers, Some((host, gap_km)));
    };
    for planet in system.all_planets() {
        let sun = system.sun_of(planet);
        check_body(planet, sun.address(), radius_km(sun));
        planet.moons.iter().for_each(|moon| check_body(moon, planet.address(), planet.radius_km));
    }
    for body in
        system.bodies().filter(|it| it.given().has(Key::SpinAxis) && it.given().has(Key::Tilt))
    {
        let message = format!("{} is given both `spin_axis` and `axial_tilt_deg`", body.address());
        faults.push(Problem::new(
            message,
            "clear one, as with `spin_axis=`; it follows from the other",
        ));
    }
    #[cfg(feature = "surface")]
    if !crate::tables::IS_LEAN {
        faults.extend(system.bodies().filter_map(|body| body.check_surface(primary, tables).err()));
    }
    faults
}
