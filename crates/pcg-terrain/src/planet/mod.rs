//! A whole planet's ground, from its settings and a seed.
//!
//! `plan` decides the shore, the rivers and the climate once. A sample then takes its height from
//! `drainage` and `relief`, its weather and plants from `cover`, and its colour from `paint`.

mod atlas;
mod block;
mod chart;
mod continents;
mod cover;
mod drainage;
mod landforms;
mod lattice;
mod paint;
mod places;
mod plan;
mod relief;
mod settings;
mod shapes;
mod spectrum;
mod survey;
mod weather;

use std::fmt;

use pcg_core::Seed;

pub use block::Positions;
pub use chart::Chart;
pub use landforms::Landforms;
pub use settings::{Geography, Key, Palette, Settings};

use crate::lanes::{LANES, Lanes, ZERO, max, min, packed};
use crate::{Biome, Climate, Direction, Error, Material, Sample, Source, Water, lanes, update};
use atlas::Regional;
use block::{Block, arrange};
use cover::{Cover, Covering};
use paint::{Paint, Painter};
use plan::Plan;
use relief::{Land, Relief, Room};
use spectrum::{Octaves, Spectrum};
use survey::Survey;

/// The most blocks that are drained at once, which bounds the memory in use.
const BATCH: usize = 1024;

/// The most that the relief counts for, as a share of the radius. A small moon would be all cliffs.
const MOST_RELIEF: f64 = 0.06;

/// A planet with rivers, craters, dunes, lava and ice, and the climate that goes with them.
///
/// An eroded planet keeps up to 96 MB of the valleys that it has worked out, to save time only.
pub struct Planet {
    seed: Seed,
    settings: Settings,
    spectrum: Spectrum,
    plan: Plan,
    relief: Relief,
    covering: Covering,
    painter: Painter,
    range_m: [f32; 2],
}

/// All but the colours of a block of points.
struct Ground {
    block: Block,
    octaves: Octaves,
    regional: Regional<Lanes>,
    land: Land,
    cover: Cover,
}

/// What maps show of a block of points.
pub struct Seen {
    /// As [`Sample::height_m`].
    pub height_m: Lanes,
    /// As [`Sample::surface_m`].
    pub surface_m: Lanes,
    /// The bytes of the colour and then the roughness, the first lowest.
    pub color: [u32; LANES],
    /// The same for the emission.
    pub emission: [u32; LANES],
}

impl Planet {
    /// Plans a planet. It is an error if a setting is outside its limits.
    pub fn new(seed: Seed, settings: &Settings) -> Result<Self, Error> {
        settings.check()?;
        let mut settings = settings.clone();
        settings.geography.relief_m =
            settings.geography.relief_m.min(MOST_RELIEF * settings.radius_m());
        let settings = &settings;
        let parts = seed.child("planet");
        let spectrum = Spectrum::new(parts.child("spectrum"), settings.radius_m());
        let mut relief = Relief::new(parts, settings, &spectrum);
        let mut planet = Self {
            seed,
            settings: settings.clone(),
            plan: plan::plan(parts, settings, &spectrum, &mut relief),
            relief,
            covering: Covering::new(settings, &spectrum),
            painter: Painter::new(parts, settings, &spectrum),
            spectrum,
            range_m: [f32::MIN, f32::MAX],
        };
        planet.calibrate();
        Ok(planet)
    }

    /// Sets the levels at which the sea and the ice have their shares, and the mean temperature.
    fn calibrate(&mut self) {
        let survey = Survey::new(plan::COARSE, self.settings.radius_m());
        let Geography { sea, ice, relief_m, .. } = self.settings.geography;
        let measure = |planet: &Self| {
            let mut fields = [const { Vec::new() }; 5];
            planet.visit(
                &survey.directions,
                survey.cell_m / 8.0,
                |Ground { land, cover, .. }, count| {
                    let all = [
                        &land.height_m,
                        &land.depth_m,
                        &cover.temperature_k,
                        &cover.chill_k,
                        &cover.dirt,
                    ];
                    fields
                        .iter_mut()
                        .zip(all)
                        .for_each(|(field, values)| field.extend_from_slice(&values[..count]));
                },
            );
            fields
        };
        let mut fields = measure(self);
        if self.plan.drainage.is_none() && sea > 0.0 {
            // The sea's level moves the ice, which gathers on high ground, and that moves the sea.
            for _ in 0..if ice > 0.0 { 2 } else { 1 } {
                let [heights_m, _, _, chill_k, _] = &fields;
                let ice_k = survey.threshold(chill_k, ice.min(0.98), |_| true);
                self.relief.sea_level_m +=
                    survey.threshold(heights_m, sea / (1.0 - ice).max(1e-9), |cell| {
                        chill_k[cell] >= ice_k
                    });
                fields = measure(self);
            }
        }
        let [heights_m, depths_m, temperatures_k, chill_k, dirt] = &fields;
        let change_k = self.settings.temperature_k as f32 - survey.mean(temperatures_k);
        self.plan.atlas.warm(change_k);
        let ice_k = survey.threshold(chill_k, ice, |_| true);
        self.covering.ice_k = if ice > 0.0 { ice_k + change_k } else { f32::MIN };
        let crust = self.settings.landforms.crust_ice;
        if crust > ice {
            let is_open = |cell: usize| depths_m[cell] == 0.0 && chill_k[cell] >= ice_k;
            self.covering.clean =
                survey.threshold(dirt, (crust - ice) / (1.0 - ice - sea).max(1e-9), is_open);
            // Whatever is not ice has the colours of the patches.
            self.painter.patch_edge = self.painter.patch_edge.min(self.covering.clean);
        }
        // The survey misses the very highest and lowest points.
        let [lowest, highest] =
            [1e-9, 1.0 - 1e-9].map(|share| survey.threshold(heights_m, share, |_| true));
        let margin_m = 0.3 * relief_m as f32 + 0.5 * (highest - lowest) + 500.0;
        let floor_m = -0.9 * self.settings.radius_m() as f32;
        self.range_m = [(lowest - 0.7 * margin_m).max(floor_m), (highest + margin_m).max(0.0)];
    }

    /// Also tells `visit` how many of each block's lanes are in use.
    fn visit(
        &self,
        directions: &[Direction],
        spacing_m: f64,
        mut visit: impl FnMut(&Ground, usize),
    ) {
        let of_block = |at: usize| &directions[at * LANES..directions.len().min((at + 1) * LANES)];
        self.visit_blocks(
            directions.len(),
            &mut |at, positions| arrange(of_block(at), positions),
            spacing_m,
            &mut |at, ground| visit(ground, of_block(at).len()),
        );
    }

    /// Works out `count` points, which `place` gives by the number of their block.
    fn visit_blocks(
        &self,
        count: usize,
        place: &mut dyn FnMut(usize, &mut Positions),
        spacing_m: f64,
        visit: &mut dyn FnMut(usize, &Ground),
    ) {
        let radius_m = self.settings.radius_m();
        let block = Block::new(spacing_m, radius_m);
        let (octaves, room) = (self.spectrum.octaves(&block), &mut Room::new(&block));
        let ground = &mut Ground {
            block,
            octaves,
            regional: Regional::ZERO,
            land: Land::BARE,
            cover: Cover::BARE,
        };
        for first in (0..count.div_ceil(LANES)).step_by(BATCH) {
            let count = (count - first * LANES).min(BATCH * LANES);
            let place = &mut |at: usize, positions: &mut Positions| place(first + at, positions);
            let drainage = self.plan.drainage.as_ref();
            let drained =
                drainage.map(|drainage| drainage.sample_blocks(count, place, spacing_m, radius_m));
            for at in 0..count.div_ceil(LANES) {
                let Ground { block, octaves, regional, land, cover } = ground;
                place(at, &mut block.exact);
                block.settle();
                self.spectrum.sample(block, octaves);
                self.plan.atlas.sample(block, &mut room.places, regional);
                let drained = drained.as_ref().map(|drained| &drained[at]);
                self.relief.sample(block, octaves, regional, drained, room, land);
                self.covering.sample(block, octaves, regional, land, cover);
                visit(first + at, ground);
            }
        }
    }

    /// The part of [`Source::sample`] that maps need, for `pcg-surface`. `place` gives the points of
    /// each block by its number, and may be asked twice. Each patch of them should be close together.
    #[doc(hidden)]
    pub fn look(
        &self,
        blocks: usize,
        place: &mut dyn FnMut(usize, &mut Positions),
        spacing_m: f64,
        see: &mut dyn FnMut(usize, &Seen),
    ) {
        let (paint, [lowest, highest]) = (&mut { Paint::BLACK }, self.range_m);
        let seen =
            &mut Seen { height_m: ZERO, surface_m: ZERO, color: [0; LANES], emission: [0; LANES] };
        self.visit_blocks(blocks * LANES, place, spacing_m, &mut |at, ground| {
            let Ground { block, octaves, land, cover, .. } = ground;
            self.painter.paint(block, octaves, land, cover, paint);
            update!(seen, |seen, i| {
                seen.height_m[i] = min(max(land.height_m[i], lowest), highest) + 0.0;
                seen.surface_m[i] = seen.height_m[i] + land.depth_m[i];
                seen.color[i] = packed(&paint.color, paint.roughness[i], i);
                seen.emission[i] = packed(&paint.emission, 0.0, i);
            });
            see(at, seen);
        });
    }
}

impl Source for Planet {
    fn radius_m(&self) -> f64 {
        self.settings.radius_m()
    }

    fn seed(&self) -> Seed {
        self.seed
    }

    fn height_range_m(&self) -> [f32; 2] {
        self.range_m
    }

    fn sample(&self, directions: &[Direction], spacing_m: f64, samples: &mut Vec<Sample>) {
        let (has_weather, [lowest, highest]) = (self.settings.has_weather(), self.range_m);
        samples.reserve(directions.len());
        let paint = &mut { Paint::BLACK };
        self.visit(
            directions,
            spacing_m,
            |Ground { block, octaves, regional, land, cover }, count| {
                self.painter.paint(block, octaves, land, cover, paint);
                let kinds = self.covering.kinds(land, cover);
                let rivers = lanes!(|i| if land.shore_m[i] < 0.0 {
                    0.0
                } else if land.depth_m[i] > 0.0 {
                    1.0
                } else {
                    min(land.river[i], 0.99)
                });
                let colors = lanes!(|i| packed(&paint.color, paint.roughness[i], i));
                let lights = lanes!(|i| packed(&paint.emission, rivers[i], i));
                samples.extend((0..count.min(LANES)).map(|i| {
                    let [biome, material, water, _] = kinds[i].to_le_bytes().map(usize::from);
                    let ([color @ .., roughness], [emission @ .., river]) =
                        (colors[i].to_le_bytes(), lights[i].to_le_bytes());
                    // The ice's share is given, so it may reach where the air alone would melt it.
                    let is_ice = matches!(Biome::ALL[biome], Biome::Ice | Biome::SeaIce);
                    let warmest_k = if is_ice { crate::climate::FREEZING_K } else { f32::MAX };
                    Sample {
                        height_m: min(max(land.height_m[i], lowest), highest) + 0.0,
                        water_depth_m: land.depth_m[i] + 0.0,
                        climate: Climate {
                            temperature_k: min(cover.temperature_k[i], warmest_k),
                            swing_k: regional.swing_k[i],
                            rain_mm: cover.rain_mm[i],
                            summer_rain: regional.summer_rain[i],
                            has_weather,
                        },
                        biome: Biome::ALL[biome],
                        material: Material::ALL[material],
                        water: Water::ALL[water],
                        river,
                        color,
                        emission,
                        roughness,
                    }
                }));
            },
        );
    }
}

impl fmt::Debug for Planet {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Planet")
            .field("seed", &self.seed)
            .field("settings", &self.settings)
            .finish_non_exhaustive()
    }
}
