//! Closed forms for the odds, from the innermost tables outward.
//!
//! A pool with no closed form gives its rows a share of NaN, which spreads to exactly the items
//! that must be simulated.

use std::collections::BTreeMap;

use super::distinct::{self, Sets};
use super::yields::{Totals, Yield, Yields, chance_of_any, repeat, scale, successes, times};
use crate::spawn::counts::Counts;
use crate::spawn::live::Live;
use crate::spawn::plan::{Gives, Plan, Pool};
use crate::spawn::{Fault, Mode, SpawnError};

/// The most pairs of a row and an item beneath it that are worked through.
const MOST_TERMS: usize = 20_000_000;

/// Solved tables are kept freely until they hold this many yields for each row of all the tables.
const KEPT_PER_ROW: usize = 4;

/// After that, one is kept only if solving it again takes more steps than this for each yield.
const CHEAP_STEPS: usize = 4;

pub(super) struct Exact {
    pub yields: Yields,
    /// For each row, how often it is picked and drops, once past the pool's own condition and chance.
    pub rates: Vec<f64>,
    pub reasons: Vec<Fault>,
}

/// Each item that `root` can name, with its chance in a roll: NaN if that has no closed form.
pub(in crate::spawn) fn chances(
    plan: &Plan,
    live: &Live,
    root: usize,
) -> Result<BTreeMap<usize, f64>, SpawnError> {
    let yields = solve(plan, live, root)?.yields.into_iter();
    let named = yields.filter(|&(item, _)| item < plan.items.len());
    Ok(named.map(|(item, given)| (item, given.chance)).collect())
}

pub(super) fn solve(plan: &Plan, live: &Live, root: usize) -> Result<Exact, SpawnError> {
    let order = plan.reach(root, false);
    let mut solver = Solver {
        plan,
        live,
        pools: (0..plan.pools.len()).map(|_| Progress::default()).collect(),
        rates: vec![0.0; plan.rows.len()],
        visits: vec![0.0; plan.pools.len()],
        chances_to_find: vec![0.0; plan.counters.len()],
        is_counted: vec![false; plan.rows.len()],
        terms: 0,
        steps: 0,
        room_to_keep: KEPT_PER_ROW * plan.rows.len(),
        spare_totals: Vec::new(),
    };
    solver.count_visits(root);
    let mut subset_room = distinct::MOST_STEPS;
    order.iter().for_each(|&at| solver.prepare(at, &mut subset_room));
    let yields = solver.pool(root);
    if solver.terms > MOST_TERMS {
        let message = format!("has over {MOST_TERMS} pairs of a row and an item beneath it");
        let remedy = "ask for the odds of the tables within it";
        return Err(SpawnError::at(&plan.pools[root].path, message, remedy));
    }
    let reason = |at: usize| {
        let why = solver.pools[at].obstacle?;
        Some(Fault::new(&plan.pools[at].path, why, "the odds of its items are simulated"))
    };
    let reasons = order.into_iter().filter_map(reason).collect();
    Ok(Exact { yields, rates: solver.rates, reasons })
}

/// Solves each table when a row asks for it, so that few are held at once.
struct Solver<'a> {
    plan: &'a Plan,
    live: &'a Live,
    pools: Vec<Progress>,
    rates: Vec<f64>,
    /// At most how often one roll of the root reaches each pool.
    visits: Vec<f64>,
    /// At most how many picks in one roll of the root could give each unique drop.
    chances_to_find: Vec<f64>,
    /// For each row, whether the items beneath it are among the `terms`.
    is_counted: Vec<bool>,
    terms: usize,
    /// The work so far, less what went into tables that are now kept.
    steps: usize,
    room_to_keep: usize,
    spare_totals: Vec<Totals>,
}

/// What is known of one pool.
#[derive(Default)]
struct Progress {
    /// How many rows roll it.
    users: usize,
    /// Why it has no closed form.
    obstacle: Option<&'static str>,
    /// Its outcomes, if it makes several picks without repeats.
    sets: Option<Sets>,
    kept: Option<Yields>,
}

const TOO_MANY_SETS: &str = "picks too many rows without repeats to list every outcome";

impl Solver<'_> {
    fn count_visits(&mut self, root: usize) {
        let Live { values, weights, .. } = self.live;
        self.visits[root] = 1.0;
        for at in self.plan.reach(root, true).into_iter().rev() {
            let pool = &self.plan.pools[at];
            let visits = self.visits[at] * pool.gate(values).ceil();
            pool.pools.iter().for_each(|&inner| self.visits[inner] += visits);
            let rolls = pool.rolls.counts(values).most();
            let picks =
                visits * f64::from(if pool.mode == Mode::Distinct { rolls.min(1) } else { rolls });
            for at in pool.rows.clone().filter(|&at| weights[at] > 0.0 || pool.default == Some(at))
            {
                let row = &self.plan.rows[at];
                let copies = picks * f64::from(row.count.counts(values).most());
                row.nested().for_each(|table| self.visits[table] += copies);
                row.unique.into_iter().for_each(|found| self.chances_to_find[found] += picks);
            }
        }
    }

    /// Chooses how a pool is solved. The innermost have the first claim on `subset_room`.
    fn prepare(&mut self, at: usize, subset_room: &mut usize) {
        let pool = &self.plan.pools[at];
        for table in self.plan.rows[pool.rows.clone()].iter().filter_map(|row| row.table()) {
            self.pools[table].users += 1;
        }
        let rolls = pool.rolls.counts(&self.live.values);
        let weights = &self.live.weights[pool.rows.clone()];
        let mut obstacle = self.obstacle(at, rolls);
        if pool.mode == Mode::Distinct
            && rolls.most() > 1
            && obstacle.is_none()
            && weights.iter().any(|&weight| weight > 0.0)
        {
            self.pools[at].sets = Sets::new(weights, rolls, subset_room);
            obstacle = self.pools[at].sets.is_none().then_some(TOO_MANY_SETS);
        }
        self.pools[at].obstacle = obstacle;
    }

    fn table(&mut self, at: usize) -> Yields {
        if let Some(kept) = &self.pools[at].kept {
            return kept.clone();
        }
        let start = self.steps;
        let yields = self.pool(at);
        let is_costly = self.steps - start > CHEAP_STEPS * yields.len();
        if self.pools[at].users > 1 && (is_costly || yields.len() <= self.room_to_keep) {
            self.room_to_keep = self.room_to_keep.saturating_sub(yields.len());
            self.pools[at].kept = Some(yields.clone());
            self.steps = start;
        }
        yields
    }

    fn pool(&mut self, at: usize) -> Yields {
        let (pool, items) = (&self.plan.pools[at], self.plan.items.len());
        let mut totals = self.spare_totals.pop().unwrap_or_else(|| Totals::new(items));
        self.steps += 1;
        match self.without_repeats(at) {
            Some(yields) => yields.into_iter().for_each(|(item, given)| *totals.of(item) = given),
            None => self.add_entries(at, &mut totals),
        }
        for &inner in &pool.pools {
            let inner = self.pool(inner);
            self.steps += inner.len();
            inner.into_iter().for_each(|(item, given)| totals.of(item).add_beside(given));
        }
        let mut yields = totals.take();
        self.spare_totals.push(totals);
        scale(&mut yields, pool.gate(&self.live.values));
        yields
    }

    /// What a row gives when it is picked and passes its own chance.
    fn row(&mut self, at: usize) -> Yields {
        let row = &self.plan.rows[at];
        let mut yields = match row.gives {
            Gives::Item(item) => {
                let one = Yield { chance: 1.0, mean: 1.0 };
                vec![(item, one), (self.plan.items.len(), one)]
            }
            Gives::Table(table) if self.terms <= MOST_TERMS => {
                let yields = self.table(table);
                if !std::mem::replace(&mut self.is_counted[at], true) {
                    self.terms += yields.len();
                }
                yields
            }
            _ => Yields::new(),
        };
        self.steps += 1 + yields.len();
        repeat(&mut yields, row.count.counts(&self.live.values));
        yields
    }

    /// What one pick of a row gives.
    fn picked(&mut self, at: usize) -> Yields {
        let mut yields = self.row(at);
        scale(&mut yields, self.own_chance(at));
        yields
    }

    fn own_chance(&self, row: usize) -> f64 {
        self.plan.rows[row].own_chance(&self.live.values)
    }

    /// What a pool's entries give, if it has sets of them that can be worked through.
    fn without_repeats(&mut self, at: usize) -> Option<Yields> {
        let (sets, rows) = (self.pools[at].sets.take()?, &self.plan.pools[at].rows);
        let Some((yields, steps)) = sets.yields(rows.clone().map(|row| self.picked(row))) else {
            self.pools[at].obstacle = Some(TOO_MANY_SETS);
            return None;
        };
        for (row, inclusion) in rows.clone().zip(sets.inclusion()) {
            self.rates[row] = inclusion * self.own_chance(row);
        }
        self.steps += steps;
        self.pools[at].sets = Some(sets);
        Some(yields)
    }

    fn add_entries(&mut self, at: usize, totals: &mut Totals) {
        let pool = &self.plan.pools[at];
        let mut rolls = pool.rolls.counts(&self.live.values);
        let weights = &self.live.weights[pool.rows.clone()];
        let any_qualifies = weights.iter().any(|&weight| weight > 0.0);
        let is_simulated = self.pools[at].obstacle.is_some();
        if pool.mode == Mode::Distinct && rolls.most() > 1 && !is_simulated && !any_qualifies {
            // The default is given once, however many picks were wanted.
            rolls = Counts::range(0, 0, chance_of_any(rolls));
        }

        let mut shares = self.shares(pool, weights);
        if let Some(default) = pool.default {
            shares[default - pool.rows.start] +=
                f64::from(!any_qualifies) * self.own_chance(default);
        }
        if is_simulated {
            for (row, share) in pool.rows.clone().zip(&mut shares) {
                let can_drop = self.live.weights[row] > 0.0 || pool.default == Some(row);
                *share = if can_drop && self.own_chance(row) > 0.0 { f64::NAN } else { 0.0 };
            }
        }
        for (row, share) in pool.rows.clone().zip(shares) {
            self.rates[row] = times(share, rolls.mean());
            for (item, given) in self.row(row) {
                match pool.mode {
                    Mode::Each => totals.of(item).add_beside(given.scaled(share)),
                    _ => totals.of(item).add_instead(given.scaled(share)),
                }
            }
        }
        repeat(&mut totals.yields, rolls);
    }

    /// Why one pick of the pool depends on another in the same roll, or on two timers.
    fn obstacle(&self, at: usize, rolls: Counts) -> Option<&'static str> {
        let pool = &self.plan.pools[at];
        let rows = || {
            let qualifying = pool.rows.clone().filter(|&row| self.live.weights[row] > 0.0);
            qualifying.map(|row| &self.plan.rows[row])
        };
        let timers = rows().filter(|row| row.timer(&self.live.values).is_some()).count();
        let picks = self.visits[at] * pool.gate(&self.live.values).ceil() * f64::from(rolls.most());
        if picks == 0.0 {
            None
        } else if rows().any(|row| row.unique.is_some_and(|at| self.chances_to_find[at] > 1.0)) {
            Some("has a unique entry that one roll can reach more than once")
        } else if pool.mode == Mode::Bag && picks > 1.0 {
            Some("is a bag that one roll can draw from more than once")
        } else if timers > 0 && picks > 1.0 {
            Some("has a pity timer that one roll can move more than once")
        } else if timers > 1 && pool.mode != Mode::Each {
            Some("has pity timers that compete")
        } else {
            None
        }
    }

    /// Each row's chance of dropping in one pick, over a long run.
    fn shares(&self, pool: &Pool, weights: &[f64]) -> Vec<f64> {
        let total: f64 = weights.iter().sum();
        if total == 0.0 {
            return vec![0.0; weights.len()];
        }
        let heaviest = weights.iter().copied().fold(0.0, f64::max);
        let best = weights.iter().position(|&weight| weight == heaviest);
        let share = |(at, weight): (usize, &f64)| match pool.mode {
            Mode::Each => (weight / 100.0).min(1.0),
            Mode::Best => f64::from(best == Some(at)),
            _ => weight / total,
        };
        let mut shares: Vec<f64> = weights.iter().enumerate().map(share).collect();
        pool.rows.clone().zip(&mut shares).for_each(|(row, share)| *share *= self.own_chance(row));
        for (at, row) in self.plan.rows[pool.rows.clone()].iter().enumerate() {
            if let Some((_, certain_on)) =
                row.timer(&self.live.values).filter(|_| 0.0 < shares[at] && shares[at] < 1.0)
            {
                // The mean wait is (1 - (1 - p)^n) / p, and the rate is its inverse.
                let (plain, rate) = (shares[at], shares[at] / successes(shares[at], certain_on).0);
                if pool.mode != Mode::Each {
                    shares.iter_mut().for_each(|share| *share *= (1.0 - rate) / (1.0 - plain));
                }
                shares[at] = rate;
            }
        }
        shares
    }
}
