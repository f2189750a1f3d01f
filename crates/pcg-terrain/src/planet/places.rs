//! Where a block's points are on a lattice, and blending the rows of numbers that its cells hold.

use fearless_simd::{Simd, SimdBase, f32x8};

use super::block::{Block, Positions, split, split_coarse};
use super::lattice::{spread, spread_coarse};
use crate::lanes::{LANES, Lanes, Triple, ZERO, at, put};
use crate::{Face, update};

/// What a cell holds, which is blended as one vector.
pub(super) type Row = [f32; 8];

pub(super) struct Places {
    pub faces: [u32; LANES],
    /// The column and the row. On a face's edge they may be one past it.
    pub cells: [[i32; LANES]; 2],
    /// How far across and down its cell a point is, from 0 to 1.
    pub shares: [Lanes; 2],
}

impl Places {
    pub fn new() -> Self {
        Self { faces: [0; LANES], cells: [[0; LANES]; 2], shares: [ZERO; 2] }
    }

    /// Finds a block's points on faces `cells` wide, counting from `origin` cells past their corners.
    pub fn find(&mut self, block: &Block, cells: i64, origin: f32) {
        if block.is_coarse() {
            self.find_coarse(&block.unit, cells, origin);
        } else {
            self.find_exact(&block.exact, cells, origin);
        }
    }

    pub fn find_coarse(&mut self, directions: &Triple, cells: i64, origin: f32) {
        let (cells, middle) = (cells as f32, origin + 0.5);
        update!(self, |places, i| {
            let (face, [out, right, down]) = Face::number_of(at(directions, i));
            let (column, across) = split_coarse(spread_coarse(right, out) * cells - middle);
            let (row, down) = split_coarse(spread_coarse(down, out) * cells - middle);
            places.faces[i] = split_coarse(face).0;
            put(&mut places.cells, i, [column as i32, row as i32]);
            put(&mut places.shares, i, [across + 0.5, down + 0.5]);
        });
    }

    pub fn find_exact(&mut self, [x, y, z]: &Positions, cells: i64, origin: f32) {
        let (cells, middle) = (cells as f64, f64::from(origin) + 0.5);
        update!(self, |places, i| {
            let (face, [out, right, down]) = Face::number_of([x[i], y[i], z[i]]);
            let [column, across] = split(spread(right, out) * cells - middle);
            let [row, down] = split(spread(down, out) * cells - middle);
            places.faces[i] = split(face)[0];
            put(&mut places.cells, i, [column as i32, row as i32]);
            put(&mut places.shares, i, [f32::from_bits(across) + 0.5, f32::from_bits(down) + 0.5]);
        });
    }

    /// Keeps the cells within faces `cells` wide, and gives each one's number in a table that has
    /// `side` columns and rows for each face.
    pub fn numbered(&mut self, cells: i64, side: usize) -> [u32; LANES] {
        let (last, side) = (cells as i32 - 1, side as u32);
        update!(self, |places, i| {
            for axis in 0..2 {
                let within = places.cells[axis][i].max(0).min(last);
                places.shares[axis][i] += (places.cells[axis][i] - within) as f32;
                places.cells[axis][i] = within;
            }
        });
        let Self { faces, cells: [columns, rows], .. } = &*self;
        crate::lanes!(|i| (faces[i] * side + rows[i] as u32) * side + columns[i] as u32)
    }
}

/// The weighted sum of a square of four by four rows, in a table that is `width` wide.
#[inline(always)]
pub(super) fn blend_square<S: Simd>(
    simd: S,
    table: &[Row],
    width: usize,
    [across, down]: [[f32; 4]; 2],
) -> f32x8<S> {
    #[inline(always)]
    fn line<S: Simd>(simd: S, rows: &[Row], weights: [f32; 4]) -> f32x8<S> {
        let rows = &rows[..4];
        (f32x8::load_array_ref(simd, &rows[0]) * weights[0]
            + f32x8::load_array_ref(simd, &rows[1]) * weights[1])
            + (f32x8::load_array_ref(simd, &rows[2]) * weights[2]
                + f32x8::load_array_ref(simd, &rows[3]) * weights[3])
    }
    line(simd, table, across) * down[0]
        + line(simd, &table[width..], across) * down[1]
        + line(simd, &table[2 * width..], across) * down[2]
        + line(simd, &table[3 * width..], across) * down[3]
}

/// Sets each field from one number of the row that `row_of` gives for a lane, in `count`
/// lanes and up to seven more.
#[inline(always)]
pub(super) fn gather<S: Simd, const N: usize>(
    simd: S,
    mut fields: [&mut Lanes; N],
    count: usize,
    row_of: impl Fn(usize) -> f32x8<S>,
) {
    // Three perfect shuffles turn eight rows into eight columns.
    #[inline(always)]
    fn shuffled<S: Simd>([a, b, c, d, e, f, g, h]: [f32x8<S>; 8]) -> [f32x8<S>; 8] {
        let ((a, e), (b, f)) = (a.interleave(e), b.interleave(f));
        let ((c, g), (d, h)) = (c.interleave(g), d.interleave(h));
        [a, e, b, f, c, g, d, h]
    }
    let mut rows = [f32x8::splat(simd, 0.0); 8];
    for first in (0..count.min(LANES)).step_by(8) {
        for (at, row) in rows.iter_mut().enumerate() {
            *row = row_of(first + at);
        }
        for (field, column) in fields.iter_mut().zip(shuffled(shuffled(shuffled(rows)))) {
            column.store_slice(&mut field[first..first + 8]);
        }
    }
}
