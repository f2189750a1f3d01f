//! Requests about a sky.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use pcg_gen::{Sky, SkyOptions, SkyPicture, SkyProjection, SkySearch, World};
use serde::Deserialize;
use serde_json::json;

use super::values::optional_count;
use super::{Answer, parse};
use crate::error::within;
use crate::limits::{MAX_RECORDS, MAX_SKY_PIXELS, MAX_SKY_SIZE};
use crate::ops::{self, Location, NebulaRecord, SkyBodyRecord, SkyFile, SkyFormat, SkyStarRecord};
use crate::{Cancel, Error, Reply, Session};

/// The work between checks for cancelling: of a search, and in rows of a picture.
const STRIDE: u64 = 1000;
const STRIP: u32 = 64;

/// A request about a sky that is described with it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ask {
    of: Viewer,
    ask: Question,
}

impl Ask {
    pub fn answer(self, world: &World, cancel: &Cancel) -> Answer {
        self.ask.answer(&self.of.open(world)?, cancel)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Viewer {
    place: Location,
    magnitude: Option<f64>,
    radius_ly: Option<f64>,
    dust: Option<bool>,
    lat: Option<f64>,
    lon: Option<f64>,
    at_days: Option<f64>,
}

impl Viewer {
    fn open(self, world: &World) -> Result<OpenSky, Error> {
        let mut options = SkyOptions::from(self.place)
            .magnitude(self.magnitude.unwrap_or(SkyOptions::DEFAULT_MAGNITUDE))
            .dust(self.dust.unwrap_or(true));
        options = self.radius_ly.into_iter().fold(options, SkyOptions::radius_ly);
        options = self.at_days.into_iter().fold(options, SkyOptions::at_days);
        match (self.lat, self.lon) {
            (Some(lat), Some(lon)) => options = options.on_ground(lat, lon),
            (None, None) => {}
            _ => return Err(Error::bad_request("give both `lat` and `lon`, or neither")),
        }
        let search = Mutex::new(Some(SkySearch::new(world, &options)?));
        Ok(OpenSky { search, sky: OnceLock::new(), last_picture: Mutex::default() })
    }
}

impl Session {
    /// Starts on the sky that a request's `of` describes. Later edits do not change it.
    pub fn sky(&self, of: &str) -> Result<OpenSky, Error> {
        parse::<Viewer>(of)?.open(&self.world())
    }
}

/// A sky that is found a little at a time, and then answers [questions](crate#skies).
pub struct OpenSky {
    search: Mutex<Option<SkySearch>>,
    sky: OnceLock<Sky>,
    /// A game asks for one picture's rows over many frames.
    last_picture: Mutex<Option<(Framing, Arc<SkyPicture>)>>,
}

#[derive(Clone, Copy, PartialEq)]
struct Framing {
    size: u32,
    is_cube: bool,
    stops: f64,
}

impl OpenSky {
    /// Works as [`SkySearch::advance`] does, and gives the share that is done: 1 only at the end.
    pub fn advance(&self, budget: u64) -> Result<f64, Error> {
        let mut slot = self.search.lock().unwrap_or_else(PoisonError::into_inner);
        let Some(search) = slot.as_mut() else { return Ok(1.0) };
        if !search.advance(budget)? {
            return Ok(search.progress());
        }
        if let Some(sky) = slot.take().map(SkySearch::finish).transpose()? {
            self.sky.get_or_init(|| sky);
        }
        Ok(1.0)
    }

    /// Does whatever is left of the search. If that is cancelled, the next call goes on from there.
    pub fn finished(&self, cancel: &Cancel) -> Result<&Sky, Error> {
        let mut progress = 0.0;
        loop {
            if let Some(sky) = self.sky.get() {
                return Ok(sky);
            }
            cancel.check_at(progress)?;
            progress = self.advance(STRIDE)?;
        }
    }

    /// Answers one question.
    pub fn call(&self, question: &str, cancel: &Cancel) -> Result<Reply, Error> {
        parse::<Question>(question)?.answer(self, cancel)
    }

    fn picture(&self, framing: Framing, cancel: &Cancel) -> Result<Arc<SkyPicture>, Error> {
        SkyPicture::check(within("`size`", framing.size, MAX_SKY_SIZE)?, framing.stops)?;
        let sky = self.finished(cancel)?;
        let mut last = self.last_picture.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, picture)) = last.as_ref().filter(|(known, _)| *known == framing) {
            return Ok(Arc::clone(picture));
        }
        let projection =
            if framing.is_cube { SkyProjection::Cube } else { SkyProjection::default() };
        let picture = Arc::new(ops::sky_picture(sky, projection, framing.size, framing.stops)?);
        Ok(Arc::clone(&last.insert((framing, picture)).1))
    }
}

#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "snake_case", deny_unknown_fields)]
#[serde(expecting = "an object with an `op`")]
enum Question {
    Describe {},
    Stars {
        #[serde(default)]
        skip: usize,
        #[serde(default, deserialize_with = "optional_count")]
        count: Option<u64>,
    },
    Bodies {},
    Nebulae {},
    Picture {
        size: u32,
        #[serde(default)]
        cube: bool,
        #[serde(default)]
        exposure: f64,
        #[serde(default)]
        format: SkyFormat,
    },
    Pixels {
        size: u32,
        #[serde(default)]
        cube: bool,
        #[serde(default)]
        exposure: f64,
        rows: Option<[u32; 2]>,
    },
}

impl Question {
    fn answer(self, open: &OpenSky, cancel: &Cancel) -> Answer {
        match self {
            Self::Describe {} => describe(open.finished(cancel)?),
            Self::Stars { skip, count } => {
                let sky = open.finished(cancel)?;
                let left = sky.stars().get(skip..).unwrap_or_default();
                let count = count.unwrap_or(u64::MAX).min(left.len() as u64);
                let count =
                    within("the number of stars (see `skip` and `count`)", count, MAX_RECORDS)?;
                let records =
                    left[..count as usize].iter().map(|seen| SkyStarRecord::new(sky, seen));
                Reply::of(&records.collect::<Result<Vec<_>, _>>()?)
            }
            Self::Bodies {} => Reply::of(&SkyBodyRecord::all(open.finished(cancel)?)?),
            Self::Nebulae {} => {
                let sky = open.finished(cancel)?;
                Reply::of(&NebulaRecord::within(sky, sky.radius_ly().unwrap_or(f64::INFINITY)))
            }
            Self::Picture { size, cube, exposure, format } => {
                let picture =
                    open.picture(Framing { size, is_cube: cube, stops: exposure }, cancel)?;
                file(&picture, format, cancel)
            }
            Self::Pixels { size, cube, exposure, rows } => {
                let picture =
                    open.picture(Framing { size, is_cube: cube, stops: exposure }, cancel)?;
                pixels(&picture, rows.unwrap_or([0, picture.height()]), cancel)
            }
        }
    }
}

fn describe(sky: &Sky) -> Answer {
    Reply::of(&json!({
        "position_ly": sky.position_ly(),
        "magnitude": sky.magnitude(),
        "radius_ly": sky.radius_ly().filter(|radius_ly| radius_ly.is_finite()),
        "stars": sky.stars().len(),
        "horizon": sky.horizon().map(|it| json!({ "east": it.east, "north": it.north, "up": it.up })),
    }))
}

fn file(picture: &SkyPicture, format: SkyFormat, cancel: &Cancel) -> Answer {
    let size = [picture.width(), picture.height()];
    let mut file = SkyFile::new(format, Vec::new(), size).map_err(Error::bad_request)?;
    for top in (0..picture.height()).step_by(STRIP as usize) {
        cancel.check()?;
        file.write(&format.encode(&picture.rows(top..top + STRIP))).map_err(Error::bad_request)?;
    }
    let media_type = if format == SkyFormat::Png { "image/png" } else { "image/vnd.radiance" };
    Ok(Reply::file(media_type, file.finish().map_err(Error::bad_request)?))
}

fn pixels(picture: &SkyPicture, [first, end]: [u32; 2], cancel: &Cancel) -> Answer {
    if first > end || end > picture.height() {
        let message =
            format!("`rows` is [{first}, {end}]; use a range within 0 to {}", picture.height());
        return Err(Error::bad_request(message));
    }
    within("the number of pixels (see `rows`)", (end - first) * picture.width(), MAX_SKY_PIXELS)?;
    let mut bytes = Vec::new();
    for top in (first..end).step_by(STRIP as usize) {
        cancel.check()?;
        ops::append_floats(picture.rows(top..end.min(top + STRIP)).as_flattened(), &mut bytes);
    }
    Ok(Reply::raw(bytes))
}
