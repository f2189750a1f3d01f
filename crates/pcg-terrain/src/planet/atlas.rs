//! Slowly changing facts, kept at the corners of a lattice's cells and blended between them.

use fearless_simd::{Level, Simd, SimdBase, dispatch, f32x8};

use super::block::Block;
use super::lattice::Lattice;
use super::places::{Places, Row, gather};
use crate::Face;
use crate::lanes::{LANES, Lanes, ZERO};

/// One value of each field for every cell of a lattice, or for every point of a block.
pub(super) struct Regional<T> {
    /// The mean temperature at a height of 0.
    pub warmth_k: T,
    pub swing_k: T,
    pub rain_mm: T,
    pub summer_rain: T,
    /// From 0 near rivers and seas to 1 far from them, where other landforms cannot dam anything.
    pub riverless: T,
    /// Positive in seas of sand.
    pub sand: T,
    /// As [`Outline`](super::continents::Outline) has it.
    pub province: T,
    /// The outline's level above the shore.
    pub inland: T,
}

impl Regional<Lanes> {
    pub const ZERO: Self = Self {
        warmth_k: ZERO,
        swing_k: ZERO,
        rain_mm: ZERO,
        summer_rain: ZERO,
        riverless: ZERO,
        sand: ZERO,
        province: ZERO,
        inland: ZERO,
    };
}

pub(super) struct Atlas {
    cells: usize,
    corners: Vec<Row>,
}

impl Atlas {
    pub fn new(lattice: Lattice, fields: &Regional<Vec<f32>>) -> Self {
        let Regional { warmth_k, swing_k, rain_mm, summer_rain, riverless, sand, province, inland } =
            fields;
        let fields = [warmth_k, swing_k, rain_mm, summer_rain, riverless, sand, province, inland];
        let cells = lattice.cells;
        let mut corners = Vec::with_capacity(6 * ((cells + 1) * (cells + 1)) as usize);
        for face in Face::ALL {
            for (row, column) in
                (0..=cells).flat_map(|row| (0..=cells).map(move |column| (row, column)))
            {
                let (mut sum, mut count) = (Row::default(), 0.0);
                for place in
                    [[column - 1, row - 1], [column, row - 1], [column - 1, row], [column, row]]
                {
                    if let Some((owner, place)) = face.cell(cells, place) {
                        let cell = lattice.index(owner, place);
                        sum.iter_mut().zip(fields).for_each(|(sum, field)| *sum += field[cell]);
                        count += 1.0;
                    }
                }
                corners.push(sum.map(|sum| sum / count));
            }
        }
        Self { cells: cells as usize, corners }
    }

    /// Adds to every temperature.
    pub fn warm(&mut self, change_k: f32) {
        self.corners.iter_mut().for_each(|corner| corner[0] += change_k);
    }

    pub fn sample(&self, block: &Block, places: &mut Places, regional: &mut Regional<Lanes>) {
        places.find(block, self.cells as i64, 0.0);
        dispatch!(Level::new(), simd => self.blend(simd, places, regional));
    }

    #[inline(always)]
    fn blend<S: Simd>(&self, simd: S, places: &mut Places, regional: &mut Regional<Lanes>) {
        let Regional { warmth_k, swing_k, rain_mm, summer_rain, riverless, sand, province, inland } =
            regional;
        let side = self.cells + 1;
        let (firsts, [across, down]) = (places.numbered(self.cells as i64, side), &places.shares);
        gather(
            simd,
            [warmth_k, swing_k, rain_mm, summer_rain, riverless, sand, province, inland],
            LANES,
            #[inline(always)]
            |i| {
                let corners = &self.corners[firsts[i] as usize..];
                let top = between(simd, corners, across[i]);
                top + (between(simd, &corners[side..], across[i]) - top) * down[i]
            },
        );
    }
}

/// A blend of the first two corners.
#[inline(always)]
fn between<S: Simd>(simd: S, corners: &[Row], share: f32) -> f32x8<S> {
    let to = f32x8::load_array_ref(simd, &corners[1]);
    let from = f32x8::load_array_ref(simd, &corners[0]);
    from + (to - from) * share
}
