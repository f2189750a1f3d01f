//! Records at any address, markets, descriptions and maps.

use std::io;

use pcg_gen::{Address, Entity, GalaxyMap, GalaxyPicture, Lane, Market, Object, Placement, World};

use pcg_surface::{Blueprints, Overrides, Pixels, PngStream, Surface};
use serde::Serialize;

use super::named_field;
use crate::parts::SURFACES;
use crate::{Code, Error};

/// The most markets that an error suggests.
const MOST_SUGGESTED: usize = 6;

/// Where an entity stands on the ground of its body.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Site {
    /// The latitude in degrees, north positive.
    pub lat: f64,
    /// The longitude in degrees, east positive.
    pub lon: f64,
    /// The height of the ground above sea level.
    pub height_m: f32,
    /// The kind of place.
    pub biome: &'static str,
}

/// The place of an entity that is on a surface. This makes its body's terrain, so it is slow.
///
/// For many on one body, make the terrain once and use [`Entity::site`].
pub fn site(world: &World, entity: &Entity<'_>) -> Result<Option<Site>, Error> {
    let (system, host) = (entity.host().system(), entity.host().as_record());
    let (Placement::Surface, Some(pcg_gen::Record::Body(body))) = (entity.place(), host) else {
        return Ok(None);
    };
    if !SURFACES.is_built {
        return Err(SURFACES.left_out());
    }
    let blueprints = Blueprints::new(world.tables_of(system.star.id))?;
    let style = body.surface_style(system.sun_of(body), &blueprints, &Overrides::new())?;
    let no_ground = || {
        let (address, host) = (entity.address(), body.address());
        Error::new(
            Code::NotFound,
            format!("{address} has no place: the look of {host} leaves no dry ground"),
        )
    };
    let terrain = Surface::new(&style).terrain().map_err(|_| no_ground())?;
    let point = entity.site(&terrain).ok_or_else(no_ground)?;
    let (lat, lon) = (point.direction.latitude_deg(), point.direction.longitude_deg());
    Ok(Some(Site { lat, lon, height_m: point.sample.height_m, biome: point.sample.biome.name() }))
}

/// The whole record of an object: with positions on a day if one is given, and an entity's [`site`].
pub fn record<'a>(
    world: &World,
    object: &'a Object<'a>,
    days: Option<f64>,
) -> Result<impl Serialize + use<'a>, Error> {
    #[derive(Serialize)]
    struct Whole<'a, Dated> {
        #[serde(flatten)]
        dated: Option<Dated>,
        #[serde(flatten)]
        undated: Option<&'a Object<'a>>,
        #[serde(flatten)]
        site: Option<Site>,
    }

    let site = object.as_entity().map(|entity| site(world, entity)).transpose()?.flatten();
    Ok(Whole {
        dated: days.map(|days| object.at(days)),
        undated: days.is_none().then_some(object),
        site,
    })
}

/// The market at an address on a day. Where there is none, the error lists those in its system.
pub fn market(world: &World, address: &Address, days: f64) -> Result<Market, Error> {
    if !days.is_finite() {
        return Err(Error::bad_request("a day must be a finite number"));
    }
    let (id, member) = world.resolve(address)?;
    let system = world.system(id)?;
    let object = system.object(member)?;
    object.market(days).ok_or_else(|| {
        let markets = system.objects().filter(|other| other.market(days).is_some());
        let others: Vec<String> =
            markets.take(MOST_SUGGESTED).map(|it| it.address().to_string()).collect();
        let hint = match (others.is_empty(), world.tables_of(id).contains(&["market"])) {
            (false, _) => format!("its system has markets at {}", others.join(", ")),
            (true, true) => "`pcg find market.open` lists some".to_owned(),
            (true, false) => "its tables have no `market` rows; try `--pack frontier`".to_owned(),
        };
        Error::new(Code::NotFound, format!("there is no market at {}; {hint}", object.address()))
    })
}

/// The description of whatever is at an address.
pub fn describe(world: &World, address: &Address) -> Result<String, Error> {
    let (id, member) = world.resolve(address)?;
    let system = world.system(id)?;
    let object = system.object(member)?;
    object.describe().ok_or_else(|| {
        let ids = object.phrase_ids();
        let reason = match ids.iter().find(|it| world.tables_of(id).contains(&["phrase", it])) {
            Some(phrase) => format!("no entry of `phrase.{phrase}` fits it"),
            None => {
                format!("its tables have no `phrase.{}`; add one, or try `--pack frontier`", ids[0])
            }
        };
        Error::new(Code::NotFound, format!("{} has no description: {reason}", object.address()))
    })
}

/// A PNG file of a [`GalaxyMap`], coloured by the field of this name if one is given.
pub fn galaxy_map(
    world: &World,
    picture: GalaxyPicture,
    color_by: Option<&str>,
    lanes: &[Lane],
) -> Result<Vec<u8>, Error> {
    let field = color_by.map(|name| named_field(world, name)).transpose()?;
    let map = GalaxyMap::new(picture).lanes(lanes);
    let pixels =
        color_by.zip(field.as_ref()).map_or(map, |(name, it)| map.color_by(name, it)).draw(world);
    let encode = || -> io::Result<Vec<u8>> {
        let mut png = PngStream::new(Vec::new(), [picture.size(); 2], Pixels::Rgb)?;
        png.write(&pixels)?;
        png.finish()
    };
    encode().map_err(Error::bad_request)
}
