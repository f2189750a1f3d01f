//! The lanes of a strategy game's map: a connected graph over a small galaxy.
//!
//! Every style is a part of the Gabriel graph, so in a flat galaxy no two lanes cross.

use std::ops::ControlFlow;

use serde::Serialize;

use super::{TooManyStars, visit_within};
use crate::generate::{MAX_MAP_STARS, StarTree};
use crate::pipeline::World;
use crate::records::distance;

/// A star's lanes are sought among this many of its nearest, but for those that join the map up.
const CANDIDATES: usize = 12;

/// How many lanes a map has. Each style includes those before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum LaneStyle {
    /// The shortest set that connects every star, with no loops.
    Tree,
    /// Also joins near stars if no third is nearer to both. This leaves many choke points.
    #[default]
    Sparse,
    /// Also joins near stars if no third is in the ball that has their lane as its diameter.
    Dense,
}

/// A two-way link between stars.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Lane {
    /// The lower id.
    pub from: u64,
    /// The higher id.
    pub to: u64,
    /// The distance between them.
    pub length_ly: f64,
}

/// Lanes that connect every star, in order of their ids. For up to `MAX_MAP_STARS` stars.
pub(crate) fn lanes(world: &World, style: LaneStyle) -> Result<Vec<Lane>, TooManyStars> {
    Ok(lanes_among(&places(world)?, style).0)
}

/// Is told the share of the work that is done, and says whether to go on.
type KeepGoing<'a> = &'a mut dyn FnMut(f64) -> bool;

/// Every star's id and position, in order of id.
pub(crate) fn places(world: &World) -> Result<Vec<(u64, [f64; 3])>, TooManyStars> {
    if world.star_count() > MAX_MAP_STARS {
        return Err(TooManyStars { estimate: world.star_count(), limit: MAX_MAP_STARS });
    }
    let mut stars = Vec::new();
    let _ = visit_within::<()>(world, [0.0; 3], f64::INFINITY, |id, position_ly| {
        stars.push((id, position_ly));
        ControlFlow::Continue(())
    });
    stars.sort_unstable_by_key(|&(id, _)| id);
    Ok(stars)
}

/// The lanes, and the length of the longest that the map cannot do without.
pub(super) fn lanes_among(stars: &[(u64, [f64; 3])], style: LaneStyle) -> (Vec<Lane>, f64) {
    lanes_while(stars, style, &mut |_| true).expect("nothing stops it")
}

/// As [`lanes_among`], or `None` if it was stopped.
pub(crate) fn lanes_while(
    stars: &[(u64, [f64; 3])],
    style: LaneStyle,
    keep_going: KeepGoing<'_>,
) -> Option<(Vec<Lane>, f64)> {
    let mut tree = StarTree::default();
    stars.iter().for_each(|&(_, position_ly)| tree.push(position_ly));

    let mut links = spanning_tree(&tree, stars.len(), keep_going)?;
    let lengths = links.iter().map(|&[from, to]| distance(stars[from].1, stars[to].1));
    let connecting_ly = lengths.fold(0.0, f64::max);
    if style != LaneStyle::Tree {
        (0..stars.len()).for_each(|star| link_neighbours(&tree, star, style, &mut links));
    }
    links.sort_unstable();
    links.dedup();
    let lane = |[from, to]: Link| Lane {
        from: stars[from].0,
        to: stars[to].0,
        length_ly: distance(stars[from].1, stars[to].1),
    };
    Some((links.into_iter().map(lane).collect(), connecting_ly))
}

/// Two stars of the tree, the earlier first.
type Link = [usize; 2];

fn link(one: usize, other: usize) -> Link {
    [one.min(other), one.max(other)]
}

/// A star that blocks a lane is nearer than the lane's far end, so it is among the candidates.
fn link_neighbours(tree: &StarTree, star: usize, style: LaneStyle, links: &mut Vec<Link>) {
    let mut nearest: Vec<(f64, usize)> = Vec::with_capacity(CANDIDATES + 1);
    let offer = |other: usize, apart: f64| {
        if other != star {
            nearest
                .insert(nearest.partition_point(|&known| known < (apart, other)), (apart, other));
            nearest.truncate(CANDIDATES);
        }
        nearest.get(CANDIDATES - 1).map_or(f64::INFINITY, |&(farthest, _)| farthest)
    };
    tree.approach(tree.position(star), f64::INFINITY, |_| false, offer);
    for (rank, &(length, other)) in nearest.iter().enumerate() {
        let blocks = |&(first, third): &(f64, usize)| {
            let second = distance(tree.position(third), tree.position(other));
            match style {
                LaneStyle::Dense => first * first + second * second < length * length,
                _ => first.max(second) < length,
            }
        };
        if !nearest[..rank].iter().any(blocks) {
            links.push(link(star, other));
        }
    }
}

/// Borůvka's method: each round, every group of stars takes its shortest link to another group.
fn spanning_tree(tree: &StarTree, count: usize, keep_going: KeepGoing<'_>) -> Option<Vec<Link>> {
    let (mut links, mut leaders) = (Vec::new(), (0..count).collect::<Vec<usize>>());
    while links.len() + 1 < count {
        let groups: Vec<usize> = (0..count).map(|star| leader(&mut leaders, star)).collect();
        // Whether a star and all below it are of one group, which lets a search pass over them.
        let mut is_uniform = vec![true; count];
        for at in (0..count).rev() {
            is_uniform[at] =
                tree.children(at).all(|child| is_uniform[child] && groups[child] == groups[at]);
        }
        let mut shortest = vec![(f64::INFINITY, [0; 2]); count];
        // Each round divides the number of groups by about the same factor.
        let done = 1.0 - f64::from((count - links.len()).ilog2()) / f64::from(count.ilog2());
        for (star, &group) in groups.iter().enumerate() {
            keep_going(done).then_some(())?;
            let best = &mut shortest[group];
            let skips = |at: usize| is_uniform[at] && groups[at] == group;
            tree.approach(tree.position(star), best.0, skips, |other, apart| {
                if groups[other] != group && (apart, link(star, other)) < *best {
                    *best = (apart, link(star, other));
                }
                best.0
            });
        }
        for (_, ends) in shortest {
            let [one, other] = ends.map(|star| leader(&mut leaders, star));
            if one != other {
                leaders[one.max(other)] = one.min(other);
                links.push(ends);
            }
        }
    }
    Some(links)
}

fn leader(leaders: &mut [usize], mut star: usize) -> usize {
    while leaders[star] != star {
        leaders[star] = leaders[leaders[star]];
        star = leaders[star];
    }
    star
}
