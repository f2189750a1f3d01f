//! Odds by rolling, with errors from the spread between batches.
//!
//! Timers and bags tie each roll to the last, so the binomial formula for the error would be wrong.

use super::yields::Yield;
use crate::Seed;
use crate::spawn::state::CounterKind;
use crate::spawn::{SpawnError, SpawnState, Spawner, TableId};

const BATCHES: u64 = 50;

/// Fewer rolls are made if all of them could look at more rows than this.
pub(in crate::spawn) const MOST_ROW_VISITS: f64 = 1e9;

pub(super) struct Run {
    batch_rolls: u64,
    /// For each item, the sum of the batches' results and the sum of their squares.
    sums: Vec<(Yield, Yield)>,
}

/// Rolls a copy of the spawner, and fills in each rate that is NaN.
pub(super) fn run(
    spawner: &Spawner,
    root: usize,
    most_rolls: u64,
    rates: &mut [f64],
) -> Result<Run, SpawnError> {
    let plan = &*spawner.plan;
    let mut spawner = spawner.clone();
    spawner.restore(SpawnState::default());
    spawner.live.tally.pools.fill(0);
    spawner.live.tally.rows.fill(0);
    let is_unique = |&at: &usize| plan.counters[at].kind == CounterKind::Found;
    let uniques: Vec<usize> = (0..plan.counters.len()).filter(is_unique).collect();
    let affordable = MOST_ROW_VISITS / (plan.work[root].row_visits + uniques.len() as f64);
    let batch_rolls = most_rolls.min(affordable as u64).div_ceil(BATCHES).max(1);

    let anything = plan.items.len();
    let mut sums = vec![(Yield::default(), Yield::default()); anything + 1];
    let mut stream = Seed::default().child("odds").stream();
    for _ in 0..BATCHES {
        // Each item's totals, and the last roll that gave it.
        let mut batch = vec![(Yield::default(), u64::MAX); anything + 1];
        for roll in 0..batch_rolls {
            uniques.iter().for_each(|&found| spawner.live.set_counter(plan, found, 0));
            spawner.roll_with(TableId(root), &mut stream, |drop| {
                for item in [drop.item_index(), anything] {
                    let (total, last_roll) = &mut batch[item];
                    total.chance += f64::from(std::mem::replace(last_roll, roll) != roll);
                    total.mean += f64::from(drop.count());
                }
            })?;
        }
        for ((sum, squares), (total, _)) in sums.iter_mut().zip(batch) {
            (sum.chance, sum.mean) = (sum.chance + total.chance, sum.mean + total.mean);
            squares.chance += total.chance * total.chance;
            squares.mean += total.mean * total.mean;
        }
    }

    let tally = &spawner.live.tally;
    for (row, rate) in rates.iter_mut().enumerate().filter(|(_, rate)| rate.is_nan()) {
        *rate = tally.rows[row] as f64 / tally.pools[plan.rows[row].pool].max(1) as f64;
    }
    Ok(Run { batch_rolls, sums })
}

impl Run {
    pub fn rolls(&self) -> u64 {
        self.batch_rolls * BATCHES
    }

    /// An item's odds, and their standard errors.
    pub fn estimate(&self, item: usize) -> (Yield, Yield) {
        let (batches, rolls) = (BATCHES as f64, self.rolls() as f64);
        let error = |sum: f64, squares: f64| {
            let variance = (squares - sum * sum / batches) / (batches - 1.0);
            // No run is surer than one roll in all of its rolls.
            (variance * batches).max(1.0).sqrt() / rolls
        };
        let (sum, squares) = self.sums[item];
        (
            Yield { chance: sum.chance / rolls, mean: sum.mean / rolls },
            Yield {
                chance: error(sum.chance, squares.chance),
                mean: error(sum.mean, squares.mean),
            },
        )
    }
}
