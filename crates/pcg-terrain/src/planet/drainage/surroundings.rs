//! The drained land within one window: a spline through its cells, with the streams cut into it.

use fearless_simd::{Simd, dispatch};

use super::Level;
use super::window::*;
use crate::cube::AROUND;
use crate::lanes::{LANES, Lanes, Patches, ZERO, ease, max, min, mix, put, square, unit};
use crate::planet::lattice::{Rect, spline};
use crate::planet::places::{Row, blend_square, gather};
use crate::update;

/// A stream shows if it drains at least this many cells of a wet climate.
const SHOWN_CELLS: f32 = 24.0;

/// A stream's own valley floor reaches this many cells past its banks.
const VALLEY_CELLS: f32 = 0.9;

/// A river wider than this, from its middle in cells, is drawn from its `BANK` plane alone.
const WIDEST_LINE: f32 = 0.8;

/// The drained land at a block of points.
#[derive(Clone)]
pub(in crate::planet) struct Drained {
    /// The height of the ground, or of the surface of its water.
    pub surface_m: Lanes,
    /// The distances to still water and to a river, negative within them. Both stop growing a
    /// cell or two away.
    pub shore_m: Lanes,
    pub bank_m: Lanes,
    /// How strongly a river shows, from 0 to 1.
    pub river: Lanes,
    /// From 0 on hills to 1 on floodplains and beside streams.
    pub valley: Lanes,
    pub steepness: Lanes,
    /// It may be 0 wherever it is under `steepest_slope`.
    pub slope: Lanes,
}

impl Drained {
    pub(super) const ZERO: Self = Self {
        surface_m: ZERO,
        shore_m: ZERO,
        bank_m: ZERO,
        river: ZERO,
        valley: ZERO,
        steepness: ZERO,
        slope: ZERO,
    };

    fn fields(&mut self) -> [&mut Lanes; 7] {
        let Self { surface_m, shore_m, bank_m, river, valley, steepness, slope } = self;
        [surface_m, shore_m, bank_m, river, valley, steepness, slope]
    }
}

/// A point, as its spline's first cell and its share of the way from the second to the third.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub index: u32,
    pub cell: [i32; 2],
    pub share: [f32; 2],
}

/// A stream's line from one cell's point to the next, in cells from the first's centre.
struct Line {
    cell: [i32; 2],
    start: [f32; 2],
    way: [f32; 2],
    /// A point's product with this is its share of the way.
    per_way: [f32; 2],
    beds: [f32; 2],
    half_width: f32,
    /// A river narrower than a sample is drawn wider and fainter.
    drawn_half_width: f32,
    strength: f32,
}

/// A window, laid out for sampling.
pub(super) struct Surroundings<'a> {
    level: &'a Level,
    spacing_m: f32,
    rect: Rect,
    cells: Vec<Row>,
    /// Whether any of it can be steep enough to be a cliff.
    is_steep: bool,
    lines: Vec<Line>,
    /// For each square between four cells' centres, the first link in a list of the lines near it.
    heads: Vec<u32>,
    /// A line and the next link. Link 0 ends every list.
    links: Vec<(u32, u32)>,
}

/// Up to [`LANES`] places while they are being sampled.
struct Run {
    /// The number of each spline's first cell.
    firsts: [u32; LANES],
    shares: [Lanes; 2],
    weights: [[Lanes; 4]; 2],
    drained: Drained,
    /// The rest of what the cells hold.
    plain_m: Lanes,
    wet: Lanes,
    wet_level_m: Lanes,
    bed_m: Lanes,
}

/// The most that cells differ from the next ones `stride` on, in the rows of a plane `width` wide.
fn greatest_step(plane: &[f32], width: usize, stride: usize) -> f32 {
    // The bits of numbers that are not negative sort as the numbers do.
    let of_pair = |(a, b): (&f32, &f32)| (a - b).abs().to_bits() as i32;
    let of_row = |row: &[f32]| row.iter().zip(&row[stride..]).map(of_pair).fold(0, i32::max);
    let rows = plane.chunks(if stride == 1 { width } else { plane.len() });
    f32::from_bits(rows.map(of_row).fold(0, i32::max) as u32)
}

impl<'a> Surroundings<'a> {
    pub fn new(level: &'a Level, window: &Window, spacing_m: f32) -> Self {
        let (rect, [width, height]) = (window.rect, window.rect.size());
        let [beds, heights, steepness, shores, banks, plains, _, flows, xs, ys, outlets] =
            window.planes.each_ref().map(|plane| &plane[..width * height]);
        let cell = |at: usize| {
            let wet = if shores[at] < 0.0 { 1.0 } else { 0.0 };
            [
                heights[at],
                shores[at],
                banks[at],
                plains[at],
                steepness[at],
                wet,
                wet * beds[at],
                beds[at],
            ]
        };
        let cells = (0..width * height).map(cell).collect();
        // A spline is nowhere steeper than the steps between its cells.
        let [across, down] = [1, width].map(|stride| greatest_step(heights, width, stride));
        let mut found = Self {
            level,
            spacing_m,
            rect,
            cells,
            is_steep: (across * across + down * down).sqrt() > 0.99 * level.steepest * level.cell_m,
            lines: Vec::new(),
            heads: vec![0; width * height],
            links: vec![(0, 0)],
        };
        let sample = found.sample_cells();
        let least = max(level.least_flow, 0.5 * SHOWN_CELLS * level.cell_flow());
        for at in (0..width * height).filter(|&at| flows[at] >= least) {
            let Some(&[x, y]) = AROUND.get(outlets[at] as usize) else { continue };
            let (cell, half_width) = (
                [(at % width) as i32, (at / width) as i32],
                level.half_width_m * flows[at].sqrt() / level.cell_m,
            );
            let is_inside = (0..width as i32).contains(&(cell[0] + x))
                && (0..height as i32).contains(&(cell[1] + y));
            if is_inside && half_width <= WIDEST_LINE {
                let next = at.wrapping_add_signed(y as isize * width as isize + x as isize);
                let start = [xs[at], ys[at]];
                let way = [x as f32 + xs[next] - start[0], y as f32 + ys[next] - start[1]];
                let per_squared = 1.0 / (way[0] * way[0] + way[1] * way[1] + 1e-9);
                let strength = 0.28 * (flows[at] / least).sqrt().sqrt();
                found.add(Line {
                    cell,
                    start,
                    way,
                    per_way: [way[0] * per_squared, way[1] * per_squared],
                    beds: [beds[at], beds[next]],
                    half_width,
                    drawn_half_width: max(half_width, 0.42 * min(sample, 1.0)),
                    strength: unit(max(strength, 2.0 * half_width / sample)),
                });
            }
        }
        found
    }

    /// The spacing of the samples, in cells.
    fn sample_cells(&self) -> f32 {
        max(self.spacing_m / self.level.cell_m, 1e-4)
    }

    fn add(&mut self, line: Line) {
        let (size, reach) = (self.rect.size(), line.half_width + VALLEY_CELLS);
        let [columns, rows] = [0, 1].map(|axis| {
            let (a, b) = (line.start[axis], line.start[axis] + line.way[axis]);
            let square = |part: f32| {
                (line.cell[axis] + (part + 8.0) as i32 - 8).clamp(0, size[axis] as i32 - 1) as usize
            };
            square(min(a, b) - reach)..square(max(a, b) + reach) + 1
        });
        for row in rows {
            for head in &mut self.heads[row * size[0]..][columns.clone()] {
                self.links.push((self.lines.len() as u32, *head));
                *head = self.links.len() as u32 - 1;
            }
        }
        self.lines.push(line);
    }

    /// Sets the lanes of `drained` that the places' indices name.
    pub fn sample(&self, places: &[Place], drained: &mut [Drained]) {
        let run = &mut Run {
            firsts: [0; LANES],
            shares: [ZERO; 2],
            weights: [[ZERO; 4]; 2],
            drained: Drained::ZERO,
            plain_m: ZERO,
            wet: ZERO,
            wet_level_m: ZERO,
            bed_m: ZERO,
        };
        for places in places.chunks(LANES) {
            self.sample_run(places, run);
            let is_next = |a: &Place, b: &Place| {
                b.index == a.index + 1 && !b.index.is_multiple_of(LANES as u32)
            };
            let mut done = 0;
            for span in places.chunk_by(is_next) {
                let (block, first) =
                    (span[0].index as usize / LANES, span[0].index as usize % LANES);
                for (to, from) in drained[block].fields().into_iter().zip(run.drained.fields()) {
                    to[first..][..span.len()].copy_from_slice(&from[done..][..span.len()]);
                }
                done += span.len();
            }
        }
    }

    fn sample_run(&self, places: &[Place], run: &mut Run) {
        let (used, width) = (Patches::first(places.len()), self.rect.size()[0]);
        let (per_cell, per_sample) = (1.0 / self.level.cell_m, 1.0 / max(self.spacing_m, 1e-3));
        for (i, place) in (0..LANES).zip(places) {
            run.firsts[i] = self.rect.index([place.cell[0].into(), place.cell[1].into()]) as u32;
            put(&mut run.shares, i, place.share);
        }
        update!(run, used, |run, i| {
            put(&mut run.weights[0], i, spline(run.shares[0][i]));
            put(&mut run.weights[1], i, spline(run.shares[1][i]));
        });
        dispatch!(fearless_simd::Level::new(), simd => self.blend(simd, places.len(), run));
        update!(run, used, |run, i| {
            let Drained { surface_m, bank_m, river, valley, .. } = &mut run.drained;
            surface_m[i] = mix(run.bed_m[i], surface_m[i], unit(bank_m[i] * per_cell));
            river[i] = unit(0.5 - bank_m[i] * per_sample);
            valley[i] = unit(0.5 - 0.5 * run.plain_m[i] * per_cell);
        });
        if self.is_steep {
            for i in 0..places.len().min(LANES) {
                run.drained.slope[i] = self.rise(run, i) * per_cell;
            }
        }
        for (i, place) in (0..LANES).zip(places).filter(|_| !self.lines.is_empty()) {
            let head = self.heads[run.firsts[i] as usize + width + 1];
            if head != 0 {
                self.cut_streams(place, head, &mut run.drained, i);
            }
        }
        update!(run, |run, i| {
            // The land comes down to meet the water.
            let (Drained { surface_m, shore_m, .. }, wet) = (&mut run.drained, run.wet[i]);
            let water_m = run.wet_level_m[i] / max(wet, f32::MIN_POSITIVE);
            let pull = square(1.0 - unit(shore_m[i] * per_cell * (1.0 / 1.2))) * unit(wet * 5.0);
            let land_m = mix(surface_m[i], water_m, pull);
            surface_m[i] = if (wet > 0.0) & (shore_m[i] < 0.0) { water_m } else { land_m };
        });
    }

    #[inline(always)]
    fn blend<S: Simd>(&self, simd: S, count: usize, run: &mut Run) {
        let Run { firsts, weights, drained, plain_m, wet, wet_level_m, bed_m, .. } = run;
        let Drained { surface_m, shore_m, bank_m, steepness, .. } = drained;
        let ([[a, b, c, d], [e, f, g, h]], width) = (&*weights, self.rect.size()[0]);
        gather(
            simd,
            [surface_m, shore_m, bank_m, plain_m, steepness, wet, wet_level_m, bed_m],
            count,
            #[inline(always)]
            |i| {
                let weights = [[a[i], b[i], c[i], d[i]], [e[i], f[i], g[i], h[i]]];
                blend_square(simd, &self.cells[firsts[i] as usize..], width, weights)
            },
        );
    }

    /// The rise of the heights over a cell's width.
    #[inline(always)]
    fn rise(&self, Run { firsts, shares, weights, .. }: &Run, i: usize) -> f32 {
        let tilts = |t: f32| {
            [-0.5 * square(1.0 - t), t * (1.5 * t - 2.0), 0.5 + t * (1.0 - 1.5 * t), 0.5 * t * t]
        };
        let of_lane = |[a, b, c, d]: &[Lanes; 4]| [a[i], b[i], c[i], d[i]];
        let (across, down) = (of_lane(&weights[0]), of_lane(&weights[1]));
        let (tilt_across, tilt_down) = (tilts(shares[0][i]), tilts(shares[1][i]));
        let (width, mut tilt) = ((self.rect.end[0] - self.rect.first[0]) as usize, [0.0; 2]);
        for row in 0..4 {
            let cells = &self.cells[firsts[i] as usize + row * width..][..4];
            let blend = |weights: &[f32; 4]| {
                (cells[0][0] * weights[0] + cells[1][0] * weights[1])
                    + (cells[2][0] * weights[2] + cells[3][0] * weights[3])
            };
            tilt = [
                tilt[0] + blend(&tilt_across) * down[row],
                tilt[1] + blend(&across) * tilt_down[row],
            ];
        }
        (tilt[0] * tilt[0] + tilt[1] * tilt[1]).sqrt()
    }

    #[inline(always)]
    fn cut_streams(&self, place: &Place, mut link: u32, drained: &mut Drained, i: usize) {
        let (level, per_sample) = (self.level, 1.0 / min(self.sample_cells(), 1.0));
        let Drained { surface_m, bank_m, river, valley, .. } = drained;
        let column = place.cell[0] + 1 - self.rect.first[0] as i32;
        let row = place.cell[1] + 1 - self.rect.first[1] as i32;
        let (mut nearest, mut beds, mut weights, mut widest) = (VALLEY_CELLS, 0.0, 0.0, 0.0);
        let mut shown = river[i];
        // A line that is out of reach changes nothing, so there is no branch to mispredict.
        while link != 0 {
            let (line, next) = self.links[link as usize];
            let line = &self.lines[line as usize];
            let x = (column - line.cell[0]) as f32 + place.share[0] - line.start[0];
            let y = (row - line.cell[1]) as f32 + place.share[1] - line.start[1];
            let along = unit(x * line.per_way[0] + y * line.per_way[1]);
            let squared = square(x - line.way[0] * along) + square(y - line.way[1] * along);
            let distance = squared.sqrt();
            let bank = min(distance - line.half_width, VALLEY_CELLS);
            let weight = square(square(VALLEY_CELLS - bank)) / (squared + 0.003);
            (beds, weights) =
                (beds + weight * mix(line.beds[0], line.beds[1], along), weights + weight);
            nearest = min(nearest, bank);
            widest = max(widest, line.half_width * ease(VALLEY_CELLS, 0.0, bank));
            let cover = unit(0.5 + (line.drawn_half_width - distance) * per_sample);
            shown = max(shown, cover * line.strength);
            link = next;
        }
        river[i] = shown;
        if weights > 0.0 {
            let near = ease(VALLEY_CELLS, 0.0, nearest);
            // Wide cells' heights already count their gorges, so a full cut would lower the mean.
            let lowest_m = surface_m[i] - level.deepest_cut_m - widest * level.cell_m;
            surface_m[i] = mix(surface_m[i], max(beds / weights, lowest_m), near);
            // Stretched at its far end, to meet what is there when no line is near.
            let bank = nearest
                + (FAR_BANK - VALLEY_CELLS) * ease(0.5 * VALLEY_CELLS, VALLEY_CELLS, nearest);
            bank_m[i] = min(bank_m[i], bank * level.cell_m);
            // A valley floor that is narrower than a cell counts for its share of one.
            valley[i] = max(valley[i], 0.7 * min(near, level.floodplain * widest));
        }
    }
}
