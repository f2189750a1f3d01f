//! A balanced tree of boxes over stars, laid out so that near stars are near in memory.

use std::ops::Range;

use crate::records::distance;

/// The most stars in a box that is not divided.
const LEAF_STARS: usize = 12;

#[derive(Clone, Copy)]
pub(super) struct Point {
    pub position: [f64; 3],
    /// Its place in the list that the tree was made from.
    pub star: u32,
}

pub(super) struct BoxTree {
    pub points: Vec<Point>,
    /// In heap order: box `n` is divided into `2n + 1` and `2n + 2`.
    boxes: Vec<Bounds>,
}

#[derive(Clone, Default)]
struct Bounds {
    min: [f64; 3],
    max: [f64; 3],
    points: Range<usize>,
}

impl Bounds {
    /// Rounding never makes this more than the distance to a star inside.
    #[inline]
    fn distance_to(&self, centre: [f64; 3]) -> f64 {
        let closest = |axis: usize| {
            let above = if centre[axis] > self.min[axis] { centre[axis] } else { self.min[axis] };
            if above < self.max[axis] { above } else { self.max[axis] }
        };
        distance(std::array::from_fn(closest), centre)
    }
}

impl BoxTree {
    pub fn new(positions: impl Iterator<Item = [f64; 3]>) -> Self {
        let mut points: Vec<Point> =
            positions.zip(0..).map(|(position, star)| Point { position, star }).collect();
        let leaves = points.len().div_ceil(LEAF_STARS).next_power_of_two();
        let mut boxes = vec![Bounds::default(); 2 * leaves - 1];
        boxes[0].points = 0..points.len();
        for at in 0..boxes.len() {
            let range = boxes[at].points.clone();
            let own = &mut points[range.clone()];
            let (mut min, mut max) = ([f64::INFINITY; 3], [f64::NEG_INFINITY; 3]);
            for Point { position, .. } in &*own {
                min = std::array::from_fn(|axis| min[axis].min(position[axis]));
                max = std::array::from_fn(|axis| max[axis].max(position[axis]));
            }
            (boxes[at].min, boxes[at].max) = (min, max);
            if at + 1 < leaves {
                let width = |axis: usize| max[axis] - min[axis];
                let axis =
                    (1..3).fold(0, |it, axis| if width(axis) > width(it) { axis } else { it });
                let half = own.len() / 2;
                own.select_nth_unstable_by(half, |a, b| {
                    a.position[axis].total_cmp(&b.position[axis])
                });
                boxes[2 * at + 1].points = range.start..range.start + half;
                boxes[2 * at + 2].points = range.start + half..range.end;
            }
        }
        Self { points, boxes }
    }

    /// For each box, the group of its points if they are all of one.
    pub fn sole_groups(&self, groups: &[u32]) -> Vec<Option<u32>> {
        let mut sole = vec![None; self.boxes.len()];
        for at in (0..sole.len()).rev() {
            sole[at] = match sole.get(2 * at + 1..2 * at + 3) {
                Some(&[one, other]) => one.filter(|_| one == other),
                _ => {
                    let own = &groups[self.boxes[at].points.clone()];
                    own.first().copied().filter(|first| own.iter().all(|group| group == first))
                }
            };
        }
        sole
    }

    /// Offers points within `reach` of `centre`, with their distances. Each offer gives a new reach.
    ///
    /// `skips` says whether to pass over a box.
    pub fn approach(
        &self,
        centre: [f64; 3],
        reach: f64,
        skips: impl Fn(usize) -> bool,
        offer: impl FnMut(usize, f64) -> f64,
    ) {
        Approach { tree: self, centre, reach, skips, offer }.enter(0);
    }
}

struct Approach<'a, S, O> {
    tree: &'a BoxTree,
    centre: [f64; 3],
    reach: f64,
    skips: S,
    offer: O,
}

impl<S: Fn(usize) -> bool, O: FnMut(usize, f64) -> f64> Approach<'_, S, O> {
    fn enter(&mut self, at: usize) {
        let BoxTree { points, boxes } = self.tree;
        if (self.skips)(at) {
            return;
        }
        if 2 * at + 1 >= boxes.len() {
            for point in boxes[at].points.clone() {
                let apart = distance(points[point].position, self.centre);
                if apart <= self.reach {
                    self.reach = (self.offer)(point, apart);
                }
            }
            return;
        }
        let [one, other] =
            [2 * at + 1, 2 * at + 2].map(|it| (boxes[it].distance_to(self.centre), it));
        for (apart, half) in if one.0 <= other.0 { [one, other] } else { [other, one] } {
            if apart <= self.reach {
                self.enter(half);
            }
        }
    }
}
