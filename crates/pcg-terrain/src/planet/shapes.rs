//! The noises that are the size of continents, and a table of them for maps of a whole planet.

use std::ops::Range;
use std::sync::OnceLock;

use fearless_simd::{Level, Simd, dispatch};
use pcg_core::Seed;

use super::Settings;
use super::block::{Block, arrange};
use super::lattice::{Lattice, cell_angle};
use super::places::{Places, Row, blend_square, gather};
use super::spectrum::Broad;
use crate::lanes::{LANES, Lanes, Triple, ZERO, cubic, put};
use crate::{Face, update};

/// The spacings that read the table, in radians. Wider ones have too few samples to pay for it, and
/// finer ones could show where its faces meet.
const TABLED_SPACINGS: Range<f32> = 1.5e-3..5e-3;

/// The table's cells to each of the finest noise's.
const CELLS_TO_A_SHAPE: f64 = 8.0;

/// The table's least and greatest width. Shapes that would need more are always worked out.
const TABLE_CELLS: Range<i64> = 112..257;

/// A spline reads this many more corners than a face has cells, each way.
const APRON: usize = 3;

pub(super) struct Shapes {
    twists: [Broad; 3],
    masses: Broad,
    plates: Broad,
    provinces: Broad,
    warp: f32,
    cells: i64,
    table: OnceLock<Vec<Row>>,
}

/// The noises at a block of points, each around 0.
pub(super) struct Shaped {
    /// Three that twisted the rest.
    pub twist: Triple,
    pub masses: Lanes,
    pub plates: Lanes,
    pub province: Lanes,
}

impl Shaped {
    pub const ZERO: Self = Self { twist: [ZERO; 3], masses: ZERO, plates: ZERO, province: ZERO };

    fn fields(&mut self) -> [&mut Lanes; 6] {
        let Self { twist: [x, y, z], masses, plates, province } = self;
        [x, y, z, masses, plates, province]
    }
}

impl Shapes {
    pub fn new(seed: Seed, Settings { geography, landforms, .. }: &Settings) -> Self {
        let twists = [0, 1, 2]
            .map(|axis| Broad::new(seed.derive("twist", axis), landforms.warp_scale, 2, 0.42));
        let masses =
            Broad::new(seed.child("masses"), geography.continents, 3, landforms.continent_detail);
        let plates = Broad::new(seed.child("plates"), landforms.range_scale, 2, 0.35);
        let provinces = Broad::new(seed.child("provinces"), landforms.province_scale, 3, 0.55);
        let finest = [&twists[0], &masses, &plates, &provinces].map(Broad::finest_frequency);
        // Twisting squeezes the shapes in places.
        let finest = finest.into_iter().fold(0.0, f64::max)
            * (1.0 + 1.5 * geography.warp * landforms.warp_scale);
        Self {
            twists,
            masses,
            plates,
            provinces,
            warp: geography.warp as f32,
            cells: ((cell_angle(1) * finest * CELLS_TO_A_SHAPE) as i64).max(TABLE_CELLS.start),
            table: OnceLock::new(),
        }
    }

    pub fn sample(&self, block: &Block, places: &mut Places, shaped: &mut Shaped) {
        if TABLED_SPACINGS.contains(&block.spacing) && TABLE_CELLS.contains(&self.cells) {
            let table = self.table.get_or_init(|| self.tabulate());
            places.find(block, self.cells, 0.0);
            dispatch!(Level::new(), simd => self.blend(simd, table, places, shaped));
        } else {
            self.work_out(block, shaped);
        }
    }

    fn work_out(&self, block: &Block, shaped: &mut Shaped) {
        shaped.twist = self.twists.each_ref().map(|noise| noise.sum(block.exact.each_ref()));
        let mut twisted = [[0.0; LANES]; 3];
        block.push(&shaped.twist, self.warp, &mut twisted);
        [shaped.masses, shaped.plates, shaped.province] =
            [&self.masses, &self.plates, &self.provinces]
                .map(|noise| noise.sum(twisted.each_ref()));
    }

    /// The noises at the cells' corners, and one further all round each face.
    fn tabulate(&self) -> Vec<Row> {
        let (mut block, mut shaped) = (Block::new(0.0, 1.0), Shaped::ZERO);
        let mut table = Vec::with_capacity(6 * (self.cells as usize + APRON).pow(2));
        for face in Face::ALL {
            for directions in (Lattice { cells: self.cells }).corners(face, 1).chunks(LANES) {
                arrange(directions, &mut block.exact);
                self.work_out(&block, &mut shaped);
                let [a, b, c, d, e, f] = shaped.fields();
                let row = |i: usize| [a[i], b[i], c[i], d[i], e[i], f[i], 0.0, 0.0];
                table.extend((0..directions.len()).map(row));
            }
        }
        table
    }

    #[inline(always)]
    fn blend<S: Simd>(&self, simd: S, table: &[Row], places: &mut Places, shaped: &mut Shaped) {
        let side = self.cells as usize + APRON;
        let (firsts, shares) = (places.numbered(self.cells, side), &places.shares);
        let mut weights = [[ZERO; 4]; 2];
        update!(&mut weights, |weights, i| {
            put(&mut weights[0], i, cubic(shares[0][i]));
            put(&mut weights[1], i, cubic(shares[1][i]));
        });
        let [[a, b, c, d], [e, f, g, h]] = &weights;
        gather(
            simd,
            shaped.fields(),
            LANES,
            #[inline(always)]
            |i| {
                let weights = [[a[i], b[i], c[i], d[i]], [e[i], f[i], g[i], h[i]]];
                blend_square(simd, &table[firsts[i] as usize..], side, weights)
            },
        );
    }
}
