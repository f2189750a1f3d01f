//! What a game can tune, and the limits of each value.

use std::ops::RangeInclusive;

use bevy::ecs::component::Mutable;
use bevy::prelude::*;

use crate::error::Errors;
use crate::frame::Days;

/// How much is made, and how finely. Changing it makes the sky, globes and ground again.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub struct Detail {
    /// How many of the nearest stars are entities: 1 to 100,000.
    pub stars: u32,
    /// The magnitude of the faintest far star in the sky: -30 to 9.
    pub sky_magnitude: f64,
    /// The pixels along a face of the skybox: 4 to 2,048.
    pub sky_size: u32,
    /// The width of the nearest globes' maps: 16 to 4,096.
    pub map_width: u32,
    /// A tile is split while it is nearer than this many of its widths: 0.1 to 4.
    pub tile_reach: f64,
    /// The vertices along a tile's side: 3 to 129.
    pub tile_vertices: u32,
    /// The pixels along a side of a tile's maps: 4 to 512.
    pub tile_pixels: u32,
    /// Tiles are not split once their vertices are this close: 0.1 m to 1,000 km.
    pub finest_cell_m: f64,
    /// How far a layer's rocks or plants reach, in that layer's spacings: 0, for none, to 100.
    pub prop_reach: f64,
}

impl Default for Detail {
    fn default() -> Self {
        Self {
            stars: 500,
            sky_magnitude: pcg_gen::SkyOptions::DEFAULT_MAGNITUDE,
            sky_size: 512,
            map_width: 2048,
            tile_reach: 1.5,
            tile_vertices: 33,
            tile_pixels: 128,
            finest_cell_m: 2.0,
            prop_reach: 24.0,
        }
    }
}

/// The most that one frame takes on. One thing that is over a limit has a frame to itself.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    /// The bytes of new meshes and images, which Bevy then sends to the GPU.
    pub bytes: usize,
    /// The entities that are spawned or despawned.
    pub entities: usize,
}

impl Default for Budget {
    fn default() -> Self {
        Self { bytes: 2 << 20, entities: 64 }
    }
}

/// How bright things are. The defaults suit Bevy's default exposure, near any sun.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub struct Lighting {
    /// The light of the brightest sun, as an eye that has adapted to it sees it.
    pub sunlight_lux: f32,
    /// The luminance of white in the night sky, in candelas to the square metre.
    pub sky_nits: f32,
    /// The ambient light where no sunlit air adds to it, in the same unit.
    pub ambient_nits: f32,
}

impl Default for Lighting {
    fn default() -> Self {
        Self { sunlight_lux: 8000.0, sky_nits: 500.0, ambient_nits: 15.0 }
    }
}

pub(crate) trait Limited: Resource<Mutability = Mutable> + Copy + Default {
    /// The name, value and range of each number.
    fn limits(&self) -> Vec<(&'static str, f64, RangeInclusive<f64>)>;
}

impl Limited for Detail {
    fn limits(&self) -> Vec<(&'static str, f64, RangeInclusive<f64>)> {
        vec![
            ("Detail::stars", self.stars.into(), 1.0..=1e5),
            ("Detail::sky_magnitude", self.sky_magnitude, -30.0..=9.0),
            ("Detail::sky_size", self.sky_size.into(), 4.0..=2048.0),
            ("Detail::map_width", self.map_width.into(), 16.0..=4096.0),
            ("Detail::tile_reach", self.tile_reach, 0.1..=4.0),
            ("Detail::tile_vertices", self.tile_vertices.into(), 3.0..=129.0),
            ("Detail::tile_pixels", self.tile_pixels.into(), 4.0..=512.0),
            ("Detail::finest_cell_m", self.finest_cell_m, 0.1..=1e6),
            ("Detail::prop_reach", self.prop_reach, 0.0..=100.0),
        ]
    }
}

impl Limited for Lighting {
    fn limits(&self) -> Vec<(&'static str, f64, RangeInclusive<f64>)> {
        vec![
            ("Lighting::sunlight_lux", self.sunlight_lux.into(), 0.0..=1e9),
            ("Lighting::sky_nits", self.sky_nits.into(), 0.0..=1e9),
            ("Lighting::ambient_nits", self.ambient_nits.into(), 0.0..=1e9),
        ]
    }
}

impl Limited for Days {
    fn limits(&self) -> Vec<(&'static str, f64, RangeInclusive<f64>)> {
        vec![("Days", self.0, -1e12..=1e12)]
    }
}

/// Reports values that are past their limits, and puts back the last good ones.
pub(crate) fn enforce_limits<R: Limited>(
    mut new: ResMut<R>,
    mut good: Local<R>,
    mut errors: Errors,
) {
    if !new.is_changed() {
        return;
    }
    let mut faults = new.limits();
    faults.retain(|(_, value, range)| !range.contains(value));
    for (name, value, range) in &faults {
        errors.report(format!(
            "`{name}` cannot be {value}; use {} to {}",
            range.start(),
            range.end()
        ));
    }
    if faults.is_empty() { *good = *new } else { *new = *good }
}
