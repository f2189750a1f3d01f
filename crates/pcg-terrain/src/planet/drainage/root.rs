//! The first level: where every river of the planet runs, and how high the land stands.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::refine::STREAM_CELLS;
use super::window::*;
use super::{Level, limited, stream_slope};
use crate::cube::AROUND;
use crate::lanes::max;
use crate::planet::Settings;
use crate::planet::lattice::{Lattice, Rect, signed, stir};

pub(in crate::planet) const ROOT: Lattice = Lattice { cells: 96 };

/// How many times the heights are rebuilt and the rivers find their way down again.
const ROUNDS: usize = 12;

/// Up to this steepness, a river's slope is scaled to give the land its median height.
const LOWLAND_STEEPNESS: f32 = 0.7;

/// The runoff of land that has none. A dry valley needs some flow to be followed as a stream.
const TRACE_M: f32 = 1e-15;

/// What is planned for each cell of [`ROOT`] before any water runs.
pub(in crate::planet) struct Design<'a> {
    pub neighbours: &'a [[u32; 8]],
    /// The distance to the sea, and negative within it.
    pub shore_m: Vec<f32>,
    pub steepness: Vec<f32>,
}

/// The land's cells, each with its way down.
pub(super) struct Network<'a> {
    design: &'a Design<'a>,
    neighbours: &'a [[u32; 8]],
    land: Vec<u32>,
    /// The distance to each neighbour, for each of `land`.
    distances: Vec<[f32; 8]>,
    /// Which neighbour each cell drains to, and how far that is.
    outlets: Vec<(u8, f32)>,
    /// The cell that each drains to.
    belows: Vec<u32>,
    /// The land, with every cell before the one that it drains to.
    order: Vec<u32>,
    /// How many cells each one drains.
    counts: Vec<u32>,
    heights: Vec<f32>,
    plateaus: f32,
}

fn point(level: &Level, cell: usize) -> [f32; 2] {
    let bits = stir(cell as u32 ^ level.key);
    [0.4 * signed(bits, 0), 0.4 * signed(bits, 1)]
}

pub(super) fn solve<'a>(settings: &Settings, level: &Level, design: &'a Design<'a>) -> Network<'a> {
    let mut network = Network::new(level, design, settings.landforms.plateaus as f32);
    network.flood(level);
    let cell_m2 = f64::from(level.cell_m) * f64::from(level.cell_m);
    let (mut slopes, mut grade) = (Vec::new(), 1.0);
    for round in 0..ROUNDS {
        if round > 0 {
            network.descend();
        }
        network.count();
        let most =
            network.order.iter().map(|&cell| network.counts[cell as usize]).max().unwrap_or(0);
        slopes.extend(
            (slopes.len()..=most as usize)
                .map(|count| stream_slope(settings, count as f64 * cell_m2) as f32),
        );
        network.build(level, &slopes, grade);
        if round % 3 == 1 {
            let wanted = (settings.landforms.land_height * settings.geography.relief_m) as f32;
            let ratio = wanted / network.median_height(level).max(1e-6);
            grade = (grade * ratio * ratio.sqrt()).clamp(0.1, 8.0);
        }
    }
    network
}

impl<'a> Network<'a> {
    fn new(level: &Level, design: &'a Design<'a>, plateaus: f32) -> Self {
        let (neighbours, cells) = (design.neighbours, ROOT.len());
        let land: Vec<u32> =
            (0..cells as u32).filter(|&cell| design.shore_m[cell as usize] >= 0.0).collect();
        let points: Vec<[f32; 2]> = (0..cells).map(|cell| point(level, cell)).collect();
        let distances = |&cell: &u32| -> [f32; 8] {
            let [x, y] = points[cell as usize];
            std::array::from_fn(|way| {
                let ([across, down], [a, b]) =
                    (AROUND[way], points[neighbours[cell as usize][way] as usize]);
                let (east, south) = (across as f32 + a - x, down as f32 + b - y);
                (east * east + south * south).sqrt() * level.cell_m
            })
        };
        let distances = land.iter().map(distances).collect();
        let (outlets, counts, heights) =
            (vec![(0, level.cell_m); cells], vec![0; cells], vec![0.0; cells]);
        Self {
            design,
            neighbours,
            land,
            distances,
            outlets,
            belows: vec![0; cells],
            order: Vec::new(),
            counts,
            heights,
            plateaus,
        }
    }

    fn is_land(&self, cell: usize) -> bool {
        self.design.shore_m[cell] >= 0.0
    }

    fn below(&self, cell: usize) -> usize {
        self.belows[cell] as usize
    }

    /// Gives every cell a first way to the sea, by flooding inland along the gentlest ground.
    fn flood(&mut self, level: &Level) {
        let mut reached: Vec<bool> = (0..ROOT.len()).map(|cell| !self.is_land(cell)).collect();
        let is_coast = |cell: &u32| {
            reached[*cell as usize]
                && self.neighbours[*cell as usize].iter().any(|&other| !reached[other as usize])
        };
        // The bits of numbers that are not negative sort as the numbers do.
        let mut front: BinaryHeap<Reverse<u64>> =
            (0..ROOT.len() as u32).filter(is_coast).map(|cell| Reverse(cell.into())).collect();
        while let Some(Reverse(entry)) = front.pop() {
            let (cost, cell) = (f32::from_bits((entry >> 32) as u32), entry as u32);
            for other in self.neighbours[cell as usize].map(|other| other as usize) {
                if !std::mem::replace(&mut reached[other], true) {
                    let way = self.neighbours[other].iter().position(|&back| back == cell);
                    self.outlets[other].0 = way.unwrap_or(0) as u8;
                    self.belows[other] = self.neighbours[other][way.unwrap_or(0)];
                    let luck = 1.0 + signed(stir(other as u32 ^ level.key), 2);
                    let cost = cost + self.design.steepness[other] * (0.02 + luck * luck * luck);
                    front.push(Reverse(u64::from(cost.to_bits()) << 32 | other as u64));
                }
            }
        }
    }

    /// Sends each cell down its steepest slope.
    fn descend(&mut self) {
        for (&cell, distances) in self.land.iter().zip(&self.distances) {
            let (cell, mut slopes) = (cell as usize, [0.0; 8]);
            let (height, neighbours) = (self.heights[cell], &self.neighbours[cell]);
            for (slope, &other) in slopes.iter_mut().zip(neighbours) {
                *slope = height - self.heights[other as usize];
            }
            for (slope, distance) in slopes.iter_mut().zip(distances) {
                *slope = max(*slope / distance, 0.0);
            }
            // The first of the steepest has the greatest rank, which is found with no branch.
            let rank = |way: usize| u64::from(slopes[way].to_bits()) << 3 | (7 - way as u64);
            let way = 7 - ((0..8).map(rank).fold(0, u64::max) & 7) as usize;
            (self.outlets[cell], self.belows[cell]) =
                ((way as u8, distances[way]), neighbours[way]);
        }
    }

    fn count(&mut self) {
        // The sea waits for ever.
        let mut waiting = Vec::from_iter((0..ROOT.len()).map(|cell| u8::from(!self.is_land(cell))));
        self.land.iter().for_each(|&cell| waiting[self.below(cell as usize)] += 1);
        self.counts.fill(1);
        // A cell is always written, and kept only if it is ready, since that cannot be predicted.
        self.order.resize(self.land.len() + 1, 0);
        let (mut next, mut ready) = (0, 0);
        for &cell in &self.land {
            self.order[ready] = cell;
            ready += usize::from(waiting[cell as usize] == 0);
        }
        while next < ready {
            let cell = self.order[next] as usize;
            let below = self.below(cell);
            self.counts[below] += self.counts[cell];
            waiting[below] -= 1;
            self.order[ready] = below as u32;
            (next, ready) = (next + 1, ready + usize::from(waiting[below] == 0));
        }
        self.order.truncate(ready);
    }

    /// Raises the land from the sea, each cell by the slope that a river of its size keeps.
    fn build(&mut self, level: &Level, slopes: &[f32], grade: f32) {
        for cell in self.order.iter().rev().map(|&cell| cell as usize) {
            let lowland = self.design.steepness[cell].min(LOWLAND_STEEPNESS);
            let steepness =
                grade * lowland + self.plateaus * (self.design.steepness[cell] - lowland);
            let slope = limited(steepness * slopes[self.counts[cell] as usize], level.steepest);
            let below = self.heights[self.below(cell)];
            self.heights[cell] = (below + slope * self.outlets[cell].1).max(below.next_up());
        }
    }

    fn mean_height(&self, level: &Level, cell: usize) -> f32 {
        self.heights[cell] + self.lift(level, self.design.steepness[cell])
    }

    /// The next level also gives mountains the slope that their great rivers were spared.
    fn lift(&self, level: &Level, steepness: f32) -> f32 {
        let spared = (1.0 - self.plateaus) * (steepness - LOWLAND_STEEPNESS).max(0.0);
        level.lift(steepness) + 0.8 * level.cell_m * limited(spared * level.slope, level.steepest)
    }

    fn median_height(&self, level: &Level) -> f32 {
        let mut heights: Vec<f32> =
            self.land.iter().map(|&cell| self.mean_height(level, cell as usize)).collect();
        let middle = heights.len() / 2;
        if heights.is_empty() {
            1.0
        } else {
            *heights.select_nth_unstable_by(middle, f32::total_cmp).1
        }
    }

    pub fn mean_heights(&self, level: &Level) -> Vec<f32> {
        (0..ROOT.len())
            .map(|cell| if self.is_land(cell) { self.mean_height(level, cell) } else { 0.0 })
            .collect()
    }

    pub fn flows(&self, level: &Level, runoff_m: &[f32]) -> Vec<f32> {
        // Finer levels blur the runoff, and their streams must find water in the ones that they join.
        let blurred = |cell: usize| {
            0.5 * runoff_m[cell]
                + self.neighbours[cell].iter().map(|&other| runoff_m[other as usize]).sum::<f32>()
                    / 16.0
        };
        let mut flows: Vec<f32> =
            (0..ROOT.len()).map(|cell| (blurred(cell) + TRACE_M) * level.cell_flow()).collect();
        self.order
            .iter()
            .for_each(|&cell| flows[self.below(cell as usize)] += flows[cell as usize]);
        flows
    }

    pub fn windows(
        &self,
        level: &Level,
        runoff_m: &[f32],
        flows: &[f32],
        buried: &[f32],
    ) -> Vec<Window> {
        let Design { shore_m, steepness, .. } = self.design;
        // A river runs on into the sea's first cell, from which finer levels follow it further out.
        let mut has_stream = vec![false; ROOT.len()];
        for cell in self.land.iter().map(|&cell| cell as usize) {
            if self.counts[cell] as f32 >= STREAM_CELLS {
                (has_stream[cell], has_stream[self.below(cell)]) = (true, true);
            }
        }
        let face = |face: usize| {
            let mut window = Window::new(Rect { first: [0; 2], end: [ROOT.cells; 2] });
            let (planes, count) = (&mut window.planes, ROOT.len() / 6);
            for (at, cell) in (face * count..(face + 1) * count).enumerate() {
                planes[STEEPNESS][at] = steepness[cell] * (1.0 - buried[cell]);
                planes[SHORE][at] = shore_m[cell].min(FAR_SHORE * level.cell_m);
                planes[BANK][at] = FAR_BANK * level.cell_m;
                planes[PLAIN][at] = FAR_BANK * level.cell_m;
                planes[RUNOFF][at] = runoff_m[cell] + TRACE_M;
                [planes[POINT[0]][at], planes[POINT[1]][at]] = point(level, cell);
                planes[OUTLET][at] = NOWHERE;
                planes[FLOW][at] = if has_stream[cell] { flows[cell] } else { 0.0 };
                if self.is_land(cell) {
                    planes[BED][at] = self.heights[cell];
                    planes[HEIGHT][at] =
                        self.heights[cell] + self.lift(level, planes[STEEPNESS][at]);
                    planes[OUTLET][at] = self.outlets[cell].0.into();
                }
            }
            window
        };
        (0..6).map(face).collect()
    }
}
