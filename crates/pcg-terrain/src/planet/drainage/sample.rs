//! The drained land at any points: which level shows them, and which of them share a window.

use super::surroundings::{Drained, Place, Surroundings};
use super::{Drainage, Level};
use crate::Face;
use crate::lanes::{LANES, ZERO};
use crate::planet::block::{Block, Positions};
use crate::planet::lattice::Rect;
use crate::planet::places::Places;

/// The level used is the first whose cells are at most this many samples wide.
const CELL_SAMPLES: f64 = 1.5;

/// The most that the last level is bent, in its cells. Any more could fold it over.
const BEND_CELLS: f32 = 0.3;

/// A spline's stretches run between the cells' centres.
const SPLINE_ORIGIN: f32 = 0.5;

/// How many cells past its spline's a point can be affected by.
const APRON: i64 = 2;

/// The cache cannot hold the surroundings of this many scattered points. A cluster with no more
/// than the second number is one place, and the points that give its slope.
const SURVEY_POINTS: usize = 256;
const LONE_POINTS: usize = 4;

#[derive(Clone, Copy)]
struct Request {
    level: usize,
    face: Face,
    spacing_m: f32,
    is_survey: bool,
}

impl Drainage {
    fn level_for(&self, spacing_m: f64) -> usize {
        let is_fine = |level: &Level| f64::from(level.cell_m) <= CELL_SAMPLES * spacing_m;
        self.levels.iter().position(is_fine).unwrap_or(self.levels.len() - 1)
    }

    /// One result for each block of `count` points, which `place` gives by the number of their block.
    pub fn sample_blocks(
        &self,
        count: usize,
        place: &mut dyn FnMut(usize, &mut Positions),
        spacing_m: f64,
        radius_m: f64,
    ) -> Vec<Drained> {
        let level = self.level_for(spacing_m);
        let Level { cells, cell_m, .. } = self.levels[level];
        let mut faces: [Vec<Place>; 6] = Default::default();
        let (mut block, mut found) = (Block::new(spacing_m, radius_m), Places::new());
        let shown = block.shows(0.5 * cell_m);
        for first in (0..count).step_by(LANES) {
            place(first / LANES, &mut block.exact);
            if shown > 0.0 && level + 1 == self.levels.len() {
                let ([x, y, z], mut push, mut bent) = (&block.exact, [ZERO; 3], [[0.0; LANES]; 3]);
                self.bends
                    .iter()
                    .zip(&mut push)
                    .for_each(|(noise, push)| noise.fill3(x, y, z, push));
                block.push(&push, BEND_CELLS * shown * cell_m / radius_m as f32, &mut bent);
                found.find_exact(&bent, cells, SPLINE_ORIGIN);
            } else {
                block.round();
                found.find(&block, cells, SPLINE_ORIGIN);
            }
            let Places { faces: numbers, cells: [columns, rows], shares: [across, down] } = &found;
            let place = |i: usize| Place {
                index: (first + i) as u32,
                cell: [columns[i] - 1, rows[i] - 1],
                share: [across[i], down[i]],
            };
            let (lanes, face) = (0..LANES.min(count - first), numbers[0]);
            if first == 0 {
                faces[face as usize].reserve(count);
            }
            if numbers.iter().fold(true, |is_one, &other| is_one & (other == face)) {
                faces[face as usize].extend(lanes.map(place));
            } else {
                lanes.for_each(|i| faces[numbers[i] as usize].push(place(i)));
            }
        }
        let mut drained = vec![Drained::ZERO; count.div_ceil(LANES)];
        let is_survey = count >= SURVEY_POINTS;
        for (face, places) in Face::ALL.into_iter().zip(&mut faces) {
            let request = Request { level, face, spacing_m: spacing_m as f32, is_survey };
            self.sample_cluster(request, places, 0, &mut drained);
        }
        drained
    }

    /// Samples places from one window, or splits them if that would be mostly unused. They were
    /// last split from others that spanned `apart` cells.
    fn sample_cluster(
        &self,
        request: Request,
        places: &mut [Place],
        apart: u64,
        drained: &mut [Drained],
    ) {
        let Request { level, face, spacing_m, is_survey } = request;
        let Some(start) = places.first().map(|place| place.cell) else { return };
        let widen = |(low, high): ([i32; 2], [i32; 2]), Place { cell: [x, y], .. }: &Place| {
            ([low[0].min(*x), low[1].min(*y)], [high[0].max(*x), high[1].max(*y)])
        };
        let (low, high) = places.iter().fold((start, start), widen);
        let rect = Rect { first: low.map(i64::from), end: high.map(|index| i64::from(index) + 4) }
            .grown(APRON);
        let [width, height] = rect.size().map(|cells| cells as u64);
        if width * height > (8 * places.len() as u64 + 1024).min(1 << 18) {
            let axis = usize::from(height > width);
            let (middle, mut count) = (low[axis] + (high[axis] - low[axis]) / 2, 0);
            for at in 0..places.len() {
                if places[at].cell[axis] <= middle {
                    places.swap(count, at);
                    count += 1;
                }
            }
            let (before, after) = places.split_at_mut(count);
            self.sample_cluster(request, before, width.max(height), drained);
            return self.sample_cluster(request, after, width.max(height), drained);
        }
        let is_lone = is_survey && places.len() <= LONE_POINTS;
        let window = self.lone_window(level, face, rect, if is_lone { apart } else { 0 });
        Surroundings::new(&self.levels[level], &window, spacing_m).sample(places, drained);
    }
}
