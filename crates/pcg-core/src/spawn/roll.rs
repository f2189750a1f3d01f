//! One roll of a table, from a stream of bits or from a seed.

use std::ops::Range;

use super::Mode;
use super::amount::Quantity;
use super::dropped::{DroppedRef, Fitted};
use super::live::Live;
use super::picker::FEW;
use super::plan::{Gives, Plan, Pool};
use crate::{Draw, Label, RandomBits, Seed, math, unit_from_bits};

const SPAWN: Label = Label::new("spawn");
const GATE: Label = Label::new("chance");
const ROLLS: Label = Label::new("rolls");
const PICK: Label = Label::new("pick");
const COUNT: Label = Label::new("count");
const COPY: Label = Label::new("copy");
const POOLS: Label = Label::new("pools");
const STATS: Label = Label::new("stats");

/// Where a roll's randomness comes from. Every decision has a key, which only [`Keyed`] heeds.
pub(super) trait Dice {
    const KEYED: bool;

    fn at(&mut self, key: Seed) -> impl RandomBits;

    #[inline(always)]
    fn fork(key: Seed, label: Label, index: u32) -> Seed {
        if Self::KEYED { key.derive(label, index.into()) } else { key }
    }
}

/// Decisions take their bits one after another, which is fastest.
pub(super) struct InTurn<'a, R: ?Sized>(pub &'a mut R);

impl<R: RandomBits + ?Sized> Dice for InTurn<'_, R> {
    const KEYED: bool = false;

    #[inline(always)]
    fn at(&mut self, _: Seed) -> impl RandomBits {
        &mut *self.0
    }
}

/// Each decision has bits of its own, derived from the ids that lead to it.
pub(super) struct Keyed;

impl Dice for Keyed {
    const KEYED: bool = true;

    #[inline(always)]
    fn at(&mut self, key: Seed) -> impl RandomBits {
        key.stream()
    }
}

#[inline(always)]
fn race_draw(key: Seed, label: Label) -> f64 {
    unit_from_bits(key.child(label).value())
}

#[inline]
fn race_time(draw: f64, weight: f64) -> f64 {
    -math::ln_1p(-draw) / weight
}

pub(super) struct Roll<'a, D, F> {
    plan: &'a Plan,
    live: &'a mut Live,
    dice: D,
    sink: F,
    /// The slot being filled, while an item is assembled.
    slot: Option<usize>,
}

impl<'a, D: Dice, F: FnMut(DroppedRef<'_>)> Roll<'a, D, F> {
    #[inline]
    pub fn new(plan: &'a Plan, live: &'a mut Live, dice: D, sink: F) -> Self {
        Self { plan, live, dice, sink, slot: None }
    }

    /// Rolls a table for whatever `seed` stands for.
    pub fn table(&mut self, table: usize, seed: Seed) {
        self.pool(table, seed.child(SPAWN));
    }

    pub fn pool(&mut self, at: usize, key: Seed) {
        let pool = &self.plan.pools[at];
        let key = D::fork(key, pool.label, 0);
        if !self.passes(pool.gate(&self.live.values), D::fork(key, GATE, 0)) {
            return;
        }
        let rolls = self.count(&pool.rolls, D::fork(key, ROLLS, 0));
        if !pool.scans && !D::KEYED {
            for _ in 0..rolls {
                let picked = self.live.pickers[at].pick(pool, &mut self.dice.at(key));
                picked.into_iter().for_each(|row| self.offer(row, key));
            }
        } else if !pool.rows.is_empty() {
            self.live.tally.pools[at] += 1;
            match pool.mode {
                Mode::Distinct => self.pick_distinct(pool, rolls, D::fork(key, PICK, 0)),
                Mode::Each => (0..rolls).for_each(|at| self.try_each(pool, D::fork(key, PICK, at))),
                _ => (0..rolls).for_each(|at| self.pick_one(pool, D::fork(key, PICK, at))),
            }
        }
        for &inner in &pool.pools {
            self.pool(inner, D::fork(key, POOLS, 0));
        }
    }

    fn passes(&mut self, chance: f64, key: Seed) -> bool {
        chance >= 1.0 || (chance > 0.0 && self.dice.at(key).chance(chance))
    }

    #[inline(always)]
    fn count(&mut self, quantity: &Quantity, key: Seed) -> u32 {
        quantity.draw_count(&self.live.values, &mut self.dice.at(key))
    }

    fn pick_one(&mut self, pool: &Pool, key: Seed) {
        let chosen = self.choose(pool, key, None);
        if let Some((row, true)) = chosen.or_else(|| self.fall_back(pool, key)) {
            self.take(row, key);
        }
    }

    /// Every pick has the same key, so that with [`Keyed`] they are the leaders of one race.
    fn pick_distinct(&mut self, pool: &Pool, rolls: u32, key: Seed) {
        let is_long = pool.rows.len().min(rolls as usize) > FEW;
        let mut ranked = (D::KEYED && is_long).then(|| self.rank(pool, key));
        let mut taken = pool.rows.start..pool.rows.start;
        for pick in 0..rolls {
            let (row, drops) = match self.choose(pool, key, ranked.as_mut()) {
                Some(chosen) => chosen,
                None if pick > 0 => break,
                None => match self.fall_back(pool, key) {
                    Some(default) => default,
                    None => break,
                },
            };
            self.live.withhold(self.plan, row);
            self.live.taken[taken.end] = row as u32;
            taken.end += 1;
            if drops {
                self.take(row, key);
            }
        }
        taken.for_each(|at| self.live.offer_again(self.plan, self.live.taken[at] as usize));
    }

    fn try_each(&mut self, pool: &Pool, key: Seed) {
        let mut any_qualifies = false;
        for row in pool.rows.clone() {
            let percent = self.weight(row);
            if percent > 0.0 {
                any_qualifies = true;
                let own_key = D::fork(key, self.plan.rows[row].label, 1);
                let hit = self.overdue(row).is_some()
                    || (self.passes(percent / 100.0, own_key) && self.drops(row, key));
                self.move_timer(row, hit);
                if hit {
                    self.take(row, key);
                }
            }
        }
        if !any_qualifies && let Some((row, true)) = self.fall_back(pool, key) {
            self.take(row, key);
        }
    }

    /// The pool's default, and whether it drops.
    fn fall_back(&mut self, pool: &Pool, key: Seed) -> Option<(usize, bool)> {
        pool.default.map(|row| (row, self.drops(row, key)))
    }

    /// Tries the own chance of a row that has been picked.
    #[inline(always)]
    fn drops(&mut self, at: usize, key: Seed) -> bool {
        self.plan.rows[at].chance.is_none() || self.passes_own_chance(at, key)
    }

    #[inline(never)]
    fn passes_own_chance(&mut self, at: usize, key: Seed) -> bool {
        let row = &self.plan.rows[at];
        let own_key = D::fork(D::fork(key, row.label, 0), GATE, 0);
        self.passes(row.own_chance(&self.live.values), own_key)
    }

    /// A row's weight, less what the state rules out.
    #[inline]
    fn weight(&self, row: usize) -> f64 {
        self.live.offered[row]
    }

    /// By how many picks a row's pity timer has run over, if it is due.
    fn overdue(&self, row: usize) -> Option<u32> {
        let row = &self.plan.rows[row];
        let (misses, certain_on) = row.pity?;
        let overdue = self.live.counters[misses].checked_sub(certain_on - 1)?;
        row.timer(&self.live.values).and(Some(overdue))
    }

    fn move_timer(&mut self, row: usize, hit: bool) {
        if let Some((misses, _)) = self.plan.rows[row].timer(&self.live.values) {
            let misses = &mut self.live.counters[misses];
            *misses = if hit { 0 } else { misses.saturating_add(1) };
        }
    }

    fn qualifying(&self, pool: &Pool) -> impl DoubleEndedIterator<Item = (usize, f64)> {
        pool.rows.clone().map(|row| (row, self.weight(row))).filter(|&(_, weight)| weight > 0.0)
    }

    /// Picks a row, and says whether it drops. One that pity picks is spared its own chance.
    ///
    /// `ranked` is what is left of the pool's [ranking](Self::rank), if it has one.
    fn choose(
        &mut self,
        pool: &Pool,
        key: Seed,
        ranked: Option<&mut Range<usize>>,
    ) -> Option<(usize, bool)> {
        if !pool.scans {
            return self.race(pool, key).map(|row| (row, self.drops(row, key)));
        }
        let at = self.plan.rows[pool.rows.start].pool;
        if pool.mode == Mode::Bag
            && !self.live.pickers[at].has_any(&self.live.offered[pool.rows.clone()])
        {
            self.refill(pool);
        }
        // Reversed, since the last of equals is the maximum and the first by id should win.
        let due = (pool.timed.iter().copied().rev())
            .filter_map(|row| Some((row, self.overdue(row).filter(|_| self.weight(row) > 0.0)?)))
            .max_by_key(|&(_, overdue)| overdue);
        let chosen = match due {
            Some((row, _)) => row,
            None if pool.mode == Mode::Best => {
                self.qualifying(pool).rev().max_by(|left, right| left.1.total_cmp(&right.1))?.0
            }
            None if D::KEYED => match ranked {
                Some(left) => {
                    left.map(|at| self.live.ranking[at].1).find(|&row| self.weight(row) > 0.0)?
                }
                None => self.race(pool, key)?,
            },
            None => {
                let (fraction, rows) = (self.dice.at(key).unit(), pool.rows.clone());
                rows.start + self.live.pickers[at].scan(&self.live.offered[rows], fraction)?
            }
        };
        let drops = due.is_some() || self.drops(chosen, key);
        for &row in &pool.timed {
            if self.weight(row) > 0.0 {
                self.move_timer(row, row == chosen && drops);
            }
        }
        if let Some(drawn) = self.plan.rows[chosen].drawn {
            self.live.set_counter(self.plan, drawn, self.live.counters[drawn] + 1);
        }
        Some((chosen, drops))
    }

    /// Rows that a condition keeps out of a bag have not had their turn, and keep their count.
    fn refill(&mut self, bag: &Pool) {
        for row in bag.rows.clone() {
            if let Some(drawn) = self.plan.rows[row].drawn.filter(|_| self.live.weights[row] > 0.0)
            {
                self.live.set_counter(self.plan, drawn, 0);
            }
        }
    }

    /// The race of [`StableTable`](crate::StableTable), over weights that change.
    fn race(&self, pool: &Pool, key: Seed) -> Option<usize> {
        let (mut leader, mut best) = (None, f64::INFINITY);
        let weights = &self.live.offered[pool.rows.clone()];
        let labels = &self.plan.labels[pool.rows.clone()];
        for (at, (&weight, &label)) in weights.iter().zip(labels).enumerate() {
            let draw = race_draw(key, label);
            // The time is at least `draw / weight`, which rules most rows out with no logarithm.
            if draw <= best * weight && weight > 0.0 {
                let time = race_time(draw, weight);
                if time < best || leader.is_none() {
                    (leader, best) = (Some(pool.rows.start + at), time);
                }
            }
        }
        leader
    }

    /// Runs a whole [race](Self::race), and returns the part of the ranking that lists its finishers.
    ///
    /// Within a roll a `distinct` pool's rows can only drop out, so the order holds for every pick.
    fn rank(&mut self, pool: &Pool, key: Seed) -> Range<usize> {
        let mut ranked = pool.rows.start..pool.rows.start;
        for row in pool.rows.clone().filter(|&row| self.live.offered[row] > 0.0) {
            let time = race_time(race_draw(key, self.plan.labels[row]), self.live.offered[row]);
            self.live.ranking[ranked.end] = (time, row);
            ranked.end += 1;
        }
        self.live.ranking[ranked.clone()]
            .sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        ranked
    }

    fn take(&mut self, row: usize, key: Seed) {
        self.live.tally.rows[row] += 1;
        self.give(row, D::fork(key, self.plan.rows[row].label, 0));
    }

    /// Gives a row that a [`Picker`](super::picker::Picker) picked, if it passes its own chance.
    #[inline]
    pub fn offer(&mut self, row: usize, key: Seed) {
        if self.drops(row, key) {
            self.give(row, key);
        }
    }

    fn give(&mut self, at: usize, key: Seed) {
        let row = &self.plan.rows[at];
        let count = self.count(&row.count, D::fork(key, COUNT, 0));
        if let Some(found) = row.unique.filter(|_| count > 0 && row.cost <= self.live.purse) {
            self.live.set_counter(self.plan, found, 1);
        }
        match row.gives {
            Gives::Nothing => {}
            Gives::Table(table) => {
                (0..count).for_each(|at| self.pool(table, D::fork(key, COPY, at)))
            }
            Gives::Item(item) if row.is_assembled() => {
                (0..count).for_each(|copy| self.assemble(at, item, D::fork(key, COPY, copy)));
            }
            Gives::Item(item) => match (self.pay(row.cost, count), self.slot) {
                (0, _) => {}
                (count, Some(slot)) => self.fit(Fitted { slot, row: at, item, count }),
                (count, None) => {
                    (self.sink)(DroppedRef {
                        plan: self.plan,
                        assembly: None,
                        row: at,
                        item,
                        count,
                    });
                }
            },
        }
    }

    /// Pays for as many of `count` as the purse allows, and returns how many that is.
    #[inline]
    fn pay(&mut self, cost: f64, count: u32) -> u32 {
        if cost == 0.0 {
            return count;
        }
        let count = count.min((self.live.purse / cost) as u32);
        self.live.purse = (self.live.purse - cost * f64::from(count)).max(0.0);
        count
    }

    fn fit(&mut self, part: Fitted) {
        self.live.assembly.parts.push(part);
    }

    fn assemble(&mut self, at: usize, item: usize, key: Seed) {
        let (row, outer_slot) = (&self.plan.rows[at], self.slot);
        if self.pay(row.cost, 1) == 0 {
            return;
        }
        if let Some(slot) = outer_slot {
            self.fit(Fitted { slot, row: at, item, count: 1 });
        } else {
            self.live.assembly.parts.clear();
            self.live.assembly.stats.clear();
        }
        let label = |name: &str| Label::new(if D::KEYED { name } else { "" });
        for (stat, quantity) in &row.stats {
            let key = D::fork(D::fork(key, STATS, 0), label(&self.plan.stats[*stat]), 0);
            let drawn = quantity.draw_stat(&self.live.values, &mut self.dice.at(key));
            let sums = &mut self.live.assembly.stats;
            match sums.iter_mut().find(|(other, _)| other == stat) {
                Some((_, sum)) => *sum += drawn,
                None => sums.push((*stat, drawn)),
            }
        }
        for (slot, (name, table)) in row.parts.iter().enumerate() {
            self.slot = outer_slot.or(Some(slot));
            self.pool(*table, D::fork(key, label(name), 1));
        }
        self.slot = outer_slot;
        if outer_slot.is_none() {
            let assembly = Some(&self.live.assembly);
            (self.sink)(DroppedRef { plan: self.plan, assembly, row: at, item, count: 1 });
        }
    }
}
