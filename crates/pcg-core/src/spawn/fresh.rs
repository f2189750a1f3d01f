//! Stable rolls of one table that each start as a new game.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::Arc;

use super::live::Live;
use super::picker::Picker;
use super::plan::Plan;
use super::roll::{Keyed, Roll};
use super::state::CounterKind;
use super::{DroppedRef, SpawnError, Spawner, TableId, TableKey, Value};
use crate::{Gather, Seed};

/// Rolls one table for many things, with no pity timer or bag to link one to the next.
///
/// Each roll is the [`roll_stable`](Spawner::roll_stable) of a new spawner. Neither it nor a change
/// of context spends time on the tables that this one cannot reach.
///
/// ```
/// use pcg_core::Seed;
/// use pcg_core::spawn::{Entry, Spawner, Table};
///
/// let relics = Table::new().entry("crown", Entry::new(1.0).unique());
/// let mut rolls = Spawner::new([("relics", relics)])?.fresh_rolls("relics")?;
/// let mut crowns = 0;
/// for seed in 0..3 {
///     assert!(rolls.roll_with(Seed::new(seed), &Default::default(), |_| crowns += 1));
/// }
/// assert_eq!(crowns, 3);
/// # Ok::<(), pcg_core::spawn::SpawnError>(())
/// ```
#[derive(Clone)]
pub struct FreshRolls {
    plan: Arc<Plan>,
    reach: Arc<Reach>,
    live: Live,
    table: usize,
}

/// What a roll of the table can read or change.
struct Reach {
    /// By name, each slot and the rows whose weights read it.
    slots: BTreeMap<String, Vec<(usize, Vec<usize>)>>,
    counters: Vec<usize>,
}

impl Reach {
    fn of(plan: &Plan, table: usize) -> Self {
        let pools = plan.reach(table, true).into_iter().gather::<BTreeSet<_>>();
        let (mut needs, mut counters) = (BTreeSet::<usize>::new(), BTreeSet::new());
        for pool in pools.iter().map(|&pool| &plan.pools[pool]) {
            needs.extend(pool.needs.keys());
            for row in &plan.rows[pool.rows.clone()] {
                let misses = row.pity.map(|(misses, _)| misses);
                counters.extend([row.unique, row.drawn, misses].into_iter().flatten());
            }
        }
        let mut slots = BTreeMap::<String, Vec<_>>::new();
        for at in needs {
            let slot = &plan.variables.slots[at];
            let rows = slot.rows.iter().filter(|&&row| pools.contains(&plan.rows[row].pool));
            slots.entry(slot.name.clone()).or_default().push((at, rows.copied().collect()));
        }
        Self { slots, counters: counters.into_iter().collect() }
    }
}

impl Spawner {
    /// Starts from the present context. The state is neither read nor changed.
    pub fn fresh_rolls(&self, table: impl TableKey) -> Result<FreshRolls, SpawnError> {
        let TableId(table) = table.resolve(self)?;
        let (plan, mut live) = (Arc::clone(&self.plan), self.live.clone());
        // Stable rolls have no use for them.
        live.pickers.fill(Picker::None);
        Ok(FreshRolls { reach: Arc::new(Reach::of(&plan, table)), plan, live, table })
    }
}

impl FreshRolls {
    /// As [`Spawner::items`].
    pub fn items(&self) -> &[String] {
        &self.plan.items
    }

    /// As [`Spawner::set`]. With `None` the name goes back to the tables' own defaults.
    pub fn set(&mut self, name: &str, value: Option<Value<'_>>) {
        let Self { plan, reach, live, .. } = self;
        for (at, rows) in reach.slots.get(name).into_iter().flatten() {
            let slot = &plan.variables.slots[*at];
            let (number, text) = match &value {
                Some(value) => plan.variables.held(*at, Some(value)),
                None => (slot.default, slot.default_text.as_str().into()),
            };
            if live.values.store(*at, number, &text) {
                live.reweigh(plan, rows);
            }
        }
    }

    /// As [`Spawner::offer`].
    pub fn offer(&mut self, name: &str, value: Option<Value<'_>>) {
        let Self { plan, reach, live, .. } = self;
        for (at, rows) in reach.slots.get(name).into_iter().flatten() {
            let (number, text) = plan.variables.held(*at, value.as_ref());
            if plan.variables.slots[*at].default.is_nan() && live.values.store(*at, number, &text) {
                live.reweigh(plan, rows);
            }
        }
    }

    /// Rolls for a player who has `found` these unique drops and has no other past.
    ///
    /// Returns false, and makes no roll, if the context lacks a value that the table needs.
    #[must_use]
    pub fn roll_with(
        &mut self,
        seed: Seed,
        found: &BTreeSet<String>,
        sink: impl FnMut(DroppedRef<'_>),
    ) -> bool {
        let Self { plan, reach, live, table } = self;
        for &at in &reach.counters {
            let counter = &plan.counters[at];
            let is_found = counter.kind == CounterKind::Found && found.contains(&counter.name);
            live.set_counter(plan, at, is_found.into());
        }
        let mut slots = reach.slots.values().flatten();
        let is_ready = slots.all(|&(at, _)| plan.variables.slots[at].accepts(live.values[at]));
        if is_ready {
            Roll::new(plan, live, Keyed, sink).table(*table, seed);
        }
        is_ready
    }

    /// The table's unique drops that count as found after the last roll.
    pub fn found(&self) -> impl Iterator<Item = &str> {
        let moved = self.reach.counters.iter().filter(|&&at| self.live.counters[at] > 0);
        let found = moved.map(|&at| &self.plan.counters[at]);
        found.filter(|it| it.kind == CounterKind::Found).map(|it| it.name.as_str())
    }
}

impl fmt::Debug for FreshRolls {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let table = &self.plan.pools[self.table].path;
        formatter.debug_struct("FreshRolls").field("table", table).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::spawn::{Entry, Table};

    #[test]
    fn tables_that_it_cannot_reach_are_not_reweighed_or_reset() {
        let table = |id: u32| {
            let entry = Entry::new(1.0).when("level > 2").pity(3);
            (format!("t{id}"), Table::new().entry("gem", entry))
        };
        let rolls = Spawner::new((0..100).map(table)).unwrap().fresh_rolls("t0").unwrap();
        assert_eq!(rolls.reach.slots["level"], [(0, vec![0])]);
        assert_eq!(rolls.reach.counters, [0]);
    }
}
