//! A galaxy's lanes as a graph: jumps, routes along them, and whether they connect every star.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::lanes::{lanes_among, places};
use super::{Finder, Lane, LaneStyle, RouteError, TooManyStars, Waypoint};
use crate::expr::Query;
use crate::pipeline::World;
use crate::records::distance;

/// The jumps to a star that no lanes lead to.
pub(super) const UNREACHED: u32 = u32::MAX;

/// Lanes, with what a strategy game asks of them. From [`World::lane_map`].
///
/// ```
/// # use pcg_gen::{LaneStyle, Settings, World};
/// let world = World::new(&Settings::new(42).stars(300), &[])?;
/// let map = world.lane_map(LaneStyle::Sparse, f64::INFINITY)?;
/// assert_eq!(map.group_count(), 1);
/// println!("{} jumps", map.route(1, 2)?.len() - 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct LaneMap {
    /// In order of id.
    pub(super) stars: Vec<(u64, [f64; 3])>,
    lanes: Vec<Lane>,
    /// Each star's neighbours, as positions in `stars`.
    links: Vec<Vec<u32>>,
    connecting_length_ly: f64,
}

impl LaneMap {
    pub(crate) fn new(
        world: &World,
        style: LaneStyle,
        max_length_ly: f64,
    ) -> Result<Self, TooManyStars> {
        let stars = places(world)?;
        let (mut lanes, connecting_length_ly) = lanes_among(&stars, style);
        lanes.retain(|lane| lane.length_ly <= max_length_ly);
        let mut map =
            Self { links: vec![Vec::new(); stars.len()], stars, lanes, connecting_length_ly };
        for &Lane { from, to, .. } in &map.lanes {
            if let Some((from, to)) = map.index(from).zip(map.index(to)) {
                map.links[from].push(to as u32);
                map.links[to].push(from as u32);
            }
        }
        Ok(map)
    }

    /// The lanes, in order of their ids.
    pub fn lanes(&self) -> &[Lane] {
        &self.lanes
    }

    /// The ids of the systems that are one jump from this one, in order.
    pub fn neighbours(&self, id: u64) -> impl Iterator<Item = u64> {
        let links = self.index(id).into_iter().flat_map(|at| &self.links[at]);
        links.map(|&at| self.stars[at as usize].0)
    }

    /// How many groups of stars there are with no lane between them. It is 1 if all are connected.
    pub fn group_count(&self) -> usize {
        let mut jumps = vec![UNREACHED; self.stars.len()];
        (0..self.stars.len())
            .filter(|&at| !self.spread(at, UNREACHED, &mut jumps).is_empty())
            .count()
    }

    /// The least greatest length at which the lanes connect every star.
    pub fn connecting_length_ly(&self) -> f64 {
        self.connecting_length_ly
    }

    /// Each system within some jumps of one, itself included, with its jumps. Nearest first.
    pub fn within_jumps(&self, id: u64, most: u32) -> Vec<(u64, u32)> {
        let mut jumps = vec![UNREACHED; self.stars.len()];
        let reached = self.index(id).map(|at| self.spread(at, most, &mut jumps));
        reached.into_iter().flatten().map(|at| (self.stars[at].0, jumps[at])).collect()
    }

    /// The route with the fewest jumps, and of those the shortest. It holds both ends.
    pub fn route(&self, from: u64, to: u64) -> Result<Vec<Waypoint>, RouteError> {
        self.route_where([from, to], &mut |_| true)
    }

    /// As [`route`](Self::route), stopping only where a query holds. The ends are exempt.
    pub fn route_via(
        &self,
        world: &World,
        from: u64,
        to: u64,
        stops: &Query,
    ) -> Result<Vec<Waypoint>, RouteError> {
        let mut finder = Finder::new(world, stops);
        self.route_where([from, to], &mut |id| finder.matches(id))
    }

    fn route_where(
        &self,
        ends: [u64; 2],
        may_stop: &mut dyn FnMut(u64) -> bool,
    ) -> Result<Vec<Waypoint>, RouteError> {
        let [Some(from), Some(to)] = ends.map(|id| self.index(id)) else {
            return Err(RouteError::NoRoute);
        };
        let mut came_from = vec![None; self.stars.len()];
        // The bits of lengths, which are never negative, sort as the lengths do.
        let mut open = BinaryHeap::from([Reverse((0u32, 0u64, from, from))]);
        while let Some(Reverse((jumps, length, at, before))) = open.pop() {
            if came_from[at].is_some() {
                continue;
            }
            came_from[at] = Some(before);
            if at == to {
                let back =
                    std::iter::successors(Some(to), |&at| came_from[at].filter(|_| at != from));
                let stops =
                    back.map(|at| Waypoint { id: self.stars[at].0, position_ly: self.stars[at].1 });
                return Ok(stops.collect::<Vec<_>>().into_iter().rev().collect());
            } else if at == from || may_stop(self.stars[at].0) {
                for next in self.links[at].iter().map(|&next| next as usize) {
                    let length =
                        f64::from_bits(length) + distance(self.stars[at].1, self.stars[next].1);
                    open.push(Reverse((jumps + 1, length.to_bits(), next, at)));
                }
            }
        }
        Err(RouteError::NoRoute)
    }

    pub(super) fn index(&self, id: u64) -> Option<usize> {
        // Ids count from 1, and have gaps only where a star is removed.
        let usual = id.wrapping_sub(1) as usize;
        if self.stars.get(usual).is_some_and(|star| star.0 == id) {
            return Some(usual);
        }
        self.stars.binary_search_by_key(&id, |&(id, _)| id).ok()
    }

    /// Marks the unreached stars within `most` jumps of one with their jumps, and lists them.
    pub(super) fn spread(&self, from: usize, most: u32, jumps: &mut [u32]) -> Vec<usize> {
        if jumps[from] != UNREACHED {
            return Vec::new();
        }
        let (mut reached, mut done) = (vec![from], 0);
        jumps[from] = 0;
        while let Some(&at) = reached.get(done).filter(|&&at| jumps[at] < most) {
            for next in self.links[at].iter().map(|&next| next as usize) {
                if jumps[next] == UNREACHED {
                    jumps[next] = jumps[at] + 1;
                    reached.push(next);
                }
            }
            done += 1;
        }
        reached
    }
}
