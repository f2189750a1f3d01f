//! What a game saves: unique drops found, pity timers and shuffle bags.

use std::collections::{BTreeMap, BTreeSet};

use super::Spawner;

/// What a [`Spawner`] remembers between rolls.
///
/// It is keyed by name, so it survives changes to the tables. An entry's name is its table's id,
/// its pool's if it has one, and its own, as in `chest/gems/ruby`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(
    feature = "tables",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct SpawnState {
    /// The unique items that have dropped, and the unique entries that have rolled a table.
    pub found: BTreeSet<String>,
    /// How many picks in a row have missed each entry that has a pity timer.
    pub misses: BTreeMap<String, u32>,
    /// How many of each entry have left their bag since it was filled.
    pub drawn: BTreeMap<String, u32>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Counter {
    pub kind: CounterKind,
    pub name: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum CounterKind {
    Found,
    Misses,
    Drawn,
}

impl Spawner {
    /// The state to save. It keeps whatever was restored for entries that these tables lack.
    pub fn state(&self) -> SpawnState {
        let mut state = self.foreign_state.clone();
        let counters = self.plan.counters.iter().zip(&self.live.counters);
        for (Counter { kind, name }, &count) in counters.filter(|(_, count)| **count > 0) {
            match kind {
                CounterKind::Found => state.found.extend([name.clone()]),
                CounterKind::Misses => state.misses.extend([(name.clone(), count)]),
                CounterKind::Drawn => state.drawn.extend([(name.clone(), count)]),
            }
        }
        state
    }

    /// Replaces the state with a saved one. The default state is a new game's.
    pub fn restore(&mut self, mut state: SpawnState) {
        for (at, Counter { kind, name }) in self.plan.counters.iter().enumerate() {
            let count = match kind {
                CounterKind::Found => state.found.remove(name).into(),
                CounterKind::Misses => state.misses.remove(name).unwrap_or(0),
                CounterKind::Drawn => state.drawn.remove(name).unwrap_or(0),
            };
            self.live.set_counter(&self.plan, at, count);
        }
        self.foreign_state = state;
    }
}
