//! Land shaped by running water.
//!
//! Drainage is solved once for the whole planet on a coarse lattice (`root`). Each further level
//! halves the cells (`refine`): it keeps the streams of the level above (`streams`), and grows
//! hillsides up from them, which drain into new and smaller streams. Every rule looks only a few
//! cells away, so any window of any level can be made alone, and comes out the same.
//!
//! The idea of refining a river network on demand is from Derzapf and others (2011).

mod cache;
mod lone;
mod refine;
mod root;
mod sample;
mod streams;
mod surroundings;
#[cfg(test)]
mod tests;
mod window;

use std::ops::Range;

use pcg_core::{Seed, math};
use pcg_noise::{Basis, Noise};

pub(super) use root::{Design, ROOT};
pub(super) use surroundings::Drained;

use super::Settings;
use super::lattice::cell_angle;
use super::spectrum::IN_RANGE;
use cache::Cache;
use window::Window;

/// The last level is the first whose cells are no wider than this. Noise does the rest.
const FINEST_CELL_M: f64 = 44.0;

/// Cells narrower than this are parts of one valley, and differ less in steepness.
const VARIED_CELL_M: f32 = 2560.0;

/// A stream that drains a square kilometre of ground of steepness 1 has this slope.
const REFERENCE_SLOPE: f64 = 0.08;

/// Each level raises the mean of the ground by this share of its cells' width, times their slope
/// less a share of the slope that the level above had already given them. Both are fitted.
const RISE_PER_LEVEL: f64 = 0.68;
const KEPT_SLOPE: f32 = 0.75;

/// Levels with cells of these widths are corrected to the mean heights of the level above. Finer
/// ones stray too little to need it, and coarser ones make the orbital maps, which it would slow.
const MEAN_KEEPING_CELLS_M: Range<f64> = 350.0..2800.0;

/// The deepest that a narrow stream is cut into those and coarser cells, in units of `relief_m`.
const DEEPEST_CUT: f64 = 0.02;

/// Those levels start no lake where hillsides rise by more than this over a cell, in units of
/// `relief_m`. It would take the place of more mountain than the hills around could make up for.
const LAKESIDE_RISE: f64 = 0.04;

/// The most memory that one planet's cached cells take.
const CACHE_BYTES: usize = 96 << 20;

const SECONDS_PER_YEAR: f64 = 31_557_600.0;

pub(super) struct Drainage {
    levels: Vec<Level>,
    /// The first level, whole: a window for each face.
    root: Vec<Window>,
    /// Noise that bends the last level, whose streams run straight from cell to cell.
    bends: [Noise; 3],
    cache: Cache,
}

/// The numbers that one level's rules use.
#[derive(Clone, Copy)]
struct Level {
    cells: i64,
    cell_m: f32,
    key: u32,
    /// The slope of a hillside of steepness 1, were there no limit; and the limit.
    slope: f32,
    steepest: f32,
    /// Finer levels will raise ground of steepness `k` by `lift[0] * k / (1 + lift[1] * k)`.
    lift: [f32; 2],
    /// Whether its hillsides are corrected to the mean heights of the level above.
    keeps_mean: bool,
    /// The deepest that a narrow stream is cut into the cells' mean heights when they are sampled.
    deepest_cut_m: f32,
    /// How far coasts stray at this level, in cells.
    coast_noise: f32,
    /// The chance that a stream's link becomes a lake.
    lake_chance: f32,
    /// The most that the hillsides around a new lake may rise over a cell's width.
    lakeside_m: f32,
    /// Half of the width of a river that carries 1 m³/s. It grows as the root of the flow.
    half_width_m: f32,
    /// The width of a floodplain on gentle ground, in widths of its river.
    floodplain: f32,
    /// How far a cell's steepness strays from what it inherits, as a share of that.
    variety: f32,
    /// How much rivers wind on gentle ground, from 0 to 1.
    meanders: f32,
    /// A stream that carries less than this, in m³/s, is dry for most of the year.
    least_flow: f32,
}

/// The slope of a stream that drains `area_m2` of ground of steepness 1.
fn stream_slope(settings: &Settings, area_m2: f64) -> f64 {
    REFERENCE_SLOPE * math::pow(area_m2 / 1e6, -settings.landforms.concavity)
}

/// A slope, eased so that it never passes `steepest`.
#[inline(always)]
fn limited(slope: f32, steepest: f32) -> f32 {
    slope * steepest / (slope * slope + steepest * steepest).sqrt()
}

impl Level {
    fn all(seed: Seed, settings: &Settings) -> Vec<Self> {
        let mut levels: Vec<Self> = Vec::new();
        let hillside_m = settings.landforms.hillside_m;
        while levels.last().is_none_or(|last| f64::from(last.cell_m) > FINEST_CELL_M) {
            let cells = ROOT.cells << levels.len();
            let cell_m = cell_angle(cells) * settings.radius_m();
            let has_lakes = settings.has_rivers() && (100.0..30_000.0).contains(&cell_m);
            let keeps_mean = MEAN_KEEPING_CELLS_M.contains(&cell_m);
            levels.push(Self {
                cells,
                cell_m: cell_m as f32,
                key: seed.derive("level", levels.len() as u64).value() as u32,
                slope: stream_slope(settings, cell_m * cell_m + hillside_m * hillside_m) as f32,
                steepest: settings.landforms.steepest_slope as f32,
                lift: [0.0; 2],
                keeps_mean,
                deepest_cut_m: if cell_m < MEAN_KEEPING_CELLS_M.start {
                    f32::MAX
                } else {
                    (DEEPEST_CUT * settings.geography.relief_m) as f32
                },
                coast_noise: ((0.3 + 1.5 * settings.geography.ruggedness)
                    * (cell_m / 200.0).sqrt().min(1.0)) as f32,
                lake_chance: if has_lakes { 0.01 * settings.landforms.lakes as f32 } else { 0.0 },
                lakeside_m: if keeps_mean {
                    (LAKESIDE_RISE * settings.geography.relief_m) as f32
                } else {
                    f32::MAX
                },
                half_width_m: 0.5 * settings.landforms.river_width_m.max(1.0) as f32,
                floodplain: settings.landforms.floodplains as f32,
                variety: settings.landforms.valley_variety as f32
                    * (cell_m as f32 / VARIED_CELL_M).min(1.0).sqrt(),
                meanders: settings.landforms.meanders as f32,
                least_flow: settings.landforms.least_flow_m3_s as f32,
            });
        }
        for at in 0..levels.len() - 1 {
            let rise = |k: f32| -> f32 {
                let slope = |level: &Self| limited(k * level.slope, level.steepest);
                let steps = levels[at..].array_windows();
                steps
                    .map(|[above, level]| level.cell_m * (slope(level) - KEPT_SLOPE * slope(above)))
                    .sum()
            };
            // The curve through the rises of gentle ground and of mountains.
            let (gentle, steep) = (0.7 / rise(0.7), 6.0 / rise(6.0));
            let bend = ((steep - gentle) / 5.3).max(0.0);
            let start = (gentle - 0.7 * bend).max(0.1 * gentle);
            levels[at].lift = [RISE_PER_LEVEL as f32 / start, bend / start];
        }
        levels
    }

    #[inline(always)]
    fn lift(&self, steepness: f32) -> f32 {
        self.lift[0] * steepness / (1.0 + self.lift[1] * steepness)
    }

    /// The flow in m³/s from one cell that sheds 1 m of water a year.
    fn cell_flow(&self) -> f32 {
        (f64::from(self.cell_m) * f64::from(self.cell_m) / SECONDS_PER_YEAR) as f32
    }
}

/// A planet whose rivers have their courses and heights, but no water yet.
pub(super) struct Solved<'a> {
    levels: Vec<Level>,
    network: root::Network<'a>,
    bends: [Noise; 3],
}

impl Drainage {
    pub fn solve<'a>(seed: Seed, settings: &Settings, design: &'a Design<'a>) -> Solved<'a> {
        let levels = Level::all(seed, settings);
        let finest = f64::from(levels[levels.len() - 1].cell_m) / settings.radius_m();
        let bend = |axis: u64| {
            Noise::builder(Basis::Simplex)
                .frequency(0.6 / finest)
                .octaves(2)
                .gain(0.35)
                .build(seed.derive("bend", axis))
        };
        let bends = [0, 1, 2].map(|axis| bend(axis).expect(IN_RANGE));
        Solved { network: root::solve(settings, &levels[0], design), levels, bends }
    }
}

impl Solved<'_> {
    /// The mean height of each cell of [`ROOT`], with 0 for the sea.
    pub fn heights_m(&self) -> Vec<f32> {
        self.network.mean_heights(&self.levels[0])
    }

    /// Each cell's flow in m³/s, given the depth that runs off it in a year.
    pub fn flows(&self, runoff_m: &[f32]) -> Vec<f32> {
        self.network.flows(&self.levels[0], runoff_m)
    }

    /// `buried` is how far each cell's hills are lost under sand or ice, from 0 to 1.
    pub fn finish(self, runoff_m: &[f32], flows: &[f32], buried: &[f32]) -> Drainage {
        let root = self.network.windows(&self.levels[0], runoff_m, flows, buried);
        Drainage { root, levels: self.levels, bends: self.bends, cache: Cache::new(CACHE_BYTES) }
    }
}
