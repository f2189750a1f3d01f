//! The shortest set of links that connects every star. Ties go to the lower stars, so there is one.

use super::boxes::BoxTree;
use super::{KeepGoing, Link, Nearest, link};
use crate::records::distance;

/// A group's shortest link to another so far.
#[derive(Clone, Copy)]
struct Exit {
    length: f64,
    link: Link,
    points: [u32; 2],
}

impl Exit {
    const NONE: Self = Self { length: f64::INFINITY, link: [u32::MAX; 2], points: [0; 2] };

    fn offer(&mut self, tree: &BoxTree, points: [usize; 2], length: f64) {
        let link = link(tree.points[points[0]].star, tree.points[points[1]].star);
        if (length, link) < (self.length, self.link) {
            *self = Self { length, link, points: points.map(|point| point as u32) };
        }
    }
}

/// Borůvka's method: each round, every group of stars takes its shortest link to another group.
///
/// Most stars need no search: one of their `nearest` is in another group, or they are known to be
/// further from every other group than a link that has been found.
pub(super) fn spanning_tree(
    tree: &BoxTree,
    nearest: &Nearest,
    keep_going: KeepGoing<'_>,
) -> Option<Vec<Link>> {
    let count = tree.points.len();
    let position = |point: usize| tree.points[point].position;
    let (mut links, mut leaders) = (Vec::new(), (0..count as u32).collect::<Vec<u32>>());
    // For each point, how many of its nearest are of its own group.
    let mut passed = vec![0u8; count];
    // No point of another group is nearer than this. Groups only grow, so that stays true.
    let mut clearances = vec![0.0; count];
    while links.len() + 1 < count {
        let groups: Vec<u32> = (0..count as u32).map(|point| leader(&mut leaders, point)).collect();
        let (mut exits, mut enclosed) = (vec![Exit::NONE; count], Vec::new());
        for (point, &group) in groups.iter().enumerate() {
            let near = nearest.of(point);
            let is_own = |other: &&u32| groups[**other as usize] == group;
            passed[point] += near[passed[point].into()..].iter().take_while(is_own).count() as u8;
            let other = near[usize::from(passed[point]).min(near.len() - 1)] as usize;
            let apart = distance(position(point), position(other));
            if groups[other] == group {
                clearances[point] = apart.max(clearances[point]);
                enclosed.push(point);
            } else {
                exits[group as usize].offer(tree, [point, other], apart);
            }
        }

        // Each round divides the number of groups by about the same factor.
        let done = 1.0 - f64::from((count - links.len()).ilog2()) / f64::from(count.ilog2());
        keep_going(done).then_some(())?;
        let sole_groups = tree.sole_groups(&groups);
        for point in enclosed {
            let group = groups[point];
            let exit = &mut exits[group as usize];
            if clearances[point] > exit.length {
                continue;
            }
            keep_going(done).then_some(())?;
            let skips = |at: usize| sole_groups[at] == Some(group);
            tree.approach(position(point), exit.length, skips, |other, apart| {
                if groups[other] != group {
                    exit.offer(tree, [point, other], apart);
                }
                exit.length
            });
            clearances[point] = exit.length;
        }

        for exit in exits {
            let [one, other] = exit.points.map(|point| leader(&mut leaders, point));
            if one != other {
                leaders[one.max(other) as usize] = one.min(other);
                links.push(exit.link);
            }
        }
    }
    Some(links)
}

fn leader(leaders: &mut [u32], mut point: u32) -> u32 {
    while leaders[point as usize] != point {
        leaders[point as usize] = leaders[leaders[point as usize] as usize];
        point = leaders[point as usize];
    }
    point
}
