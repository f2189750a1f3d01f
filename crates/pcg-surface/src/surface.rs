//! One planet's surface, ready to be sampled.

use std::fmt;
use std::sync::{Arc, OnceLock};

use pcg_data::Problem;
use pcg_terrain::{Chart, Direction, Planet, Source, Terrain};

use crate::field::lanes::{LANES, Points};
use crate::field::{Clouds, Giant, NoiseGround, Solid, Survey, Weather};
use crate::{Biome, Style, View};

/// Which way the green of a normal map points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum NormalConvention {
    /// Up the image: glTF, Godot, Unity, Blender and Bevy.
    #[default]
    OpenGl,
    /// Down the image: Unreal.
    DirectX,
}

/// The ground at one point.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ground {
    /// The height above sea level, or above the edge of the basins on a dry world.
    pub height_m: f32,
    /// What covers it.
    pub biome: Biome,
}

pub(crate) enum Body {
    Solid(Arc<Solid>),
    Planet(Arc<Planet>),
    Giant(Box<Giant>),
}

/// A planet's surface. Threads can share it.
///
/// Making one takes a few milliseconds, or some tens of them if it has valleys to plan.
pub struct Surface {
    style: Style,
    pub(crate) body: Body,
    pub(crate) clouds: Option<Clouds>,
    pub(crate) weather: Weather,
    /// A giant's winds in this weather, once a map has needed them.
    pub(crate) winds: OnceLock<Chart>,
    pub(crate) convention: NormalConvention,
}

impl Surface {
    /// The surface that a style describes, at time 0.
    #[must_use]
    pub fn new(style: &Style) -> Self {
        let (seed, survey) = (style.facts.seed.child("surface"), Survey::new());
        let body = if style.values.bands >= 1.0 {
            Body::Giant(Box::new(Giant::new(seed.child("giant"), style)))
        } else if let Some(settings) = style.settings() {
            let planet = Planet::new(style.facts.seed, &settings);
            Body::Planet(Arc::new(planet.expect("a style's values are within their limits")))
        } else {
            Body::Solid(Arc::new(Solid::new(seed.child("solid"), style, &survey)))
        };
        let clouds =
            (style.values.clouds > 0.0).then(|| Clouds::new(seed.child("clouds"), style, &survey));
        let (weather, winds, convention) = Default::default();
        Self { style: style.clone(), body, clouds, weather, winds, convention }
    }

    /// The same surface at another time. Clouds, and a giant's bands, move; the ground does not.
    ///
    /// A time that is not finite counts as 0.
    #[must_use]
    pub fn at(self, days: f64) -> Self {
        let days = if days.is_finite() { days.clamp(-1e12, 1e12) } else { 0.0 };
        let weather = Weather::new(days, self.style.values.wind_deg_day);
        Self { weather, winds: OnceLock::new(), ..self }
    }

    /// The same surface with its normal maps in another convention.
    #[must_use]
    pub fn with_normals(self, convention: NormalConvention) -> Self {
        Self { convention, ..self }
    }

    /// What the surface was made from.
    #[must_use]
    pub fn style(&self) -> &Style {
        &self.style
    }

    /// The ground as an engine needs it: tiles, meshes, points and scattered objects. A giant has none.
    ///
    /// It costs next to nothing, shares this surface's memory, and may outlive it.
    pub fn terrain(&self) -> Result<Terrain, Problem> {
        let terrain = match &self.body {
            Body::Solid(solid) => Terrain::new(NoiseGround::new(solid.clone(), &self.style)),
            Body::Planet(planet) => Terrain::new(planet.clone()),
            Body::Giant(_) => {
                let message = format!("a `{}` planet has no ground", self.style.blueprint);
                return Err(Problem::new(message, "choose a solid planet, or a moon"));
            }
        };
        Ok(terrain.with_scatter(self.style.scatter.on(&self.style)))
    }

    /// The heights that 0 and 65,535 stand for in the height map of any view.
    #[must_use]
    pub fn height_range_m(&self) -> [f32; 2] {
        self.limits().map(|limit| limit * self.style.values.relief_m as f32)
    }

    /// The ground in a direction from the planet's centre, with all of its detail.
    #[must_use]
    pub fn ground(&self, direction: [f64; 3]) -> Ground {
        self.grounds(&[direction])[0]
    }

    /// [`ground`](Self::ground) for many directions, many times faster.
    ///
    /// A direction may have any length. One that is zero or not finite counts as the north pole.
    #[must_use]
    pub fn grounds(&self, directions: &[[f64; 3]]) -> Vec<Ground> {
        if let Body::Planet(planet) = &self.body {
            let direction =
                |vector: &[f64; 3]| Direction::new(unit_length(*vector)).expect("it has length 1");
            let (directions, mut samples) =
                (Vec::from_iter(directions.iter().map(direction)), Vec::new());
            planet.sample(&directions, 0.0, &mut samples);
            return samples
                .iter()
                .map(|sample| Ground { height_m: sample.height_m, biome: sample.biome })
                .collect();
        }
        let mut grounds = Vec::with_capacity(directions.len());
        for block in directions.chunks(LANES) {
            let block: Vec<[f64; 3]> = block.iter().copied().map(unit_length).collect();
            let points = Points::from_directions(&block, 0.0);
            let (heights, biomes) = match &self.body {
                Body::Solid(solid) => solid.ground_at(&points),
                Body::Giant(giant) => {
                    (giant.texels(&points, self.weather, None).height, [Biome::Gas; LANES])
                }
                Body::Planet(_) => unreachable!("a planet is sampled all at once"),
            };
            let relief = self.style.values.relief_m as f32;
            let ground = |at: usize| Ground { height_m: heights[at] * relief, biome: biomes[at] };
            grounds.extend((0..block.len()).map(ground));
        }
        grounds
    }

    /// How many times steeper than the real ground a view's normal map is.
    ///
    /// Real mountains are too low to see from orbit. Close up, this falls to 1.
    #[must_use]
    pub fn exaggeration(&self, view: View) -> f64 {
        self.slope_scale(view) / self.true_slope_scale()
    }

    /// The height of one unit of relief in a view's normal map, in planet radii.
    pub(crate) fn slope_scale(&self, view: View) -> f64 {
        const ORBITAL_SPACING: f64 = 3e-3;
        let (real, drawn) = (self.true_slope_scale(), self.style.values.bump);
        real + (drawn - real) * (view.spacing() / ORBITAL_SPACING).sqrt().min(1.0)
    }

    fn true_slope_scale(&self) -> f64 {
        self.style.values.relief_m / (self.style.facts.radius_km * 1000.0)
    }

    pub(crate) fn limits(&self) -> [f32; 2] {
        match &self.body {
            Body::Solid(solid) => solid.terrain.limits,
            Body::Planet(planet) => {
                planet.height_range_m().map(|limit| limit / self.style.values.relief_m as f32)
            }
            Body::Giant(_) => [-0.5, 0.5],
        }
    }
}

impl fmt::Debug for Surface {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Surface").field("style", &self.style).finish_non_exhaustive()
    }
}

fn unit_length(direction: [f64; 3]) -> [f64; 3] {
    let longest = direction.iter().fold(0.0, |longest, part| part.abs().max(longest));
    let [x, y, z] = direction.map(|part| part / longest);
    let length = (x * x + y * y + z * z).sqrt();
    if length.is_finite() { [x, y, z].map(|part| part / length) } else { [0.0, 1.0, 0.0] }
}
