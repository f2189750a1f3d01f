//! The height of the ground: a base that is eroded or not, and then the landforms that stand on it.

mod cracks;
mod craters;
mod desert;
mod spots;
mod volcanoes;

use pcg_core::{Seed, math};

use super::Settings;
use super::atlas::Regional;
use super::block::{Block, any_direction};
use super::continents::{Continents, Outline};
use super::drainage::Drained;
use super::places::Places;
use super::spectrum::{Band, Octaves, Spectrum};
use crate::lanes::{Lanes, ZERO, any, ease, max, min, mix, raise, unit, wave};
use crate::vector::Vector;
use crate::{lanes, update};
use cracks::{Breaks, Cracks};
use craters::{Craters, Scars};
use desert::Desert;
use spots::Balls;
use volcanoes::Volcanoes;

/// The outlines of landforms are ragged down to this width. Any further would make spikes of them.
const RAGGED_M: f64 = 4000.0;

/// Below this width uneroded peaks are gentler than `crag_slope`, as rubble fills their hollows.
const STEEPEST_WIDTH_M: f64 = 8000.0;

/// A distance that stands for no water being near.
const FAR_M: f32 = 1e9;

pub(super) struct Relief {
    pub continents: Continents,
    /// The outline's level at the shore, and the distance inland that one unit of it stands for.
    pub shore: f32,
    pub inland_m: f32,
    /// Uneroded ground is lowered by this, to give the sea its share.
    pub sea_level_m: f32,
    settings: Settings,
    basins: Basins,
    frames: [[Vector; 3]; 2],
    crests: Band,
    hills: Band,
    bumps: Band,
    ragged: Band,
    craters: Craters,
    volcanoes: Volcanoes,
    cracks: Cracks,
    desert: Desert,
}

/// The lie of the land at a block of points. What has no unit is from 0 to 1, unless it says.
pub(super) struct Land {
    /// The ground, or the bed under water.
    pub height_m: Lanes,
    /// The depth of the water: 0 exactly where there is none.
    pub depth_m: Lanes,
    /// The distance to still water, and negative within it.
    pub shore_m: Lanes,
    /// How strongly a river shows.
    pub river: Lanes,
    pub valley: Lanes,
    /// How mountainous the country is, and how much of a cliff the point is.
    pub rugged: Lanes,
    pub cliff: Lanes,
    /// How strong the bumps and pits are. Dust and soil smooth some ground.
    pub rough: Lanes,
    /// As [`Regional`] has them.
    pub province: Lanes,
    pub inland: Lanes,
    /// Lighter or darker than the rest, around 0.
    pub tone: Lanes,
    pub sand: Lanes,
    pub plains: Lanes,
    pub ejecta: Lanes,
    pub volcano: Lanes,
    pub breaks: Breaks,
}

/// The shape of the basins.
#[derive(Clone, Copy)]
struct Basins {
    shelf_width: f32,
    shelves: f32,
    depth: f32,
    relief_m: f32,
}

impl Basins {
    /// The depth, given how far out from the shore a point is in the outline's units.
    #[inline(always)]
    fn depth_m(self, offshore: f32, province: f32) -> f32 {
        let shelf = 0.01 + self.shelf_width * unit(0.35 + province);
        (self.depth * offshore + ease(0.0, 0.18, offshore - shelf) * self.shelves) * self.relief_m
    }
}

/// Working space, which is kept from block to block to save clearing it.
pub(super) struct Room {
    pub places: Places,
    outline: Outline,
    frames: [Block; 2],
    balls: Balls,
}

impl Room {
    /// For blocks that are spaced as this one is.
    pub fn new(block: &Block) -> Self {
        let frames = [(); 2].map(|()| Block { ..*block });
        Self { places: Places::new(), outline: Outline::ZERO, frames, balls: Balls::NONE }
    }
}

impl Relief {
    pub fn new(seed: Seed, settings: &Settings, spectrum: &Spectrum) -> Self {
        let (radius_m, geography) = (settings.radius_m(), &settings.geography);
        let (widest_m, bump_m) = (radius_m / 8.0, settings.landforms.bump_width_m);
        let mountain = |width_m: f64| {
            (0.5 * geography.relief_m * math::pow(width_m / widest_m, 0.6)).min(
                settings.landforms.crag_slope
                    * width_m
                    * math::pow(width_m / STEEPEST_WIDTH_M, 0.22).min(1.0),
            )
        };
        let bump = |width_m: f64| {
            0.2 * settings.landforms.bumps * bump_m * math::pow(width_m / bump_m, 0.88)
        };
        let ragged = |width_m: f64| {
            1.1 * math::pow(width_m / widest_m, 0.7) * math::pow(width_m / RAGGED_M, 0.45).min(1.0)
        };
        let mut stream = seed.child("frames").stream();
        Self {
            continents: Continents::new(seed.child("continents"), settings, spectrum),
            shore: 0.0,
            inland_m: (radius_m / (1.0 + 2.4 * geography.continents)) as f32,
            sea_level_m: 0.0,
            settings: settings.clone(),
            basins: Basins {
                shelf_width: settings.landforms.shelf_width as f32,
                shelves: geography.shelves as f32,
                depth: settings.landforms.basin_depth as f32,
                relief_m: geography.relief_m as f32,
            },
            frames: [(); 2].map(|()| any_direction(&mut stream).axes()),
            crests: spectrum.weighted("crests", [widest_m, widest_m / 12.0], mountain),
            hills: spectrum.weighted("hills", [widest_m / 12.0, bump_m], mountain),
            bumps: spectrum.weighted("bumps", [bump_m, 0.0], bump),
            ragged: spectrum.weighted("ragged", [widest_m, 0.0], ragged),
            craters: Craters::new(seed.child("craters"), settings),
            volcanoes: Volcanoes::new(seed.child("volcanoes"), settings, spectrum),
            cracks: Cracks::new(seed.child("cracks"), settings, spectrum),
            desert: Desert::new(seed.child("desert"), settings, spectrum),
        }
    }

    /// From 0 to 1 at the vents of the volcanoes that show from orbit.
    pub fn volcano_nearness(&self, block: &Block, octaves: &Octaves, room: &mut Room) -> Lanes {
        if self.volcanoes.is_empty() {
            return ZERO;
        }
        self.turn_frames(block, room);
        self.volcanoes.shields(&room.frames, &octaves.sum(&self.ragged), &mut room.balls).nearness
    }

    fn turn_frames(&self, block: &Block, room: &mut Room) {
        room.frames.iter_mut().zip(&self.frames).for_each(|(frame, axes)| frame.turn(block, axes));
    }

    /// Sets `land`, which must be [`Land::BARE`] or what this planet last left in it.
    pub fn sample(
        &self,
        block: &Block,
        octaves: &Octaves,
        regional: &Regional<Lanes>,
        drained: Option<&Drained>,
        room: &mut Room,
        land: &mut Land,
    ) {
        let patches = octaves.near(self.settings.landforms.rough_patch_m as f32);
        update!(land, |land, i| land.rough[i] = mix(0.25, 1.0, ease(-0.45, 0.15, patches[i])));
        (land.sand, land.ejecta) = (ZERO, ZERO);
        if !self.cracks.is_empty() {
            land.breaks = Breaks::NONE;
        }
        let ragged = octaves.sum(&self.ragged);
        if let Some(drained) = drained {
            (land.province, land.inland, land.tone) = (regional.province, regional.inland, ZERO);
            self.eroded(block, octaves, drained, &ragged, land);
        } else {
            self.continents.sample(block, octaves, &mut room.places, &mut room.outline);
            self.uneroded(block, octaves, &room.outline, land);
        }
        self.add_landforms(block, octaves, regional, &ragged, room, land);
        if octaves.shows(&self.bumps) {
            land.add_bumps(
                &octaves.sum(&self.bumps),
                drained.map_or(&[FAR_M; _], |drained| &drained.bank_m),
            );
        }
        if drained.is_none() {
            self.flood(land);
        }
    }

    fn terrace(&self, block: &Block, heights_m: &mut Lanes) {
        let Settings { geography, landforms, .. } = &self.settings;
        for steps in [landforms.terrace_steps, landforms.strata] {
            let step_m = (geography.relief_m / steps) as f32;
            // The same rising curve everywhere, so water still runs downhill.
            let depth_m = 0.9
                * geography.terraces as f32
                * block.shows(12.0 * step_m * step_m / 80.0)
                * step_m
                / std::f32::consts::TAU;
            if depth_m > 0.0 {
                update!(heights_m, |heights_m, i| heights_m[i] -=
                    depth_m * wave(heights_m[i] / step_m));
            }
        }
    }

    fn eroded(
        &self,
        block: &Block,
        octaves: &Octaves,
        drained: &Drained,
        ragged: &Lanes,
        land: &mut Land,
    ) {
        let (geography, Drained { shore_m, bank_m, steepness, slope, .. }) =
            (&self.settings.geography, drained);
        land.height_m = drained.surface_m;
        self.terrace(block, &mut land.height_m);
        let is_sea = shore_m.iter().fold(false, |found, &shore_m| found | (shore_m < 0.0));
        let (crests, hills) = if is_sea {
            (&octaves.ridged_sum(&self.crests), &octaves.sum(&self.hills))
        } else {
            (&ZERO, &ZERO)
        };
        let (wet, per_inland) = (f32::from(u8::from(geography.sea > 0.0)), 1.0 / self.inland_m);
        let landforms = &self.settings.landforms;
        let [cliffs, shelving_m, deepest_m, banks_m] = [
            landforms.steepest_slope,
            landforms.shore_depth_m,
            landforms.river_depth_m,
            landforms.bank_height_m,
        ]
        .map(|value| value as f32);
        update!(land, |land, i| {
            let (out_m, into_m) = (max(-shore_m[i], 0.0), max(-bank_m[i], 0.0));
            let basin_m = self.basins.depth_m(out_m * per_inland, land.province[i]);
            let basin_m = basin_m * (1.0 + 0.25 * ragged[i])
                - (crests[i] + hills[i]) * 0.08 * ease(0.0, 0.15, out_m * per_inland);
            // Shores and banks shelve steeply at first.
            let still_m =
                max(basin_m, 0.1 * out_m * per_inland) + wet * shelving_m * out_m / (out_m + 700.0);
            let depth_m = max(still_m, deepest_m * into_m / (into_m + 30.0));
            let depth_m = if min(shore_m[i], bank_m[i]) < 0.0 { depth_m + 0.01 } else { 0.0 };
            let levee_m = wet * banks_m * ease(0.0, 4.0, min(0.3 * shore_m[i], bank_m[i]));
            let dry = ease(-0.05, 0.0, shore_m[i] * per_inland * 20.0);
            land.height_m[i] = land.height_m[i] + levee_m - depth_m;
            land.depth_m[i] = depth_m * wet;
            land.shore_m[i] = if wet > 0.0 { shore_m[i] } else { FAR_M };
            land.rugged[i] = unit(steepness[i] / 5.0) * dry;
            land.cliff[i] = ease(cliffs, 1.6 * cliffs, slope[i]);
        });
        (land.river, land.valley) = (drained.river, drained.valley);
    }

    fn uneroded(&self, block: &Block, octaves: &Octaves, outline: &Outline, land: &mut Land) {
        let Outline { level, ranges, shaped } = outline;
        let (twist, province) = (&shaped.twist, &shaped.province);
        let (crests, details) = (octaves.ridged_sum(&self.crests), octaves.sum(&self.hills));
        let (shore, geography) = (self.shore, &self.settings.geography);
        let (hills, relief_m) = (geography.hills as f32, geography.relief_m as f32);
        let landforms = &self.settings.landforms;
        let [continent_m, range_m] = [landforms.continent_height, landforms.range_height]
            .map(|share| share as f32 * relief_m);
        update!(land, |land, i| {
            let inland = level[i] - shore;
            let uplands = hills * (0.14 + 0.3 * ease(-0.2, 0.6, twist[1][i] + inland));
            let uplift = (ranges[i] + uplands) * mix(0.3, 1.0, ease(-0.05, 0.16, inland));
            // The hearts of large continents level off into plateaus.
            let plateau_m = continent_m * inland / (1.0 + 0.3 * inland);
            let basin_m = self.basins.depth_m(-inland, province[i]);
            let base_m = if inland > 0.0 { plateau_m } else { -basin_m };
            let peaks = crests[i] / relief_m;
            land.height_m[i] =
                base_m + uplift * (range_m + crests[i] + details[i] * unit(0.75 + 1.5 * peaks));
            (land.inland[i], land.province[i]) = (inland, province[i]);
            (land.rugged[i], land.tone[i]) = (unit(uplift), peaks * unit(3.0 * uplift));
            (land.depth_m[i], land.shore_m[i], land.cliff[i]) = (0.0, FAR_M, 0.0);
        });
        self.terrace(block, &mut land.height_m);
    }

    fn add_landforms(
        &self,
        block: &Block,
        octaves: &Octaves,
        regional: &Regional<Lanes>,
        ragged: &Lanes,
        room: &mut Room,
        land: &mut Land,
    ) {
        let allowed = &regional.riverless;
        let is_allowed = any(allowed);
        let has_craters = !self.craters.is_empty() && is_allowed;
        if has_craters || !self.volcanoes.is_empty() {
            self.turn_frames(block, room);
        }
        let Room { outline, frames, balls, .. } = room;
        if self.desert.has_dunes() && is_allowed {
            update!(land, |land, i| {
                land.sand[i] = ease(0.0, 0.05, regional.sand[i] + 0.2 * ragged[i]) * allowed[i];
            });
        }
        if has_craters {
            let mut scars = [Scars::NONE; 3];
            self.craters.add_all(frames, octaves, balls, &mut scars);
            self.add_impacts(&scars, allowed, ragged, land);
        } else {
            self.add_plains(allowed, ragged, land);
        }
        let broken = lanes!(|i| ease(0.3, 0.7, land.rough[i]));
        if !self.volcanoes.is_empty() {
            let mut found = self.volcanoes.shields(frames, ragged, balls);
            update!(&mut found, |found, i| found.height_m[i] *= allowed[i]);
            if is_allowed {
                self.volcanoes.add_cones(frames, octaves, allowed, balls, &mut found);
                self.volcanoes.add_sheets(block, octaves, allowed, &broken, &mut found);
            }
            land.add(&found.height_m, &found.tone);
            land.volcano = found.nearness;
        }
        if !is_allowed {
            return;
        }
        if !self.cracks.is_empty() {
            let twist = (self.settings.landforms.erosion == 0.0).then_some(&outline.shaped.twist);
            self.cracks.add(block, octaves, &land.province, twist, ragged, &mut land.breaks);
            self.cracks.add_details(block, octaves, &broken, &mut land.breaks);
            update!(land, |land, i| {
                let Breaks { height_m, lines, stain, crust, seams, ridges, .. } = &mut land.breaks;
                land.height_m[i] += height_m[i] * allowed[i];
                for field in [lines, stain, crust, seams, ridges] {
                    field[i] *= allowed[i];
                }
            });
        }
        if self.desert.shows(block) {
            let bare =
                lanes!(|i| allowed[i] * (1.0 - land.sand[i]) * ease(0.4, 0.12, land.rugged[i]));
            let [mesas_m, cliffs] = &self.desert.mesas(block, octaves, &bare);
            update!(land, |land, i| {
                land.height_m[i] += mesas_m[i];
                raise(&mut land.cliff[i], cliffs[i]);
            });
            let [dunes_m, tone] = &self.desert.dunes(block, octaves, &land.sand);
            land.add(dunes_m, tone);
        }
    }

    /// Adds the craters, and the plains that flooded the oldest of them.
    fn add_impacts(
        &self,
        [basins, rest, pits]: &[Scars; 3],
        allowed: &Lanes,
        ragged: &Lanes,
        land: &mut Land,
    ) {
        update!(land, |land, i| land.height_m[i] += basins.height_m[i] * allowed[i]);
        self.add_plains(allowed, ragged, land);
        update!(land, |land, i| {
            let Land { height_m, ejecta, plains, sand, rough, .. } = land;
            // Plains weaken craters, since a chance that varied would cut some in two.
            let share = allowed[i] * (1.0 - 0.55 * plains[i]) * (1.0 - 0.7 * sand[i]);
            height_m[i] += (rest.height_m[i] + pits.height_m[i] * rough[i]) * share;
            ejecta[i] = max(max(basins.bright[i], rest.bright[i]), pits.bright[i] * rough[i])
                * allowed[i]
                * (1.0 - sand[i]);
        });
    }

    fn add_plains(&self, allowed: &Lanes, ragged: &Lanes, land: &mut Land) {
        let (flood, relief_m) =
            (self.settings.geography.plains as f32, self.settings.geography.relief_m as f32);
        if flood > 0.0 {
            let level = -0.3 + 0.42 * flood;
            update!(land, |land, i| {
                let above = land.height_m[i] / relief_m - level;
                land.height_m[i] -= above * relief_m * 0.88 * ease(0.01, -0.04, above) * allowed[i];
                land.plains[i] = ease(0.02, -0.035, above + 0.04 * ragged[i]) * allowed[i];
            });
        }
    }

    /// Fills whatever uneroded ground is below the sea's level.
    fn flood(&self, land: &mut Land) {
        // The usual slope of a shore, to judge how far off the water is.
        const SHORE_SLOPE: f32 = 0.02;
        if self.settings.geography.sea > 0.0 {
            let level_m = self.sea_level_m;
            update!(land, |land, i| {
                let height_m = land.height_m[i] - level_m;
                (land.height_m[i], land.depth_m[i]) = (height_m, max(-height_m, 0.0));
                land.shore_m[i] = height_m / SHORE_SLOPE;
            });
        }
    }
}

impl Land {
    /// With no landforms. Those that a planet lacks stay like this.
    pub const BARE: Self = Self {
        height_m: ZERO,
        depth_m: ZERO,
        shore_m: ZERO,
        river: ZERO,
        valley: ZERO,
        rugged: ZERO,
        cliff: ZERO,
        rough: ZERO,
        province: ZERO,
        inland: ZERO,
        tone: ZERO,
        sand: ZERO,
        plains: ZERO,
        ejecta: ZERO,
        volcano: ZERO,
        breaks: Breaks::NONE,
    };

    fn add(&mut self, height_m: &Lanes, tone: &Lanes) {
        update!(self, |land, i| {
            land.height_m[i] += height_m[i];
            land.tone[i] += tone[i];
        });
    }

    fn add_bumps(&mut self, bumps_m: &Lanes, bank_m: &Lanes) {
        update!(self, |land, i| {
            let Self { height_m, depth_m, shore_m, valley, sand, cliff, rough, rugged, .. } = land;
            // Bumps stay out of the way of water, and sand buries them.
            let clear = ease(0.0, 14.0, min(shore_m[i].abs(), bank_m[i]));
            height_m[i] += bumps_m[i]
                * if depth_m[i] > 0.0 { 0.0 } else { clear }
                * rough[i]
                * (1.0 - 0.6 * valley[i])
                * (1.0 - 0.9 * sand[i])
                * (1.0 + 0.7 * cliff[i] + 1.2 * rugged[i]);
        });
    }
}
