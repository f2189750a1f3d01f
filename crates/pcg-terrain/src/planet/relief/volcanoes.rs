//! Volcanoes, cinder cones and sheets of cooled lava.

use pcg_core::Seed;

use super::spots::{Balls, Spots};
use crate::lanes::{Lanes, ZERO, ease, max, min, raise, square, unit};
use crate::planet::block::Block;
use crate::planet::spectrum::{Band, Octaves, Spectrum};
use crate::planet::{Landforms, Settings};
use crate::update;

/// The cells of the volcanoes that show from orbit, to the radian, where `volcano_size` is 1.
const SHIELD_FREQUENCIES: [f64; 5] = [2.6, 3.7, 5.3, 8.0, 13.0];

/// The cells of the smaller cones, where `cone_size` is 1.
const CONE_CELLS_M: [f64; 7] = [90_000.0, 37_000.0, 15_000.0, 6200.0, 2500.0, 800.0, 150.0];

/// A sheet of lava has others on it this much smaller.
const SHEET_STEP: f64 = 9.0;

pub(super) struct Volcanoes {
    shields: Vec<Spots>,
    cones: Vec<Spots>,
    /// The outlines and thicknesses of sheets, widest first.
    sheets: Vec<(Band, f32)>,
    landforms: Landforms,
    relief_m: f32,
    radius_m: f32,
}

/// What eruptions have done to the ground.
pub(super) struct Eruptions {
    pub height_m: Lanes,
    /// From 0 beyond a volcano's deposits to 1 in its vent.
    pub nearness: Lanes,
    /// From about -1 on the youngest and darkest sheets to 1.
    pub tone: Lanes,
}

impl Volcanoes {
    pub fn new(seed: Seed, settings: &Settings, spectrum: &Spectrum) -> Self {
        let (radius_m, landforms) = (settings.radius_m(), &settings.landforms);
        let classes = |name: &str, cells_m: &[f64], chance: f64| -> Vec<Spots> {
            let fitting =
                cells_m.iter().zip(0..).filter(|&(&cell_m, _)| chance > 0.0 && cell_m < radius_m);
            fitting
                .map(|(&cell_m, class)| {
                    Spots::new(seed.derive(name, class), cell_m, radius_m, chance)
                })
                .collect()
        };
        let thicknesses =
            std::iter::successors(Some(landforms.flow_height_m), |last| Some(last / SHEET_STEP));
        let sheet = |thickness_m: f64| {
            let width_m = thickness_m * landforms.flow_widths;
            (spectrum.band("sheets", [width_m, width_m / 200.0], 1.0), thickness_m as f32)
        };
        Self {
            shields: classes(
                "shields",
                &SHIELD_FREQUENCIES.map(|cells| landforms.volcano_size * radius_m / cells),
                0.3 * settings.geography.volcanoes,
            ),
            cones: classes(
                "cones",
                &CONE_CELLS_M.map(|cell_m| landforms.cone_size * cell_m),
                0.5 * landforms.cones,
            ),
            sheets: thicknesses.take_while(|&thickness_m| thickness_m > 0.1).map(sheet).collect(),
            landforms: landforms.clone(),
            relief_m: settings.geography.relief_m as f32,
            radius_m: radius_m as f32,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.shields.is_empty() && self.cones.is_empty() && self.sheets.is_empty()
    }

    /// The volcanoes that show from orbit. `ragged` is noise of every size.
    pub fn shields(&self, frames: &[Block; 2], ragged: &Lanes, balls: &mut Balls) -> Eruptions {
        let mut found = Eruptions { height_m: ZERO, nearness: ZERO, tone: ZERO };
        let (lobed, caldera) =
            (self.landforms.volcano_lobes as f32, self.landforms.caldera_depth as f32);
        let slope = self.landforms.volcano_height as f32 * self.relief_m / self.radius_m;
        for (class, block) in self.shields.iter().zip(frames.iter().cycle()) {
            let Some(hit) = class.find(block, balls) else { continue };
            update!(&mut found, hit, |found, i| {
                let spot = class.spot(block, balls, i);
                let lobes = lobed * ragged[i] + 0.25 * spot.spokes();
                let near = unit((1.0 - spot.distance) * (1.0 + lobes * spot.distance));
                let cone = near * near * near - caldera * ease(0.84, 0.92, near);
                found.height_m[i] += cone * spot.radius_m * slope;
                raise(&mut found.nearness[i], near);
            });
        }
        found
    }

    /// Adds the cones, as far as `allowed` says.
    pub fn add_cones(
        &self,
        frames: &[Block; 2],
        octaves: &Octaves,
        allowed: &Lanes,
        balls: &mut Balls,
        found: &mut Eruptions,
    ) {
        let (spacing_m, landforms) = (frames[0].spacing_m, &self.landforms);
        let tallest_m = landforms.tallest_cone as f32 * self.relief_m;
        let [slope, widest_crater, hot] =
            [landforms.cone_slope, landforms.cone_crater, landforms.hot_cones]
                .map(|value| value as f32);
        for (class, block) in self
            .cones
            .iter()
            .zip(frames.iter().cycle())
            .filter(|pair| pair.0.cell_m > 3.0 * spacing_m)
        {
            let Some(hit) = class.find(block, balls) else { continue };
            let wobble = octaves.near(0.25 * class.cell_m);
            update!(found, hit, |found, i| {
                let spot = class.spot(block, balls, i);
                let shown = unit(spot.radius_m / max(spacing_m, 1e-3) - 1.5) * allowed[i];
                let lobes = 0.4 * wobble[i] + 0.13 * spot.spokes();
                let near = unit((1.0 - spot.distance) * (1.0 + lobes * spot.distance));
                let lip = 1.0 - widest_crater + 0.14 * spot.luck();
                let crater = lip * lip
                    - 0.9 * (1.0 - lip) * (1.0 - square(unit(spot.distance / (1.0 - lip))));
                let cone = if near > lip { min(near * near, crater) } else { near * near };
                let rise_m = spot.radius_m * slope;
                let vent = min(near / lip, 1.0) * 0.7
                    + unit(hot - spot.luck()) * unit((near - lip) / (1.0 - lip));
                found.height_m[i] += cone * shown * rise_m * tallest_m / (tallest_m + rise_m);
                raise(&mut found.nearness[i], min(vent, 1.0) * shown);
            });
        }
    }

    /// Adds the sheets, as far as `allowed` says. Small ones lie only where the ground is `broken`.
    pub fn add_sheets(
        &self,
        block: &Block,
        octaves: &Octaves,
        allowed: &Lanes,
        broken: &Lanes,
        found: &mut Eruptions,
    ) {
        let patch_m = self.landforms.rough_patch_m as f32;
        for (outline, thickness_m) in &self.sheets {
            let width_m = thickness_m * self.landforms.flow_widths as f32;
            let (shown, least) =
                (block.shows(0.4 * width_m), ease(patch_m, 2.0 * patch_m, width_m));
            if shown > 0.0 {
                // A front is never sharper than the samples can show.
                let front = 0.04 + 4.0 * block.spacing_m / width_m;
                let outline = octaves.sum(outline);
                update!(found, |found, i| {
                    let step = |level: f32| ease(level - front, level + front, outline[i]) - 0.5;
                    let (layers, share) = (
                        step(-0.33) + step(0.02) + step(0.36),
                        shown * allowed[i] * max(broken[i], least),
                    );
                    found.height_m[i] += layers * thickness_m * share;
                    found.tone[i] -= 0.3 * layers * share;
                });
            }
        }
    }
}
