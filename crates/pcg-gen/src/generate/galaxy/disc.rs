//! Discs and rings, smooth or wound into one spiral arm.

use std::f64::consts::{PI, TAU};

use pcg_core::{Interval, Seed, math, mix, unit_from_bits};

use super::bounds::{ANGLE_MARGIN, Bounds, angle_shares, angles, distances};
use super::lattice::{AXES, Point, Region, share_of};
use super::quantile::Quantile;
use super::rows::{DiscRow, SpiralRow};
use super::shape::{ALL, Cells, Shape, Spread, fade};

/// The farthest that a star lies from the plane, in scale heights.
const HEIGHT_LIMIT: f64 = 10.0;

/// The cube's axes are the radius, the angle from the arm, and the height.
#[derive(Debug)]
pub(super) struct Disc {
    radius: Quantile,
    angle: Quantile,
    height: Quantile,
    spiral: Option<Spiral>,
}

/// An arm's angle at each radius.
#[derive(Clone, Copy, Debug)]
struct Spiral {
    anchor_ly: f64,
    rotation: f64,
    /// Radians for each e-fold of radius.
    winding: f64,
    wander: f64,
    seed: Seed,
}

impl Spiral {
    /// Bends for each e-fold of radius.
    const BENDS: f64 = 4.0;

    fn new(row: &SpiralRow, arm: u32, galaxy_seed: Seed) -> Self {
        Self {
            anchor_ly: row.anchor_ly,
            rotation: row.rotation_deg.to_radians() + TAU * f64::from(arm) / f64::from(row.count),
            winding: 1.0 / math::tan(row.pitch_deg.to_radians()),
            wander: row.wander_deg.to_radians(),
            // Shared between components, so that an arm's dust and young stars stay together.
            seed: galaxy_seed.derive("arm", arm.into()),
        }
    }

    /// E-folds of radius from the anchor, levelling off at the very centre.
    #[inline]
    fn depth(&self, radius: f64) -> f64 {
        math::ln((radius / self.anchor_ly).max(1e-3))
    }

    #[inline]
    fn angle(&self, depth: f64) -> f64 {
        self.rotation + self.winding * depth + self.wander * wave(self.seed, depth * Self::BENDS)
    }

    fn angles(&self, radius: Interval) -> Interval {
        let depth = Interval::new(self.depth(radius.min), self.depth(radius.max));
        let steepest = self.winding.abs() + self.wander * Self::BENDS * WAVE_STEEPEST;
        let (middle, reach) = (self.angle(depth.at(0.5)), 0.5 * steepest * (depth.max - depth.min));
        Interval::new(middle - reach, middle + reach)
    }
}

const WAVE_STEEPEST: f64 = 3.0;

/// Smooth noise from -1 to 1, with a new value at each whole number.
#[inline]
pub(crate) fn wave(seed: Seed, at: f64) -> f64 {
    // `floor` would be a call on most targets.
    let cell = (at as i64).wrapping_sub((at < at as i64 as f64).into());
    let value = |cell: i64| 2.0 * unit_from_bits(mix(seed.value() ^ mix(cell as u64))) - 1.0;
    let within = at - cell as f64;
    math::lerp(value(cell), value(cell.wrapping_add(1)), within * within * (3.0 - 2.0 * within))
}

impl Disc {
    /// The disc, or its `arm`th arm if it has any.
    pub fn new(row: &DiscRow, arm: u32, galaxy_seed: Seed) -> Self {
        let spiral = row.arms.as_ref().map(|arms| Spiral::new(arms, arm, galaxy_seed));
        let patches = |radius: f64| match (&row.arms, spiral) {
            (Some(arms), Some(spiral)) => {
                let (seed, depth) = (spiral.seed.child("patches"), spiral.depth(radius));
                let noise = wave(seed, depth * 7.0) + 0.6 * wave(seed, depth * 23.0 + 500.0);
                math::exp(arms.patchiness * noise)
            }
            _ => 1.0,
        };
        let density = |radius: f64| {
            let outside_hole = 1.0 / (1.0 + math::pow(row.hole_ly / radius, 8.0));
            let surface = row.profile.density((radius - row.peak_ly).abs() / row.scale_ly);
            radius * surface * outside_hole * fade(radius / row.radius_ly) * patches(radius)
        };
        let angle = match &row.arms {
            Some(arms) => Quantile::normal(arms.width_deg.to_radians(), PI),
            None => Quantile::uniform(-PI, PI),
        };
        let radius = Quantile::from_density(|at| row.radius_ly * at * at.sqrt(), density);
        Self { radius, angle, height: heights(row.height_ly), spiral }
    }
}

fn heights(scale_ly: f64) -> Quantile {
    if scale_ly < f64::EPSILON {
        return Quantile::uniform(0.0, 0.0);
    }
    Quantile::from_density(
        |at| HEIGHT_LIMIT * scale_ly * (2.0 * at - 1.0),
        |height| math::exp(-height.abs() / scale_ly),
    )
}

impl Shape for Disc {
    fn place(&self, [radius, angle, height, _]: Point) -> [f64; 3] {
        let radius = self.radius.at(radius);
        // These come first so that they overlap the wait for the radius.
        let (from_arm, height) = (self.angle.at(angle), self.height.at(height));
        let arm = self.spiral.as_ref().map_or(0.0, |spiral| spiral.angle(spiral.depth(radius)));
        let (sin, cos) = math::sin_cos(arm + from_arm);
        [radius * cos, height, radius * sin]
    }

    fn cover(&self, &[x, y, z]: &Bounds, _: Cells<'_>, regions: &mut Vec<Region>) -> f64 {
        let radii = distances(&[x, z]);
        let Some(radius) = self.radius.shares_between(radii.min, radii.max) else { return 0.0 };
        let Some(height) = self.height.shares_between(y.min, y.max) else { return 0.0 };
        let arm = self.spiral.map_or(Interval::default(), |spiral| spiral.angles(radii));
        let angles = angles(x, z);
        let from_arm = Interval::new(angles.min - arm.max, angles.max - arm.min);
        regions
            .extend(angle_shares(&self.angle, from_arm).map(|angle| [radius, angle, height, ALL]));
        regions.iter().map(share_of).sum()
    }

    /// Rings that are thin enough for an arm to wind little across each.
    fn cover_ball(&self, [x, y, z]: [f64; 3], reach: f64, cells: Cells<'_>) -> Option<Vec<Region>> {
        const MOST_RINGS: f64 = 48.0;
        let (out, bearing, mut regions) = ((x * x + z * z).sqrt(), math::atan2(z, x), Vec::new());
        let radii = Interval::new((out - reach).max(0.0), (out + reach).min(self.radius.max()));
        let Some(all) = self.radius.shares_between(radii.min, radii.max) else {
            return Some(regions);
        };
        let rings = (0.5 * cells(&[all, ALL, ALL, ALL])[0]).clamp(1.0, MOST_RINGS) as u32;
        let edge = |at: u32| {
            if at == rings { radii.max } else { radii.at(f64::from(at) / f64::from(rings)) }
        };
        for ring in (0..rings).map(|at| Interval::new(edge(at), edge(at + 1))) {
            let spare = |radius: f64| (reach * reach - (radius - out) * (radius - out)).max(0.0);
            let rise = spare(ring.min.max(out).min(ring.max)).sqrt();
            let shares = (
                self.radius.shares_between(ring.min, ring.max),
                self.height.shares_between(y - rise, y + rise),
            );
            let (Some(radius), Some(height)) = shares else { continue };
            // The ball spans the widest angle where a line from the axis grazes it.
            let widest = ring.min.max((out * out - reach * reach).max(0.0).sqrt()).min(ring.max);
            let half_chord = (spare(widest) / (4.0 * widest * out)).sqrt();
            let half =
                if half_chord < 1.0 { 2.0 * math::asin(half_chord) + ANGLE_MARGIN } else { PI };
            let arm = self.spiral.map_or(Interval::default(), |spiral| spiral.angles(ring));
            let from_arm = Interval::new(bearing - half - arm.max, bearing + half - arm.min);
            let angles = angle_shares(&self.angle, from_arm).filter(|_| radius.max > radius.min);
            regions.extend(angles.map(|angle| [radius, angle, height, ALL]));
        }
        Some(regions)
    }

    fn extents(&self, shell: Interval) -> [f64; AXES] {
        // A search's range of angles is widened by the winding, so cells may be that much wider.
        let shear = self.spiral.map_or(1.0, |spiral| 1.0 + spiral.winding.abs());
        let around = self.radius.at(shell.at(0.5)) * self.angle.extent() / shear;
        [self.radius.extent_of(shell), around, self.height.extent(), 0.0]
    }

    fn reach(&self) -> (f64, f64) {
        (self.radius.max(), self.height.max())
    }

    fn spread(&self) -> Spread<'_> {
        let density = |radius: f64, angle: f64| {
            let around = self.spiral.as_ref().map_or(1.0 / TAU, |spiral| {
                let from_arm = angle - spiral.angle(spiral.depth(radius));
                self.angle.density(from_arm - TAU * (from_arm / TAU + 0.5).floor(), |angle| angle)
            });
            self.radius.density(radius, |radius| 0.5 * radius * radius) * around
        };
        let (radius_ly, height_ly) = (self.radius.max(), self.height.max() / HEIGHT_LIMIT);
        Spread::Flat { radius_ly, height_ly, density: Box::new(density) }
    }
}
