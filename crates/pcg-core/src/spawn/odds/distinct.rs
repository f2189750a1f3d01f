//! Exact odds of picks without repeats, by listing each set of rows that can come up.

use std::collections::BTreeMap;

use super::yields::{Yield, Yields, either, times};
use crate::spawn::counts::Counts;

/// The most times that a row is added to a set, over all of a table's pools.
pub(super) const MOST_STEPS: usize = 1_000_000;

pub(super) struct Sets {
    /// Each set of rows that a roll can end with, and its chance.
    outcomes: Vec<(Vec<u32>, f64)>,
    inclusion: Vec<f64>,
}

impl Sets {
    /// `None` if it would take more steps than there is `room` for.
    pub fn new(weights: &[f64], rolls: Counts, room: &mut usize) -> Option<Self> {
        let weight = |row: u32| weights[row as usize];
        let rows: Vec<u32> = (0..weights.len() as u32).filter(|&row| weight(row) > 0.0).collect();
        let all = rows.len() as u32;
        let chance_of = rolls.chances(all);
        let largest_part = if rolls.min >= all { 0 } else { rolls.most().min(all - 1) };
        let mut outcomes = Vec::new();
        let mut level = BTreeMap::from([(Vec::new(), 1.0)]);
        for size in 1..=largest_part {
            *room = room.checked_sub(level.len().checked_mul(rows.len())?)?;
            let mut next = BTreeMap::new();
            for (set, chance) in level {
                let left = || rows.iter().copied().filter(|row| !set.contains(row));
                let total: f64 = left().map(weight).sum();
                for row in left() {
                    let (before, after) = set.split_at(set.partition_point(|&other| other < row));
                    *next.entry([before, &[row], after].concat()).or_insert(0.0) +=
                        chance * (weight(row) / total);
                }
            }
            level = next;
            if chance_of(size) > 0.0 {
                outcomes.extend(level.iter().map(|(set, p)| (set.clone(), p * chance_of(size))));
            }
        }
        if rolls.most() >= all {
            outcomes.push((rows, (1.0 - (0..all).map(chance_of).sum::<f64>()).max(0.0)));
        }

        let mut inclusion = vec![0.0; weights.len()];
        for (set, chance) in &outcomes {
            set.iter().for_each(|&row| inclusion[row as usize] += chance);
        }
        Some(Self { outcomes, inclusion })
    }

    /// Each row's chance of being picked.
    pub fn inclusion(&self) -> &[f64] {
        &self.inclusion
    }

    /// What the pool gives, from what one pick of each row gives, and how many steps that took.
    ///
    /// `None` if it is too much work.
    pub fn yields(&self, rows: impl Iterator<Item = Yields>) -> Option<(Yields, usize)> {
        let mut givers: BTreeMap<usize, BTreeMap<u32, Yield>> = BTreeMap::new();
        let mut steps = 0;
        for (row, yields) in (0..).zip(rows) {
            for (item, given) in yields {
                let rows = givers.entry(item).or_default();
                rows.insert(row, given);
                // An item that rows share is looked for in every outcome.
                steps += if rows.len() == 2 { self.outcomes.len() } else { 0 };
                if steps > 10 * MOST_STEPS {
                    return None;
                }
            }
        }
        Some((givers.into_iter().map(|(item, rows)| (item, self.total(&rows))).collect(), steps))
    }

    fn total(&self, givers: &BTreeMap<u32, Yield>) -> Yield {
        let over_rows = |number: fn(&Yield) -> f64| {
            givers
                .iter()
                .map(|(&row, given)| times(self.inclusion[row as usize], number(given)))
                .sum()
        };
        let in_set = |(set, chance): &(Vec<u32>, f64)| {
            let chances = set.iter().filter_map(|row| Some(givers.get(row)?.chance));
            times(*chance, chances.fold(0.0, either))
        };
        let chance = match givers.len() {
            1 => over_rows(|given| given.chance),
            _ => self.outcomes.iter().map(in_set).sum(),
        };
        Yield { chance, mean: over_rows(|given| given.mean) }
    }
}
