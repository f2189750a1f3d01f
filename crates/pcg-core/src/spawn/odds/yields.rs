//! What a roll gives of one item, and how such odds combine.

use crate::spawn::counts::Counts;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Yield {
    pub chance: f64,
    pub mean: f64,
}

/// Each item once, in no order. The position after the last item stands for any item at all.
pub(super) type Yields = Vec<(usize, Yield)>;

/// Gathers [`Yields`], and finds each item's in constant time.
pub(super) struct Totals {
    pub yields: Yields,
    /// For each item, one more than its position in `yields`, or 0.
    places: Vec<u32>,
}

impl Totals {
    pub fn new(items: usize) -> Self {
        Self { yields: Yields::new(), places: vec![0; items + 1] }
    }

    #[inline]
    pub fn of(&mut self, item: usize) -> &mut Yield {
        if self.places[item] == 0 {
            self.yields.push((item, Yield::default()));
            self.places[item] = self.yields.len() as u32;
        }
        &mut self.yields[self.places[item] as usize - 1].1
    }

    /// Leaves it empty, and ready for another pool.
    pub fn take(&mut self) -> Yields {
        self.yields.iter().for_each(|&(item, _)| self.places[item] = 0);
        let yields = self.yields.clone();
        self.yields.clear();
        yields
    }
}

pub(super) fn scale(yields: &mut Yields, share: f64) {
    yields.iter_mut().for_each(|(_, given)| *given = given.scaled(share));
}

pub(super) fn repeat(yields: &mut Yields, counts: Counts) {
    if !counts.is_one() {
        yields.iter_mut().for_each(|(_, once)| *once = once.repeated(counts));
    }
}

/// The chance of either of two independent events. Rare ones keep their precision.
pub(super) fn either(first: f64, second: f64) -> f64 {
    if first == 1.0 || second == 1.0 { 1.0 } else { first + second * (1.0 - first) }
}

/// A product in which zero beats NaN: what never happens needs no simulation.
pub(super) fn times(first: f64, second: f64) -> f64 {
    if first == 0.0 || second == 0.0 { 0.0 } else { first * second }
}

/// The chance of a success in `tries` tries, and the sum of those chances for each lower number.
pub(super) fn successes(chance: f64, tries: u32) -> (f64, f64) {
    if tries == 0 {
        return (0.0, 0.0);
    }
    let (half, lower) = successes(chance, tries / 2);
    let (even, lower) = (either(half, half), lower * (2.0 - half) + f64::from(tries / 2) * half);
    if tries.is_multiple_of(2) { (even, lower) } else { (either(even, chance), lower + even) }
}

impl Yield {
    pub fn scaled(self, share: f64) -> Self {
        Self { chance: times(self.chance, share), mean: times(self.mean, share) }
    }

    pub fn repeated(self, counts: Counts) -> Self {
        let choices = counts.max - counts.min + 1;
        let above_min = successes(self.chance, choices).1 / f64::from(choices);
        let chance = either(successes(self.chance, counts.min).0, above_min);
        let chance = either(chance, times(self.chance, counts.one_more));
        let in_tries = successes(times(self.chance, counts.success), counts.tries).0;
        Self {
            chance: either(chance, in_tries) * counts.unclamped_share(),
            mean: times(self.mean, counts.mean()),
        }
    }

    /// Adds a yield that is independent of this one.
    pub fn add_beside(&mut self, other: Self) {
        *self = Self { chance: either(self.chance, other.chance), mean: self.mean + other.mean };
    }

    /// Adds a yield that never happens together with this one.
    pub fn add_instead(&mut self, other: Self) {
        *self = Self { chance: self.chance + other.chance, mean: self.mean + other.mean };
    }
}

/// The chance that a count is above zero. A small one keeps its precision.
pub(in crate::spawn) fn chance_of_any(counts: Counts) -> f64 {
    Yield { chance: 1.0, mean: 1.0 }.repeated(counts).chance
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Draw, Seed};

    #[test]
    fn repeating_once_changes_no_bit() {
        let (mut stream, one) = (Seed::new(1).stream(), Counts::range(1, 1, 0.0));
        let edges = [0.0, 1.0, 1.0f64.next_up(), 5e-324];
        for chance in edges.into_iter().chain((0..1000).map(|_| stream.unit())) {
            let once = Yield { chance, mean: 3.0 * chance }.repeated(one);
            assert_eq!([once.chance, once.mean], [chance, 3.0 * chance]);
        }
        assert!(one.is_one() && !Counts::range(1, 1, 0.5).is_one());
    }
}
