//! The paths through the tables by which each item drops.

use std::collections::BTreeMap;

use super::{Source, Step};
use crate::Gather;
use crate::spawn::context::Context;
use crate::spawn::plan::{Gives, Plan};

const MOST_LISTED: usize = 20;

/// Shared tables can make the paths countless. After this many rows, none is entered again.
const MOST_ROWS_WALKED: usize = 1_000_000;

/// A row on a path, and how often a roll of its table picks it.
type Link = (usize, f64);

struct Walk<'a> {
    plan: &'a Plan,
    values: &'a Context,
    rates: &'a [f64],
    links: Vec<Link>,
    entered: Vec<bool>,
    rows_walked: usize,
    /// Each item's richest paths, with their mean counts.
    found: BTreeMap<usize, Vec<(f64, Vec<Link>)>>,
}

pub(super) fn trace(
    plan: &Plan,
    values: &Context,
    rates: &[f64],
    root: usize,
) -> BTreeMap<usize, Vec<Source>> {
    let (links, entered, found) = (Vec::new(), vec![false; plan.pools.len()], BTreeMap::new());
    let mut walk = Walk { plan, values, rates, links, entered, rows_walked: 0, found };
    walk.pool(root, 1.0, 1.0);

    let step = |(row, mean_picks): Link| Step {
        path: plan.row_path(row),
        mean_picks,
        mean_count: plan.rows[row].count.counts(values).mean(),
    };
    let source = |(mean_count, links): (f64, Vec<Link>)| Source {
        steps: links.into_iter().map(step).collect(),
        mean_count,
    };
    let found = walk.found.into_iter();
    found.map(|(item, paths)| (item, paths.into_iter().map(source).collect())).gather()
}

impl Walk<'_> {
    /// `table_rolls` is how often this path rolls the pool's table, and `gate` the chance that
    /// such a roll gets as far as the pool.
    fn pool(&mut self, at: usize, table_rolls: f64, gate: f64) {
        if std::mem::replace(&mut self.entered[at], true) && self.rows_walked > MOST_ROWS_WALKED {
            return;
        }
        let pool = &self.plan.pools[at];
        let gate = gate * pool.gate(self.values);
        self.rows_walked += pool.rows.len() + 1;
        for at in pool.rows.clone() {
            let (row, picks) = (&self.plan.rows[at], gate * self.rates[at]);
            let mean = table_rolls * picks * row.count.counts(self.values).mean();
            self.links.push((at, picks));
            match row.gives {
                Gives::Table(table) if mean > 0.0 => self.pool(table, mean, 1.0),
                Gives::Item(item) if mean > 0.0 => {
                    let paths = self.found.entry(item).or_default();
                    let rank = paths.partition_point(|path| path.0 >= mean);
                    if rank < MOST_LISTED {
                        paths.truncate(MOST_LISTED - 1);
                        paths.insert(rank, (mean, self.links.clone()));
                    }
                }
                _ => {}
            }
            self.links.pop();
        }
        pool.pools.iter().for_each(|&inner| self.pool(inner, table_rolls, gate));
    }
}
