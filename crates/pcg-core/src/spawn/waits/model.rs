//! The part of the tables that bears on one item, with its counters packed into one number.

use std::collections::BTreeMap;

use super::Steps;
use crate::spawn::Mode;
use crate::spawn::live::Live;
use crate::spawn::plan::{Gives, Plan, Row};

/// Every counter that matters. A new game's is 0.
pub(super) type State = u128;

/// The bits of a [`State`] that hold one counter.
#[derive(Clone, Copy)]
pub(super) struct Field {
    shift: u32,
    mask: u64,
}

impl Field {
    pub fn get(self, state: State) -> u64 {
        (state >> self.shift) as u64 & self.mask
    }

    /// `None` if the count does not fit.
    pub fn set(self, state: State, count: u64) -> Option<State> {
        let others = state & !(State::from(self.mask) << self.shift);
        (count <= self.mask).then_some(others | State::from(count) << self.shift)
    }
}

/// A row of a pool, or all of its rows that only take up weight.
#[derive(Clone, Copy, Default)]
pub(super) struct Choice {
    pub row: Option<usize>,
    pub weight: f64,
    pub found: Option<Field>,
    /// The misses, and the pick on which it is certain.
    pub timer: Option<(Field, u32)>,
    pub drawn: Option<Field>,
}

pub(super) struct Model<'a> {
    pub plan: &'a Plan,
    pub live: &'a Live,
    pub item: usize,
    /// The pools whose rolls can give the item or change its odds, with their own rows that
    /// qualify. That is `None` if only the pools within matter.
    pub pools: BTreeMap<usize, Option<Vec<Choice>>>,
    /// The unique counters that matter.
    found: BTreeMap<usize, Field>,
    bits: u32,
}

impl<'a> Model<'a> {
    /// `order` has each pool after those that it reaches. `None` if there is too much to follow.
    pub fn new(
        plan: &'a Plan,
        live: &'a Live,
        order: &[usize],
        item: usize,
        steps: &mut Steps,
    ) -> Option<Self> {
        let (pools, found) = (BTreeMap::new(), BTreeMap::new());
        let mut model = Self { plan, live, item, pools, found, bits: 0 };
        // Pools share unique counters, so each one found to matter can bring in more pools.
        let mut known = None;
        while known.replace(model.found.len()) != Some(model.found.len()) {
            for &pool in order {
                steps.spend(plan.pools[pool].rows.len() / 8 + 1)?;
                model.consider(pool)?;
            }
        }
        let picking = model.pools.iter().filter(|(_, choices)| choices.is_some());
        for pool in Vec::from_iter(picking.map(|(&pool, _)| pool)) {
            let choices = model.choices(pool)?;
            model.pools.insert(pool, Some(choices));
        }
        Some(model)
    }

    fn consider(&mut self, at: usize) -> Option<()> {
        let (plan, live) = (self.plan, self.live);
        let pool = &plan.pools[at];
        if pool.gate(&live.values) == 0.0 {
            return Some(());
        }
        let possible =
            pool.rows.clone().filter(|&row| live.weights[row] > 0.0 || pool.default == Some(row));
        let rows = possible.map(|row| &plan.rows[row]);
        if rows.clone().any(|row| self.matters(row)) {
            self.pools.insert(at, Some(Vec::new()));
            let rows_compete = pool.mode != Mode::Each || pool.default.is_some();
            for row in rows {
                if let Some(counter) = row.unique
                    && !self.found.contains_key(&counter)
                    && (rows_compete || self.matters(row))
                {
                    let field = self.field(1)?;
                    self.found.insert(counter, field);
                }
            }
        } else if pool.pools.iter().any(|inner| self.pools.contains_key(inner)) {
            self.pools.insert(at, None);
        }
        Some(())
    }

    /// Whether a drop of the row can give the item, or change its odds.
    fn matters(&self, row: &Row) -> bool {
        row.gives == Gives::Item(self.item)
            || row.nested().any(|table| self.pools.contains_key(&table))
            || self.found_field(row).is_some()
    }

    pub fn found_field(&self, row: &Row) -> Option<Field> {
        self.found.get(&row.unique?).copied()
    }

    fn choices(&mut self, at: usize) -> Option<Vec<Choice>> {
        let (plan, live) = (self.plan, self.live);
        let pool = &plan.pools[at];
        let (mut choices, mut rest) = (Vec::new(), 0.0);
        for at in pool.rows.clone().filter(|&row| live.weights[row] > 0.0) {
            let (row, weight) = (&plan.rows[at], live.weights[at]);
            let timer = row.timer(&live.values);
            let stands_alone = match pool.mode {
                Mode::Pick | Mode::Bag => timer.is_some() || self.matters(row),
                Mode::Each => self.matters(row),
                Mode::Distinct | Mode::Best => true,
            };
            if !stands_alone {
                rest += weight;
                continue;
            }
            let mut choice = Choice { row: Some(at), weight, ..Choice::default() };
            choice.found = self.found_field(row);
            if let Some((_, certain_on)) = timer {
                // A timer that is due runs on while others that are due go first.
                let most = u64::from(certain_on) + pool.rows.len() as u64;
                choice.timer = Some((self.field(most)?, certain_on));
            }
            choices.push(choice);
        }
        choices.extend((rest > 0.0).then(|| Choice { weight: rest, ..Choice::default() }));
        if pool.mode == Mode::Bag {
            for choice in &mut choices {
                choice.drawn = Some(self.field(choice.weight as u64)?);
            }
        }
        Some(choices)
    }

    /// Room in the state for a counter that goes up to `most`, if there is any left.
    fn field(&mut self, most: u64) -> Option<Field> {
        let (shift, mask) = (self.bits, u64::MAX >> (most | 1).leading_zeros());
        self.bits += mask.count_ones();
        (self.bits <= State::BITS).then_some(Field { shift, mask })
    }
}
