//! Distributions as tables that map a uniform value to a coordinate, and back.

use pcg_core::{Interval, math};

const SEGMENTS: usize = 512;
/// Enough that most of these equal steps of share hold no more than one knot.
const GUIDES: usize = 1024;

/// A distribution that is uniform between each pair of its knots.
#[derive(Debug)]
pub(super) struct Quantile {
    values: Vec<f64>,
    /// The share of the distribution below each value, from 0 to 1.
    shares: Vec<f64>,
    /// For each step of share, the first knot that can end its segment.
    guides: Box<[u16; GUIDES]>,
}

impl Quantile {
    /// Tabulates `density`. `knot` maps 0..=1 to the values, closest where the density is sharp.
    pub fn from_density(knot: impl Fn(f64) -> f64, density: impl Fn(f64) -> f64) -> Self {
        let values = knots(knot);
        let mut shares = vec![0.0];
        for pair in values.windows(2) {
            // The floor keeps the table valid if the density underflows everywhere.
            let mass = density(0.5 * (pair[0] + pair[1])).max(1e-200) * (pair[1] - pair[0]);
            shares.push(shares[shares.len() - 1] + mass);
        }
        Self::normalised(values, shares)
    }

    /// Tabulates a cumulative distribution.
    pub fn from_shares(knot: impl Fn(f64) -> f64, share_below: impl Fn(f64) -> f64) -> Self {
        let values = knots(knot);
        let shares = values.iter().map(|&value| share_below(value)).collect();
        Self::normalised(values, shares)
    }

    /// A normal distribution about 0, cut off at `limit` on either side.
    pub fn normal(deviation: f64, limit: f64) -> Self {
        let reach = limit.min(8.0 * deviation);
        Self::from_density(
            |at| reach * (2.0 * at - 1.0),
            |value| math::exp(-0.5 * (value / deviation) * (value / deviation)),
        )
    }

    /// An even distribution from `min` to `max`, which may be equal.
    pub fn uniform(min: f64, max: f64) -> Self {
        Self::new(vec![min, max], vec![0.0, 1.0])
    }

    fn normalised(values: Vec<f64>, mut shares: Vec<f64>) -> Self {
        let (first, last) = (shares[0], shares[SEGMENTS]);
        shares.iter_mut().for_each(|share| *share = (*share - first) / (last - first));
        Self::new(values, shares)
    }

    fn new(values: Vec<f64>, shares: Vec<f64>) -> Self {
        let guide = |step: usize| end_of_segment(&shares, step as f64 / GUIDES as f64) as u16;
        Self { guides: Box::new(std::array::from_fn(guide)), values, shares }
    }

    /// The value below which `share` of the distribution lies.
    #[inline(always)]
    pub fn at(&self, share: f64) -> f64 {
        let last = self.shares.len() - 1;
        let is_passed = |knot: usize| (self.shares[knot] <= share) & (knot < last);
        let mut next =
            usize::from(self.guides[((share * GUIDES as f64) as u32 as usize).min(GUIDES - 1)]);
        // The first step is too common to be a branch.
        next += usize::from(is_passed(next));
        while is_passed(next) {
            next += 1;
        }
        interpolate(&self.shares, &self.values, share, next)
    }

    /// The share for each unit of room about a value, given the room that lies below any value.
    pub fn density(&self, value: f64, room: fn(f64) -> f64) -> f64 {
        let at = self.values.partition_point(|&knot| knot <= value);
        if at == 0 || at == self.values.len() {
            return 0.0;
        }
        (self.shares[at] - self.shares[at - 1])
            / (room(self.values[at]) - room(self.values[at - 1]))
    }

    /// The shares that can map to `min..=max`, or `None` if none can.
    pub fn shares_between(&self, min: f64, max: f64) -> Option<Interval> {
        let (first, last) = (self.values[0], self.values[self.values.len() - 1]);
        let share = |value: f64| {
            interpolate(&self.values, &self.shares, value, end_of_segment(&self.values, value))
        };
        (max >= first && min <= last).then(|| {
            let low = if min <= first { 0.0 } else { share(min) };
            Interval::new(low, if max >= last { 1.0 } else { share(max) })
        })
    }

    /// The width of the middle 80% of the distribution.
    pub fn extent(&self) -> f64 {
        self.extent_of(Interval::new(0.0, 1.0))
    }

    /// Roughly the width of a range of shares, without its tails.
    pub fn extent_of(&self, shares: Interval) -> f64 {
        self.at(shares.at(0.9)) - self.at(shares.at(0.1))
    }

    /// The largest value.
    pub fn max(&self) -> f64 {
        self.values[self.values.len() - 1]
    }
}

fn knots(knot: impl Fn(f64) -> f64) -> Vec<f64> {
    (0..=SEGMENTS).map(|at| knot(at as f64 / SEGMENTS as f64)).collect()
}

#[inline]
fn end_of_segment(knots: &[f64], x: f64) -> usize {
    knots.partition_point(|&knot| knot <= x).clamp(1, knots.len() - 1)
}

#[inline]
fn interpolate(from: &[f64], to: &[f64], x: f64, next: usize) -> f64 {
    let fraction = (x - from[next - 1]) / (from[next] - from[next - 1]);
    // Only the last segment can be reached while empty, and then `min` discards the NaN.
    math::lerp(to[next - 1], to[next], fraction.min(1.0))
}
