//! How a body turns, and where things stand in the sky of a place on it.
//!
//! A body's own frame has Y at its north pole, Z at latitude and longitude 0, and X at 90° east.
//! North is the pole from which it turns anticlockwise, so the sun of a free body rises in the east.

use pcg_core::math;

use crate::orbit::Orbit;

type Vector = [f64; 3];

/// A steady turn about a fixed axis.
///
/// ```
/// use pcg_astro::spin::Spin;
///
/// // A quarter of a day after noon, the sun sets due west at the equator.
/// let spin = Spin::new([0.0, 1.0, 0.0], 0.0, 24.0);
/// let sun = spin.horizontal([1.0, 0.0, 0.0], 0.0, 0.0, 0.25);
/// assert_eq!([sun.altitude_deg.round(), sun.azimuth_deg.round()], [0.0, 270.0]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Spin {
    /// The north pole, as a unit vector in space.
    pub axis: Vector,
    /// How far east of where its equator rises through the XZ plane longitude 0 lies, on day 0.
    /// For an axis along Y, that point is +X.
    pub phase_deg: f64,
    /// The time for one turn against the stars.
    pub day_hours: f64,
}

/// A direction as seen from a place on the ground.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Horizontal {
    /// The angle above the horizon, from -90 to 90.
    pub altitude_deg: f64,
    /// The bearing from 0 up to 360: 0 is north and 90 is east.
    pub azimuth_deg: f64,
}

/// The axes of a place on the ground at one time, as unit vectors in space.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Horizon {
    /// Level, and the way that the ground turns.
    pub east: Vector,
    /// Level, and towards the north pole.
    pub north: Vector,
    /// Away from the centre.
    pub up: Vector,
}

impl Spin {
    /// `axis` may have any length but zero.
    pub fn new(axis: Vector, phase_deg: f64, day_hours: f64) -> Self {
        Self { axis: unit(axis), phase_deg, day_hours }
    }

    /// This spin, turned so that longitude 0 faces a direction in space on day 0.
    #[must_use]
    pub fn facing(self, direction: Vector) -> Self {
        let [node, ahead] = plane_of(self.axis);
        Self { phase_deg: bearing_deg(dot(direction, ahead), dot(direction, node)), ..self }
    }

    /// The body's own X, Y and Z in space: the columns of the rotation that an engine gives it.
    pub fn axes_at(&self, days: f64) -> [Vector; 3] {
        let day = self.day_hours / 24.0;
        let (sin, cos) = math::sin_cos((self.phase_deg + 360.0 * (days % day / day)).to_radians());
        let [node, ahead] = plane_of(self.axis);
        [blend(ahead, cos, node, -sin), self.axis, blend(node, cos, ahead, sin)]
    }

    /// A direction in space, in the body's own frame.
    pub fn to_body_frame(&self, direction: Vector, days: f64) -> Vector {
        self.axes_at(days).map(|axis| dot(axis, direction))
    }

    /// Where something far away in this direction stands, for a place. North and east are positive.
    pub fn horizontal(
        &self,
        direction: Vector,
        latitude_deg: f64,
        longitude_deg: f64,
        days: f64,
    ) -> Horizontal {
        self.horizon(latitude_deg, longitude_deg, days).horizontal(direction)
    }

    /// Which ways are east, north and up for a place.
    pub fn horizon(&self, latitude_deg: f64, longitude_deg: f64, days: f64) -> Horizon {
        let [x, y, z] = self.axes_at(days);
        let (sin, cos) = math::sin_cos(longitude_deg.to_radians());
        let (east, outward) = (blend(x, cos, z, -sin), blend(x, sin, z, cos));
        let (sin, cos) = math::sin_cos(latitude_deg.to_radians());
        Horizon { east, north: blend(y, cos, outward, -sin), up: blend(y, sin, outward, cos) }
    }
}

impl Horizon {
    /// Where something far away in this direction stands.
    pub fn horizontal(&self, direction: Vector) -> Horizontal {
        let [east, north, up] = [self.east, self.north, self.up].map(|axis| dot(axis, direction));
        Horizontal {
            altitude_deg: math::atan2(up, (east * east + north * north).sqrt()).to_degrees(),
            azimuth_deg: bearing_deg(east, north),
        }
    }
}

impl Orbit {
    /// The unit vector from which the body is seen to go round anticlockwise.
    pub fn pole(&self) -> Vector {
        let (across, up) = math::sin_cos(self.inclination_deg.to_radians());
        let (sin, cos) = math::sin_cos(self.ascending_node_deg.to_radians());
        [across * sin, up, across * cos]
    }

    /// This orbit, with its inclination and node taken as measured from the equator of `axis`.
    ///
    /// The result's are from the XZ plane. Its periapsis stays as far from the node as it was.
    #[must_use]
    pub fn about_axis(self, axis: Vector) -> Self {
        let [x, y, z] = leaning(axis, self.inclination_deg, self.ascending_node_deg);
        let inclination_deg = math::atan2((x * x + z * z).sqrt(), y).to_degrees();
        Self { inclination_deg, ascending_node_deg: bearing_deg(x, z), ..self }
    }

    /// The unit vector to where the body would be on day 0, if it went round at a steady rate.
    pub fn mean_direction(&self) -> Vector {
        let (sin, cos) = math::sin_cos(self.mean_anomaly_deg.to_radians());
        self.orient(cos, sin)
    }
}

/// The unit vector that leans `tilt_deg` from the unit vector `pole`, to the side that `toward_deg` says.
pub fn leaning(pole: Vector, tilt_deg: f64, toward_deg: f64) -> Vector {
    let [node, ahead] = plane_of(pole);
    let (sin, cos) = math::sin_cos(toward_deg.to_radians());
    let side = blend(node, sin, ahead, -cos);
    let (sin, cos) = math::sin_cos(tilt_deg.to_radians());
    blend(pole, cos, side, sin)
}

/// The angle between two vectors of any length but zero.
pub fn angle_deg(one: Vector, other: Vector) -> f64 {
    let across = cross(one, other);
    math::atan2(dot(across, across).sqrt(), dot(one, other)).to_degrees()
}

/// Two unit vectors in a pole's equator: where that rises through the XZ plane, and a quarter turn on.
fn plane_of(pole @ [x, _, z]: Vector) -> [Vector; 2] {
    // Nearer to Y than this, the side to which a pole leans is only rounding.
    const UPRIGHT: f64 = 1e-12;
    let lean = (x * x + z * z).sqrt();
    let node = if lean < UPRIGHT { [1.0, 0.0, 0.0] } else { [z / lean, 0.0, -x / lean] };
    [node, cross(pole, node)]
}

fn bearing_deg(sin: f64, cos: f64) -> f64 {
    let degrees = math::atan2(sin, cos).to_degrees() + 360.0;
    degrees - 360.0 * f64::from(degrees >= 360.0)
}

fn unit(vector: Vector) -> Vector {
    let length = dot(vector, vector).sqrt();
    vector.map(|part| part / length)
}

fn blend(one: Vector, share: f64, other: Vector, other_share: f64) -> Vector {
    std::array::from_fn(|at| one[at] * share + other[at] * other_share)
}

fn dot(one: Vector, other: Vector) -> f64 {
    one[0] * other[0] + one[1] * other[1] + one[2] * other[2]
}

fn cross([a, b, c]: Vector, [x, y, z]: Vector) -> Vector {
    [b * z - c * y, c * x - a * z, a * y - b * x]
}
