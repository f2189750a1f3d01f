//! Carrying the streams of one level into the next, with their lakes, banks and floodplains.
//!
//! Places are in the new level's cells, from the top left corner of the old cell at hand. Numbers
//! relative to a window would round differently in each window.

use super::refine::Draft;
use super::window::*;
use super::{Level, limited};
use crate::cube::AROUND;
use crate::lanes::{max, min, mix, unit};
use crate::planet::lattice::{signed, stir};

/// A stream is followed this many of the old cells out from a shore, so that it ends in the water
/// wherever the finer levels move that shore.
const MOUTH_CELLS: f32 = 1.5;

/// A new lake reaches this many cells from its stream.
const LAKE_CELLS: f32 = 1.05;

/// Where a stream passes through an old cell.
#[derive(Clone, Copy, Default)]
struct Node {
    place: [f32; 2],
    bed: f32,
    /// Which neighbour is next.
    outlet: Option<u8>,
    is_lake: bool,
    bits: u32,
}

/// One new cell on the way from a node to the next.
#[derive(Clone, Copy, Default)]
struct Step {
    cell: [i32; 2],
    place: [f32; 2],
    at: usize,
}

struct Streams<'a> {
    level: &'a Level,
    above: &'a Window,
    /// The difference in index to each neighbour of an old cell.
    offsets: [isize; 8],
    width: usize,
}

pub(super) fn inherit(level: &Level, above: &Window, draft: &mut Draft) {
    let [width, height] = above.rect.size();
    let streams = Streams {
        level,
        above,
        offsets: AROUND.map(|[x, y]| y as isize * width as isize + x as isize),
        width,
    };
    // The greatest flow into each old cell, and the way back to where it comes from.
    let (mut kept, mut sources) = (Vec::new(), vec![(0.0, 0u8); width * height]);
    let is_inner = |column, row| (1..width - 1).contains(&column) && (1..height - 1).contains(&row);
    let mut columns = vec![0; width];
    for row in 0..height {
        // Listed with no branch, since which are kept cannot be predicted.
        let mut count = 0;
        for column in 0..width {
            columns[count] = column;
            count += usize::from(streams.is_kept(row * width + column));
        }
        for &column in &columns[..count] {
            let old = row * width + column;
            if is_inner(column, row) {
                kept.push((old, 2 * (row * 2 * width + column)));
            }
            let Some(way) = streams.outlet(old) else { continue };
            let [x, y] = AROUND[usize::from(way)].map(|step| step as isize);
            if is_inner(column.wrapping_add_signed(x), row.wrapping_add_signed(y)) {
                let (flow, next) = (above.planes[FLOW][old], &mut sources[streams.next(old, way)]);
                *next = if flow > next.0 { (flow, (way + 4) % 8) } else { *next };
            }
        }
    }
    // Nodes are placed before any are laid, since laying one moves the points of its cells.
    let mut nodes = vec![Node::default(); width * height];
    for &(old, new) in &kept {
        let source = Some(sources[old]).filter(|source| source.0 > 0.0).map(|source| source.1);
        nodes[old] = streams.node(draft, old, new, source);
    }
    let mut lakes = Vec::new();
    for &(old, new) in &kept {
        streams.lay(draft, &nodes, old, new, &mut lakes);
    }
    for (step, next, surface) in lakes {
        let shores = &mut draft.window.planes[SHORE];
        stamp(2 * width, step, next, 2, shores.len(), |at, cells| {
            let shore = (cells - LAKE_CELLS) * level.cell_m;
            if shore < shores[at] && shores[at] >= 0.0 {
                (shores[at], draft.water_level[at]) = (shore, surface);
            }
        });
    }
    keep_land(level, draft);
}

/// A stream that is not at the level of the water around it keeps its land. One that is below a
/// lake keeps its banks too, so that the lake narrows to its outlet and has no gorge through it.
fn keep_land(level: &Level, draft: &mut Draft) {
    const LEAST_FALL_M: f32 = 0.2;
    let (width, cell_m) = (draft.window.width() as isize, level.cell_m);
    let [beds, _, _, shores, _, _, _, flows, ..] = &mut draft.window.planes;
    let mut dried = Vec::new();
    // Only a stream in or beside water can be at fault, and few are.
    let is_wet = Vec::from_iter(shores.iter().map(|&shore| shore < 0.0));
    let mut is_beside = is_wet.clone();
    for [x, y] in AROUND {
        let step = y as isize * width + x as isize;
        let (own, others) =
            (&mut is_beside[(-step).max(0) as usize..], &is_wet[step.max(0) as usize..]);
        own.iter_mut().zip(others).for_each(|(is_beside, is_wet)| *is_beside |= is_wet);
    }
    for ((is_beside, &flow), &shore) in is_beside.iter_mut().zip(&*flows).zip(&*shores) {
        *is_beside &= (flow > 0.0) & (shore < FAR_SHORE * cell_m);
    }
    for (at, _) in is_beside.iter().enumerate().filter(|(_, is_beside)| **is_beside) {
        if shores[at] < 0.0 && beds[at] != draft.water_level[at] {
            dried.push(at);
        }
        let around = AROUND.map(|[x, y]| at.wrapping_add_signed(y as isize * width + x as isize));
        dried.extend(around.into_iter().filter(|&other| {
            shores.get(other).is_some_and(|&shore| shore < 0.0)
                && flows[other] == 0.0
                && draft.water_level[other] > beds[at] + LEAST_FALL_M
        }));
    }
    for at in dried {
        (shores[at], draft.hilliness[at]) = (0.6 * cell_m, 0.3);
    }
}

impl Streams<'_> {
    fn is_kept(&self, old: usize) -> bool {
        let deepest = -2.0 * FAR_SHORE * self.level.cell_m;
        (self.above.planes[FLOW][old] > 0.0) & (self.above.planes[SHORE][old] > deepest)
    }

    fn outlet(&self, old: usize) -> Option<u8> {
        Some(self.above.planes[OUTLET][old] as u8).filter(|&way| way < 8)
    }

    fn next(&self, old: usize, way: u8) -> usize {
        old.wrapping_add_signed(self.offsets[usize::from(way)])
    }

    /// The point of an old cell that is `step` from the one at hand.
    fn point(&self, old: usize, [x, y]: [i32; 2]) -> [f32; 2] {
        let (across, down) = (self.above.planes[POINT[0]][old], self.above.planes[POINT[1]][old]);
        [(2 * x + 1) as f32 + 2.0 * across, (2 * y + 1) as f32 + 2.0 * down]
    }

    fn half_width_m(&self, old: usize) -> f32 {
        self.level.half_width_m * self.above.planes[FLOW][old].sqrt()
    }

    /// How much a stream bends at this level. A river makes no bend tighter than a few of its widths.
    fn bending(&self, old: usize) -> f32 {
        let widths = self.level.cell_m / self.half_width_m(old);
        let meanders = self.level.meanders * unit(2.0 - widths / 12.0);
        max(self.level.jitter(), meanders) * unit((widths - 2.0) / 3.0)
    }

    /// From 0 to 1 where a river on gentle ground has bends of this level's size, about ten widths long.
    fn meandering(&self, old: usize) -> f32 {
        let widths = self.level.cell_m / self.half_width_m(old);
        self.level.meanders
            * unit(widths - 2.0)
            * unit(3.0 - widths / 5.0)
            * unit(1.6 - 0.6 * self.above.planes[STEEPNESS][old])
    }

    /// The four new cells in the old one whose first is `new`. Only sums over them are used, since
    /// their order differs between faces.
    fn quarters(&self, new: usize) -> [usize; 4] {
        [new, new + 1, new + 2 * self.width, new + 2 * self.width + 1]
    }

    fn bits(&self, draft: &Draft, new: usize) -> u32 {
        stir(self.quarters(new).iter().fold(0, |all, &at| all ^ draft.bits[at]))
    }

    fn node(&self, draft: &Draft, old: usize, new: usize, source: Option<u8>) -> Node {
        let (planes, bits) = (&self.above.planes, self.bits(draft, new));
        let outlet = self.outlet(old).or_else(|| self.seaward(old));
        let mut place = self.point(old, [0, 0]);
        if let (Some(from), Some(to)) = (source, outlet) {
            let [a, b] =
                [from, to].map(|way| self.point(self.next(old, way), AROUND[usize::from(way)]));
            // A bend is eased towards its chord, unless it is of the size at which it grows.
            let pull = mix(0.4, -0.9, self.meandering(old));
            place = [0, 1].map(|axis| mix(place[axis], 0.5 * (a[axis] + b[axis]), pull));
        }
        let stray = self.bending(old) / self.level.jitter();
        let [a, b, c, d] = self.quarters(new);
        for (place, field) in place.iter_mut().zip(POINT) {
            let points = &draft.window.planes[field];
            let sum = (points[a] + points[d]) + (points[b] + points[c]);
            *place = (*place + stray * sum).clamp(0.01, 1.99);
        }
        let mut node = Node { place, bed: planes[BED][old], outlet, is_lake: false, bits };

        let may_be_lake = |bits: u32| ((bits >> 16) as f32) < self.level.lake_chance * 65_536.0;
        if let Some(way) = outlet.filter(|_| may_be_lake(bits)) {
            let (next, [x, y]) = (self.next(old, way), AROUND[usize::from(way)]);
            let next_new =
                new.wrapping_add_signed(2 * (y as isize * 2 * self.width as isize + x as isize));
            let has_room = [old, next].iter().all(|&at| {
                planes[SHORE][at] > 4.0 * self.level.cell_m
                    && planes[BANK][at] > 2.0 * self.level.cell_m
            });
            let is_fed =
                planes[FLOW][old] > max(self.level.least_flow, 0.5 * self.level.cell_flow());
            let slope = limited(planes[STEEPNESS][old] * self.level.slope, self.level.steepest);
            let is_gentle = slope * self.level.cell_m <= self.level.lakeside_m;
            if has_room && is_fed && is_gentle && !may_be_lake(self.bits(draft, next_new)) {
                (node.is_lake, node.bed) = (true, planes[BED][next]);
            }
        }
        node
    }

    /// The way into deeper water, for a stream that ends too near the shore.
    fn seaward(&self, old: usize) -> Option<u8> {
        let (shores, beds) = (&self.above.planes[SHORE], &self.above.planes[BED]);
        let shore = |way: &u8| shores[self.next(old, *way)];
        let way = (0..8).min_by(|a, b| shore(a).total_cmp(&shore(b)))?;
        let is_deeper =
            shore(&way) < min(shores[old], 0.0) && beds[self.next(old, way)] <= beds[old];
        (is_deeper && shores[old] > -2.0 * MOUTH_CELLS * self.level.cell_m).then_some(way)
    }

    /// The new cells from one node to the next, and how many there are.
    fn path(
        &self,
        old: usize,
        new: usize,
        node: &Node,
        way: u8,
        end: [f32; 2],
    ) -> ([Step; 4], usize) {
        let (start, toward) = (node.place, AROUND[usize::from(way)]);
        // Places are above -4, so that these casts round down.
        let cell_of = |place: [f32; 2]| place.map(|part| (part + 4.0) as i32 - 4);
        let (first, last) = (cell_of(start), cell_of(end));
        let mut steps = (last[0] - first[0]).abs().max((last[1] - first[1]).abs());
        let aside = 0.4 * self.bending(old) + 0.25 * self.meandering(old);
        let place_at = |step: i32, steps: i32| {
            let shift = if step == 0 || step == steps {
                0.0
            } else {
                aside * signed(node.bits, step as u32 - 1) / (steps - 1) as f32
            };
            let (along, [x, y]) =
                (step as f32 / steps as f32, [end[0] - start[0], end[1] - start[1]]);
            [start[0] + x * along - y * shift, start[1] + y * along + x * shift]
        };
        let mut cells = [first; 4];
        let mut trespasses = false;
        for step in 1..=steps {
            let (wanted, left, previous) =
                (cell_of(place_at(step, steps)), steps - step, cells[step as usize - 1]);
            let cell = [0, 1].map(|axis| {
                let low = (previous[axis] - 1).max(last[axis] - left).max(2 * toward[axis].min(0));
                let high =
                    (previous[axis] + 1).min(last[axis] + left).min(2 * toward[axis].max(0) + 1);
                wanted[axis].max(low).min(high)
            });
            let [x, y] = cell.map(|index| index >> 1);
            let owner = old.wrapping_add_signed(y as isize * self.width as isize + x as isize);
            trespasses |=
                [x, y] != [0, 0] && [x, y] != toward && self.above.planes[FLOW][owner] > 0.0;
            cells[step as usize] = cell;
        }
        if trespasses {
            // A diagonal link keeps out of another stream's cell by going through the shared corner.
            let corner = toward.map(|part| part.max(0));
            steps = 0;
            for cell in [corner, [corner[0] + toward[0], corner[1] + toward[1]], last] {
                steps += i32::from(cell != cells[steps as usize]);
                cells[steps as usize] = cell;
            }
        }
        let mut path = [Step::default(); 4];
        for (step, cell) in (0..=steps).zip(cells) {
            let wanted = place_at(step, steps);
            let place =
                [0, 1].map(|axis| (wanted[axis] - cell[axis] as f32 - 0.5).clamp(-0.49, 0.49));
            let at = new
                .wrapping_add_signed(cell[1] as isize * 2 * self.width as isize + cell[0] as isize);
            path[step as usize] = Step { cell, place, at };
        }
        (path, steps as usize + 1)
    }

    /// Puts a node, and its link to the next, into the new cells.
    fn lay(
        &self,
        draft: &mut Draft,
        nodes: &[Node],
        old: usize,
        new: usize,
        lakes: &mut Vec<(Step, [f32; 2], f32)>,
    ) {
        let (node, flow) = (&nodes[old], self.above.planes[FLOW][old]);
        let Some(way) = node.outlet else {
            let [x, y] = node.place.map(|part| part as usize);
            let step = Step {
                cell: [0; 2],
                place: [node.place[0] - x as f32 - 0.5, node.place[1] - y as f32 - 0.5],
                at: new + y * 2 * self.width + x,
            };
            claim(&mut draft.window, &step, node.bed, NOWHERE, flow);
            self.submerge(draft, step.at, node.bed);
            return;
        };
        let (next, toward) = (self.next(old, way), AROUND[usize::from(way)]);
        let (end, foot) = if nodes[next].place[0] > 0.0 {
            (
                [0, 1].map(|axis| nodes[next].place[axis] + 2.0 * toward[axis] as f32),
                nodes[next].bed,
            )
        } else {
            (self.point(next, toward), self.above.planes[BED][next])
        };
        let (path, count) = self.path(old, new, node, way, end);
        let path = &path[..count];
        // The fall is shared by how hilly each cell is, which keeps it out of floodplains and water.
        let share =
            |step: &Step| draft.hilliness[step.at] + if step.at == path[0].at { 1e-6 } else { 0.0 };
        let mut rises = [0.0; 4];
        for at in (0..count - 1).rev() {
            rises[at] = rises[at + 1] + share(&path[at]);
        }
        claim(&mut draft.window, &path[count - 1], foot, NOWHERE, flow);
        if !self.is_kept(next) && self.above.planes[SHORE][next] < 0.0 {
            self.submerge(draft, path[count - 1].at, foot);
        }
        for (pair, rise) in path.windows(2).zip(rises) {
            const OUTLETS: [f32; 9] = [7.0, 0.0, 1.0, 6.0, NOWHERE, 2.0, 5.0, 4.0, 3.0];
            let [x, y] = [0, 1].map(|axis| pair[1].cell[axis] - pair[0].cell[axis]);
            let bed = if rise == rises[0] {
                node.bed
            } else {
                min(mix(foot, node.bed, rise / rises[0]), node.bed)
            };
            claim(&mut draft.window, &pair[0], bed, OUTLETS[(3 * y + x + 4) as usize], flow);
            let next = [x as f32 + pair[1].place[0], y as f32 + pair[1].place[1]];
            if node.is_lake {
                lakes.push((pair[0], next, foot));
            }
            self.widen(&mut draft.window, old, pair[0], next);
        }
    }

    /// Keeps the end of a stream under water, wherever this level has moved the shore.
    fn submerge(&self, draft: &mut Draft, at: usize, surface: f32) {
        let shore = &mut draft.window.planes[SHORE][at];
        (*shore, draft.water_level[at]) = (min(*shore, -0.5 * self.level.cell_m), surface);
    }

    /// Marks a river's floodplain, and then its banks, at the levels where each is about a cell wide.
    /// Finer levels inherit them.
    fn widen(&self, window: &mut Window, old: usize, step: Step, next: [f32; 2]) {
        const WIDEST: f32 = 1.6;
        let cell_m = self.level.cell_m;
        let river = self.half_width_m(old) / cell_m;
        let plain =
            river * max(self.level.floodplain / (0.6 + self.above.planes[STEEPNESS][old]), 2.0);
        for (field, cells, is_due) in
            [(PLAIN, min(plain, WIDEST), plain > 0.4), (BANK, river, river > 0.4)]
        {
            if is_due && river <= WIDEST {
                let distances = &mut window.planes[field];
                stamp(2 * self.width, step, next, 3, distances.len(), |at, distance| {
                    distances[at] = min(distances[at], (distance - cells) * cell_m);
                });
            }
        }
    }
}

/// Makes a cell part of a stream. Where two streams want one cell, it takes the lower one's way on.
fn claim(window: &mut Window, step: &Step, bed: f32, outlet: f32, flow: f32) {
    let (planes, at) = (&mut window.planes, step.at);
    let held = planes[BED][at];
    if planes[FLOW][at] == 0.0 || bed < held || (bed == held && planes[OUTLET][at] == NOWHERE) {
        (planes[BED][at], planes[OUTLET][at]) = (bed, outlet);
        [planes[POINT[0]][at], planes[POINT[1]][at]] = step.place;
    }
    planes[FLOW][at] = max(planes[FLOW][at], flow);
}

/// Visits the cells within `reach` of a step, with their distances from its line to `next`.
fn stamp(
    width: usize,
    step: Step,
    next: [f32; 2],
    reach: isize,
    cells: usize,
    mut visit: impl FnMut(usize, f32),
) {
    for y in -reach..=reach {
        for x in -reach..=reach {
            let at = step.at.wrapping_add_signed(y * width as isize + x);
            if at < cells {
                visit(at, distance_to(step.place, next, [x as f32, y as f32]));
            }
        }
    }
}

/// The distance from `place` to the nearest point of a line.
#[inline(always)]
fn distance_to(from: [f32; 2], to: [f32; 2], place: [f32; 2]) -> f32 {
    let ([x, y], [a, b]) =
        ([to[0] - from[0], to[1] - from[1]], [place[0] - from[0], place[1] - from[1]]);
    let along = unit((a * x + b * y) / (x * x + y * y + 1e-9));
    let (a, b) = (a - x * along, b - y * along);
    (a * a + b * b).sqrt()
}
