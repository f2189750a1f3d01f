//! Where everything in a system is at one time.

use pcg_gen::{Address, Member, Orbit};

use crate::PcgWorld;
use crate::pointers::{output, required, room};
use crate::status::{Failure, PcgStatus, guard};

/// A companion star, planet or moon in motion: 64 bytes, with no padding.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PcgPosition {
    /// Relative to what it orbits, so a moon's is relative to its planet.
    pub position_au: [f64; 3],
    /// Relative to the same.
    pub velocity_km_s: [f64; 3],
    /// 1 for the companion `B` and for its planets and moons, 2 for `C`; 0 for the primary's.
    pub companion: u32,
    /// The number in its address: 3 for `42.3` and for `42.3.1`; 0 for a companion.
    pub planet: u32,
    /// 1 for `42.3.1`; 0 for anything but a moon.
    pub moon: u32,
    /// Always 0.
    pub reserved: u32,
}

/// Writes where a system's companions are on a day, then each of the primary's planets followed
/// by its moons. `pcg_all_positions` gives the planets of companions too.
///
/// `*count` is set to how many there are. If that is more than `capacity`, the status is
/// `PCG_STATUS_SHORT_BUFFER`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pcg_positions(
    world: *const PcgWorld,
    id: u64,
    at_days: f64,
    positions: *mut PcgPosition,
    capacity: usize,
    count: *mut usize,
) -> PcgStatus {
    // SAFETY: the crate's promises.
    unsafe { write_positions(world, id, at_days, false, positions, capacity, count) }
}

/// As `pcg_positions`, followed by each companion's planets and moons.
///
/// An entry is a star only if its `planet` is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pcg_all_positions(
    world: *const PcgWorld,
    id: u64,
    at_days: f64,
    positions: *mut PcgPosition,
    capacity: usize,
    count: *mut usize,
) -> PcgStatus {
    // SAFETY: the crate's promises.
    unsafe { write_positions(world, id, at_days, true, positions, capacity, count) }
}

/// Callers of `pcg_positions` take any entry with a `companion` for a star, so it cannot give all.
unsafe fn write_positions(
    world: *const PcgWorld,
    id: u64,
    at_days: f64,
    of_every_star: bool,
    positions: *mut PcgPosition,
    capacity: usize,
    count: *mut usize,
) -> PcgStatus {
    guard(|| {
        // SAFETY: the crate's promises.
        let (count, world, positions) = unsafe {
            let count = output("count", count, 0)?;
            (count, required("world", world)?, room("positions", positions, capacity)?)
        };
        if !at_days.is_finite() {
            return Err(Failure::bad_request(format!("`at_days` is {at_days}; use a finite day")));
        }
        let world = world.0.world();
        let system = world.system(id)?;
        let stars = system.companions.iter().filter_map(|star| Some((star.address(), star.orbit?)));
        let bodies =
            system.bodies().filter(|body| of_every_star || system.sun_of(body).orbit.is_none());
        let bodies = bodies.map(|body| (body.address(), body.orbit));
        let members: Vec<_> = stars.chain(bodies).collect();
        *count = members.len();
        if *count > capacity {
            let message =
                format!("system {id} has {count} positions, and `capacity` is {capacity}");
            return Err(Failure::new(PcgStatus::ShortBuffer, message));
        }
        for (slot, (address, orbit)) in positions.iter_mut().zip(&members) {
            slot.write(position(address, orbit, at_days));
        }
        Ok(())
    })
}

fn position(address: &Address, orbit: &Orbit, days: f64) -> PcgPosition {
    let (companion, planet, moon) = match address.member {
        Member::Companion(rank) => (rank.into(), 0, 0),
        Member::Planet(planet) => (0, planet, 0),
        Member::Moon(planet, moon) => (0, planet, moon),
        Member::CompanionPlanet(rank, planet) => (rank.into(), planet, 0),
        Member::CompanionMoon(rank, planet, moon) => (rank.into(), planet, moon),
        _ => (0, 0, 0),
    };
    let motion = orbit.motion_at(days);
    let (position_au, velocity_km_s) = (motion.position_au, motion.velocity_km_s);
    PcgPosition { position_au, velocity_km_s, companion, planet, moon, reserved: 0 }
}
