//! What the page needs to turn the true sky over a planet.

use pcg_api::{Cancel, Code, Error, Session, ops};
use pcg_gen::{Address, Orbit};
use serde_json::{Value, json};

/// The stars of a night: about as many as the eye sees from Earth, and no fewer than make a sky.
const MOST_STARS: usize = 7000;
const FEWEST_STARS: usize = 1500;
const FAINTEST: f64 = 40.0;
/// One magnitude deeper shows about this many powers of ten more stars.
const DECADES_A_MAGNITUDE: f64 = 0.45;
const MOST_TRIES: usize = 5;

/// The brightest stars in a system's sky, each as id, direction, magnitude and linear colour.
///
/// A galaxy of few stars has an empty sky to the eye, so the limit goes as deep as it must.
pub fn night(session: &Session, star: u64, cancel: &Cancel) -> Result<Vec<f64>, Error> {
    let count = session.world().star_count();
    let deeper_for = |factor: u64| f64::from(factor.max(1).ilog2()) * 0.3 / DECADES_A_MAGNITUDE;
    let mut magnitude = 5.5 + deeper_for(200_000_000_000 / count.max(1));
    let mut numbers = Vec::new();
    for _ in 0..MOST_TRIES {
        let of = json!({ "place": star, "magnitude": magnitude.min(FAINTEST) }).to_string();
        let found = session.sky(&of).and_then(|sky| Ok(sky.finished(cancel)?.stars().to_vec()));
        let stars = match found {
            Err(error) if error.code() == Code::TooLarge => {
                magnitude -= deeper_for(100);
                continue;
            }
            found => found?,
        };
        numbers.clear();
        for seen in stars.iter().take(MOST_STARS) {
            numbers.push(seen.id as f64);
            numbers.extend(seen.direction.into_iter().chain([seen.magnitude]));
            numbers.extend(seen.color.map(f64::from));
        }
        if stars.len() >= FEWEST_STARS.min(count as usize - 1) || magnitude >= FAINTEST {
            break;
        }
        magnitude += deeper_for((MOST_STARS / stars.len().max(20)) as u64);
    }
    Ok(numbers)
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
