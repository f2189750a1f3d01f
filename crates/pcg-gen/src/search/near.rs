//! The stars in a volume, the nearest stars, and how many to expect.
//!
//! The first n stars are a fair sample for every n, so a search among few of them cheaply predicts
//! a search among all.

use std::cmp::Ordering;
use std::ops::ControlFlow;

use pcg_core::math;

use super::{Origin, visit, visit_within};
use crate::generate::Volume;
use crate::pipeline::World;
use crate::records::distance;

/// The most stars that one call lists. [`World::visit`] has no limit.
pub const MAX_NEIGHBOURS: usize = 1_000_000;

/// How many times larger each sample is than the last.
const GROWTH: u64 = 16;
/// A first try at a radius expects this many times the stars that it needs.
const SPARE: f64 = 2.0;
/// Stars enough to estimate from: the standard error is then 10% at worst.
const ENOUGH: u64 = 100;
/// Beyond this distance from the centre, 64 bits cannot tell which stars are nearest.
const FARTHEST_LY: f64 = 1e13;

/// A star that a search found. [`World::star`] gives the rest of its record.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Neighbour {
    /// Its system's id.
    pub id: u64,
    /// Its place in the galaxy.
    pub position_ly: [f64; 3],
    /// How far it is from the centre of the search.
    pub distance_ly: f64,
}

impl Neighbour {
    fn new(id: u64, position_ly: [f64; 3], centre_ly: [f64; 3]) -> Self {
        Self { id, position_ly, distance_ly: distance(position_ly, centre_ly) }
    }

    /// Its position in a scene, in 32 bits.
    #[inline]
    pub fn relative_to(&self, origin: &Origin) -> [f32; 3] {
        origin.to_local(self.position_ly)
    }

    fn nearer(&self, other: &Self) -> Ordering {
        self.distance_ly.total_cmp(&other.distance_ly).then(self.id.cmp(&other.id))
    }
}

/// A request for more stars than one call can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("that is about {estimate} stars, and the limit is {limit}")]
#[non_exhaustive]
pub struct TooManyStars {
    /// Roughly how many there are.
    pub estimate: u64,
    /// The most that are allowed.
    pub limit: u64,
}

/// The stars within a distance of a place, nearest first, and by id where they tie.
pub(crate) fn near(
    world: &World,
    centre_ly: [f64; 3],
    radius_ly: f64,
) -> Result<Vec<Neighbour>, TooManyStars> {
    stars_in(world, &Volume::ball(centre_ly, radius_ly))
}

/// The stars in a volume, nearest to its middle first. More than `MAX_NEIGHBOURS` are refused.
pub(crate) fn stars_in(world: &World, volume: &Volume) -> Result<Vec<Neighbour>, TooManyStars> {
    // Only a search that has found this many pays for an estimate, to be refused early.
    const MANY: usize = 20_000;
    let (mut found, limit) = (Vec::new(), MAX_NEIGHBOURS as u64);
    let mut estimate = 0;
    let outcome = visit(world, volume, |id, position_ly| {
        if found.len() == MANY {
            estimate = estimate_stars(world, volume);
        }
        if found.len() == MAX_NEIGHBOURS || estimate > 2 * limit {
            return ControlFlow::Break(TooManyStars { estimate: estimate.max(limit + 1), limit });
        }
        found.push(Neighbour::new(id, position_ly, volume.centre_ly()));
        ControlFlow::Continue(())
    });
    found.sort_unstable_by(Neighbour::nearer);
    outcome.break_value().map_or(Ok(found), Err)
}

/// The `count` stars nearest to a place, nearest first; or all, if there are fewer.
pub(crate) fn nearest(
    world: &World,
    centre_ly: [f64; 3],
    count: u64,
) -> Result<Vec<Neighbour>, TooManyStars> {
    let (estimate, limit) = (count.min(world.star_count()), MAX_NEIGHBOURS as u64);
    if estimate > limit {
        return Err(TooManyStars { estimate, limit });
    }
    let mut found = Vec::new();
    let mut wanted = estimate + estimate / 8 + 4;
    while count > 0 && distance(centre_ly, [0.0; 3]) <= FARTHEST_LY {
        let radius_ly = radius_holding(world, centre_ly, wanted);
        found.clear();
        let _ = visit_within::<()>(world, centre_ly, radius_ly, |id, position_ly| {
            found.push(Neighbour::new(id, position_ly, centre_ly));
            ControlFlow::Continue(())
        });
        if found.len() as u64 >= count || radius_ly == f64::INFINITY {
            break;
        }
        wanted *= 2;
    }
    found.sort_unstable_by(Neighbour::nearer);
    found.truncate(count.min(limit) as usize);
    Ok(found)
}

/// Roughly how many stars a volume holds, in a time that does not grow with that number.
pub(crate) fn estimate_stars(world: &World, volume: &Volume) -> u64 {
    let (mut sample, all) = (ENOUGH * GROWTH, world.star_count());
    loop {
        let (last_id, mut found) = (sample.min(all), 0);
        let _ = world.overlay.present.galaxy.visit::<()>(volume, last_id, |_, _| {
            found += 1;
            ControlFlow::Continue(())
        });
        if found >= ENOUGH || last_id == all {
            return (found as f64 * (all as f64 / last_id as f64)).round() as u64;
        }
        sample *= (4 * ENOUGH / (found + 2)).max(2);
    }
}

/// A radius that probably holds `wanted` stars. It only ever shrinks as the sample grows, so a
/// search from empty space never takes in a whole galaxy by a step too far.
fn radius_holding(world: &World, centre_ly: [f64; 3], wanted: u64) -> f64 {
    let (all, mut radius_ly, mut distances) = (world.star_count(), f64::INFINITY, Vec::new());
    let least = 6 + u64::from(wanted.ilog2());
    let mut held = least;
    for steps in (1..=all.ilog(GROWTH)).rev() {
        let thinning = GROWTH.pow(steps);
        let share = wanted / thinning;
        let rank = (share + 2 * share.isqrt()).max(least) as usize;
        // Most of the last radius is seldom needed, and a search of it costs the most.
        let likely_ly = radius_ly * math::cbrt(SPARE * rank as f64 / (GROWTH * held) as f64);
        for tried_ly in [likely_ly].into_iter().filter(|&it| it < radius_ly).chain([radius_ly]) {
            distances.clear();
            let (volume, galaxy) =
                (Volume::ball(centre_ly, tried_ly), &world.overlay.present.galaxy);
            let _ = galaxy.visit::<()>(&volume, all / thinning, |_, position_ly| {
                distances.push(distance(position_ly, centre_ly));
                ControlFlow::Continue(())
            });
            if rank < distances.len() {
                break;
            }
        }
        held = rank as u64;
        if rank < distances.len() {
            radius_ly = *distances.select_nth_unstable_by(rank, f64::total_cmp).1;
        }
    }
    radius_ly
}
