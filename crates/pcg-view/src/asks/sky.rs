//! What the page needs to turn the true sky over a planet.

use pcg_api::{Cancel, Code, Error, Session, ops};
use pcg_gen::{Address, Orbit, SkyStar};
use serde_json::{Value, json};

const MOST_STARS: usize = 20_000;
const FAINTEST: f64 = 40.0;
/// To this magnitude, a galaxy of this many stars shows some tens of them.
const FIRST_LOOK: (f64, u64) = (1.5, 100_000_000_000);
/// About how much deeper one must look to see twice as many stars.
const MAGNITUDES_A_DOUBLING: f64 = 0.6;
const MOST_TRIES: usize = 5;

/// About the `wanted` brightest stars in a system's sky, each as id, direction, magnitude and linear
/// colour.
///
/// The core has too many stars to the eye and a small galaxy none, so the limit is found by trying.
/// A search costs about as much as it finds, so the tries start shallow.
pub fn night(
    session: &Session,
    (star, wanted): (u64, usize),
    cancel: &Cancel,
) -> Result<Vec<f64>, Error> {
    let count = session.world().star_count();
    let wanted = wanted.min(MOST_STARS).min(count.saturating_sub(1) as usize);
    let deeper_for = |factor: u64| f64::from(factor.max(2).ilog2()) * MAGNITUDES_A_DOUBLING;
    let (mut magnitude, mut stars) =
        (FIRST_LOOK.0 + deeper_for(FIRST_LOOK.1 / count.max(1)), vec![]);
    for _ in 0..MOST_TRIES {
        let of = json!({ "place": star, "magnitude": magnitude.min(FAINTEST) }).to_string();
        stars = session.sky(&of)?.finished(cancel)?.stars().to_vec();
        if 2 * stars.len() >= wanted || magnitude >= FAINTEST {
            break;
        }
        magnitude += deeper_for((wanted / stars.len().max(4)) as u64);
    }
    let numbers = |seen: &SkyStar| {
        let ([x, y, z], [red, green, blue]) = (seen.direction, seen.color.map(f64::from));
        [seen.id as f64, x, y, z, seen.magnitude, red, green, blue]
    };
    Ok(stars.iter().take(2 * wanted).flat_map(numbers).collect())
}

/// A planet's axes on day 0, the time that it takes to turn, and the orbits that carry it.
pub fn daylight(session: &Session, of: &Value) -> Result<Value, Error> {
    let (world, surface) = (session.world(), session.surface(&of.to_string())?);
    let address = of["address"].as_str().map(str::parse::<Address>).transpose();
    let address = address.map_err(|error| Error::new(Code::BadRequest, error))?;
    let daylight = ops::daylight(address.as_ref().map(|it| (&*world, it)), surface.style())?;
    let record = |orbit: Orbit| {
        json!({
            "semi_major_axis_au": orbit.semi_major_axis_au,
            "eccentricity": orbit.eccentricity,
            "inclination_deg": orbit.inclination_deg,
            "ascending_node_deg": orbit.ascending_node_deg,
            "periapsis_argument_deg": orbit.periapsis_argument_deg,
            "mean_anomaly_deg": orbit.mean_anomaly_deg,
            "year_days": orbit.period_days,
        })
    };
    let orbits = [daylight.orbit].into_iter().chain(daylight.planet_orbit);
    Ok(json!({
        "axes": daylight.spin.axes_at(0.0),
        "day_hours": daylight.spin.day_hours,
        "orbits": Value::from_iter(orbits.map(record)),
    }))
}
