//! The colours of the ground, and its light.

use pcg_core::math;

use super::Settings;
use super::block::Block;
use super::cover::Cover;
use super::relief::Land;
use super::spectrum::{Band, Broad, Octaves, Spectrum};
use crate::lanes::{
    Lanes, Triple, ZERO, any, at, ease, max, min, mix, moved, put, scaled, square, unit, wave,
};
use crate::ramp::Ramp;
use crate::{lanes, update};

pub(super) struct Painter {
    settings: Settings,
    /// The `patches` colours start where [`Cover::dirt`] is over this.
    pub patch_edge: f32,
    ground: Ramp,
    patches: Ramp,
    plains: Ramp,
    ejecta: Ramp,
    volcanoes: Ramp,
    cracks: Ramp,
    glow: Ramp,
    sea: Ramp,
    ice: Ramp,
    grass: Ramp,
    forest: Ramp,
    lights: Ramp,
    streaks: Broad,
    towns: Band,
}

/// Colours are sRGB from 0 to 255.
pub(super) struct Paint {
    pub color: Triple,
    pub emission: Triple,
    pub roughness: Lanes,
    /// What the layer at hand is worked out in.
    spare: [Lanes; 4],
}

impl Paint {
    pub const BLACK: Self =
        Self { color: [ZERO; 3], emission: [ZERO; 3], roughness: ZERO, spare: [ZERO; 4] };
}

impl Painter {
    pub fn new(seed: pcg_core::Seed, settings: &Settings, spectrum: &Spectrum) -> Self {
        let (palette, geography) = (&settings.palette, &settings.geography);
        // The deviation of the noise that the patches are cut from.
        const DIRT_DEVIATION: f64 = 0.42;
        Self {
            settings: settings.clone(),
            patch_edge: (-math::normal_quantile(geography.patches.clamp(1e-6, 1.0 - 1e-6))
                * DIRT_DEVIATION) as f32,
            ground: Ramp::turned(&palette.ground, geography.hue_deg),
            patches: Ramp::turned(&palette.patches, geography.hue_deg),
            plains: Ramp::new(&palette.plains),
            ejecta: Ramp::new(&palette.ejecta),
            volcanoes: Ramp::new(&palette.volcanoes),
            cracks: Ramp::new(&palette.cracks),
            glow: Ramp::new(&palette.glow),
            sea: Ramp::new(&palette.sea),
            ice: Ramp::new(&palette.ice),
            grass: Ramp::new(&palette.grass),
            forest: Ramp::new(&palette.forest),
            lights: Ramp::new(&palette.lights),
            streaks: Broad::new(seed.child("streaks"), 3.0, 4, 0.7),
            towns: spectrum.band("towns", [settings.radius_m() / 30.0, 500.0], 0.25),
        }
    }

    pub fn paint(
        &self,
        block: &Block,
        octaves: &Octaves,
        land: &Land,
        cover: &Cover,
        paint: &mut Paint,
    ) {
        let Paint { color, emission, roughness, spare } = paint;
        let geography = &self.settings.geography;
        let (
            Land { depth_m, height_m, river, breaks, .. },
            Cover { water, ice, snow, forest, grain, grit, .. },
        ) = (land, cover);
        let (per_relief, molten) = (1.0 / geography.relief_m as f32, geography.sea_glow as f32);
        update!(spare, |spare, i| {
            // The bed shows through the first metre or so.
            let murk = max(unit(0.45 + 0.5 * depth_m[i] + block.spacing_m), molten);
            let wet = max(water[i], river[i]) * murk;
            let is_inland = height_m[i] + depth_m[i] > 0.01;
            let shade = unit(depth_m[i] * per_relief * 1.7).sqrt() + 0.04 * grain[i];
            let fresh = if is_inland {
                0.16 + min(0.03 * depth_m[i] + 0.01 * block.spacing_m, 0.17)
            } else {
                0.0
            };
            let frozen = max(ice[i], snow[i] * (1.0 - 0.5 * wet)) * (1.0 - 0.6 * land.cliff[i]);
            put(spare, i, [wet, 1.0 - wet, max(shade, fresh), frozen]);
        });
        let [wet, bare, shade, frozen] = &*spare;
        if any(bare) {
            self.ground(block, land, cover, color);
        } else {
            *color = [ZERO; 3];
        }
        if any(wet) {
            let mut liquid = [ZERO; 3];
            self.sea.fill(&mut liquid, shade);
            // Exact where the water is whole, whatever was or was not painted beneath.
            update!(color, |color, i| put(
                color,
                i,
                moved(scaled(at(color, i), bare[i]), at(&liquid, i), wet[i])
            ));
        }
        if any(frozen) {
            let thickness = lanes!(|i| 0.82 + 0.3 * grain[i] + 0.12 * grit[i]
                - 0.22 * wet[i]
                - breaks.stain[i]);
            self.ice.paint(color, &thickness, frozen);
        }
        let (rough, liquid) = (geography.roughness as f32, mix(0.25, 0.7, molten));
        update!(roughness, |roughness, i| {
            let dry = rough * (1.0 + 0.08 * grain[i]) - 0.1 * forest[i];
            roughness[i] = mix(mix(dry, liquid, wet[i]), 0.5, frozen[i]);
        });
        *emission = [ZERO; 3];
        self.add_glow(land, cover, emission);
        self.add_cities(block, octaves, land, cover, emission);
    }

    /// The land as it would be with no water or ice.
    fn ground(&self, block: &Block, land: &Land, cover: &Cover, color: &mut Triple) {
        let geography = &self.settings.geography;
        let Land {
            height_m,
            province,
            tone,
            sand,
            cliff,
            rugged,
            plains,
            ejecta,
            volcano,
            breaks,
            ..
        } = land;
        let Cover { grain, grit, dirt, beach, heat, .. } = cover;
        let streaks = self.streaks(block, land);
        let (per_relief, edge, strata) =
            (1.0 / geography.relief_m as f32, self.patch_edge, geography.terraces as f32);
        let (strata, living) = (strata * block.shows(150.0), geography.plants as f32);
        let layers = self.settings.landforms.strata as f32;
        let mut layer = [ZERO; 3];
        update!(&mut layer, |layer, i| {
            let level = height_m[i] * per_relief;
            let beds = (wave(level * layers) + 0.6 * wave(level * layers * 3.615))
                * strata
                * (0.03 + 0.12 * cliff[i]);
            let rock = 0.3 + 0.8 * level + 0.13 * (grain[i] + streaks[i]) + 0.1 * grit[i]
                - 0.2 * province[i]
                + 0.25 * cliff[i]
                + beds;
            // Cold ground is stony where a living world's warm ground is sandy.
            let rock = rock + living * 0.3 * ease(0.45, 0.05, heat[i]) * unit(1.0 - rock);
            let dunes = 0.16 + 0.1 * (grain[i] + streaks[i]) - 0.1 * tone[i];
            let (loose, depth) = (max(sand[i], beach[i]), dirt[i] - edge + 0.3 * streaks[i]);
            let patched = ease(-0.22, 0.25, depth) * 0.92 * (1.0 - 0.85 * loose);
            put(layer, i, [mix(rock, dunes * (1.0 - beach[i]), loose), depth * 1.5, patched]);
        });
        let [shade, heart, patched] = &layer;
        self.ground.fill(color, shade);
        if geography.patches > 0.0 {
            self.patches.paint(color, heart, patched);
        }
        // Each further layer's place on its ramp, and how thickly it lies.
        let layer = layer.first_chunk_mut().expect("two of three");
        if any(plains) {
            update!(layer, |layer, i| put(
                layer,
                i,
                [0.5 + 0.7 * province[i] + 0.2 * grain[i], 0.9 * plains[i]]
            ));
            self.plains.paint(color, &layer[0], &layer[1]);
        }
        if geography.plants > 0.0 {
            update!(&mut layer[0], |mottled, i| mottled[i] = heat[i] + 0.16 * grit[i]);
            self.grass.paint(color, &layer[0], &cover.grass);
            self.forest.paint(color, &layer[0], &cover.forest);
        }
        if any(volcano) {
            update!(&mut layer[1], |ash, i| ash[i] = 0.85 * ease(0.0, 0.5, volcano[i]));
            self.volcanoes.paint(color, volcano, &layer[1]);
        }
        update!(layer, |layer, i| {
            let fine = max(0.8 * breaks.seams[i], 0.55 * breaks.ridges[i]);
            let lines = breaks.lines[i] * (1.0 - 0.3 * breaks.seams_shown);
            put(layer, i, [max(lines, fine), unit(max(1.1 * lines + 0.4 * breaks.stain[i], fine))]);
        });
        self.cracks.paint(color, &layer[0], &layer[1]);
        if any(ejecta) {
            let rays = geography.rays as f32;
            update!(&mut layer[1], |rayed, i| rayed[i] = ejecta[i] * rays);
            self.ejecta.paint(color, ejecta, &layer[1]);
        }
        update!(color, |color, i| {
            let mottle =
                (0.11 * grain[i] + 0.11 * grit[i] * (1.0 + cliff[i])) * (1.0 - 0.7 * sand[i]);
            let light = 1.0 + mottle + 0.2 * tone[i] * (1.0 - 0.7 * sand[i])
                - 0.1 * cliff[i]
                - 0.05 * rugged[i];
            put(color, i, scaled(at(color, i), light));
        });
    }

    /// Noise drawn out along the latitudes, as wind-blown dust is.
    fn streaks(&self, block: &Block, land: &Land) -> Lanes {
        let strength = self.settings.geography.dunes as f32;
        if strength == 0.0 {
            return ZERO;
        }
        let [x, y, z] = &block.exact;
        let blown =
            lanes!(|i| 4.0 * (y[i] + f64::from(0.09 * land.province[i] + 0.1 * land.inland[i])));
        let streaks = self.streaks.sum([x, &blown, z]);
        lanes!(|i| streaks[i] * strength)
    }

    fn add_glow(&self, land: &Land, cover: &Cover, light: &mut Triple) {
        let geography = &self.settings.geography;
        let [glow, sea_glow, per_relief] =
            [geography.glow, geography.sea_glow, 1.0 / geography.relief_m]
                .map(|value| value as f32);
        if glow > 0.0 || sea_glow > 0.0 {
            let (breaks, Cover { grain, grit, water, ice, .. }) = (&land.breaks, cover);
            let [heat, share] = &lanes!(2, |i| {
                let near = mix(1.0, 0.45 + 0.9 * breaks.seams[i], breaks.seams_shown);
                let shore = 0.3
                    * square(unit(1.0 - land.height_m[i].abs() * per_relief * 25.0))
                    * sea_glow
                    * (1.0 - breaks.seams_shown);
                let rock =
                    max(land.molten(i) * (0.85 + 0.3 * grain[i] + 0.2 * grit[i]) * glow, shore);
                // A lake of lava is crusted over but for its seams and its depths.
                let lake = 0.17
                    + 0.55 * breaks.crust[i]
                    + 0.3 * unit(land.depth_m[i] * per_relief * 4.0)
                    + 0.17 * grain[i];
                let lake = (lake + 0.08 * grit[i]) * near + 0.45 * breaks.seams[i];
                let heat =
                    mix(rock, lake * sea_glow, max(water[i], land.river[i])) * (1.0 - ice[i]);
                [heat, ease(0.02, 0.3, heat)]
            });
            self.glow.paint(light, heat, share);
        }
    }

    fn add_cities(
        &self,
        block: &Block,
        octaves: &Octaves,
        land: &Land,
        cover: &Cover,
        light: &mut Triple,
    ) {
        let cities = self.settings.geography.cities as f32;
        if cities == 0.0 {
            return;
        }
        let settled = lanes!(|i| {
            let watered = 0.3 * ease(0.3, 0.0, land.inland[i])
                + 0.25 * cover.grass[i]
                + 0.25 * land.valley[i];
            let appeal = watered - 0.6 * land.rugged[i] + 0.4 * (cover.grain[i] + land.province[i]);
            let is_dry = if land.depth_m[i] > 0.0 { 0.0 } else { 1.0 - cover.water[i] };
            ease(0.0, 0.7, appeal + 0.9 * cities - 0.68) * is_dry * (1.0 - cover.ice[i])
        });
        if any(&settled) {
            // Towns too small to see still add their light.
            let (towns, haze) =
                (octaves.sum(&self.towns), 0.3 - 0.22 * unit(2.2 - 280.0 * block.spacing));
            let haze = haze * unit(block.spacing_m / 2000.0);
            let shine = lanes!(|i| unit(
                ease(0.0, 0.7, towns[i] + 0.75 * settled[i] - 0.72) * unit(6.0 * settled[i])
                    + settled[i] * haze
            ));
            self.lights.paint(light, &shine, &shine);
        }
    }
}
