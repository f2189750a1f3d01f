//! The look of a planet, moon or star.

use std::io;
use std::ops::Range;

use pcg_data::{Problem, Problems};
use pcg_gen::{Address, Record, Seed, World};
use pcg_surface::{
    Image, Maps, Overrides, StarFacts, StarOverrides, StarShading, StarStyle, StarSurface, Style,
    Surface, View,
};
use serde_json::Value;

use crate::Error;
use crate::cache::TableCache;

/// Whose surface is wanted.
#[derive(Clone, Copy, Debug)]
pub enum SurfaceOf<'a> {
    /// A planet, moon or star of the world.
    Address(&'a Address),
    /// A typical planet of a blueprint. Unless a seed is given, it has the blueprint's own, or else
    /// the world's.
    Blueprint(&'a str, Option<Seed>),
    /// A star that has the Sun's facts, except where overrides give others.
    Star(Option<Seed>),
}

/// Overrides that are read before it is known whether they are for a planet or a star.
///
/// The two have different keys, so a mistake is reported only by [`surface_style`].
#[derive(Clone, Debug)]
pub struct AnyOverrides {
    planet: Result<Overrides, Error>,
    star: Result<StarOverrides, Error>,
    names_star_look: bool,
}

impl Default for AnyOverrides {
    fn default() -> Self {
        let (planet, star) = (Ok(Overrides::new()), Ok(StarOverrides::new()));
        Self { planet, star, names_star_look: false }
    }
}

impl AnyOverrides {
    /// Adds one `key=value`.
    pub fn set(&mut self, assignment: &str) {
        let key = assignment.split('=').next().map(str::trim);
        self.names_star_look |= key == Some(StarOverrides::LOOK_KEY);
        change(&mut self.planet, |planet| Ok(planet.set(assignment)?));
        change(&mut self.star, |star| Ok(star.set(assignment)?));
    }

    /// Adds every key of a JSON object. Its mistakes begin with the name of its `file`.
    pub fn set_json(&mut self, json: &str, file: Option<&str>) {
        self.names_star_look |= serde_json::from_str::<Value>(json)
            .is_ok_and(|object| object.get(StarOverrides::LOOK_KEY).is_some());
        let refusal = |problems: Problems| match file {
            Some(name) => Error::bad_request(format!("{name}: {problems}")),
            None => Error::bad_request(problems),
        };
        change(&mut self.planet, |planet| planet.set_json(json).map_err(refusal));
        change(&mut self.star, |star| star.set_json(json).map_err(refusal));
    }

    /// Whether they name a row of the `star_look` table, as a star's own values do.
    pub fn names_star_look(&self) -> bool {
        self.names_star_look
    }

    /// What they describe with no address: a star if they name a look, or else their blueprint.
    pub fn subject(&self) -> Result<Option<SurfaceOf<'_>>, Error> {
        if self.names_star_look {
            return Ok(Some(SurfaceOf::Star(self.star()?.seed())));
        }
        let planet = self.planet()?;
        Ok(planet.blueprint().map(|id| SurfaceOf::Blueprint(id, planet.seed())))
    }

    fn planet(&self) -> Result<&Overrides, Error> {
        self.planet.as_ref().map_err(Error::clone)
    }

    fn star(&self) -> Result<&StarOverrides, Error> {
        self.star.as_ref().map_err(Error::clone)
    }
}

/// Keeps the first mistake.
fn change<T>(overrides: &mut Result<T, Error>, set: impl FnOnce(&mut T) -> Result<(), Error>) {
    if let Ok(Err(error)) = overrides.as_mut().map(set) {
        *overrides = Err(error);
    }
}

/// Every value of a planet's or a star's surface.
#[derive(Clone, Debug, PartialEq)]
pub enum AnyStyle {
    /// A planet's or moon's.
    Planet(Box<Style>),
    /// A star's.
    Star(Box<StarStyle>),
}

/// The style of a planet, moon or star.
///
/// A system that was kept through a patch has the looks that it was kept with.
pub fn surface_style(
    world: &World,
    of: SurfaceOf<'_>,
    overrides: &AnyOverrides,
) -> Result<AnyStyle, Error> {
    surface_style_from(&TableCache::default(), world, of, overrides)
}

pub(crate) fn surface_style_from(
    cache: &TableCache,
    world: &World,
    of: SurfaceOf<'_>,
    overrides: &AnyOverrides,
) -> Result<AnyStyle, Error> {
    let planet = |style| AnyStyle::Planet(Box::new(style));
    let star = |style| AnyStyle::Star(Box::new(style));
    Ok(match of {
        SurfaceOf::Address(address) => {
            let (id, member) = world.resolve(address)?;
            let (system, tables) = (world.system(id)?, world.tables_of(id));
            let record = match system.get(member)? {
                Record::Body(body) => {
                    let (blueprints, overrides) =
                        (cache.blueprints(world, tables)?, overrides.planet()?);
                    return Ok(planet(body.surface_style(
                        system.sun_of(body),
                        &blueprints,
                        overrides,
                    )?));
                }
                Record::System(system) => &system.star,
                Record::Star(companion) => companion,
            };
            let looks = cache.star_looks(world, tables)?;
            star(record.surface_style(&looks, overrides.star()?)?)
        }
        SurfaceOf::Blueprint(id, seed) => {
            let overrides = overrides.planet()?;
            let blueprints = cache.blueprints(world, world.tables())?;
            let own_seed = blueprints.typical_seed(overrides.blueprint().unwrap_or(id));
            let seed = overrides.seed().or(seed).or(own_seed).unwrap_or(world.seed());
            planet(blueprints.typical_style(id, seed, overrides)?)
        }
        SurfaceOf::Star(seed) => {
            let mut facts = StarFacts::default();
            facts.seed = seed.unwrap_or(world.seed());
            star(cache.star_looks(world, world.tables())?.style(&facts, overrides.star()?)?)
        }
    })
}

impl AnyStyle {
    /// The style, if it is a planet's or moon's. `address` is the one that it came from.
    pub fn into_planet(self, address: Option<&Address>) -> Result<Style, Error> {
        let Self::Planet(style) = self else {
            let name = address.map_or_else(|| "this".to_owned(), Address::to_string);
            let message = format!("{name} is a star, with no ground; give a planet or moon");
            return Err(Error::bad_request(message));
        };
        Ok(*style)
    }

    /// Its surface on a day. A star's never changes, so it takes only day 0.
    pub fn surface(&self, at_days: f64) -> Result<AnySurface, Error> {
        match self {
            Self::Planet(style) => {
                Ok(AnySurface::Planet(Box::new(Surface::new(style).at(at_days))))
            }
            Self::Star(_) if at_days != 0.0 => Err(Error::bad_request(
                "a star's surface is the same on every day; leave the day out, or set its `seed`",
            )),
            Self::Star(style) => Ok(AnySurface::Star(Box::new(StarSurface::new(style)))),
        }
    }
}

/// A planet's or a star's surface. Both have the same maps, laid out in the same way.
#[derive(Debug)]
pub enum AnySurface {
    /// A planet's or moon's.
    Planet(Box<Surface>),
    /// A star's.
    Star(Box<StarSurface>),
}

/// Runs the same code on either kind of surface.
macro_rules! either {
    ($any:expr, $surface:ident => $call:expr) => {
        match $any {
            AnySurface::Planet($surface) => $call,
            AnySurface::Star($surface) => $call,
        }
    };
}

impl AnySurface {
    /// Its style as JSON, which gives the same surface again as overrides.
    pub fn values(&self) -> String {
        either!(self, surface => surface.style().to_json())
    }

    /// As [`Surface::rows`].
    pub fn rows(&self, view: View, rows: Range<u32>) -> Maps {
        either!(self, surface => surface.rows(view, rows))
    }

    /// The strip of a planet's rings or a black hole's disc.
    pub fn rings(&self, width: u32) -> Image {
        either!(self, surface => surface.rings(width))
    }

    /// The edges of that strip, in the globe's radii.
    pub fn ring_radii(&self) -> Option<[f64; 2]> {
        either!(self, surface => surface.ring_radii())
    }

    /// The globe as seen from space.
    pub fn preview(&self, size: u32) -> Result<Image, Problem> {
        either!(self, surface => surface.preview(size))
    }

    /// As [`Surface::to_glb`].
    pub fn to_glb(&self, maps: &Maps) -> io::Result<Vec<u8>> {
        either!(self, surface => surface.to_glb(maps))
    }

    /// The heights at the two ends of the height map. A star is smooth.
    pub fn height_range_m(&self) -> [f32; 2] {
        match self {
            Self::Planet(planet) => planet.height_range_m(),
            Self::Star(_) => [0.0; 2],
        }
    }

    /// What a shader needs beside a star's maps.
    pub fn shading(&self) -> Option<StarShading> {
        match self {
            Self::Planet(_) => None,
            Self::Star(star) => Some(star.shading()),
        }
    }
}
