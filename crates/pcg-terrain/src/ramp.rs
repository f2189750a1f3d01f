//! Colour ramps, and painting with them. Colours are blended as sRGB, from 0 to 255.

use pcg_core::{Rgb, math};

use crate::lanes::{Lanes, Patches, Triple, ZERO, any, at, mix, moved, put, unit};
use crate::update;

/// Colours spread evenly from 0 to 1.
pub struct Ramp(Vec<[f32; 3]>);

#[inline(always)]
fn climb(start: [f32; 3], [a, b, c, d]: &[[f32; 3]; 4], steps: f32) -> [f32; 3] {
    let color = moved(moved(start, *a, unit(steps)), *b, unit(steps - 1.0));
    moved(moved(color, *c, unit(steps - 2.0)), *d, unit(steps - 3.0))
}

impl Ramp {
    pub fn new(colors: &[Rgb]) -> Self {
        Self(colors.iter().map(|color| color.0.map(f32::from)).collect())
    }

    /// The ramp with each colour turned about the grey axis.
    pub fn turned(colors: &[Rgb], degrees: f64) -> Self {
        let (sin, cos) = math::sin_cos(degrees.to_radians());
        let turn = |color: &Rgb| {
            let rgb = color.0.map(f64::from);
            let grey = rgb.iter().sum::<f64>() / 3.0;
            [0, 1, 2].map(|k| {
                let across = (rgb[(k + 2) % 3] - rgb[(k + 1) % 3]) / 3f64.sqrt();
                (grey + (rgb[k] - grey) * cos + across * sin) as f32
            })
        };
        Self(colors.iter().map(turn).collect())
    }

    /// The changes of colour over four steps, which is the whole of most ramps.
    fn changes(&self, first: usize) -> [[f32; 3]; 4] {
        let stop = |at: usize| self.0[at.min(self.0.len() - 1)];
        std::array::from_fn(|at| moved(stop(first + at + 1), stop(first + at), -1.0))
    }

    pub fn sample(&self, position: &Lanes) -> Triple {
        let mut color = [ZERO; 3];
        self.fill(&mut color, position);
        color
    }

    /// [`sample`](Self::sample), in place.
    pub fn fill(&self, color: &mut Triple, position: &Lanes) {
        let (steps, start, first_four) = ((self.0.len() - 1) as f32, self.0[0], self.changes(0));
        update!(color, |color, i| put(color, i, climb(start, &first_four, position[i] * steps)));
        for first in (4..self.0.len() - 1).step_by(4) {
            let (next_four, passed) = (self.changes(first), first as f32);
            update!(color, |color, i| {
                put(color, i, climb(at(color, i), &next_four, position[i] * steps - passed));
            });
        }
    }

    /// Lays the ramp's colours over `color`, as thickly as `cover` says.
    pub fn paint(&self, color: &mut Triple, position: &Lanes, cover: &Lanes) {
        if !any(cover) {
            return;
        }
        let (covered, steps) = (Patches::of(cover), self.0.len() - 1);
        if steps <= 4 {
            let (steps, start, changes) = (steps as f32, self.0[0], self.changes(0));
            update!(color, covered, |color, i| {
                lay(color, i, climb(start, &changes, position[i] * steps), cover[i]);
            });
        } else {
            let over = self.sample(position);
            update!(color, covered, |color, i| lay(color, i, at(&over, i), cover[i]));
        }
    }
}

#[inline(always)]
fn lay(color: &mut Triple, i: usize, [x, y, z]: [f32; 3], cover: f32) {
    let [a, b, c] = at(color, i);
    put(color, i, [mix(a, x, cover), mix(b, y, cover), mix(c, z, cover)]);
}
