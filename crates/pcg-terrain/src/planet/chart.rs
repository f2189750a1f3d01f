//! Four smooth fields over the sphere, kept at the corners of a lattice's cells.

use fearless_simd::{Level, Simd, SimdBase, dispatch, f32x8};

use super::lattice::Lattice;
use super::places::{Places, gather};
use crate::lanes::{LANES, Lanes, Triple, ZERO, mix, put};
use crate::{Face, update, vector};

const FIELDS: usize = 4;

/// For `pcg-surface`, which traces clouds through the winds that one holds.
pub struct Chart {
    cells: i64,
    corners: Vec<[f32; FIELDS]>,
}

/// Reads a [`Chart`], with working space that is kept from block to block.
pub struct ChartReader<'a> {
    chart: &'a Chart,
    places: Places,
    /// The fields on the left side of each point's cell, and then on the right.
    sides: [Lanes; 2 * FIELDS],
}

impl Chart {
    /// Works out `fields` on faces that are `cells` wide.
    pub fn new(cells: i64, fields: &dyn Fn(&Triple) -> [Lanes; FIELDS]) -> Self {
        let mut corners = Vec::with_capacity(6 * (cells as usize + 1).pow(2));
        let mut block = [ZERO; 3];
        for face in Face::ALL {
            for directions in (Lattice { cells }).corners(face, 0).chunks(LANES) {
                for (i, direction) in directions.iter().enumerate() {
                    put(&mut block, i, vector::single(direction.vector()));
                }
                let [a, b, c, d] = &fields(&block);
                corners.extend((0..directions.len()).map(|i| [a[i], b[i], c[i], d[i]]));
            }
        }
        Self { cells, corners }
    }

    /// A reader, for one thread.
    pub fn reader(&self) -> ChartReader<'_> {
        ChartReader { chart: self, places: Places::new(), sides: [ZERO; 2 * FIELDS] }
    }
}

impl ChartReader<'_> {
    /// Sets `fields` to a blend of the four corners about each direction.
    pub fn read(&mut self, directions: &Triple, fields: &mut [Lanes; FIELDS]) {
        self.places.find_coarse(directions, self.chart.cells, 0.0);
        dispatch!(Level::new(), simd => self.blend_down(simd));
        let (sides, across) = (&self.sides, &self.places.shares[0]);
        update!(fields, |fields, i| {
            for (at, field) in fields.iter_mut().enumerate() {
                field[i] = mix(sides[at][i], sides[at + FIELDS][i], across[i]);
            }
        });
    }

    #[inline(always)]
    fn blend_down<S: Simd>(&mut self, simd: S) {
        let (Chart { cells, corners }, side) = (self.chart, self.chart.cells as usize + 1);
        let (firsts, down) = (self.places.numbered(*cells, side), &self.places.shares[1]);
        gather(
            simd,
            self.sides.each_mut(),
            LANES,
            #[inline(always)]
            |i| {
                let square = &corners[firsts[i] as usize..][..side + 2];
                let top = f32x8::from_slice(simd, square[..2].as_flattened());
                top + (f32x8::from_slice(simd, square[side..].as_flattened()) - top) * down[i]
            },
        );
    }
}
