//! A block of points, which is what every part of a planet works on.

use crate::lanes::{LANES, Triple, ZERO, at, dot, put, scaled, unit};
use crate::vector::{self, Vector};
use crate::{Direction, update};

/// Positions precise enough for detail a metre wide.
pub type Positions = [[f64; LANES]; 3];

/// From this spacing up, in radians, an `f32` places a point to about a thousandth of a sample.
const COARSE_SPACING: f32 = 1e-4;

/// Up to [`LANES`] points on the unit sphere. Spare lanes repeat the last.
pub(super) struct Block {
    pub exact: Positions,
    pub unit: Triple,
    /// No point is further than `reach` from `centre`. Work may be skipped only where it would
    /// change nothing, since a point must not depend on its company.
    pub centre: Vector,
    pub reach: f64,
    /// The distance between samples, in radians and in metres. Finer detail is left out.
    pub spacing: f32,
    pub spacing_m: f32,
}

impl Block {
    /// Room for points that are spaced like this.
    pub fn new(spacing_m: f64, radius_m: f64) -> Self {
        Self {
            exact: [[0.0; LANES]; 3],
            unit: [ZERO; 3],
            centre: [0.0; 3],
            reach: 0.0,
            spacing: (spacing_m / radius_m) as f32,
            spacing_m: spacing_m as f32,
        }
    }

    /// Makes the rest agree with `exact`, once that has been changed.
    pub fn settle(&mut self) {
        self.round();
        (self.centre, self.reach) = bounds(&self.exact);
    }

    /// The same for `unit` alone.
    pub fn round(&mut self) {
        let exact = &self.exact;
        update!(&mut self.unit, |unit, i| {
            put(unit, i, [exact[0][i] as f32, exact[1][i] as f32, exact[2][i] as f32]);
        });
    }

    /// Takes the points of another block, along other axes. If they are coarse, `exact` is not set.
    pub fn turn(&mut self, from: &Self, axes: &[Vector; 3]) {
        (self.centre, self.reach) = (vector::along(axes, from.centre), from.reach);
        if from.is_coarse() {
            let [x, y, z] = axes.map(vector::single);
            update!(&mut self.unit, |unit, i| {
                let point = at(&from.unit, i);
                put(unit, i, [dot(x, point), dot(y, point), dot(z, point)]);
            });
            self.reach += 1e-6;
        } else {
            update!(self, |block, i| {
                let [x, y, z] = vector::along(axes, from.point(i));
                put(&mut block.exact, i, [x, y, z]);
                put(&mut block.unit, i, [x as f32, y as f32, z as f32]);
            });
        }
    }

    /// Whether `unit` is precise enough to stand for `exact`.
    pub fn is_coarse(&self) -> bool {
        self.spacing >= COARSE_SPACING
    }

    #[inline(always)]
    pub fn point(&self, i: usize) -> Vector {
        [self.exact[0][i], self.exact[1][i], self.exact[2][i]]
    }

    /// Sets `pushed` to the points, each moved by `push * scale`.
    pub fn push(&self, push: &Triple, scale: f32, pushed: &mut Positions) {
        update!(pushed, |pushed, i| {
            let [x, y, z] = scaled(at(push, i), scale);
            put(pushed, i, vector::plus(self.point(i), [x.into(), y.into(), z.into()]));
        });
    }

    /// How much shows of a pattern whose cells are this wide: none under two samples, all over three.
    #[inline(always)]
    pub fn shows(&self, width_m: f32) -> f32 {
        unit(2.2 - 4.0 * self.spacing_m / width_m)
    }
}

/// Copies from one to [`LANES`] directions, and repeats the last.
pub(super) fn arrange(directions: &[Direction], positions: &mut Positions) {
    for i in 0..LANES {
        put(positions, i, directions[i.min(directions.len() - 1)].vector());
    }
}

/// A centre, and a distance from it that no point is beyond.
pub(super) fn bounds([x, y, z]: &Positions) -> (Vector, f64) {
    let centre = [x, y, z].map(|axis| 0.5 * (axis[0] + axis[LANES - 1]));
    // The bits of numbers that are not negative sort as the numbers do.
    let mut furthest = 0;
    update!(&mut furthest, |furthest, i| {
        let gap = vector::minus([x[i], y[i], z[i]], centre);
        *furthest = (vector::dot(gap, gap) as f32).to_bits().max(*furthest);
    });
    (centre, f64::from(f32::from_bits(furthest)).sqrt() * 1.001 + 1e-12)
}

/// As [`split`], for a coordinate within 2^22 of zero.
#[inline(always)]
pub(super) fn split_coarse(coordinate: f32) -> (u32, f32) {
    const ROUNDER: f32 = (3 << 22) as f32;
    let rounded = coordinate + ROUNDER;
    (rounded.to_bits().wrapping_sub(ROUNDER.to_bits()), coordinate - (rounded - ROUNDER))
}

/// The whole number nearest to a coordinate, and the bits of the rest as an `f32`.
#[inline(always)]
pub(super) fn split(coordinate: f64) -> [u32; 2] {
    const ROUNDER: f64 = (3u64 << 51) as f64;
    let rounded = coordinate + ROUNDER;
    [rounded.to_bits() as u32, ((coordinate - (rounded - ROUNDER)) as f32).to_bits()]
}

/// A direction with no preference.
pub(super) fn any_direction(stream: &mut pcg_core::Stream) -> Direction {
    use pcg_core::{Draw, math};
    let (y, (sin, cos)) =
        (stream.uniform(-1.0, 1.0), math::sin_cos(stream.unit() * std::f64::consts::TAU));
    let flat = (1.0 - y * y).sqrt();
    Direction::of_unit([flat * sin, y, flat * cos])
}
