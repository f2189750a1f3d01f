//! Impact craters, from basins to pits.

use pcg_core::Seed;

use super::spots::{Balls, REACH, Spots};
use crate::lanes::{Lanes, Patches, ZERO, ease, max, min, mix, square, unit};
use crate::planet::block::Block;
use crate::planet::spectrum::Octaves;
use crate::planet::{Landforms, Settings};
use crate::update;

/// Each class is this much smaller than the last, and covers as much ground. So the number of
/// craters wider than D goes as D^-2, as on an old lunar surface.
const SIZE_STEP: f64 = 1.3;

/// How many of the largest classes are older than the plains, which flood them.
const BASIN_CLASSES: usize = 5;

/// A crater's rim, as a share of the way to the end of its apron, and the same for one with rays.
const RIM: [f32; 2] = [0.62, 0.17];

/// Craters whose cells are narrower than this are pits in the regolith.
const PIT_CELL_M: f32 = 300.0;

/// The height of the apron at the rim, in depths, before it is scaled to `crater_rim`.
const APRON_HEIGHT: f32 = 0.24;

pub(super) struct Craters {
    classes: Vec<Spots>,
    landforms: Landforms,
    /// Craters wider than this slump, and have floors and peaks.
    slump_m: f32,
}

/// What craters have done to the ground.
pub(super) struct Scars {
    pub height_m: Lanes,
    /// Fresh ejecta, from 0 to 1.
    pub bright: Lanes,
    /// How strong the rays of the last class are.
    rays: Lanes,
}

impl Scars {
    pub const NONE: Self = Self { height_m: ZERO, bright: ZERO, rays: ZERO };
}

impl Craters {
    pub fn new(seed: Seed, settings: &Settings) -> Self {
        let (radius_m, crowding) = (settings.radius_m(), settings.geography.craters);
        let least_cell_m = settings.landforms.smallest_crater_m / f64::from(RIM[0] * REACH[0]);
        let cells_m = std::iter::successors(Some(1.25 * radius_m), |last| Some(last / SIZE_STEP));
        let cells_m = cells_m.take_while(|&cell_m| cell_m >= least_cell_m && crowding > 0.0);
        let class = |(cell_m, class)| {
            Spots::new(seed.derive("class", class), cell_m, radius_m, 0.9 * crowding)
        };
        Self {
            classes: cells_m.zip(0..).map(class).collect(),
            landforms: settings.landforms.clone(),
            slump_m: (settings.landforms.crater_slump * settings.geography.relief_m) as f32,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.classes.is_empty()
    }

    /// Adds the ancient basins, later craters, and pits. Classes take turns between the two `frames`,
    /// so that their grids never all line up with the ground.
    pub fn add_all(
        &self,
        frames: &[Block; 2],
        octaves: &Octaves,
        balls: &mut Balls,
        scars: &mut [Scars; 3],
    ) {
        // A few classes in a row wobble with the same octave.
        let (mut octave, mut wobble) = (None, ZERO);
        for (at, class) in self.classes.iter().enumerate() {
            let (block, wobble_m) = (&frames[at % 2], 0.2 * class.cell_m);
            if 0.5 * class.cell_m * RIM[0] < block.spacing_m {
                break;
            }
            let Some(hit) = class.find(block, balls) else { continue };
            let wanted = Some(octaves.first_within(wobble_m));
            if octave != wanted {
                (octave, wobble) = (wanted, octaves.near(wobble_m));
            }
            let kind = if class.cell_m < PIT_CELL_M { 2 } else { usize::from(at >= BASIN_CLASSES) };
            self.add(class, block, balls, hit, &wobble, &mut scars[kind]);
        }
    }

    fn add(
        &self,
        class: &Spots,
        block: &Block,
        balls: &Balls,
        hit: Patches,
        wobble: &Lanes,
        scars: &mut Scars,
    ) {
        let landforms = &self.landforms;
        let [rim_height, peak, crooked, worn] = [
            landforms.crater_rim,
            landforms.crater_peaks,
            landforms.crater_wobble,
            landforms.old_crater_depth,
        ]
        .map(|value| value as f32);
        let (sunk, thrown) = (1.0 - rim_height, rim_height / APRON_HEIGHT);
        let depth = landforms.crater_depth as f32
            * mix(
                landforms.pit_depth as f32,
                1.0,
                ease(PIT_CELL_M, 8.0 * PIT_CELL_M, class.cell_m),
            );
        let (young, slump_m, per_sample) =
            (landforms.young_craters as f32, self.slump_m, 1.0 / max(block.spacing_m, 1e-3));
        scars.rays = ZERO;
        update!(scars, hit, |scars, i| {
            let spot = class.spot(block, balls, i);
            let (age, left) = (spot.luck(), 1.0 - spot.distance);
            let (is_young, fresh) = (age < young, square(square(1.0 - age)));
            let (rim, per_rim) =
                if is_young { (RIM[1], 1.0 / RIM[1]) } else { (RIM[0], 1.0 / RIM[0]) };
            let width_m = 2.0 * rim * spot.radius_m;
            let shown = unit(0.4 * width_m * per_sample - 0.8);
            let across = spot.distance * per_rim * (1.0 + crooked * wobble[i]);

            // In depths: a bowl that meets its apron at a rim, which is sharp only while it is fresh.
            let large = ease(0.7 * slump_m, 4.0 * slump_m, width_m);
            let bowl = rounded_max(across * across - sunk, 0.42 * large - 0.2 - sunk, 0.15)
                + large * peak * ease(0.25, 0.0, across);
            let apron = thrown
                * left
                * if is_young {
                    left * square(square(left)) * left * 0.9
                } else {
                    left * left * 4.4
                };
            let shape =
                -rounded_max(-bowl, -apron, mix(0.5, 0.08, fresh) * min(2.0 * left, 1.0) + 1e-6);
            let depth_m = depth * width_m * slump_m / (slump_m + width_m)
                * mix(min(worn + 0.45 * large, 1.0), 1.0, fresh);
            let shape = if left > 0.0 { shape } else { 0.0 };

            let walls = 0.55
                * square(1.0 - age)
                * ease(0.45, 0.0, (across - 0.85).abs())
                * unit(4.0 * left);
            scars.height_m[i] += shape * depth_m * shown;
            scars.bright[i] += (1.0 - scars.bright[i]) * walls * shown;
            scars.rays[i] = if is_young { left * shown } else { 0.0 };
        });
        let rayed = Patches::of(&scars.rays);
        update!(scars, rayed, |scars, i| {
            let (spot, fade) = (class.spot(block, balls, i), scars.rays[i]);
            let shine = fade
                * unit(0.42 * spot.spokes() + 0.95 * fade * fade + 0.05 + 0.3 * wobble[i])
                * (1.0 - 7.0 * spot.luck());
            scars.bright[i] += (1.0 - scars.bright[i]) * shine;
        });
    }
}

/// The greater of two numbers, with no crease where they are within `width` of each other.
#[inline(always)]
pub(super) fn rounded_max(a: f32, b: f32, width: f32) -> f32 {
    max(a, b) + square(max(width - (a - b).abs(), 0.0)) * 0.25 / width
}
