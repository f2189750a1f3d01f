//! Blocks of points on the sphere, and arithmetic on a block at a time.

use pcg_core::{Draw, Stream, math};
// Both the macro and the module of this name.
pub(crate) use pcg_terrain::lanes;
pub(crate) use pcg_terrain::lanes::*;
pub(crate) use pcg_terrain::update;

/// A direction turned east about the poles.
#[inline(always)]
pub(crate) fn spun([x, y, z]: [f32; 3], turns: f32) -> [f32; 3] {
    let (sin, cos) = (wave(turns), wave(turns + 0.25));
    [x * cos + z * sin, y, z * cos - x * sin]
}

/// The direction at a height `y` on the unit sphere and a random longitude.
pub(crate) fn direction_at(y: f64, stream: &mut Stream) -> [f32; 3] {
    let (sin, cos) = math::sin_cos(stream.unit() * std::f64::consts::TAU);
    let flat = (1.0 - y * y).sqrt();
    [flat * sin, y, flat * cos].map(|part| part as f32)
}

pub(crate) fn any_direction(stream: &mut Stream) -> [f32; 3] {
    direction_at(stream.uniform(-1.0, 1.0), stream)
}

/// Positions precise enough for noise a metre wide. Only the first `count` are sampled.
pub(crate) struct Positions {
    pub axes: [[f64; LANES]; 3],
    pub count: usize,
}

/// A block of points on the unit sphere.
pub(crate) struct Points {
    pub exact: Positions,
    pub unit: Triple,
    /// The distance between samples, in radians. Finer detail is left out; 0 keeps it all.
    pub spacing: f32,
}

impl Points {
    pub fn new(axes: [[f64; LANES]; 3], count: usize, spacing: f32) -> Self {
        let unit = lanes!(3, |i| [axes[0][i] as f32, axes[1][i] as f32, axes[2][i] as f32]);
        Self { exact: Positions { axes, count }, unit, spacing }
    }

    /// Room for points that are spaced like this.
    pub fn spaced(spacing: f32) -> Self {
        Self { exact: Positions { axes: [[0.0; LANES]; 3], count: 0 }, unit: [ZERO; 3], spacing }
    }

    /// From one to [`LANES`] directions of length 1.
    pub fn from_directions(directions: &[[f64; 3]], spacing: f32) -> Self {
        let axis =
            |axis: usize| std::array::from_fn(|i| directions[i.min(directions.len() - 1)][axis]);
        Self::new([axis(0), axis(1), axis(2)], directions.len(), spacing)
    }

    /// The points, each pushed by `push * scale`.
    pub fn pushed(&self, push: &Triple, scale: f32) -> Positions {
        let [x, y, z] = &self.exact.axes;
        let axes = lanes!(3, |i| {
            let [a, b, c] = scaled(at(push, i), scale);
            [x[i] + f64::from(a), y[i] + f64::from(b), z[i] + f64::from(c)]
        });
        Positions { axes, count: self.exact.count }
    }

    /// Each of `directions`, [`placed`].
    pub fn placed(&self, directions: &Triple, scales: [f64; 2], shift: f64) -> Positions {
        let axes = lanes!(3, |i| placed(at(directions, i), scales, shift));
        Positions { axes, count: self.exact.count }
    }
}

/// A direction scaled, which draws noise out along the latitudes, and then shifted.
#[inline(always)]
pub(crate) fn placed([x, y, z]: [f32; 3], [across, up]: [f64; 2], shift: f64) -> [f64; 3] {
    [f64::from(x) * across + shift, f64::from(y) * up + shift, f64::from(z) * across + shift]
}
