//! Rolling a table until a budget is spent.

use super::error::{Faults, join};
use super::limits::{MAX_PICKS, MAX_ROW_VISITS};
use super::plan::Gives;
use super::{DroppedRef, SpawnError, Spawner, TableId, TableKey};
use crate::{Interval, RandomBits};

/// Spending gives up after this many rolls in a row that buy nothing.
const MOST_IDLE_ROLLS: u32 = 100;

/// The same where an entry can be picked and still miss, so that long idle runs are to be expected.
const MOST_UNLUCKY_ROLLS: u32 = 10_000;

impl Spawner {
    /// Rolls a table until `budget` can buy no more, and returns what is left.
    ///
    /// Every item needs a `cost`. An entry qualifies only while its least count is affordable, and
    /// a larger count is cut to fit, so the budget is never overspent. The context's `budget` is
    /// what is left before each roll.
    pub fn spend(
        &mut self,
        table: impl TableKey,
        budget: f64,
        source: &mut (impl RandomBits + ?Sized),
        mut sink: impl FnMut(DroppedRef<'_>),
    ) -> Result<f64, SpawnError> {
        let table = table.resolve(self)?;
        let cheapest = self.prices(table)?.min;
        if !(0.0..=cheapest * MAX_PICKS).contains(&budget) || budget.is_infinite() {
            let remedy =
                format!("give from 0 to {MAX_PICKS} times the price of its cheapest entry");
            let path = &self.plan.pools[table.0].path;
            return Err(SpawnError::at(path, format!("cannot spend a budget of {budget}"), remedy));
        }
        self.set("budget", budget);
        self.prepare(table)?;

        let (mut left, mut idle_rolls, mut rolled) = (budget, 0, Ok(()));
        let mut spare_rolls = MAX_PICKS.min(MAX_ROW_VISITS / self.plan.work[table.0].row_visits);
        while left >= cheapest && idle_rolls < MOST_UNLUCKY_ROLLS && rolled.is_ok() {
            if idle_rolls >= MOST_IDLE_ROLLS {
                spare_rolls -= 1.0;
                if spare_rolls < 0.0
                    || (idle_rolls == MOST_IDLE_ROLLS && !self.may_be_unlucky(table))
                {
                    break;
                }
            }
            self.limit_to(left);
            self.set("budget", left);
            rolled = self.roll_with(table, source, &mut sink);
            idle_rolls = if self.live.purse < left { 0 } else { idle_rolls + 1 };
            left = self.live.purse;
        }
        self.limit_to(f64::INFINITY);
        rolled.map(|()| left)
    }

    /// Whether some item is on offer, and an own chance or a count may have kept it from dropping.
    fn may_be_unlucky(&self, table: TableId) -> bool {
        let (mut can_miss, mut has_item) = (false, false);
        for pool in self.plan.reach(table.0, false).into_iter().map(|at| &self.plan.pools[at]) {
            can_miss |= pool.rolls.can_miss();
            for at in pool.rows.clone() {
                let row = &self.plan.rows[at];
                if self.live.weights[at] > 0.0 || pool.default == Some(at) {
                    can_miss |= row.chance.is_some() || row.count.can_miss();
                    has_item |= matches!(row.gives, Gives::Item(_));
                }
            }
        }
        can_miss && has_item
    }

    fn limit_to(&mut self, budget: f64) {
        let rows = self.plan.priced_between(self.live.budget, budget);
        (self.live.budget, self.live.purse) = (budget, budget);
        self.live.reweigh(&self.plan, rows);
    }

    /// The least budgets that admit the cheapest and the dearest of a table's items.
    pub(super) fn prices(&self, table: TableId) -> Result<Interval, SpawnError> {
        let mut faults = Faults::default();
        let mut prices = Interval::new(f64::INFINITY, 0.0);
        for pool in self.plan.reach(table.0, false) {
            for at in self.plan.pools[pool].rows.clone() {
                let row = &self.plan.rows[at];
                match row.gives {
                    Gives::Item(_) if row.cost == 0.0 => faults.add(
                        &join(&self.plan.row_path(at), &["cost"]),
                        "is needed to spend a budget",
                        "give every item a `cost` above zero",
                    ),
                    Gives::Item(_) => {
                        prices =
                            Interval::new(prices.min.min(row.price()), prices.max.max(row.price()));
                    }
                    _ => {}
                }
            }
        }
        faults.into_result().map(|()| prices)
    }
}

#[cfg(test)]
mod tests {
    use crate::spawn::{Entry, Spawner, Table};

    #[test]
    fn a_falling_budget_reweighs_each_row_once() {
        let add =
            |table: Table, cost: u32| table.entry(cost.to_string(), Entry::new(1.0).cost(cost));
        let plan = Spawner::new([("t", (1..=100).fold(Table::new(), add))]).unwrap().plan;
        let purchase = |left: u32| plan.priced_between(f64::from(left + 1), left.into());
        let costs = (0..1000).flat_map(purchase).map(|&row| plan.rows[row].cost);
        assert!(costs.eq((1..=100).map(f64::from)));
    }
}
