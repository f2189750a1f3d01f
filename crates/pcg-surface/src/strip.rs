//! A planet's ground for the rows of a view. Neighbours share valleys, so they are made together.

use std::ops::Range;

use pcg_terrain::{Planet, Positions, Seen, Source};

use crate::View;
use crate::field::lanes::{LANES, PATCH};

/// About how many columns and rows are made at once. Many more would fall out of the CPU's cache.
const BATCH: [usize; 2] = [256, 64];

/// A patch of lanes is a square of pixels this wide. The more compact, the more work is skipped.
const SIDE: usize = PATCH.isqrt();

/// Rows are stored this much further apart, or many would compete for one place in the cache.
const ROW_GAP: usize = 16;

const PATCHES: usize = LANES / PATCH;

pub(crate) struct Strip<'a> {
    planet: &'a Planet,
    view: View,
    /// Each column's terms. The last is repeated to make whole patches.
    columns: Vec<[f64; 2]>,
    /// The rows that are held, and the end of those that will be asked for.
    rows: Range<i64>,
    end_row: i64,
    heights_m: Vec<f32>,
    surfaces_m: Vec<f32>,
    colors: Vec<u32>,
    emissions: Vec<u32>,
}

/// One row of what [`Seen`] has. It may have a few spare columns.
pub(crate) struct Row<'a> {
    pub heights_m: &'a [f32],
    pub surfaces_m: &'a [f32],
    pub colors: &'a [u32],
    pub emissions: &'a [u32],
}

impl<'a> Strip<'a> {
    /// For `count` columns from `first`.
    pub fn new(planet: &'a Planet, view: View, first: i64, count: usize, end_row: i64) -> Self {
        let terms = |at: usize| view.column_terms(first + at.min(count - 1) as i64);
        Self {
            planet,
            view,
            columns: (0..count.next_multiple_of(SIDE)).map(terms).collect(),
            rows: 0..0,
            end_row,
            heights_m: Vec::new(),
            surfaces_m: Vec::new(),
            colors: Vec::new(),
            emissions: Vec::new(),
        }
    }

    pub fn row(&mut self, row: i64) -> Row<'_> {
        if !self.rows.contains(&row) {
            // A few last rows would be slow to make alone.
            let (left, usual) = (self.end_row - row, BATCH[1] as i64);
            self.make(row..row + if left <= usual + usual / 4 { left } else { usual });
        }
        let first = (row - self.rows.start) as usize * (self.columns.len() + ROW_GAP);
        let span = || first..first + self.columns.len();
        Row {
            heights_m: &self.heights_m[span()],
            surfaces_m: &self.surfaces_m[span()],
            colors: &self.colors[span()],
            emissions: &self.emissions[span()],
        }
    }

    fn make(&mut self, rows: Range<i64>) {
        let (view, width) = (self.view, self.columns.len());
        let height = ((rows.end - rows.start) as usize).next_multiple_of(SIDE);
        let terms = |at: usize| view.row_terms((rows.start + at as i64).min(rows.end - 1));
        let row_terms = Vec::from_iter((0..height).map(terms));
        self.rows = rows;
        let stride = width + ROW_GAP;
        self.heights_m.resize(stride * height, 0.0);
        self.surfaces_m.resize(stride * height, 0.0);
        self.colors.resize(stride * height, 0);
        self.emissions.resize(stride * height, 0);
        for left in (0..width).step_by(BATCH[0]) {
            let corners = corners(left..width.min(left + BATCH[0]), height);
            let blocks = corners.as_chunks::<PATCHES>().0;
            let (mut columns, mut rows) = ([[0.0; 2]; LANES], [[0.0; 2]; LANES]);
            let place = &mut |block: usize, positions: &mut Positions| {
                for (lane, [column, row]) in spans(&blocks[block]) {
                    columns[lane..][..SIDE].copy_from_slice(&self.columns[column..][..SIDE]);
                    rows[lane..][..SIDE].fill(row_terms[row]);
                }
                view.directions(
                    positions,
                    #[inline(always)]
                    |i| [columns[i], rows[i]],
                );
            };
            let see = &mut |block: usize, seen: &Seen| {
                for (lane, [column, row]) in spans(&blocks[block]) {
                    let (from, to) = (|| lane..lane + SIDE, row * stride + column);
                    self.heights_m[to..][..SIDE].copy_from_slice(&seen.height_m[from()]);
                    self.surfaces_m[to..][..SIDE].copy_from_slice(&seen.surface_m[from()]);
                    self.colors[to..][..SIDE].copy_from_slice(&seen.color[from()]);
                    self.emissions[to..][..SIDE].copy_from_slice(&seen.emission[from()]);
                }
            };
            self.planet.look(blocks.len(), place, view.spacing() * self.planet.radius_m(), see);
        }
    }
}

/// Each patch's first column and row, in an order that makes blocks two patches high. The last is
/// repeated to make whole blocks.
fn corners(columns: Range<usize>, height: usize) -> Vec<[usize; 2]> {
    let mut corners = Vec::new();
    for top in (0..height).step_by(2 * SIDE) {
        for left in columns.clone().step_by(SIDE) {
            corners.extend((top..height.min(top + 2 * SIDE)).step_by(SIDE).map(|row| [left, row]));
        }
    }
    corners.resize(corners.len().next_multiple_of(PATCHES), corners[corners.len() - 1]);
    corners
}

/// The first lane of each row of each of a block's patches, with its column and row.
fn spans(corners: &[[usize; 2]; PATCHES]) -> impl Iterator<Item = (usize, [usize; 2])> {
    (0..LANES / SIDE).map(|span| {
        let [left, top] = corners[span / SIDE];
        (span * SIDE, [left, top + span % SIDE])
    })
}
