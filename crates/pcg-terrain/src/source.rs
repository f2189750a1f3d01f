//! What is at a point of a planet, and the trait of whatever can say so.

use std::panic::RefUnwindSafe;
use std::sync::Arc;

use pcg_core::Seed;

use crate::{Biome, Climate, Direction, Material, Water};

/// What is at one point. Start from [`Sample::default`], which is dry grey dust at a height of 0.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sample {
    /// The height of the ground, or of the bed under water, above the planet's radius.
    pub height_m: f32,
    /// The depth of the water over it: 0 exactly where it is [`Water::Dry`].
    pub water_depth_m: f32,
    /// The weather at the surface.
    pub climate: Climate,
    /// The kind of place.
    pub biome: Biome,
    /// What the ground is made of.
    pub material: Material,
    /// The kind of water.
    pub water: Water,
    /// How strongly a river shows: 255 in one, and less near one that is narrower than the spacing
    /// of the samples. Rivers too small for that spacing give 0.
    pub river: u8,
    /// The unlit colour from above, water included, in sRGB.
    pub color: [u8; 3],
    /// The light of lava and cities, in sRGB.
    pub emission: [u8; 3],
    /// From 0, a mirror, to 255, matt.
    pub roughness: u8,
}

impl Default for Sample {
    fn default() -> Self {
        Self {
            height_m: 0.0,
            water_depth_m: 0.0,
            climate: Climate::default(),
            biome: Biome::Barren,
            material: Material::Regolith,
            water: Water::Dry,
            river: 0,
            color: [128; 3],
            emission: [0; 3],
            roughness: 230,
        }
    }
}

impl Sample {
    /// The [`emission`](Self::emission) that shows by day: that of lava, and not of cities.
    #[must_use]
    pub fn glow(&self) -> [u8; 3] {
        let is_hot = matches!(
            (self.biome, self.material),
            (Biome::Lava, _) | (Biome::Barren | Biome::Mountain, Material::Rock)
        );
        if is_hot { self.emission } else { [0; 3] }
    }

    /// The height of what is seen from above: the ground, or the surface of its water.
    #[must_use]
    #[inline]
    pub fn surface_m(&self) -> f32 {
        self.height_m + self.water_depth_m
    }
}

/// The ground of a sphere. Implement it to get tiles, meshes and the rest for heights of your own.
pub trait Source: Send + Sync + RefUnwindSafe {
    /// The radius that heights are measured from. It must be positive.
    fn radius_m(&self) -> f64;

    /// What fixes the places of scattered objects.
    fn seed(&self) -> Seed;

    /// The lowest and highest that any height can be.
    fn height_range_m(&self) -> [f32; 2];

    /// Appends what is in each direction, without the detail that samples `spacing_m` apart cannot
    /// show. A spacing of 0 keeps all of it.
    ///
    /// A sample must depend on its own direction and the spacing alone: tiles rely on that to share
    /// their edges. Directions that are near each other in the list are usually near on the ground.
    fn sample(&self, directions: &[Direction], spacing_m: f64, samples: &mut Vec<Sample>);
}

impl<S: Source> Source for Arc<S> {
    fn radius_m(&self) -> f64 {
        S::radius_m(self)
    }

    fn seed(&self) -> Seed {
        S::seed(self)
    }

    fn height_range_m(&self) -> [f32; 2] {
        S::height_range_m(self)
    }

    fn sample(&self, directions: &[Direction], spacing_m: f64, samples: &mut Vec<Sample>) {
        S::sample(self, directions, spacing_m, samples);
    }
}
