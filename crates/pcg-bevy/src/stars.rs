//! An entity for each of the stars that are nearest to the viewer.

use std::collections::HashMap;

use bevy::math::DVec3;
use bevy::prelude::*;
use pcg_gen::World;

use crate::error::Fallible;
use crate::frame::{Days, Frame, Place};
use crate::origin::Eye;
use crate::settings::Detail;
use crate::work::{Job, Shared, Work};
use crate::world::PcgWorld;

/// The search is made again when the viewer has gone this share of the way to the farthest star found.
const LEASH: f64 = 0.1;
const SHORTEST_LEASH_LY: f64 = 0.01;

/// A system near the viewer. It also has a [`Place`] and a `Name`, and a game may give it children.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Visibility)]
#[non_exhaustive]
pub struct NearStar {
    /// The system's id.
    pub id: u64,
    /// Its place in the galaxy.
    pub position_ly: [f64; 3],
    /// Its primary star's colour.
    pub color: LinearRgba,
    /// The visible light of all its stars, relative to a star of absolute magnitude 0.
    pub light: f64,
}

/// The result of a search.
pub(crate) struct Neighbours {
    pub centre_ly: DVec3,
    leash_ly: f64,
    /// Nearest first.
    pub stars: Vec<(NearStar, Name)>,
    indices: HashMap<u64, usize>,
}

impl Neighbours {
    fn find(world: &World, centre_ly: DVec3, count: u32) -> Fallible<Self> {
        let found = world.nearest(centre_ly.into(), count.into())?;
        let mut stars = Vec::new();
        for near in &found {
            let system = world.system(near.id)?;
            let (color, light) =
                (color_of(&system.star), system.stars().map(|it| it.visual_light()).sum());
            let star = NearStar { id: near.id, position_ly: near.position_ly, color, light };
            stars.push((star, Name::new(system.star.name().to_string())));
        }
        let leash_ly =
            found.last().map_or(0.0, |last| LEASH * last.distance_ly).max(SHORTEST_LEASH_LY);
        let indices = found.iter().map(|near| near.id).zip(0..).collect();
        Ok(Self { centre_ly, leash_ly, stars, indices })
    }

    pub fn get(&self, id: u64) -> Option<&(NearStar, Name)> {
        self.indices.get(&id).map(|&index| &self.stars[index])
    }
}

pub(crate) fn color_of(star: &pcg_gen::Star<'_>) -> LinearRgba {
    Srgba::from_u8_array_no_alpha(star.color().0).into()
}

#[derive(Resource, Default)]
pub(crate) struct StarStream {
    pub latest: Option<Shared<Neighbours>>,
    entities: HashMap<u64, Entity>,
    /// Those that have no entity yet, nearest last.
    arriving: Vec<u64>,
    /// Where the last search was made, unless the world has changed since.
    searched_ly: Option<DVec3>,
    job: Job<Neighbours>,
}

pub(crate) fn stream_stars(
    mut stream: ResMut<StarStream>,
    mut spawned: Query<(&mut NearStar, &mut Name, &mut Place)>,
    (world, detail, eye, days): (Res<PcgWorld>, Res<Detail>, Res<Eye>, Res<Days>),
    mut work: Work,
) {
    let stream = &mut *stream;
    if let Some(found) = work.finish(&mut stream.job) {
        stream.entities.retain(|&id, &mut entity| {
            let (Some((new, new_name)), Ok((mut star, mut name, mut place))) =
                (found.get(id), spawned.get_mut(entity))
            else {
                work.retire(entity, 1);
                return false;
            };
            name.set_if_neq(new_name.clone());
            if star.set_if_neq(*new) {
                *place = Place::new(Frame::at(new.position_ly));
            }
            true
        });
        let ids = found.stars.iter().rev().map(|(star, _)| star.id);
        stream.arriving = ids.filter(|id| !stream.entities.contains_key(id)).collect();
        stream.latest = Some(Shared::new(found));
    }
    // Waiting for the retired means that a star that comes back never has two entities.
    while !work.has_retired()
        && let Some(id) = stream.arriving.pop_if(|_| work.afford(1))
        && let Some((star, name)) = stream.latest.as_ref().and_then(|latest| latest.get(id))
    {
        let place = Place::new(Frame::at(star.position_ly));
        stream.entities.insert(id, work.commands.spawn((*star, name.clone(), place)).id());
    }

    if world.is_changed() || detail.is_changed() {
        stream.searched_ly = None;
    }
    let here_ly = DVec3::from(eye.position_ly(*days));
    let leash_ly = stream.latest.as_ref().map_or(SHORTEST_LEASH_LY, |latest| latest.leash_ly);
    if !stream.job.is_running()
        && stream.searched_ly.is_none_or(|it| it.distance(here_ly) > leash_ly)
    {
        stream.searched_ly = Some(here_ly);
        let (world, count) = (world.clone(), detail.stars);
        stream.job = work.start(|_| async move { Neighbours::find(&world, here_ly, count) });
    }
}
