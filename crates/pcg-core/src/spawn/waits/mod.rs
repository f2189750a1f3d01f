//! How many rolls pass before players who start a new game have each item.
//!
//! An item that no state can affect has a closed form. For any other, [`model`] keeps the part of
//! the tables that matters to it, [`transitions`] works out what a roll does to each state, and
//! [`chain`] follows the players through those states. What is too large for that is simulated.

mod chain;
mod model;
mod players;
mod transitions;

use super::error::suggest_table;
use super::live::Live;
use super::plan::{Gives, Plan};
use super::{SpawnError, Spawner, TableId, TableKey, odds};
use crate::math;

/// The longest wait that is given as a number. A float counts no further with certainty.
const LONGEST: u64 = 1_000_000_000_000_000;

/// The steps of exact work allowed for one item, and for all the items of one question.
const STEPS_FOR_ONE: usize = 4_000_000;
const STEPS_FOR_ALL: usize = 20_000_000;

/// How many rolls it takes until a share of players have had an item at least once.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Wait {
    /// Exactly this many: one roll fewer is not enough.
    Rolls(u64),
    /// About this many, from simulated players.
    About {
        /// The estimate.
        rolls: u64,
        /// Its standard error.
        error: f64,
    },
    /// The players were followed for this many rolls, and too few had it by then.
    MoreThan(u64),
    /// So many players never have it, however long they play.
    Never,
}

/// `{"rolls": 69}`, `{"rolls": 69, "error": 1.5}`, `{"more_than": 1000}` or `{"never": true}`.
#[cfg(feature = "tables")]
impl serde::Serialize for Wait {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeMap;

        let mut map = serializer.serialize_map(None)?;
        match self {
            Self::Rolls(rolls) => map.serialize_entry("rolls", rolls)?,
            Self::About { rolls, error } => {
                map.serialize_entry("rolls", rolls)?;
                map.serialize_entry("error", error)?;
            }
            Self::MoreThan(rolls) => map.serialize_entry("more_than", rolls)?,
            Self::Never => map.serialize_entry("never", &true)?,
        }
        map.end()
    }
}

/// The waits for a table's items, for players who start a new game and roll only that table.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Waits {
    /// The items, in order of id.
    pub items: Vec<ItemWaits>,
    /// How many players were simulated, if some item had too many cases to work out exactly.
    pub simulated_players: Option<u64>,
}

/// The waits for one item.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ItemWaits {
    /// The item's id.
    pub item: String,
    /// The wait for each of [`Waits::SHARES`].
    pub waits: [Wait; 3],
}

impl Waits {
    /// The shares of players that are waited for: half, 90% and 99%.
    pub const SHARES: [f64; 3] = [0.5, 0.9, 0.99];

    /// What each share is called in JSON and CSV.
    pub const NAMES: [&'static str; 3] = ["p50", "p90", "p99"];

    /// One item's waits, if it was asked for.
    pub fn item(&self, item: &str) -> Option<[Wait; 3]> {
        let at = self.items.binary_search_by(|waits| waits.item.as_str().cmp(item)).ok()?;
        Some(self.items[at].waits)
    }
}

impl Spawner {
    /// How many rolls until half, 90% and 99% of players have each of a table's items.
    ///
    /// Every player starts a new game, in the present context. Unique drops, pity timers and bags
    /// are followed from roll to roll. The spawner's own state is neither read nor changed.
    ///
    /// ```
    /// use pcg_core::spawn::{Entry, Spawner, Table, Wait};
    ///
    /// let banner = Table::new().entry("hero", Entry::new(1.0).pity(90)).entry("dust", 99.0);
    /// let waits = Spawner::new([("banner", banner)])?.waits("banner")?;
    /// assert_eq!(waits.item("hero"), Some([69, 90, 90].map(Wait::Rolls)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn waits(&mut self, table: impl TableKey) -> Result<Waits, SpawnError> {
        self.waits_within(table, &[], 1_000_000)
    }

    /// As [`waits`](Self::waits), for `items` alone unless there are none, and with about
    /// `most_rolls` in any simulation. The fewer the items, the more of them can be exact.
    pub fn waits_within(
        &mut self,
        table: impl TableKey,
        items: &[&str],
        most_rolls: u64,
    ) -> Result<Waits, SpawnError> {
        let TableId(root) = self.prepare(table)?;
        let (plan, live) = (&*self.plan, &self.live);
        let mut wanted = Vec::from_iter(odds::chances(plan, live, root)?);
        let names = || wanted.iter().map(|&(item, _)| &plan.items[item]);
        if let Some(unknown) = items.iter().find(|&item| names().all(|name| name != item)) {
            let message = format!("never gives `{unknown}`");
            let remedy = suggest_table(unknown, names());
            return Err(SpawnError::at(&plan.pools[root].path, message, remedy));
        }
        wanted.retain(|&(item, _)| items.is_empty() || items.contains(&&*plan.items[item]));
        // Rare items are what players wait for, so they get the exact work first.
        wanted.sort_by(|left, right| left.1.total_cmp(&right.1));

        let (order, mut room) = (plan.reach(root, true), STEPS_FOR_ALL);
        let is_beneath_state = beneath_state(plan, live, &order);
        let work_out = |(item, chance): (usize, f64)| {
            if !is_beneath_state[item] && !chance.is_nan() {
                return (item, Waits::SHARES.map(|share| steady_wait(chance, share, 0)));
            }
            let allowed = room.min(STEPS_FOR_ONE);
            let mut steps = Steps(allowed);
            let waits = model::Model::new(plan, live, &order, item, &mut steps)
                .and_then(|model| chain::waits(&model, root, &mut steps));
            room -= allowed - steps.0;
            (item, waits.unwrap_or([Wait::MoreThan(0); 3]))
        };
        let mut found: Vec<_> = wanted.into_iter().map(work_out).collect();
        let simulated_players = players::fill_in(self, root, most_rolls, &mut found)?;

        let named = |(item, waits): (usize, _)| ItemWaits { item: plan.items[item].clone(), waits };
        let mut items: Vec<_> = found.into_iter().map(named).collect();
        items.sort_by(|left, right| left.item.cmp(&right.item));
        Ok(Waits { items, simulated_players })
    }
}

/// What is left of an allowance of work.
struct Steps(usize);

impl Steps {
    /// `None` once the allowance has run out.
    fn spend(&mut self, steps: usize) -> Option<()> {
        self.0 = self.0.checked_sub(steps)?;
        Some(())
    }
}

/// For each item, whether it lies in or beneath a pool that has a unique entry, a timer or a bag.
fn beneath_state(plan: &Plan, live: &Live, order: &[usize]) -> Vec<bool> {
    let (mut pools, mut items) = (vec![false; plan.pools.len()], vec![false; plan.items.len()]);
    for &at in order.iter().rev() {
        let (pool, is_beneath) = (&plan.pools[at], pools[at]);
        pool.pools.iter().for_each(|&inner| pools[inner] |= is_beneath);
        let remembers = |row: usize| live.weights[row] > 0.0 && plan.rows[row].remembers();
        if is_beneath || pool.rows.clone().any(remembers) {
            for row in &plan.rows[pool.rows.clone()] {
                match row.gives {
                    Gives::Item(item) => items[item] = true,
                    Gives::Table(table) => pools[table] = true,
                    Gives::Nothing => {}
                }
            }
        }
    }
    items
}

/// The wait until `share` have succeeded, if each roll after the first `done` has the same chance.
fn steady_wait(chance: f64, share: f64, done: u64) -> Wait {
    if chance <= 0.0 {
        return Wait::Never;
    }
    let rolls = math::ln_1p(-share) / math::ln_1p(-chance.min(1.0));
    // Two rolls at 90% reach 99%, though rounding may make it 2.0000000000000004.
    let rolls = (rolls * (1.0 - 1e-13)).ceil().max(1.0) + done as f64;
    if rolls <= LONGEST as f64 { Wait::Rolls(rolls as u64) } else { Wait::MoreThan(LONGEST) }
}
