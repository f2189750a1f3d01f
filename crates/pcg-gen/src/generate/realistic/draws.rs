//! Distributions that several parts of the model draw from.

use std::borrow::Cow;
use std::ops::Deref;

use pcg_astro::orbit::Orbit;
use pcg_core::math::Maths;
use pcg_core::{Draw, Interval, Stream, math};
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::Deserialize;

/// A range that is drawn from evenly by ratio, or by difference if it starts at 0.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(from = "Interval")]
pub(super) struct Ratios {
    range: Interval,
    log_ratio: f64,
}

impl From<Interval> for Ratios {
    fn from(range: Interval) -> Self {
        Self { range, log_ratio: math::ln(range.max / range.min) }
    }
}

impl Deref for Ratios {
    type Target = Interval;

    fn deref(&self) -> &Interval {
        &self.range
    }
}

impl Ratios {
    /// What [`Interval::log_at`] gives, with no logarithm to take.
    #[inline(always)]
    pub fn by_ratio(&self, maths: Maths, fraction: f64) -> f64 {
        if self.min <= 0.0 {
            return self.at(fraction);
        }
        let power = if fraction == 0.0 { 0.0 } else { fraction * self.log_ratio };
        self.clamp(self.min * maths.exp(power))
    }
}

impl JsonSchema for Ratios {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        Interval::schema_name()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        Interval::json_schema(generator)
    }
}

/// From 0 to 1, with the middle commonest.
#[inline]
pub(super) fn middling(stream: &mut Stream) -> f64 {
    0.5 * (stream.unit() + stream.unit())
}

/// A value whose frequency goes as itself to `power`.
pub(crate) fn power_law(range: Interval, power: f64, fraction: f64) -> f64 {
    power_law_by(Maths::Libm, range, power, fraction)
}

#[inline(always)]
pub(super) fn power_law_by(maths: Maths, range: Interval, power: f64, fraction: f64) -> f64 {
    let rise = power + 1.0;
    if power == 0.0 {
        range.at(fraction)
    } else if rise.abs() < 1e-6 {
        range.log_at(fraction)
    } else {
        let top = maths.pow(range.max / range.min, rise);
        range.clamp(range.min * maths.pow(math::lerp(1.0, top, fraction), 1.0 / rise))
    }
}

/// An orbit with its angles drawn, and no size yet.
#[inline]
pub(super) fn oriented(inclination_deg: f64, stream: &mut Stream) -> Orbit {
    Orbit {
        inclination_deg,
        ascending_node_deg: 360.0 * stream.unit(),
        periapsis_argument_deg: 360.0 * stream.unit(),
        mean_anomaly_deg: 360.0 * stream.unit(),
        ..Orbit::default()
    }
}

/// The angle from a pole of a direction that could point anywhere.
pub(super) fn any_tilt_deg(fraction: f64) -> f64 {
    math::acos(1.0 - 2.0 * fraction).to_degrees()
}
