//! What changes while tables are rolled: the context, the state, and the weights that follow.

use super::Mode;
use super::context::Context;
use super::dropped::Assembly;
use super::picker::{FEW, Picker};
use super::plan::{Plan, Pool};

#[derive(Clone)]
pub(super) struct Live {
    pub values: Context,
    /// Each row's weight in the present context.
    pub weights: Vec<f64>,
    /// The same, less what the state and the present roll rule out.
    pub offered: Vec<f64>,
    pub pickers: Vec<Picker>,
    /// Those that bear on a weight change only through [`Self::set_counter`].
    pub counters: Vec<u32>,
    /// In a `distinct` pool's range of rows, those that it has given in its present roll.
    pub taken: Vec<u32>,
    /// In the same range, each row's time in a stable race. Empty if no such pool is long.
    pub ranking: Vec<(f64, usize)>,
    pub assembly: Assembly,
    /// The budget that the weights allow for, and what a roll has left of it.
    pub budget: f64,
    pub purse: f64,
    pub tally: Tally,
}

/// How often each scanning pool has been rolled and each of its rows taken, for simulated odds.
#[derive(Clone)]
pub(super) struct Tally {
    pub pools: Vec<u64>,
    pub rows: Vec<u64>,
}

impl Live {
    /// A new game, with the tables' own defaults as its context.
    pub fn new(plan: &Plan) -> Self {
        let (values, rows) = (Context::of_defaults(&plan.variables), plan.rows.len());
        let weights: Vec<f64> =
            plan.rows.iter().map(|row| row.weight(&values, f64::INFINITY)).collect();
        let is_ranked = |pool: &Pool| pool.mode == Mode::Distinct && pool.rows.len() > FEW;
        Self {
            values,
            offered: weights.clone(),
            weights,
            pickers: vec![Picker::None; plan.pools.len()],
            counters: vec![0; plan.counters.len()],
            taken: vec![0; rows],
            ranking: vec![(0.0, 0); if plan.pools.iter().any(is_ranked) { rows } else { 0 }],
            assembly: Assembly::default(),
            budget: f64::INFINITY,
            purse: f64::INFINITY,
            tally: Tally { pools: vec![0; plan.pools.len()], rows: vec![0; rows] },
        }
    }

    pub fn store(&mut self, plan: &Plan, slot: usize, number: f64, text: &str) {
        if self.values.store(slot, number, text) {
            self.reweigh(plan, &plan.variables.slots[slot].rows);
        }
    }

    pub fn reweigh(&mut self, plan: &Plan, rows: &[usize]) {
        for &at in rows {
            let row = &plan.rows[at];
            let weight = row.weight(&self.values, self.budget);
            if std::mem::replace(&mut self.weights[at], weight) == weight {
                continue;
            }
            if let Picker::Changing(table) = &mut self.pickers[row.pool] {
                let stored = table.set_weight(at - plan.pools[row.pool].rows.start, weight);
                debug_assert!(stored.is_ok(), "a row's weight is always in range");
                self.offered[at] = weight;
            } else {
                self.offer_again(plan, at);
            }
        }
    }

    #[inline]
    pub fn set_counter(&mut self, plan: &Plan, counter: usize, count: u32) {
        if std::mem::replace(&mut self.counters[counter], count) != count {
            plan.counter_rows[counter].iter().for_each(|&row| self.offer_again(plan, row));
        }
    }

    /// Rules a row out until it is offered again.
    #[inline]
    pub fn withhold(&mut self, plan: &Plan, row: usize) {
        self.set_offered(plan, row, 0.0);
    }

    /// Offers a row at its weight, less what the state rules out.
    #[inline]
    pub fn offer_again(&mut self, plan: &Plan, at: usize) {
        let row = &plan.rows[at];
        let is_found = row.unique.is_some_and(|found| self.counters[found] > 0);
        let left = self.weights[at] - row.drawn.map_or(0.0, |drawn| self.counters[drawn].into());
        self.set_offered(plan, at, if is_found { 0.0 } else { left.max(0.0) });
    }

    #[inline]
    fn set_offered(&mut self, plan: &Plan, row: usize, weight: f64) {
        self.offered[row] = weight;
        let pool = plan.rows[row].pool;
        if let Picker::Sums(sums) = &mut self.pickers[pool] {
            let stored = sums.set_weight(row - plan.pools[pool].rows.start, weight);
            debug_assert!(stored.is_ok(), "a row's weight is always in range");
        }
    }
}
