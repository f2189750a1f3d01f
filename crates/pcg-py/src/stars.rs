//! Stars and orbits in bulk, laid out as `python/pcg/_arrays.py` says.

use pcg_api::ops::{self, MAX_COORDINATE_LY};
use pcg_api::{Cancel, Code, Error, within};
use pcg_gen::{Rgb, Star, World};

use crate::arrays::Bytes;

const STAR_BYTES: usize = 72;
/// The most stars in one array, which then takes 7.2 GB.
const MAX_STARS: u64 = 100_000_000;

/// The ids from `first` on, with those that edits have removed, and how many there are.
pub fn ids_from(world: &World, first: u64) -> Result<(impl Iterator<Item = u64>, u64), Error> {
    if first == 0 {
        return Err(Error::bad_request("`first` is 0, and ids start at 1"));
    }
    let (generated, added) = (first..world.star_count() + 1, world.added_ids());
    let added = &added[added.partition_point(|&id| id < first)..];
    let count = generated.end.saturating_sub(first) + added.len() as u64;
    Ok((generated.chain(added.iter().copied()), count))
}

pub fn in_order(world: &World, first: u64, count: u64, cancel: &Cancel) -> Result<Bytes, Error> {
    let (ids, left) = ids_from(world, first)?;
    rows(world, ids, count.min(left), cancel)
}

pub fn near(
    world: &World,
    centre_ly: [f64; 3],
    radius_ly: f64,
    count: Option<u64>,
    cancel: &Cancel,
) -> Result<Bytes, Error> {
    if !ops::is_within_reach(&centre_ly) {
        let remedy = format!("keep each within {MAX_COORDINATE_LY:e} ly");
        return Err(Error::bad_request(format!("the place is {centre_ly:?}; {remedy}")));
    }
    if radius_ly.is_nan() || radius_ly < 0.0 {
        return Err(Error::bad_request(format!("`radius_ly` is {radius_ly}; use 0 or more")));
    }
    let found = ops::near(world, centre_ly, radius_ly, count)?;
    rows(world, found.iter().map(|star| star.id), found.len() as u64, cancel)
}

fn rows(
    world: &World,
    ids: impl Iterator<Item = u64>,
    count: u64,
    cancel: &Cancel,
) -> Result<Bytes, Error> {
    within("the number of stars (see `first` and `count`)", count, MAX_STARS)?;
    let (mut bytes, size) = (Bytes::default(), (count as usize).saturating_mul(STAR_BYTES));
    bytes.0.try_reserve_exact(size).map_err(|_| {
        Error::new(Code::TooLarge, format!("there is not the memory for {count} stars"))
    })?;
    for id in ids {
        if bytes.0.len() == size {
            break;
        }
        cancel.check()?;
        if let Ok(star) = &world.star(id) {
            push(star, &mut bytes);
        }
    }
    Ok(bytes)
}

#[inline]
fn push(star: &Star<'_>, bytes: &mut Bytes) {
    let ([x, y, z], Rgb([red, green, blue])) = (star.position_ly, star.color());
    bytes.push_id(star.id);
    bytes.push([x, y, z, star.mass_sun, star.radius_sun, star.temperature_k, star.luminosity_sun]);
    bytes.0.extend_from_slice(&[red, green, blue, 0, 0, 0, 0, 0]);
}

/// The address and the motion of each of a system's companions, and then of its planets and moons.
pub fn positions(world: &World, id: u64, at_days: f64) -> Result<(Vec<String>, Bytes), Error> {
    if !at_days.is_finite() {
        return Err(Error::bad_request(format!("`at_days` is {at_days}; use a finite day")));
    }
    let system = world.system(id)?;
    let stars = system.companions.iter().filter_map(|star| Some((star.address(), star.orbit?)));
    let bodies = system.bodies().map(|body| (body.address(), body.orbit));
    let (mut addresses, mut bytes) = (Vec::new(), Bytes::default());
    for (address, orbit) in stars.chain(bodies) {
        let motion = orbit.motion_at(at_days);
        addresses.push(address.to_string());
        bytes.push(motion.position_au);
        bytes.push(motion.velocity_km_s);
    }
    Ok((addresses, bytes))
}
