//! Requests for a planet's or star's look: its values, maps and model.

use std::borrow::Cow;

use pcg_data::suggest;
use pcg_gen::{Address, Seed};
use pcg_surface::{Image, MapKind, Maps, Style, Surface, View};
use serde::Deserialize;
use serde_json::{Value, json};

use super::Answer;
use super::values::{JsonAddress, optional_text};
use crate::error::within;
use crate::limits::{MAX_MAP_WIDTH, MAX_REQUEST_BYTES};
use crate::ops::{AnyOverrides, AnyStyle, AnySurface, SurfaceOf, surface_style_from};
use crate::{Cancel, Error, Reply, Session};

const RINGS: &str = "rings";
/// How many rows are drawn between checks for cancelling.
const STRIP_ROWS: u32 = 32;

/// A body or star of the world, a typical planet of a blueprint, or a star made of overrides.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Subject {
    address: Option<JsonAddress>,
    blueprint: Option<String>,
    #[serde(default, deserialize_with = "optional_text")]
    seed: Option<String>,
    overrides: Option<Value>,
    #[serde(default)]
    pub at_days: f64,
}

impl Subject {
    pub fn from_json(of: &str) -> Result<Self, Error> {
        within("the size of `of` in bytes", of.len(), MAX_REQUEST_BYTES)?;
        serde_json::from_str(of)
            .map_err(|error| Error::bad_request(format!("bad surface: {error}")))
    }

    pub fn address(&self) -> Option<&Address> {
        self.address.as_ref().map(|JsonAddress(address)| address)
    }

    fn surface(&self, session: &Session) -> Result<AnySurface, Error> {
        self.style(session)?.surface(self.at_days)
    }

    pub fn planet_style(&self, session: &Session) -> Result<Style, Error> {
        self.style(session)?.into_planet(self.address())
    }

    fn style(&self, session: &Session) -> Result<AnyStyle, Error> {
        let mut overrides = AnyOverrides::default();
        if let Some(values) = &self.overrides {
            overrides.set_json(&values.to_string(), None);
        }
        let of = match (self.address(), &self.blueprint, self.seed.as_deref().map(Seed::from_text))
        {
            (Some(address), None, None) => SurfaceOf::Address(address),
            (None, Some(id), seed) => SurfaceOf::Blueprint(id, seed),
            (None, None, seed) if overrides.names_star_look() => SurfaceOf::Star(seed),
            _ => {
                return Err(Error::bad_request(
                    "`of` takes an `address`, or a `blueprint` and a `seed`",
                ));
            }
        };
        surface_style_from(&session.cache, &session.world(), of, &overrides)
    }
}

impl Session {
    /// The planet's or star's surface that a request's `of` describes, for drawing with no JSON.
    pub fn any_surface(&self, of: &str) -> Result<AnySurface, Error> {
        Subject::from_json(of)?.surface(self)
    }

    /// As [`any_surface`](Self::any_surface), for a planet or moon only.
    pub fn surface(&self, of: &str) -> Result<Surface, Error> {
        let subject = Subject::from_json(of)?;
        Ok(Surface::new(&subject.planet_style(self)?).at(subject.at_days))
    }
}

fn whole_globe(width: u32) -> Result<View, Error> {
    Ok(View::equirectangular(within("`width`", width, MAX_MAP_WIDTH)?)?)
}

fn draw(surface: &AnySurface, view: View, cancel: &Cancel) -> Result<Maps, Error> {
    let mut maps = surface.rows(view, 0..0);
    for top in (0..view.height()).step_by(STRIP_ROWS as usize) {
        cancel.check_at(f64::from(top) / f64::from(view.height()))?;
        maps.append(&surface.rows(view, top..top + STRIP_ROWS));
    }
    Ok(maps)
}

/// The kind of map that a name stands for, or `None` for the rings' strip.
fn kind(name: &str) -> Result<Option<MapKind>, Error> {
    let kind = MapKind::ALL.iter().copied().find(|kind| kind.name() == name);
    if kind.is_none() && name != RINGS {
        let remedy = suggest(name, MapKind::ALL.iter().map(|kind| kind.name()).chain([RINGS]));
        return Err(Error::bad_request(format!("there is no map `{name}`; {remedy}")));
    }
    Ok(kind)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Describe {
    of: Subject,
}

impl Describe {
    pub fn answer(&self, session: &Session) -> Answer {
        let surface = self.of.surface(session)?;
        let values: Value = serde_json::from_str(&surface.values()).map_err(Error::bad_request)?;
        let mut reply = json!({
            "values": values,
            "ring_radii": surface.ring_radii(),
            "height_range_m": surface.height_range_m(),
        });
        if let Some(shading) = surface.shading() {
            reply["shading"] = json!(shading);
        }
        Reply::of(&reply)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pixels {
    of: Subject,
    width: u32,
    maps: Vec<String>,
}

impl Pixels {
    pub fn answer(&self, session: &Session, cancel: &Cancel) -> Answer {
        within("the number of `maps`", self.maps.len(), MapKind::ALL.len() + 1)?;
        let kinds: Vec<_> = self.maps.iter().map(|name| kind(name)).collect::<Result<_, _>>()?;
        let (view, surface) = (whole_globe(self.width)?, self.of.surface(session)?);
        let (maps, mut bytes) = (draw(&surface, view, cancel)?, Vec::new());
        for kind in kinds {
            let image: Cow<'_, Image> = match kind {
                Some(kind) => Cow::Borrowed(maps.image(kind)),
                None => Cow::Owned(surface.rings(self.width)),
            };
            bytes.extend_from_slice(image.bytes());
        }
        Ok(Reply::raw(bytes))
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Map {
    of: Subject,
    width: u32,
    map: String,
}

impl Map {
    pub fn answer(&self, session: &Session, cancel: &Cancel) -> Answer {
        let (view, surface) = (whole_globe(self.width)?, self.of.surface(session)?);
        let file = match kind(&self.map)? {
            Some(kind) => draw(&surface, view, cancel)?.image(kind).to_png(),
            None => surface.rings(self.width).to_png(),
        };
        Ok(Reply::file("image/png", file.map_err(Error::bad_request)?))
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Model {
    of: Subject,
    width: u32,
}

impl Model {
    pub fn answer(&self, session: &Session, cancel: &Cancel) -> Answer {
        let (view, surface) = (whole_globe(self.width)?, self.of.surface(session)?);
        let file = surface.to_glb(&draw(&surface, view, cancel)?);
        Ok(Reply::file("model/gltf-binary", file.map_err(Error::bad_request)?))
    }
}
