//! Smooth fields that are worked out at every few pixels of a view, and blended between them.
//!
//! The nodes are fixed to the whole face or planet, so that tiles and strips agree.

use crate::View;
use crate::field::lanes::{LANES, Lanes, Points, cubic, update};
use crate::view::Columns;

/// The furthest apart that nodes are, in radians: three pixels of a map 2,048 wide.
const NODE_SPACING: f64 = 0.0093;

/// The same in pixels. Nodes further apart would save next to nothing.
const LONGEST_STEP: usize = 8;

pub(crate) struct Blended<const N: usize> {
    view: View,
    step: usize,
    nodes: Vec<Columns>,
    /// How far the first column is past the second node.
    phase: usize,
    /// The number of the next row of nodes, once there are any.
    next: Option<i64>,
    /// Each field along the four rows of nodes about the row at hand, at every column.
    lines: [[Vec<f32>; N]; 4],
    weights: [f32; 4],
}

impl<const N: usize> Blended<N> {
    /// There is none if the pixels are too wide to leave any out.
    pub fn new(view: View) -> Option<Self> {
        let step = ((NODE_SPACING / view.spacing()) as usize).min(LONGEST_STEP);
        (step > 1).then(|| {
            let phase = view.origin()[0].rem_euclid(step as i64) as usize;
            let nodes = (phase + view.width() as usize).div_ceil(step) + 3;
            let line = || vec![0.0; nodes * step + LANES];
            Self {
                view,
                step,
                nodes: view.runs(-((phase + step) as i64), nodes, step as i64),
                phase,
                next: None,
                lines: std::array::from_fn(|_| std::array::from_fn(|_| line())),
                weights: [0.0; 4],
            }
        })
    }

    /// Goes down to a row, with `fields` to work out any nodes that it lacks.
    pub fn move_to(&mut self, row: i64, fields: &dyn Fn(&Points) -> [Lanes; N]) {
        let (top, step) = (self.view.origin()[1], self.step as i64);
        let (node, phase) = ((top + row).div_euclid(step), (top + row).rem_euclid(step));
        for node in self.next.unwrap_or(node - 1)..node + 3 {
            self.add_line(node * step - top, fields);
        }
        (self.next, self.weights) = (Some(node + 3), cubic(phase as f32 / step as f32));
    }

    fn add_line(&mut self, row: i64, fields: &dyn Fn(&Points) -> [Lanes; N]) {
        let mut found: [Vec<f32>; N] =
            std::array::from_fn(|_| Vec::with_capacity(self.nodes.len() * LANES));
        for run in &self.nodes {
            for (all, values) in found.iter_mut().zip(&fields(&run.points(self.view, row))) {
                all.extend_from_slice(&values[..run.count]);
            }
        }
        let phases: [[f32; 4]; LONGEST_STEP] =
            std::array::from_fn(|phase| cubic(phase as f32 / self.step as f32));
        let [a, b, c, d] = [0, 1, 2, 3].map(|node| phases.map(|weights| weights[node]));
        self.lines.rotate_left(1);
        for (line, nodes) in self.lines[3].iter_mut().zip(&found) {
            for (first, &[p, q, r, s]) in (0..).step_by(self.step).zip(nodes.array_windows()) {
                // The longest step is always written, and the next overwrites what is spare.
                let mut span = [0.0; LONGEST_STEP];
                for at in 0..LONGEST_STEP {
                    span[at] = (p * a[at] + q * b[at]) + (r * c[at] + s * d[at]);
                }
                line[first..][..LONGEST_STEP].copy_from_slice(&span);
            }
        }
    }

    /// Sets the fields of the run that starts `first` columns along the row at hand.
    pub fn blend(&self, first: usize, fields: &mut [Lanes; N]) {
        let [a, b, c, d] = self.weights;
        for (field, values) in fields.iter_mut().enumerate() {
            let [p, q, r, s]: [&Lanes; 4] = self.lines.each_ref().map(|line| {
                line[field][self.phase + first..].first_chunk().expect("lines have a run to spare")
            });
            update!(values, |values, i| values[i] = (p[i] * a + q[i] * b) + (r[i] * c + s[i] * d));
        }
    }
}
