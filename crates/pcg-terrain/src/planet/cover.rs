//! The weather at each point, and what it leaves on the ground: ice, snow and plants.

use super::Settings;
use super::atlas::Regional;
use super::block::Block;
use super::relief::Land;
use super::spectrum::{Band, Octaves, Spectrum};
use crate::climate::FREEZING_K;
use crate::lanes::{LANES, Lanes, ZERO, ease, max, min, mix, unit};
use crate::{Biome, Material, Water, lanes, update};

/// The `mild_k` at which plants live as Earth's do.
const EARTH_MILD_K: f32 = 285.0;

/// The widest mottles of the ground.
const FIELD_M: f64 = 3000.0;

pub(super) struct Covering {
    settings: Settings,
    /// Ice lies wherever [`Cover::chill_k`] is under this.
    pub ice_k: f32,
    /// The crust is ice wherever [`Cover::dirt`] is under this.
    pub clean: f32,
    grain: Band,
    grit: Band,
    floes: Band,
    woods: Band,
}

/// What lies on a block of points. What has no unit is a share from 0 to 1, unless it says.
pub(super) struct Cover {
    pub temperature_k: Lanes,
    pub rain_mm: Lanes,
    /// The temperature, roughened to give the ice a ragged edge.
    pub chill_k: Lanes,
    /// How deep into a province of the `patches` colours a point is, around 0.
    pub dirt: Lanes,
    /// Still water, blended over about a sample.
    pub water: Lanes,
    pub ice: Lanes,
    pub snow: Lanes,
    pub grass: Lanes,
    pub forest: Lanes,
    pub beach: Lanes,
    /// From 0, as cold as plants can bear, to 1, tropical. It is 0 on a planet with none.
    pub heat: Lanes,
    /// Noise around 0: from a province down to a field, and from there to a footstep.
    pub grain: Lanes,
    pub grit: Lanes,
}

impl Cover {
    pub const BARE: Self = Self {
        temperature_k: ZERO,
        rain_mm: ZERO,
        chill_k: ZERO,
        dirt: ZERO,
        water: ZERO,
        ice: ZERO,
        snow: ZERO,
        grass: ZERO,
        forest: ZERO,
        beach: ZERO,
        heat: ZERO,
        grain: ZERO,
        grit: ZERO,
    };
}

impl Covering {
    pub fn new(settings: &Settings, spectrum: &Spectrum) -> Self {
        let province_m = settings.radius_m() / 8.0;
        Self {
            settings: settings.clone(),
            ice_k: f32::MIN,
            clean: f32::MIN,
            grain: spectrum.band("grain", [province_m, FIELD_M], 0.4),
            grit: spectrum.weighted("grit", [FIELD_M, 0.0], |_| 0.33),
            woods: spectrum.band("woods", [settings.landforms.wood_size_m, 10.0], 0.4),
            floes: spectrum.band("floes", [province_m, 0.0], 0.55),
        }
    }

    /// Sets `cover`, which must be [`Cover::BARE`] or what this planet last left in it.
    pub fn sample(
        &self,
        block: &Block,
        octaves: &Octaves,
        regional: &Regional<Lanes>,
        land: &Land,
        cover: &mut Cover,
    ) {
        let (geography, landforms) = (&self.settings.geography, &self.settings.landforms);
        cover.grain = octaves.sum(&self.grain);
        cover.grit = octaves.sum(&self.grit);
        let floes = octaves.sum(&self.floes);
        let Land { height_m, depth_m, shore_m, cliff, province, .. } = land;
        let (lapse, contrast_k) =
            (landforms.lapse_k_km as f32 / 1000.0, geography.pole_contrast_k as f32);
        let (sample_m, ice_k, per_relief) =
            (max(block.spacing_m, 0.05), self.ice_k, 1.0 / geography.relief_m as f32);
        // The ice's edge is about two samples wide.
        let per_edge = 1.0 / (contrast_k * (2.0 * block.spacing + 1e-6).sqrt() * 0.06);
        let frost_k = if geography.frost_k > 0.0 { geography.frost_k as f32 } else { f32::MIN };
        let beach_m = landforms.beach_width_m as f32;
        let least_k = 0.3 * self.settings.temperature_k as f32;
        let patchy = landforms.patchy_rain as f32;
        update!(cover, |cover, i| {
            let Cover { grain, grit, .. } = &*cover;
            let surface_m = height_m[i] + depth_m[i];
            let temperature_k = max(regional.warmth_k[i] - lapse * max(surface_m, 0.0), least_k);
            let chill_k = temperature_k + 0.05 * contrast_k * floes[i];
            let water = unit(0.5 - shore_m[i] / sample_m);
            let snow =
                ease(1.5, -1.5, chill_k - frost_k + 2.0 * grit[i] + 9.0 * cliff[i]) * (1.0 - water);
            let beach = ease(1.0, 0.5, shore_m[i] / (beach_m + 0.75 * beach_m * grain[i].abs()))
                * ease(4.0, 2.0, surface_m + grit[i])
                * min(beach_m / sample_m, 1.0);
            let dirt =
                province[i] + 0.2 * grain[i] + 0.03 * grit[i] - 0.3 * height_m[i] * per_relief;
            cover.rain_mm[i] =
                regional.rain_mm[i] * max(1.0 + patchy * (grain[i] + 0.7 * province[i]), 0.2);
            (cover.temperature_k[i], cover.chill_k[i]) = (temperature_k, chill_k);
            (cover.dirt[i], cover.water[i], cover.snow[i], cover.beach[i]) =
                (dirt, water, snow, beach);
            cover.ice[i] = unit(0.5 + (ice_k - chill_k) * per_edge);
        });
        if geography.plants > 0.0 {
            self.add_plants(block, octaves, regional, land, cover);
        }
    }

    fn add_plants(
        &self,
        block: &Block,
        octaves: &Octaves,
        regional: &Regional<Lanes>,
        land: &Land,
        cover: &mut Cover,
    ) {
        let (geography, landforms) = (&self.settings.geography, &self.settings.landforms);
        let Land { valley, rugged, cliff, sand, .. } = land;
        let (plants, shift_k) =
            (geography.plants as f32, geography.mild_k as f32 - EARTH_MILD_K + FREEZING_K);
        let woods = octaves.sum(&self.woods);
        let woods_shown = block.shows(landforms.wood_size_m as f32 / 6.0);
        let [closed, tree_line_k, clearings] =
            [landforms.forest_rain, landforms.tree_line_k, landforms.clearings]
                .map(|value| value as f32);
        update!(cover, |cover, i| {
            let Cover { temperature_k, rain_mm, grit, beach, .. } = &*cover;
            let celsius = temperature_k[i] - shift_k;
            let summer = celsius + regional.swing_k[i] + 2.0 * grit[i];
            // Köppen's line between steppe and forest is at 1, and between desert and steppe at 0.5.
            let thirst_mm = max(20.0 * celsius + 280.0 * regional.summer_rain[i], 130.0);
            let wetness = rain_mm[i] / thirst_mm
                * (0.45 + 0.55 * plants)
                * (1.0 + 0.2 * grit[i] + 0.15 * rugged[i]);
            let watered = 0.6 * valley[i] * (1.0 - regional.riverless[i]) * ease(0.1, 0.5, wetness);
            let living =
                ease(-1.0, 5.0, summer) * ease(66.0, 44.0, celsius) * min(3.0 * plants, 1.0);
            let living = living
                * ease(0.75, 0.25, cliff[i] + 0.35 * grit[i] * unit(4.0 * cliff[i]))
                * (1.0 - sand[i])
                * (1.0 - beach[i]);
            // Floodplains are meadows.
            let trees = ease(closed / 3.0, closed, wetness + watered)
                * ease(tree_line_k - 2.0, tree_line_k + 2.0, summer)
                * (1.0 - 0.45 * ease(0.75, 1.0, valley[i]));
            // From close by, thin forest is woods and clearings.
            let stands = ease(-0.3, 0.3, 2.4 * trees - 1.2 + woods[i]) * unit(12.0 * trees);
            let trees = mix(trees, stands, clearings * woods_shown);
            cover.grass[i] = ease(0.25, 0.85, wetness + watered) * living;
            cover.forest[i] = trees * living;
            cover.heat[i] = (celsius + 6.0) / 34.0;
        });
    }

    /// The numbers of each point's biome, material and water, a byte each from the lowest.
    pub fn kinds(&self, land: &Land, cover: &Cover) -> [u32; LANES] {
        let geography = &self.settings.geography;
        let (is_molten, has_plants, is_windblown) =
            (geography.sea_glow > 0.0, geography.plants > 0.0, geography.dunes > 0.0);
        let (shallow_m, glow, clean) =
            (0.03 * geography.relief_m as f32, geography.glow as f32, self.clean);
        // Later cases win. There are no branches, so that the loop vectorises.
        #[inline(always)]
        fn unless(is_so: bool, biome: Biome, material: Material, otherwise: u32) -> u32 {
            if is_so { biome as u32 | (material as u32) << 8 } else { otherwise }
        }
        #[inline(always)]
        fn made_of(is_so: bool, material: Material, kind: u32) -> u32 {
            if is_so { kind & 255 | (material as u32) << 8 } else { kind }
        }
        lanes!(|i| {
            let (is_cold, is_hot) = (cover.heat[i] < 0.27, cover.heat[i] > 0.78);
            let (is_grass, is_forest) = (cover.grass[i] > 0.5, cover.forest[i] > 0.5);
            let (is_wet, is_still) = (land.depth_m[i] > 0.0, land.shore_m[i] < 0.0);
            let is_sea = is_wet & is_still & (land.height_m[i] + land.depth_m[i] < 0.01);

            let mut kind = unless(true, Biome::Barren, Material::Regolith, 0);
            kind = unless(has_plants | is_windblown, Biome::Desert, Material::Regolith, kind);
            kind = unless(has_plants & is_cold, Biome::Tundra, Material::Regolith, kind);
            kind = unless(is_grass, Biome::Grassland, Material::Grass, kind);
            kind = unless(is_grass & is_cold, Biome::Tundra, Material::Grass, kind);
            kind = unless(is_grass & is_hot, Biome::Savanna, Material::Grass, kind);
            kind = unless(
                (land.rugged[i] > 0.6) & (!is_grass | is_cold),
                Biome::Mountain,
                Material::Rock,
                kind,
            );
            kind = unless(is_forest, Biome::Forest, Material::Soil, kind);
            kind = unless(is_forest & is_cold, Biome::Taiga, Material::Soil, kind);
            kind = unless(is_forest & is_hot, Biome::Rainforest, Material::Soil, kind);
            kind = made_of((land.sand[i] > 0.5) | (cover.beach[i] > 0.5), Material::Sand, kind);
            kind = made_of((land.cliff[i] > 0.5) | is_molten, Material::Rock, kind);
            kind = made_of(cover.snow[i] > 0.5, Material::Snow, kind);
            kind = unless(cover.dirt[i] < clean, Biome::Ice, Material::Ice, kind);
            kind = unless(land.molten(i) * glow > 0.5, Biome::Lava, Material::Lava, kind);
            kind = unless(is_wet, Biome::River, Material::Mud, kind);
            kind = unless(is_wet & is_still, Biome::Lake, Material::Mud, kind);
            kind = unless(is_sea, Biome::Ocean, Material::Mud, kind);
            kind = unless(
                is_sea & (land.depth_m[i] < shallow_m),
                Biome::Shallows,
                Material::Mud,
                kind,
            );
            kind = unless(is_wet & is_molten, Biome::Lava, Material::Lava, kind);
            kind = unless(cover.ice[i] > 0.5, Biome::Ice, Material::Ice, kind);
            kind = unless((cover.ice[i] > 0.5) & is_sea, Biome::SeaIce, Material::Ice, kind);

            let inland = if is_still { Water::Lake as u32 } else { Water::River as u32 };
            let water = if is_sea { Water::Sea as u32 } else { inland };
            kind | if is_wet { water << 16 } else { 0 }
        })
    }
}

impl Land {
    /// How open to the heat below the ground is, from 0 to 1. From afar, cracks stand for their seams.
    #[inline(always)]
    pub(super) fn molten(&self, i: usize) -> f32 {
        let breaks = &self.breaks;
        let near = lanes::mix(1.0, 0.22 + breaks.seams[i], breaks.seams_shown);
        let warm_seams = breaks.seams[i] * (0.12 + 0.45 * breaks.stain[i]);
        max(
            max(breaks.lines[i] * near, warm_seams) + 0.12 * breaks.stain[i] * near,
            ease(0.84, 0.95, self.volcano[i]) * max(near, 0.6),
        )
    }
}
