//! One level from the level above: coasts and streams first, and then the hillsides between them.

use super::window::*;
use super::{Level, limited, streams};
use crate::cube::AROUND;
use crate::lanes::{LANES, Lanes, ZERO, ease, max, min, mix, put, unit};
use crate::planet::lattice::{Rect, signed, stir};
use crate::{Face, lanes, update};

/// A cell has a stream if it drains this many cells, itself included.
pub(super) const STREAM_CELLS: f32 = 3.0;

/// No cell is further than this from a stream or a shore, so as many sweeps reach them all.
const SWEEPS: usize = 5;

/// Crests are rounded this many times, at levels whose cells are under [`HILLSIDE_M`] wide.
const ROUNDINGS: usize = 2;
pub(super) const HILLSIDE_M: f32 = 170.0;

/// How far in from a window's edge its streams and lakes are right.
const STREAM_MARGIN: usize = 6;

/// Finding outlets takes one cell of a window's margin, and counting what they drain takes two.
const DRAIN_MARGIN: usize = 3;

/// A level's error in height is blurred this many times, so that correcting it spares the ridges.
const BLURS: usize = 2;

/// A corrected hillside keeps at least this share of its slope, and so still drains.
const LEAST_SLOPE: f32 = 0.25;

/// Where hills are less than this share of the ground, they make up only part of its error.
const LEAST_HILLS: f32 = 0.3;

/// The slope of a floodplain, as a share of its hills'.
const FLOODPLAIN_SLOPE: f32 = 0.02;

/// The height of cells that do not exist, so that nothing drains into them.
const WALL_M: f32 = 1e9;

/// A window while it is being made.
pub(super) struct Draft {
    pub window: Window,
    /// Random bits that belong to each cell, whichever face's window it is in.
    pub bits: Vec<u32>,
    /// How much of its hills' slope each cell has: less on floodplains and coasts, and 0 in water.
    pub hilliness: Vec<f32>,
    /// The surface of the nearest still water.
    pub water_level: Vec<f32>,
}

/// The cells within a window of the level above, right from [`Level::margin`] cells inside its edges.
pub(super) fn refine(level: &Level, face: Face, above: &Window) -> Window {
    let mut draft = Draft::new(level, face, above);
    let rect = draft.window.rect;
    if draft.window.planes[SHORE][rows(rect, 0)]
        .iter()
        .all(|&shore| shore < -4.0 * FAR_SHORE * level.cell_m)
    {
        // Open sea has no streams or hills.
        draft.window.planes[BED].clone_from(&draft.water_level);
        draft.window.planes[HEIGHT] = draft.water_level;
        return draft.window;
    }
    streams::inherit(level, above, &mut draft);
    let mut slopes = Slopes::new(level, above, &mut draft);
    for piece in rect.pieces(face, level.cells).filter(|piece| piece.face.is_none()) {
        for at in piece.cells().map(|cell| rect.index(cell)) {
            (draft.window.planes[BED][at], slopes.floor[at]) = (WALL_M, WALL_M);
        }
    }
    let ungrown = level.keeps_mean.then(|| draft.window.planes[BED].clone());
    slopes.grow(level, &mut draft.window, STREAM_MARGIN);
    if let Some(ungrown) = ungrown {
        slopes.aim_at_mean(level, above, &draft);
        draft.window.planes[BED] = ungrown;
        slopes.grow(level, &mut draft.window, STREAM_MARGIN + SWEEPS + BLURS);
    }
    slopes.drain(level, &mut draft);
    draft.window
}

/// A plane at twice the size, by a quadratic B-spline. The outermost cells are not right.
fn doubled(from: &[f32], rect: Rect, to: &mut [f32]) {
    let [width, height] = rect.size();
    let mut blend = vec![0.0; width + 2];
    for (row, out) in to.chunks_exact_mut(2 * width).take(2 * height).enumerate() {
        let other =
            if row % 2 == 0 { (row / 2).saturating_sub(1) } else { (row / 2 + 1).min(height - 1) };
        let (near, far) = (&from[row / 2 * width..][..width], &from[other * width..][..width]);
        for ((blend, near), far) in blend[1..].iter_mut().zip(near).zip(far) {
            *blend = 0.75 * near + 0.25 * far;
        }
        (blend[0], blend[width + 1]) = (blend[1], blend[width]);
        let sides = blend.iter().zip(&blend[2..]);
        for ((pair, own), (left, right)) in
            out.as_chunks_mut::<2>().0.iter_mut().zip(&blend[1..]).zip(sides)
        {
            *pair = [0.75 * own + 0.25 * left, 0.75 * own + 0.25 * right];
        }
    }
}

impl Draft {
    fn new(level: &Level, face: Face, above: &Window) -> Self {
        let rect = Rect {
            first: above.rect.first.map(|index| 2 * index),
            end: above.rect.end.map(|index| 2 * index),
        };
        let mut draft = Self {
            window: Window::new(rect),
            bits: plane(rect),
            hilliness: plane(rect),
            water_level: plane(rect),
        };
        for field in [STEEPNESS, SHORE, BANK, PLAIN, RUNOFF] {
            doubled(&above.planes[field], above.rect, &mut draft.window.planes[field]);
        }
        draft.window.planes[OUTLET].fill(NOWHERE);
        draft.number_cells(level, face);
        draft.roughen(level);
        for piece in rect.pieces(face, level.cells).filter(|piece| piece.is_turned()) {
            let [.., x, y, _] = &mut draft.window.planes;
            for at in piece.cells().map(|cell| rect.index(cell)) {
                [x[at], y[at]] = piece.turned([x[at], y[at]]);
            }
        }
        draft.find_water_levels(level, above);
        draft
    }

    fn number_cells(&mut self, level: &Level, face: Face) {
        const COLUMN_STEP: u32 = 0x9e37_79b1;
        let rect = self.window.rect;
        let number = |face: Face, [column, row]: [i64; 2]| {
            stir(level.key ^ (row as u32 * 8 + face as u32))
                .wrapping_add(COLUMN_STEP.wrapping_mul(column as u32))
        };
        for piece in rect.pieces(face, level.cells) {
            match piece.face {
                Some(owner) if owner == face => {
                    for row in piece.rect.first[1]..piece.rect.end[1] {
                        let (first, mut next) = ([piece.rect.first[0], row], 0u32);
                        let start = number(face, first);
                        for bits in &mut self.bits[rect.index(first)..][..piece.rect.size()[0]] {
                            (*bits, next) =
                                (start.wrapping_add(next), next.wrapping_add(COLUMN_STEP));
                        }
                    }
                }
                Some(owner) => piece.cells().for_each(|cell| {
                    self.bits[rect.index(cell)] = number(owner, piece.owned(cell))
                }),
                None => {}
            }
        }
    }

    /// Adds this level's randomness to what was inherited.
    fn roughen(&mut self, level: &Level) {
        let (planes, cell, coast_noise) =
            (&mut self.window.planes, level.cell_m, level.coast_noise);
        let stray = 0.4 * level.jitter();
        let variety = level.variety;
        let mut rough = [ZERO; 7];
        for first in blocks(self.window.rect, 0) {
            let bits = block_mut(&mut self.bits, first);
            update!(bits, |bits, i| bits[i] = stir(bits[i]));
            let [steepness, shore, bank, plain] =
                [STEEPNESS, SHORE, BANK, PLAIN].map(|field| block(&planes[field], first));
            update!(&mut rough, |rough, i| {
                let more = stir(bits[i]);
                let steepness = steepness[i] * (1.0 + variety * signed(bits[i], 2));
                let shore = min(shore[i] + coast_noise * cell * signed(more, 0), FAR_SHORE * cell);
                let (bank, plain) = (
                    min(bank[i], FAR_BANK * cell),
                    min(plain[i] + 0.7 * cell * signed(more, 1), FAR_BANK * cell),
                );
                let hills = ease(-0.6, 1.2, min(plain, bank) / cell)
                    * (0.3 + 0.7 * unit(shore / (2.0 * cell)));
                // The ground under a wide river is the river's surface, and all but level.
                let flat = FLOODPLAIN_SLOPE * (0.02 + 0.98 * unit(bank / cell));
                let [x, y] = [stray * signed(bits[i], 0), stray * signed(bits[i], 1)];
                put(rough, i, [x, y, steepness, shore, bank, plain, mix(flat, 1.0, hills)]);
            });
            let [x, y, steepness, shore, bank, plain, hilliness] = &rough;
            for (field, values) in [
                (POINT[0], x),
                (POINT[1], y),
                (STEEPNESS, steepness),
                (SHORE, shore),
                (BANK, bank),
                (PLAIN, plain),
            ] {
                store(&mut planes[field], first, values);
            }
            store(&mut self.hilliness, first, hilliness);
        }
    }

    /// Gives each cell under water the level of the wettest of the four cells that it came from.
    /// If all of those were dry, so is it.
    fn find_water_levels(&mut self, level: &Level, above: &Window) {
        let ([width, height], dry_m) = (above.rect.size(), 0.05 * level.cell_m);
        // The shore and the level of the wetter of the two cells that each new column came from.
        let widened = |row: usize| {
            let [shores, beds] =
                [SHORE, BED].map(|field| &above.planes[field][row * width..][..width]);
            let mut wetter = [vec![0.0; 2 * width], vec![0.0; 2 * width]];
            for (out, values) in wetter.iter_mut().zip([shores, beds]) {
                (out[0], out[2 * width - 1]) = (values[0], values[width - 1]);
                let pairs = out[1..].as_chunks_mut::<2>().0.iter_mut();
                for ((pair, &[left, right]), &[a, b]) in
                    pairs.zip(shores.array_windows()).zip(values.array_windows())
                {
                    *pair = [if right < left { b } else { a }, if left < right { a } else { b }];
                }
            }
            wetter
        };
        let (mut before, mut own) = (widened(0), widened(0));
        for row in 0..height {
            let after = widened((row + 1).min(height - 1));
            for (line, other) in [(2 * row, &before), (2 * row + 1, &after)] {
                let cells = || line * 2 * width..(line + 1) * 2 * width;
                let (shores, levels) =
                    (&mut self.window.planes[SHORE][cells()], &mut self.water_level[cells()]);
                let hilliness = &mut self.hilliness[cells()];
                let [near, near_m, far, far_m] =
                    [&own[0], &own[1], &other[0], &other[1]].map(|line| &line[..shores.len()]);
                for at in 0..shores.len() {
                    let (near_m, far_m, is_wet) = (near_m[at], far_m[at], shores[at] < 0.0);
                    let level_m = if far[at] < near[at] { far_m } else { near_m };
                    let is_fed = min(near[at], far[at]) < 0.0;
                    levels[at] = if is_wet & is_fed { level_m } else { 0.0 };
                    hilliness[at] *= if is_wet & is_fed { 0.0 } else { 1.0 };
                    shores[at] =
                        max(shores[at], if is_wet & !is_fed { dry_m } else { f32::MIN }) + 0.0;
                }
            }
            before = std::mem::replace(&mut own, after);
        }
    }
}

impl Level {
    /// How far in from a window's edge everything is right. It is even, to cover whole cells above.
    pub(super) fn margin(&self) -> i64 {
        let reshaping = if self.keeps_mean { BLURS + SWEEPS } else { ROUNDINGS };
        (STREAM_MARGIN + SWEEPS + reshaping + DRAIN_MARGIN).next_multiple_of(2) as i64
    }

    /// How much of the usual randomness a level has. Single hillsides are smoother than landscapes.
    pub(super) fn jitter(&self) -> f32 {
        if self.cell_m < HILLSIDE_M { 0.45 } else { 1.0 }
    }
}

/// What is needed to grow hillsides from a window's streams and shores.
struct Slopes {
    /// How much each cell rises over a cell's width.
    rise: Vec<f32>,
    /// No cell may be lower than this. Streams and water are at it from the start, and so stay.
    floor: Vec<f32>,
    /// The distance in cells to the point of the next cell right, right and down, down, and left and down.
    distances: [Vec<f32>; 4],
}

impl Slopes {
    fn new(level: &Level, above: &Window, draft: &mut Draft) -> Self {
        let (rect, width, planes) =
            (draft.window.rect, draft.window.width(), &mut draft.window.planes);
        let mut slopes = Self {
            rise: plane(rect),
            floor: plane(rect),
            distances: std::array::from_fn(|_| plane(rect)),
        };
        doubled(&above.planes[BED], above.rect, &mut slopes.floor);
        let Level { cell_m, slope, steepest, .. } = *level;
        let variety = 0.7 * level.jitter();
        // The height of streams and water, and far below that elsewhere.
        let mut fixed: Vec<f32> = plane(rect);
        let mut found = [ZERO; 4];
        for first in blocks(rect, STREAM_MARGIN - 2) {
            let [bed, flow, shore, steepness] =
                [BED, FLOW, SHORE, STEEPNESS].map(|field| block(&planes[field], first));
            let (water, hilliness, bits) = (
                block(&draft.water_level, first),
                block(&draft.hilliness, first),
                block(&draft.bits, first),
            );
            let inherited = block(&slopes.floor, first);
            update!(&mut found, |found, i| {
                let full = limited(steepness[i] * slope, steepest) * cell_m;
                let (bed, water) = (bed[i], water[i]);
                let still = if shore[i] < 0.0 { water } else { -1.0 };
                let held = if flow[i] > 0.0 { bed } else { still };
                // Keeping near the level above stops a step between two valleys becoming a wall.
                let floor = inherited[i] - full * (2.0 - 1.6 * hilliness[i]);
                let rise = full * hilliness[i] * (1.0 + variety * signed(bits[i], 3));
                let is_held = held >= 0.0;
                let lofty = inherited[i] + 12.0 * full;
                let bed = if is_held { held } else { lofty };
                let floor = if is_held { held } else { floor };
                put(found, i, [held, bed, floor, rise]);
            });
            let [held, bed, floor, rise] = &found;
            store(&mut fixed, first, held);
            store(&mut planes[BED], first, bed);
            store(&mut slopes.floor, first, floor);
            store(&mut slopes.rise, first, rise);

            let [x, y] = POINT.map(|field| block(&planes[field], first));
            let [xs, ys] = POINT.map(|field| around(&planes[field], first, width));
            for (plane, (way, [across, down])) in
                slopes.distances.iter_mut().zip(AROUND.into_iter().enumerate().skip(2))
            {
                let (xs, ys, across, down) = (xs[way], ys[way], across as f32, down as f32);
                update!(block_mut(plane, first), |distances, i| {
                    let (a, b) = (across + (xs[i] - x[i]), down + (ys[i] - y[i]));
                    distances[i] = (a * a + b * b + 0.01).sqrt();
                });
            }
        }
        // A stream's banks are never below it.
        for first in blocks(rect, STREAM_MARGIN) {
            let (own, near, rise) =
                (block(&fixed, first), around(&fixed, first, width), block(&slopes.rise, first));
            update!(block_mut(&mut slopes.floor, first), |floor, i| {
                let highest = max(max(near[0][i], near[2][i]), max(near[4][i], near[6][i]));
                let banked = max(floor[i], highest + 0.1 * rise[i]);
                floor[i] = if own[i] >= 0.0 { own[i] } else { banked } + 0.0;
            });
        }
        slopes
    }

    /// The distances from a block of cells to their neighbours, in the order of `AROUND`.
    fn reaches(&self, first: usize, width: usize) -> [&Lanes; 8] {
        let at = |plane: usize, back: usize| block(&self.distances[plane], first - back);
        [
            at(2, width),
            at(3, width - 1),
            at(0, 0),
            at(1, 0),
            at(2, 0),
            at(3, 0),
            at(0, 1),
            at(1, width + 1),
        ]
    }

    /// Lowers each cell until it is one step of its slope above a neighbour. What it starts from is
    /// right from `margin` cells inside the window.
    fn grow(&self, level: &Level, window: &mut Window, margin: usize) {
        let (rect, width) = (window.rect, window.width());
        let [beds, spare, ..] = &mut window.planes;
        let roundings = if level.cell_m < HILLSIDE_M { ROUNDINGS } else { 0 };
        for pass in 0..SWEEPS + roundings {
            for first in blocks(rect, margin + 1 + pass) {
                let (own, near, far) =
                    (block(beds, first), around(beds, first, width), self.reaches(first, width));
                let (rise, floor) = (block(&self.rise, first), block(&self.floor, first));
                let lowered = block_mut(spare, first);
                if pass < SWEEPS {
                    update!(lowered, |lowered, i| {
                        let via = |way: usize| near[way][i] + rise[i] * far[way][i];
                        let least = min(
                            min(min(via(0), via(1)), min(via(2), via(3))),
                            min(min(via(4), via(5)), min(via(6), via(7))),
                        );
                        lowered[i] = max(min(own[i], least), floor[i]);
                    });
                } else {
                    update!(lowered, |lowered, i| {
                        let at = |way: usize| near[way][i];
                        let least = min(
                            min(min(at(0), at(1)), min(at(2), at(3))),
                            min(min(at(4), at(5)), min(at(6), at(7))),
                        );
                        let rounded = max(blurred(own, &near, i), least + 0.1 * rise[i]);
                        lowered[i] = max(min(own[i], rounded), floor[i]);
                    });
                }
            }
            std::mem::swap(beds, spare);
        }
    }

    /// Sets the floor to the hillsides as grown, moved up or down to give each district the mean
    /// height that it had in the level above. Growing them again then leaves no pits in that.
    fn aim_at_mean(&mut self, level: &Level, above: &Window, draft: &Draft) {
        let (rect, width, planes) = (draft.window.rect, draft.window.width(), &draft.window.planes);
        let (level, margin) = (*level, STREAM_MARGIN + SWEEPS);
        // How far each cell is too low, and how free it is to move. Streams and water are not.
        let [mut lacks, mut freedoms, mut spare]: [Vec<f32>; 3] = [(); 3].map(|()| plane(rect));
        doubled(&above.planes[HEIGHT], above.rect, &mut lacks);
        for first in blocks(rect, margin) {
            let [bed, flow, shore, steepness] =
                [BED, FLOW, SHORE, STEEPNESS].map(|field| block(&planes[field], first));
            let (wanted, hilliness) = (block(&lacks, first), block(&draft.hilliness, first));
            let [lack, freedom] = &lanes!(2, |i| {
                let (height, is_wall) =
                    (bed[i] + level.lift(steepness[i]) * hilliness[i], bed[i] >= WALL_M);
                [
                    if is_wall { 0.0 } else { wanted[i] - height },
                    if is_wall | (flow[i] > 0.0) | (shore[i] < 0.0) { 0.0 } else { hilliness[i] },
                ]
            });
            store(&mut lacks, first, lack);
            store(&mut freedoms, first, freedom);
        }
        let mut shares = freedoms.clone();
        for values in [&mut lacks, &mut shares] {
            for pass in 1..=BLURS {
                for first in blocks(rect, margin + pass) {
                    let (own, near) = (block(values, first), around(values, first, width));
                    update!(block_mut(&mut spare, first), |blur, i| blur[i] =
                        blurred(own, &near, i));
                }
                std::mem::swap(values, &mut spare);
            }
        }
        for first in blocks(rect, margin + BLURS) {
            let [bed, floor, rise, lack, freedom, share] =
                [&planes[BED], &self.floor, &self.rise, &lacks, &freedoms, &shares]
                    .map(|plane| block(plane, first));
            let [floor, rise] = &lanes!(2, |i| {
                let shift = lack[i] * freedom[i] / max(share[i], LEAST_HILLS);
                [max(floor[i], bed[i] + shift), LEAST_SLOPE * rise[i]]
            });
            store(&mut self.floor, first, floor);
            store(&mut self.rise, first, rise);
        }
    }

    /// Sends each hillside down its steepest slope, and starts streams where enough of them meet.
    fn drain(mut self, level: &Level, draft: &mut Draft) {
        let (rect, width, planes) =
            (draft.window.rect, draft.window.width(), &mut draft.window.planes);
        let margin = level.margin() as usize;
        for first in blocks(rect, margin - 2) {
            let [bed, flow, shore, outlet] =
                [BED, FLOW, SHORE, OUTLET].map(|field| block(&planes[field], first));
            let (near, far) = (around(&planes[BED], first, width), self.reaches(first, width));
            let outlets = lanes!(|i| {
                let steeper = |best: (f32, f32), way: usize| {
                    let slope = (bed[i] - near[way][i]) / far[way][i];
                    if slope > best.0 { (slope, way as f32) } else { best }
                };
                let best = steeper(steeper(steeper(steeper((0.0, NOWHERE), 0), 1), 2), 3);
                let best = steeper(steeper(steeper(steeper(best, 4), 5), 6), 7);
                if (flow[i] > 0.0) | (shore[i] < 0.0) { outlet[i] } else { best.1 }
            });
            store(&mut planes[OUTLET], first, &outlets);
        }
        let (counts, ones) = (&mut self.rise, [1.0; LANES]);
        for first in blocks(rect, margin - 1) {
            store(counts, first, &gathered(around(&planes[OUTLET], first, width), [&ones; 8]));
        }
        let (level, cell_flow) = (*level, level.cell_flow());
        for first in blocks(rect, margin) {
            let count =
                gathered(around(&planes[OUTLET], first, width), around(counts, first, width));
            let [bed, flow, shore, runoff, steepness] =
                [BED, FLOW, SHORE, RUNOFF, STEEPNESS].map(|field| block(&planes[field], first));
            let hilliness = block(&draft.hilliness, first);
            let [flow, height] = &lanes!(2, |i| {
                // The count stops two cells upstream, and so misses about a third.
                let is_new = (count[i] >= STREAM_CELLS) & (shore[i] >= 0.0) & (flow[i] == 0.0);
                let (new, old) = (1.5 * count[i] * runoff[i] * cell_flow, flow[i]);
                [if is_new { new } else { old }, bed[i] + level.lift(steepness[i]) * hilliness[i]]
            });
            store(&mut planes[FLOW], first, flow);
            store(&mut planes[HEIGHT], first, height);
        }
    }
}

/// A cell blended with its neighbours, summed in an order that is the same on every face.
#[inline(always)]
fn blurred(own: &Lanes, near: &[&Lanes; 8], i: usize) -> f32 {
    let at = |way: usize| near[way][i];
    let (sides, corners) = ((at(0) + at(4)) + (at(2) + at(6)), (at(1) + at(5)) + (at(3) + at(7)));
    0.25 * own[i] + 0.125 * sides + 0.0625 * corners
}

/// One, plus the counts of the neighbours that drain into each cell.
fn gathered(outlets: [&Lanes; 8], counts: [&Lanes; 8]) -> Lanes {
    lanes!(|i| {
        let from = |way: usize| {
            let count = counts[way][i];
            if outlets[way][i] == ((way + 4) % 8) as f32 { count } else { 0.0 }
        };
        1.0 + from(0) + from(1) + from(2) + from(3) + from(4) + from(5) + from(6) + from(7)
    })
}
