//! The whole planet on a coarse lattice, from which shares of the surface become thresholds.

use super::block::{Block, arrange};
use super::lattice::Lattice;
use super::spectrum::{Octaves, Spectrum};
use crate::Direction;
use crate::lanes::{LANES, Lanes};

pub(super) struct Survey {
    pub lattice: Lattice,
    pub directions: Vec<Direction>,
    pub neighbours: Vec<[u32; 8]>,
    /// Each cell's area, as a share of the mean.
    areas: Vec<f32>,
    pub cell_m: f64,
    radius_m: f64,
}

impl Survey {
    pub fn new(lattice: Lattice, radius_m: f64) -> Self {
        let cell_m = super::lattice::cell_angle(lattice.cells) * radius_m;
        let (directions, neighbours, areas) =
            (lattice.directions(), lattice.neighbours(), lattice.areas());
        Self { lattice, directions, neighbours, areas, cell_m, radius_m }
    }

    pub fn len(&self) -> usize {
        self.directions.len()
    }

    /// Some fields at every cell, with the detail of samples `spacing_m` apart.
    pub fn sample<const N: usize>(
        &self,
        spectrum: &Spectrum,
        spacing_m: f64,
        mut fields: impl FnMut(&Block, &Octaves) -> [Lanes; N],
    ) -> [Vec<f32>; N] {
        let (mut all, mut block) =
            ([const { Vec::new() }; N], Block::new(spacing_m, self.radius_m));
        let octaves = &mut spectrum.octaves(&block);
        for directions in self.directions.chunks(LANES) {
            arrange(directions, &mut block.exact);
            block.settle();
            spectrum.sample(&block, octaves);
            for (all, values) in all.iter_mut().zip(fields(&block, octaves)) {
                all.extend_from_slice(&values[..directions.len()]);
            }
        }
        all
    }

    /// The value that `share` of the area is below, among the cells that are `counted`.
    ///
    /// It is beyond every value if the share is 0 or 1.
    pub fn threshold(&self, values: &[f32], share: f64, counted: impl Fn(usize) -> bool) -> f32 {
        const BINS: usize = 4096;
        let cells = || (0..values.len()).filter(|&cell| counted(cell));
        let [low, high] = cells().fold([f32::MAX, f32::MIN], |[low, high], cell| {
            [low.min(values[cell]), high.max(values[cell])]
        });
        if low > high {
            return 0.0;
        }
        let span = (high - low).max(1e-3);
        if share <= 0.0 || share >= 1.0 {
            return if share <= 0.0 { low - span } else { high + span };
        }
        let mut bins = [0.0; BINS];
        for cell in cells() {
            bins[(((values[cell] - low) / span * BINS as f32) as usize).min(BINS - 1)] +=
                f64::from(self.areas[cell]);
        }
        let (mut left, mut passed) = (bins.iter().sum::<f64>() * share, 0.0);
        for area in bins {
            passed += if left >= area { 1.0 } else { left / area };
            left -= area;
            if left < 0.0 {
                break;
            }
        }
        low + span * (passed / BINS as f64) as f32
    }

    pub fn mean(&self, values: &[f32]) -> f32 {
        let sum = |values: &mut dyn Iterator<Item = f32>| values.map(f64::from).sum::<f64>();
        let weighted = sum(&mut values.iter().zip(&self.areas).map(|(value, area)| value * area));
        (weighted / sum(&mut self.areas.iter().copied())) as f32
    }

    /// How many steps each cell is from one that `is_source`, up to `limit`.
    pub fn steps_from(&self, is_source: impl Fn(usize) -> bool, limit: u8) -> Vec<u8> {
        let mut steps: Vec<u8> =
            (0..self.len()).map(|cell| if is_source(cell) { 0 } else { limit }).collect();
        for step in 1..limit {
            for (cell, neighbours) in self.neighbours.iter().enumerate() {
                if steps[cell] == limit
                    && neighbours.iter().any(|&other| steps[other as usize] == step - 1)
                {
                    steps[cell] = step;
                }
            }
        }
        steps
    }
}
