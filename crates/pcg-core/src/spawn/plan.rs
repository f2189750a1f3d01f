//! Checked tables, with every name turned into a position. Spawners share one plan.

use std::collections::BTreeMap;
use std::ops::Range;

use super::Mode;
use super::amount::Quantity;
use super::context::{Context, Variables};
use super::error::join;
use super::formula::Factor;
use super::limits::MAX_WEIGHT;
use super::state::Counter;
use crate::expr::Condition;
use crate::{Label, SeldomSort};

#[derive(Debug, Default)]
pub(super) struct Plan {
    /// The tables, in order of id, and then their pools.
    pub pools: Vec<Pool>,
    pub rows: Vec<Row>,
    pub tables: BTreeMap<String, usize>,
    pub items: Vec<String>,
    pub stats: Vec<String>,
    pub counters: Vec<Counter>,
    pub variables: Variables,
    /// For each row, a digest that the commonest rolls need no more than.
    pub leads: Vec<Lead>,
    /// Each row's label, packed for races.
    pub labels: Vec<Label>,
    /// The rows that have a cost, the cheapest first, and the [price](Row::price) of each.
    pub priced: Vec<usize>,
    pub prices: Vec<f64>,
    /// For each counter, the rows that it can rule out.
    pub counter_rows: Vec<Vec<usize>>,
    /// For each pool, the most that one roll of it can do.
    pub work: Vec<Work>,
}

/// A table, or one of its pools.
#[derive(Debug)]
pub(super) struct Pool {
    pub path: Vec<String>,
    pub description: Option<String>,
    pub label: Label,
    pub when: Option<Condition>,
    pub chance: Option<Factor>,
    pub mode: Mode,
    pub rolls: Quantity,
    pub rows: Range<usize>,
    /// Those of its rows that have a pity timer.
    pub timed: Vec<usize>,
    pub default: Option<usize>,
    pub pools: Vec<usize>,
    /// Each slot of the context that it reads, with the first key that does.
    pub needs: BTreeMap<usize, Vec<String>>,
    /// Whether its weights depend on the context or the budget.
    pub varies: bool,
    /// Whether a pick must look at every row, because of the mode or the saved state.
    pub scans: bool,
}

#[derive(Debug)]
pub(super) struct Row {
    pub id: String,
    pub label: Label,
    pub pool: usize,
    /// The factors of its weight.
    pub factors: Vec<Factor>,
    pub when: Option<Condition>,
    /// The chance that it drops once it is picked.
    pub chance: Option<Factor>,
    pub gives: Gives,
    pub count: Quantity,
    pub cost: f64,
    /// The counter that says whether it has been found.
    pub unique: Option<usize>,
    /// The counter of its misses, and the pick on which it is certain.
    pub pity: Option<(usize, u32)>,
    /// The counter of how many have left the bag.
    pub drawn: Option<usize>,
    pub name: Option<String>,
    pub stats: Vec<(usize, Quantity)>,
    pub parts: Vec<(String, usize)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Gives {
    Nothing,
    Item(usize),
    Table(usize),
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Lead {
    /// A fixed number of a plain, free item.
    Stack { row: u32, item: u32, count: u32 },
    /// One pick from this pool, which is [single](Pool::is_single).
    Pool(u32),
    /// Anything else.
    Row(u32),
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Work {
    pub picks: f64,
    pub row_visits: f64,
    pub depth: usize,
}

impl Pool {
    /// Whether a roll is one weighted pick and no more.
    pub fn is_single(&self) -> bool {
        !self.scans
            && self.rolls.fixed() == Some(1)
            && (self.when.is_none() && self.chance.is_none() && self.pools.is_empty())
    }

    /// The chance that it is rolled at all.
    #[inline]
    pub fn gate(&self, values: &Context) -> f64 {
        if self.when.as_ref().is_some_and(|when| when.decide(values) != Some(true)) {
            return 0.0;
        }
        self.chance.as_ref().map_or(1.0, |chance| chance.at(values).clamp(0.0, 1.0))
    }
}

impl Row {
    #[inline]
    pub fn weight(&self, values: &Context, budget: f64) -> f64 {
        if self.price() > budget
            || self.when.as_ref().is_some_and(|when| when.decide(values) != Some(true))
        {
            return 0.0;
        }
        let scaled = |weight: f64, factor: &Factor| {
            (weight * factor.at(values).max(0.0)).min(MAX_WEIGHT * MAX_WEIGHT)
        };
        self.factors.iter().fold(1.0, scaled)
    }

    /// The chance that it drops once it is picked.
    pub fn own_chance(&self, values: &Context) -> f64 {
        self.chance.as_ref().map_or(1.0, |chance| chance.at(values).clamp(0.0, 1.0))
    }

    /// Its pity timer, which stands still while its own chance is zero.
    #[inline]
    pub fn timer(&self, values: &Context) -> Option<(usize, u32)> {
        self.pity.filter(|_| self.chance.is_none() || self.own_chance(values) > 0.0)
    }

    /// The least budget with which it qualifies.
    pub fn price(&self) -> f64 {
        self.cost * self.count.least().max(1.0)
    }

    /// Whether the saved state affects it.
    pub fn remembers(&self) -> bool {
        self.unique.is_some() || self.pity.is_some() || self.drawn.is_some()
    }

    /// Whether each one of the item is made on its own.
    pub fn is_assembled(&self) -> bool {
        !self.stats.is_empty() || !self.parts.is_empty()
    }

    /// The table that it rolls in place of an item.
    pub fn table(&self) -> Option<usize> {
        if let Gives::Table(table) = self.gives { Some(table) } else { None }
    }

    /// Every table that it rolls, for drops or for parts.
    pub fn nested(&self) -> impl Iterator<Item = usize> {
        self.table().into_iter().chain(self.parts.iter().map(|part| part.1))
    }
}

impl Plan {
    pub fn row_path(&self, row: usize) -> Vec<String> {
        let row = &self.rows[row];
        join(&self.pools[row.pool].path, &["entries", &row.id])
    }

    /// Fills in the lists that follow from the rows.
    pub fn index_rows(&mut self) {
        self.leads = (0..self.rows.len()).map(|row| self.lead(row)).collect();
        self.labels = self.rows.iter().map(|row| row.label).collect();
        self.priced = (0..self.rows.len()).filter(|&row| self.rows[row].cost > 0.0).collect();
        self.priced.seldom_sort_by(|&a, &b| self.rows[a].price().total_cmp(&self.rows[b].price()));
        self.prices = self.priced.iter().map(|&row| self.rows[row].price()).collect();
        self.counter_rows = vec![Vec::new(); self.counters.len()];
        for (at, row) in self.rows.iter().enumerate() {
            row.unique.into_iter().chain(row.drawn).for_each(|it| self.counter_rows[it].push(at));
        }
    }

    /// The rows that one of two budgets can afford and the other cannot.
    #[inline]
    pub fn priced_between(&self, one: f64, other: f64) -> &[usize] {
        let affordable = |budget: f64| match self.prices.last() {
            Some(&dearest) if dearest <= budget => self.prices.len(),
            _ => self.prices.partition_point(|&price| price <= budget),
        };
        &self.priced[affordable(one.min(other))..affordable(one.max(other))]
    }

    fn lead(&self, at: usize) -> Lead {
        let row = &self.rows[at];
        match (row.gives, row.count.fixed()) {
            _ if row.chance.is_some() => Lead::Row(at as u32),
            (Gives::Item(item), Some(count @ 1..)) if row.cost == 0.0 && !row.is_assembled() => {
                Lead::Stack { row: at as u32, item: item as u32, count }
            }
            (Gives::Table(table), Some(1)) if self.pools[table].is_single() => {
                Lead::Pool(table as u32)
            }
            _ => Lead::Row(at as u32),
        }
    }

    /// The pools that a roll of `root` can reach, each after all that it can reach itself.
    pub fn reach(&self, root: usize, through_parts: bool) -> Vec<usize> {
        let mut order = Vec::new();
        self.visit(root, through_parts, &mut vec![false; self.pools.len()], &mut order);
        order
    }

    fn visit(&self, at: usize, through_parts: bool, seen: &mut [bool], order: &mut Vec<usize>) {
        if std::mem::replace(&mut seen[at], true) {
            return;
        }
        let pool = &self.pools[at];
        let rows = self.rows[pool.rows.clone()].iter();
        let rows = rows.filter(|row| through_parts || row.parts.is_empty());
        for inner in rows.flat_map(Row::nested).chain(pool.pools.iter().copied()) {
            self.visit(inner, through_parts, seen, order);
        }
        order.push(at);
    }
}
