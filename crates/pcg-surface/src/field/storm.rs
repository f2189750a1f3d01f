//! Single storms: cyclones in clouds, and ovals on a giant.

use super::lanes::{
    Lanes, Triple, any, at, cross, dot, lanes, max, min, moved, normalized, square, unit, wave,
};

pub(crate) struct Storm {
    pub centre: [f32; 3],
    /// Half of its height, in radians.
    pub radius: f32,
    /// Its width over its height.
    pub aspect: f32,
    /// How far its eye is twisted.
    pub turns: f32,
}

/// The least and greatest of each axis of some directions.
pub(crate) struct Bounds([[f32; 2]; 3]);

impl Bounds {
    pub fn of(directions: &Triple) -> Self {
        Self(directions.each_ref().map(|axis| {
            let (mut least, mut most) = ([f32::MAX; 16], [f32::MIN; 16]);
            for values in axis.as_chunks::<16>().0 {
                for at in 0..16 {
                    (least[at], most[at]) = (min(least[at], values[at]), max(most[at], values[at]));
                }
            }
            [least.into_iter().fold(f32::MAX, min), most.into_iter().fold(f32::MIN, max)]
        }))
    }
}

impl Storm {
    /// Whether any direction within `bounds` can be inside it.
    fn may_touch(&self, Bounds(bounds): &Bounds) -> bool {
        // Its edge is further by the chord than as seen from above, and lengths are only nearly 1.
        let width = self.radius * max(self.aspect, 1.0);
        let reach = width + width * width + 0.01;
        let gap = [0, 1, 2].map(|axis| {
            let ([least, most], centre) = (bounds[axis], self.centre[axis]);
            max(max(least - centre, centre - most), 0.0)
        });
        dot(gap, gap) < reach * reach
    }

    /// Twists the directions around the storm, and gives each one's nearness to the eye, from 0
    /// to 1. Gives `None` if all are outside it. It keeps their `bounds` right.
    pub fn twist(&self, directions: &mut Triple, bounds: &mut Bounds) -> Option<Lanes> {
        if !self.may_touch(bounds) {
            return None;
        }
        let east = normalized(cross([0.0, 1.0, 0.0], self.centre));
        let north = cross(self.centre, east);
        let (width, height, before) = (self.radius * self.aspect, self.radius, &*directions);
        let (per_width, per_height) = (1.0 / width, 1.0 / height);
        let [x, y, inside] = &lanes!(3, |i| {
            let point = at(before, i);
            let (x, y) = (dot(point, east) * per_width, dot(point, north) * per_height);
            [x, y, if dot(point, self.centre) > 0.0 { max(1.0 - x * x - y * y, 0.0) } else { 0.0 }]
        });
        if !any(inside) {
            return None;
        }
        let [new_x, new_y, new_z, nearness] = &lanes!(4, |i| {
            let nearness = unit(1.0 - (1.0 - inside[i]).sqrt());
            let angle = self.turns * square(nearness);
            let (sin, shrink) = (wave(angle), wave(angle + 0.25) - 1.0);
            let point = moved(at(before, i), east, (x[i] * shrink - y[i] * sin) * width);
            let point = moved(point, north, (y[i] * shrink + x[i] * sin) * height);
            let [x, y, z] = if inside[i] > 0.0 { normalized(point) } else { at(before, i) };
            [x, y, z, nearness]
        });
        *directions = [*new_x, *new_y, *new_z];
        *bounds = Bounds::of(directions);
        Some(*nearness)
    }
}
