//! The suns, planets and moons of the system that the viewer is in.

use bevy::math::DVec3;
use bevy::prelude::*;
use pcg_astro::constants::{LIGHT_YEAR_M, SUN_RADIUS_M};
use pcg_astro::photometry::flux;
use pcg_gen::{Address, Member, World};
use pcg_surface::{Blueprints, Overrides, StarLooks, StarOverrides};

use crate::air::Air;
use crate::error::Fallible;
use crate::frame::{Days, Frame, Place};
use crate::globe::{AnyStyle, Globe};
use crate::origin::Eye;
use crate::stars::{StarStream, color_of};
use crate::work::{Job, Shared, Work};
use crate::world::PcgWorld;

/// How near to its primary star a system's bodies appear.
pub(crate) const SYSTEM_REACH_LY: f64 = 0.25;
/// Within this many of its radii, a planet or moon carries the viewer with it.
const CAPTURE_RADII: f64 = 20.0;

/// A sun, planet or moon of the [`CurrentSystem`]. It also has a [`Place`] and a `Name`.
///
/// Its globe, clouds and rings are its children. If a pack or an edit changes how it looks, it is
/// despawned and a new one takes its place.
#[derive(Component, Clone, Debug, PartialEq)]
#[require(Visibility)]
#[non_exhaustive]
pub struct Body {
    /// Its address, such as `42.3`.
    pub address: Address,
    /// Its radius: sea level, if it has a sea.
    pub radius_m: f64,
}

/// What the plugin needs to know of a sun, planet or moon.
pub(crate) struct Facts {
    pub member: Member,
    pub frame: Frame,
    pub radius_m: f64,
    pub shine: Shine,
    pub air: Option<Air>,
    pub style: Shared<AnyStyle>,
    address: Address,
    name: Name,
}

#[derive(Clone, Copy)]
pub(crate) enum Shine {
    Sun { light: f64, color: LinearRgba },
    Reflects { albedo: f64 },
}

impl Facts {
    /// The flux of its own light at a distance, where a star of magnitude 0 has 1.
    pub fn flux_at(&self, distance_m: f64) -> f64 {
        let Shine::Sun { light, .. } = self.shine else { return 0.0 };
        flux(light, distance_m.max(self.radius_m) / LIGHT_YEAR_M)
    }
}

/// The system within a quarter of a light year of the viewer, if there is one.
#[derive(Resource, Default)]
pub struct CurrentSystem {
    id: Option<u64>,
    /// The primary star is first.
    pub(crate) members: Vec<(Entity, Facts)>,
}

impl CurrentSystem {
    /// Its id.
    #[must_use]
    pub fn id(&self) -> Option<u64> {
        self.id
    }

    /// The entity of one of its suns, planets or moons.
    #[must_use]
    pub fn entity(&self, member: Member) -> Option<Entity> {
        self.members.iter().find(|(_, facts)| facts.member == member).map(|&(entity, _)| entity)
    }

    /// The planet or moon that looks largest from a place, and the distance to it in its radii.
    pub(crate) fn largest_from(&self, place: &Place, days: Days) -> Option<(&Facts, f64)> {
        let bodies = self.members.iter().map(|(_, facts)| facts).filter(|it| it.frame.is_turning());
        let radii =
            |body: &Facts| place.in_frame(body.frame, days).position_m.length() / body.radius_m;
        bodies.map(|body| (body, radii(body))).min_by(|one, other| one.1.total_cmp(&other.1))
    }

    /// The frame of the planet, moon or sun that a place belongs with, if it is in this system.
    pub(crate) fn frame_near(&self, place: &Place, days: Days) -> Option<Frame> {
        if let Some((body, ..=CAPTURE_RADII)) = self.largest_from(place, days) {
            return Some(body.frame);
        }
        let suns = self.members.iter().map(|(_, facts)| facts.frame).filter(|it| !it.is_turning());
        let distances = suns.map(|sun| (sun, place.in_frame(sun, days).position_m.length()));
        let (sun, distance_m) = distances.min_by(|one, other| one.1.total_cmp(&other.1))?;
        (distance_m <= SYSTEM_REACH_LY * LIGHT_YEAR_M).then_some(sun)
    }
}

fn describe(world: &World, id: u64) -> Fallible<Vec<Facts>> {
    // An edit can remove the system that the viewer is in.
    let Ok(system) = world.system(id) else { return Ok(Vec::new()) };
    let (blueprints, looks) =
        (Blueprints::new(world.tables_of(id))?, StarLooks::new(world.tables_of(id))?);
    let facts = |address: Address, name: String, radius_m, shine, air, style| -> Fallible<Facts> {
        let (_, member) = world.resolve(&address)?;
        let (frame, style) = (Frame::of_member(&system, member)?, Shared::new(style));
        Ok(Facts { member, frame, radius_m, shine, air, style, address, name: name.into() })
    };
    let suns = system.stars().map(|star| {
        let style = AnyStyle::Star(star.surface_style(&looks, &StarOverrides::new())?.into());
        let shine = Shine::Sun { light: star.visual_light(), color: color_of(star) };
        facts(
            star.address(),
            star.name().to_string(),
            star.radius_sun * SUN_RADIUS_M,
            shine,
            None,
            style,
        )
    });
    let bodies = system.bodies().map(|body| {
        let style = body.surface_style(system.sun_of(body), &blueprints, &Overrides::new())?;
        let (radius_m, air) =
            (style.facts().radius_km * 1000.0, Air::of(&style, body.gravity_m_s2)?);
        let (shine, style) =
            (Shine::Reflects { albedo: body.albedo }, AnyStyle::Planet(style.into()));
        facts(body.address(), body.name().to_string(), radius_m, shine, air, style)
    });
    suns.chain(bodies).collect()
}

/// The nearest system that is within reach.
fn system_around(eye: &Eye, stars: &StarStream, days: Days) -> Option<u64> {
    let here_ly = DVec3::from(eye.position_ly(days));
    let near = stars.latest.iter().flat_map(|latest| &latest.stars);
    let near = near.map(|(star, _)| (star.id, here_ly.distance(star.position_ly.into())));
    // The viewer's own frame finds a system with no search, and a companion that is far from its primary.
    let own = eye.frame.owner().map(|(id, _)| (id, eye.position_m.length() / LIGHT_YEAR_M));
    let nearest = own.into_iter().chain(near).min_by(|one, other| one.1.total_cmp(&other.1));
    nearest.filter(|&(_, distance_ly)| distance_ly <= SYSTEM_REACH_LY).map(|(id, _)| id)
}

#[derive(Default)]
pub(crate) struct SystemStream {
    wanted: Option<u64>,
    is_stale: bool,
    job: Job<Vec<Facts>>,
    /// Made, and waiting for room in the budget.
    ready: Option<Vec<Facts>>,
}

pub(crate) fn stream_system(
    mut stream: Local<SystemStream>,
    mut current: ResMut<CurrentSystem>,
    (world, stars, eye, days): (Res<PcgWorld>, Res<StarStream>, Res<Eye>, Res<Days>),
    mut work: Work,
) {
    let wanted = system_around(&eye, &stars, *days);
    if wanted != stream.wanted {
        *stream = SystemStream { wanted, is_stale: true, ..default() };
        replace(&mut current, Vec::new(), &mut work);
    }
    stream.is_stale |= world.is_changed();
    if let Some(members) = work.finish(&mut stream.job) {
        stream.ready = Some(members);
    }
    if let Some(members) = stream.ready.take_if(|members| work.afford(members.len())) {
        replace(&mut current, members, &mut work);
    }
    if let Some(id) = wanted.filter(|_| stream.is_stale && !stream.job.is_running()) {
        stream.is_stale = false;
        let world = world.clone();
        stream.job = work.start(|_| async move { describe(&world, id) });
    }
}

/// Bodies that look the same keep their entities, and so their maps and tiles.
fn replace(current: &mut CurrentSystem, members: Vec<Facts>, work: &mut Work) {
    let mut old = std::mem::take(&mut current.members);
    current.id = members.first().and_then(|primary| primary.frame.owner()).map(|(id, _)| id);
    for facts in members {
        let is_same = |(_, earlier): &(Entity, Facts)| {
            (earlier.member, earlier.radius_m) == (facts.member, facts.radius_m)
                && *earlier.style == *facts.style
        };
        let entity = match old.iter().position(is_same) {
            Some(index) => old.swap_remove(index).0,
            None => work.commands.spawn(Globe::default()).id(),
        };
        let body = Body { address: facts.address.clone(), radius_m: facts.radius_m };
        work.commands.entity(entity).try_insert((
            body,
            facts.name.clone(),
            Place::new(facts.frame),
        ));
        current.members.push((entity, facts));
    }
    old.into_iter().for_each(|(entity, _)| work.retire(entity, 1));
}
