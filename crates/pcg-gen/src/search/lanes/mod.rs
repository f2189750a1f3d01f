//! The lanes of a strategy game's map: a connected graph over a small galaxy.
//!
//! Every style is a part of the Gabriel graph, so in a flat galaxy no two lanes cross.

mod boxes;
mod spanning;

use std::ops::ControlFlow;

use pcg_core::SeldomSort;
use serde::Serialize;

use self::boxes::BoxTree;
use self::spanning::spanning_tree;
use super::{TooManyStars, visit_within};
use crate::generate::MAX_MAP_STARS;
use crate::pipeline::World;
use crate::records::distance;

/// A star's lanes are sought among this many of its nearest, but for those that join the map up.
const CANDIDATES: usize = 12;

/// About what share of the work goes into finding them.
const CANDIDATES_SHARE: f64 = 0.6;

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
    stars.seldom_sort_by_key(|&(id, _)| id);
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
    let tree = BoxTree::new(stars.iter().map(|&(_, position_ly)| position_ly));
    let nearest = Nearest::find(&tree, &mut |done| keep_going(done * CANDIDATES_SHARE))?;
    let rest = &mut |done: f64| keep_going(CANDIDATES_SHARE + done * (1.0 - CANDIDATES_SHARE));
    let mut links = spanning_tree(&tree, &nearest, rest)?;

    let lane = |link: Link| {
        let [(from, start), (to, end)] = link.map(|star| stars[star as usize]);
        Lane { from, to, length_ly: distance(start, end) }
    };
    let connecting_ly = links.iter().map(|&link| lane(link).length_ly).fold(0.0, f64::max);
    if style != LaneStyle::Tree {
        (0..stars.len())
            .for_each(|at| link_neighbours(&tree, at, nearest.of(at), style, &mut links));
    }
    links.sort_unstable_by_key(|&[from, to]| u64::from(from) << 32 | u64::from(to));
    links.dedup();
    Some((links.into_iter().map(lane).collect(), connecting_ly))
}

/// Two stars by their places in the list, the earlier first.
type Link = [u32; 2];

fn link(one: u32, other: u32) -> Link {
    [one.min(other), one.max(other)]
}

/// Each point's candidates, nearest first, and in order of star where they tie.
struct Nearest {
    each: usize,
    points: Vec<u32>,
}

impl Nearest {
    fn find(tree: &BoxTree, keep_going: KeepGoing<'_>) -> Option<Self> {
        let count = tree.points.len();
        let each = CANDIDATES.min(count.saturating_sub(1));
        let mut points = Vec::with_capacity(count * each);
        for (at, centre) in tree.points.iter().enumerate() {
            keep_going(at as f64 / count as f64).then_some(())?;
            let mut found = [((f64::INFINITY, u32::MAX), 0); CANDIDATES + 1];
            let offer = |other: usize, apart: f64| {
                let (rank, mut place) = ((apart, tree.points[other].star), CANDIDATES);
                while other != at && place > 0 && rank < found[place - 1].0 {
                    found[place] = found[place - 1];
                    place -= 1;
                }
                found[place] = (rank, other as u32);
                found[CANDIDATES - 1].0.0
            };
            tree.approach(centre.position, f64::INFINITY, |_| false, offer);
            points.extend(found[..each].iter().map(|&(_, point)| point));
        }
        Some(Self { each, points })
    }

    fn of(&self, point: usize) -> &[u32] {
        &self.points[point * self.each..][..self.each]
    }
}

/// A star that blocks a lane is nearer than the lane's far end, so it is among the candidates.
fn link_neighbours(
    tree: &BoxTree,
    at: usize,
    nearest: &[u32],
    style: LaneStyle,
    links: &mut Vec<Link>,
) {
    let (own, mut nearer) = (tree.points[at], [(0.0, [0.0; 3]); CANDIDATES]);
    for (rank, other) in nearest.iter().map(|&other| tree.points[other as usize]).enumerate() {
        let length = distance(other.position, own.position);
        let blocks = |&(first, third): &(f64, [f64; 3])| {
            let second = distance(third, other.position);
            match style {
                LaneStyle::Dense => first * first + second * second < length * length,
                _ => first.max(second) < length,
            }
        };
        if !nearer[..rank].iter().any(blocks) {
            links.push(link(own.star, other.star));
        }
        nearer[rank] = (length, other.position);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use pcg_core::{Draw, Seed};

    use super::*;

    /// Stars in far-apart clumps. On a `grid`, many lengths tie and some stars share a place.
    fn clumps(count: u64, grid: bool) -> Vec<(u64, [f64; 3])> {
        let mut stream = Seed::new(count).stream();
        let mut place = || {
            let clump = Seed::new(stream.below(9));
            [("x", 8.0), ("y", 2.0), ("z", 8.0)].map(|(axis, size)| {
                let along =
                    clump.child(axis).stream().uniform(0.0, 90.0) + stream.uniform(0.0, size);
                if grid { along.round() } else { along }
            })
        };
        (0..count).map(|id| (id, place())).collect()
    }

    /// Kruskal's method over every pair, then each star's candidates by sorting all the others.
    fn plain_lanes(stars: &[(u64, [f64; 3])], style: LaneStyle) -> BTreeSet<[usize; 2]> {
        let apart = |a: usize, b: usize| distance(stars[a].1, stars[b].1);
        let mut pairs: Vec<[usize; 2]> =
            (0..stars.len()).flat_map(|a| (a + 1..stars.len()).map(move |b| [a, b])).collect();
        pairs.sort_by_key(|&[a, b]| apart(a, b).to_bits());
        let (mut groups, mut lanes) = (Vec::from_iter(0..stars.len()), BTreeSet::new());
        for [a, b] in pairs {
            let (old, new) = (groups[a], groups[b]);
            if old != new {
                groups.iter_mut().filter(|group| **group == old).for_each(|group| *group = new);
                lanes.insert([a, b]);
            }
        }
        for a in (0..stars.len()).filter(|_| style != LaneStyle::Tree) {
            let mut near: Vec<usize> = (0..stars.len()).filter(|&b| b != a).collect();
            near.sort_by_key(|&b| apart(a, b).to_bits());
            for (rank, &b) in near.iter().enumerate().take(CANDIDATES) {
                let blocks = |&c: &usize| match (style, apart(a, c), apart(c, b), apart(a, b)) {
                    (LaneStyle::Dense, one, two, lane) => one * one + two * two < lane * lane,
                    (_, one, two, lane) => one.max(two) < lane,
                };
                lanes.extend((!near[..rank].iter().any(blocks)).then_some([a.min(b), a.max(b)]));
            }
        }
        lanes
    }

    #[test]
    fn the_lanes_are_those_that_trying_every_pair_gives() {
        for count in [0, 1, 2, 12, 13, 14, 25, 150, 700] {
            for stars in [clumps(count, false), clumps(count, true)] {
                for style in [LaneStyle::Tree, LaneStyle::Sparse, LaneStyle::Dense] {
                    let lanes = lanes_among(&stars, style).0.into_iter();
                    let ends = lanes.map(|lane| [lane.from as usize, lane.to as usize]);
                    assert!(ends.eq(plain_lanes(&stars, style)), "{count} stars, {style:?}");
                }
            }
        }
    }

    #[test]
    fn joining_a_map_up_takes_few_searches_for_each_star() {
        // The hook is asked before each search.
        let (stars, mut searches) = (clumps(20_000, false), 0);
        lanes_while(&stars, LaneStyle::Tree, &mut |_| {
            searches += 1;
            true
        });
        assert!(searches < 4 * stars.len(), "{searches}");
    }
}
